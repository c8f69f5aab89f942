"""The examples run, and keep to the public API."""

import re

import pytest

from nostra import ACTIONS

from ..support import ROOT, python

SOURCES = sorted((ROOT / "examples").rglob("*.py"))


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(ROOT)))
def test_an_example_uses_only_public_names(path):
    assert re.findall(r"\._[a-z]\w*|import _\w+", path.read_text("utf-8")) == []


def test_the_text_table_plays_to_the_end():
    typed = "".join(f"{action}\n" for action in ["banana", *ACTIONS]) * 300
    run = python("examples/text_table.py", typed=typed, cwd=ROOT)
    assert (run.returncode, run.stderr) == (0, "")
    assert "'banana' is not an action" in run.stdout
    assert run.stdout.splitlines()[-1].startswith("All brothers are won.")


def test_leaving_the_text_table_forfeits():
    assert "Human forfeits." in python("examples/text_table.py", cwd=ROOT).stdout
