"""This module draws the printed deck's one-page summary of the rules."""

from .._api.transitions import initial_state
from .._values.enums import Special
from .._values.rules import STANDARD, Rules
from .._words.narration import tell_rules
from ._faces import Painter
from ._markup import HEIGHT, SERIF, tag, wrapped

# The page is laid out in pixels, and then scaled to fit the paper.
_WIDTH, _SIZE, _LINE = 800, 16, 22
_ICON, _INDENT = 0.36, 48


def summary(rules: Rules, paint: Painter, width: float, height: float) -> str:
    say, page = paint.say, _Page(paint)
    page.heading(say("summary.title"), size=34)
    page.text(say("summary.about"))
    page.heading(say("summary.set_up_title"))
    page.text(say("summary.set_up", hand=min(rules.hand_size, rules.brothers)))
    page.heading(say("summary.round_title"))
    page.text(say("summary.round"))
    page.heading(say("summary.verdict_title"))
    page.text(say("summary.verdict"))
    if specials := dict.fromkeys(initial_state(rules).special_pile):
        page.heading(say("table.specials"))
        for special in specials:
            page.special(special)
        page.text(say("summary.specials"))
    page.heading(say("summary.end_title"))
    page.text(say("summary.end", total=rules.total_points))
    if rules != STANDARD:
        page.heading(say("summary.house_rules_title"))
        page.text(tell_rules(rules, say))
    scale = min(width / _WIDTH, height / page.y)
    return tag("g", *page.shapes, transform=f"scale({scale:.4f})")


class _Page:
    def __init__(self, paint: Painter) -> None:
        self.paint, self.shapes, self.y = paint, list[str](), 0.0
        self.is_leftward = paint.say.language.direction == "rtl"

    def line(self, text: str, size: float, indent: float = 0, **style: object) -> None:
        x, anchor = (_WIDTH - indent, "end") if self.is_leftward else (indent, "start")
        self.shapes.append(
            self.paint.label(text, x, self.y, size, _WIDTH - indent, anchor, **style)
        )

    def heading(self, text: str, size: float = 21) -> None:
        self.y += size + 14
        self.line(text, size, fill=self.paint.theme.felt, font_family=SERIF, font_weight=700)
        self.y += 4

    def text(self, paragraphs: str, indent: float = 0) -> None:
        for paragraph in paragraphs.splitlines():
            for line in wrapped(paragraph, _SIZE, _WIDTH - indent):
                self.y += _LINE
                self.line(line, _SIZE, indent, fill=self.paint.theme.ink)
            self.y += 4

    def special(self, special: Special) -> None:
        top, x = self.y + 6, _WIDTH - _INDENT + 12 if self.is_leftward else 0
        place = f"translate({x} {top:g}) scale({_ICON})"
        self.shapes.append(tag("g", self.paint.art(special), transform=place))
        self.y += 12
        self.text(self.paint.say(f"summary.{special}"), _INDENT)
        self.y = max(self.y, top + HEIGHT * _ICON)
