"""Which card went where, told so that a front end needs no rule to move its cards."""

from enum import auto
from typing import SupportsIndex, final

from attrs import field, frozen

from .cards import Card
from .checks import as_player, member
from .enums import Player, Special, Word
from .errors import InvalidValueError
from .fields import as_declared
from .numbers import EventCount


class Place(Word):
    """Where a card can be."""

    BOX = auto()
    """Every card, before the game."""
    DRAW_PILE = auto()
    """A player's brothers that are still to be drawn."""
    HAND = auto()
    """The brothers that a player holds."""
    TABLE = auto()
    """The brother in front of a player."""
    WON = auto()
    """The brothers that score for a player."""
    SPECIAL_PILE = auto()
    """The specials not yet drawn."""
    SPECIALS = auto()
    """The specials that a player holds."""
    SPECIAL_TABLE = auto()
    """The special in front of a player."""
    SPECIAL_DISCARD = auto()
    """The specials that are spent."""


SHARED_PLACES = Place.BOX, Place.SPECIAL_PILE, Place.SPECIAL_DISCARD


def _place(value: Place | str) -> Place:
    return member("place", value, Place)


def _owner(value: SupportsIndex | None) -> Player | None:
    return None if value is None else as_player(value)


@final
@frozen
class Spot:
    """A place, and whose it is. ``str`` gives its ``data-spot``: ``hand:0`` or ``special_pile``."""

    place: Place = field(converter=_place)
    player: Player | None = field(default=None, converter=_owner)
    """``None`` for the box, the special pile and the special discard, and for no other place."""

    def __attrs_post_init__(self) -> None:
        if (self.player is None) != (self.place in SHARED_PLACES):
            needs = "a" if self.player is None else "no"
            raise InvalidValueError(f"the place {self.place} takes {needs} player")

    def __str__(self) -> str:
        return str(self.place) if self.player is None else f"{self.place}:{self.player.value}"


@final
@frozen(field_transformer=as_declared)
class Movement:
    """A card goes from one spot to another, as one viewer sees it."""

    source: Spot
    target: Spot
    """The same as the source, if the card is only turned up."""
    card: Card | Special | None
    """``None`` unless the viewer sees it at either end."""
    face_up: bool
    """Whether the viewer sees it where it lands."""
    after: EventCount
    """How many of the viewer's events come before it."""
