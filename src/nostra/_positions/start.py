"""This module turns a record of all the piles into the state at the start of a round."""

from collections.abc import Sequence

from attrs import frozen

from .._api.state import State
from .._api.transitions import first_state
from .._rulebook.ending import ending
from .._rulebook.setup import new_table, start_round
from .._storage.brothers import brothers_of
from .._storage.specials import Specials, specials_but, specials_of
from .._values.cards import Card
from .._values.enums import PLAYERS, A, B, Pair, Player, Special
from .._values.errors import InvalidValueError
from .._values.numbers import RoundNumber
from .._values.rules import Rules
from .._values.views import Seat
from .checking import check_brothers, check_known, check_sizes, check_specials


@frozen(kw_only=True)
class Start:
    """A start lists the cards in each pile at the beginning of a round."""

    hands: tuple[tuple[Card, ...], tuple[Card, ...]]
    draw_piles: tuple[tuple[Card, ...], tuple[Card, ...]]
    won: tuple[tuple[Card, ...], tuple[Card, ...]]
    leader: Player
    specials: tuple[tuple[Special, ...], tuple[Special, ...]] = ((), ())
    special_discard: tuple[Special, ...] = ()
    known_cards: tuple[tuple[Card, ...], tuple[Card, ...]] = ((), ())
    known_specials: tuple[tuple[Special, ...], tuple[Special, ...]] = ((), ())
    round: RoundNumber = 1


def start_of(seats: Pair[Seat], round: int, leader: Player, discard: Sequence[Special]) -> Start:
    """Return the piles of these seats, with any card on the table back in its owner's hand."""
    a, b = seats
    return Start(
        hands=(_brothers_in_hand(a), _brothers_in_hand(b)),
        draw_piles=(a.draw_pile, b.draw_pile),
        won=(a.won, b.won),
        leader=leader,
        specials=(_specials_in_hand(a), _specials_in_hand(b)),
        special_discard=tuple(discard),
        known_cards=(a.known_cards, b.known_cards),
        known_specials=(a.known_specials, b.known_specials),
        round=round,
    )


def _brothers_in_hand(seat: Seat) -> tuple[Card, ...]:
    return (*seat.hand, seat.card) if seat.card else seat.hand


def _specials_in_hand(seat: Seat) -> tuple[Special, ...]:
    return (*seat.specials, seat.special) if seat.special else seat.specials


def state_from(start: Start, rules: Rules) -> State:
    """Return the state in which the leader is to play.

    Raise an error if the piles are inconsistent, or if the game would already be over.
    """
    placed = [*start.specials[A], *start.specials[B], *start.special_discard]
    check_brothers(rules, [*start.hands, *start.draw_piles, *start.won])
    check_specials(rules, placed)

    table = new_table(rules)
    for player in PLAYERS:
        table.lay_out(
            player,
            hand=brothers_of(start.hands[player]),
            draw_pile=brothers_of(start.draw_piles[player]),
            won=brothers_of(start.won[player]),
            known=brothers_of(start.known_cards[player]),
        )
    table.specials = _stored(start.specials)
    table.known_specials = _stored(start.known_specials)
    table.special_pile = specials_of(specials_but(rules, placed))
    table.special_discard = specials_of(start.special_discard)
    table.round = start.round

    if reason := ending(table, rounds_played=start.round - 1):
        raise InvalidValueError(f"the game would already be over in this position ({reason})")
    check_sizes(rules, start.hands, start.draw_piles)
    for player in PLAYERS:
        known = [*start.known_cards[player], *start.known_specials[player]]
        held = [*start.hands[player], *start.draw_piles[player], *start.specials[player]]
        check_known(player, known, held)
    start_round(table, start.leader)
    return first_state(table)


def _stored(specials: Pair[tuple[Special, ...]]) -> Pair[Specials]:
    return specials_of(specials[A]), specials_of(specials[B])


def under(rules: Rules, state: State) -> State:
    """Return the same position under other house rules. The caller must pass rules that have the
    same cards."""
    table = state._table.copy()
    table.rules = rules
    return first_state(table)
