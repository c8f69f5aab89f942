"""The protocol's methods. Their signatures and docstrings are its schema and its reference."""

import inspect
import json
from collections.abc import Callable
from enum import StrEnum
from itertools import count
from random import Random
from typing import Any, NamedTuple, TypeAlias

import attrs

import nostra
from nostra import Action, Event, Game, InvalidValueError, Player, Result, Rules, bots, svg, text
from nostra.json import load_game, load_tags, save_game

from .._values.checks import shown, suggestion
from ..json._shapes import AsSaved, Seed, Tags
from . import _results as results

MAX_GAMES, MAX_LANGUAGES = 10_000, 100
Names: TypeAlias = tuple[str, str]
Strings: TypeAlias = dict[str, str] | None
Level = StrEnum("Level", list(bots.LEVELS))  # type: ignore[misc]
_NAMES = ("A", "B")


class LimitError(nostra.NostraError):
    """The engine holds as much as it will."""


class Host:
    def __init__(self) -> None:
        self._games: dict[int, Game] = {}
        self._languages: dict[str, text.Language] = {}
        self._ids = count(1)

    # Games

    def new(
        self, seed: Seed | None = None, rules: Rules | None = None, start: str | None = None
    ) -> results.Standing:
        """Open a game. Leave `seed` out for real opponents. `start` is a position line."""
        state = None if start is None else nostra.parse_state(start)
        return self._open(Game.new(seed=seed, rules=rules, start=state))

    def load(self, saved: AsSaved) -> results.Standing:
        """Open a saved game, given as an object or as the text of its file."""
        return self._open(load_game(_as_text(saved)))

    def at(self, game: int, step: int) -> results.Standing:
        """Open a second game: this one as it stood after `step` actions."""
        return self._open(self._game(game).at(step))

    def play(
        self, game: int, player: Player, action: Action, step: int | None = None
    ) -> results.Standing:
        """Take an action. With `step`, it is refused if the game has moved on."""
        return self._keep(game, self._game(game).play(player, action, step=step))

    def forfeit(
        self, game: int, player: Player, step: int | None = None, timeout: bool = False
    ) -> results.Standing:
        """End the game for a player who gives up, or has run out of time."""
        return self._keep(game, self._game(game).forfeit(player, step=step, timeout=timeout))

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
        """The saved game, which holds every secret. The game stays open."""
        return results.Saved(json.loads(save_game(self._game(game), tags=tags)))

    def load_tags(self, saved: AsSaved) -> results.Tagged:
        """The tags of a saved game."""
        return results.Tagged(load_tags(_as_text(saved)))

    def close(self, game: int) -> None:
        """Forget a game. Its id is not used again."""
        self._game(game)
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
        events, voice = (
            self._game(game).events(viewer, since=since),
            self._voice(language, names, you),
        )
        return results.Lines(tuple(text.describe(event, **voice) for event in events))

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
        if name not in self._languages and len(self._languages) >= MAX_LANGUAGES:
            raise LimitError(f"the engine holds at most {MAX_LANGUAGES} languages")
        self._languages[name] = text.read_language(source)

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

    def _game(self, id: int) -> Game:
        if id not in self._games:
            raise InvalidValueError(f"game: none is open with the id {shown(id)}")
        return self._games[id]

    def _open(self, game: Game) -> results.Standing:
        if len(self._games) >= MAX_GAMES:
            raise LimitError(f"{MAX_GAMES} games are open, which is the limit; close one")
        return self._keep(next(self._ids), game)

    def _keep(self, id: int, game: Game) -> results.Standing:
        self._games[id] = game
        return results.Standing(id, game.step, game.to_act)

    def _view_to_act(self, id: int) -> nostra.View:
        return self._game(id).view(self._game(id).to_act)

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
    return svg.Theme(**colours or {}, art=lambda card: (art or {}).get(str(card or "back")))


class Method(NamedTuple):
    run: Callable[..., object]
    params: type  # An attrs class with a field for each parameter.
    result: type | None


def _method(run: Callable[..., object]) -> Method:
    signature = inspect.signature(run)
    fields = {
        name: attrs.field(
            type=p.annotation, default=attrs.NOTHING if p.default is p.empty else p.default
        )
        for name, p in list(signature.parameters.items())[1:]
    }
    params = attrs.make_class(f"{run.__name__.title().replace('_', '')}Params", fields)
    params.__doc__ = inspect.getdoc(run)
    return Method(run, params, signature.return_annotation)


METHODS = {name: _method(run) for name, run in vars(Host).items() if not name.startswith("_")}
