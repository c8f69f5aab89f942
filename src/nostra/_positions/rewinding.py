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
    """Return the state at the start of the current round, and the actions played since then. Call
    this only when it is a player's turn."""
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
    """Rewind a position to the start of its round.

    `seats` holds both players' cards in that position. Return the state at the start of the round,
    and the actions that lead from that state to the position. If the position is impossible, this
    function either raises an error or returns actions that lead to a different position.
    """
    piles = start_of(seats, round, leader, discard)
    start = state_from(piles, rules)
    reached, actions = _play_until(start, seats, to_act)
    if any(seat.special for seat in seats):
        # Restore `known_specials`, the specials that everybody knows a player to hold, to their
        # value at the start of the round. Playing a special removes one card of that kind from this
        # list (rule K4). For example, if a player has played a plus and is still known to hold one,
        # the list must have started with two. The replay above shows which cards were removed, so
        # we add them back.
        a, b = (_known_before(seats[player], reached.seats[player]) for player in PLAYERS)
        start = state_from(evolve(piles, known_specials=(a, b)), rules)
    return start, actions


def _known_before(wanted: Seat, reached: Seat) -> tuple[Special, ...]:
    forgotten = Counter(wanted.known_specials) - Counter(reached.known_specials)
    return *wanted.known_specials, *forgotten.elements()


def _play_until(
    start: State, seats: Pair[Seat], to_act: Player | None
) -> tuple[State, list[Action]]:
    """Replay the round from `start`, until the played brothers and specials match those in `seats`
    and it is the turn of `to_act`. Return the state that is reached, and the actions that led to
    it."""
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
    """Return the action that plays this special, or `PASS` if `special` is None."""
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
