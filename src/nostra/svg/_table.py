"""This module draws the table, with both players' cards."""

from collections.abc import Sequence

from .._values.enums import Player
from .._values.movements import Place, Spot
from .._words.lines import as_lines
from .._words.scene import Face, Scene, standing, status
from .._words.voice import Voice, shortened
from ._faces import Painter
from ._figures import figures, width_of
from ._markup import HEIGHT, WIDTH, box, document, dot, path, placed, tag

_TABLE_WIDTH, _SIDE_HEIGHT, _MIDDLE_HEIGHT, _OPEN_ROW = 600, 174, 206, 76
# Cards are drawn at three scales. The two played brothers are large, and most other cards are
# small. Cards are tiny where many have to fit into a row.
_TINY, _SMALL, _LARGE = 0.46, 0.64, 0.84
_CORNER = 20  # When cards overlap, at least this much of each card's width must stay visible.
_SMALL_WIDTH, _SMALL_HEIGHT = WIDTH * _SMALL, HEIGHT * _SMALL
# This invisible box gives an empty spot a size, so that a front end can find its position.
_UNSEEN = box(0, 0, _SMALL_WIDTH, _SMALL_HEIGHT, fill="none")
_NAME_IN_STATUS = 16
_OF_SPECIALS = Place.SPECIAL_PILE, Place.SPECIALS


