"""This module defines the 24 brother cards."""

from collections.abc import Callable
from operator import attrgetter
from typing import SupportsIndex, final

from attrs import field, frozen

from .checks import between, instance, member, shown
from .enums import KING, Robe
from .errors import ParseError

MAX_AGE = 12


def _age(value: SupportsIndex) -> int:
    return between("age", value, 1, MAX_AGE)


def _robe(value: Robe | str) -> Robe:
    return member("robe", value, Robe)


@final
@frozen(order=True, repr=False)
class Card:
    """A card is one of the 24 brothers.

    ``a < b`` means that ``a`` is the younger of the two (rule R9). ``str`` returns the card's
    token, such as ``N3``.
    """

    age: int = field(converter=_age, order=False)
    """This is the age that is printed on the card, from 1 to 12."""
    robe: Robe = field(converter=_robe, order=False)
    """This says whether the brother is a noble or a king."""
    _rank: int = field(init=False)
    _bit: int = field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        rank = 2 * (self.age - 1) + (1 if self.robe is KING else 0)
        object.__setattr__(self, "_rank", rank)
        object.__setattr__(self, "_bit", 1 << rank)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a card from a token such as ``K12``. Letter case and surrounding spaces are ignored.

        :param text: ``N1`` to ``N12``, or ``K1`` to ``K12``.
        :return: the card that the token names.
        :raises ParseError: for any other text.
        """
        card = _BY_TOKEN.get(instance("text", text, str).strip().upper())
        if card is None:
            raise ParseError(f"{shown(text)} is not a card: expected N1 to N12 or K1 to K12")
        return card

    def __repr__(self) -> str:
        return f"{self.robe[0].upper()}{self.age}"

    def __hash__(self) -> int:
        return self._rank

    def _repr_svg_(self) -> str:
        from ..svg import card  # Pictures are loaded only when Jupyter asks for one.

        return card(self)


DECK = tuple(Card(age, robe) for age in range(1, MAX_AGE + 1) for robe in Robe)
_BY_TOKEN = {str(card): card for card in DECK}
# This function returns a card's index in `DECK`, which we call its rank.
rank_of: Callable[[Card], int] = attrgetter("_rank")


def by_age(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return cards if len(cards) < 2 else tuple(sorted(cards, key=rank_of))
