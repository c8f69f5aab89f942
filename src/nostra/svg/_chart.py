"""This module draws a line chart of A's win probability over a game."""

from collections.abc import Sequence

from .._values.enums import A, B
from ._faces import Painter
from ._markup import box, document, dot, path, short

_SIZE = 400, 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 388, 28, 172  # These are the edges of the plotting area.


def draw_chart(chances: Sequence[float], marks: Sequence[int], paint: Painter) -> str:
    say, theme, room = paint.say, paint.theme, _RIGHT - _LEFT
    stride = room / max(len(chances) - 1, 1)
    points = [(_LEFT + stride * step, _height_of(chance)) for step, chance in enumerate(chances)]
    # The line ends at the right edge, even if the chart has only one value.
    ends = [*points, (_RIGHT, _height_of(chances[-1]))]
    line = "M" + "L".join(f"{short(x)} {short(y)}" for x, y in ends)
    bold = {"font_weight": "700"}
    parts = [
        box(0, 0, *_SIZE, rx=12, fill=theme.felt),
        box(_LEFT, _TOP, room, _BOTTOM - _TOP, fill=theme.panel),
        path(f"{line}V{_BOTTOM}H{_LEFT}Z", theme.gold, fill_opacity=0.25),
        paint.label(say.heading(A), _LEFT, _TOP - 9, 14, room, "start", fill=theme.gold, **bold),
        paint.label(
            say.heading(B), _LEFT, _BOTTOM + 19, 14, room, "start", fill=theme.paper, **bold
        ),
    ]
    for percent in 100, 50, 0:
        y, text = _height_of(percent / 100), say("review.percent", percent=percent)
        parts += [
            path(f"M{_LEFT} {short(y)}H{_RIGHT}", stroke=theme.chalk, stroke_opacity=0.4),
            paint.label(text, _LEFT - 6, y + 4, 12, _LEFT - 8, "end", fill=theme.chalk),
        ]
    parts.append(path(line, stroke=theme.gold, stroke_width=2.5, stroke_linejoin="round"))
    for step in marks:
        x, y = points[step]
        parts.append(
            dot(x, y, 4.5, theme.king, stroke=theme.paper, stroke_width=1.5, data_step=step)
        )
    return document(_SIZE, say, say.about(A, "review.chart"), "".join(parts))


def _height_of(chance: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * chance
