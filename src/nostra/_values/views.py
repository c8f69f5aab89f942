"""What a viewer is given."""

from typing import final

from attrs import frozen

from .cards import Card
from .enums import A, B, Claim, Phase, Player, Special
from .fields import as_declared
from .moves import Action
from .numbers import BrotherCount, RoundNumber, Score, SpecialCount
from .result import Result
from .rules import Rules
from .secret import Secret


@final
@frozen(field_transformer=as_declared)
class SeatView:
    """What a viewer sees of one player's side."""

    hand_size: BrotherCount
    draw_pile_size: BrotherCount
    special_count: SpecialCount
    """Includes a sealed special until it shows."""
    won: tuple[Card, ...]
    score: Score
    known_cards: tuple[Card, ...]
    """Brothers that everyone knows to be with this player (K4)."""
    known_specials: tuple[Special, ...]
    """Specials that everyone knows to be with this player (K4)."""
    claim: Claim | None
    card: Card | None
    """The brother on the table; ``None`` if there is none or the viewer may not see it."""
    special: Special | None
    """The special on the table; ``None`` if there is none or the viewer may not see it."""


@final
@frozen(repr=False, field_transformer=as_declared)
class View:
    """All that one viewer may know of a state. It is safe to send to that viewer."""

    viewer: Player | None
    """``None`` for a spectator."""
    rules: Rules
    phase: Phase
    round: RoundNumber
    leader: Player | None
    to_act: Player | None
    is_over: bool
    result: Result | None
    clinched: Player | None
    """The player with more than half of all points (E2)."""
    hand: tuple[Card, ...]
    """The viewer's own."""
    specials: tuple[Special, ...]
    """The viewer's own."""
    legal_actions: tuple[Action, ...]
    """Empty unless the viewer is to act."""
    seats: tuple[SeatView, SeatView]
    special_pile_size: SpecialCount
    special_discard: tuple[Special, ...]

    def __repr__(self) -> str:
        scores = self.seats[A].score, self.seats[B].score
        gist = headline(self.round, self.phase, self.to_act, scores)
        if held := " ".join(map(str, (*self.hand, *self.specials))):
            gist += f", holding {held}"
        return f"<View for {self.viewer or 'a spectator'}: {gist}>"

    def _repr_svg_(self) -> str:
        from ..svg import table  # Only when Jupyter asks.

        return table(self)


@final
@frozen(field_transformer=as_declared)
class Seat:
    """All that one player has, secrets included."""

    hand: tuple[Card, ...]
    draw_pile: tuple[Card, ...]
    """Sorted: a face-down pile has no order."""
    won: tuple[Card, ...]
    score: Score
    specials: tuple[Special, ...]
    known_cards: tuple[Card, ...]
    """Brothers that everyone knows to be with this player (K4)."""
    known_specials: tuple[Special, ...]
    """Specials that everyone knows to be with this player (K4)."""
    card: Card | None
    """The brother on the table."""
    claim: Claim | None
    special: Special | None
    """The special on the table."""


@final
@frozen(repr=False, field_transformer=as_declared)
class OpenView(Secret):
    """A state with every card face up, for looking back. It is not safe to send during a game."""

    view: View
    """What one viewer saw. It says whose side is near."""
    seats: tuple[Seat, Seat]
    """All that A and B have."""
    special_pile: tuple[Special, ...]
    """The specials not yet drawn."""

    def _gist(self) -> str:
        view, (a, b) = self.view, self.seats
        return headline(view.round, view.phase, view.to_act, (a.score, b.score))

    def _repr_svg_(self) -> str:
        from ..svg import table

        return table(self)


def headline(round: int, phase: Phase, to_act: Player | None, scores: tuple[int, int]) -> str:
    """The gist of a position for a ``repr``. All of it is public (K1)."""
    turn = "" if to_act is None else f", {to_act} to act"
    return f"round {round}, {phase}{turn}, {scores[A]}:{scores[B]}"
