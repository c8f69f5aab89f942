"""The folders keep to their boundaries. The contracts in pyproject.toml say most of it."""

import ast
import re
import shutil
from collections import Counter

import pytest

from .released import imported
from .support import ROOT, python

PROGRAMS = [
    path.relative_to(ROOT).as_posix()
    for folder in ("examples", "src/nostra/_cli")
    for path in sorted((ROOT / folder).rglob("*.py"))
    if "node_modules" not in path.parts
]
ALSO_ALLOWED = {
    # Its own words are in the language files, and it replaces a page as a save is replaced.
    # `nostra prove` runs the prover, which needs an extra.
    "src/nostra/_cli": (
        "nostra._words",
        "nostra._system",
        "nostra._prover",
        "nostra._values.extras",
    ),
    # It talks to a port as a match talks to a program.
    "src/nostra/_cli/_conform": ("nostra._system",),
    # It makes the package's own weights, for the package's own features.
    "examples/train_master": ("nostra.bots._master",),
}


def private_imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if re.match(r"nostra.*\._", each.name))
        elif isinstance(node, ast.ImportFrom) and node.level > 1:
            yield f"..{node.module}"
        elif isinstance(node, ast.ImportFrom) and re.match(r"nostra\b", node.module or ""):
            names = [each.name for each in node.names if not is_public(node.module, each.name)]
            yield from (f"{node.module}.{name}" for name in names)


def is_public(module, name):
    if "._" in module:
        return False
    if name in imported(module).__all__:
        return True
    folder = ROOT / "src" / module.replace(".", "/")
    return not name.startswith("_") and name in {path.stem for path in folder.iterdir()}


@pytest.mark.parametrize("path", PROGRAMS)
def test_the_command_line_and_the_examples_use_public_names(path):
    source = (ROOT / path).read_text("utf-8")
    allowed = ALSO_ALLOWED.get(path.rpartition("/")[0], ())
    assert [name for name in private_imports(source) if not name.startswith(allowed)] == []
    # A named tuple's `_replace` and `os._exit` are public, despite their names.
    assert set(private_attributes(source)) <= {"_replace", "_exit"}


def private_attributes(source):
    for node in ast.walk(ast.parse(source)):
        is_private = isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr)
        if is_private and ast.unparse(node.value) != "self":
            yield node.attr


def test_no_module_of_the_package_imports_anothers_private_name():
    found = [
        f"{path.name}: {each.name}"
        for path in (ROOT / "src/nostra").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module
        for each in node.names
        if re.match("_[A-Za-z]", each.name)
    ]
    assert found == []


@pytest.mark.parametrize(
    "line",
    [
        "from nostra._game.game import Game",
        "from nostra.bots import _master",
        "import nostra.svg._markup",
        "from .._game import game",
    ],
)
def test_a_private_import_is_noticed(line):
    assert list(private_imports(line))


@pytest.mark.parametrize(
    ("file", "line", "contract"),
    [
        ("engine/_host.py", "from ..svg import _markup", "private name of a public one"),
        ("_formulas/state.py", "from .._values import cards", "from the rest of the package"),
        ("_words/voice.py", "from .. import svg", "Imports run one way"),
    ],
)
def test_a_contract_notices_a_wrong_import(file, line, contract, tmp_path):
    package = shutil.copytree(ROOT / "src/nostra", tmp_path / "nostra")
    with (package / file).open("a", encoding="utf-8") as source:
        print(line, file=source)
    script = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    run = python("-c", script, "--no-cache", "--config", ROOT / "pyproject.toml", cwd=tmp_path)
    assert f"{contract} BROKEN" in run.stdout


def test_no_two_classes_of_the_package_share_a_name():
    names = Counter(
        node.name
        for path in (ROOT / "src/nostra").rglob("*.py")
        # The specification describes the same things as the package, so it uses the same names.
        if path.parent.name not in ("_formulas", "spec")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []
