"""A review of a game, as a page with a chart."""

from collections.abc import Iterator
from html import escape

from nostra import Player, open_view, svg

from ._review import Review

_STYLE = """
body { max-width: 40rem; margin: auto; padding: 1rem; font: 1rem/1.4 system-ui, sans-serif;
  background: #fdf8ec; color: #2b2233; overflow-wrap: anywhere; }
svg { width: 100%; height: auto; } figure { margin: 1.5rem 0; } figcaption { margin-bottom: .5rem; }
"""
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 392, 10, 160  # Of the chart's grid.


def page_of(review: Review) -> str:
    say = review.say
    title = escape(say("review.title"))
    body = [f"<h1>{title}</h1>", _chart(review), f"<p>{escape(say('review.legend'))}</p>"]
    for player in Player:
        body += _section(review, player)
    return (
        f'<!doctype html><html lang="{escape(say.language.code)}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style><main>{''.join(body)}</main></html>\n"
    )


def _section(review: Review, player: Player) -> Iterator[str]:
    say, mistakes = review.say, review.mistakes(player)
    yield f"<h2>{escape(say.names[player])}</h2><p>{escape(review.summary(player))}</p>"
    for remark in mistakes:
        view = open_view(review.game.at(remark.step).state, player)
        table = svg.table(view, language=say.language, names=say.names)
        caption = f"<figcaption>{escape(review.told(remark))}</figcaption>"
        yield f'<figure id="step-{remark.step}">{caption}{table}</figure>'
    if not mistakes:
        yield f"<p>{escape(say('review.no_mistakes'))}</p>"


def _chart(review: Review) -> str:
    chances, title = review.chances(), escape(review.say.about(Player.A, "review.chart"))
    stride = (_RIGHT - _LEFT) / max(len(chances) - 1, 1)
    points = [(round(_LEFT + stride * step, 1), _y(chance)) for step, chance in enumerate(chances)]
    line = " ".join(f"{x},{y}" for x, y in points)
    grid = "".join(
        f'<path d="M{_LEFT} {_y(chance):g}H{_RIGHT}" stroke="#c9bfa8"/>'
        f'<text x="37" y="{_y(chance) + 4:g}" font-size="12" text-anchor="end">{chance:.0%}</text>'
        for chance in (1, 0.5, 0)
    )
    marks = ""
    for remark in review.mistakes(Player.A) + review.mistakes(Player.B):
        x, y = points[remark.step]
        told = f"<title>{escape(review.told(remark))}</title>"
        marks += f'<circle cx="{x}" cy="{y}" r="4.5" fill="#a81f32">{told}</circle>'
    return (
        f'<figure><figcaption>{title}</figcaption><svg viewBox="0 0 400 170" role="img" '
        f'aria-label="{title}" direction="ltr">{grid}<polyline points="{line}" fill="none" '
        f'stroke="#1c5446" stroke-width="2.5" stroke-linejoin="round"/>{marks}</svg></figure>'
    )


def _y(chance: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * chance, 1)
