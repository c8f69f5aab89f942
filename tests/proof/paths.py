"""This module runs a Python function along every path that its `if`s can take. Nothing here is
specific to Nostra.

Each path has an *example*, which is a Z3 model of one input that takes the path. Whenever Python
needs to know whether a formula is true, `branch` looks that up in the example. If some other input
would give the opposite answer, we queue a second path. A queued path runs the function again from
the start, and replays the earlier answers.
"""

from collections import defaultdict

import z3

from .solving import Solver, UndecidedError

# We give up after this many paths. If the limit is reached, the usual cause is a loop that counts
# up to a symbolic number.
MOST_PATHS = 5000


# These errors do not derive from Exception, so that the code under proof cannot catch them.
class ImpossibleError(BaseException):
    """No input satisfies the assumptions of this path."""


class FailedError(BaseException):
    """A proof obligation has already failed on this execution path, so there is no need to run the
    rest of the path."""


class UnfollowedError(BaseException):
    """The code does something that the proof cannot follow. It may still be right."""


class ForbiddenError(UnfollowedError):
    """The code does something that its contract forbids."""


class OutdatedError(BaseException):
    """The proof uses a parameter, a variable or a field that the code no longer has, or it lacks
    one that the code has gained."""


class Explorer:
    def __init__(self, given):
        self.solver = Solver(given)
        # This maps each proved claim to the sets of path conditions from which it followed.
        self.lemmas = defaultdict(list)
        # We keep these terms alive, because Z3 reuses the id of a term that has been freed.
        self.in_use = []

    def paths(self, first_example=None):
        """Yield once for each path. While a path runs, `self.model` is an example that takes it."""
        self.conditions = {}
        self.pending = [([], self.example() if first_example is None else first_example)]
        for _ in range(MOST_PATHS):
            if not self.pending:
                return
            self.script, self.model = self.pending.pop()
            self.conditions, self.answers, self.place = {}, {}, 0
            yield
        raise UndecidedError(f"there are more than {MOST_PATHS} paths")

    def decide(self, term, find_answer):
        """Return `find_answer(term)`, or replay the answer if an earlier path has already recorded
        one here."""
        key = term.get_id(), find_answer.__name__
        if key not in self.answers:
            if self.place == len(self.script):
                self.script.append((key, find_answer(term)))
                self.in_use.append(term)
            asked, self.answers[key] = self.script[self.place]
            if asked != key:
                raise UnfollowedError("it runs otherwise the second time")
            self.place += 1
        return self.answers[key]

    def branch(self, condition):
        if isinstance(condition, bool):
            return condition
        return self.go(*self.decide(condition, self.fork))

    def value_of(self, term):
        """Return the value of an integer term, and queue a path for each other value that it can
        have."""
        return self.go(*self.decide(term, self.spread))

    def go(self, answer, condition):
        self.conditions[condition.get_id()] = condition
        return answer

    def fork(self, condition):
        answer = self.holds_in_example(condition)
        yes, no = condition, z3.Not(condition)
        taken, left = (yes, no) if answer else (no, yes)
        if (model := self.counterexample(taken)) is not None:
            other_way = (condition.get_id(), "fork"), (not answer, left)
            self.pending.append(([*self.script, other_way], model))
        return answer, taken

    def spread(self, term):
        found, model = {}, self.model
        while model is not None:
            value = model.eval(term, model_completion=True).as_long()
            found[value] = term == value, model
            if len(found) > 100:
                raise UnfollowedError("it needs the very value of a number that has no bound")
            model = self.counterexample(z3.Or([taken for taken, _ in found.values()]))
        (answer, (taken, _)), *others = found.items()
        for value, (condition, model) in others:
            other_way = (term.get_id(), "spread"), (value, condition)
            self.pending.append(([*self.script, other_way], model))
        return answer, taken

    def assume(self, condition):
        self.conditions[condition.get_id()] = condition
        if not self.holds_in_example(condition):
            if (model := self.example()) is None:
                raise ImpossibleError
            self.model = model

    def holds_in_example(self, claim):
        return z3.is_true(self.model.eval(claim, model_completion=True))

    def is_known(self, claim):
        """Return whether an earlier path proved the claim from conditions that also hold on this
        path."""
        return any(needed <= self.conditions.keys() for needed in self.lemmas[claim.get_id()])

    def counterexample(self, claim):
        """Return an input that takes this path and breaks the claim, or None if there is none."""
        if self.is_known(claim):
            return None
        model, needed = self.solver.example(list(self.conditions.values()), z3.Not(claim))
        if model is None:
            self.lemmas[claim.get_id()].append({condition.get_id() for condition in needed})
            self.in_use += [claim, *needed]
        return model

    def example(self):
        return self.counterexample(z3.BoolVal(False))
