"""This module writes SVG elements. It escapes all text and attributes."""

import textwrap
from html import escape

from .._words.columns import takes_no_room
from .._words.direction import RIGHT_TO_LEFT, balanced, isolated
from .._words.voice import Voice, shortened

WIDTH, HEIGHT = 100, 140  # This is the size of a card.
# The renderer resvg maps "serif" and "sans-serif" to fonts that Linux lacks. So we list several
# fonts by name, and each operating system has at least one of them.
SERIF = "Georgia, DejaVu Serif, Liberation Serif, Noto Serif, serif"
SANS = "system-ui, Segoe UI, Helvetica, Liberation Sans, DejaVu Sans, Noto Sans, sans-serif"
# A text may shrink to this fraction of its size to fit. If it is still too wide, it is shortened.
_SMALLEST = 0.75
# Each of these characters is as wide as a whole word.
_BANNERS = "\ufdfd\u2e3a\u2e3b\ua9c5\u0bf5\u102a"


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """Write an element. Underscores in an attribute's name become hyphens."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(short(value))}"' for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def short(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)


def path(outline: str, fill: str = "none", **attributes: object) -> str:
    return tag("path", d=outline, fill=fill, **attributes)


def dot(x: float, y: float, radius: float, fill: str, **attributes: object) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def box(x: float, y: float, width: float, height: float, **attributes: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, **attributes)


def placed(x: float, y: float, scale: float, *children: str, **attributes: object) -> str:
    move = f"translate({short(x)} {short(y)}) scale({short(scale)})"
    return tag("g", *children, transform=move, **attributes)


def fit(text: str, size: float, room: float) -> tuple[str, float]:
    """Shrink and shorten a line until it fits the given width. Return the text and its font
    size."""
    text = shortened(text, int(room))
    while len(text) > 1 and _ems(text) * size * _SMALLEST > room:
        text = shortened(text, len(text) - 1)
    return text, min(size, room / max(_ems(text), 1))


def wrapped(text: str, size: float, room: float) -> list[str]:
    letters = len(text) * room / max(_ems(text) * size, 1)
    return textwrap.wrap(text, max(int(letters), 1))


def words(text: str, say: Voice, anchor: str, **attributes: object) -> str:
    """Write one line of text.

    `anchor` says which point of the text lies at the given position: "start" is the left end,
    "middle" is the centre, and "end" is the right end. That holds for right-to-left languages too.
    """
    # A name may be enclosed in a pair of Unicode bidirectional isolate characters, which keep its
    # writing direction from affecting the text around it. Shortening or wrapping may have cut off
    # one of the pair, so we add any that are missing.
    text = balanced(text)
    if say.language.direction == "rtl":
        # With `direction="rtl"`, browsers exchange the meanings of "start" and "end" in
        # `text-anchor`, but other renderers do not. So we keep `direction="ltr"`, and wrap the text
        # in a Unicode right-to-left isolate, which all renderers treat alike.
        text = isolated(text, RIGHT_TO_LEFT)
        attributes["direction"] = "ltr"
    return tag("text", escape(text), text_anchor=anchor, **attributes)


def _ems(text: str) -> float:
    """Estimate the text's width in ems. We guess high, because we do not know the reader's
    fonts."""

    def width(letter: str) -> float:
        if takes_no_room(letter):
            return 0
        if letter in _BANNERS or "\U00012000" <= letter < "\U00012550":
            return 12
        if letter in " .,:'iljtfrI":
            return 0.42
        if "\u0590" <= letter < "\u0700":  # This range holds Hebrew and Arabic.
            return 0.75
        if letter in "mwMW@%" or letter >= "\u0180":
            return 1.25 if letter >= "\u2600" else 1.1
        return 0.85 if letter.isupper() else 0.7

    return sum(map(width, text))


def titled(title: str) -> str:
    return tag("title", escape(title))


def document(
    size: tuple[float, float], say: Voice, title: str, body: str, details: str = "", unit: str = ""
) -> str:
    width, height = size
    return tag(
        "svg",
        titled(title),
        details and tag("desc", escape(details)),
        body,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=f"{width}{unit}",
        height=f"{height}{unit}",
        role="img",
        lang=say.language.code,
        direction=say.language.direction,
        font_family=SANS,
    )
