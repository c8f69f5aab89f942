"""This module checks that the fields of a view that came from JSON agree with each other."""

from random import Random

from .._positions.sampling import sample_state
from .._values.cards import Card
from .._values.enums import ACTING, OVER
from .._values.errors import InvalidValueError
from .._values.views import OpenView, Seat, SeatView, View


def check_view(view: View) -> None:
    has_ended, has_result = view.phase is OVER, view.result is not None
    if view.is_over != has_ended or has_result != has_ended:
        raise InvalidValueError("the fields phase, is_over and result contradict each other")
    if view.phase in ACTING or view.to_act is not None or view.legal_actions:
        sample_state(view, Random(0))  # This raises an error if no state has this view.


def check_open_view(opened: OpenView) -> None:
    if not all(map(_fits, opened.seats, opened.view.seats)):
        raise InvalidValueError("the cards, scores or claims in seats contradict view.seats")
    brothers = [card for seat in opened.seats for card in _brothers_of(seat)]
    if len(set(brothers)) < len(brothers):
        raise InvalidValueError("a brother lies in two places")
    if len(opened.special_pile) != opened.view.special_pile_size:
        raise InvalidValueError("the length of special_pile differs from view.special_pile_size")


def _fits(seat: Seat, seen: SeatView) -> bool:
    return (
        len(seat.hand) == seen.hand_size
        and len(seat.draw_pile) == seen.draw_pile_size
        and seat.won == seen.won
        and seat.score == seen.score
        and seat.claim == seen.claim
    )


def _brothers_of(seat: Seat) -> list[Card]:
    on_the_table = [seat.card] if seat.card else []
    return [*seat.hand, *seat.draw_pile, *seat.won, *on_the_table]
