"""This module lists edge cases, which we call corners.

Random games rarely reach them, and another implementation of the rules is likely to get them wrong.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from nostra import EndReason, Phase, SpecialWindow, State


class Corner(StrEnum):
    ASKED_AGAIN = "the leader is asked again"
    SEALED_CONTEST = "a sealed contest"
    KNOWN_PLAYED = "a returned special is played"
    KNOWN_SEALED = "a returned special lies sealed"
    TWO_KNOWN = "two returned specials"
    NO_SPECIAL_LEFT = "no special is left to draw"
    ROBE_FIRST = "the robe decides before the printed age"
    MAJORITY_AT_THE_LIMIT = "a majority in the last round"
    LAST_CARD_AT_THE_LIMIT = "the last card in the last round"
    TIMEOUT = "a timeout"
    FORFEIT_OF_A_WIN = "a forfeit of a clinched game"
    FORFEIT_WITH_A_SPECIAL = "a forfeit with a special on the table"
    FORFEIT_WITH_A_KNOWN = "a forfeit with a returned special sealed"
    FORFEIT_AFTER_A_PASS = "a forfeit after a sealed pass"


_MANY = {"plus_cards": 4, "minus_cards": 4, "swap_cards": 4}
_SEALED = {"special_window": "sealed", **_MANY}
# These house rules make each edge case more likely.
HOUSE_FOR: dict[Corner, dict[str, Any]] = {
    **dict.fromkeys(Corner, _MANY),
    Corner.SEALED_CONTEST: _SEALED,
    Corner.KNOWN_SEALED: _SEALED,
    Corner.NO_SPECIAL_LEFT: {"brothers": 4, "plus_cards": 0, "minus_cards": 0},
    Corner.ROBE_FIRST: {"brothers": 4, "dead_heat": "printed_age", "die_faces": 2, "swap_cards": 0},
    Corner.MAJORITY_AT_THE_LIMIT: {"brothers": 3, "max_rounds": 2, "end_at_majority": True},
    Corner.LAST_CARD_AT_THE_LIMIT: {"brothers": 2, "max_rounds": 2, "end_at_majority": True},
    Corner.FORFEIT_OF_A_WIN: {"brothers": 4},
    Corner.FORFEIT_WITH_A_KNOWN: _SEALED,
    Corner.FORFEIT_AFTER_A_PASS: _SEALED,
}


def corners_between(before: State, after: State) -> Iterator[Corner]:
    """Yield the edge cases of a move that can be seen only by comparing the states before and after
    it."""
    result = after.result
    if result and result.reason is EndReason.FORFEIT:
        yield from _of_a_forfeit(before, after)
        return
    if result and after.round == after.rules.max_rounds:
        if result.reason is EndReason.MAJORITY:
            yield Corner.MAJORITY_AT_THE_LIMIT
        if result.reason is EndReason.LAST_CARD:
            yield Corner.LAST_CARD_AT_THE_LIMIT
    if before.to_act is before.leader and any(seat.special for seat in before.seats):
        yield Corner.ASKED_AGAIN
    if _has_a_known_special_sealed(after):
        yield Corner.KNOWN_SEALED
    for old, new in zip(before.seats, after.seats, strict=True):
        if len(new.known_specials) < len(old.known_specials):
            yield Corner.KNOWN_PLAYED
        if len(set(new.known_specials)) > len(set(old.known_specials)) > 0:
            yield Corner.TWO_KNOWN


def _of_a_forfeit(before: State, after: State) -> Iterator[Corner]:
    if after.result and after.result.timed_out:
        yield Corner.TIMEOUT
    if after.result and before.clinched not in (None, after.result.winner):
        yield Corner.FORFEIT_OF_A_WIN
    has_leader_chosen = before.to_act is not before.leader and all(s.specials for s in before.seats)
    if any(seat.special for seat in before.seats):
        yield Corner.FORFEIT_WITH_A_SPECIAL
    elif _is_sealed(before) and has_leader_chosen:
        yield Corner.FORFEIT_AFTER_A_PASS
    if _has_a_known_special_sealed(before):
        yield Corner.FORFEIT_WITH_A_KNOWN


def _is_sealed(state: State) -> bool:
    return state.phase is Phase.SPECIAL and state.rules.special_window is SpecialWindow.SEALED


def _has_a_known_special_sealed(state: State) -> bool:
    return _is_sealed(state) and any(seat.special in seat.known_specials for seat in state.seats)
