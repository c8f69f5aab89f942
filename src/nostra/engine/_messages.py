"""These types occur only in the engine's protocol.

Their class names appear in the public schema, so renaming a class changes the protocol.
"""

from enum import StrEnum, auto

from attrs import frozen

from nostra import (
    Action,
    Card,
    Event,
    OpenView,
    PadReason,
    Player,
    RoundEnded,
    Special,
    View,
)

from .._json.shapes import AnyCard, PadAsSaved

# These types are used in parameters.


class Level(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    MASTER = auto()


@frozen(kw_only=True)
class Wording:
    """These parameters are shared by the methods whose results name the players."""

    language: str = "en"
    names: tuple[str, str] = ("A", "B")
    you: Player | None = None


@frozen(kw_only=True)
class Look(Wording):
    """These parameters are shared by the methods that draw a picture with both cards and player
    names in it, such as `table_svg`."""

    theme: dict[str, str] | None = None
    art: dict[str, str] | None = None


@frozen
class Refusal:
    """A refusal says why a round with real cards cannot have happened."""

    reason: PadReason
    player: Player | None = None
    card: AnyCard | None = None


# The following classes describe the JSON-RPC results that are objects with more than one key.


@frozen
class Standing:
    game: int
    step: int
    to_act: Player | None


@frozen
class Seen:
    view: View
    events: tuple[Event, ...]
    step: int


@frozen
class SeenOpen:
    view: OpenView
    events: tuple[Event, ...]
    step: int


@frozen
class Unseen:
    cards: tuple[Card, ...]
    specials: tuple[Special, ...]


@frozen
class Taken:
    player: Player
    action: Action


@frozen
class Outcome:
    verdict: RoundEnded
    chance: float
    fraction: str


@frozen
class Scored:
    pad: PadAsSaved
    view: View
    rounds: tuple[RoundEnded, ...]
    events: tuple[Event, ...]
    playable: tuple[tuple[AnyCard, ...], tuple[AnyCard, ...]]


@frozen
class Script:
    code: str
    direction: str
