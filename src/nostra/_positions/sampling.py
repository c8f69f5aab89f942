"""This module samples a complete state that is consistent with a view, by assigning the hidden
cards at random. This is known as determinization."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from .._api.state import State
from .._api.transitions import apply, legal_actions
from .._api.view import view_of
from .._rulebook.knowledge import (
    hidden_brothers,
    is_sealed,
    lies_face_down,
    unseen_brothers,
    unseen_specials,
)
from .._values.cards import Card
from .._values.checks import check_rng, instance
from .._values.enums import ACTING, PLAYERS, SPECIAL, A, B, Player, Special
from .._values.errors import InvalidValueError
from .._values.moves import Action
from .._values.views import Seat, SeatView, View
from .rewinding import rewind_seats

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
    state, actions = guess_round(view, brothers, specials, rng)
    for action in actions:
        # The view does not show the opponent's sealed choice, so we pick one of their legal
        # choices.
        is_hidden = is_sealed(view) and state.phase is SPECIAL and state.to_act is not view.viewer
        state = apply(state, rng.choice(legal_actions(state)) if is_hidden else action)

    # A view that was loaded from a file may be inconsistent, so we check that the sampled state
    # really produces this view.
    if state.phase is not view.phase or state.to_act is not view.to_act:
        why = f"the turn or the cards on the table do not fit phase {view.phase}"
        raise InvalidValueError(f"this view is impossible: {why}")
    if (implied := view_of(state, view.viewer)) != view:
        why = f"{_first_difference(view, implied)} is out of order or does not fit the rest"
        raise InvalidValueError(f"this view is impossible: {why}")
    return state


def guess_round(
    view: View, brothers: list[Card], specials: list[Special], rng: Random
) -> tuple[State, list[Action]]:
    """Guess the cards that the view hides. Return the state at the start of the current round, and
    the actions that have been played since then.

    The lists `brothers` and `specials` hold the cards that the viewer has not seen. We pop each
    guessed card from the end of its list, so both lists are modified.
    """

    def guess(player: Player) -> Seat:
        seat = view.seats[player]
        hidden = [card for card in seat.known_cards if card not in (*view.hand, seat.card)]
        top_up(hidden, hidden_brothers(view, player), brothers)
        rng.shuffle(hidden)
        if player is view.viewer:
            return seat_with(view, player, [*view.hand, *hidden], view.specials)
        held = list(seat.known_specials)
        top_up(held, seat.special_count, specials)
        return seat_with(view, player, hidden, held)

    seats, leader = (guess(A), guess(B)), view.leader or A
    return rewind_seats(seats, view.rules, view.round, leader, view.to_act, view.special_discard)


def seat_with(
    view: View, player: Player, brothers: Sequence[Card], specials: Sequence[Special]
) -> Seat:
    """Build a player's full `Seat` from the view, and from the cards that we assume the player has.

    The cards in `brothers` fill the hand first, and then the draw pile. If the player has a
    face-down card on the table that the viewer cannot see, the last item of `brothers` is used as
    that card.
    """
    seat, unplayed = view.seats[player], list(brothers)
    card = unplayed.pop() if lies_face_down(seat) and unplayed else seat.card
    return Seat(
        hand=tuple(unplayed[: seat.hand_size]),
        draw_pile=tuple(unplayed[seat.hand_size :]),
        won=seat.won,
        score=seat.score,
        specials=tuple(specials),
        known_cards=seat.known_cards,
        known_specials=seat.known_specials,
        card=card,
        claim=seat.claim,
        special=seat.special,
    )


def top_up(cards: list[_T], size: int, unseen: list[_T]) -> None:
    """Move cards from the end of `unseen` to `cards`, until that list has the given size."""
    while unseen and len(cards) < size:
        cards.append(unseen.pop())


def _first_difference(view: View, implied: View) -> str:
    for player in PLAYERS:
        if fields := _differences(view.seats[player], implied.seats[player]):
            return f"seats[{player.value}].{fields[0]}"
    return _differences(view, implied)[0]


def _differences(given: SeatView | View, right: SeatView | View) -> list[str]:
    return [name for name in given.__match_args__ if getattr(given, name) != getattr(right, name)]
