"""The cards. A king has a crown, a cape and an arch; a noble has a cap, a ruff and a shield."""

from .._values.cards import MAX_AGE, Card
from .._values.enums import Robe, Special
from ..text import _phrases as phrases
from ..text._phrases import Voice
from ._markup import SERIF, box, dot, label, path, placed, tag

WIDTH, HEIGHT = 100, 140

PAPER, INK, GOLD = "#fdf8ec", "#2b2233", "#dcab3c"
_WHITE, _SKIN, _PLUM = "#ffffff", "#f3c9a2", "#46285a"
_HAIR = ("#8a5226", "#e0b04e", "#3b2a22", "#b8542a")
# The strong colour of each card, and its tint.
_COLOURS: dict[Robe | Special, tuple[str, str]] = {
    Robe.KING: ("#a81f32", "#f7e2b0"),
    Robe.NOBLE: ("#1f4f96", "#d5e4f4"),
    Special.PLUS: ("#1d6f42", "#d7ecd6"),
    Special.MINUS: ("#6a3596", "#e7dcf2"),
    Special.SWAP: ("#9c4a06", "#fae0bd"),
}
_CROWN = "M-12 0 -15-16 -7-9 0-20 7-9 15-16 12 0Z"
_SHIELD = "M-11-19H11V-9Q11-1 0 3Q-11-1-11-9Z"


def title(face: Card | Special | None, say: Voice) -> str:
    return say(phrases.FACE_DOWN) if face is None else say.card(face)


def draw(face: Card | Special | None, say: Voice) -> str:
    blank = box(0.5, 0.5, WIDTH - 1, HEIGHT - 1, rx=8, fill=PAPER, stroke="#7d7261")
    if face is None:
        return blank + _back()
    return blank + (_brother(face, say) if isinstance(face, Card) else _special(face, say))


def _back() -> str:
    diamonds = "".join(
        f"M{x} {y - 4}l3 4-3 4-3-4Z"
        for row, y in enumerate(range(20, 121, 10))
        for x in range(20 + 10 * (row % 2), 81, 20)
    )
    return (
        box(5, 5, 90, 130, rx=5, fill=_PLUM)
        + box(9, 9, 82, 122, rx=3, fill="none", stroke=GOLD)
        + path(diamonds, "#7a5591")
        + dot(50, 70, 23, _PLUM, stroke=GOLD, stroke_width=2)
        + placed(50, 79, 1, path(_CROWN, GOLD))
    )


def _banner(text: str, colour: str) -> str:
    ribbon = path("M5 114H95V130Q95 135 90 135H10Q5 135 5 130Z", colour)
    return ribbon + label(text, 50, 129.5, 14, 86, fill=_WHITE, font_family=SERIF, font_weight=700)


def _brother(card: Card, say: Voice) -> str:
    colour, tint = _COLOURS[card.robe]
    king = card.robe is Robe.KING
    niche = (
        "M26 114V52A34 34 0 0 1 94 52V114Z" if king else "M38 12H94V72Q94 102 66 114Q38 102 38 72Z"
    )
    height = 0.6 + 0.42 * card.age / MAX_AGE  # The brothers grow with their age.
    figure = (_king if king else _noble)(_head(card.age), colour)
    return (
        path(niche, tint)
        + placed(62, 114, height, tag("g", figure, stroke=INK, stroke_linejoin="round"))
        + _banner(say(phrases.ROBES[card.robe]), colour)
        # In the corner, where they show in a fanned hand.
        + label(str(card.age), 19, 28, 26, 32, fill=colour, font_weight=700)
        + placed(16, 46, 0.62, path(_CROWN if king else _SHIELD, colour))
    )


def _head(age: int) -> str:
    hair = _HAIR[age % len(_HAIR)]
    return (
        path("M-16-52Q-20-76 0-77Q20-76 16-52Z", hair)
        + dot(0, -60, 13, _SKIN)
        + path("M-13-61Q-13-75 0-74Q13-75 13-61Q6-63 3-67Q-4-62-13-61Z", hair, stroke="none")
        + "".join(dot(x, -59, 1.5, INK, stroke="none") for x in (-5, 5))
        + "".join(dot(x, -55, 2.2, "#eda08a", stroke="none") for x in (-8, 8))
        + path("M-3.5-53Q0-50 3.5-53", stroke_linecap="round")
    )


def _king(head: str, colour: str) -> str:
    ermine = ((-15, -37), (-6, -34), (6, -34), (15, -37), (0, -20), (0, -8))
    return (
        path("M-30 0Q-27-40-12-48H12Q27-40 30 0Z", colour)
        + path("M-5 0V-34H5V0Z", _WHITE)
        + path("M-23-32Q-20-45-10-49H10Q20-45 23-32Q0-22-23-32Z", _WHITE)
        + path("".join(f"M{x} {y - 2}l1.5 4h-3Z" for x, y in ermine), INK, stroke="none")
        + head
        + placed(0, -69, 1, path(_CROWN, GOLD), dot(0, -5, 2, colour, stroke="none"))
    )


def _noble(head: str, colour: str) -> str:
    return (
        path("M-13-46Q-27-42-24-10H-16V0H16V-10H24Q27-42 13-46Z", colour)
        + path("M-16-30V-10M16-30V-10")
        + path("M-16-14H16V-8H-16Z", "#6b4423")
        + "".join(dot(0, y, 1.8, GOLD, stroke="none") for y in (-34, -27, -20, -11))
        + "".join(dot(x, -44 - abs(x) / 4, 4.5, _WHITE) for x in (-13, 13, -7, 7, 0))
        + head
        + path("M5-76Q10-94 26-91Q22-78 5-76Z", _WHITE)
        + path("M-14-67Q-26-74-10-80Q8-85 17-75Q18-70 13-68Q0-72-14-67Z", colour)
    )


def _special(special: Special, say: Voice) -> str:
    colour, tint = _COLOURS[special]
    first_word, _, last_word = say.card(special).rpartition(" ")
    sign = {
        Special.PLUS: "M-5-18H5V-5H18V5H5V18H-5V5H-18V-5H-5Z",
        Special.MINUS: "M-18-5H18V5H-18Z",
        Special.SWAP: "M-17-13H5V-20L20-10 5 0V-7H-17ZM17 13H-5V20L-20 10-5 0V7H17Z",
    }[special]
    if special is Special.SWAP:
        emblem = placed(50, 64, 1.25, path(sign, colour))
    else:
        emblem = placed(45, 58, 1, path(sign, colour)) + placed(70, 82, 1, _die(colour))
    return (
        dot(50, 64, 36, tint)
        + emblem
        + placed(16, 16, 0.45, path(sign, colour))
        + (first_word and label(first_word, 50, 111, 13, 86, fill=colour, font_weight=700))
        + _banner(last_word, colour)
    )


def _die(colour: str) -> str:
    pips = (dot(x, y, 2.1, colour) for x, y in ((-6, -6), (6, -6), (0, 0), (-6, 6), (6, 6)))
    cube = box(-12, -12, 24, 24, rx=5, fill=_WHITE, stroke=colour, stroke_width=1.5)
    return tag("g", cube, *pips, transform="rotate(14)")
