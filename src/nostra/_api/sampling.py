"""From a view back to a state that could lie behind it."""

from random import Random
from typing import TypeVar

from .._rulebook.knowledge import (
    hidden_brothers,
    is_sealed,
    lies_face_down,
    unseen_brothers,
    unseen_specials,
)
from .._values.cards import Card
from .._values.checks import check_rng, instance
from .._values.enums import ACTING, PLAYERS, Player, Special
from .._values.errors import InvalidValueError
from .._values.views import Seat, SeatView, View
from .rewinding import state_of
from .state import State
from .view import view_of

_T = TypeVar("_T")


def sample_state(view: View, rng: Random) -> State:
    """Return a complete state for a view, with the hidden cards filled in at random.

    This is called determinization. Every arrangement of the hidden cards is equally likely. If the
    opponent has made a :term:`sealed` choice of special, each of their legal choices is equally
    likely too. The sample ignores what the opponent's play suggests about their cards.

    :param view: a view in which a player is to act.
    :param rng: the random number generator to use.
    :return: a random state whose view for that viewer is exactly the given one.
    :raises InvalidValueError: if no player is to act, or no state has this view.
    """
    instance("view", view, View)
    check_rng(rng)
    if view.phase not in ACTING:
        raise InvalidValueError(
            f"a player must be to act in the view, but its phase is {view.phase}"
        )
    if view.to_act is None or view.leader is None:
        raise InvalidValueError(f"a view in phase {view.phase} needs a leader and a player to act")
    brothers, specials = list(unseen_brothers(view)), list(unseen_specials(view))
    rng.shuffle(brothers)
    rng.shuffle(specials)
    a, b = (_guess(view, player, brothers, specials, rng) for player in PLAYERS)

    # A view may have come from a file, so the guess must prove that it is a position.
    state = state_of(view.rules, view.round, view.leader, view.to_act, (a, b), view.special_discard)
    if state.phase is not view.phase or state.to_act is not view.to_act:
        why = f"the turn or the cards on the table do not fit phase {view.phase}"
        raise InvalidValueError(f"this view is impossible: {why}")
    if (implied := view_of(state, view.viewer)) != view:
        why = f"{_first_difference(view, implied)} is out of order or does not fit the rest"
        raise InvalidValueError(f"this view is impossible: {why}")
    return state


def _guess(
    view: View, player: Player, brothers: list[Card], specials: list[Special], rng: Random
) -> Seat:
    """Fill a player's hidden places from the unseen cards, which are used up."""
    seat = view.seats[player]
    card, hand, draw_pile = _guess_brothers(view, player, brothers, rng)
    special, held = _guess_specials(view, player, specials, rng)
    return Seat(
        hand=hand,
        draw_pile=draw_pile,
        won=seat.won,
        score=seat.score,
        specials=held,
        known_cards=seat.known_cards,
        known_specials=seat.known_specials,
        card=card,
        claim=seat.claim,
        special=special,
    )


def _guess_brothers(
    view: View, player: Player, unseen: list[Card], rng: Random
) -> tuple[Card | None, tuple[Card, ...], tuple[Card, ...]]:
    """The brother on the table, the hand and the draw pile."""
    seat = view.seats[player]
    hidden = [card for card in seat.known_cards if card not in (*view.hand, seat.card)]
    top_up(hidden, hidden_brothers(view, player), unseen)
    rng.shuffle(hidden)
    card = hidden.pop() if lies_face_down(seat) and hidden else seat.card
    if player is view.viewer:
        return card, view.hand, tuple(hidden)
    return card, tuple(hidden[: seat.hand_size]), tuple(hidden[seat.hand_size :])


def _guess_specials(
    view: View, player: Player, unseen: list[Special], rng: Random
) -> tuple[Special | None, tuple[Special, ...]]:
    """The special on the table, and those held."""
    seat = view.seats[player]
    if player is view.viewer:
        return seat.special, view.specials
    special, held = seat.special, list(seat.known_specials)
    top_up(held, seat.special_count, unseen)
    has_chosen = player is view.leader and player is not view.to_act
    if is_sealed(view) and has_chosen:
        special = rng.choice([*sorted(set(held)), None])
        if special is not None:
            held.remove(special)
    return special, tuple(held)


def top_up(cards: list[_T], size: int, unseen: list[_T]) -> None:
    while unseen and len(cards) < size:
        cards.append(unseen.pop())


def _first_difference(view: View, implied: View) -> str:
    for player in PLAYERS:
        if fields := _differences(view.seats[player], implied.seats[player]):
            return f"seats[{player.value}].{fields[0]}"
    return _differences(view, implied)[0]


def _differences(given: SeatView | View, right: SeatView | View) -> list[str]:
    return [name for name in given.__match_args__ if getattr(given, name) != getattr(right, name)]
