"""Prove the theorems of Nostra's specification, and that the package follows it."""

import sys
import time
from argparse import ArgumentParser

from .parts import PARTS, TASKS, run
from .workers import fresh_workers


def main(arguments):
    parser = ArgumentParser(prog="python -m tests.proof", description=__doc__)
    parser.add_argument(
        "chosen",
        nargs="*",
        metavar="PART",
        help=f"one of {', '.join(PARTS)}, or a function such as judge; default: all",
    )
    chosen = parser.parse_args(arguments).chosen
    names = {name for task in TASKS for name in names_of(task)}
    if strangers := [name for name in chosen if name not in names]:
        parser.error(f"no part or function {strangers[0]}; the parts are {' '.join(PARTS)}")

    began, failed = time.perf_counter(), []
    with fresh_workers() as pool:
        # We start the tasks in the order in which their results are printed.
        parts = {
            part: [pool.submit(run, index) for index in indexes]
            for part in PARTS
            if (indexes := tasks_of(part, chosen))
        }
        for part, running in parts.items():
            cases = 0
            for outcome in (each.result() for each in running):
                cases += outcome.cases
                if outcome.verdict != "holds":
                    failed.append(part)
                    break
            for each in running:
                each.cancel()
            line = f"{part:10}{outcome.verdict:8}{cases:5}  {PARTS[part]}"
            print(line, *outcome.details, sep="\n    ", flush=True)

    took = f"{time.perf_counter() - began:.0f} s"
    if failed:
        print(f"Failed: {' '.join(failed)}. The others may rest on these ({took}).")
    elif chosen:
        print(f"These hold if the other parts do ({took}).")
    else:
        print(f"All proved, for every house rule ({took}).")
    return 1 if failed else 0


def names_of(task):
    return {task.part, task.name.split()[0]}


def tasks_of(part, chosen):
    return [
        index
        for index, task in enumerate(TASKS)
        if task.part == part and (not chosen or names_of(task) & set(chosen))
    ]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
