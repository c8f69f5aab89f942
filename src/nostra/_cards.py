"""The brothers."""

from typing import SupportsIndex, final

from attrs import field, frozen

from ._checks import between, instance, member, shown
from ._enums import KING, Robe
from ._errors import ParseError

MAX_AGE = 12


def _age(value: SupportsIndex) -> int:
    # M1
    return between("age", value, 1, MAX_AGE)


def _robe(value: Robe | str) -> Robe:
    return member("robe", value, Robe)


@final
@frozen(order=True, repr=False)
class Card:
    """A brother. ``a < b`` means that ``a`` is the younger (R9); ``str`` gives ``N3``."""

    age: int = field(converter=_age, order=False)
    """The printed age, 1 to 12."""
    robe: Robe = field(converter=_robe, order=False)
    _rank: int = field(init=False)
    _bit: int = field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_rank", seniority(self.age, self.robe))
        object.__setattr__(self, "_bit", 1 << self._rank)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a token such as ``K12``, in any letter case and with spaces around it."""
        card = _BY_TOKEN.get(instance("text", text, str).strip().upper())
        if card is None:
            raise ParseError(f"{shown(text)} is not a card: expected N1 to N12 or K1 to K12")
        return card

    def __repr__(self) -> str:
        return f"{self.robe[0].upper()}{self.age}"

    def __hash__(self) -> int:
        return self._rank

    def _repr_svg_(self) -> str:
        from .svg import card  # Only when Jupyter asks.

        return card(self)


def seniority(age: int, robe: Robe) -> int:
    """Higher for the older brother. For a printed age, it is the card's index in `DECK`."""
    # R9: at equal ages the noble is the younger.
    return 2 * (age - 1) + (robe is KING)


DECK = tuple(Card(age, robe) for age in range(1, MAX_AGE + 1) for robe in Robe)
_BY_TOKEN = {str(card): card for card in DECK}
