"""This module draws the cards. A king has a crown, a cape and an arch, and a noble has a cap, a
ruff and a shield."""

from typing import NamedTuple

from .._values.cards import MAX_AGE, Card
from .._values.enums import Claim, Robe, Special
from .._words.scene import Face
from .._words.voice import Voice
from ._art import fitted
from ._figures import figures
from ._markup import HEIGHT, SERIF, WIDTH, box, dot, fit, path, placed, tag, titled, words
from ._theme import Theme

CROWN = "M-12 0 -15-16 -7-9 0-20 7-9 15-16 12 0Z"
_SHIELD = "M-11-19H11V-9Q11-1 0 3Q-11-1-11-9Z"
_STAR = "M0-23Q3-3 23 0Q3 3 0 23Q-3 3-23 0Q-3-3 0-23Z"
_ARCH = "M26 114V52A34 34 0 0 1 94 52V114Z"
_LARGE_SHIELD = "M38 12H94V72Q94 102 66 114Q38 102 38 72Z"
# The arrow points up for "older" and down for "younger".
_ARROWS = {Claim.OLDER: "M0-8 8 1H3V8H-3V1H-8Z", Claim.YOUNGER: "M0 8 8-1H3V-8H-3V-1H-8Z"}
SIGNS = {
    Special.PLUS: "M-5-18H5V-5H18V5H5V18H-5V5H-18V-5H-5Z",
    Special.MINUS: "M-18-5H18V5H-18Z",
    Special.SWAP: "M-17-13H5V-20L20-10 5 0V-7H-17ZM17 13H-5V20L-20 10-5 0V7H17Z",
}


class Painter(NamedTuple):
    """A painter draws the cards and labels that every picture needs, in one language and theme."""

    say: Voice
    theme: Theme

    def art(self, face: Face, *, is_special: bool = False) -> str:
        art = self.theme.art(face) if self.theme.art else None
        return self.blank() + _our_art(face, is_special, self) if art is None else fitted(art)

    def blank(self) -> str:
        theme = self.theme
        return box(0.5, 0.5, WIDTH - 1, HEIGHT - 1, rx=8, fill=theme.paper, stroke=theme.edge)

    def face(self, face: Face, *, is_special: bool = False) -> str:
        shapes = self.art(face, is_special=is_special)
        return tag("g", shapes, data_card=face) if face else shapes

    def title(self, face: Face, *, is_special: bool = False) -> str:
        is_special_back = is_special and face is None
        return self.say("cards.special_face_down") if is_special_back else self.say.card(face)

    def card(
        self, face: Face, x: float, y: float, scale: float, *, is_special: bool = False
    ) -> str:
        title = titled(self.title(face, is_special=is_special))
        return placed(x, y, scale, title, self.face(face, is_special=is_special))

    def label(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        room: float,
        anchor: str = "middle",
        **style: object,
    ) -> str:
        text, size = fit(text, size, room)
        return words(text, self.say, anchor, x=x, y=y, font_size=size, **style)

    def space(self, scale: float) -> str:
        line = {"stroke": self.theme.chalk, "stroke_dasharray": "4 4", "opacity": 0.45}
        return box(0, 0, WIDTH * scale, HEIGHT * scale, rx=6, fill="none", **line)

    def claim(self, claim: Claim, middle: float, top: float) -> str:
        ink = self.theme.ink
        return (
            box(middle - 54, top, 108, 26, rx=13, fill=self.theme.paper)
            + placed(middle - 40, top + 13, 1, path(_ARROWS[claim], ink), data_claim=claim)
            + self.label(
                self.say.claim(claim), middle + 9, top + 18, 15, 84, fill=ink, font_weight=700
            )
        )


def _our_art(face: Face, is_special: bool, paint: Painter) -> str:
    if face is None:
        return _special_back(paint.theme) if is_special else _back(paint.theme)
    return _brother(face, paint) if isinstance(face, Card) else _special(face, paint)


def _colours(kind: Robe | Special, theme: Theme) -> tuple[str, str]:
    return getattr(theme, kind), getattr(theme, f"{kind}_tint")


def _back(theme: Theme) -> str:
    diamonds = "".join(
        f"M{x} {y - 4}l3 4-3 4-3-4Z"
        for row, y in enumerate(range(20, 121, 10))
        for x in range(20 + 10 * (row % 2), 81, 20)
    )
    return (
        box(5, 5, 90, 130, rx=5, fill=theme.back)
        + box(9, 9, 82, 122, rx=3, fill="none", stroke=theme.gold)
        + path(diamonds, theme.back_tint)
        + dot(50, 70, 23, theme.back, stroke=theme.gold, stroke_width=2)
        + placed(50, 79, 1, path(CROWN, theme.gold))
    )


