"""Prove that the package follows the specification: ``python -m tests.spec.prove [PART ...]``."""

import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from functools import cache
from multiprocessing import Pool

import z3

import nostra
from counterexample import explain
from obligations import Obligation, S

from .parts import PARTS, facts
from .paths import Explorer, Undecided
from .proxies import Mask
from .worlds import Real, Symbolic, stored

TITLES = {"tables": "the lookup tables are right, and no field or move is unknown"}
TITLES |= {name: title for name, (_, title) in PARTS.items()}


@cache
def jobs(part):
    return [None] if part == "tables" else list(PARTS[part][0]())


def claim_of(job, world):
    """What must hold on this path, and a note. No path may raise an error."""
    try:
        return z3.And(job.body(world), *world.duties), "the result is not the specification's"
    except Exception as error:
        return z3.BoolVal(False), f"it raises {type(error).__name__}: {error}"


def piles_in(s):
    seats = s.seats.a, s.seats.b
    own = [
        getattr(seat, name)
        for name in ("hand", "draw_pile", "won", "known_cards")
        for seat in seats
    ]
    return [*own, s.undealt, stored(s)["hands"], stored(s)["draw_piles"]]


def run(part, index):
    """The number of paths, and nothing more if the job holds; or else its outcome and why."""
    if part == "tables":
        false = next((name for name, holds in facts() if not holds), None)
        return (0, "REFUTED", f"this is false: {false}") if false else (0,)
    job, paths = jobs(part)[index], 0
    explorer = Explorer(job.given)
    Mask.likely = [*job.piles, *(pile for s in job.states for pile in piles_in(s))]
    try:
        for _ in explorer.paths():
            paths += 1
            with Symbolic.installed():
                claim, note = claim_of(job, Symbolic())
            if (model := explorer.counterexample(claim, depth=3)) is not None:
                return paths, "REFUTED", note, *example(job, model)
            claim, note = claim_of(job, Real(explorer.model))
            if not explorer.holds_in_example(claim):
                return paths, "REFUTED", f"on real values, {note}", *example(job, explorer.model)
    except Undecided as why:
        return paths, "UNKNOWN", str(why)
    return (paths,) if paths else (0, "VACUOUS", "no state fits what is given")


def example(job, model):
    world = Real(model)
    move = [f"move: {world.any_move(job.move)}"] if job.move else []
    with suppress(Exception):  # Only a state in which a player is to act has a line.
        return [f"position: {nostra.format_state(nostra.State(world.table()))}", *move]
    return [*explain(Obligation("", True, True, {"state": S}), model), *move]


def main(arguments):
    parser = ArgumentParser(
        prog="python -m tests.spec.prove", description=__doc__.partition(":")[0]
    )
    parser.add_argument("parts", nargs="*", help=f"default: all of {' '.join(TITLES)}")
    chosen = parser.parse_args(arguments).parts or list(TITLES)
    if strangers := [part for part in chosen if part not in TITLES]:
        parser.error(f"no part {strangers[0]}; choose from {' '.join(TITLES)}")

    began, failed, total = time.perf_counter(), [], 0
    with Pool() as pool:
        tasks = {p: [pool.apply_async(run, (p, n)) for n in range(len(jobs(p)))] for p in chosen}
        for part in chosen:
            paths = 0
            for count, *report in (task.get() for task in tasks[part]):
                paths += count
                if report:
                    break
            outcome, *details = report or ["holds"]
            print(
                f"{part:12}{outcome:8}{paths:4} paths  {TITLES[part]}",
                *details,
                sep="\n    ",
                flush=True,
            )
            failed += [part] if report else []
            total += paths
    effort = f"{total} paths, {time.perf_counter() - began:.0f} s"
    if failed:
        print(f"Failed: {' '.join(failed)} ({effort}).")
    elif set(chosen) == set(TITLES):
        print(f"The package follows the specification, for every house rule ({effort}).")
    else:
        print(f"These hold if the other parts do ({effort}).")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
