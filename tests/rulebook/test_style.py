"""The rulebook stays plain enough for a player to read."""

import ast
import re

import pytest

from ..support import ROOT, RULE_IDS

PACKAGE = ROOT / "src/nostra"
FILES = sorted(PACKAGE.glob("_rulebook/*.py"))
BITS = (ast.BitAnd, ast.BitXor, ast.Invert, ast.LShift, ast.RShift)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_it_has_no_bits_caches_casts_or_private_attributes(path):
    source = path.read_text("utf-8")
    assert [node for node in ast.walk(ast.parse(source)) if isinstance(node, BITS)] == []
    assert re.findall(r"cache|cast\(|type: ignore|\w\._\w|\|=", source) == []


def test_the_rulebook_cites_every_rule():
    comments = re.findall(r"# ([A-Z0-9, ]+):", "".join(f.read_text("utf-8") for f in FILES))
    assert set(", ".join(comments).split(", ")) == {rule for rule in RULE_IDS if rule[0] != "T"}


def test_only_the_storage_reads_how_a_card_is_stored():
    readers = {
        path.parent.name
        for path in PACKAGE.rglob("*.py")
        if path.name != "cards.py" and re.search(r"\._(bit|rank)\b", path.read_text("utf-8"))
    }
    assert readers == {"_storage"}
