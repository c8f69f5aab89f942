"""This module renders the board. The template gets only one viewer's view, events and movements, so
it cannot leak a secret."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from markupsafe import Markup

import nostra
from nostra import Action, Card, Game, Movement, Player, RoundEnded, Rules, Special, View, svg
from nostra.bots import Basis, hint
from nostra.text import brief, describe, recap

from .forms import Form, number_in
from .pages import WORDS, as_shown, draw, isolated, told_apart
from .table import Table, who_called_off
from .telling import steps

FROM_THE_DEAL = {"told": "0", "moved": "0"}
# This is the number of events that count as recent. It is large enough to include all the events of
# the last finished round. If a page has missed more events than this, it does not animate them.
RECENT = 40


def voice_at(table: Table, language: str) -> dict[str, Any]:
    unnamed = WORDS["player"][language]
    names = [seat.name or unnamed.format(number) for number, seat in enumerate(table.seats, 1)]
    if table.bot:
        names[table.bot_seat] = "Computer"
    return {"language": language, "names": told_apart(names, language), "you": table.viewer}


def said_of(table: Table, player: Player, key: str, language: str) -> str:
    """Return the sentence with this key, with the player's name filled in."""
    sentence: str = WORDS[key][language]
    return sentence.format(isolated(voice_at(table, language)["names"][player]))


def rematch_news(table: Table, language: str) -> str:
    """Say that the opponent has offered, withdrawn or declined a rematch, if they have."""
    if table.viewer is not None and table.is_challenged:
        return said_of(table, table.viewer.other, "challenged", language)
    player = who_called_off(table.rematch_seats)
    if player is None or player is table.viewer:
        return ""
    key = "declined" if table.rematch_seats[player].state == "declined" else "withdrawn"
    return said_of(table, player, key, language)


def _why_watching(table: Table) -> str | None:
    """Return the key of the sentence that tells a spectator why they have no seat."""
    if table.opposite_seat:
        return None
    if table.has_left:
        return "seat_has_moved"
    if table.is_waiting and table.invitation:
        return "needs_invitation"
    return None if table.address == table.link else "anothers_seat"


def board(table: Table, language: str, seen: Form, site: str = "") -> Markup:
    """Render the board.

    `seen` counts the events ("told") and the card movements ("moved") that the page already has. We
    send log lines and animations only for newer ones.
    """
    game, viewer, voice = table.game, table.viewer, voice_at(table, language)
    view = table.view
    events = () if table.is_waiting else game.events(viewer)
    movements = () if table.is_waiting else game.movements(viewer)
    say, recent = partial(describe, **voice), events[-RECENT:]
    told, moved = number_in(seen, "told"), number_in(seen, "moved")
    news = () if told is None else events[told:]
    script = []
    if told is not None and moved is not None and len(news) <= RECENT:
        script = list(steps(news, told, movements[moved:], say))
    logged = told or 0
    verdicts = [event for event in recent if isinstance(event, RoundEnded)]
    html = draw(
        "board",
        language,
        view=view,
        near=viewer or Player.B,
        names=voice["names"],
        describe=say,
        script=script,
        logged=logged,
        log=events[logged:],
        data={
            # The page reloads the whole board whenever this value changes. For example, it changes
            # when the player moves their seat to another browser, so that this browser can only
            # watch.
            "game": f"{table.address} {viewer}",
            "version": table.version,
            "step": game.step,
            "told": len(events),
            "moved": len(movements),
        },
        recap=recap(recent, **voice) if verdicts and verdicts[-1] in news else "",
        brief=brief(as_shown(view), **voice),
        verdict=verdicts[-1] if verdicts else None,
        picture_of_verdict=verdicts and Markup(svg.verdict(recent, **voice)),
        odds=partial(_chances_to_be_right, view),
        may_answer=partial(nostra.opponent_may_answer, view),
        against_bot=table.bot is not None,
        has_stand_in=table.bot == "master" and _needs_a_stand_in(view.rules),
        as_laid=partial(_as_laid, movements),
        why_watching=_why_watching(table),
        own_address=table.opposite_seat,
        is_waiting=table.is_waiting,
        is_challenged=table.is_challenged,
        has_rematch=table.has_rematch,
        rematch_news=rematch_news(table, language),
        invitation=viewer is Player.A and table.invitation and f"{site}join/{table.invitation}",
        link_watch=table.link and f"{site}table/{table.link}",
        rules_page=f"/rules?back=/table/{table.address}" if site else f"../rules/{language}.html",
    )
    return Markup(html)


def _as_laid(
    movements: Sequence[Movement], spot: str, cards: Sequence[Card | Special]
) -> list[Card | Special]:
    """Put the cards of a face-up pile into the order in which they came. A view sorts them, so the
    top card would otherwise change when the animation ends."""
    came = [each.card for each in movements if each.card and str(each.target) == spot]
    from_the_start = Counter(cards) - Counter(came)
    return [*from_the_start.elements(), *came]


def _chances_to_be_right(view: View, action: Action) -> list[float]:
    outcomes = nostra.forecast(view, action)
    return [float(sum(p for ended, p in outcomes if ended.won[player])) for player in Player]


@cache
def _needs_a_stand_in(rules: Rules) -> bool:
    game = Game.new(seed=0, rules=rules)
    return hint(game.view(game.to_act)).basis is Basis.ROUGH