def _special_back(theme: Theme) -> str:
    """Draw the back of a special. It is lighter than a brother's, so that the two differ even in
    black and white."""
    return (
        box(5, 5, 90, 130, rx=5, fill=theme.gold)
        + box(9, 9, 82, 122, rx=3, fill="none", stroke=theme.back)
        + "".join(placed(x, y, 0.3, path(_STAR, theme.back)) for x in (22, 78) for y in (23, 117))
        + dot(50, 70, 29, theme.paper, stroke=theme.back, stroke_width=2)
        + placed(50, 70, 1, path(_STAR, theme.back))
    )


def _banner(text: str, colour: str, paint: Painter) -> str:
    ribbon = path("M5 114H95V130Q95 135 90 135H10Q5 135 5 130Z", colour)
    return ribbon + paint.label(
        text, 50, 129.5, 14, 86, fill=paint.theme.white, font_family=SERIF, font_weight=700
    )


def _brother(card: Card, paint: Painter) -> str:
    say, theme = paint
    colour, tint = _colours(card.robe, theme)
    head = _head(card.age, theme)
    if card.robe is Robe.KING:
        niche, emblem, figure = _ARCH, CROWN, _king(head, colour, theme)
    else:
        niche, emblem, figure = _LARGE_SHIELD, _SHIELD, _noble(head, colour, theme)
    height = 0.6 + 0.42 * card.age / MAX_AGE  # An older brother is drawn taller.
    return (
        path(niche, tint)
        + placed(62, 114, height, tag("g", figure, stroke=theme.ink, stroke_linejoin="round"))
        + _banner(say(f"cards.{card.robe}"), colour, paint)
        # The age and the emblem go in the corner, which stays visible when cards overlap.
        + figures(card.age, 19 if card.age > 9 else 16, 18, 17, colour)
        + placed(16, 46, 0.62, path(emblem, colour))
    )


def _head(age: int, theme: Theme) -> str:
    hair = (theme.brown, theme.blond, theme.black, theme.ginger)[age % 4]
    return (
        path("M-16-52Q-20-76 0-77Q20-76 16-52Z", hair)
        + dot(0, -60, 13, theme.skin)
        + path("M-13-61Q-13-75 0-74Q13-75 13-61Q6-63 3-67Q-4-62-13-61Z", hair, stroke="none")
        + "".join(dot(x, -59, 1.5, theme.ink, stroke="none") for x in (-5, 5))
        + "".join(dot(x, -55, 2.2, theme.cheek, stroke="none") for x in (-8, 8))
        + path("M-3.5-53Q0-50 3.5-53", stroke_linecap="round")
    )


def _king(head: str, colour: str, theme: Theme) -> str:
    ermine = ((-15, -37), (-6, -34), (6, -34), (15, -37), (0, -20), (0, -8))
    return (
        path("M-30 0Q-27-40-12-48H12Q27-40 30 0Z", colour)
        + path("M-5 0V-34H5V0Z", theme.white)
        + path("M-23-32Q-20-45-10-49H10Q20-45 23-32Q0-22-23-32Z", theme.white)
        + path("".join(f"M{x} {y - 2}l1.5 4h-3Z" for x, y in ermine), theme.ink, stroke="none")
        + head
        + placed(0, -69, 1, path(CROWN, theme.gold), dot(0, -5, 2, colour, stroke="none"))
    )


def _noble(head: str, colour: str, theme: Theme) -> str:
    return (
        path("M-13-46Q-27-42-24-10H-16V0H16V-10H24Q27-42 13-46Z", colour)
        + path("M-16-30V-10M16-30V-10")
        + path("M-16-14H16V-8H-16Z", theme.brown)
        + "".join(dot(0, y, 1.8, theme.gold, stroke="none") for y in (-34, -27, -20, -11))
        + "".join(dot(x, -44 - abs(x) / 4, 4.5, theme.white) for x in (-13, 13, -7, 7, 0))
        + head
        + path("M5-76Q10-94 26-91Q22-78 5-76Z", theme.white)
        + path("M-14-67Q-26-74-10-80Q8-85 17-75Q18-70 13-68Q0-72-14-67Z", colour)
    )


def _special(special: Special, paint: Painter) -> str:
    colour, tint = _colours(special, paint.theme)
    first_word, _, last_word = paint.say.card(special).rpartition(" ")
    return (
        dot(50, 62, 36, tint)
        + placed(50, 62, 1.25, path(SIGNS[special], colour))
        + placed(16, 16, 0.45, path(SIGNS[special], colour))
        + (first_word and paint.label(first_word, 50, 111, 13, 86, fill=colour, font_weight=700))
        + _banner(last_word, colour, paint)
    )
