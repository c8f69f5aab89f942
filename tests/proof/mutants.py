"""Inject bugs into the proved code, one at a time, and check that the proof fails for each.

survivors.toml lists the bugs that the proof does not catch, each with the reason. The exit status
is 0 only if no other bug survives. A run takes about an hour on two cores, and can be resumed.
"""

import importlib
import resource
import shelve
import shutil
import sys
import time
import tomllib
from argparse import ArgumentParser
from collections import Counter
from functools import partial
from hashlib import sha256
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import z3
from tqdm import tqdm

from nostra._formulas.terms import flat
from nostra._prover.obligations import TITLES

from . import warm  # noqa: F401 (Importing this builds formulas that all mutants share.)
from .mutations import FILES, PACKAGE, mutants_of
from .parts import TASKS
from .workers import workers

HERE = Path(__file__).parent
RECORD = HERE.parents[1] / "build/mutants"
FORK = get_context("fork")
CAUGHT = "refuted", "unproved", "outdated"
EXAMPLES = 150  # We try this many random examples on each mutant, in addition to one for each job.
SLOW_SECONDS = 2
# This memory limit keeps a mutant with an endless loop from bringing down the machine.
MEMORY = 3 * 2**30
# We do not reload these modules for each mutant, because they hold no mutated code and are slow to
# load.
KEPT = (
    *(f"nostra.{name}" for name in ("_values", "_formulas", "_prover")),
    *(f"tests.proof.{name}" for name in ("material", "solving", "mutant")),
)


def survey(index):
    """Run one task of the proof on the unchanged code.

    Return the CPU time, and a list with an example input and the executed lines for each path.
    """
    began, outcome = time.process_time(), TASKS[index].run()
    if outcome.verdict != "holds":
        raise RuntimeError(f"{TASKS[index].name} fails with no fault planted")
    paths = [
        (
            {each.name(): model[each].py_value() for each in model.decls() if not each.arity()},
            {(Path(file).relative_to(PACKAGE).as_posix(), line) for file, line in lines},
        )
        for model, lines in outcome.paths
    ]
    return time.process_time() - began, paths


def model_of(example):
    model = z3.Model()
    for name, value in example.items():
        (term,) = flat(value)
        model.update_value(z3.Const(name, term.sort()), term)
    return model


def plan_for(mutant, surveyed):
    """Choose which example inputs and which tasks of the proof to run against a mutant, which is a
    copy of the code with an injected bug.

    A task is either the proof of one contract, or one of the ordinary tests in `trials.py`. We keep
    only the contracts whose proofs execute the mutated lines. If no contract executes those lines,
    we keep all the contracts.
    """
    lines = {(mutant.file, line) for line in mutant.lines}
    quickest = sorted(surveyed, key=lambda index: surveyed[index][0])
    paths = [(index, *path) for index in quickest for path in surveyed[index][1]]
    near = [(index, example) for index, example, ran in paths if ran & lines]
    examples = near or [(index, example) for index, example, _ in paths]
    trials = [index for index in quickest if TASKS[index].job is None]
    jobs = list(dict.fromkeys(index for index, _ in examples))
    one_of_each = list(dict(examples).items())
    chosen = one_of_each + Random(0).sample(examples, min(len(examples), EXAMPLES))
    if not near:
        return chosen, trials + jobs
    slow = [index for index in trials if surveyed[index][0] >= SLOW_SECONDS]
    quick = [index for index in trials if index not in slow]
    return chosen, quick + jobs + slow


def try_out(mutant_and_plan, seconds):
    """Test one mutant in a child process. Return the mutant and its outcome."""
    mutant, plan = mutant_and_plan
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(PACKAGE, Path(folder, "nostra"))
        (copy / mutant.file).write_text(mutant.source, "utf-8")
        answer, answering = FORK.Pipe(duplex=False)
        child = FORK.Process(target=lambda: answering.send(fate(folder, *plan)))
        child.start()
        outcome = answer.recv() if answer.poll(seconds) else "out of time"
        child.kill()
        child.join()
    return mutant, outcome


