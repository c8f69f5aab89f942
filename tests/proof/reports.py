"""This module explains why a proof failed. It reports what is wrong, the line of source code, and a
game position in which the failure occurs."""

import linecache
import re
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain, product
from pathlib import Path

import z3

import nostra
from nostra._formulas import actions as do
from nostra._formulas import state as spec
from nostra._formulas.terms import NOBODY, A, B, free, same
from nostra._formulas.verdict import clinched
from nostra._prover.counterexample import explain
from nostra._prover.obligations import M, Obligation, S, holds_in

from .contracts import PACKAGE
from .material import ACTIONS_OF, WELL_FORMED, in_words, with_values
from .of_rulebook import (
    LOSER,
    SETTLED,
    STEP_CONTRACTS,
    every_brother,
    lay_out,
    next_round,
    round_of,
)
from .paths import UnfollowedError
from .proving import refutation
from .proxies import Proxy
from .worlds import MASKS, Real

# We spend at most this many seconds of CPU time searching for a game position and moves that
# reproduce a failure.
PATIENCE = 30


def report(job, faults):
    fault, moves = best_of(job, faults)
    lines = [f"in {job}: {what_is_wrong(job, fault.duty)}"]
    for file, number in lines_to_blame(fault.duty):
        place = Path(file).relative_to(PACKAGE.parent).as_posix()
        lines.append(f"line: {place}:{number}  {linecache.getline(file, number).strip()}")
    world = Proxy.world = Real(fault.model)
    with suppress(UnfollowedError):
        arguments = fault.duty.arguments
        parts = {name: value for name, value in arguments.items() if name not in WHOLE}
        if told := [f"{name}={in_words(value, has_masks(job))}" for name, value in parts.items()]:
            lines.append(f"arguments: {', '.join(told)}")
    with suppress(UnfollowedError):
        if moves is None:
            state = SETTLED if job.contract is next_round else S
            lines += explain(Obligation("", True, True, {"state": state}), fault.model)
        elif job.contract.function is not nostra.Rules:
            lines.append(start_of(world, ORIGIN))
            if moves:
                lines.append(f"moves: {' '.join(str(world.move(*move)) for move in moves)}")
    return lines


WHOLE = "table", "state", "view", "self", "game", "rules", "rng", "made"


def best_of(job, faults):
    """Choose which of a failed proof's faults to report, and return it with a sequence of moves
    that reproduces it. If we find no such moves, return the first fault and None.

    Each fault has a counterexample from Z3. We run the code on that counterexample with real values
    instead of symbolic proxies. If this run also fails, we return the fault from this run instead,
    because it is easier to read.
    """
    first, deadline = next(faults), time.process_time() + PATIENCE
    on_real_values = refutation(job, first.model)
    for fault in chain([first], faults):
        for model, moves in ways_to(job, fault, deadline):
            if not on_real_values:
                return replace(fault, model=model), moves
            if real := refutation(job, model):
                return real, moves
        if time.process_time() > deadline:
            break
    return on_real_values or first, None


def what_is_wrong(job, duty):
    match duty.values:
        case []:
            return f"the proof needs {duty.name}"
        case [UnfollowedError()]:
            return duty.name
        case [Exception() as error, None]:
            return f"it raises {type(error).__name__}: {error}"
    with suppress(UnfollowedError):
        are_masks = has_masks(job) or duty.name.rpartition(".")[2] in MASKS
        value, right = (in_words(each, are_masks) for each in duty.values)
        return f"{duty.name} is {value}, and should be {right}"
    return f"{duty.name} is not what the specification says"


def has_masks(job):
    return job.contract in (every_brother, lay_out)


def lines_to_blame(duty):
    """Return up to three source lines that may hold the bug.

    Among the lines that were executed, we find the last assignment to the field whose value is
    wrong, and ignore everything that ran after it. We return that assignment, the last executed
    line in `_rulebook`, and the last executed line in the file of the function that is being
    proved.
    """
    *_, field = re.findall(r"\w*[a-z]", duty.name)
    pattern = r"\.tell\(" if duty.name.startswith("the log") else rf"^[^=]*\b{field}\b[^=(]*=(?!=)"
    setters = [line for line in duty.lines if re.search(pattern, linecache.getline(*line))]
    lines = list(duty.lines)
    while setters and lines[-1] != setters[-1]:
        lines.pop()
    own = [line for line in lines if line[0] == lines[0][0]]
    rules = [line for line in lines if "_rulebook" in line[0]]
    return dict.fromkeys([*own[-1:], *rules[-1:], *setters[-1:]])


