"""The protocol's methods. Their signatures and docstrings are its schema and its reference."""

import inspect
import json
from collections.abc import Callable
from enum import StrEnum
from itertools import count
from random import Random
from threading import Lock
from types import EllipsisType
from typing import Any, NamedTuple, TypeAlias, get_args

import attrs

import nostra
from nostra import (
    Action,
    Card,
    Event,
    Game,
    InvalidValueError,
    Player,
    Result,
    Rules,
    Special,
    bots,
    svg,
    text,
)
from nostra.json import load_game, load_tags, save_game

from .._values.checks import shown, suggestion
from ..json._shapes import AsSaved, Seed, Tags
from . import _results as results

MAX_GAMES, MAX_LANGUAGES, MAX_ANSWER = 10_000, 100, 16 * 2**20
Names: TypeAlias = tuple[str, str]
Strings: TypeAlias = dict[str, str] | None
Level = StrEnum("Level", list(bots.LEVELS))  # type: ignore[misc]
_NAMES = ("A", "B")
_FACES: dict[str, Card | Special | None] = {
    str(face or "back").lower(): face for face in [*nostra.STANDARD.deck, *Special, None]
}


class LimitError(nostra.NostraError):
    """The engine holds as much as it will."""


def answer_too_long() -> LimitError:
    return LimitError(f"the answer passes {MAX_ANSWER // 2**20} MiB; ask for less at a time")


class _Held(NamedTuple):
    game: Game
    tags: dict[str, str]


