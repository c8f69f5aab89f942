"""This module lists edge cases, which we call corners.

Random games rarely reach them, and another implementation of the rules is likely to get them wrong.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from nostra import STANDARD, EndReason, Phase, Rules, Seat, Special, SpecialWindow, State


class Corner(StrEnum):
    ASKED_AGAIN = "the leader is asked again"
    SEALED_CONTEST = "a sealed contest"
    KNOWN_PLAYED = "a returned special is played"
    KNOWN_SEALED = "a returned special lies sealed"
    TWO_KNOWN = "two returned specials"
    NO_SPECIAL_LEFT = "no special is left to draw"
    ROBE_FIRST = "the robe decides before the printed age"
    HIGHEST_AGE = "an age of 18"
    AGE_OF_ZERO = "an age of 0"
    LOWEST_AGE = "an age of -5"
    CLAMPED_UP = "an age is clamped up to 1"
    CLAMPED_DOWN = "an age is clamped down in a small deck"
    SPECIAL_BACK_IN_ORDER = "a lost contest puts a special between two others"
    MAJORITY_AT_THE_LIMIT = "a majority in the last round"
    LAST_CARD_AT_THE_LIMIT = "the last card in the last round"
    TIMEOUT = "a timeout"
    FORFEIT_OF_A_WIN = "a forfeit of a clinched game"
    FORFEIT_WITH_A_SPECIAL = "a forfeit with a special on the table"
    FORFEIT_WITH_A_KNOWN = "a forfeit with a returned special sealed"
    FORFEIT_AFTER_A_PASS = "a forfeit after a sealed pass"
    FORFEIT_SORTS_A_BROTHER = "a forfeit puts a brother between two others"
    FORFEIT_SORTS_A_SPECIAL = "a forfeit puts a special between two others"


_EXTREME_AGES = {18: Corner.HIGHEST_AGE, 0: Corner.AGE_OF_ZERO, -5: Corner.LOWEST_AGE}
_MANY = {"plus_cards": 4, "minus_cards": 4, "swap_cards": 4}
_SEALED = {"special_window": "sealed", **_MANY}
_ONLY_PLUS = {"plus_cards": 4, "minus_cards": 0, "swap_cards": 0}
_ONLY_MINUS = {"plus_cards": 0, "minus_cards": 4, "swap_cards": 0}
# These house rules make each edge case more likely.
HOUSE_FOR: dict[Corner, dict[str, Any]] = {
    **dict.fromkeys(Corner, _MANY),
    Corner.SEALED_CONTEST: _SEALED,
    Corner.KNOWN_SEALED: _SEALED,
    Corner.NO_SPECIAL_LEFT: {"brothers": 4, "plus_cards": 0, "minus_cards": 0},
    Corner.ROBE_FIRST: {"brothers": 4, "dead_heat": "printed_age", "die_faces": 2, "swap_cards": 0},
    Corner.HIGHEST_AGE: _ONLY_PLUS,
    Corner.AGE_OF_ZERO: _ONLY_MINUS,
    Corner.LOWEST_AGE: _ONLY_MINUS,
    Corner.CLAMPED_UP: {"brothers": 5, "clamp_ages": True, **_ONLY_MINUS},
    Corner.CLAMPED_DOWN: {"brothers": 5, "clamp_ages": True, **_ONLY_PLUS},
    Corner.MAJORITY_AT_THE_LIMIT: {"brothers": 3, "max_rounds": 2, "end_at_majority": True},
    Corner.LAST_CARD_AT_THE_LIMIT: {"brothers": 2, "max_rounds": 2, "end_at_majority": True},
    Corner.FORFEIT_OF_A_WIN: {"brothers": 4},
    Corner.FORFEIT_WITH_A_KNOWN: _SEALED,
    Corner.FORFEIT_AFTER_A_PASS: _SEALED,
}
# Random players spend their specials too soon to reach these edge cases.
NEED_EVERY_KIND = Corner.SPECIAL_BACK_IN_ORDER, Corner.FORFEIT_SORTS_A_SPECIAL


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
        if len(new.known_specials) > len(old.known_specials) and _has_special_in_the_middle(old):
            yield Corner.SPECIAL_BACK_IN_ORDER


def corners_of_an_age(age: int, unclamped: int, rules: Rules) -> Iterator[Corner]:
    """Yield the edge cases of an age that a plus or a minus has changed."""
    if age in _EXTREME_AGES:
        yield _EXTREME_AGES[age]
    if age > unclamped:
        yield Corner.CLAMPED_UP
    if age < unclamped and rules.brothers < STANDARD.brothers:
        yield Corner.CLAMPED_DOWN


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
    if any(map(_has_brother_in_the_middle, before.seats)):
        yield Corner.FORFEIT_SORTS_A_BROTHER
    if any(map(_has_special_in_the_middle, before.seats)):
        yield Corner.FORFEIT_SORTS_A_SPECIAL


# If such a card returns to its hand, a port that adds it at either end gets the order wrong.
def _has_brother_in_the_middle(seat: Seat) -> bool:
    return bool(seat.card and seat.hand and seat.hand[0] < seat.card < seat.hand[-1])


def _has_special_in_the_middle(seat: Seat) -> bool:
    return seat.special is Special.MINUS and {Special.PLUS, Special.SWAP} <= set(seat.specials)


def _is_sealed(state: State) -> bool:
    return state.phase is Phase.SPECIAL and state.rules.special_window is SpecialWindow.SEALED


def _has_a_known_special_sealed(state: State) -> bool:
    return _is_sealed(state) and any(seat.special in seat.known_specials for seat in state.seats)
