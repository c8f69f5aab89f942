"""This module defines the theme, which sets the look of the pictures."""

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
    """A theme sets the colours of the pictures, and can replace the art on the cards.

    Every renderer understands a colour such as ``"#1c5446"``. You may also use colour names,
    ``rgb()``, ``hsl()`` and ``var()``, if your renderer supports them.
    """

    felt: str = _colour("#1c5446")
    """This is the colour of the table."""
    panel: str = _colour("#154237")
    """This is the colour of each player's side of the table."""
    chalk: str = _colour("#c6dfd4")
    """This is the colour of captions on the table."""
    paper: str = _colour("#fdf8ec")
    """This is the colour of cards, claims, dice and names."""
    ink: str = _colour("#2b2233")
    """This is the colour of outlines, and of the writing on claims, counters and printed pages."""
    edge: str = _colour("#7d7261")
    """This is the colour of a card's rim."""
    gold: str = _colour("#dcab3c")
    """This is the colour of crowns and highlights."""
    white: str = _colour("#ffffff")
    """This is the colour of fur, collars and the writing on a card's banner."""
    back: str = _colour("#46285a")
    """This is the main colour of a face-down brother card. It is also used for the pattern on a
    face-down special."""
    back_tint: str = _colour("#7a5591")
    noble: str = _colour("#1f4f96")
    """This is the main colour of the nobles. Each kind of card has such a colour, and a lighter
    tint for the background of its figure."""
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
    """This is the colour of belts and of brown hair. The fields ``blond``, ``black`` and ``ginger``
    are the other hair colours."""
    blond: str = _colour("#e0b04e")
    black: str = _colour("#3b2a22")
    ginger: str = _colour("#b8542a")
    art: Callable[[Card | Special | None], str | None] | None = field(
        default=None, validator=_check_art
    )
    """This is a function that takes a card and returns your SVG for its face, or ``None`` to keep
    ours. For any face-down card, the function is called with ``None``.

    Return either shapes that fit a box of 100 by 140 units, or a whole ``<svg>`` element, which is
    stretched to that size. The markup is trusted, and is not escaped. Art that exceeds the
    :doc:`limits <limits>` raises :class:`~nostra.InvalidValueError`.
    """
