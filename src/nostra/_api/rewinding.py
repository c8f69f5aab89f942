"""A state in mid-round, as the start of its round and the actions since.

Only a start needs checking: the rulebook plays on from it.
"""

from collections.abc import Iterable, Sequence

from .._values.enums import SEALED, SPECIAL, A, B, Pair, Player, Special
from .._values.errors import InvalidValueError
from .._values.moves import PASS, Action, Move, Play, PlaySpecial
from .._values.rules import Rules
from .._values.views import Seat
from .sides import Side
from .start import round_start
from .state import State
from .transitions import apply


def state_of(
    rules: Rules,
    round: int,
    leader: Player,
    to_act: Player,
    seats: Pair[Seat],
    discard: Sequence[Special],
) -> State:
    """The state with these seats and this player to act, or else the nearest that play reaches."""
    start = round_start(rules, round, leader, _taken_back(seats, rules), discard)
    state, _ = _play_on(start, seats, to_act)
    return state


def rewind(state: State) -> tuple[State, list[Action]]:
    """A start of this round, and the actions from there. A player must be to act."""
    rules, seats, leader = state.rules, state.seats, state.leader or A
    sides = _taken_back(seats, rules)
    start = round_start(rules, state.round, leader, sides, state.special_discard)
    _, actions = _play_on(start, seats, state.to_act)
    return start, actions


def within_round(start: State, moves: Iterable[Move]) -> State:
    """The state after moves that must leave a player to act in the same round."""
    state = start
    for move in moves:
        state = apply(state, move)
        if state.to_act is None or state.round != start.round:
            raise InvalidValueError(
                f"a player must still be to act in this round, but {move} is its last move"
            )
    return state


def _play_on(start: State, seats: Pair[Seat], to_act: Player | None) -> tuple[State, list[Action]]:
    """Play the round until the seats' cards lie on the table and that player is to act."""
    plays = _play_of(seats[A]), _play_of(seats[B])
    specials = seats[A].special, seats[B].special
    state, actions = start, list[Action]()
    while (player := state.to_act) is not None and state.round == start.round:
        table = state._table
        if player is to_act and table.plays == plays and table.played_specials == specials:
            break
        action = _answer_of(seats[player]) if state.phase is SPECIAL else plays[player]
        if action is None:
            break
        state = apply(state, action)
        actions.append(action)
    return state, actions


def _play_of(seat: Seat) -> Play | None:
    return Play(seat.card, seat.claim) if seat.card and seat.claim else None


def _answer_of(seat: Seat) -> Action:
    return PlaySpecial(seat.special) if seat.special else PASS


def _taken_back(seats: Pair[Seat], rules: Rules) -> Pair[Side]:
    return _side_of(seats[A], rules), _side_of(seats[B], rules)


def _side_of(seat: Seat, rules: Rules) -> Side:
    """The seat with the cards in front of it back in hand."""
    side = Side(
        hand=list(seat.hand),
        draw_pile=list(seat.draw_pile),
        won=list(seat.won),
        specials=list(seat.specials),
        known_cards=list(seat.known_cards),
        known_specials=list(seat.known_specials),
    )
    if seat.card:
        side.hand.append(seat.card)
    if seat.special:
        side.specials.append(seat.special)
        # K4: showing the special again will make one known copy less.
        if rules.special_window is not SEALED and seat.special in seat.known_specials:
            side.known_specials.append(seat.special)
    return side
