"""This module splits a state into the start of its round and the actions since then.

For example, if A has led N3 and B is to follow, the start has N3 back in A's hand, and the only
action is A's play. To rebuild the state, we check the start's piles and `apply` the actions.
`apply` refuses any illegal action.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import evolve

from .._api.state import State
from .._api.transitions import apply
from .._values.enums import PLAYERS, SPECIAL, A, B, Pair, Player, Special
from .._values.errors import InvalidValueError
from .._values.moves import PASS, Action, Move, Play, PlaySpecial
from .._values.rules import Rules
from .._values.views import Seat
from .start import start_of, state_from


def rewind(state: State) -> tuple[State, list[Action]]:
    """Return the start of this round, and the actions since then. A player must be to act."""
    leader, discard = state.leader or A, state.special_discard
    return rewind_seats(state.seats, state.rules, state.round, leader, state.to_act, discard)


def rewind_seats(
    seats: Pair[Seat],
    rules: Rules,
    round: int,
    leader: Player,
    to_act: Player | None,
    discard: Sequence[Special],
) -> tuple[State, list[Action]]:
    """Return the state at the start of the round, and the actions that lead from there to these
    seats.

    The seats may describe an impossible position. The actions then lead somewhere else, or an error
    is raised.
    """
    piles = start_of(seats, round, leader, discard)
    start = state_from(piles, rules)
    reached, actions = _play_until(start, seats, to_act)
    if any(seat.special for seat in seats):
        # Playing a special crosses one off the player's known specials (rule K4). Suppose that a
        # player has played a plus, and is still known to hold one. Then two must have been known at
        # the start. The replay shows us which cards were crossed off.
        a, b = (_known_before(seats[player], reached.seats[player]) for player in PLAYERS)
        start = state_from(evolve(piles, known_specials=(a, b)), rules)
    return start, actions


def _known_before(wanted: Seat, reached: Seat) -> tuple[Special, ...]:
    forgotten = Counter(wanted.known_specials) - Counter(reached.known_specials)
    return *wanted.known_specials, *forgotten.elements()


def _play_until(
    start: State, seats: Pair[Seat], to_act: Player | None
) -> tuple[State, list[Action]]:
    """Play the round until the seats' cards lie on the table and the given player is to act."""
    plays = _play_of(seats[A]), _play_of(seats[B])
    specials = seats[A].special, seats[B].special
    state, actions = start, list[Action]()
    while (player := state.to_act) is not None and state.round == start.round:
        table = state._table
        if player is to_act and table.plays == plays and table.played_specials == specials:
            break
        action = choice_of(specials[player]) if state.phase is SPECIAL else plays[player]
        if action is None:
            break
        state = apply(state, action)
        actions.append(action)
    return state, actions


def _play_of(seat: Seat) -> Play | None:
    return Play(seat.card, seat.claim) if seat.card and seat.claim else None


def choice_of(special: Special | None) -> Action:
    """Return the action that plays this special, or a pass if there is none."""
    return PlaySpecial(special) if special else PASS


def within_round(start: State, moves: Iterable[Move]) -> State:
    """Apply the moves, and raise an error unless a player is still to act in the same round."""
    state = start
    for move in moves:
        state = apply(state, move)
        if state.to_act is None or state.round != start.round:
            raise InvalidValueError(
                f"a player must still be to act in this round, but {move} is its last move"
            )
    return state
