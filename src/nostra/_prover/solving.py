"""This module puts a proof obligation to Z3."""

import signal
from dataclasses import dataclass
from math import ceil
from typing import Literal

from z3 import Then, sat, set_param, unknown, unsat

from .._formulas.terms import Term
from .counterexample import explain
from .obligations import Obligation

SECONDS_FOR_AN_OBLIGATION = 120


@dataclass(frozen=True)
class ProofFailure:
    """A failure says why an obligation was not proved.

    FAILS does not mean that a real game breaks the claim. The state that Z3 has found satisfies the
    obligation's assumptions, but it may be one that no game reaches.
    """

    outcome: Literal["FAILS", "UNKNOWN", "VACUOUS"]
    reason: str
    model: Term = None  # If the obligation fails, this gives a value to each of its variables.

    def lines(self, obligation: Obligation) -> list[str]:
        example = [] if self.model is None else explain(obligation, self.model)
        return [f"{obligation}: {self.reason}", *example]


def failure_of(obligation: Obligation, seconds: float) -> ProofFailure | None:
    """Ask Z3 about the obligation. Return None if it holds."""
    # Solving the equations first makes the proof about three times as fast.
    solver = Then("simplify", "propagate-values", "solve-eqs", "simplify", "smt").solver()
    # Z3 would take a limit of 0 milliseconds to mean that there is no limit.
    solver.set(timeout=max(1, ceil(seconds * 1000)))
    solver.add(obligation.question)
    answer = solver.check()
    if answer == (sat if obligation.possible else unsat):
        return None
    if answer == unknown:
        # Z3 catches Ctrl-C while it works, and only cancels the current question.
        if solver.reason_unknown() == "interrupted from keyboard":
            raise KeyboardInterrupt
        return ProofFailure("UNKNOWN", solver.reason_unknown())
    if obligation.possible:
        return ProofFailure("VACUOUS", "there is no such state")
    return ProofFailure("FAILS", "it is false in this example", solver.model())


def stop_at_ctrl_c() -> None:
    """Let Ctrl-C end this process at once. Only a program may call this, and never the library.

    Python's own signal handler is not reliable here. Its KeyboardInterrupt is ignored if it is
    raised inside `__del__`, and much of the time is spent in the `__del__` methods of Z3's objects.
    """
    set_param("ctrl_c", False)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
