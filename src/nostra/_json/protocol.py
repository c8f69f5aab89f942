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
    """A refusal says why a round with real cards cannot have happened."""

    reason: PadReason
    player: Player | None = None
    card: AnyCard | None = None


# Games


@frozen
class NewParams:
    """Open a new game. Leave out `seed` in a real game. To begin from a position, pass its position
    line as `start`."""

    seed: Seed | None = None
    rules: Rules | None = None
    start: str | None = None


@frozen
class LoadParams:
    """Open a saved game. Pass it as an object, or as the text of its file."""

    saved: AsSaved


@frozen
class AtParams:
    """Open a second game that shows this one as it was after `step` actions. It keeps the seed, so
    use it only for looking back."""

    game: int
    step: int


@frozen
class UndoParams:
    """Open a second game that continues from this one as it was after `step` actions. It has a new
    seed, so the draws and rolls to come are new."""

    game: int
    step: int


@frozen
class PlayParams:
    """Play a player's action. If you pass the `step` that the player last saw, the action is
    refused when the game has moved on."""

    game: int
    player: Player
    action: Action
    step: Step = ...


@frozen
class ForfeitParams:
    """End the game because a player resigns or has run out of time. The step stays as it is."""

    game: int
    player: Player
    step: Step = ...
    timeout: bool = False


@frozen
class ViewParams:
    """Get the view and the events that are safe to send to a viewer. `since` is the number of
    events to skip."""

    game: int
    viewer: Player | None
    since: int = 0


@frozen
class OpenViewParams:
    """Get the view and the events with every card face up. They are not safe to send during a
    game."""

    game: int
    viewer: Player | None = None
    since: int = 0


@frozen
class MovementsParams:
    """Get the card movements that a viewer has seen. `since` is the number of movements to skip."""

    game: int
    viewer: Player | None
    since: int = 0


@frozen
class UnseenParams:
    """Get the brothers and specials whose place a viewer does not know."""

    game: int
    viewer: Player | None


@frozen
class ActionsParams:
    """Get every action so far, with its player. The actions name cards that were played face
    down."""

    game: int


@frozen
class FormatStateParams:
    """Get the game's position line, which names every card."""

    game: int


@frozen
class SaveParams:
    """Get the game in the saved game format, which holds every secret. The game stays open. If you
    leave out `tags`, it keeps the tags with which it was loaded."""

    game: int
    tags: Tags | None = None


@frozen
class LoadTagsParams:
    """Get the tags of a saved game."""

    saved: AsSaved


@frozen
class CloseParams:
    """Close a game and free its memory. Its id is never used again."""

    game: int


# Bots and advice


@frozen
class BotParams:
    """Get the action that a bot would choose for the viewer, without playing it. The answer can
    reveal a card, so show it only to the viewer. The call is refused unless it is the viewer's
    turn."""

    game: int
    viewer: Player | None
    level: Level
    seed: Seed | None = None


@frozen
class ForecastParams:
    """Get the ways in which the round can end. Call this while a player is choosing a special. It
    assumes that nobody plays another special. If you pass `action`, the viewer takes that action
    first. Each outcome gives its probability twice: `chance` is a number, and `fraction` is an
    exact text such as `5/6`."""

    game: int
    viewer: Player | None
    action: Action | None = None


@frozen
class EvaluateParams:
    """Get advice on each of the viewer's legal actions. The answer reveals their cards, so show it
    only to the viewer. The call is refused unless it is the viewer's turn."""

    game: int
    viewer: Player | None


@frozen
class HintParams:
    """Get the one action to recommend to the viewer. The answer can reveal a card, so show it only
    to the viewer. The call is refused unless it is the viewer's turn."""

    game: int
    viewer: Player | None


@frozen
class ReviewParams:
    """Get a remark on each action so far. The remarks name both players' cards."""

    game: int


@frozen
class ReportParams:
    """Get the remarks of `review`, with A's win probabilities and each player's errors, luck and
    mistakes. The report names both players' cards."""

    game: int


# Real cards


