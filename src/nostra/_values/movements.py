"""Movements report which card went where, so that a front end can animate cards without knowing the
rules."""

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
    """A place is a kind of location in which a card can lie."""

    BOX = auto()
    """The box holds every card before the game begins."""
    DRAW_PILE = auto()
    """A player's draw pile holds the brothers that they have yet to draw."""
    HAND = auto()
    """A player's hand holds the brothers that they can play."""
    TABLE = auto()
    """This place holds the brother that a player has played in this round."""
    WON = auto()
    """A player's won pile holds the brothers that count towards their score."""
    SPECIAL_PILE = auto()
    """The special pile holds the specials that nobody has drawn yet."""
    SPECIALS = auto()
    """This place holds the specials that a player has drawn and not yet played."""
    SPECIAL_TABLE = auto()
    """This place holds the special that a player has played in this round."""
    SPECIAL_DISCARD = auto()
    """The special discard holds the specials that have been used up."""


SHARED_PLACES = Place.BOX, Place.SPECIAL_PILE, Place.SPECIAL_DISCARD


def _place(value: Place | str) -> Place:
    return member("place", value, Place)


def _owner(value: SupportsIndex | None) -> Player | None:
    return None if value is None else as_player(value)


@final
@frozen
class Spot:
    """A spot is one location on the table: a place, and the player to whom it belongs.

    ``str`` returns a name such as ``hand:0`` or ``special_pile``. Pictures use that name in the
    attribute ``data-spot``.
    """

    place: Place = field(converter=_place)
    player: Player | None = field(default=None, converter=_owner)
    """This is the owner of the place. It is ``None`` for the box, the special pile and the special
    discard, which are shared."""

    def __attrs_post_init__(self) -> None:
        if (self.player is None) != (self.place in SHARED_PLACES):
            why = "needs a player" if self.player is None else "is shared, and takes no player"
            raise InvalidValueError(f"a spot in the place {self.place} {why}")

    def __str__(self) -> str:
        return str(self.place) if self.player is None else f"{self.place}:{self.player.value}"


@final
@frozen(field_transformer=as_declared)
class Movement:
    """A movement reports that one card went from one spot to another, as one viewer saw it."""

    source: Spot
    """This is the spot that the card left."""
    target: Spot
    """This is the spot that the card went to. It equals the source if the card was only turned
    up."""
    card: Card | Special | None
    """This is the card, if the viewer could see its face at the source or at the target. Otherwise
    it is ``None``."""
    face_up: bool
    """This says whether the viewer can see the card's face at the target."""
    after: EventCount
    """This says how many of the events in :meth:`Game.events` came before this movement."""