def start_of(world, origin):
    if world.truth(origin.to_act == NOBODY):
        return f"start: nostra.initial_state(nostra.{world.rules!r})"
    return f"position: {nostra.format_state(world.state(origin))}"


# A report shows how to reproduce a fault, as a starting position and a list of moves. We print the
# position with `nostra.format_state`, which can write only states in which it is a player's turn.
# The fault may occur in a state a few moves after that. So the solver tries to reach the fault with
# each list of moves below, starting either on a player's turn or from a new game.

DEALING = [nostra.Deal, nostra.Draw, nostra.Draw]
FROM_A_POSITION = [
    [],
    [nostra.Play],
    [nostra.PlaySpecial],
    [nostra.Pass],
    [nostra.Forfeit],
    [nostra.Play, do.verdict],
    [nostra.Play, do.verdict, nostra.Draw],
]
FROM_THE_START = [DEALING[:moves] for moves in range(len(DEALING) + 1)]
ORIGIN = spec.any_state("origin")


def ways_to(job, fault, deadline):
    """Yield Z3 models in which the fault occurs. Each comes with the moves that reproduce the
    fault, starting from the state `ORIGIN`."""
    solver = z3.Solver()
    solver.set(timeout=10_000)
    solver.add(holds_in(S), *fault.conditions)
    if job.contract is next_round:
        settled, loser = round_of(S, do.verdict).settled, round_of(S, do.verdict).shares.loser
        solver.add(S.phase == spec.VERDICT, same(SETTLED, _plain(settled)), loser == LOSER)
    starts = [(_has_a_position_line(ORIGIN), way) for way in FROM_A_POSITION]
    starts += [(spec.initial(ORIGIN), way) for way in FROM_THE_START]
    for rules, (start, way) in product([same(S.rules, spec.STANDARD), True], starts):
        if time.process_time() > deadline:
            return
        guards, moves = _along(tuple(way))
        solver.push()
        solver.add(rules, start, *guards)
        if solver.check() == z3.sat and _can_be_written(solver.model()):
            yield solver.model(), moves + _own_move(job)
        solver.pop()


def _can_be_written(model):
    """Say whether `ORIGIN` has a start that we can print. The package has the last word on that."""
    world = Proxy.world = Real(model)
    try:
        start_of(world, ORIGIN)
    except Exception:
        return False
    return True


def _has_a_position_line(s):
    """Return a formula for the states that `nostra.format_state` can write.

    The invariant is not enough. Under `end_at_majority`, it allows a game to go on after a player
    has clinched it.
    """
    should_be_over = z3.And(s.rules.end_at_majority, z3.Or(clinched(s, A), clinched(s, B)))
    return z3.And(holds_in(s), s.to_act != NOBODY, z3.Not(should_be_over))


@cache
def _along(way):
    s, guards, moves = ORIGIN, [], []
    for number, kind in enumerate(way):
        m = free(f"move {number}", spec.Move())
        step = (do.verdict if kind is do.verdict else ACTIONS_OF[kind][-1])(s, m)
        guards.append(step.guard)
        s = step.after
        if kind is not do.verdict:
            guards += with_values([WELL_FORMED[kind]], M, m)
            moves.append((kind, m))
    return [*guards, same(S, _plain(s))], moves


def _plain(s):
    """Return the state without the fields that describe the latest move."""
    return s.but(verdict=spec.NONE, dead_heat=False)


def _own_move(job):
    if do.age_roll in job.case:
        return [(nostra.Roll, M)]
    steps = [kind for (kind, _), contract in STEP_CONTRACTS.items() if contract is job.contract]
    return [(kind, M) for kind in (*steps, *job.case) if kind in ACTIONS_OF]
