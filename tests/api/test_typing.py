"""What a user's type checker makes of the package."""

import re
import shutil
import sys

import pytest

import nostra

from ..support import ROOT, python

PROGRAM = ROOT / "tests/api/typed_program.py"
EXTRAS = """
from nostra.adapters import encode, gymnasium, pettingzoo
from nostra.batch import Batch

for agent in pettingzoo.env().agent_iter():
    assert_type(agent, str)
batch = Batch(2, seed=np.int64(7))
rewards, done = batch.step([0, 1])
assert_type(batch.state(0), n.State), assert_type(encode(view), list[float])
batch.observations(n.Player.B), batch.observations([0, 1]), batch.unseen(batch.to_act)
gymnasium.env().step(np.int64(0)), gymnasium.env().action_masks().any()
"""


def test_a_program_that_uses_the_whole_api_runs():
    assert set(nostra.__all__) == set(re.findall(r"\bn\.(\w+)", PROGRAM.read_text("utf-8")))
    run = python(PROGRAM)
    assert run.stderr == ""
    assert run.returncode == 0


def test_mypy_passes_that_program_and_catches_mistakes(tmp_path):
    mistakes = [
        'nostra.Play("K7", "older")',
        "nostra.Game.new().view(0).hand = ()",
        "nostra.Rules(brothers=1.5)",
    ]
    (tmp_path / "wrong.py").write_text("\n".join(["import nostra", *mistakes]))
    report = python("-m", "mypy", "--strict", PROGRAM, "wrong.py", cwd=tmp_path).stdout
    assert re.findall(r"^(\S+): error", report, re.M) == [
        "wrong.py:2",
        "wrong.py:3",
        "wrong.py:4",
    ], report


@pytest.mark.slow
def test_strict_pyright_passes_that_program(tmp_path):
    if not shutil.which("node"):
        pytest.skip("needs Node.js")
    # The program calls functions for their types alone.
    header = "# pyright: strict, reportUnusedExpression=false, reportUnnecessaryComparison=false\n"
    (tmp_path / "program.py").write_text(header + PROGRAM.read_text("utf-8") + EXTRAS, "utf-8")
    options = {"cwd": tmp_path, "env": {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}}
    run = python("-m", "pyright", "--pythonpath", sys.executable, "program.py", **options)
    assert run.stdout.splitlines()[-1].startswith("0 errors,"), run.stdout + run.stderr
