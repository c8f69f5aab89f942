"""This module proves one job, which is one case of a function's contract.

It runs every execution path of the function symbolically, on proxy objects that hold Z3 terms. It
then runs each path again on concrete values.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice

import z3

from nostra._prover.obligations import S, holds_in

from . import stand_ins
from .examples import examples, model_of
from .paths import Explorer, FailedError, ImpossibleError, OutdatedError, UnfollowedError
from .solving import UndecidedError
from .worlds import Borrowed, Duty, Real, Symbolic

MOST_FAULTS = 30  # We look at this many failing paths at most.
_UPDATE_THE_CONTRACT = "The code may be right. Update the proof in tests/proof/ to match it."
_MAY_BE_EITHER = "No example gave a wrong result, so the code may be right or wrong."


@dataclass
class Outcome:
    # The verdict is REFUTED if the job fails on real values, and UNPROVED if we have seen it fail
    # only on proxies. It is OUTDATED if its contract no longer fits the code, UNKNOWN if the solver
    # gives up, and VACUOUS if no input meets the preconditions.
    verdict: str = "holds"
    cases: int = 0  # This counts the paths, obligations or trials.
    details: list = field(default_factory=list)
    # For each path, this holds a Z3 model of an input, and the lines of the package that ran.
    paths: list = field(default_factory=list)


@dataclass
class Fault:
    """A fault is a failed proof obligation, together with a counterexample: a Z3 model in which the
    obligation's formula is false."""

    duty: Duty
    world: object
    model: object
    # If the fault was found while exploring a path by symbolic execution, these Z3 formulas
    # describe the inputs that lead to it. Otherwise the tuple is empty.
    conditions: tuple = ()


def prove(job, explain=None, first_example=None):
    """Prove the job, and return the outcome.

    On a failure, `explain` gets the job and an iterator over its faults, and returns lines of text.
    """
    try:
        return _prove(job, explain, first_example)
    except UndecidedError as why:
        return Outcome("UNKNOWN", 0, [f"in {job}: {why}"])
    except OutdatedError as why:
        return Outcome("OUTDATED", 0, [f"in {job}: {why}", _UPDATE_THE_CONTRACT])


def _prove(job, explain, first_example):
    outcome, explorer = Outcome(), Explorer(holds_in(S))
    with stand_ins.installed():
        before = stand_ins.memory()
        faults = filter(
            None, (_follow(job, explorer, outcome) for _ in explorer.paths(first_example))
        )
        first = next(faults, None)
        after = stand_ins.memory()
    if kept := [name for name in after if before.get(name) != after[name]]:
        return Outcome("REFUTED", outcome.cases, [f"in {job}: it keeps something in {kept[0]}"])
    if first:
        verdict, details = _judge(job, first, faults, explain)
        return Outcome(verdict, outcome.cases, details)
    if not outcome.cases:
        return Outcome("VACUOUS", 0, [f"in {job}: no state fits what is given"])
    return outcome


def _judge(job, first, more, explain):
    """Decide whether the code is really wrong, or the proof just cannot follow it.

    The code can be right by luck in one example. So we also try the examples of other failing
    paths, and then real games. Return the verdict and its explanation.
    """
    tried = []
    with stand_ins.installed():
        if not explain:
            return "REFUTED" if refutation(job, first.model) else "UNPROVED", []
        for fault in islice(chain([first], more), MOST_FAULTS):
            if refutation(job, fault.model):
                return "REFUTED", explain(job, chain([fault], more))
            tried.append(fault)
    from_games = examples()
    with stand_ins.installed():
        for values in from_games:
            with suppress(ImpossibleError):
                if fault := refutation(job, model_of(values), Borrowed):
                    conditions = tuple(variable == value for variable, value in values)
                    return "REFUTED", explain(job, iter([replace(fault, conditions=conditions)]))
        return "UNPROVED", [*explain(job, iter(tried)), _MAY_BE_EITHER]


def refutation(job, model, kind_of_world=Real):
    """Return the fault if this example shows that the code is wrong, and otherwise None."""
    fault = fault_in_example(job, model, kind_of_world)
    is_unfollowed = fault and UnfollowedError in map(type, fault.duty.values)
    return None if is_unfollowed else fault


def _follow(job, explorer, outcome):
    world = Symbolic(explorer)
    try:
        _check(job, world)
    except ImpossibleError:
        return None
    outcome.cases += 1
    outcome.paths.append((explorer.model, set(world.lines)))
    for duty in world.duties:
        if (model := _counterexample(explorer, duty.claim)) is not None:
            return Fault(duty, world, model, (*explorer.conditions.values(), z3.Not(duty.claim)))
    fault = fault_in_example(job, explorer.model)
    return fault and replace(fault, conditions=tuple(explorer.conditions.values()))


def _check(job, world):
    with suppress(FailedError):
        try:
            job.check(world)
        except UnfollowedError as why:
            world.require(str(why), False, (why,))


def _counterexample(explorer, claim):
    if isinstance(claim, bool):
        return None if claim else explorer.model
    return explorer.counterexample(claim)


def fault_in_example(job, model, kind_of_world=Real):
    world = kind_of_world(model)
    _check(job, world)
    failing = (duty for duty in world.duties if not world.truth(duty.claim))
    return next((Fault(duty, world, model) for duty in failing), None)
