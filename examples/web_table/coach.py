"""This module gives hints, and offers the review and the saved file of a finished game."""

from functools import partial

from markupsafe import Markup

from nostra import Game, Player, View, open_view, svg
from nostra.bots import Advice, Basis, Report
from nostra.json import save_game
from nostra.text import describe

from .drawing import voice_at
from .forms import Form, number_in
from .pages import draw, refusal
from .table import Table


def view_to_advise(table: Table, language: str) -> View:
    if table.bot is None or table.viewer is None or table.game.to_act is not table.viewer:
        raise refusal(403, "no_hint", language)
    return table.game.view(table.viewer)


def finished_game(table: Table, language: str) -> Game:
    if not table.game.is_over:
        raise refusal(403, "not_over", language)
    return table.game


def hint_page(advice: Advice, language: str) -> str:
    return draw("hint", language, hint=advice, describe=partial(describe, language=language))


def review_page(table: Table, report: Report, asked: Form, language: str) -> str:
    """Render the review of a game: either its overview, or the step that the form asks for."""
    game, voice = finished_game(table, language), voice_at(table, language)
    players = list(Player) if table.viewer is None else [table.viewer]
    mistakes = [remark for player in players for remark in report.mistakes[player]]
    steps = sorted(remark.step for remark in mistakes)
    at = number_in(asked, "step")
    at = None if at is None else min(at, game.step)
    # For the last step we use the finished game, because `Game.at` would leave out a forfeit.
    then = game if at is None or at == game.step else game.at(at)
    later = [step for step in steps if at is None or step > at]
    return draw(
        "review",
        language,
        at=at,
        then=then.view(table.viewer),
        report=report,
        players=players,
        rounds=game.state.round,
        names=voice["names"],
        # After the last mistake, the button goes back to the first.
        next_mistake=[*later, *steps][0] if steps else None,
        round_at=lambda step: game.at(step).state.round,
        is_rough=any(remark.hint.basis is Basis.ROUGH for remark in report.remarks),
        chart=Markup(svg.chart(report.chances, marks=steps if at is None else [at], **voice)),
        table=Markup(svg.table(open_view(then.state, table.viewer), **voice)),
        describe=partial(describe, **voice),
    )


def file_of(table: Table, language: str) -> str:
    names = voice_at(table, language)["names"]
    return save_game(finished_game(table, language), tags=dict(zip("AB", names, strict=True)))
