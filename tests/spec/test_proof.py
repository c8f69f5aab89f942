"""The theorems are proved, and the proof of a broken specification fails."""

import ast
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
import z3

from nostra._cli import _prove, main
from nostra._prover.obligations import TITLES, Obligation

from ..support import POSIX, ROOT, RULE_IDS, command, python

FORMULAS = ROOT / "src/nostra/_formulas"
RULE_ID = re.compile(r"(?<![A-Za-z0-9])[MSRVEKT][0-9]+(?![A-Za-z0-9])")


def test_every_theorem_is_among_those_to_prove():
    assert {rule for rule in RULE_IDS if rule[0] == "T"} < set(TITLES)


@pytest.fixture
def prove(monkeypatch):
    """Run `nostra prove` in this process, with one obligation in place of each theorem's own."""

    def run(obligation, *theorems):
        monkeypatch.setattr(_prove, "stop_at_ctrl_c", lambda: None)
        monkeypatch.setattr(_prove, "obligations", lambda _: [obligation])
        return main(["prove", *theorems])

    return run


# `python -m tests.proof` proves the real obligations, so a trivial one will do here.
TRIVIAL = Obligation("trivial", True, z3.BoolVal(True))


def test_the_prover_goes_through_every_theorem_by_default(prove, capsys):
    assert prove(TRIVIAL) == 0
    *lines, summary = capsys.readouterr().out.splitlines()
    assert [line.split()[:2] for line in lines] == [[theorem, "holds"] for theorem in TITLES]
    assert summary.startswith("All proved")


def test_a_few_theorems_are_not_called_all_even_if_one_is_repeated(prove, capsys):
    assert prove(TRIVIAL, "lemmas", *["t3"] * (len(TITLES) - 1)) == 0
    *lines, summary = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines] == ["Lemmas", "T3"]
    assert summary.startswith("These hold if the other parts")


def test_an_unknown_theorem_is_a_bad_flag(prove, capsys):
    assert prove(TRIVIAL, "T1", "T12") == 2
    assert capsys.readouterr() == (
        "",
        f"nostra: there is no theorem 'T12'; choose from {', '.join(TITLES)}\n",
    )


@pytest.mark.parametrize("is_a_terminal", [False, True])
def test_only_a_terminal_gets_a_running_count(is_a_terminal, prove, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_a_terminal)
    prove(TRIVIAL, "T3")
    assert capsys.readouterr().err.split() == (["T3", "obligation", "1"] if is_a_terminal else [])


