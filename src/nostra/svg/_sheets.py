"""This module lays out a printable deck. One page has nine cards, and the next page has their
backs.

The page is measured in millimetres. Each card is drawn in a box of 100 by 140 units, and then
scaled.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil
from typing import NamedTuple, TypeVar

from .._api.transitions import initial_state
from .._values.cards import Card
from .._values.enums import Claim, Special
from .._values.rules import Rules
from ._faces import CROWN, Painter
from ._markup import HEIGHT, SERIF, WIDTH, box, document, dot, path, placed, short, tag
from ._summary import summary

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
_CARD_WIDTH, _CARD_HEIGHT, _ROW = 63, 88, 3
_ON_A_SHEET = _ROW * _ROW
_MARGIN = 6.35  # Home printers cannot print on the outer quarter of an inch.
# A crop mark outside the cards is at most `_MARK` long. Where two cuts meet we draw a cross, whose
# arms are `_ARM` long.
_MARK, _ARM = 4, 3
_TEXT_MARGIN = 16
# The backs may be moved by this many millimetres. Any more would push them off a sheet of letter
# paper.
MAX_OFFSET = 7

_T = TypeVar("_T")


class Piece(NamedTuple):
    front: str
    back: str


def draw_sheets(
    size: tuple[float, float],
    rules: Rules,
    paint: Painter,
    *,
    fronts_only: bool,
    back_offset: tuple[float, float],
) -> Iterator[str]:
    say, (width, height), (right, down) = paint.say, size, back_offset

    def page(title: str, body: str) -> str:
        return document(
            size, say, title, box(0, 0, *size, fill=paint.theme.white) + body, unit="mm"
        )

    left, top = (width - _ROW * _CARD_WIDTH) / 2, (height - _ROW * _CARD_HEIGHT) / 2
    for number, sheet in enumerate(_sheets_of_pieces(rules, paint), 1):
        fronts = _grid([piece.front for piece in sheet], range(_ROW))
        marks = _crop_marks(left, top, paint)
        yield page(say("deck.fronts", number=number), placed(left, top, 1, fronts, marks))
        if not fronts_only:
            # Double-sided printing flips the sheet on its long edge, so we reverse the order of the
            # columns on the back.
            backs = _grid([piece.back for piece in sheet], range(_ROW)[::-1])
            yield page(say("deck.backs", number=number), placed(left + right, top + down, 1, backs))
    text = summary(rules, paint, width - 2 * _TEXT_MARGIN, height - 2 * _TEXT_MARGIN)
    yield page(say("summary.title"), placed(_TEXT_MARGIN, _TEXT_MARGIN, 1, text))


def _sheets_of_pieces(rules: Rules, paint: Painter) -> Iterator[list[Piece]]:
    """Yield the cards of each sheet. The markers for claims and for the leader fill any free
    places."""
    markers = list(_markers(paint))
    for cards in _cards_by_sheet(rules):
        free = _ON_A_SHEET - len(cards)
        yield [_card(card, paint) for card in cards] + markers[:free]
        markers = markers[free:]
    if markers:
        yield markers


def _cards_by_sheet(rules: Rules) -> Iterator[Sequence[Card | Special]]:
    """Share out the cards so that knowing a card's sheet tells a player as little as possible.

    A printer shifts the backs of each sheet differently, so players can learn to tell the sheets
    apart. We therefore pair the youngest brother with the oldest, the second youngest with the
    second oldest, and so on. Every sheet gets whole pairs, and so has the same mean age and as many
    kings as nobles. The specials have a different back, and go together on one sheet if they fit.
    """
    deck = rules.deck
    pairs = list(zip(deck[: rules.brothers], reversed(deck[rules.brothers :]), strict=True))
    for share in _dealt_out(pairs, _ON_A_SHEET // 2):
        yield [card for pair in share for card in pair]
    yield from _dealt_out(initial_state(rules).special_pile, _ON_A_SHEET)


def _dealt_out(things: Sequence[_T], most: int) -> list[Sequence[_T]]:
    """Deal the things onto as few piles as possible, with at most `most` in each pile."""
    piles = ceil(len(things) / most)
    return [things[first::piles] for first in range(piles)]


def _card(card: Card | Special, paint: Painter) -> Piece:
    back = paint.art(None, is_special=isinstance(card, Special))
    return Piece(_whole(paint.art(card), data_card=card), _whole(back))


def _markers(paint: Painter) -> Iterator[Piece]:
    # Each player gets two markers to show their claim. One more marker shows who leads.
    for claim in *Claim, *Claim:
        # We draw a large or a small dot, because an arrow would point the wrong way for the player
        # opposite.
        sign = dot(50, 70, 30 if claim is Claim.OLDER else 9, paint.theme.felt)
        shapes = _marker(sign, paint.say(f"actions.{claim}"), paint)
        yield Piece(_whole(shapes, data_claim=claim), _whole(shapes))
    crown = placed(50, 90, 2, path(CROWN, paint.theme.gold))
    shapes = _marker(crown, paint.say("table.leader"), paint)
    yield Piece(_whole(shapes, data_leader=""), _whole(shapes))


def _whole(shapes: str, **marks: object) -> str:
    """Group the shapes with an invisible box, so that the group has a card's full size."""
    return tag("g", box(0, 0, WIDTH, HEIGHT, fill="none"), shapes, **marks)


def _marker(sign: str, word: str, paint: Painter) -> str:
    """Draw a marker whose word can be read from both sides of the table."""
    style = {"fill": paint.theme.ink, "font_family": SERIF, "font_weight": 700}
    text = paint.label(word, 50, 125, 17, 88, "middle", **style)
    return paint.blank() + sign + text + tag("g", text, transform="rotate(180 50 70)")


def _grid(cards: Sequence[str], columns: Sequence[int]) -> str:
    scale = f"scale({_CARD_WIDTH / WIDTH:.5f} {_CARD_HEIGHT / HEIGHT:.5f})"
    shapes = ""
    for index, card in enumerate(cards):
        row, place = divmod(index, _ROW)
        x, y = columns[place] * _CARD_WIDTH, row * _CARD_HEIGHT
        shapes += tag("g", card, transform=f"translate({x} {y}) {scale}")
    return shapes


def _crop_marks(left: float, top: float, paint: Painter) -> str:
    """Draw a mark at both ends of each cut, and a small cross wherever two cuts meet."""
    right, bottom = _ROW * _CARD_WIDTH, _ROW * _CARD_HEIGHT
    across, down = (short(min(_MARK, edge - _MARGIN)) for edge in (left, top))
    xs, ys = range(0, right + 1, _CARD_WIDTH), range(0, bottom + 1, _CARD_HEIGHT)
    outline = [f"M{x} 0v-{down}M{x} {bottom}v{down}" for x in xs]
    outline += [f"M0 {y}h-{across}M{right} {y}h{across}" for y in ys]
    for x, y in product(xs, ys):
        outline.append(f"M{max(x - _ARM, 0)} {y}H{min(x + _ARM, right)}")
        outline.append(f"M{x} {max(y - _ARM, 0)}V{min(y + _ARM, bottom)}")
    return path("".join(outline), stroke=paint.theme.ink, stroke_width=0.2, data_crop_marks="")
