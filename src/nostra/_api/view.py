"""These functions show a state and its moves as one viewer sees them."""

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
    """Return what a viewer may know of a state.

    :param state: any state.
    :param viewer: a player, or ``None`` for a spectator.
    :return: a view that is safe to send to that viewer.
    """
    return view_at(instance("state", state, State)._table, as_viewer(viewer))


def open_view(state: State, viewer: SupportsIndex | None = None) -> OpenView:
    """Return a view of a state in which every card is face up.

    :param state: any state.
    :param viewer: the player from whose side the table is shown, or ``None`` for a spectator.
    :return: an open view. It reveals every card, but not the seed.
    """
    return OpenView(view_of(state, viewer), state.seats, state.special_pile)


def events_of(state: State, move: Move, viewer: SupportsIndex | None) -> tuple[Event, ...]:
    """Return the events that a move would cause, as one viewer would see them.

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
    """Return the brothers whose place the viewer does not know (rule K3).

    Some of them may be in the viewer's own draw pile.

    :param view: the view of any viewer.
    :return: the brothers that are neither visible nor known, with the youngest first.

    >>> unseen_cards(Game.new(seed=7, rules=Rules(brothers=2)).view(Player.A))
    (K1, K2)
    """
    return knowledge.unseen_brothers(instance("view", view, View))


def unseen_specials(view: View) -> tuple[Special, ...]:
    """Return the specials whose place the viewer does not know (rule K3).

    :param view: the view of any viewer.
    :return: one item for each card that is neither visible nor known, in the order of
        :class:`Special`.
    """
    return knowledge.unseen_specials(instance("view", view, View))


def why_illegal(view: View, action: Action) -> Reason | None:
    """Tell why an action would be refused, without playing it.

    This needs only a view, so a client can check an action before it sends it.

    :param view: the view of the player who wants to act.
    :param action: the action to check.
    :return: the reason for which :meth:`Game.play` would refuse the action, or ``None`` if it is
        legal.

    >>> why_illegal(Game.new(seed=7).view(Player.A), Play(Card.parse("K12"), "older"))
    Reason.CARD_NOT_IN_HAND
    """
    instance("view", view, View)
    if not isinstance(action, Move):
        raise not_a_move("action", action)
    if reason := out_of_turn(view.phase, view.to_act, view.viewer):
        return reason
    return None if action in view.legal_actions else why_not_open(view.phase, action)
