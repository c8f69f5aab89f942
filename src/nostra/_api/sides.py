"""What the players are said to have as a round starts, and whether that can be."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import define

from .._storage.brothers import brothers_of
from .._storage.specials import every_special, specials_in, specials_of
from .._values.cards import Card
from .._values.enums import PLAYERS, Pair, Special
from .._values.errors import InvalidValueError
from .._values.rules import Rules


@define
class Side:
    """One player's piles, unchecked: they may hold a brother twice."""

    hand: list[Card]
    draw_pile: list[Card]
    won: list[Card]
    specials: list[Special]
    known_cards: list[Card]
    known_specials: list[Special]


def check_brothers(rules: Rules, sides: Pair[Side]) -> None:
    # T1: no brother is lost or doubled.
    a, b = sides
    given, deck = [*a.hand, *a.draw_pile, *a.won, *b.hand, *b.draw_pile, *b.won], rules.deck
    if len(given) == len(deck) and brothers_of(given) == brothers_of(deck):
        return
    faults = {"missing": _beyond(deck, given), "too many": _beyond(sorted(given), deck)}
    told = "; ".join(f"{fault}: {cards}" for fault, cards in faults.items() if cards)
    raise InvalidValueError(f"each brother must be in exactly one place ({told})")


def check_specials(rules: Rules, placed: list[Special]) -> None:
    # T1: no special is doubled. Those that are not placed form the pile.
    in_order = specials_in(specials_of(placed))
    if extra := _beyond(in_order, specials_in(every_special(rules))):
        raise InvalidValueError(f"there are more specials than the rules allow: {extra}")


def check_sizes(rules: Rules, sides: Pair[Side]) -> None:
    # T4: both have equally many brothers left, and hands as full as they can be.
    left_a, left_b = (len(side.hand) + len(side.draw_pile) for side in sides)
    if left_a != left_b:
        raise InvalidValueError(
            f"both players need equally many brothers left, but A has {left_a} and B {left_b}"
        )
    due = min(rules.hand_size, left_a)
    for player, side in zip(PLAYERS, sides, strict=True):
        if len(side.hand) != due:
            raise InvalidValueError(
                f"{player}'s hand must hold {due} brothers, not {len(side.hand)}"
            )


def check_known(sides: Pair[Side]) -> None:
    # K4: what is remembered is true.
    for player, side in zip(PLAYERS, sides, strict=True):
        known = [*side.known_cards, *side.known_specials]
        held = [*side.hand, *side.draw_pile, *side.specials]
        if strays := _beyond(known, held):
            raise InvalidValueError(
                f"these cards are given as known, but {player} does not have them: {strays}"
            )


def _beyond(cards: Sequence[object], others: Iterable[object]) -> str:
    """The tokens of the cards that the others do not match."""
    return " ".join(map(str, Counter(cards) - Counter(others))) if cards else ""
