"""A scene as plain text."""

from collections.abc import Iterator, Sequence

from .._values.enums import Player
from .._values.views import SeatView
from .columns import padded, width
from .scene import Face, Scene, Side, standing, status
from .voice import Voice


def as_lines(scene: Scene, say: Voice) -> Iterator[str]:
    yield status(scene.view, say)
    pile = say.labelled("table.special_pile", _pile(scene.special_pile, say))
    discard = say.labelled("table.special_discard", say.tokens(scene.view.special_discard) or "-")
    yield f"{pile}   {discard}"
    yield from _side(scene, scene.near.other, say)
    yield from _side(scene, scene.near, say)


def _side(scene: Scene, player: Player, say: Voice) -> Iterator[str]:
    heading, notes = say.heading(player), standing(scene.view, player, say)
    yield f"{heading} ({notes})" if notes else heading

    seat, side = scene.view.seats[player], scene.sides[player]
    rows = {
        "table.points": f"{seat.score}  ({say.tokens(seat.won)})" if seat.won else str(seat.score),
        "table.draw_pile": _pile(side.draw_pile, say),
        "table.known": say.tokens((*seat.known_cards, *seat.known_specials)),
        "table.hand": say.tokens(side.hand),
        "table.specials": say.tokens(side.specials),
        "table.table": _in_play(seat, side, say),
    }
    room = max(width(say(key)) for key in rows)
    for key, text in rows.items():
        if text:
            yield f"  {padded(say(key), room)}  {text}"


def _in_play(seat: SeatView, side: Side, say: Voice) -> str:
    words = []
    if seat.claim:
        words += [say.tokens([side.card]), say.claim(seat.claim)]
    if side.special:
        words.append(say.tokens([side.special]))
    return " ".join(words)


def _pile(cards: Sequence[Face], say: Voice) -> str:
    is_face_up = any(cards)
    return f"{len(cards)}  ({say.tokens(cards)})" if is_face_up else str(len(cards))
