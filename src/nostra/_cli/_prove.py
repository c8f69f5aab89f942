"""``nostra prove`` proves the theorems of the specification, or writes them down for other solvers.

Importing this module loads Z3.
"""

import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from nostra._prover.obligations import TITLES, Obligation, obligations
from nostra._prover.smtlib import as_smtlib
from nostra._prover.solving import SECONDS_FOR_AN_OBLIGATION, failure_of, stop_at_ctrl_c

from ._arguments import FlagError
from ._files import make_folder, write_text


def prove(flags: Namespace) -> None:
    chosen = list(dict.fromkeys(map(_theorem, flags.theorems))) or list(TITLES)
    stop_at_ctrl_c()
    if flags.smtlib:
        _write_down(chosen, flags.smtlib, overwrite=flags.overwrite)
    else:
        _prove(chosen)


def _theorem(name: str) -> str:
    if name.capitalize() not in TITLES:
        raise FlagError(f"there is no theorem {name[:80]!r}; choose from {', '.join(TITLES)}")
    return name.capitalize()


def _prove(chosen: list[str]) -> None:
    began, asked, failed = time.perf_counter(), 0, []
    for theorem in chosen:
        outcome, details = "holds", []
        for _, obligation in _with_progress(theorem):
            asked += 1
            if failure := failure_of(obligation, SECONDS_FOR_AN_OBLIGATION):
                outcome, details = failure.outcome, failure.lines(obligation)
                failed.append(theorem)
                break
        _report(f"{theorem:8}{outcome:8}{TITLES[theorem]}", *details)

    effort = f"{_counted(asked)}, {time.perf_counter() - began:.0f} s"
    if failed:
        print(f"Failed: {' '.join(failed)}. The others may rest on these ({effort}).")
        raise SystemExit(1)
    if len(chosen) == len(TITLES):
        print(f"All proved, for every house rule ({effort}).")
    else:
        print(f"These hold if the other parts of the proof do ({effort}).")


def _write_down(chosen: list[str], folder: Path, *, overwrite: bool) -> None:
    make_folder(folder)
    for theorem in chosen:
        for number, obligation in _with_progress(theorem):
            name = f"{theorem}-{number:03}-{str(obligation).replace(' ', '-')}.smt2"
            write_text(folder / name, as_smtlib(obligation), overwrite=overwrite)
        _report(f"{theorem:8}{_counted(number)} written")


def _counted(count: int) -> str:
    return "1 obligation" if count == 1 else f"{count} obligations"


def _with_progress(theorem: str) -> Iterator[tuple[int, Obligation]]:
    """Number the theorem's obligations, and show in a terminal which one is being worked on."""
    for number, obligation in enumerate(obligations(theorem), start=1):
        _show_progress(f"{theorem:8}obligation {number}")
        yield number, obligation


def _report(*lines: str) -> None:
    _show_progress("")
    print(*lines, sep="\n    ", flush=True)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"{text:24}", end="\r", file=sys.stderr, flush=True)
