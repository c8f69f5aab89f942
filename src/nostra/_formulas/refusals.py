"""This module says why a move is refused. The reasons have the same names as the package's."""

from collections.abc import Sequence

from z3 import If

from . import actions as do
from .actions import Action
from .state import (
    AGE_ROLL,
    CONTEST,
    DEAL,
    DRAW,
    DRAW_SPECIAL,
    FOLLOW,
    LEAD,
    NONE,
    OPENING_ROLL,
    OVER,
    SPECIAL,
    State,
)
from .terms import NOBODY, Term

GAME_OVER, STALE, NOT_YOUR_TURN, WRONG_PHASE = 1, 2, 3, 4
CARD_NOT_IN_HAND, SPECIAL_NOT_HELD, IMPOSSIBLE_CHANCE = 5, 6, 7

# This maps each kind of move to the phase that allows it, and to the reason for refusing it if its
# card or roll is not available. A forfeit is the exception. It is allowed in every phase but
# `OVER`, so its entry holds `OVER` and the reason `GAME_OVER`.
WAITS_FOR: dict[Action, tuple[int, int]] = {
    do.deal: (DEAL, IMPOSSIBLE_CHANCE),
    do.draw: (DRAW, IMPOSSIBLE_CHANCE),
    do.opening_roll: (OPENING_ROLL, IMPOSSIBLE_CHANCE),
    do.lead: (LEAD, CARD_NOT_IN_HAND),
    do.follow: (FOLLOW, CARD_NOT_IN_HAND),
    do.choose: (SPECIAL, SPECIAL_NOT_HELD),
    do.contest: (CONTEST, IMPOSSIBLE_CHANCE),
    do.age_roll: (AGE_ROLL, IMPOSSIBLE_CHANCE),
    do.draw_special: (DRAW_SPECIAL, IMPOSSIBLE_CHANCE),
    do.forfeit: (OVER, GAME_OVER),
}


def refusal(s: State, actions: Sequence[Action], is_allowed: Term) -> Term:
    """Why a move is refused. This function gives one of three kinds of reason: the game is over,
    the game is in the wrong phase, or the card or number is not available. The parameter
    ``actions`` lists what the move could mean. For example, playing a brother could mean ``lead``
    or ``follow``."""
    reason = WRONG_PHASE
    for phase, amiss in (WAITS_FOR[action] for action in actions):
        reason = If(s.phase == phase, amiss, reason)
    return If(is_allowed, NONE, If(s.phase == OVER, GAME_OVER, reason))


def refusal_by_host(s: State, is_stale: Term, otherwise: Term) -> Term:
    """Stale moves. A move is stale if the player chose it in an earlier position. It is refused for
    that reason, unless the game is over."""
    return If(s.phase == OVER, GAME_OVER, If(is_stale, STALE, otherwise))


def refusal_to(s: State, viewer: int, otherwise: Term) -> Term:
    """Out of turn. A viewer who is not to act is told that it is not their turn, whatever else is
    wrong with their card."""
    if viewer == NOBODY:
        return NOT_YOUR_TURN
    return If(s.to_act == viewer, otherwise, NOT_YOUR_TURN)
