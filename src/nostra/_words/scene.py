"""This module says which cards a viewer sees on the table."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from .._values.cards import Card
from .._values.checks import wrong_type
from .._values.enums import ACTING, B, Player, Special
from .._values.views import OpenView, Seat, SeatView, View
from .narration import tell_result
from .voice import Voice

# A card that lies face down is None.
Face: TypeAlias = Card | Special | None


class Scene(NamedTuple):
    """A scene wraps either a `View` or an `OpenView`, which has every card face up. The code that
    writes text and draws pictures can then read both through the same interface."""

    view: View
    opened: OpenView | None

    @property
    def is_open(self) -> bool:
        return self.opened is not None

    @property
    def near(self) -> Player:
        """This is the player whose side of the table is shown at the bottom."""
        return self.view.viewer or B

    @property
    def special_pile(self) -> Sequence[Face]:
        return self.opened.special_pile if self.opened else _backs(self.view.special_pile_size)

    def seat(self, player: Player) -> Seat | SeatView:
        return (self.opened or self.view).seats[player]

    def draw_pile(self, player: Player) -> Sequence[Face]:
        seat = self.seat(player)
        return seat.draw_pile if isinstance(seat, Seat) else _backs(seat.draw_pile_size)

    def hand(self, player: Player) -> Sequence[Face]:
        seat = self.seat(player)
        if isinstance(seat, Seat):
            return seat.hand
        return self.view.hand if player is self.view.viewer else _backs(seat.hand_size)

    def specials(self, player: Player) -> Sequence[Face]:
        seat = self.seat(player)
        if isinstance(seat, Seat):
            return seat.specials
        return self.view.specials if player is self.view.viewer else _backs(seat.special_count)


def scene_of(view: View | OpenView) -> Scene:
    if isinstance(view, OpenView):
        return Scene(view.view, opened=view)
    if not isinstance(view, View):
        raise wrong_type("view", "a View", view)
    return Scene(view, opened=None)


def _backs(count: int) -> list[Face]:
    return [None] * count


def status(view: View, say: Voice) -> str:
    return say("table.status", round=view.round, status=waiting_for(view, say))


def waiting_for(view: View, say: Voice) -> str:
    """Say what the game is waiting for, such as a player's move or a roll. If it is over, say how
    it ended."""
    if view.result is not None:
        return tell_result(view.result, say)
    if view.to_act is not None and view.phase in ACTING:
        return say.about(view.to_act, f"turns.{view.phase}")
    return say(f"phases.{view.phase}")


def standing(view: View, player: Player, say: Voice) -> str:
    """Return the note beside a player's name, which says whether they lead or have clinched the
    game."""
    if view.is_over:
        return ""
    notes = []
    if player is view.leader:
        notes.append(say("table.leader"))
    if player is view.clinched:
        notes.append(say("table.clinched"))
    return ", ".join(notes)
