"""What the adapters share: the observation, the numbers of actions, and the reward."""

from collections.abc import Iterable
from typing import SupportsIndex

from .._api.transitions import initial_state
from .._api.view import view_of
from .._values.cards import DECK, MAX_AGE, Card, rank_of
from .._values.checks import between
from .._values.enums import CLAIMS, PLAYERS, SPECIALS, A, Phase, Special
from .._values.moves import ACTIONS, Action
from .._values.result import Result
from .._values.rules import MAX_COPIES
from .._values.views import SeatView, View

NUMBERS = {action: number for number, action in enumerate(ACTIONS)}
_PHASES = tuple(Phase)
_MAX_SPECIALS = MAX_COPIES * len(SPECIALS)


def action_of(number: SupportsIndex) -> Action:
    return ACTIONS[between("action", number, 0, len(ACTIONS) - 1)]


def rewards(result: Result | None) -> list[float]:
    winner = result.winner if result else None
    return [0.0 if winner is None else 1.0 if winner is player else -1.0 for player in PLAYERS]


def encode(view: View) -> list[float]:
    return [number for part in parts(view).values() for number in part]


def parts(view: View) -> dict[str, list[float]]:
    """Numbers from 0 to 1. Of the two players the viewer comes first, or else A."""
    me, rules = view.viewer or A, view.rules
    return {
        "viewer": _one_hot(view.viewer, PLAYERS),
        "phase": _one_hot(view.phase, _PHASES),
        "leader": _one_hot(view.leader, (me, me.other)),
        "to_act": _one_hot(view.to_act, (me, me.other)),
        "round": [view.round / rules.max_rounds if rules.max_rounds else 0.0],
        "hand": _brothers(view.hand),
        "specials": _specials(view.specials),
        "special_pile_size": [view.special_pile_size / _MAX_SPECIALS],
        "special_discard": _specials(view.special_discard),
        "own_seat": _seat(view.seats[me], rules.total_points),
        "other_seat": _seat(view.seats[me.other], rules.total_points),
    }


def _seat(seat: SeatView, total_points: int) -> list[float]:
    return [
        seat.hand_size / MAX_AGE,
        seat.draw_pile_size / MAX_AGE,
        seat.special_count / _MAX_SPECIALS,
        seat.score / total_points,
        *_brothers(seat.won),
        *_brothers(seat.known_cards),
        *_specials(seat.known_specials),
        *_one_hot(seat.claim, CLAIMS),
        *_brothers([seat.card] if seat.card else []),
        *_one_hot(seat.special, SPECIALS),
    ]


def _one_hot(value: object, values: Iterable[object]) -> list[float]:
    return [float(value is each) for each in values]


def _brothers(cards: Iterable[Card]) -> list[float]:
    flags = [0.0] * len(DECK)
    for card in cards:
        flags[rank_of(card)] = 1.0
    return flags


def _specials(specials: tuple[Special, ...]) -> list[float]:
    return [specials.count(special) / MAX_COPIES for special in SPECIALS]


SIZE = len(encode(view_of(initial_state(), None)))
