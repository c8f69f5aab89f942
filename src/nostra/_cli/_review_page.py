"""This module writes the report of ``nostra review`` as a web page with a chart."""

from collections.abc import Iterator
from html import escape

from nostra import Player, open_view, svg

from ._review import WordedReport

_STYLE = """
body { max-width: 40rem; margin: auto; padding: 1rem; font: 1rem/1.4 system-ui, sans-serif;
  background: #fdf8ec; color: #2b2233; overflow-wrap: anywhere; }
svg { width: 100%; height: auto; } figure { margin: 1.5rem 0; } figcaption { margin-bottom: .5rem; }
"""


def page_of(review: WordedReport) -> str:
    say = review.say
    title = escape(say("review.title"))
    body = [f"<h1>{title}</h1>", _chart(review)]
    body += [f"<p>{escape(line)}</p>" for line in review.legend()]
    for player in Player:
        body += _section(review, player)
    return (
        f'<!doctype html><html lang="{say.language.code}" dir="{say.language.direction}">'
        '<meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style><main>{''.join(body)}</main></html>\n"
    )


def _section(review: WordedReport, player: Player) -> Iterator[str]:
    say, mistakes = review.say, review.mistakes(player)
    yield f"<h2>{escape(say.name(player))}</h2><p>{escape(review.summary(player))}</p>"
    for remark in mistakes:
        view = open_view(review.game.at(remark.step).state, player)
        table = svg.table(view, language=say.language, names=say.names)
        caption = f"<figcaption>{escape(review.told(remark))}</figcaption>"
        yield f'<figure id="step-{remark.step}">{caption}{table}</figure>'
    if not mistakes:
        yield f"<p>{escape(say('review.no_mistakes'))}</p>"


def _chart(review: WordedReport) -> str:
    say, steps = review.say, [each.step for player in Player for each in review.mistakes(player)]
    chart = svg.chart(review.report.chances, marks=steps, language=say.language, names=say.names)
    caption = escape(say.about(Player.A, "review.chart"))
    return f"<figure><figcaption>{caption}</figcaption>{chart}</figure>"
