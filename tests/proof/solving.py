"""This module asks Z3 for models, which we call examples. Nothing here is specific to Nostra."""

import z3

# These are the time limits for each attempt. A slow search has usually started badly, so we restart
# it with another seed.
PATIENCE_MS = 3000, 6000, 12_000, 24_000, 48_000, 96_000
LONG = 20  # A sum with at least this many terms counts as long.


class UndecidedError(BaseException):
    """The solver gave up."""


class Solver:
    """This wraps two Z3 solvers, a rough one and an exact one.

    Long sums make Z3 slow, and most claims do not depend on them. So we first ask the rough solver,
    which treats each long sum as an unknown number. If even that solver finds no example, there is
    none.
    """

    def __init__(self, given):
        self.exact, self.rough = z3.SimpleSolver(), z3.SimpleSolver()
        self.exact.add(given)
        self.rough.add(roughly(given))

    def example(self, conditions, claim):
        """Look for a model of the conditions and the claim.

        Return the model and an empty list. If there is none, return None and the conditions in the
        unsat core.
        """
        rough = [roughly(condition) for condition in conditions]
        model, needed = _ask(self.rough, rough, roughly(claim))
        if model is not None:
            model, needed = _ask(self.exact, conditions, claim)
        return model, [conditions[place] for place in needed]


def _ask(solver, conditions, claim):
    solver.push()
    solver.add(claim)
    trying = solver
    for seed, timeout in enumerate(PATIENCE_MS):
        trying.set(timeout=timeout, random_seed=seed)
        if (answer := trying.check(*conditions)) != z3.unknown:
            break
        trying = z3.SimpleSolver()
        trying.add(solver.assertions())
    else:
        raise UndecidedError("the solver finds no answer in time")
    model = trying.model() if answer == z3.sat else None
    core = set() if answer == z3.sat else {term.get_id() for term in trying.unsat_core()}
    solver.pop()
    return model, [place for place, term in enumerate(conditions) if term.get_id() in core]


_ROUGHLY = {}


def roughly(term):
    """Return a simpler version of the Z3 term, in which each sum of at least `LONG` operands is
    replaced with an unconstrained integer variable."""
    if (key := term.get_id()) not in _ROUGHLY:
        if z3.is_add(term) and term.num_args() >= LONG:
            rough = z3.Int(f"sum {key}")
        else:
            parts = term.children()
            rough_parts = [roughly(part) for part in parts]
            is_same = all(map(z3.eq, parts, rough_parts))
            rough = term if is_same else term.update(*rough_parts)
        _ROUGHLY[key] = rough, term  # We keep the term alive, so that Z3 does not reuse its id.
    return _ROUGHLY[key][0]
