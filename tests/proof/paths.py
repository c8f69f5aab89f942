"""Runs Python along every path that a condition allows. No rule of the game is here.

Whenever Python needs a yes or no, `branch` goes the way of the path's example, and notes the other
way for later if some example takes it. Each path runs from the start, and replays what it shares.
"""

from collections import defaultdict

import z3

from .solving import Solver, UndecidedError

MOST_PATHS = 5000  # Of one job. More means a loop over all numbers.


# None of these is an Exception, so that the code under proof cannot catch it.
class ImpossibleError(BaseException):
    """Nothing fits what this path assumes."""


class FailedError(BaseException):
    """This path is wrong, whatever else it does."""


class UnfollowedError(BaseException):
    """The code does something that the proof cannot follow, or that its contract forbids."""


class Explorer:
    def __init__(self, given):
        self.solver = Solver(given)
        # For each claim, the sets of conditions that it follows from.
        self.lemmas = defaultdict(list)
        # A term's id is only its own while the term is in use.
        self.in_use = []

    def paths(self, first_example=None):
        """Yields once for each path. `model` is always an example of the path so far."""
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
        """An answer about a term, which every path that forks off later replays."""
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
        """A path for each value of a whole number."""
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
        """Whether an earlier path proved the claim from conditions that this one shares."""
        return any(needed <= self.conditions.keys() for needed in self.lemmas[claim.get_id()])

    def counterexample(self, claim):
        """An example of this path in which the claim fails, or None."""
        if self.is_known(claim):
            return None
        model, needed = self.solver.example(list(self.conditions.values()), z3.Not(claim))
        if model is None:
            self.lemmas[claim.get_id()].append({condition.get_id() for condition in needed})
            self.in_use += [claim, *needed]
        return model

    def example(self):
        return self.counterexample(z3.BoolVal(False))
