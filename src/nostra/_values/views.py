"""Views hold the parts of a state that a player or a spectator is shown."""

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
    """A seat view holds what a viewer can see of one player's side of the table."""

    hand_size: BrotherCount
    draw_pile_size: BrotherCount
    special_count: SpecialCount
    """This says how many specials the player holds. A :term:`sealed` special stays in this number
    until it is shown."""
    won: tuple[Card, ...]
    score: Score
    known_cards: tuple[Card, ...]
    """These are the brothers that everybody saw this player shuffle back, and that have not been
    turned up since (rule K4)."""
    known_specials: tuple[Special, ...]
    """These are the specials that everybody saw this player take back, and that they have not
    played since (rule K4)."""
    claim: Claim | None
    """This is the player's claim in this round, or ``None`` if they have not played yet."""
    card: Card | None
    """This is the player's brother on the table, or ``None`` if there is none or the viewer may not
    see it."""
    special: Special | None
    """This is the player's special on the table, or ``None`` if there is none or the viewer may not
    see it."""


@final
@frozen(repr=False, field_transformer=as_declared)
class View:
    """A view holds everything that one viewer may know of a state. It is safe to send to them."""

    viewer: Player | None
    """This is the player whose view this is, or ``None`` for a spectator."""
    rules: Rules
    phase: Phase
    round: RoundNumber
    leader: Player | None
    to_act: Player | None
    """This is the player whose turn it is, or ``None`` if it is nobody's."""
    is_over: bool
    result: Result | None
    clinched: Player | None
    """This is the player who has won more than half of all points, if there is one (rule E2)."""
    hand: tuple[Card, ...]
    """These are the brothers in the viewer's own hand."""
    specials: tuple[Special, ...]
    """These are the specials that the viewer holds."""
    legal_actions: tuple[Action, ...]
    """These are the actions that the viewer may take. It is empty unless it is their turn."""
    seats: tuple[SeatView, SeatView]
    """This says what the viewer can see of A's side and of B's side."""
    special_pile_size: SpecialCount
    special_discard: tuple[Special, ...]

    def __repr__(self) -> str:
        scores = self.seats[A].score, self.seats[B].score
        gist = headline(self.round, self.phase, self.to_act, scores)
        if held := " ".join(map(str, (*self.hand, *self.specials))):
            gist += f", holding {held}"
        return f"<View for {self.viewer or 'a spectator'}: {gist}>"

    def _repr_svg_(self) -> str:
        from ..svg import table  # Pictures are loaded only when Jupyter asks for one.

        return table(self)


@final
@frozen(field_transformer=as_declared)
class Seat:
    """A seat holds all the cards of one player, including the hidden ones."""

    hand: tuple[Card, ...]
    draw_pile: tuple[Card, ...]
    """These are the brothers that the player has yet to draw, with the youngest first. Each draw
    picks one of them at random."""
    won: tuple[Card, ...]
    score: Score
    specials: tuple[Special, ...]
    known_cards: tuple[Card, ...]
    """These are the brothers that everybody saw this player shuffle back, and that have not been
    turned up since (rule K4)."""
    known_specials: tuple[Special, ...]
    """These are the specials that everybody saw this player take back, and that they have not
    played since (rule K4)."""
    card: Card | None
    """This is the brother that the player has played in this round, if any."""
    claim: Claim | None
    special: Special | None
    """This is the special that the player has played in this round, if any."""


@final
@frozen(repr=False, field_transformer=as_declared)
class OpenView(Secret):
    """An open view shows a state with every card face up. Do not send one to a player during a
    game."""

    view: View
    """This is the ordinary :class:`View` of one viewer. When the open view is rendered as a
    picture, that viewer's side of the table appears at the bottom."""
    seats: tuple[Seat, Seat]
    """These are all the cards of A and of B."""
    special_pile: tuple[Special, ...]
    """These are the specials that nobody has drawn yet."""

    def _gist(self) -> str:
        view, (a, b) = self.view, self.seats
        return headline(view.round, view.phase, view.to_act, (a.score, b.score))

    def _repr_svg_(self) -> str:
        from ..svg import table

        return table(self)


def headline(round: int, phase: Phase, to_act: Player | None, scores: tuple[int, int]) -> str:
    """Summarize a position for a `repr`. The summary holds only public facts (rule K1)."""
    turn = "" if to_act is None else f", {to_act} to act"
    return f"round {round}, {phase}{turn}, {scores[A]}:{scores[B]}"
