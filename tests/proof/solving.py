"""Asks Z3 for examples. No rule of the game is here."""

import z3

# How long each try at a question may take. A search that is slow has mostly begun badly.
PATIENCE_MS = 3000, 6000, 12_000, 24_000, 48_000, 96_000
LONG = 20  # So many terms make a sum long.


class UndecidedError(BaseException):
    """The solver gave up."""


class Solver:
    """Long sums make Z3 slow, and most claims hold card by card. So a rough solver is asked first,
    to which each long sum is just some number. What has no example there has none at all."""

    def __init__(self, given):
        self.exact, self.rough = z3.SimpleSolver(), z3.SimpleSolver()
        self.exact.add(given)
        self.rough.add(roughly(given))

    def example(self, conditions, claim):
        """A model of all these, or else None and the conditions that it took to see that."""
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
    """The term, with an unknown for each long sum."""
    if (key := term.get_id()) not in _ROUGHLY:
        if z3.is_add(term) and term.num_args() >= LONG:
            rough = z3.Int(f"sum {key}")
        else:
            parts = term.children()
            rough_parts = [roughly(part) for part in parts]
            is_same = all(map(z3.eq, parts, rough_parts))
            rough = term if is_same else term.update(*rough_parts)
        _ROUGHLY[key] = rough, term  # The term's id stays in use.
    return _ROUGHLY[key][0]
