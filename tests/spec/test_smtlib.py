"""`nostra prove --smtlib` writes standard files, and a second solver confirms a sample of them."""

import shutil

import pytest
import z3

from nostra._prover.obligations import TITLES, Obligation, obligations
from nostra._prover.smtlib import as_smtlib

from ..support import ROOT, command, python

pytest.importorskip("cvc5")

from .second_solver import answer_to

# These have a product of unknowns, an empty `and`, and questions whose answer is "sat".
SAMPLE = "T2", "T5", "Enabled", "Stall"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smtlib") / "new" / "folder"
    run = command("prove --smtlib", folder, *SAMPLE)
    assert (run.returncode, run.stderr) == (0, "")
    return folder


def second_solver(folder):
    return python("-m", "tests.spec.second_solver", folder, cwd=ROOT)


def test_cvc5_confirms_a_sample(folder):
    count = sum(1 for theorem in SAMPLE for _ in obligations(theorem))
    run = second_solver(folder)
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"confirmed {count} of {count} obligations" in run.stdout


def test_the_manual_counts_the_obligations_that_cvc5_has_confirmed():
    # If this fails, run `tox -e cvc5` again before you update the page.
    count = sum(1 for theorem in TITLES for _ in obligations(theorem))
    assert f"consists of {count} questions" in (ROOT / "docs/spec/index.md").read_text("utf-8")


def test_a_wrong_status_is_not_confirmed(folder, tmp_path):
    script = (folder / "T2-001-scored.smt2").read_text("utf-8")
    (tmp_path / "wrong.smt2").write_text(script.replace(":status unsat", ":status sat"), "utf-8")
    run = second_solver(tmp_path)
    assert run.returncode == 1
    assert "wrong.smt2: expected sat, but got " in run.stdout


def test_an_empty_folder_confirms_nothing(tmp_path):
    assert second_solver(tmp_path).returncode == 2


def test_a_file_is_replaced_only_on_request(folder, tmp_path):
    mine = shutil.copytree(folder, tmp_path / "copy") / "T2-001-scored.smt2"
    mine.write_text("mine", "utf-8")
    refused = command("prove T2 --smtlib", mine.parent)
    assert refused.returncode == 1
    assert "add --overwrite" in refused.stderr
    assert mine.read_text("utf-8") == "mine"
    assert command("prove T2 --overwrite --smtlib", mine.parent).returncode == 0
    assert mine.read_bytes() == (folder / mine.name).read_bytes()


def test_a_file_in_place_of_the_folder_is_a_clear_error(folder):
    run = command("prove T2 --smtlib", folder / "T2-001-scored.smt2")
    assert run.returncode == 1
    assert run.stderr.startswith("nostra: cannot create the folder ")


X, Y = z3.Ints("x y")


@pytest.mark.parametrize(
    ("claim", "logic", "answer"),
    [
        (z3.And([]), "QF_LIA", "unsat"),
        (z3.Or([]), "QF_LIA", "sat"),
        (z3.And([z3.Or([z3.Sum([X]) > X, z3.And([z3.And([])])])]), "QF_LIA", "unsat"),
        (z3.Or([2 * X != 1]), "QF_LIA", "unsat"),
        (X * Y != 6, "QF_NIA", "sat"),
    ],
    ids=str,
)
def test_a_script_is_standard_and_keeps_its_meaning(claim, logic, answer):
    possible = answer == "sat"
    script = as_smtlib(
        Obligation("example", True, z3.Not(claim) if possible else claim, possible=possible)
    )
    assert f"(set-logic {logic})" in script
    assert answer_to(script) == answer