class TablePicture:
    def __init__(self, scene: Scene, paint: Painter) -> None:
        self.scene, self.view, self.paint = scene, scene.view, paint
        self.say, self.theme = paint.say, paint.theme
        self.side_height = _SIDE_HEIGHT + _OPEN_ROW if scene.is_open else _SIDE_HEIGHT

    def draw(self) -> str:
        say, near, middle = self.say, self.scene.near, 44 + self.side_height
        brief = Voice(say.language, [shortened(n, _NAME_IN_STATUS) for n in say.names], say.you)
        title = status(self.view, brief)
        size = _TABLE_WIDTH, middle + _MIDDLE_HEIGHT + self.side_height + 12
        body = [
            box(0, 0, *size, rx=18, fill=self.theme.felt),
            self.paint.label(
                title, _TABLE_WIDTH / 2, 30, 17, _TABLE_WIDTH - 24, fill=self.theme.paper
            ),
            placed(12, 44, 1, self.side(near.other)),
            placed(12, middle + 8, 1, self.middle()),
            placed(12, middle + _MIDDLE_HEIGHT, 1, self.side(near)),
        ]
        return document(size, say, title, "".join(body), "\n".join(as_lines(self.scene, say)))

    def side(self, player: Player) -> str:
        say, theme, scene = self.say, self.theme, self.scene
        seat, draw_pile = scene.seat(player), scene.draw_pile(player)
        outline = theme.gold if player is self.view.to_act else "none"
        # If all cards are face up, we show the cards of the draw pile and of the won pile in a row
        # below each pile. The row of won cards omits the last card, which is already visible on top
        # of its pile.
        left, right = (draw_pile, seat.won[:-1]) if self.scene.is_open else ((), ())
        step = min(50, 440 / max(len(left) + len(right), 1))
        to_draw = self.spread(left, -8, step)
        won = self.spread(right, 26 - step * (len(right) - 1), step)
        backs = [None] * len(draw_pile)
        parts = [
            box(
                0, 0, 576, self.side_height, rx=12, fill=theme.panel, stroke=outline, stroke_width=2
            ),
            self.heading(player),
            placed(22, 40, 1, self.pile(Spot(Place.DRAW_PILE, player), backs, to_draw)),
            placed(112, 40, 1, self.fan(Spot(Place.HAND, player), scene.hand(player), 204)),
            placed(336, 40, 1, self.fan(Spot(Place.SPECIALS, player), scene.specials(player), 132)),
            placed(490, 40, 1, self.pile(Spot(Place.WON, player), seat.won, won)),
        ]
        if known := say.tokens((*seat.known_cards, *seat.known_specials)):
            text = say.labelled("table.known", known)
            parts.append(self.paint.label(text, 288, 165, 12, 548, fill=theme.gold))
        return "".join(parts)

    def heading(self, player: Player) -> str:
        """Draw the player's name and score, with the name first in the direction of reading."""
        say, theme, label = self.say, self.theme, self.paint.label
        score, notes = self.view.seats[player].score, standing(self.view, player, say)
        start, end, onwards = (
            ("start", "end", 1) if say.language.direction == "ltr" else ("end", "start", -1)
        )
        digits = width_of(score, 15)

        def across(distance: float) -> float:
            return 288 + onwards * (distance - 288)

        bold = {"fill": theme.paper, "font_weight": 700}
        return (
            label(say.heading(player), across(14), 26, 19, 240, start, **bold)
            + label(notes, across(430), 25, 13, 170, end, fill=theme.gold)
            + label(say("table.points"), across(552 - digits), 26, 16, 90, end, **bold)
            + figures(score, across(561 - digits / 2), 19, 15, theme.paper)
        )

    def middle(self) -> str:
        near, spot, pile = self.scene.near, Spot(Place.SPECIAL_PILE), self.scene.special_pile
        if self.scene.is_open:
            specials = placed(-2, 40, 1, self.fan(spot, pile, 120))
        else:
            specials = placed(22, 40, 1, self.pile(spot, pile))
        discard = self.pile(Spot(Place.SPECIAL_DISCARD), sorted(self.view.special_discard))
        return (
            placed(256, 50, 1, _marked(Spot(Place.BOX), _UNSEEN))
            + specials
            + placed(196, 36, 1, self.in_play(near.other, far=True))
            + placed(296, 36, 1, self.in_play(near, far=False))
            + placed(490, 40, 1, discard)
        )

    def in_play(self, player: Player, *, far: bool) -> str:
        paint, seat = self.paint, self.scene.seat(player)
        claim = seat.claim
        brother = paint.card(seat.card, 0, 0, _LARGE) if claim else paint.space(_LARGE)
        special = paint.card(seat.special, 0, 0, _SMALL) if seat.special else _UNSEEN
        beside = _marked(Spot(Place.SPECIAL_TABLE, player), special)
        cards = _marked(Spot(Place.TABLE, player), brother) + placed(
            -72 if far else 92, 14, 1, beside
        )
        if claim is None:
            return cards
        # The speech bubble of a claim points to its player's side of the table.
        top, tail = (-33, "M34-32 42-41 50-32Z") if far else (125, "M34 150 42 159 50 150Z")
        return cards + path(tail, self.theme.paper) + paint.claim(claim, 42, top)

    def caption(self, spot: Spot, middle: float) -> str:
        words, chalk = self.say(f"table.{spot.place}"), self.theme.chalk
        lines = words.rsplit(maxsplit=1) if len(words) > 16 else [words]
        return "".join(
            self.paint.label(line, middle, _SMALL_HEIGHT + 16 + 14 * row, 12, 112, fill=chalk)
            for row, line in enumerate(lines)
        )

    def pile(self, spot: Spot, cards: Sequence[Face], rest: str = "") -> str:
        caption = self.caption(spot, _SMALL_WIDTH / 2)
        if not cards:
            return _marked(spot, self.paint.space(_SMALL)) + caption
        x, y = _SMALL_WIDTH - 1, 9
        count = dot(x, y, 12, self.theme.gold, stroke=self.theme.ink)
        count += figures(len(cards), x, y, 9.5, self.theme.ink)
        top = self.row(spot, cards[-1:], _SMALL_WIDTH, _SMALL, 0)
        return _marked(spot, top + rest) + count + caption

    def spread(self, cards: Sequence[Face], left: float, step: float) -> str:
        y = _SIDE_HEIGHT - 40
        return "".join(self.paint.card(f, left + step * at, y, _TINY) for at, f in enumerate(cards))

    def fan(self, spot: Spot, cards: Sequence[Face], room: float) -> str:
        if not cards:
            shapes = placed((room - _SMALL_WIDTH) / 2, 0, 1, self.paint.space(_SMALL))
        elif _SMALL_WIDTH + _CORNER * (len(cards) - 1) <= room:
            shapes = self.row(spot, cards, room, _SMALL, 0)
        else:
            # The cards need two rows, so that the corner of each stays visible.
            half, drop = len(cards) // 2, _SMALL_HEIGHT - HEIGHT * _TINY
            shapes = self.row(spot, cards[:half], room, _TINY, 0)
            shapes += self.row(spot, cards[half:], room, _TINY, drop)
        return _marked(spot, shapes) + self.caption(spot, room / 2)

    def row(self, spot: Spot, cards: Sequence[Face], room: float, scale: float, y: float) -> str:
        width, gaps = WIDTH * scale, len(cards) - 1
        step = min(width + 5, (room - width) / max(gaps, 1))
        left, is_special = (room - width - step * gaps) / 2, spot.place in _OF_SPECIALS
        return "".join(
            self.paint.card(face, left + step * at, y, scale, is_special=is_special)
            for at, face in enumerate(cards)
        )


def _marked(spot: Spot, shapes: str) -> str:
    return tag("g", shapes, data_spot=spot)
