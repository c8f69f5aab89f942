"""What lies on the table for a viewer."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from .._values.cards import Card
from .._values.checks import wrong_type
from .._values.enums import ACTING, A, B, Pair, Player, Special
from .._values.views import OpenView, Seat, View
from .narration import tell_result
from .voice import Voice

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
        sides = _face_up(view.seats[A]), _face_up(view.seats[B])
        return Scene(view.view, is_open=True, sides=sides, special_pile=view.special_pile)
    if not isinstance(view, View):
        raise wrong_type("view", "a View", view)
    sides = _as_seen(view, A), _as_seen(view, B)
    return Scene(view, is_open=False, sides=sides, special_pile=_backs(view.special_pile_size))


def _face_up(seat: Seat) -> Side:
    return Side(seat.hand, seat.draw_pile, seat.specials, seat.card, seat.special)


def _as_seen(view: View, player: Player) -> Side:
    seat, is_own = view.seats[player], player is view.viewer
    return Side(
        hand=view.hand if is_own else _backs(seat.hand_size),
        draw_pile=_backs(seat.draw_pile_size),
        specials=view.specials if is_own else _backs(seat.special_count),
        card=seat.card,
        special=seat.special,
    )


def _backs(count: int) -> list[Face]:
    return [None] * count


def status(view: View, say: Voice) -> str:
    return say("table.status", round=view.round, status=waiting_for(view, say))


def waiting_for(view: View, say: Voice) -> str:
    """What the table waits for, or how the game ended."""
    if view.result is not None:
        return tell_result(view.result, say)
    if view.to_act is not None and view.phase in ACTING:
        return say.about(view.to_act, f"turns.{view.phase}")
    return say(f"phases.{view.phase}")


def standing(view: View, player: Player, say: Voice) -> str:
    """The words that go beside a player's name."""
    if view.is_over:
        return ""
    notes = []
    if player is view.leader:
        notes.append(say("table.leader"))
    if player is view.clinched:
        notes.append(say("table.clinched"))
    return ", ".join(notes)
