"""Compares the package with the specification, one state at a time.

The package's values are read through its public API and written as the specification's numbers.
"""

from fractions import Fraction
from functools import cache
from itertools import pairwise

from z3 import Int

import actions
import nostra
import state as spec
from counterexample import CARDS, CLAIMS, ENDINGS, PHASES, SPECIALS, VERDICTS
from knowledge import look_alike, observe
from obligations import TWIN_MOVE, M, S, holds_in, step_of
from terms import NOBODY

from ..support import ALL_MOVES, VIEWERS
from .compiler import compiled

VIEWER = Int("viewer")
is_initial = compiled(spec.initial(S), s=S)
satisfies_invariant = compiled(holds_in(S), s=S)
observed = compiled(observe(S, VIEWER), s=S, viewer=VIEWER)
phase_of = compiled(S.phase, s=S)


class CompiledAction:
    def __init__(self, action):
        step = step_of(action)
        self.action = action
        self.guard = compiled(step.guard, s=S, m=M)
        self.odds = compiled((step.weight, step.out_of), s=S, m=M)
        self.after = compiled(step.after, s=S, m=M)
        alike = look_alike(S, step, step_of(action, S, TWIN_MOVE), VIEWER)
        self.look_alike = compiled(alike, s=S, m=M, n=TWIN_MOVE, viewer=VIEWER)
        moves = (spec.Move().but(**arguments) for arguments in actions.ACTIONS[action])
        self.moves = [compiled(move)() for move in moves]


COMPILED = [CompiledAction(action) for action in actions.ACTIONS]
(VERDICT,) = (each for each in COMPILED if each.action is actions.verdict)
KINDS = {
    nostra.Deal: [actions.deal],
    nostra.Draw: [actions.draw],
    nostra.DrawSpecial: [actions.draw_special],
    nostra.RollOff: [actions.opening_roll, actions.contest],
    nostra.Roll: [actions.age_roll],
    nostra.Play: [actions.lead, actions.follow],
    nostra.PlaySpecial: [actions.choose],
    nostra.Pass: [actions.choose],
    nostra.Forfeit: [actions.forfeit],
}


@cache
def brothers(*cards):
    return tuple(list(map(str, cards)).count(card) for card in CARDS)


@cache
def specials(*held):
    return tuple(held.count(kind) for kind in SPECIALS)


def who(player):
    return NOBODY if player is None else int(player)


def claim_of(claim):
    return CLAIMS.index(claim or "none")


def outcome(result):
    return (ENDINGS.index(result.reason), who(result.winner)) if result else (spec.NONE, NOBODY)


def written_rules(rules):
    return (
        rules.special_window == "sealed",
        rules.dead_heat == "printed_age",
        rules.swap_changes_owner,
        rules.clamp_ages,
        rules.end_at_majority,
        rules.max_rounds or 0,
        rules.plus_cards,
        rules.minus_cards,
        rules.swap_cards,
        rules.brothers,
        rules.hand_size,
        rules.die_faces,
    )


def written_seat(seat):
    return (
        *brothers(*seat.draw_pile),
        *brothers(*seat.hand),
        *brothers(seat.card),
        *brothers(*seat.won),
        *brothers(*seat.known_cards),
        *specials(*seat.specials),
        *specials(seat.special),
        *specials(*seat.known_specials),
        claim_of(seat.claim),
        seat.score,
    )


def written_state(state):
    """The specification's state variables, without the two that record the latest move."""
    a, b = state.seats
    return (
        *written_rules(state.rules),
        PHASES.index(state.phase),
        state.round,
        who(state.leader),
        who(state.to_act or state.drawer),
        *written_seat(a),
        *written_seat(b),
        *brothers(*state.undealt),
        *specials(*state.special_pile),
        *specials(*state.special_discard),
        *outcome(state.result),
    )


def written_seat_view(seat):
    return (
        seat.hand_size,
        seat.draw_pile_size,
        seat.special_count,
        *brothers(*seat.won),
        seat.score,
        *brothers(*seat.known_cards),
        *specials(*seat.known_specials),
        claim_of(seat.claim),
        *brothers(seat.card),
        *specials(seat.special),
    )


def written_view(view):
    return (
        PHASES.index(view.phase),
        view.round,
        who(view.leader),
        who(view.to_act),
        *outcome(view.result),
        who(view.clinched),
        view.special_pile_size,
        *specials(*view.special_discard),
        *written_seat_view(view.seats[0]),
        *written_seat_view(view.seats[1]),
        *brothers(*view.hand),
        *specials(*view.specials),
    )


def written_move(move):
    return (
        *brothers(getattr(move, "card", None)),
        claim_of(getattr(move, "claim", None)),
        *specials(getattr(move, "special", None)),
        getattr(move, "a", getattr(move, "pips", 0)),
        getattr(move, "b", 0),
        who(getattr(move, "player", None)),
    )


MOVE_OF = {
    (action, written_move(move)): move for move in ALL_MOVES[::-1] for action in KINDS[type(move)]
}


def offered_by_package(state):
    """Each move with its probability, or with None if it is a player's choice."""
    forfeits = () if state.is_over else map(nostra.Forfeit, nostra.Player)
    choices = dict.fromkeys([*nostra.legal_actions(state), *forfeits])
    return choices | dict(nostra.chance_outcomes(state))


def check_state(state):
    """Check the state and every move out of it, and return the states that they lead to."""
    s = written_state(state)
    assert satisfies_invariant(s) == (True,), state
    for viewer in VIEWERS:
        view = nostra.view_of(state, viewer)
        assert written_view(view) == observed(s, (who(viewer),)), view

    allowed = [(each, m) for each in COMPILED for m in each.moves if each.guard(s, m)[0]]
    odds = {
        MOVE_OF[each.action, m]: (
            Fraction(*each.odds(s, m)) if each.action in actions.BY_CHANCE else None
        )
        for each, m in allowed
    }
    assert (odds, len(odds)) == (offered_by_package(state), len(allowed)), state
    for (action, m), (same_action, n) in pairwise(allowed):
        if action is same_action:
            check_telling_apart(state, s, action, m, n)
    return [check_move(state, s, each, m) for each, m in allowed]


def check_telling_apart(state, s, action, m, n):
    """A viewer can tell two moves apart exactly when the specification says so."""
    moves = MOVE_OF[action.action, m], MOVE_OF[action.action, n]
    successors = [nostra.apply(state, move) for move in moves]
    for viewer in VIEWERS:
        first, second = (
            (nostra.events_of(state, move, viewer), nostra.view_of(successor, viewer))
            for move, successor in zip(moves, successors, strict=True)
        )
        assert (first == second,) == action.look_alike(s, m, n, (who(viewer),)), (state, moves)


def check_move(state, s, action, m):
    move = MOVE_OF[action.action, m]
    t = action.after(s, m)
    if phase_of(t) == (spec.VERDICT,):
        t = VERDICT.after(t, VERDICT.moves[0])
    successor = nostra.apply(state, move)
    events = nostra.events_of(state, move, None)
    ended = [event for event in events if isinstance(event, nostra.RoundEnded)]
    judged = (VERDICTS.index(ended[0].verdict), ended[0].older is None) if ended else (0, False)
    assert (*written_state(successor), *judged) == t, (state, move)
    return successor
