"""Where things lie on the table."""

from collections.abc import Sequence
from typing import TypeAlias

from .._values.cards import Card
from .._values.enums import B, Player, Special
from .._values.views import SeatView, View
from ..text import _phrases as phrases
from ..text import render
from ..text._narration import standing, tell_status
from ..text._phrases import Phrase, Voice, shortened
from . import _faces as faces
from ._faces import GOLD, INK, PAPER
from ._markup import box, document, dot, label, path, placed, tag, titled

Face: TypeAlias = Card | Special | None

_WIDTH, _HEIGHT = 600, 610
_FELT, _PANEL, _CHALK = "#1c5446", "#154237", "#c6dfd4"
_TINY, _SMALL, _LARGE = 0.46, 0.64, 0.84  # Cards in a crowded hand, at rest and in play.
_LONGEST_ROW = 6
_SMALL_WIDTH, _SMALL_HEIGHT = faces.WIDTH * _SMALL, faces.HEIGHT * _SMALL
_NAME_IN_STATUS = 16


def draw(view: View, say: Voice) -> str:
    near = view.viewer or B
    brief = Voice(say.language, [shortened(name, _NAME_IN_STATUS) for name in say.names])
    status = f"{say(phrases.ROUND, round=view.round)}. {tell_status(view, brief)}"
    body = [
        box(0, 0, _WIDTH, _HEIGHT, rx=18, fill=_FELT),
        label(status, _WIDTH / 2, 30, 17, _WIDTH - 24, fill=PAPER),
        placed(12, 44, 1, _side(view, near.other, say)),
        placed(12, 226, 1, _middle(view, near, say)),
        placed(12, 424, 1, _side(view, near, say)),
    ]
    details = render(view, language=say.language, names=say.names)
    return document((_WIDTH, _HEIGHT), say, status, "".join(body), details)


def _side(view: View, player: Player, say: Voice) -> str:
    seat, own = view.seats[player], player is view.viewer
    hand: Sequence[Face] = view.hand if own else [None] * seat.hand_size
    specials: Sequence[Face] = view.specials if own else [None] * seat.special_count
    known = say.tokens((*seat.known_cards, *seat.known_specials))
    outline = GOLD if player is view.to_act else "none"
    name = label(say.names[player], 0, 20, 19, 240, "start", fill=PAPER, font_weight=700)
    points = f"{say(phrases.POINTS)}: {seat.score}"
    parts = [
        box(0, 0, 576, 174, rx=12, fill=_PANEL, stroke=outline, stroke_width=2),
        # An inner picture clips the name, whatever the width of its letters.
        tag("svg", name, x=14, y=6, width=246, height=28),
        label(", ".join(standing(view, player, say)), 430, 25, 13, 170, "end", fill=GOLD),
        label(points, 562, 26, 18, 125, "end", fill=PAPER, font_weight=700),
        placed(22, 40, 1, _pile(None, seat.draw_pile_size, phrases.DRAW_PILE, say)),
        placed(112, 40, 1, _fan(hand, 204, phrases.HAND, say)),
        placed(336, 40, 1, _fan(specials, 132, phrases.HELD, say)),
        placed(490, 40, 1, _pile(max(seat.won, default=None), len(seat.won), phrases.WON, say)),
        known and label(f"{say(phrases.KNOWN)}: {known}", 288, 165, 12, 548, fill=GOLD),
    ]
    return "".join(parts)


def _middle(view: View, near: Player, say: Voice) -> str:
    spent = view.special_discard
    return (
        placed(22, 40, 1, _pile(None, view.special_pile_size, phrases.SPECIAL_PILE, say))
        + placed(196, 36, 1, _in_play(view.seats[near.other], say, far=True))
        + placed(296, 36, 1, _in_play(view.seats[near], say, far=False))
        + placed(
            490, 40, 1, _pile(max(spent, default=None), len(spent), phrases.SPECIAL_DISCARD, say)
        )
    )


def _in_play(seat: SeatView, say: Voice, *, far: bool) -> str:
    if seat.claim is None:
        return _space(_LARGE)
    # The claim is spoken from its player's side of the table.
    top, tail = (-33, "M34-32 42-41 50-32Z") if far else (125, "M34 150 42 159 50 150Z")
    claim = (
        box(-3, top, 90, 26, rx=13, fill=PAPER)
        + path(tail, PAPER)
        + label(say.claim(seat.claim), 42, top + 18, 15, 84, fill=INK, font_weight=700)
    )
    special = _card(seat.special, -72 if far else 92, _SMALL, say, 14) if seat.special else ""
    return _card(seat.card, 0, _LARGE, say) + claim + special


def _card(face: Face, x: float, scale: float, say: Voice, y: float = 0) -> str:
    return placed(x, y, scale, titled(faces.title(face, say)), faces.draw(face, say))


def _space(scale: float) -> str:
    size = faces.WIDTH * scale, faces.HEIGHT * scale
    return box(0, 0, *size, rx=6, fill="none", stroke=_CHALK, stroke_dasharray=4, opacity=0.45)


def _caption(text: str, middle: float, line: int = 0) -> str:
    return label(text, middle, _SMALL_HEIGHT + 16 + 14 * line, 12, 112, fill=_CHALK)


def _pile(top: Face, size: int, name: Phrase, say: Voice) -> str:
    words = say(name)
    lines = words.split() if len(words) > 16 else [words]
    caption = "".join(_caption(line, _SMALL_WIDTH / 2, row) for row, line in enumerate(lines))
    if not size:
        return _space(_SMALL) + caption
    x, y = _SMALL_WIDTH - 1, 9
    count = dot(x, y, 12, GOLD) + label(str(size), x, y + 5, 14, 22, fill=INK, font_weight=700)
    return _card(top, 0, _SMALL, say) + count + caption


def _fan(cards: Sequence[Face], room: float, name: Phrase, say: Voice) -> str:
    caption = _caption(say(name), room / 2)
    if not cards:
        return placed((room - _SMALL_WIDTH) / 2, 0, 1, _space(_SMALL)) + caption
    if len(cards) <= _LONGEST_ROW:
        return _row(cards, room, _SMALL, 0, say) + caption
    # Two rows, so that every corner still shows.
    half, drop = len(cards) // 2, _SMALL_HEIGHT - faces.HEIGHT * _TINY
    rows = _row(cards[:half], room, _TINY, 0, say) + _row(cards[half:], room, _TINY, drop, say)
    return rows + caption


def _row(cards: Sequence[Face], room: float, scale: float, y: float, say: Voice) -> str:
    width, gaps = faces.WIDTH * scale, len(cards) - 1
    step = min(width + 5, (room - width) / max(gaps, 1))
    left = (room - width - step * gaps) / 2
    return "".join(_card(face, left + step * at, scale, say, y) for at, face in enumerate(cards))