def fate(folder, examples, tasks):
    sys.path.insert(0, folder)
    for name in list(sys.modules):
        if name.startswith(("nostra", "tests.proof.")) and not name.startswith(KEPT):
            del sys.modules[name]
            vars(sys.modules["tests.proof"]).pop(name.removeprefix("tests.proof."), None)
    try:
        importlib.import_module("nostra")
    except Exception:
        return "refuted: no import"
    # This import loads the module again, so we get the class that the reloaded proof raises.
    from .paths import OutdatedError

    try:
        return first_failure(examples, tasks)
    except OutdatedError as why:
        return f"outdated: {why}"
    except Exception as error:
        return f"unproved: the proof stops at {error!r}"


def first_failure(examples, indexes):
    # These imports load the modules again, now with the mutant's code.
    from .parts import TASKS
    from .proving import fault_in_example, prove
    from .stand_ins import installed

    # We first run the mutated code on concrete example inputs, which is much faster than proving
    # it. If an example exposes the bug, the proof begins with the execution path of that example,
    # so that it fails early.
    to_try = [(TASKS[index], None) for index in indexes]
    with installed():
        for index, example in examples:
            model = model_of(example)
            if fault_in_example(TASKS[index].job, model):
                to_try.insert(0, (TASKS[index], model))
                break
    for task, first_example in to_try:
        outcome = prove(task.job, first_example=first_example) if task.job else task.run()
        if outcome.verdict != "holds":
            return f"{outcome.verdict.lower()}: {task.name}"
    return "survived"


def main(arguments):
    parser = ArgumentParser(prog="python -m tests.proof.mutants", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a part of a mutant's name")
    parser.add_argument("--seconds", type=float, default=900, help="for each; default: 900")
    flags = parser.parse_args(arguments)
    mutants = [mutant for path in FILES for mutant in mutants_of(path)]
    listed = {
        name: kind
        for kind, groups in tomllib.loads((HERE / "survivors.toml").read_text("utf-8")).items()
        for group in groups
        for name in group["mutants"]
    }
    if stale := listed.keys() - {mutant.name for mutant in mutants}:
        sys.exit(f"survivors.toml names what is no mutant: {sorted(stale)}")

    RECORD.mkdir(parents=True, exist_ok=True)
    proofs = HERE, PACKAGE / "_formulas", PACKAGE / "_prover"
    sources = [*FILES, *(path for folder in proofs for path in sorted(folder.glob("*.py")))]
    code = sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    chosen = [mutant for mutant in mutants if flags.only in mutant.name]
    with shelve.open(str(RECORD / code)) as record, workers(mp_context=FORK) as pool:
        indexes = [index for index, task in enumerate(TASKS) if task.part not in TITLES]
        new = [index for index in indexes if f"task {TASKS[index].name}" not in record]
        for index, found in zip(new, tqdm(pool.map(survey, new), "survey", len(new)), strict=True):
            record[f"task {TASKS[index].name}"] = found
        surveyed = {index: record[f"task {TASKS[index].name}"] for index in indexes}

        caught = {m.name for m in chosen if record.get(m.name, "").startswith(CAUGHT)}
        is_open = [mutant for mutant in chosen if mutant.name not in caught | listed.keys()]
        work = [(mutant, plan_for(mutant, surveyed)) for mutant in is_open]
        for mutant, outcome in tqdm(
            pool.map(partial(try_out, seconds=flags.seconds), work), "mutants", len(work)
        ):
            record[mutant.name] = outcome
            record.sync()
            if not outcome.startswith(CAUGHT):
                tqdm.write(f"{outcome}: {mutant.name}")
        fates = Counter(listed.get(m.name) or record[m.name].partition(":")[0] for m in chosen)
    print(f"{len(chosen)} mutants: {', '.join(f'{n} {name}' for name, n in fates.most_common())}.")
    return 0 if fates.keys() <= {*CAUGHT, *listed.values()} else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
