"""The class `Host` has one method for each method of the engine's protocol.

The module `_declaring` derives the types of the parameters and results from these signatures. After
you change a signature or a docstring here, run ``python -m tests.released`` to update the schema.
"""

import json
from random import Random
from threading import Lock
from typing import Annotated, Any, TypeAlias

from attrs import astuple

import nostra
from nostra import (
    STANDARD,
    Action,
    Event,
    Game,
    InvalidValueError,
    Movement,
    OpenView,
    Pad,
    PadError,
    Player,
    Result,
    Round,
    RoundEnded,
    Rules,
    View,
    bots,
    svg,
)
from nostra.bots import Advice, Remark, Report
from nostra.json import load_game, load_pad, load_tags, save_game, save_pad
from nostra.text import (
    Language,
    brief,
    describe,
    language_source,
    parse_action,
    read_language,
    recap,
    render,
)

from .._json.shapes import AsSaved, PadAsSaved, Seed, Step, Tags
from .._pad.entry import Entry
from .._values.numbers import Share
from .._words.language import as_language
from ._declaring import OneKey, methods_of
from ._games import Games
from ._limits import MAX_LANGUAGE_NAME, MAX_LANGUAGES, LimitError, check_answer
from ._messages import (
    Level,
    Look,
    Outcome,
    Refusal,
    Scored,
    Script,
    Seen,
    SeenOpen,
    Standing,
    Taken,
    Unseen,
    Wording,
)
from ._theme import theme_of

Chosen: TypeAlias = Annotated[Action, OneKey("Chosen", "action")]
Picture: TypeAlias = Annotated[str, OneKey("Picture", "svg")]
Text: TypeAlias = Annotated[str, OneKey("Text", "text")]
Strings: TypeAlias = dict[str, str]