class Host:
    def __init__(self) -> None:
        self._games: dict[int, _Held] = {}
        self._languages: dict[str, text.Language] = {}
        self._ids = count(1)
        self._changing = Lock()  # Games are immutable, so reading one needs no lock.

    # Games

    def new(
        self, seed: Seed | None = None, rules: Rules | None = None, start: str | None = None
    ) -> results.Standing:
        """Open a game. Leave `seed` out for real opponents. `start` is a position line."""
        state = None if start is None else nostra.parse_state(start)
        return self._open(Game.new(seed=seed, rules=rules, start=state), tags={})

    def load(self, saved: AsSaved) -> results.Standing:
        """Open a saved game, given as an object or as the text of its file."""
        content = _as_text(saved)
        return self._open(load_game(content), load_tags(content))

    def at(self, game: int, step: int) -> results.Standing:
        """Open a second game to look back at: this one after `step` actions, with its seed."""
        held = self._held(game)
        return self._open(held.game.at(step), held.tags)

    def undo(self, game: int, step: int) -> results.Standing:
        """Open a second game to play on: this one after `step` actions, with a fresh seed."""
        held = self._held(game)
        return self._open(held.game.undo(step), held.tags)

    def play(
        self, game: int, player: Player, action: Action, step: int | EllipsisType = ...
    ) -> results.Standing:
        """Take an action. With `step`, it is refused if the game has moved on."""
        return self._move(game, lambda now: now.play(player, action, step=step))

    def forfeit(
        self, game: int, player: Player, step: int | EllipsisType = ..., timeout: bool = False
    ) -> results.Standing:
        """End the game for a player who gives up, or has run out of time."""
        return self._move(game, lambda now: now.forfeit(player, step=step, timeout=timeout))

    def view(self, game: int, viewer: Player | None, since: int = 0) -> results.Seen:
        """What is safe to send to a viewer, without the first `since` events."""
        held = self._game(game)
        return results.Seen(held.view(viewer), held.events(viewer, since=since), held.step)

    def open_view(
        self, game: int, viewer: Player | None = None, since: int = 0
    ) -> results.SeenOpen:
        """The same with every card face up."""
        held = self._game(game)
        opened = nostra.open_view(held.state, viewer)
        return results.SeenOpen(opened, held.open_events(since=since), held.step)

    def format_state(self, game: int) -> results.Text:
        """The position line, which holds every card."""
        return results.Text(nostra.format_state(self._game(game).state))

    def save(self, game: int, tags: Tags | None = None) -> results.Saved:
        """The saved game, which holds every secret. The game stays open. Without `tags`, it
        has those that it was loaded with."""
        held = self._held(game)
        content = save_game(held.game, tags=held.tags if tags is None else tags)
        return results.Saved(json.loads(content))

    def load_tags(self, saved: AsSaved) -> results.Tagged:
        """The tags of a saved game."""
        return results.Tagged(load_tags(_as_text(saved)))

    def close(self, game: int) -> None:
        """Forget a game. Its id is not used again."""
        with self._changing:
            self._held(game)
            del self._games[game]

    # Bots and advice

    def bot(self, game: int, level: Level, seed: Seed | None = None) -> results.Chosen:
        """What a bot would do for the player to act. It is not played."""
        return results.Chosen(bots.LEVELS[level](self._view_to_act(game), Random(seed)))

    def forecast(
        self, game: int, viewer: Player | None, action: Action | None = None
    ) -> results.Forecast:
        """While a special is chosen: how the round can end, after `action` or as it stands."""
        odds = nostra.forecast(self._game(game).view(viewer), action)
        return results.Forecast(tuple(results.Outcome(end, float(p), str(p)) for end, p in odds))

    def evaluate(self, game: int) -> results.Evaluation:
        """The master's advice for the player to act. It names their cards."""
        return results.Evaluation(bots.evaluate(self._view_to_act(game)))

    def review(self, game: int) -> results.Review:
        """A remark on each action so far. It names both players' cards."""
        remarks = (
            results.Remark(r.step, r.player, r.action, r.advice, r.loss, r.is_mistake)
            for r in bots.review(self._game(game))
        )
        return results.Review(tuple(remarks))

    # Words

    def describe(
        self,
        event: Event | None = None,
        action: Action | None = None,
        result: Result | None = None,
        rules: Rules | None = None,
        word: str | None = None,
        language: str = "en",
        names: Names = _NAMES,
        you: Player | None = None,
    ) -> results.Text:
        """A line about one thing. `word` is a card, special, claim, phase, verdict or reason."""
        things = [thing for thing in (event, action, result, rules, word) if thing is not None]
        if len(things) != 1:
            raise InvalidValueError("give just one of event, action, result, rules and word")
        return results.Text(text.describe(things[0], **self._voice(language, names, you)))

    def narrate(
        self,
        game: int,
        viewer: Player | None,
        since: int = 0,
        language: str = "en",
        names: Names = _NAMES,
        you: Player | None = None,
    ) -> results.Lines:
        """A line about each of the events that `view` gives."""
        voice, lines, length = self._voice(language, names, you), list[str](), 0
        for event in self._game(game).events(viewer, since=since):
            lines.append(text.describe(event, **voice))
            length += len(lines[-1])
            if length > MAX_ANSWER:  # A wordy language would fill the memory first.
                raise answer_too_long()
        return results.Lines(tuple(lines))

    def render(
        self,
        game: int,
        viewer: Player | None,
        open: bool = False,
        language: str = "en",
        names: Names = _NAMES,
        you: Player | None = None,
    ) -> results.Text:
        """The table as plain text. `open` turns every card face up."""
        view = self._table(game, viewer, open)
        return results.Text(text.render(view, **self._voice(language, names, you)))

    def parse_action(self, text: str, language: str = "en") -> results.Chosen:
        """Read an action as people type it."""
        return results.Chosen(nostra.text.parse_action(text, language=self._language(language)))

    def language_source(self, code: str = "en") -> results.Text:
        """The TOML of a language that comes with the package."""
        return results.Text(text.language_source(code))

    def read_language(self, name: str, source: str) -> None:
        """Read a language file. From then on, `name` works as a `language`."""
        language = text.read_language(source)
        with self._changing:
            if name not in self._languages and len(self._languages) >= MAX_LANGUAGES:
                raise LimitError(f"the engine holds at most {MAX_LANGUAGES} languages")
            self._languages[name] = language

    # Pictures

    def card_svg(
        self, card: str | None, language: str = "en", theme: Strings = None, art: Strings = None
    ) -> results.Picture:
        """A card by its token, or the back for `null`. `theme` maps the names of a theme's colours
        to colours, and `art` maps tokens, or `back`, to SVG."""
        return results.Picture(
            svg.card(card, language=self._language(language), theme=_theme(theme, art))
        )

    def table_svg(
        self,
        game: int,
        viewer: Player | None,
        open: bool = False,
        language: str = "en",
        names: Names = _NAMES,
        you: Player | None = None,
        theme: Strings = None,
        art: Strings = None,
    ) -> results.Picture:
        """The table. `open` turns every card face up."""
        view, voice = self._table(game, viewer, open), self._voice(language, names, you)
        return results.Picture(svg.table(view, theme=_theme(theme, art), **voice))

    def verdict_svg(
        self,
        game: int,
        language: str = "en",
        names: Names = _NAMES,
        you: Player | None = None,
        theme: Strings = None,
        art: Strings = None,
    ) -> results.Picture:
        """The last finished round, which holds no secret."""
        events, voice = self._game(game).events(None), self._voice(language, names, you)
        return results.Picture(svg.verdict(events, theme=_theme(theme, art), **voice))

    def version(self) -> results.Release:
        """The release of the package."""
        return results.Release(nostra.__version__)

    def _held(self, id: int) -> _Held:
        if (held := self._games.get(id)) is None:
            raise InvalidValueError(f"game: none is open with the id {shown(id)}")
        return held

    def _game(self, id: int) -> Game:
        return self._held(id).game

    def _open(self, game: Game, tags: dict[str, str]) -> results.Standing:
        with self._changing:
            if len(self._games) >= MAX_GAMES:
                raise LimitError(f"{MAX_GAMES} games are open, which is the limit; close one")
            return self._keep(next(self._ids), game, tags)

    def _move(self, id: int, move: Callable[[Game], Game]) -> results.Standing:
        with self._changing:
            held = self._held(id)
            return self._keep(id, move(held.game), held.tags)

    def _keep(self, id: int, game: Game, tags: dict[str, str]) -> results.Standing:
        self._games[id] = _Held(game, tags)
        return results.Standing(id, game.step, game.to_act)

    def _view_to_act(self, id: int) -> nostra.View:
        game = self._game(id)
        return game.view(game.to_act)

    def _table(self, id: int, viewer: Player | None, open: bool) -> nostra.View | nostra.OpenView:
        return (nostra.open_view if open else nostra.view_of)(self._game(id).state, viewer)

    def _language(self, name: str) -> text.Language | str:
        return self._languages.get(name, name)

    def _voice(self, language: str, names: Names, you: Player | None) -> dict[str, Any]:
        return {"language": self._language(language), "names": names, "you": you}


