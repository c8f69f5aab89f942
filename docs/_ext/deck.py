"""Puts the deck to print into the manual, in each language and on each paper."""

import subprocess
import sys
from itertools import product
from pathlib import Path

from sphinx.application import Sphinx


def _write_decks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    folder = Path(app.outdir, "deck")
    folder.mkdir(exist_ok=True)
    for language, paper in product(("en", "de"), ("a4", "letter")):
        flags = ["--language", language, "--paper", paper, "--overwrite"]
        file = folder / f"{language}-{paper}.html"
        subprocess.check_output([sys.executable, "-m", "nostra", "print", file, *flags])


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", _write_decks)
    return {"parallel_read_safe": True}
