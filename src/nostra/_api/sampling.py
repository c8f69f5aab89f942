"""From a view back to a state that could lie behind it."""

from random import Random
from typing import TypeVar

from .._rulebook.knowledge import unseen_brothers, unseen_specials
from .._values.cards import Card
from .._values.checks import check_rng, instance
from .._values.enums import ACTING, PLAYERS, SEALED, SPECIAL, Player, Special
from .._values.errors import InvalidValueError
from .._values.views import Seat, SeatView, View
from .sides import state_of
from .state import State
from .view import view_of

_T = TypeVar("_T")


def sample_state(view: View, rng: Random) -> State:
    """Guess what a viewer cannot see.

    Unknown cards are spread uniformly and a sealed choice is uniform over its legal actions, so
    this is a consistent guess and not the true odds.

    :param view: a view in which a player is to act.
    :param rng: the source of the guess.
    :return: a random state that gives exactly this view.
    :raises InvalidValueError: if no player is to act, or no state gives the view.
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
    if (state.phase, state.to_act) != (view.phase, view.to_act):
        why = f"the turn or the cards on the table do not fit phase {view.phase}"
        raise InvalidValueError(f"no state gives this view: {why}")
    if (implied := view_of(state, view.viewer)) != view:
        why = f"{_first_difference(view, implied)} is out of order or does not fit the rest"
        raise InvalidValueError(f"no state gives this view: {why}")
    return state


def _guess(
    view: View, player: Player, brothers: list[Card], specials: list[Special], rng: Random
) -> Seat:
    """Fill a player's hidden places from the unseen cards, which are used up."""
    seat, own = view.seats[player], player is view.viewer
    face_down = seat.claim is not None and seat.card is None
    in_hand = 0 if own else seat.hand_size
    hidden = [card for card in seat.known_cards if card not in (*view.hand, seat.card)]
    _top_up(hidden, face_down + in_hand + seat.draw_pile_size, brothers)
    rng.shuffle(hidden)
    card = hidden.pop() if face_down and hidden else seat.card

    held, special = list(view.specials if own else seat.known_specials), seat.special
    if not own:
        _top_up(held, seat.special_count, specials)
        is_sealed = view.phase is SPECIAL and view.rules.special_window is SEALED
        if is_sealed and player is view.leader and player is not view.to_act:
            special = rng.choice([*sorted(set(held)), None])
            if special is not None:
                held.remove(special)
    return Seat(
        hand=view.hand if own else tuple(hidden[:in_hand]),
        draw_pile=tuple(hidden[in_hand:]),
        won=seat.won,
        score=seat.score,
        specials=tuple(held),
        known_cards=seat.known_cards,
        known_specials=seat.known_specials,
        card=card,
        claim=seat.claim,
        special=special,
    )


def _top_up(cards: list[_T], size: int, unseen: list[_T]) -> None:
    while unseen and len(cards) < size:
        cards.append(unseen.pop())


def _first_difference(view: View, implied: View) -> str:
    parts: list[tuple[str, SeatView | View, SeatView | View]] = [
        (f"seats[{int(player)}].", view.seats[player], implied.seats[player]) for player in PLAYERS
    ]
    return next(
        prefix + name
        for prefix, given, right in [*parts, ("", view, implied)]
        for name in given.__match_args__
        if getattr(given, name) != getattr(right, name)
    )
