"""Runs a Python function along every path that a condition allows. No rule of the game is here.

A proxy asks `branch` whenever Python needs a yes or no. The function is run again from the start
for each path, with the earlier answers given anew.
"""

from collections import defaultdict

import z3

TIMEOUT_MS = 120_000  # For each question.


class Undecided(BaseException):
    """The solver gave up. It is no Exception, so that the code under proof cannot catch it."""


class Explorer:
    current = None

    def __init__(self, given):
        self.solver = z3.SimpleSolver()
        self.solver.set(timeout=TIMEOUT_MS)
        self.solver.add(given)
        self.lemmas = defaultdict(list)

    def example(self, conditions, *claims):
        """A model of all these and what is given. If there is none, `core` has the conditions
        that the solver needed to see that."""
        self.solver.push()
        self.solver.add(*claims)
        answer = self.solver.check(*conditions)
        if answer == z3.unknown:
            raise Undecided(self.solver.reason_unknown())
        model = self.solver.model() if answer == z3.sat else None
        self.core = [] if answer == z3.sat else list(self.solver.unsat_core())
        self.solver.pop()
        return model

    def paths(self):
        """Yields once for each path. `model` is then an example of it."""
        Explorer.current = self
        first = self.example([])
        self.pending = [] if first is None else [([], first)]
        while self.pending:
            self.answers, self.model = self.pending.pop()
            self.conditions, self.settled = [], {}
            yield

    def branch(self, condition):
        key = condition.get_id()
        if key not in self.settled:
            if len(self.conditions) == len(self.answers):
                # The example goes one way. If another goes the other, that is a path for later.
                answer = self.holds_in_example(condition)
                other_way = z3.Not(condition) if answer else condition
                if (model := self.example(self.conditions, other_way)) is not None:
                    self.pending.append(([*self.answers, not answer], model))
                self.answers.append(answer)
            answer = self.answers[len(self.conditions)]
            self.conditions.append(condition if answer else z3.Not(condition))
            self.settled[key] = answer, condition  # Keeping the term keeps its id in use.
        return self.settled[key][0]

    def holds_in_example(self, claim):
        return z3.is_true(self.model.eval(claim, model_completion=True))

    def is_known(self, claim):
        """Whether an earlier path proved the claim from conditions that this one shares."""
        here = {condition.get_id() for condition in self.conditions}
        return any(core <= here for core, _ in self.lemmas[claim.get_id()])

    def counterexample(self, claim, depth=0):
        """A model of this path in which the claim fails, or None. Parts are tried one by one."""
        if depth and z3.is_and(claim):
            found = (self.counterexample(part, depth - 1) for part in claim.children())
            return next((model for model in found if model is not None), None)
        if z3.is_true(claim) or self.is_known(claim):
            return None
        if (model := self.example(self.conditions, z3.Not(claim))) is None:
            core = {condition.get_id() for condition in self.core}
            self.lemmas[claim.get_id()].append((core, (claim, self.core)))
        return model


def branch(condition):
    return condition if isinstance(condition, bool) else Explorer.current.branch(condition)


def choose(term, values):
    """The real value that the term stands for: `values` has one for each number."""
    return next(value for number, value in enumerate(values) if branch(term == number))
