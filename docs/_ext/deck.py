"""Puts the deck to print into the manual, in each language and on each paper."""

import subprocess
import sys
from itertools import product
from pathlib import Path

from sphinx.application import Sphinx

# A deck that a user writes has no page to go back to, so only the manual's copies get this link.
LINK_BACK = '<a href="../at-the-table.html#a-deck-to-print">← Nostra</a>'
SIDES = {"": [], "-fronts": ["--fronts-only"]}


def _write_decks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    folder = Path(app.outdir, "deck")
    folder.mkdir(exist_ok=True)
    for language, paper, sides in product(("en", "de"), ("a4", "letter"), SIDES):
        flags = ["--language", language, "--paper", paper, *SIDES[sides], "--overwrite"]
        file = folder / f"{language}-{paper}{sides}.html"
        subprocess.check_output([sys.executable, "-m", "nostra", "print", file, *flags])
        file.write_text(file.read_text("utf-8").replace("<nav>", f"<nav>{LINK_BACK}"), "utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", _write_decks)
    return {"parallel_read_safe": True}
