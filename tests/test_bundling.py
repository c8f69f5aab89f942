"""A program that PyInstaller has bundled finds the package's data."""

import re
import subprocess
from importlib.metadata import metadata

import pytest

from .support import python

PROGRAM = """
from nostra.bots import master_bot, play_game
from nostra.text import describe

print(describe(play_game((master_bot, master_bot), seed=7).events(None)[-1], language="de"))
"""


@pytest.mark.slow
def test_a_bundled_program_says_what_the_script_says(tmp_path):
    pytest.importorskip("PyInstaller")
    (tmp_path / "program.py").write_text(PROGRAM)
    build = python("-m", "PyInstaller", "program.py", cwd=tmp_path)
    assert build.returncode == 0, build.stderr
    told = subprocess.check_output([tmp_path / "dist/program/program"], text=True)
    assert told.split()[-3:] == python("program.py", cwd=tmp_path).stdout.split()[-3:] != []


def test_the_packages_description_has_no_link_into_the_clone():
    description = metadata("nostra")["Description"]
    assert "## What it does" in description
    assert re.findall(r"\]\(|src=|href=", description) == []
