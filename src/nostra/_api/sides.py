"""From piles that nobody has checked to a state, and back.

A state in mid-round is the start of its round and the actions since. So only a start is checked
here, and the rulebook plays on from it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import define

from .._rulebook.ending import ending
from .._rulebook.setup import new_table, start_round
from .._storage.brothers import brothers_of
from .._storage.specials import every_special, specials_but, specials_in, specials_of
from .._values.cards import Card
from .._values.enums import PLAYERS, SEALED, SPECIAL, A, Pair, Player, Special
from .._values.errors import InvalidValueError
from .._values.moves import PASS, Action, Play, PlaySpecial
from .._values.rules import Rules
from .._values.views import Seat
from .state import State
from .transitions import apply, first_state


@define
class Side:
    """What one player is said to have as a round starts. It may hold a brother twice."""

    hand: list[Card]
    draw_pile: list[Card]
    won: list[Card]
    specials: list[Special]
    known_cards: list[Card]
    known_specials: list[Special]


def round_start(
    rules: Rules, round: int, leader: Player, sides: Pair[Side], discard: Sequence[Special]
) -> State:
    """The state in which the leader is to play, or an error that names the fault."""
    a, b = sides
    placed = [*a.specials, *b.specials, *discard]
    _check_cards(rules, [*a.hand, *a.draw_pile, *a.won, *b.hand, *b.draw_pile, *b.won], placed)
    table = new_table(rules)
    for player, side in zip(PLAYERS, sides, strict=True):
        piles = side.hand, side.draw_pile, side.won, side.known_cards
        table.lay_out(player, *map(brothers_of, piles))
    table.specials = specials_of(a.specials), specials_of(b.specials)
    table.known_specials = specials_of(a.known_specials), specials_of(b.known_specials)
    table.special_pile = specials_of(specials_but(rules, placed))
    table.special_discard = specials_of(discard)
    table.round = round
    if reason := ending(table, round - 1):
        raise InvalidValueError(f"the game would be over ({reason})")
    _check_sizes(rules, sides)
    for player, side in zip(PLAYERS, sides, strict=True):
        _check_known(player, side)
    start_round(table, leader)
    return first_state(table)


def _check_cards(rules: Rules, brothers: list[Card], specials: list[Special]) -> None:
    # T1
    deck = rules.deck
    if len(brothers) != len(deck) or brothers_of(brothers) != brothers_of(deck):
        faults = ("missing", _beyond(deck, brothers)), ("too many", _beyond(sorted(brothers), deck))
        told = "; ".join(f"{fault}: {cards}" for fault, cards in faults if cards)
        raise InvalidValueError(f"each brother must be in exactly one place ({told})")
    if extra := _beyond(specials_in(specials_of(specials)), specials_in(every_special(rules))):
        raise InvalidValueError(f"more specials than the rules have: {extra}")


def _check_sizes(rules: Rules, sides: Pair[Side]) -> None:
    # T4
    left, left_b = (len(side.hand) + len(side.draw_pile) for side in sides)
    if left != left_b:
        raise InvalidValueError(
            f"both players need equally many brothers left, but A has {left} and B {left_b}"
        )
    due = min(rules.hand_size, left)
    for player, side in zip(PLAYERS, sides, strict=True):
        if len(side.hand) != due:
            raise InvalidValueError(f"{player}'s hand must hold {due}, not {len(side.hand)}")


def _check_known(player: Player, side: Side) -> None:
    # K4
    known, held = (
        [*side.known_cards, *side.known_specials],
        [*side.hand, *side.draw_pile, *side.specials],
    )
    if strays := _beyond(known, held):
        raise InvalidValueError(f"known to be with {player}, but not there: {strays}")


def _beyond(cards: Sequence[object], others: Iterable[object]) -> str:
    """The tokens of the cards that the others do not match."""
    return " ".join(map(str, Counter(cards) - Counter(others))) if cards else ""


def state_of(
    rules: Rules,
    round: int,
    leader: Player,
    to_act: Player,
    seats: Pair[Seat],
    discard: Sequence[Special],
) -> State:
    """The state with these seats and this player to act, or else the nearest that play reaches."""
    a, b = (_taken_back(seat, rules) for seat in seats)
    state, _ = _play_on(round_start(rules, round, leader, (a, b), discard), seats, to_act)
    return state


def rewind(state: State) -> tuple[State, list[Action]]:
    """A start of this round, and the actions from there. A player must be to act."""
    seats = state.seats
    a, b = (_taken_back(seat, state.rules) for seat in seats)
    start = round_start(state.rules, state.round, state.leader or A, (a, b), state.special_discard)
    return start, _play_on(start, seats, state.to_act)[1]


def _play_on(start: State, seats: Pair[Seat], to_act: Player | None) -> tuple[State, list[Action]]:
    """Play the round until the seats' cards lie on the table and that player is to act."""
    plays = tuple(Play(s.card, s.claim) if s.card and s.claim else None for s in seats)
    specials = tuple(seat.special for seat in seats)
    state, actions = start, list[Action]()
    while (player := state.to_act) is not None and state.round == start.round:
        table = state._table
        if (table.plays, table.played_specials, player) == (plays, specials, to_act):
            break
        special = specials[player]
        answer = PASS if special is None else PlaySpecial(special)
        action = answer if state.phase is SPECIAL else plays[player]
        if action is None:
            break
        state = apply(state, action)
        actions.append(action)
    return state, actions


def _taken_back(seat: Seat, rules: Rules) -> Side:
    """The seat with the cards in front of it back in hand."""
    special = [seat.special] if seat.special else []
    # K4: showing a special made one known copy less.
    forgotten = (
        special
        if rules.special_window is not SEALED and seat.special in seat.known_specials
        else []
    )
    return Side(
        hand=[*seat.hand, *([seat.card] if seat.card else [])],
        draw_pile=list(seat.draw_pile),
        won=list(seat.won),
        specials=[*seat.specials, *special],
        known_cards=list(seat.known_cards),
        known_specials=[*seat.known_specials, *forgotten],
    )
