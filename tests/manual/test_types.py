"""Every example in the README and the manual passes a user's strict type checker."""

import doctest
import inspect
import re
import shutil
import sys
from textwrap import dedent

import pytest

from ..released import public_names
from ..support import BLOCK, PAGES, ROOT, needs_adapters, python, readme_session

# A docstring's example is typed at a prompt, where the package's names are at hand.
AT_A_PROMPT = """\
# pyright: reportWildcardImportFromLibrary=false, reportUnusedImport=false
# pyright: reportUnusedExpression=false
from random import Random
from nostra import *
from {module} import *
"""
WRONG = "import nostra\nprint(nostra.Game.new().result.winner)"


@pytest.fixture
def examples(tmp_path):
    """A folder with a program for each page and each docstring, and one that is wrong."""
    needs_adapters()
    programs = {"wrong": WRONG}
    for page in PAGES:
        blocks = BLOCK.findall(page.read_text("utf-8"))
        programs[f"{page.parent.name}.{page.stem}"] = "".join(code for code, _ in blocks)
    session = "".join(line.source for line in readme_session().examples)
    programs["session"] = f"# pyright: reportUnusedExpression=false\n{session}"
    guide = (ROOT / "docs/how-to/browser.md").read_text("utf-8")
    programs["browser"] = dedent(re.search(r"runPython\(`(.*?)`", guide, re.S)[1])
    for name, module, value in public_names():
        text = inspect.getdoc(value) if inspect.isroutine(value) else ""
        if lines := doctest.DocTestParser().get_examples(text):
            header = AT_A_PROMPT.format(module=module.__name__)
            programs[name] = header + "".join(line.source for line in lines)
    for name, program in programs.items():
        (tmp_path / f"{re.sub(r'[^A-Za-z]', '_', name)}.py").write_text(program, "utf-8")
    return tmp_path


def test_mypy_passes_every_example(examples):
    report = python("-m", "mypy", "--strict", ".", cwd=examples).stdout
    assert re.findall(r"^(\S+): error", report, re.M) == ["wrong.py:2"], report


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_pyright_passes_every_example(examples):
    (examples / "pyrightconfig.json").write_text('{"typeCheckingMode": "strict"}')
    options = {"cwd": examples, "env": {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}}
    report = python("-m", "pyright", "--pythonpath", sys.executable, **options).stdout
    assert set(re.findall(r"(\w+\.py):\d+:\d+ - error", report)) == {"wrong.py"}, report
