"""What the protocol's methods give."""

from attrs import frozen

from .._values.advice import Advice, Remark, Report
from .._values.cards import Card
from .._values.enums import Player, Special
from .._values.events import Event, RoundEnded
from .._values.movements import Movement
from .._values.moves import Action
from .._values.views import OpenView, View
from .shapes import AnyCard, AsSaved, PadAsSaved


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
class Movements:
    movements: tuple[Movement, ...]


@frozen
class Unseen:
    cards: tuple[Card, ...]
    specials: tuple[Special, ...]


@frozen
class Taken:
    player: Player
    action: Action


@frozen
class Actions:
    actions: tuple[Taken, ...]


@frozen
class Chosen:
    action: Action


@frozen
class Saved:
    saved: AsSaved


@frozen
class Tagged:
    tags: dict[str, str]


@frozen
class Text:
    text: str


@frozen
class Lines:
    lines: tuple[str, ...]


@frozen
class Script:
    code: str
    direction: str


@frozen
class Picture:
    svg: str


@frozen
class Outcome:
    verdict: RoundEnded
    chance: float
    fraction: str


@frozen
class Forecast:
    outcomes: tuple[Outcome, ...]


@frozen
class Evaluation:
    advice: tuple[Advice, ...]


@frozen
class Hinted:
    hint: Advice


@frozen
class Review:
    remarks: tuple[Remark, ...]


@frozen
class Reported:
    report: Report


@frozen
class Pictures:
    svgs: tuple[str, ...]


@frozen
class Judged:
    verdict: RoundEnded


@frozen
class Scored:
    pad: PadAsSaved
    view: View
    rounds: tuple[RoundEnded, ...]
    events: tuple[Event, ...]
    playable: tuple[tuple[AnyCard, ...], tuple[AnyCard, ...]]


@frozen
class Release:
    version: str
