"""A set of brothers is stored as a bit mask. The youngest brother has the lowest bit."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from .._values.cards import DECK, Card
from .._values.rules import Rules

Brothers: TypeAlias = int
_Sum = TypeVar("_Sum", int, tuple[Any, ...])


def adding_up(terms: Sequence[_Sum], nothing: _Sum) -> Callable[[Brothers], _Sum]:
    """Build a fast function for summing over the brothers in a mask.

    `terms` gives a value for each card of the deck, such as its age. The values may also be tuples,
    which are then joined. `nothing` is the result for an empty mask.
    """
    # The sums are computed in advance for each byte of a mask. That takes three tables of 256
    # entries, where one table for whole masks would need 16 million.
    young, middle, old = [nothing], [nothing], [nothing]
    for index, term in enumerate(terms):
        sums = (young, middle, old)[index // 8]
        sums += [earlier + term for earlier in sums]

    def total(brothers: Brothers) -> _Sum:
        return young[brothers & 255] + middle[brothers >> 8 & 255] + old[brothers >> 16]

    return total


count = int.bit_count
cards_in: Callable[[Brothers], tuple[Card, ...]] = adding_up([(card,) for card in DECK], ())
ages_in = adding_up([card.age for card in DECK], 0)


def brothers_of(cards: Iterable[Card]) -> Brothers:
    brothers = 0
    for card in cards:
        brothers |= card._bit
    return brothers


def every_brother(rules: Rules) -> Brothers:
    return (1 << 2 * rules.brothers) - 1


def brothers_but(rules: Rules, cards: Iterable[Card]) -> tuple[Card, ...]:
    return cards_in(every_brother(rules) & ~brothers_of(cards))
