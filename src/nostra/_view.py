"""What a viewer may know. Only what this module lets through reaches a player."""

from typing import SupportsIndex, final

from attrs import frozen

from ._cards import Card
from ._checks import as_viewer, instance
from ._enums import OVER, A, B, Claim, Phase, Player, Reason, Special
from ._events import CardDrawn, CardPlayed, Event, SpecialDrawn
from ._legality import GUARDS, actions_at, not_a_move, turn_fault
from ._masks import cards_in, mask_of, points_in
from ._moves import Action, Forfeit, Move
from ._piles import EMPTY, pile_of, specials_in
from ._result import Result
from ._rules import Rules
from ._state import State, headline
from ._table import Table, clincher
from ._transitions import make


# Without slots, a frozen class is built in half the time, and a host builds views all day.
@final
@frozen(slots=False)
class SeatView:
    """What a viewer sees of one player's side."""

    hand_size: int
    draw_pile_size: int
    special_count: int
    """Includes a sealed special until it shows."""
    won: tuple[Card, ...]
    score: int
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
@frozen(repr=False, slots=False)
class View:
    """All that one viewer may know of a state. It is safe to send to that viewer."""

    viewer: Player | None
    """``None`` for a spectator."""
    rules: Rules
    phase: Phase
    round: int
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
    special_pile_size: int
    special_discard: tuple[Special, ...]

    def __repr__(self) -> str:
        gist = headline(
            self.round, self.phase, self.to_act, (self.seats[A].score, self.seats[B].score)
        )
        held = " ".join(map(str, (*self.hand, *self.specials)))
        return f"<View for {self.viewer or 'a spectator'}: {gist}{held and ', holding ' + held}>"

    def _repr_svg_(self) -> str:
        from .svg import table  # Only when Jupyter asks.

        return table(self)


def view_of(state: State, viewer: SupportsIndex | None) -> View:
    """What the viewer may know of the state. The viewer ``None`` is a spectator."""
    return view_at(instance("state", state, State)._table, as_viewer(viewer))


def view_at(table: Table, viewer: Player | None) -> View:
    seats = a, b = _seat_view(table, A, viewer), _seat_view(table, B, viewer)
    return View(
        viewer,
        table.rules,
        table.phase,
        table.round,
        table.leader,
        table.to_act,
        table.phase is OVER,
        table.result,
        clincher(table.rules, a.score, b.score),
        # K2: the viewer's own cards, and nobody else's.
        () if viewer is None else cards_in(table.hands & table.owned[viewer]),
        () if viewer is None else specials_in(table.specials[viewer]),
        actions_at(table) if viewer is table.to_act else (),
        seats,
        len(table.special_pile),
        specials_in(table.special_discard),
    )


def _seat_view(table: Table, player: Player, viewer: Player | None) -> SeatView:
    own, play, special = table.owned[player], table.plays[player], table.played_specials[player]
    won, mine = table.won & own, player is viewer
    # K1, K3: of a hand or a face-down pile, only the size.
    return SeatView(
        (table.hands & own).bit_count(),
        (table.draw_piles & own).bit_count(),
        len(table.specials[player] if special is None else table.held_specials(player)),
        cards_in(won),
        points_in(won),
        cards_in(table.known_cards & own),
        specials_in(table.known_specials[player]),
        None if play is None else play.claim,
        play.card if play is not None and (mine or table.is_revealed()) else None,
        special if special is not None and (mine or not table.is_sealed()) else None,
    )


def events_of(state: State, move: Move, viewer: SupportsIndex | None) -> tuple[Event, ...]:
    """What the viewer sees happen when the move is applied to the state."""
    table, seer = instance("state", state, State)._table, as_viewer(viewer)
    log: list[Event] = []
    make(table.copy(), move, log)
    return tuple([seen_by(seer, event) for event in log])


def seen_by(viewer: Player | None, event: Event) -> Event:
    # K2: only its owner sees a card that is drawn or played face down.
    if type(event) is CardDrawn and event.player is not viewer:
        return CardDrawn(event.player, None)
    if type(event) is SpecialDrawn and event.player is not viewer:
        return SpecialDrawn(event.player, None)
    if type(event) is CardPlayed and event.player is not viewer:
        return CardPlayed(event.player, event.claim, None)
    return event


def why_illegal(view: View, action: Action) -> Reason | None:
    """The reason for which :meth:`Game.play` would refuse this viewer the action, if any."""
    instance("view", view, View)
    if not isinstance(action, Move):
        raise not_a_move("action", action)
    if reason := turn_fault(view.phase, view.to_act, view.viewer):
        return reason
    if isinstance(action, Forfeit):
        return Reason.WRONG_PHASE
    # The guards read nothing of a table but what the player who is to act can see.
    hand, specials = mask_of(view.hand), pile_of(view.specials)
    table = Table(view.rules, view.phase, EMPTY, to_act=view.to_act, hands=hand)
    table.owned, table.specials = (hand, hand), (specials, specials)
    return GUARDS[type(action)](table, action)
