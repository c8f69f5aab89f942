"""Have the solver cvc5 confirm each file that ``nostra prove --smtlib FOLDER`` has written."""

import re
import sys
import time
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cvc5

MAX_MINUTES_FOR_A_FILE = 30
STATUS = re.compile(r"\(set-info :status (\w+)\)")


def answer_to(script):
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    # With this option, cvc5 refuses anything that the SMT-LIB standard does not allow.
    solver.setOption("strict-parsing", "true")
    solver.setOption("tlimit-per", str(MAX_MINUTES_FOR_A_FILE * 60_000))
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    printed = ""
    while not (command := parser.nextCommand()).isNull():
        printed += command.invoke(solver, symbols)
    return printed.strip()


def disagreement(path):
    """Return None if cvc5 gives the answer that the file expects. Otherwise say what it gave."""
    script = path.read_text("utf-8")
    expected, answer = STATUS.search(script)[1], answer_to(script)
    return None if answer == expected else f"{path.name}: expected {expected}, but got {answer}"


def main(arguments):
    parser = ArgumentParser(prog="python -m tests.spec.second_solver", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    paths = sorted(parser.parse_args(arguments).folder.glob("*.smt2"))
    if not paths:
        parser.error("the folder has no .smt2 files")

    began, confirmed = time.perf_counter(), 0
    with ProcessPoolExecutor() as pool:
        for path, complaint in zip(paths, pool.map(disagreement, paths), strict=True):
            confirmed += complaint is None
            print(complaint or f"{path.name}: confirmed", flush=True)
    took = f"{time.perf_counter() - began:.0f} s"
    print(f"cvc5 {cvc5.__version__} confirmed {confirmed} of {len(paths)} obligations ({took}).")
    return 0 if confirmed == len(paths) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