# The theorem that falls, the file, the right and the wrong text, and what the report must say.
FAULTS = {
    "a lost card": (
        "T1",
        "verdict.py",
        "draw_pile=seat.draw_pile + back",
        "draw_pile=seat.draw_pile",
        r"FAILS.*conserved over age_roll.*move: age_roll \d.*A: .*card [NK]\d+.*claim",
    ),
    "changed ages score": (
        "T2",
        "verdict.py",
        "seat.score + won.total(age)",
        "seat.score + won.total(age) + If(won.size > 0, seat.special.size, 0)",
        r"FAILS.*scored over age_roll.*special (plus|minus)",
    ),
    "the lead stays": (
        "T3",
        "verdict.py",
        ", leader=other(s.leader)",
        "",
        r"FAILS.*lead_alternates.*before: [^\n]*leader (A|B).*after: [^\n]*leader \1",
    ),
    "a hand too large": (
        "T4",
        "verdict.py",
        "seat.hand.size < s.rules.hand_size",
        "seat.hand.size <= s.rules.hand_size",
        r"FAILS.*balanced over draw.*move: draw [NK]\d+",
    ),
    "a discard that is emptied": (
        "T5",
        "verdict.py",
        "special_discard=s.special_discard + ",
        "special_discard=",
        "FAILS.*piles_are_monotone",
    ),
    "odds that miss the ties": (
        "T6",
        "actions.py",
        "faces * (faces - 1)",
        "faces * faces",
        "FAILS.*one_mover.*phase (opening_roll|contest)",
    ),
    "a dead heat that is younger": (
        "T7",
        "verdict.py",
        "older == other(me)",
        "older != me",
        "FAILS.*dead_heat True",
    ),
    "a winner of one brother": (
        "T8",
        "verdict.py",
        "NO_BROTHERS, owned[other(me)])",
        "NO_BROTHERS, NO_BROTHERS)",
        "FAILS.*verdict one_right",
    ),
    "the lower score wins": (
        "T9",
        "verdict.py",
        "If(a > b, A, If(b > a, B",
        "If(a > b, B, If(b > a, A",
        "FAILS.*clinched_wins",
    ),
    "a hand shown to the other player": (
        "T10",
        "knowledge.py",
        "hand_size=seat.hand.size,",
        "hand_size=seat.hand,",
        r"FAILS.*viewer: A.*state: .*B: [^\n]*hand [NK]\d+.*twin: .*B: [^\n]*hand [NK]\d+",
    ),
    "a lead that shows the face-down brother": (
        "T10",
        "actions.py",
        'card=m.card, secret="card"),),',
        "card=m.card),),",
        "FAILS.*secrets_are_not_told over lead.*viewer: A",
    ),
    "no verdict after A's swap": (
        "T6",
        "actions.py",
        "Step(s.phase == VERDICT,",
        "Step(And(s.phase == VERDICT, s.seats[A].special.size == 0),",
        "FAILS.*one_mover.*phase verdict.*A: [^\n]*special swap",
    ),
    "a dead heat that spends no special": (
        "T11",
        "verdict.py",
        "special_discard=s.special_discard + s.seats[A].special + ",
        "special_discard=s.special_discard + ",
        "FAILS.*copying_burns_fuel.*dead_heat True",
    ),
    "a move that cannot happen": (
        "Enabled",
        "actions.py",
        "s.phase == DRAW, ",
        "s.phase == DRAW, pile.size > 12, ",
        "VACUOUS.*enabled over draw",
    ),
    "a verdict that is left for later": (
        "Lemmas",
        "actions.py",
        "pick(judged.guard, judged.after, t)",
        "t",
        "FAILS.*at_rest over follow",
    ),
    "brothers that never return": (
        "Stall",
        "verdict.py",
        "draw_pile=seat.draw_pile + back",
        "draw_pile=seat.draw_pile",
        "FAILS",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_broken_specification_fails_in_the_words_of_the_game(fault, tmp_path):
    theorem, file, right, wrong, report = FAULTS[fault]
    broken = shutil.copytree(FORMULAS.parent, tmp_path / "nostra") / FORMULAS.name
    source = (broken / file).read_text("utf-8")
    assert source.count(right) == 1
    (broken / file).write_text(source.replace(right, wrong), "utf-8")
    run = command("prove", theorem, cwd=tmp_path)
    assert run.stderr == ""
    assert run.returncode == 1
    assert re.match(f"{theorem} +{report}.*\nFailed: {theorem}", run.stdout, re.S), run.stdout


def test_unknown_is_a_failure(prove, monkeypatch, capsys):
    x, y, z = z3.Ints("x y z")
    too_hard = Obligation("cubes", True, x * x * x + y * y * y + z * z * z != 33)
    monkeypatch.setattr(_prove, "SECONDS_FOR_AN_OBLIGATION", 0.01)
    with pytest.raises(SystemExit, match="1"):
        prove(too_hard, "T1")
    assert "UNKNOWN" in capsys.readouterr().out


def test_the_specification_asks_no_term_for_its_truth():
    # Python's `and`, `or` and `if` call `__bool__`, where Z3 gives a wrong answer and no error.
    check = """
import sys, z3
def refuse(term):
    raise SystemExit(f"Python judged a term in {sys._getframe(1)}")
z3.AstRef.__bool__ = refuse
from nostra._prover.obligations import TITLES, obligations
print(sum(1 for theorem in TITLES for _ in obligations(theorem)) > 200)
bool(z3.Int("x") == 1)
"""
    run = python("-c", check)
    assert run.stdout == "True\n", run.stderr
    assert "Python judged a term" in run.stderr


def test_the_specification_names_every_rule():
    named = {
        rule
        for path in FORMULAS.glob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef)
        for rule in RULE_ID.findall((ast.get_docstring(node) or "").partition(".")[0])
    }
    assert named == RULE_IDS


def test_the_tests_of_the_package_name_every_rule():
    sources = [path.read_text("utf-8") for path in ROOT.glob("tests/*/test_*.py")]
    names = " ".join(re.findall(r"def (test\w+|t[0-9]\w+)", "".join(sources))).upper()
    covers = re.findall(r'"covers":[^]]*', (ROOT / "tests/vectors/rounds.json").read_text("utf-8"))
    assert set(RULE_ID.findall(" ".join([names, *covers]))) == RULE_IDS


# A test that runs in the background ignores Ctrl-C, and its children would inherit that.
HEEDING_CTRL_C = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])"""


@pytest.mark.slow
@POSIX
@pytest.mark.parametrize(
    "program", [["-m", "nostra", "prove"], ["-m", "tests.proof"]], ids=["spec", "all"]
)
@pytest.mark.parametrize("send", ["killpg", "kill"], ids=["at a terminal", "to the parent alone"])
def test_ctrl_c_stops_a_proof_and_all_its_processes(program, send):
    with subprocess.Popen(
        [sys.executable, "-c", HEEDING_CTRL_C, *program, "T3", "T10"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as proof:
        assert " holds " in proof.stdout.readline()
        getattr(os, send)(proof.pid, signal.SIGINT)
        # The pipes close only when the last process has ended.
        printed, complaints = proof.communicate()
    assert proof.returncode in (130, -signal.SIGINT)
    assert "T10" not in printed
    assert complaints == ""
