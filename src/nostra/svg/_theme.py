"""How pictures look."""

import re
from collections.abc import Callable
from typing import Any, final

from attrs import Attribute, field, frozen

from .._values.cards import Card
from .._values.checks import instance, shown, wrong_type
from .._values.enums import Special
from .._values.errors import InvalidValueError

_COLOUR = re.compile(
    r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|[a-z]{3,30}|(rgba?|hsla?|var)\([-#\w .,%/]{1,99}\)",
    re.ASCII | re.IGNORECASE,
)


def _check_colour(_: object, name: "Attribute[str]", value: str) -> None:
    if not _COLOUR.fullmatch(instance(name.name, value, str)):
        raise InvalidValueError(f"{name.name} must be a colour such as #1c5446, not {shown(value)}")


def _colour(default: str) -> Any:
    return field(default=default, validator=_check_colour)


def _check_art(_: object, name: object, value: Any) -> None:
    if value is not None and not callable(value):
        raise wrong_type("art", "a function or None", value)


@final
@frozen(kw_only=True)
class Theme:
    """How pictures look. Every renderer reads a colour like ``"#1c5446"``; names, ``rgb()``,
    ``hsl()`` and ``var()`` are passed on for those that know them."""

    felt: str = _colour("#1c5446")
    """The table."""
    panel: str = _colour("#154237")
    """A player's side of it."""
    chalk: str = _colour("#c6dfd4")
    """Captions on the table."""
    paper: str = _colour("#fdf8ec")
    """Cards, claims, dice and names."""
    ink: str = _colour("#2b2233")
    """Outlines, and writing on paper."""
    edge: str = _colour("#7d7261")
    """The rim of a card."""
    gold: str = _colour("#dcab3c")
    """Crowns and highlights."""
    white: str = _colour("#ffffff")
    """Fur, ruffs and the writing on a card's banner."""
    back: str = _colour("#46285a")
    """The back of a brother, and the pattern on a special's."""
    back_tint: str = _colour("#7a5591")
    noble: str = _colour("#1f4f96")
    """Each kind of card has a strong colour, and a tint behind its figure."""
    noble_tint: str = _colour("#d5e4f4")
    king: str = _colour("#a81f32")
    king_tint: str = _colour("#f7e2b0")
    plus: str = _colour("#1d6f42")
    plus_tint: str = _colour("#d7ecd6")
    minus: str = _colour("#6a3596")
    minus_tint: str = _colour("#e7dcf2")
    swap: str = _colour("#9c4a06")
    swap_tint: str = _colour("#fae0bd")
    skin: str = _colour("#f3c9a2")
    cheek: str = _colour("#eda08a")
    brown: str = _colour("#8a5226")
    """Belts, and the first of four colours of hair."""
    blond: str = _colour("#e0b04e")
    black: str = _colour("#3b2a22")
    ginger: str = _colour("#b8542a")
    art: Callable[[Card | Special | None], str | None] | None = field(
        default=None, validator=_check_art
    )
    """Gives the SVG of a card's face, or ``None`` for ours. It is asked for ``None``, the back,
    for any card that lies face down. Shapes are drawn in a box of 100 by 140; a whole ``<svg>``
    is stretched to fit. The markup is trusted, and not escaped. A face of more than 500,000
    characters, or nested deeper than 100, is an :class:`~nostra.InvalidValueError`."""