def _as_text(saved: object) -> str:
    return saved if isinstance(saved, str) else json.dumps(saved)


def _theme(colours: Strings, art: Strings) -> svg.Theme:
    names = attrs.fields_dict(svg.Theme).keys() - {"art"}
    for name in (colours or {}).keys() - names:
        raise InvalidValueError(f"theme: unknown colour {shown(name)}{suggestion(name, names)}")
    return svg.Theme(**colours or {}, art=_art_by_face(art or {}).get)


def _art_by_face(art: dict[str, str]) -> dict[Card | Special | None, str]:
    by_face: dict[Card | Special | None, str] = {}
    for key, markup in art.items():
        token = key.strip().lower()
        if token not in _FACES:
            raise InvalidValueError(f"art: {shown(key)} is no card such as 'K7', 'plus' or 'back'")
        if _FACES[token] in by_face:
            raise InvalidValueError(f"art: {shown(key)} names the same card as an earlier key")
        by_face[_FACES[token]] = markup
    return by_face


class Method(NamedTuple):
    run: Callable[..., object]
    params: type  # An attrs class with a field for each parameter.
    result: type | None


def _method(run: Callable[..., object]) -> Method:
    signature = inspect.signature(run)
    fields = {name: _field(each) for name, each in signature.parameters.items() if name != "self"}
    params = attrs.make_class(f"{run.__name__.title().replace('_', '')}Params", fields)
    params.__doc__ = inspect.getdoc(run)
    return Method(run, params, signature.return_annotation)


def _field(parameter: inspect.Parameter) -> Any:
    kind, default = parameter.annotation, parameter.default
    if default is ...:  # It may be left out, but no value in JSON stands for that.
        kind, _ = get_args(kind)
    return attrs.field(type=kind, default=attrs.NOTHING if default is parameter.empty else default)


METHODS = {name: _method(run) for name, run in vars(Host).items() if not name.startswith("_")}