class Host:
    def __init__(self) -> None:
        self._games = Games()
        self._languages: dict[str, Language] = {}
        self._adding_a_language = Lock()

    # These methods open, play and close games.

    def new(
        self, seed: Seed | None = None, rules: Rules | None = None, start: str | None = None
    ) -> Standing:
        """Open a new game. Leave out `seed` in a real game. To begin from a position, pass its
        position line as `start`."""
        state = None if start is None else nostra.parse_state(start)
        return self._games.open(Game.new(seed=seed, rules=rules, start=state), tags={})

    def load(self, saved: AsSaved) -> Standing:
        """Open a saved game. Pass it as an object, or as the text of its file."""
        content = _as_text(saved)
        return self._games.open(load_game(content), load_tags(content))

    def at(self, game: int, step: int) -> Standing:
        """Open a copy of the game as it was after `step` actions, with a new id. The copy would
        repeat the same draws and rolls, so use it only for looking back."""
        held = self._games.with_tags(game)
        return self._games.open(held.game.at(step), held.tags)

    def undo(self, game: int, step: int) -> Standing:
        """Open a copy of the game as it was after `step` actions, with a new id. The copy has a new
        seed, so you can play on from there with new draws and rolls."""
        held = self._games.with_tags(game)
        return self._games.open(held.game.undo(step), held.tags)

    def sample(self, view: View, seed: Seed | None = None) -> Standing:
        """Open a game that could lie behind a view, with the hidden cards filled in at random. A
        bot can play on in it to look ahead. The same `seed` gives the same cards, draws and rolls.
        A player must be to act in the view."""
        rng = Random(seed)
        start = nostra.sample_state(view, rng)
        return self._games.open(Game.new(seed=rng.getrandbits(128), start=start), tags={})

    def play(self, game: int, player: Player, action: Action, step: Step = ...) -> Standing:
        """Play a player's action. If you pass the `step` that the player last saw, the action is
        refused when the game has moved on."""
        return self._games.move(game, lambda now: now.play(player, action, step=step))

    def forfeit(
        self, game: int, player: Player, step: Step = ..., timeout: bool = False
    ) -> Standing:
        """End the game because a player resigns or has run out of time. `step` works as for `play`.
        A forfeit does not count as an action."""
        return self._games.move(game, lambda now: now.forfeit(player, step=step, timeout=timeout))

    def view(self, game: int, viewer: Player | None, since: int = 0) -> Seen:
        """Get the view and the events that are safe to send to a viewer. `since` is the number of
        events to skip."""
        now = self._games[game]
        return Seen(now.view(viewer), now.events(viewer, since=since), now.step)

    def open_view(self, game: int, viewer: Player | None = None, since: int = 0) -> SeenOpen:
        """Get the view and the events with every card face up. They are not safe to send during a
        game."""
        now = self._games[game]
        return SeenOpen(nostra.open_view(now.state, viewer), now.open_events(since=since), now.step)

    def movements(
        self, game: int, viewer: Player | None, since: int = 0
    ) -> Annotated[tuple[Movement, ...], OneKey("Movements", "movements")]:
        """Get the card movements that a viewer has seen. `since` is the number of movements to
        skip."""
        return self._games[game].movements(viewer, since=since)

    def unseen(self, game: int, viewer: Player | None) -> Unseen:
        """Get the brothers and specials whose place a viewer does not know."""
        view = self._games[game].view(viewer)
        return Unseen(nostra.unseen_cards(view), nostra.unseen_specials(view))

    def actions(self, game: int) -> Annotated[tuple[Taken, ...], OneKey("Actions", "actions")]:
        """Get every action so far, with the player who took it. The answer reveals cards that were
        played face down."""
        return tuple(Taken(player, action) for player, action in self._games[game].actions)

    def rounds_of(
        self, game: int | None = None, events: tuple[Event, ...] | None = None
    ) -> Annotated[tuple[Round, ...], OneKey("Rounds", "rounds")]:
        """Get a record of each finished round. Pass either a `game` or a list of `events`, such as
        those of a pad. The answer holds no secret."""
        return nostra.rounds_of(self._events(game, events))

    def format_state(self, game: int) -> Text:
        """Get the current position as one line of text, like FEN in chess. It reveals every
        card."""
        return nostra.format_state(self._games[game].state)

    def save(
        self, game: int, tags: Tags | None = None
    ) -> Annotated[AsSaved, OneKey("Saved", "saved")]:
        """Get the game in the saved game format, which holds every secret. The game stays open.
        `tags` are notes to store in the result. By default they are the tags that the game was
        loaded with."""
        held = self._games.with_tags(game)
        return AsSaved(json.loads(save_game(held.game, tags=held.tags if tags is None else tags)))

    def load_tags(self, saved: AsSaved) -> Annotated[Strings, OneKey("Tagged", "tags")]:
        """Get the tags of a saved game."""
        return load_tags(_as_text(saved))

    def close(self, game: int) -> None:
        """Close a game and free its memory. Its id is never used again."""
        self._games.close(game)

    # These methods ask the bots for moves and advice.

    def bot(
        self, game: int, viewer: Player | None, level: Level, seed: Seed | None = None
    ) -> Chosen:
        """Get the action that a bot would choose for the viewer, without playing it. The answer can
        reveal a card, so show it only to the viewer. The call is refused unless it is the viewer's
        turn."""
        return bots.LEVELS[level](self._games[game].view(viewer), Random(seed))

    def forecast(
        self, game: int, viewer: Player | None, action: Action | None = None
    ) -> Annotated[tuple[Outcome, ...], OneKey("Forecast", "outcomes")]:
        """Get the ways in which the round can end. Call this while a player is choosing a special.
        It assumes that nobody plays another special. If you pass `action`, the viewer takes that
        action first. Each outcome gives its probability twice: `chance` is a number, and `fraction`
        is an exact text such as `5/6`."""
        odds = nostra.forecast(self._games[game].view(viewer), action)
        return tuple(Outcome(ended, float(chance), str(chance)) for ended, chance in odds)

    def evaluate(
        self, game: int, viewer: Player | None
    ) -> Annotated[tuple[Advice, ...], OneKey("Evaluation", "advice")]:
        """Get advice on each of the viewer's legal actions. The answer reveals their cards, so show
        it only to the viewer. The call is refused unless it is the viewer's turn."""
        return bots.evaluate(self._games[game].view(viewer))

    def hint(self, game: int, viewer: Player | None) -> Annotated[Advice, OneKey("Hinted", "hint")]:
        """Get the one action to recommend to the viewer. The answer can reveal a card, so show it
        only to the viewer. The call is refused unless it is the viewer's turn."""
        return bots.hint(self._games[game].view(viewer))

    def review(self, game: int) -> Annotated[tuple[Remark, ...], OneKey("Review", "remarks")]:
        """Get a remark on each action so far. The remarks name both players' cards."""
        return bots.review(self._games[game])

    def report(self, game: int) -> Annotated[Report, OneKey("Reported", "report")]:
        """Get the remarks of `review`, with A's win probabilities and each player's errors, luck
        and mistakes. The report names both players' cards."""
        return bots.report(self._games[game])

    # These methods judge and score games that people play with real cards.

    def judge(
        self, entry: Entry, /, rules: Rules = STANDARD
    ) -> Annotated[RoundEnded, OneKey("Judged", "verdict")]:
        """Judge one round that was played with real cards. If both players played a special,
        `counts` is the winner of the roll-off. If a plus or a minus counts, `pips` is the number
        that was rolled."""
        return nostra.judge(**entry.as_arguments(), rules=rules)

    def new_pad(self, leader: Player, rules: Rules = STANDARD) -> Scored:
        """Start an empty score pad. The engine does not keep pads, so pass the result's `pad` to
        your next call."""
        return _scored(Pad.new(leader, rules=rules))

    def load_pad(self, pad: PadAsSaved) -> Scored:
        """Read a saved pad. Pass it as an object, or as the text of its file."""
        return _scored(load_pad(_as_text(pad)))

    def record(self, entry: Entry, /, pad: PadAsSaved) -> Scored:
        """Add one round to a pad. Describe the round as you do for `judge`."""
        return _scored(load_pad(_as_text(pad)).record(**entry.as_arguments()))

    def undo_pad(self, pad: PadAsSaved) -> Scored:
        """Remove the last round from a pad."""
        return _scored(load_pad(_as_text(pad)).undo())

    # These methods write and read text.

    def describe(
        self,
        wording: Wording,
        /,
        event: Event | None = None,
        action: Action | None = None,
        result: Result | None = None,
        rules: Rules | None = None,
        word: str | None = None,
        advice: Advice | None = None,
        refusal: Refusal | None = None,
    ) -> Text:
        """Describe one value in a line of text. Pass exactly one of `event`, `action`, `result`,
        `rules`, `word`, `advice` and `refusal`. A `word` is a card, special, claim, phase, verdict
        or reason."""
        error = PadError(*astuple(refusal, recurse=False)) if refusal else None
        things = event, action, result, rules, word, advice, error
        given = [thing for thing in things if thing is not None]
        if len(given) != 1:
            raise InvalidValueError(
                "pass exactly one of event, action, result, rules, word, advice and refusal"
            )
        return describe(given[0], **self._voice(wording))

    def narrate(
        self, wording: Wording, /, game: int, viewer: Player | None, since: int = 0
    ) -> Annotated[tuple[str, ...], OneKey("Lines", "lines")]:
        """Get one line of text for each event that `view` would return."""
        voice = self._voice(wording)
        lines, length = [], 0
        for event in self._games[game].events(viewer, since=since):
            line = describe(event, **voice)
            length += len(line)
            # We check the answer's size after every line. A client may have added a translation
            # with very long texts, which could use up the memory before we reached the last event.
            check_answer(length)
            lines.append(line)
        return tuple(lines)

    def render(
        self, wording: Wording, /, game: int, viewer: Player | None, open: bool = False
    ) -> Text:
        """Get the table as plain text. `open` turns every card face up."""
        return render(self._table(game, viewer, open), **self._voice(wording))

    def brief(
        self, wording: Wording, /, game: int, viewer: Player | None, open: bool = False
    ) -> Text:
        """Describe the current situation in a few sentences. If `open` is true, the description
        also lists the cards in both players' hands."""
        return brief(self._table(game, viewer, open), **self._voice(wording))

    def recap(
        self, wording: Wording, /, game: int | None = None, events: tuple[Event, ...] | None = None
    ) -> Text:
        """Describe the last finished round in a few sentences. Pass either a `game` or a list of
        `events`, such as those of a pad."""
        return recap(self._events(game, events), **self._voice(wording))

    def parse_action(self, text: str, language: str = "en") -> Chosen:
        """Read an action that a person has typed."""
        return parse_action(text, language=self._language(language))

    def language_source(self, code: str = "en") -> Text:
        """Get the TOML file of a built-in language."""
        return language_source(code)

    def read_language(self, name: str, source: str) -> None:
        """Add a language. `source` is the TOML text of its language file. Afterwards, you can pass
        `name` as the `language` of other calls."""
        if len(name) > MAX_LANGUAGE_NAME:
            raise LimitError(f"a language's name may have at most {MAX_LANGUAGE_NAME} characters")
        language = read_language(source)
        with self._adding_a_language:
            if name not in self._languages and len(self._languages) >= MAX_LANGUAGES:
                raise LimitError(f"the engine holds at most {MAX_LANGUAGES} languages")
            self._languages[name] = language

    def language(self, language: str = "en") -> Script:
        """Get a language's code, such as `de`, and its direction of writing, which is `ltr` or
        `rtl`."""
        found = as_language(self._language(language))
        return Script(found.code, found.direction)

    # These methods draw pictures.

    def card_svg(
        self,
        card: str | None,
        language: str = "en",
        theme: Strings | None = None,
        art: Strings | None = None,
    ) -> Picture:
        """Get an SVG picture of one card.

        `card` is the card's token, such as `N3`, or `null` for the back of a brother card. `theme`
        overrides fields of `svg.Theme`, as in `{"felt": "#101828"}`. To use your own artwork, pass
        `art`, which maps a card's token or the word `back` to SVG markup.
        """
        return svg.card(card, language=self._language(language), theme=theme_of(theme, art))

    def special_back_svg(
        self, language: str = "en", theme: Strings | None = None, art: Strings | None = None
    ) -> Picture:
        """Draw the back of a special."""
        return svg.special_back(language=self._language(language), theme=theme_of(theme, art))

    def table_svg(
        self, look: Look, /, game: int, viewer: Player | None, open: bool = False
    ) -> Picture:
        """Draw the table. `open` turns every card face up."""
        view, theme = self._table(game, viewer, open), theme_of(look.theme, look.art)
        return svg.table(view, theme=theme, **self._voice(look))

    def verdict_svg(
        self, look: Look, /, game: int | None = None, events: tuple[Event, ...] | None = None
    ) -> Picture:
        """Draw the last finished round. Pass either a `game` or a list of `events`, such as those
        of a pad. The picture holds no secret."""
        log, theme = self._events(game, events), theme_of(look.theme, look.art)
        return svg.verdict(log, theme=theme, **self._voice(look))

    def chart_svg(
        self,
        wording: Wording,
        /,
        chances: tuple[Share, ...],
        marks: tuple[int, ...] = (),
        theme: Strings | None = None,
    ) -> Picture:
        """Draw a chart of A's win probabilities, as `report` returns them. `marks` are the steps to
        highlight."""
        return svg.chart(chances, marks=marks, theme=theme_of(theme, None), **self._voice(wording))

    def sheets_svg(
        self,
        paper: str = "a4",
        rules: Rules = STANDARD,
        language: str = "en",
        theme: Strings | None = None,
        art: Strings | None = None,
    ) -> Annotated[tuple[str, ...], OneKey("Pictures", "svgs")]:
        """Draw the pages of a deck to print. `paper` is `a4` or `letter`."""
        return svg.sheets(
            paper=paper, rules=rules, language=self._language(language), theme=theme_of(theme, art)
        )

    def version(self) -> Annotated[str, OneKey("Release", "version")]:
        """Get the version number of the package."""
        return nostra.__version__

    def _table(self, game: int, viewer: Player | None, is_open: bool) -> View | OpenView:
        now = self._games[game]
        return nostra.open_view(now.state, viewer) if is_open else now.view(viewer)

    def _events(self, game: int | None, events: tuple[Event, ...] | None) -> tuple[Event, ...]:
        if game is not None and events is None:
            return self._games[game].events(None)
        if game is None and events is not None:
            return events
        raise InvalidValueError("pass exactly one of game and events")

    def _language(self, name: str) -> Language | str:
        return self._languages.get(name, name)

    def _voice(self, wording: Wording) -> dict[str, Any]:
        language = self._language(wording.language)
        return {"language": language, "names": wording.names, "you": wording.you}


def _scored(pad: Pad) -> Scored:
    playable = pad.playable(Player.A), pad.playable(Player.B)
    return Scored(json.loads(save_pad(pad)), pad.view, pad.rounds, pad.events, playable)


def _as_text(saved: object) -> str:
    return saved if isinstance(saved, str) else json.dumps(saved)


METHODS = methods_of(Host)
