"""The proof of the code can fail: each planted fault refutes the part that covers it."""

import re
import shutil

import pytest
import z3

import nostra

from ..support import ROOT, python
from . import paths, prove

# The part that falls, the file, the right and the wrong text, and what the report must say.
FAULTS = {
    "a CardPlayed that leaks the lead": (
        "moves",
        "_rulebook/knowledge.py",
        "event.claim, None)",
        "event.claim, event.card)",
        r"position: R\w+.*move: [NK]\d+:",
    ),
    "a guard that lets a player play the opponent's card": (
        "refusals",
        "_rulebook/legal.py",
        "plays_from(table.hand(table.turn))",
        "plays_from(table.hands)",
        r"position: R\w+.*move: [NK]\d+:",
    ),
    "the follower's hand in the leader's view": (
        "views",
        "_rulebook/knowledge.py",
        "viewer is table.to_act is not None",
        "viewer is not None and table.to_act is not None",
        "position: R",
    ),
    "reversed scores": (
        "next_rounds",
        "_rulebook/ending.py",
        "(a, b), reason",
        "(b, a), reason",
        "",
    ),
    "a fault in round 77 alone": (
        "next_rounds",
        "_rulebook/verdict.py",
        "if loser is not None and",
        "if loser is not None and table.round != 77 and",
        "round 76",
    ),
    "a sealed choice that shows": (
        "views",
        "_rulebook/knowledge.py",
        "player is viewer or not sealed",
        "player is viewer or special",
        "special-window-sealed",
    ),
    "a contest's loser who is forgotten": (
        "moves",
        "_rulebook/window.py",
        "table.remember_special(loser, special)",
        "pass",
        "move: rolloff",
    ),
    "a noble who is the older": (
        "comparison",
        "_rulebook/verdict.py",
        "robe is KING",
        "robe is not KING",
        "",
    ),
    "a clamp that is one short": (
        "effects",
        "_rulebook/specials.py",
        "max(age, 1)",
        "max(age, 0)",
        "",
    ),
    "a deal from too many cards": (
        "odds",
        "_rulebook/legal.py",
        "deals_from(table.undealt)",
        "deals_from(table.undealt | table.draw_piles)",
        "move: deal",
    ),
    "a won brother who keeps his owner": (
        "verdicts",
        "_storage/table.py",
        "self.of_a &= ~card._bit",
        "pass",
        "",
    ),
    "a copy that forgets what is known": (
        "tables",
        "_storage/table.py",
        "new.known = self.known",
        "new.known = 0",
        "false: copy",
    ),
    "a field that the proof does not know": (
        "tables",
        "_storage/table.py",
        "    round: int = 1\n",
        "    round: int = 1\n    mood: int = 0\n",
        "",
    ),
    "a type that only real values have": (
        "effects",
        "_rulebook/specials.py",
        ".age + by",
        ".age + by + (type(by) is int)",
        "on real values",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_package_is_refuted(fault, tmp_path):
    part, file, right, wrong, report = FAULTS[fault]
    ignored = shutil.ignore_patterns("__pycache__")
    broken = shutil.copytree(ROOT / "src/nostra", tmp_path / "nostra", ignore=ignored)
    source = (broken / file).read_text("utf-8")
    assert source.count(right) == 1
    (broken / file).write_text(source.replace(right, wrong), "utf-8")
    run = python("-m", "tests.spec.prove", part, cwd=ROOT, env={"PYTHONPATH": str(tmp_path)})
    assert run.stderr == ""
    assert run.returncode == 1
    assert re.match(f"{part} +REFUTED.*{report}.*\nFailed: {part}", run.stdout, re.S), run.stdout
    for line in re.findall(r"position: (\S+)", run.stdout):
        assert nostra.parse_state(line).to_act is not None


def test_a_small_part_holds_and_unknown_is_a_failure(monkeypatch):
    assert prove.run("comparison", 0)[1:] == ()
    x, y, z = z3.Ints("x y z")
    monkeypatch.setattr(prove.jobs("comparison")[0], "given", x**3 + y**3 + z**3 == 33)
    monkeypatch.setattr(paths, "TIMEOUT_MS", 10)
    assert prove.run("comparison", 0)[1] == "UNKNOWN"
