"""All that is to be shown, as tasks that can run side by side."""

from dataclasses import dataclass
from functools import partial

from obligations import TITLES, obligations
from prove import fault

from . import of_door  # noqa: F401 (It adds its contracts, and those of the rulebook.)
from .contracts import CONTRACTS, Job
from .proving import Outcome, prove
from .reports import report
from .trials import TRIALS

PARTS = TITLES | {
    "tables": "the lookup tables and caches are what the proof takes them for",
    "material": "the house rules have their bounds and their cards, and a copy is true",
    "verdicts": "a round is judged rightly, and the right round or result follows",
    "steps": "each step gives the right state and events, and the right moves are open",
    "knowledge": "A, B and a spectator see, hear and count just what they may",
    "moves": "apply and events_of make or refuse a move, and change no old state",
    "states": "legal_actions, chance_outcomes, view_of, why_illegal and State tell the truth",
    "chance": "advance and a seed make just the moves that the dice point at",
    "games": "Game's new, play, forfeit, view and events do all that, in turn",
}


@dataclass(frozen=True)
class Task:
    part: str
    name: str
    # Gives an `Outcome`. Unless it is told not to, it explains a fault.
    run: partial


def theorem(name, explains=True):
    asked = 0
    for obligation in obligations(name):
        asked += 1
        if lines := fault(obligation):
            return Outcome(lines[0], asked, lines[1:])
    return Outcome("holds", asked)


def trial(name, explains=True):
    try:
        failure = next(TRIALS[name](), None)
    except Exception as error:
        return Outcome("REFUTED", 1, [f"in {name}: it raises {type(error).__name__}: {error}"])
    return (
        Outcome("REFUTED", 1, [f"in {name}: wrong for {failure}"])
        if failure
        else Outcome("holds", 1)
    )


def job(job, explains=True):
    return prove(job, report if explains else None)


JOBS = [Job(contract, case) for contract in CONTRACTS for case in contract.cases]
TASKS = [
    *(Task(name, name, partial(theorem, name)) for name in TITLES),
    *(Task("tables", name, partial(trial, name)) for name in TRIALS),
    *(
        Task(each.contract.part, str(each), partial(job, each))
        for each in JOBS
        if each.contract.part != "tried"
    ),
]
