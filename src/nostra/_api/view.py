"""A state and its moves, as one viewer sees them."""

from typing import SupportsIndex

from .._rulebook import knowledge
from .._rulebook.knowledge import seen_by, view_at
from .._rulebook.legal import out_of_turn, why_not_open
from .._values.cards import Card
from .._values.checks import as_viewer, instance
from .._values.enums import Reason, Special
from .._values.events import Event
from .._values.moves import Action, Move
from .._values.views import OpenView, View
from .state import State
from .transitions import apply_and_tell, not_a_move


def view_of(state: State, viewer: SupportsIndex | None) -> View:
    """What a viewer may know of a state.

    :param state: any state.
    :param viewer: a player, or ``None`` for a spectator.
    :return: a view that is safe to send to that viewer.
    """
    return view_at(instance("state", state, State)._table, as_viewer(viewer))


def open_view(state: State, viewer: SupportsIndex | None = None) -> OpenView:
    """A state with every card face up.

    :param state: any state.
    :param viewer: the player whose side is near, or ``None`` for a spectator's place.
    :return: a value that holds every secret but the seed.
    """
    return OpenView(view_of(state, viewer), state.seats, state.special_pile)


def events_of(state: State, move: Move, viewer: SupportsIndex | None) -> tuple[Event, ...]:
    """What a viewer sees happen when a move is made.

    :param state: the state before the move.
    :param move: as for :func:`apply`.
    :param viewer: a player, or ``None`` for a spectator.
    :return: the events, in order.
    :raises IllegalMoveError: if the rules do not allow the move now.
    """
    before, seer = instance("state", state, State), as_viewer(viewer)
    _, log = apply_and_tell(before, move)
    return tuple([seen_by(seer, event) for event in log])


def unseen_cards(view: View) -> tuple[Card, ...]:
    """The brothers that the viewer cannot place (K3). Some may be in their own draw pile.

    :param view: any viewer's.
    :return: those that are neither in sight nor remembered, youngest first.

    >>> unseen_cards(Game.new(seed=7, rules=Rules(brothers=2)).view(Player.A))
    (K1, K2)
    """
    return knowledge.unseen_brothers(instance("view", view, View))


def unseen_specials(view: View) -> tuple[Special, ...]:
    """The specials that the viewer cannot place (K3).

    :param view: any viewer's.
    :return: each copy that is neither in sight nor remembered, in the order of :class:`Special`.
    """
    return knowledge.unseen_specials(instance("view", view, View))


def why_illegal(view: View, action: Action) -> Reason | None:
    """Ask before playing, without the game.

    :param view: the view of the player who wants to act.
    :param action: what they want to do.
    :return: the reason for which :meth:`Game.play` would refuse it, or ``None``.

    >>> why_illegal(Game.new(seed=7).view(Player.A), Play(Card.parse("K12"), "older"))
    Reason.CARD_NOT_IN_HAND
    """
    instance("view", view, View)
    if not isinstance(action, Move):
        raise not_a_move("action", action)
    if reason := out_of_turn(view.phase, view.to_act, view.viewer):
        return reason
    return None if action in view.legal_actions else why_not_open(view.phase, action)
