"""What each of the protocol's methods does."""

import json
from random import Random
from threading import Lock
from typing import Any

from attrs import astuple

import nostra
from nostra import (
    Event,
    Game,
    InvalidValueError,
    OpenView,
    Pad,
    PadError,
    Player,
    View,
    bots,
    svg,
    text,
)
from nostra.json import load_game, load_pad, load_tags, save_game, save_pad

from .._json import protocol, results
from .._words.language import as_language
from ._games import Games
from ._limits import MAX_LANGUAGE_NAME, MAX_LANGUAGES, LimitError, check_answer
from ._theme import theme_of


class Host:
    def __init__(self) -> None:
        self._games = Games()
        self._languages: dict[str, text.Language] = {}
        self._adding_a_language = Lock()

    # Games

    def new(self, call: protocol.NewParams) -> results.Standing:
        start = None if call.start is None else nostra.parse_state(call.start)
        return self._games.open(Game.new(seed=call.seed, rules=call.rules, start=start), tags={})

    def load(self, call: protocol.LoadParams) -> results.Standing:
        content = _as_text(call.saved)
        return self._games.open(load_game(content), load_tags(content))

    def at(self, call: protocol.AtParams) -> results.Standing:
        game, tags = self._games.with_tags(call.game)
        return self._games.open(game.at(call.step), tags)

    def undo(self, call: protocol.UndoParams) -> results.Standing:
        game, tags = self._games.with_tags(call.game)
        return self._games.open(game.undo(call.step), tags)

    def play(self, call: protocol.PlayParams) -> results.Standing:
        return self._games.move(
            call.game, lambda game: game.play(call.player, call.action, step=call.step)
        )

    def forfeit(self, call: protocol.ForfeitParams) -> results.Standing:
        return self._games.move(
            call.game, lambda game: game.forfeit(call.player, step=call.step, timeout=call.timeout)
        )

    def view(self, call: protocol.ViewParams) -> results.Seen:
        game = self._games[call.game]
        events = game.events(call.viewer, since=call.since)
        return results.Seen(game.view(call.viewer), events, game.step)

    def open_view(self, call: protocol.OpenViewParams) -> results.SeenOpen:
        game = self._games[call.game]
        events = game.open_events(since=call.since)
        return results.SeenOpen(nostra.open_view(game.state, call.viewer), events, game.step)

    def movements(self, call: protocol.MovementsParams) -> results.Movements:
        return results.Movements(self._games[call.game].movements(call.viewer, since=call.since))

    def unseen(self, call: protocol.UnseenParams) -> results.Unseen:
        view = self._games[call.game].view(call.viewer)
        return results.Unseen(nostra.unseen_cards(view), nostra.unseen_specials(view))

    def actions(self, call: protocol.ActionsParams) -> results.Actions:
        actions = self._games[call.game].actions
        return results.Actions(tuple(results.Taken(player, action) for player, action in actions))

    def format_state(self, call: protocol.FormatStateParams) -> results.Text:
        return results.Text(nostra.format_state(self._games[call.game].state))

    def save(self, call: protocol.SaveParams) -> results.Saved:
        game, tags = self._games.with_tags(call.game)
        content = save_game(game, tags=tags if call.tags is None else call.tags)
        return results.Saved(json.loads(content))

    def load_tags(self, call: protocol.LoadTagsParams) -> results.Tagged:
        return results.Tagged(load_tags(_as_text(call.saved)))

    def close(self, call: protocol.CloseParams) -> None:
        self._games.close(call.game)

    # Bots and advice

    def bot(self, call: protocol.BotParams) -> results.Chosen:
        game, bot = self._games[call.game], bots.LEVELS[call.level]
        return results.Chosen(bot(game.view(call.viewer), Random(call.seed)))

    def forecast(self, call: protocol.ForecastParams) -> results.Forecast:
        odds = nostra.forecast(self._games[call.game].view(call.viewer), call.action)
        outcomes = (results.Outcome(ended, float(chance), str(chance)) for ended, chance in odds)
        return results.Forecast(tuple(outcomes))

    def evaluate(self, call: protocol.EvaluateParams) -> results.Evaluation:
        return results.Evaluation(bots.evaluate(self._games[call.game].view(call.viewer)))

    def hint(self, call: protocol.HintParams) -> results.Hinted:
        return results.Hinted(bots.hint(self._games[call.game].view(call.viewer)))

    def review(self, call: protocol.ReviewParams) -> results.Review:
        return results.Review(bots.review(self._games[call.game]))

    def report(self, call: protocol.ReportParams) -> results.Reported:
        return results.Reported(bots.report(self._games[call.game]))

    # Real cards

    def judge(self, call: protocol.JudgeParams) -> results.Judged:
        return results.Judged(
            nostra.judge(call.plays, rules=call.rules, **_specials_and_dice(call))
        )

    def new_pad(self, call: protocol.NewPadParams) -> results.Scored:
        return _scored(Pad.new(call.leader, rules=call.rules))

    def load_pad(self, call: protocol.LoadPadParams) -> results.Scored:
        return _scored(load_pad(_as_text(call.pad)))

    def record(self, call: protocol.RecordParams) -> results.Scored:
        return _scored(load_pad(_as_text(call.pad)).record(call.plays, **_specials_and_dice(call)))

    def undo_pad(self, call: protocol.UndoPadParams) -> results.Scored:
        return _scored(load_pad(_as_text(call.pad)).undo())

    # Words

    def describe(self, call: protocol.DescribeParams) -> results.Text:
        error = PadError(*astuple(call.refusal, recurse=False)) if call.refusal else None
        things = call.event, call.action, call.result, call.rules, call.word, call.advice, error
        given = [thing for thing in things if thing is not None]
        if len(given) != 1:
            raise InvalidValueError(
                "pass exactly one of event, action, result, rules, word, advice and refusal"
            )
        return results.Text(text.describe(given[0], **self._voice(call)))

    def narrate(self, call: protocol.NarrateParams) -> results.Lines:
        voice = self._voice(call)
        lines, length = [], 0
        for event in self._games[call.game].events(call.viewer, since=call.since):
            line = text.describe(event, **voice)
            length += len(line)
            check_answer(length)  # A wordy language would fill the memory first.
            lines.append(line)
        return results.Lines(tuple(lines))

    def render(self, call: protocol.RenderParams) -> results.Text:
        return results.Text(text.render(self._table(call), **self._voice(call)))

    def brief(self, call: protocol.BriefParams) -> results.Text:
        return results.Text(text.brief(self._table(call), **self._voice(call)))

    def recap(self, call: protocol.RecapParams) -> results.Text:
        return results.Text(text.recap(self._events(call), **self._voice(call)))

    def parse_action(self, call: protocol.ParseActionParams) -> results.Chosen:
        return results.Chosen(text.parse_action(call.text, language=self._language(call.language)))

    def language_source(self, call: protocol.LanguageSourceParams) -> results.Text:
        return results.Text(text.language_source(call.code))

    def read_language(self, call: protocol.ReadLanguageParams) -> None:
        if len(call.name) > MAX_LANGUAGE_NAME:
            raise LimitError(f"a language's name may have at most {MAX_LANGUAGE_NAME} characters")
        language = text.read_language(call.source)
        with self._adding_a_language:
            if call.name not in self._languages and len(self._languages) >= MAX_LANGUAGES:
                raise LimitError(f"the engine holds at most {MAX_LANGUAGES} languages")
            self._languages[call.name] = language

    def language(self, call: protocol.LanguageParams) -> results.Script:
        language = as_language(self._language(call.language))
        return results.Script(language.code, language.direction)

    # Pictures

    def card_svg(self, call: protocol.CardSvgParams) -> results.Picture:
        language, theme = self._language(call.language), theme_of(call.theme, call.art)
        return results.Picture(svg.card(call.card, language=language, theme=theme))

    def special_back_svg(self, call: protocol.SpecialBackSvgParams) -> results.Picture:
        language, theme = self._language(call.language), theme_of(call.theme, call.art)
        return results.Picture(svg.special_back(language=language, theme=theme))

    def table_svg(self, call: protocol.TableSvgParams) -> results.Picture:
        view, theme = self._table(call), theme_of(call.theme, call.art)
        return results.Picture(svg.table(view, theme=theme, **self._voice(call)))

    def verdict_svg(self, call: protocol.VerdictSvgParams) -> results.Picture:
        events, theme = self._events(call), theme_of(call.theme, call.art)
        return results.Picture(svg.verdict(events, theme=theme, **self._voice(call)))

    def chart_svg(self, call: protocol.ChartSvgParams) -> results.Picture:
        theme = theme_of(call.theme, None)
        chart = svg.chart(call.chances, marks=call.marks, theme=theme, **self._voice(call))
        return results.Picture(chart)

    def sheets_svg(self, call: protocol.SheetsSvgParams) -> results.Pictures:
        language, theme = self._language(call.language), theme_of(call.theme, call.art)
        sheets = svg.sheets(paper=call.paper, rules=call.rules, language=language, theme=theme)
        return results.Pictures(sheets)

    def version(self, call: protocol.VersionParams) -> results.Release:
        return results.Release(nostra.__version__)

    def _table(
        self, call: protocol.RenderParams | protocol.BriefParams | protocol.TableSvgParams
    ) -> View | OpenView:
        game = self._games[call.game]
        return nostra.open_view(game.state, call.viewer) if call.open else game.view(call.viewer)

    def _events(self, call: protocol.RecapParams | protocol.VerdictSvgParams) -> tuple[Event, ...]:
        if call.game is not None and call.events is None:
            return self._games[call.game].events(None)
        if call.game is None and call.events is not None:
            return call.events
        raise InvalidValueError("pass exactly one of game and events")

    def _language(self, name: str) -> text.Language | str:
        return self._languages.get(name, name)

    def _voice(self, call: protocol.Spoken) -> dict[str, Any]:
        return {"language": self._language(call.language), "names": call.names, "you": call.you}


def _specials_and_dice(call: protocol.Told) -> dict[str, Any]:
    return {"specials": call.specials, "counts": call.counts, "pips": call.pips}


def _scored(pad: Pad) -> results.Scored:
    playable = pad.playable(Player.A), pad.playable(Player.B)
    return results.Scored(json.loads(save_pad(pad)), pad.view, pad.rounds, pad.events, playable)


def _as_text(saved: object) -> str:
    return saved if isinstance(saved, str) else json.dumps(saved)
