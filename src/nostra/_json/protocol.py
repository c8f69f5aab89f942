"""The engine's methods, and what each takes. The docstrings are the protocol's reference."""

from enum import StrEnum, auto
from typing import NamedTuple

from attrs import frozen

from .._values.advice import Advice
from .._values.enums import PadReason, Player, Special
from .._values.events import Event
from .._values.moves import Action, Play
from .._values.numbers import Share
from .._values.result import Result
from .._values.rules import STANDARD, Rules
from . import results
from .shapes import AnyCard, AsSaved, PadAsSaved, Seed, Step, Tags


class Level(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    MASTER = auto()


# What several methods take


@frozen(kw_only=True)
class Spoken:
    language: str = "en"
    names: tuple[str, str] = ("A", "B")
    you: Player | None = None


@frozen(kw_only=True)
class Drawn(Spoken):
    theme: dict[str, str] | None = None
    art: dict[str, str] | None = None


@frozen(kw_only=True)
class Told:
    plays: tuple[Play, Play]
    specials: tuple[Special | None, Special | None] = (None, None)
    counts: Player | None = None
    pips: int | None = None


@frozen
class Refusal:
    """Why a round with real cards cannot have happened."""

    reason: PadReason
    player: Player | None = None
    card: AnyCard | None = None


# Games


@frozen
class NewParams:
    """Open a game. Leave `seed` out for real opponents. `start` is a position line."""

    seed: Seed | None = None
    rules: Rules | None = None
    start: str | None = None


@frozen
class LoadParams:
    """Open a saved game, given as an object or as the text of its file."""

    saved: AsSaved


@frozen
class AtParams:
    """Open a second game to look back at: this one after `step` actions, with its seed."""

    game: int
    step: int


@frozen
class UndoParams:
    """Open a second game to play on: this one after `step` actions, with a fresh seed."""

    game: int
    step: int


@frozen
class PlayParams:
    """Take an action. With `step`, it is refused if the game has moved on."""

    game: int
    player: Player
    action: Action
    step: Step = ...


@frozen
class ForfeitParams:
    """End the game for a player who gives up, or has run out of time."""

    game: int
    player: Player
    step: Step = ...
    timeout: bool = False


@frozen
class ViewParams:
    """What is safe to send to a viewer, without the first `since` events."""

    game: int
    viewer: Player | None
    since: int = 0


@frozen
class OpenViewParams:
    """The same with every card face up."""

    game: int
    viewer: Player | None = None
    since: int = 0


@frozen
class MovementsParams:
    """The movements of cards that a viewer has seen, without the first `since`."""

    game: int
    viewer: Player | None
    since: int = 0


@frozen
class UnseenParams:
    """The brothers and specials that a viewer cannot place."""

    game: int
    viewer: Player | None


@frozen
class ActionsParams:
    """Each action so far with its player. They name the cards that were played face down."""

    game: int


@frozen
class FormatStateParams:
    """The position line, which holds every card."""

    game: int


@frozen
class SaveParams:
    """The saved game, which holds every secret. The game stays open. Without `tags`, it
    has those that it was loaded with."""

    game: int
    tags: Tags | None = None


@frozen
class LoadTagsParams:
    """The tags of a saved game."""

    saved: AsSaved


@frozen
class CloseParams:
    """Forget a game. Its id is not used again."""

    game: int


# Bots and advice


@frozen
class BotParams:
    """Ask what a bot would do in the viewer's place. The action is not played, and it names a
    card of the viewer's. It is refused unless the viewer is to act."""

    game: int
    viewer: Player | None
    level: Level
    seed: Seed | None = None


@frozen
class ForecastParams:
    """While a special is chosen: how the round can end, after `action` or as it stands."""

    game: int
    viewer: Player | None
    action: Action | None = None


@frozen
class EvaluateParams:
    """Get advice on each of the viewer's legal actions. It names the viewer's cards, and is
    refused unless the viewer is to act."""

    game: int
    viewer: Player | None


@frozen
class HintParams:
    """Get the one action to recommend to the viewer. It names a card of the viewer's, and is
    refused unless the viewer is to act."""

    game: int
    viewer: Player | None


@frozen
class ReviewParams:
    """A remark on each action so far. It names both players' cards."""

    game: int


@frozen
class ReportParams:
    """The review, with A's chances and each player's errors, luck and mistakes. It names both
    players' cards."""

    game: int


# Real cards


@frozen
class JudgeParams(Told):
    """Settle one round. `counts` is needed if both played a special, and `pips` for a plus or
    minus that counts."""

    rules: Rules = STANDARD


@frozen
class NewPadParams:
    """An empty score pad. The engine does not keep it: pass its `pad` to the next call."""

    leader: Player
    rules: Rules = STANDARD


@frozen
class LoadPadParams:
    """Read a saved pad, given as an object or as the text of its file."""

    pad: PadAsSaved


@frozen
class RecordParams(Told):
    """The pad after one more round, which is told as for `judge`."""

    pad: PadAsSaved


@frozen
class UndoPadParams:
    """The pad without its last round."""

    pad: PadAsSaved


# Words


@frozen
class DescribeParams(Spoken):
    """A line about one thing. `word` is a card, special, claim, phase, verdict or reason."""

    event: Event | None = None
    action: Action | None = None
    result: Result | None = None
    rules: Rules | None = None
    word: str | None = None
    advice: Advice | None = None
    refusal: Refusal | None = None


@frozen
class NarrateParams(Spoken):
    """A line about each of the events that `view` gives."""

    game: int
    viewer: Player | None
    since: int = 0


@frozen
class RenderParams(Spoken):
    """The table as plain text. `open` turns every card face up."""

    game: int
    viewer: Player | None
    open: bool = False


@frozen
class BriefParams(Spoken):
    """The situation in a few plain sentences. `open` tells both hands."""

    game: int
    viewer: Player | None
    open: bool = False


@frozen
class RecapParams(Spoken):
    """The last finished round of a game, or of events such as a pad's, in a few plain sentences."""

    game: int | None = None
    events: tuple[Event, ...] | None = None


@frozen
class ParseActionParams:
    """Read an action as people type it."""

    text: str
    language: str = "en"


@frozen
class LanguageSourceParams:
    """The TOML of a language that comes with the package."""

    code: str = "en"


@frozen
class ReadLanguageParams:
    """Read a language file. From then on, `name` works as a `language`."""

    name: str
    source: str


@frozen
class LanguageParams:
    """A language's tag, and whether it is written `ltr` or `rtl`."""

    language: str = "en"


# Pictures


@frozen
class CardSvgParams:
    """A card by its token, or a brother's back for `null`. `theme` maps the names of a theme's
    colours to colours, and `art` maps tokens, or `back`, to SVG."""

    card: str | None
    language: str = "en"
    theme: dict[str, str] | None = None
    art: dict[str, str] | None = None


@frozen
class SpecialBackSvgParams:
    """The back of a special."""

    language: str = "en"
    theme: dict[str, str] | None = None
    art: dict[str, str] | None = None


@frozen
class TableSvgParams(Drawn):
    """The table. `open` turns every card face up."""

    game: int
    viewer: Player | None
    open: bool = False


@frozen
class VerdictSvgParams(Drawn):
    """The last finished round of a game, or of events such as a pad's. It holds no secret."""

    game: int | None = None
    events: tuple[Event, ...] | None = None


@frozen
class ChartSvgParams(Spoken):
    """A's chances over a game, as `report` gives them. `marks` are steps to point out."""

    chances: tuple[Share, ...]
    marks: tuple[int, ...] = ()
    theme: dict[str, str] | None = None


@frozen
class SheetsSvgParams:
    """The pages of a deck to print. `paper` is `a4` or `letter`."""

    paper: str = "a4"
    rules: Rules = STANDARD
    language: str = "en"
    theme: dict[str, str] | None = None
    art: dict[str, str] | None = None


@frozen
class VersionParams:
    """The release of the package."""


class Method(NamedTuple):
    params: type
    result: type | None


METHODS = {
    "new": Method(NewParams, results.Standing),
    "load": Method(LoadParams, results.Standing),
    "at": Method(AtParams, results.Standing),
    "undo": Method(UndoParams, results.Standing),
    "play": Method(PlayParams, results.Standing),
    "forfeit": Method(ForfeitParams, results.Standing),
    "view": Method(ViewParams, results.Seen),
    "open_view": Method(OpenViewParams, results.SeenOpen),
    "movements": Method(MovementsParams, results.Movements),
    "unseen": Method(UnseenParams, results.Unseen),
    "actions": Method(ActionsParams, results.Actions),
    "format_state": Method(FormatStateParams, results.Text),
    "save": Method(SaveParams, results.Saved),
    "load_tags": Method(LoadTagsParams, results.Tagged),
    "close": Method(CloseParams, None),
    "bot": Method(BotParams, results.Chosen),
    "forecast": Method(ForecastParams, results.Forecast),
    "evaluate": Method(EvaluateParams, results.Evaluation),
    "hint": Method(HintParams, results.Hinted),
    "review": Method(ReviewParams, results.Review),
    "report": Method(ReportParams, results.Reported),
    "judge": Method(JudgeParams, results.Judged),
    "new_pad": Method(NewPadParams, results.Scored),
    "load_pad": Method(LoadPadParams, results.Scored),
    "record": Method(RecordParams, results.Scored),
    "undo_pad": Method(UndoPadParams, results.Scored),
    "describe": Method(DescribeParams, results.Text),
    "narrate": Method(NarrateParams, results.Lines),
    "render": Method(RenderParams, results.Text),
    "brief": Method(BriefParams, results.Text),
    "recap": Method(RecapParams, results.Text),
    "parse_action": Method(ParseActionParams, results.Chosen),
    "language_source": Method(LanguageSourceParams, results.Text),
    "read_language": Method(ReadLanguageParams, None),
    "language": Method(LanguageParams, results.Script),
    "card_svg": Method(CardSvgParams, results.Picture),
    "special_back_svg": Method(SpecialBackSvgParams, results.Picture),
    "table_svg": Method(TableSvgParams, results.Picture),
    "verdict_svg": Method(VerdictSvgParams, results.Picture),
    "chart_svg": Method(ChartSvgParams, results.Picture),
    "sheets_svg": Method(SheetsSvgParams, results.Pictures),
    "version": Method(VersionParams, results.Release),
}
