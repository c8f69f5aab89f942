"""What a user's type checker makes of the package."""

import re

import nostra

from ..support import ROOT, python

PROGRAM = ROOT / "tests/api/typed_program.py"


def test_a_program_that_uses_the_whole_api_runs():
    assert set(nostra.__all__) == set(re.findall(r"\bn\.(\w+)", PROGRAM.read_text("utf-8")))
    run = python(PROGRAM)
    assert (run.returncode, run.stderr) == (0, "")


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
