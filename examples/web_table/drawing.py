"""HTML. Until a game is over, a template gets one viewer's view and events, and never the game."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from markupsafe import Markup

import nostra
from nostra import Action, Event, Player, RoundEnded, View, svg
from nostra.bots import Advice, Basis, evaluate, hint, report
from nostra.json import save_game
from nostra.text import describe

from .pages import draw, refusal
from .table import Table

reported = lru_cache(32)(report)


def names_at(table: Table) -> tuple[str, str]:
    a, b = table.names
    if table.bot:
        b = "Computer"
    return a or "A", b or "B"


def _voice(table: Table, language: str) -> dict[str, Any]:
    return {"language": language, "names": names_at(table), "you": table.viewer}


@lru_cache(256)  # All spectators ask for the same.
def board(table: Table, language: str, site: str, rules_page: str) -> Markup:
    view, events = table.game.view(table.viewer), table.game.events(table.viewer)
    voice, frames = _voice(table, language), list(_frames(events))
    is_window = view.phase is nostra.Phase.SPECIAL
    html = draw(
        "board",
        language,
        view=view,
        log=events,
        frames=frames,
        last_round=frames and Markup(svg.verdict(events, **voice)),
        odds=is_window and {each: _odds(view, each) for each in (None, *view.legal_actions)},
        near=view.viewer or Player.A,
        names=voice["names"],
        describe=partial(describe, **voice),
        step=table.game.step,
        version=table.version,
        game_id=f"{table.link} {table.viewer}",  # A page that loses its seat is drawn anew.
        is_anothers_seat=table.viewer is None and table.link != table.link_watch,
        against_bot=table.bot is not None,
        has_stand_in=table.bot == "master" and view.legal_actions and _is_rough(evaluate(view)),
        rematch=table.rematch,
        invitation=table.invitation and f"{site}join/{table.invitation}",
        link_watch=table.link_watch and f"{site}table/{table.link_watch}",
        rules_page=rules_page,
    )
    return Markup(html)


def _is_rough(advice: Iterable[Advice]) -> bool:
    return any(each.basis is Basis.ROUGH for each in advice)


def _odds(view: View, action: Action | None) -> list[tuple[str | Player, float]]:
    """Who is right, or the verdict if it is not one player, with its chance."""
    odds: dict[str | Player, float] = defaultdict(float)
    for ended, chance in nostra.forecast(view, action):
        odds[ended.winner or ended.verdict] += chance
    return sorted(odds.items(), key=itemgetter(1), reverse=True)


def _frames(events: Sequence[Event]) -> Iterator[dict[str, Any]]:
    """The middle of the table after each event of the last finished round, from its reveal on."""
    if (verdict := _last_verdict(events)) is None:
        return
    first, last, ended = verdict
    sides: list[dict[str, Any]] = [{"claim": claim} for claim in ended.claims]

    def show(key: str, values: Sequence[object]) -> None:
        for side, value in zip(sides, values, strict=True):
            side[key] = value

    for index in range(first, last + 1):
        match event := events[index]:
            case nostra.Revealed(cards):
                show("card", cards)
            case nostra.SpecialPlayed(player, special):
                sides[player]["special"] = special
            case nostra.RolledOff(_, rolls):
                show("roll", rolls)
            case nostra.SpecialReturned(player):
                show("roll", (None, None))
                sides[player]["special"] = None
            case nostra.AgeChanged(player, _, pips, age):
                sides[player] |= {"roll": pips, "age": age}
            case nostra.Swapped():
                show("card", ended.cards)
            case RoundEnded(won=won):
                show("right", [bool(cards) for cards in won])
        yield {"index": index, "event": event, "sides": [dict(side) for side in sides]}


def _last_verdict(events: Sequence[Event]) -> tuple[int, int, RoundEnded] | None:
    """With the index of its round's reveal, and its own."""
    found, revealed_at = None, 0
    for index, event in enumerate(events):
        if isinstance(event, nostra.Revealed):
            revealed_at = index
        elif isinstance(event, RoundEnded):
            found = revealed_at, index, event
    return found


def extra(table: Table, what: str, step: str, language: str) -> str:
    """A hint, a step of the review, or the saved game."""
    game, voice = table.game, _voice(table, language)
    tell = partial(describe, **voice)
    if what == "hint":
        if table.bot is None or table.viewer is None or game.to_act is not table.viewer:
            raise refusal(403, "no_hint", language)
        view = game.view(table.viewer)
        return draw("hint", language, advice=evaluate(view), hint=hint(view), describe=tell)
    # Everything below tells secrets.
    if not game.is_over:
        raise refusal(403, "not_over", language)
    if what == "save":
        return save_game(game, tags=dict(zip("AB", voice["names"], strict=True)))
    at = min(int(step), game.step) if re.fullmatch("[0-9]{1,8}", step) else 0
    near = table.viewer or Player.A
    then = game if at == game.step else game.at(at)  # The last step shows a forfeit too.
    judged = reported(game)
    mistakes = sorted(remark.step for own in judged.mistakes for remark in own)
    return draw(
        "review",
        language,
        at=at,
        viewer=table.viewer,
        names=voice["names"],
        report=judged,
        mistakes=mistakes,
        is_rough=any(_is_rough(remark.advice) for remark in judged.remarks),
        chart=Markup(svg.chart(judged.chances, marks=mistakes, **voice)),
        table=Markup(svg.table(nostra.open_view(then.state, near), **voice)),
        describe=tell,
    )
