"""This module lays out the table as lines of plain text."""

from collections.abc import Iterator, Sequence

from .._values.enums import Player
from .._values.views import Seat, SeatView
from .columns import padded, width
from .scene import Face, Scene, standing, status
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

    seat = scene.seat(player)
    rows = {
        "table.points": f"{seat.score}  ({say.tokens(seat.won)})" if seat.won else str(seat.score),
        "table.draw_pile": _pile(scene.draw_pile(player), say),
        "table.known": say.tokens((*seat.known_cards, *seat.known_specials)),
        "table.hand": say.tokens(scene.hand(player)),
        "table.specials": say.tokens(scene.specials(player)),
        "table.table": _in_play(seat, say),
    }
    room = max(width(say(key)) for key in rows)
    for key, text in rows.items():
        if text:
            yield f"  {padded(say(key), room)}  {text}"


def _in_play(seat: Seat | SeatView, say: Voice) -> str:
    words = []
    if seat.claim:
        words += [say.tokens([seat.card]), say.claim(seat.claim)]
    if seat.special:
        words.append(say.tokens([seat.special]))
    return " ".join(words)


def _pile(cards: Sequence[Face], say: Voice) -> str:
    is_face_up = any(cards)
    return f"{len(cards)}  ({say.tokens(cards)})" if is_face_up else str(len(cards))
