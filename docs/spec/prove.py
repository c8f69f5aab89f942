"""Prove the theorems with ``python docs/spec/prove.py [THEOREM ...]``.

The exit status is 0 only if all of them hold.
"""

import signal
import sys
import time
from argparse import ArgumentParser

from z3 import Not, Then, sat, set_param, unknown, unsat

from counterexample import explain
from obligations import TITLES, Obligation, obligations

TIMEOUT_MS = 120_000  # The solver has this long for each obligation.


def fault(obligation: Obligation) -> list[str]:
    """Return an empty list if the obligation holds. Otherwise return the outcome, followed by lines
    that explain it."""
    # Solving the equations first makes the proof about three times as fast.
    solver = Then("simplify", "propagate-values", "solve-eqs", "simplify", "smt").solver()
    solver.set(timeout=TIMEOUT_MS)
    solver.add(obligation.given, obligation.claim if obligation.possible else Not(obligation.claim))
    answer = solver.check()
    if answer == (sat if obligation.possible else unsat):
        return []
    where = obligation.name + (f" over {obligation.action.__name__}" if obligation.action else "")
    if answer == unknown:
        return ["UNKNOWN", f"{where}: {solver.reason_unknown()}"]
    if obligation.possible:
        return ["VACUOUS", f"{where}: no such state"]
    return ["REFUTED", f"{where} fails here:", *explain(obligation, solver.model())]


def stop_at_ctrl_c() -> None:
    """Let Ctrl-C end this process at once.

    By default, Z3 catches the signal and cancels only the current query. Python's own signal
    handler is not reliable either: its KeyboardInterrupt is ignored if it is raised inside
    `__del__`, and much of the time is spent in the `__del__` methods of Z3's objects.
    """
    set_param("ctrl_c", False)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(description="Prove the theorems of Nostra's specification.")
    parser.add_argument("theorems", nargs="*", help=f"default: all of {' '.join(TITLES)}")
    chosen = parser.parse_args(arguments).theorems or list(TITLES)
    if strangers := [theorem for theorem in chosen if theorem not in TITLES]:
        parser.error(f"no theorem {strangers[0]}; choose from {' '.join(TITLES)}")

    began, asked, failed = time.perf_counter(), 0, []
    for theorem in chosen:
        report: list[str] = []
        for obligation in obligations(theorem):
            asked += 1
            if report := fault(obligation):
                failed.append(theorem)
                break
        outcome, *details = report or ["holds"]
        print(f"{theorem:8}{outcome:8}{TITLES[theorem]}", *details, sep="\n    ", flush=True)

    effort = f"{asked} obligations, {time.perf_counter() - began:.0f} s"
    if failed:
        print(f"Failed: {' '.join(failed)}. The others may rest on these ({effort}).")
    elif set(chosen) == set(TITLES):
        print(f"All proved, for every house rule ({effort}).")
    else:
        print(f"These hold if the rest of the invariant does ({effort}).")
    return 1 if failed else 0


if __name__ == "__main__":
    stop_at_ctrl_c()
    sys.exit(main(sys.argv[1:]))