@frozen
class JudgeParams(Told):
    """Judge one round that was played with real cards. If both players played a special, `counts`
    is the winner of the roll-off. If a plus or a minus counts, `pips` is the number that was
    rolled."""

    rules: Rules = STANDARD


@frozen
class NewPadParams:
    """Start an empty score pad. The engine does not keep pads, so pass the result's `pad` to your
    next call."""

    leader: Player
    rules: Rules = STANDARD


@frozen
class LoadPadParams:
    """Read a saved pad. Pass it as an object, or as the text of its file."""

    pad: PadAsSaved


@frozen
class RecordParams(Told):
    """Add one round to a pad. Describe the round as you do for `judge`."""

    pad: PadAsSaved


@frozen
class UndoPadParams:
    """Remove the last round from a pad."""

    pad: PadAsSaved


# Words


@frozen
class DescribeParams(Spoken):
    """Describe one value in a line of text. Pass exactly one of `event`, `action`, `result`,
    `rules`, `word`, `advice` and `refusal`. A `word` is a card, special, claim, phase, verdict or
    reason."""

    event: Event | None = None
    action: Action | None = None
    result: Result | None = None
    rules: Rules | None = None
    word: str | None = None
    advice: Advice | None = None
    refusal: Refusal | None = None


@frozen
class NarrateParams(Spoken):
    """Get one line of text for each event that `view` would return."""

    game: int
    viewer: Player | None
    since: int = 0


@frozen
class RenderParams(Spoken):
    """Get the table as plain text. `open` turns every card face up."""

    game: int
    viewer: Player | None
    open: bool = False


@frozen
class BriefParams(Spoken):
    """Describe the current situation in a few sentences. With `open`, they name both hands."""

    game: int
    viewer: Player | None
    open: bool = False


@frozen
class RecapParams(Spoken):
    """Describe the last finished round in a few sentences. Pass either a `game` or a list of
    `events`, such as those of a pad."""

    game: int | None = None
    events: tuple[Event, ...] | None = None


@frozen
class ParseActionParams:
    """Read an action that a person has typed."""

    text: str
    language: str = "en"


@frozen
class LanguageSourceParams:
    """Get the TOML file of a built-in language."""

    code: str = "en"


@frozen
class ReadLanguageParams:
    """Add a language. `source` is the TOML text of its language file. Afterwards, you can pass
    `name` as the `language` of other calls."""

    name: str
    source: str


@frozen
class LanguageParams:
    """Get a language's tag, and its direction of writing, which is `ltr` or `rtl`."""

    language: str = "en"


# Pictures


@frozen
class CardSvgParams:
    """Draw the card with this token, or the back of a brother if `card` is `null`. `theme`
    overrides fields of `svg.Theme`, as in `{"felt": "#101828"}`. `art` maps tokens, or the word
    `back`, to your own SVG."""

    card: str | None
    language: str = "en"
    theme: dict[str, str] | None = None
    art: dict[str, str] | None = None


@frozen
class SpecialBackSvgParams:
    """Draw the back of a special."""

    language: str = "en"
    theme: dict[str, str] | None = None
    art: dict[str, str] | None = None


@frozen
class TableSvgParams(Drawn):
    """Draw the table. `open` turns every card face up."""

    game: int
    viewer: Player | None
    open: bool = False


@frozen
class VerdictSvgParams(Drawn):
    """Draw the last finished round. Pass either a `game` or a list of `events`, such as those of a
    pad. The picture holds no secret."""

    game: int | None = None
    events: tuple[Event, ...] | None = None


@frozen
class ChartSvgParams(Spoken):
    """Draw a chart of A's win probabilities, as `report` returns them. `marks` are the steps to
    highlight."""

    chances: tuple[Share, ...]
    marks: tuple[int, ...] = ()
    theme: dict[str, str] | None = None


@frozen
class SheetsSvgParams:
    """Draw the pages of a deck to print. `paper` is `a4` or `letter`."""

    paper: str = "a4"
    rules: Rules = STANDARD
    language: str = "en"
    theme: dict[str, str] | None = None
    art: dict[str, str] | None = None


@frozen
class VersionParams:
    """Get the version number of the package."""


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
