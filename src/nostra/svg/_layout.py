"""Where things lie on the table."""

from collections.abc import Sequence

from .._values.enums import Player
from .._words.lines import as_lines
from .._words.scene import Face, Scene, standing, status
from .._words.voice import Voice, shortened
from ._faces import Painter
from ._figures import figures
from ._markup import HEIGHT, WIDTH, box, document, dot, label, path, placed

_TABLE_WIDTH, _SIDE_HEIGHT, _MIDDLE_HEIGHT, _OPEN_ROW = 600, 174, 206, 76
_TINY, _SMALL, _LARGE = 0.46, 0.64, 0.84  # Cards in a crowded hand, at rest and in play.
_CORNER = 20  # The width of a card that must show in a fan.
_SMALL_WIDTH, _SMALL_HEIGHT = WIDTH * _SMALL, HEIGHT * _SMALL
_NAME_IN_STATUS = 16


class Layout:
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
            label(title, _TABLE_WIDTH / 2, 30, 17, _TABLE_WIDTH - 24, fill=self.theme.paper),
            placed(12, 44, 1, self.side(near.other)),
            placed(12, middle + 8, 1, self.middle()),
            placed(12, middle + _MIDDLE_HEIGHT, 1, self.side(near)),
        ]
        return document(size, say, title, "".join(body), "\n".join(as_lines(self.scene, say)))

    def side(self, player: Player) -> str:
        say, theme = self.say, self.theme
        seat, side = self.view.seats[player], self.scene.sides[player]
        known = say.tokens((*seat.known_cards, *seat.known_specials))
        outline = theme.gold if player is self.view.to_act else "none"
        bold = {"fill": theme.paper, "font_weight": 700}
        parts = [
            box(
                0, 0, 576, self.side_height, rx=12, fill=theme.panel, stroke=outline, stroke_width=2
            ),
            label(say.heading(player), 14, 26, 19, 240, "start", **bold),
            label(standing(self.view, player, say), 430, 25, 13, 170, "end", fill=theme.gold),
            label(say.labelled("table.points", seat.score), 562, 26, 18, 125, "end", **bold),
            placed(22, 40, 1, self.pile(side.draw_pile, "table.draw_pile")),
            placed(112, 40, 1, self.fan(side.hand, 204, "table.hand")),
            placed(336, 40, 1, self.fan(side.specials, 132, "table.specials")),
            placed(490, 40, 1, self.pile(seat.won, "table.won")),
            known and label(say.labelled("table.known", known), 288, 165, 12, 548, fill=theme.gold),
        ]
        if self.scene.is_open:
            # The rest of each pile is spread out below its top card.
            left, right = side.draw_pile[:-1], seat.won[:-1]
            step = min(50, 440 / max(len(left) + len(right), 1))
            places = [14 + step * index for index in range(len(left))]
            places += [516 - step * index for index in reversed(range(len(right)))]
            spread = zip([*left, *right], places, strict=True)
            parts += [self.paint.card(face, x, _SIDE_HEIGHT, _TINY) for face, x in spread]
        return "".join(parts)

    def middle(self) -> str:
        near, pile = self.scene.near, self.scene.special_pile
        if self.scene.is_open:
            specials = placed(-2, 40, 1, self.fan(pile, 120, "table.special_pile"))
        else:
            specials = placed(22, 40, 1, self.pile(pile, "table.special_pile"))
        discard = self.pile(sorted(self.view.special_discard), "table.special_discard")
        return (
            specials
            + placed(196, 36, 1, self.in_play(near.other, far=True))
            + placed(296, 36, 1, self.in_play(near, far=False))
            + placed(490, 40, 1, discard)
        )

    def in_play(self, player: Player, *, far: bool) -> str:
        paint, side, claim = self.paint, self.scene.sides[player], self.view.seats[player].claim
        if claim is None:
            return paint.space(_LARGE)
        # The claim is spoken from its player's side of the table.
        top, tail = (-33, "M34-32 42-41 50-32Z") if far else (125, "M34 150 42 159 50 150Z")
        spoken = path(tail, self.theme.paper) + paint.claim(claim, 42, top)
        special = paint.card(side.special, -72 if far else 92, 14, _SMALL) if side.special else ""
        return paint.card(side.card, 0, 0, _LARGE) + spoken + special

    def caption(self, key: str, middle: float) -> str:
        words = self.say(key)
        lines = words.rsplit(maxsplit=1) if len(words) > 16 else [words]
        return "".join(
            label(line, middle, _SMALL_HEIGHT + 16 + 14 * row, 12, 112, fill=self.theme.chalk)
            for row, line in enumerate(lines)
        )

    def pile(self, cards: Sequence[Face], key: str) -> str:
        caption = self.caption(key, _SMALL_WIDTH / 2)
        if not cards:
            return self.paint.space(_SMALL) + caption
        x, y = _SMALL_WIDTH - 1, 9
        count = dot(x, y, 12, self.theme.gold) + figures(len(cards), x, y, 9.5, self.theme.ink)
        return self.paint.card(cards[-1], 0, 0, _SMALL) + count + caption

    def fan(self, cards: Sequence[Face], room: float, key: str) -> str:
        caption = self.caption(key, room / 2)
        if not cards:
            return placed((room - _SMALL_WIDTH) / 2, 0, 1, self.paint.space(_SMALL)) + caption
        if _SMALL_WIDTH + _CORNER * (len(cards) - 1) <= room:
            return self.row(cards, room, _SMALL, 0) + caption
        # Two rows, so that every corner still shows.
        half, drop = len(cards) // 2, _SMALL_HEIGHT - HEIGHT * _TINY
        rows = self.row(cards[:half], room, _TINY, 0) + self.row(cards[half:], room, _TINY, drop)
        return rows + caption

    def row(self, cards: Sequence[Face], room: float, scale: float, y: float) -> str:
        width, gaps = WIDTH * scale, len(cards) - 1
        step = min(width + 5, (room - width) / max(gaps, 1))
        left = (room - width - step * gaps) / 2
        return "".join(self.paint.card(f, left + step * at, y, scale) for at, f in enumerate(cards))
