"""Compares the public API with the specification, one real state at a time.

It uses no proxy, contract or stand-in, so it would show a fault in those.
"""

from fractions import Fraction
from functools import cache

import attrs

import nostra
from nostra._formulas import actions
from nostra._formulas import state as spec
from nostra._formulas.events import heard
from nostra._formulas.knowledge import observe
from nostra._formulas.terms import flat
from nostra._prover.obligations import M, S, holds_in, step_of

from ..proof.material import ACTIONS_OF, arguments_of
from ..support import ALL_MOVES, VIEWERS
from .compiler import compiled
from .written import written, written_fields

is_initial = compiled(spec.initial(S), s=S)
satisfies_invariant = compiled(holds_in(S), s=S)
phase_of = compiled(S.phase, s=S)
VIEWS = [observe(S, viewer) for viewer in range(3)]
OBSERVED = [compiled(view, s=S) for view in VIEWS]


class CompiledAction:
    def __init__(self, action):
        step, inputs = step_of(action), {"s": S, "m": M}
        self.guard = compiled(step.guard, **inputs)
        self.odds = compiled((step.weight, step.out_of), **inputs)
        self.after = compiled(step.after, **inputs)
        self.when = compiled(tuple(told.when for told in step.events), **inputs)
        self.events = [
            (told, [compiled(tuple(heard(told, seer).values()), **inputs) for seer in range(3)])
            for told in step.events
        ]

    def told(self, s, m):
        due = (each for each, when in zip(self.events, self.when(s, m), strict=True) if when)
        return [(told, [facts(s, m) for facts in by_viewer]) for told, by_viewer in due]


COMPILED = {action: CompiledAction(action) for action in actions.ACTIONS}


@cache
def written_rules(rules):
    values = attrs.asdict(rules) | {
        "sealed": rules.special_window == "sealed",
        "printed_age": rules.dead_heat == "printed_age",
        "specials": nostra.initial_state(rules).special_pile,
    }
    return [n for name, shape in vars(S.rules).items() for n in written(values[name], shape)]


def written_state(state):
    """The specification's state variables, without the two that record the latest move."""
    ended = {"ending": None, "winner": None, "timed_out": None}
    if result := state.result:
        ended = {"ending": result.reason, "winner": result.winner, "timed_out": result.timed_out}
    numbers = list(written_rules(state.rules))
    for name, shape in list(vars(S).items())[1:-2]:
        numbers += written(ended[name] if name in ended else getattr(state, name), shape, name)
    return tuple(numbers)


def written_move(move):
    return [term.py_value() for term in flat(arguments_of(move))]


MOVES = {move: (written_move(move), ACTIONS_OF[type(move)]) for move in ALL_MOVES}
NO_MOVE = [0] * len(flat(M))


def check_state(state):
    """Check the state and every move, legal or not, and return the states that they lead to."""
    s, odds, successors = written_state(state), {}, []
    assert satisfies_invariant(s) == (True,), state
    for move, (m, candidates) in MOVES.items():
        allowed = [action for action in candidates if COMPILED[action].guard(s, m)[0]]
        try:
            successor = nostra.apply(state, move)
        except nostra.IllegalMoveError:
            assert allowed == [], (state, move)
            continue
        assert len(allowed) == 1, (state, move)
        check_move(state, s, move, COMPILED[allowed[0]], successor)
        successors.append(successor)
        if not isinstance(move, nostra.Forfeit):
            by_chance = allowed[0] in actions.BY_CHANCE
            odds[move] = Fraction(*COMPILED[allowed[0]].odds(s, m)) if by_chance else None
    choices = tuple(move for move in odds if odds[move] is None)
    assert nostra.legal_actions(state) == choices, state
    assert nostra.chance_outcomes(state) == tuple(each for each in odds.items() if each[1]), state
    for viewer, shape, observed in zip(VIEWERS, VIEWS, OBSERVED, strict=True):
        view = nostra.view_of(state, viewer)
        assert tuple(written(view, shape)) == observed(s), view
        assert view.legal_actions == (choices if viewer is state.to_act else ()), view
    return successors


def check_move(state, s, move, action, successor):
    m, verdict = MOVES[move][0], COMPILED[actions.verdict]
    t, told = action.after(s, m), action.told(s, m)
    if verdict.guard(t, NO_MOVE)[0]:
        t, told = verdict.after(t, NO_MOVE), told + verdict.told(t, NO_MOVE)
    assert written_state(successor) == t[:-2], (state, move)
    for number, viewer in enumerate(VIEWERS):
        log = nostra.events_of(state, move, viewer)
        assert [type(event).__name__ for event in log] == [each.name for each, _ in told]
        for event, (each, facts) in zip(log, told, strict=True):
            assert tuple(written_fields(event, each.facts)) == facts[number], (state, event)
