"""The manual's table of limits has the numbers that the package enforces."""

import re
from importlib import import_module

from ..support import ROOT, needs_adapters

# For each row of the table, in order, the module and the constant that it describes.
CONSTANTS = [
    ("_json.parsing", "MAX_BYTES", "MAX_DEPTH", "MAX_DIGITS"),
    ("_json.shapes", "MAX_TAGS", "MAX_TAG_NAME", "MAX_TAG_VALUE"),
    ("_pad.pad", "MAX_ROUNDS"),
    ("_values.rules", "MAX_ROUND"),
    ("_positions.notation", "MAX_LENGTH"),
    ("_words.typed", "MAX_TYPED"),
    ("_words.voice", "MAX_NAME"),
    ("_words.language", "MAX_BYTES", "MAX_TEXT", "MAX_WORDS", "MAX_WORD", "MAX_REPEATS"),
    ("_words.language", "_MAX_DOTS"),
    ("svg._art", "MAX_LENGTH", "MAX_DEPTH"),
    ("svg._sheets", "MAX_OFFSET"),
    ("engine._limits", "MAX_LINE", "MAX_BATCH", "MAX_ITEMS", "MAX_ANSWER", "MAX_GAMES"),
    ("engine._limits", "MAX_LANGUAGES", "MAX_LANGUAGE_NAME"),
    ("_system.children", "MAX_LINE", "MAX_SECONDS"),
    ("bots._program", "MAX_ERROR_OUTPUT"),
    ("bots._match", "MAX_CAUSE"),
    ("spec._check", "MAX_SECONDS"),
    ("batch", "MAX_SIZE"),
    ("adapters.openspiel", "_LONGEST_GAME", "MAX_RECALLED_ROUNDS"),
]
POWERS = {"10¹⁵": 10**15, "10⁸": 10**8}


def number_in(cell):
    digits, _, unit = cell.partition(" ")
    number = POWERS.get(digits) or int(digits.replace(",", ""))
    return number * 2**20 if unit == "MiB" else number


def test_each_limit_is_that_of_the_code():
    needs_adapters()
    page = (ROOT / "docs/reference/limits.md").read_text("utf-8")
    listed = [number_in(cell) for cell in re.findall(r"^\| [^|]+ \| (\d[^|]*) \|", page, re.M)]
    modules = ((import_module(f"nostra.{module}"), names) for module, *names in CONSTANTS)
    assert listed == [getattr(module, name) for module, names in modules for name in names]
