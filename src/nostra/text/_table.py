"""What lies on the table for a viewer, and the table as plain text."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from .._values.cards import Card
from .._values.checks import wrong_type
from .._values.enums import ACTING, B, Pair, Player, Special
from .._values.views import OpenView, View
from ._narration import tell_result
from ._voice import Voice

# None lies face down.
Face: TypeAlias = Card | Special | None


class Side(NamedTuple):
    hand: Sequence[Face]
    draw_pile: Sequence[Face]
    specials: Sequence[Face]
    card: Card | None
    special: Special | None


class Scene(NamedTuple):
    """A view or an open view, in one form."""

    view: View
    is_open: bool
    sides: Pair[Side]
    special_pile: Sequence[Face]

    @property
    def near(self) -> Player:
        return self.view.viewer or B


def scene_of(view: View | OpenView) -> Scene:
    if isinstance(view, OpenView):
        a, b = (Side(s.hand, s.draw_pile, s.specials, s.card, s.special) for s in view.seats)
        return Scene(view.view, True, (a, b), view.special_pile)
    if not isinstance(view, View):
        raise wrong_type("view", "a View", view)
    a, b = (
        Side(
            hand=view.hand if player is view.viewer else [None] * seat.hand_size,
            draw_pile=[None] * seat.draw_pile_size,
            specials=view.specials if player is view.viewer else [None] * seat.special_count,
            card=seat.card,
            special=seat.special,
        )
        for player, seat in zip(Player, view.seats, strict=True)
    )
    return Scene(view, False, (a, b), [None] * view.special_pile_size)


def status(view: View, say: Voice) -> str:
    """What the table waits for, or how the game ended."""
    if view.result is not None:
        told = tell_result(view.result, say)
    elif view.to_act is not None and view.phase in ACTING:
        told = say.about(view.to_act, f"turns.{view.phase}")
    else:
        told = say(f"phases.{view.phase}")
    return say("table.status", round=view.round, status=told)


def standing(view: View, player: Player, say: Voice) -> str:
    """The words that go beside a player's name."""
    holders = {"table.leader": view.leader, "table.clinched": view.clinched}
    return ", ".join(say(key) for key in holders if holders[key] is player and not view.is_over)


def as_lines(scene: Scene, say: Voice) -> Iterator[str]:
    yield status(scene.view, say)
    pile = say.labelled("table.special_pile", _pile(scene.special_pile, say))
    discard = say.labelled("table.special_discard", say.tokens(scene.view.special_discard) or "-")
    yield f"{pile}   {discard}"
    for player in scene.near.other, scene.near:
        notes = standing(scene.view, player, say)
        yield say.heading(player) + (notes and f" ({notes})")
        rows = _rows(scene, player, say)
        room = max(width(say(key)) for key in rows)
        yield from (f"  {padded(say(key), room)}  {text}" for key, text in rows.items() if text)


def _rows(scene: Scene, player: Player, say: Voice) -> dict[str, str]:
    seat, side = scene.view.seats[player], scene.sides[player]
    table = [say.tokens([side.card]), say.claim(seat.claim)] if seat.claim else []
    return {
        "table.points": f"{seat.score}" + (f"  ({say.tokens(seat.won)})" if seat.won else ""),
        "table.draw_pile": _pile(side.draw_pile, say),
        "table.known": say.tokens((*seat.known_cards, *seat.known_specials)),
        "table.hand": say.tokens(side.hand),
        "table.specials": say.tokens(side.specials),
        "table.table": " ".join([*table, say.tokens([side.special])] if side.special else table),
    }


def _pile(cards: Sequence[Face], say: Voice) -> str:
    return f"{len(cards)}  ({say.tokens(cards)})" if any(cards) else str(len(cards))


def width(text: str) -> int:
    """How many columns a terminal gives the text."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(unicodedata.category(letter) == "Mn" for letter in text)


def padded(text: str, room: int) -> str:
    return text + " " * (room - width(text))
