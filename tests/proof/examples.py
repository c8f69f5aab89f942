"""This module provides states and moves from real games.

If the proof fails only on proxies, the code may still be wrong. We then run it on these examples.
"""

from contextlib import suppress
from itertools import islice
from random import Random

import z3

import nostra
from nostra._formulas.terms import flat
from nostra._prover.obligations import M, S
from nostra.spec._numbers import numbers_of

from .material import arguments_of

MOST_STEPS = 100
MANY_SPECIALS = {"plus_cards": 4, "minus_cards": 4, "swap_cards": 4}
RULES = nostra.STANDARD, nostra.Rules(special_window="sealed", **MANY_SPECIALS)


def examples():
    """Return the steps of two random games, each as values for the variables of `S` and `M`."""
    found = []
    for rules in RULES:
        # The package may be faulty, so a game may crash, or never end.
        with suppress(Exception):
            for state, move in islice(_steps(rules), MOST_STEPS):
                values = flat((tuple(numbers_of(state)), arguments_of(move)))
                pairs = zip(flat((S, M)), values, strict=True)
                found.append([(term, value) for term, value in pairs if _is_variable(term)])
    return found


def _steps(rules):
    state, rng = nostra.initial_state(rules), Random(0)
    while not state.is_over:
        actions = nostra.legal_actions(state)
        move = rng.choice(actions) if actions else nostra.sample_chance(state, rng)
        yield state, move
        state = nostra.apply(state, move)


def _is_variable(term):
    return term.decl().kind() == z3.Z3_OP_UNINTERPRETED


def model_of(values):
    model = z3.Model()
    for variable, value in values:
        model.update_value(variable, value)
    return model
