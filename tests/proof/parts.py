"""This module lists everything that has to be proved, as tasks that can run in parallel."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from nostra._prover.obligations import TITLES, obligations
from nostra._prover.solving import SECONDS_FOR_AN_OBLIGATION, failure_of

from . import of_games  # noqa: F401 (Importing this fills CONTRACTS.)
from .contracts import CONTRACTS, Job
from .proving import Outcome, prove
from .reports import report
from .trials import TRIALS

PARTS = TITLES | {
    "tables": "the lookup tables, caches and values are what the proof takes them for",
    "material": "the house rules have their bounds and their cards, and a copy is true",
    "verdicts": "a round is judged rightly, and the right round or result follows",
    "steps": "each step gives the right state and events, and the right moves are open",
    "knowledge": "A, B and a spectator see, hear and count just what they may",
    "moves": "apply and events_of make or refuse a move, and change no old state",
    "states": "legal_actions, chance_outcomes, the views, why_illegal and State tell the truth",
    "chance": "advance and a seed make just the moves that the dice point at",
    "games": "Game's new, play, forfeit, view and events do all that, in turn",
}


@dataclass(frozen=True)
class Task:
    part: str
    name: str
    run: Callable  # This returns an `Outcome`.
    job: Job | None = None


def theorem(name):
    asked = 0
    for obligation in obligations(name):
        asked += 1
        if failure := failure_of(obligation, SECONDS_FOR_AN_OBLIGATION):
            return Outcome(failure.outcome, asked, failure.lines(obligation))
    return Outcome("holds", asked)


def trial(name):
    try:
        failures = [f"in {name}: wrong for {failure}" for failure in islice(TRIALS[name](), 1)]
    except Exception as error:
        failures = [f"in {name}: it raises {type(error).__name__}: {error}"]
    return Outcome("REFUTED" if failures else "holds", 1, failures)


JOBS = [Job(each, case) for each in CONTRACTS if each.part != "tried" for case in each.cases]
assert {job.contract.part for job in JOBS} <= PARTS.keys(), "a contract would never be proved"
TASKS = [
    *(Task(name, name, partial(theorem, name)) for name in TITLES),
    *(Task("tables", name, partial(trial, name)) for name in TRIALS),
    *(Task(job.contract.part, str(job), partial(prove, job, report), job) for job in JOBS),
]


def run(index):
    """Run one task in a worker process."""
    # We drop the list of explored execution paths from the result, because each item holds a Z3
    # model, which cannot be sent to another process.
    return replace(TASKS[index].run(), paths=[])
