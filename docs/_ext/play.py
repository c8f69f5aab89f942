"""Puts the web table and the score pad into the manual, with the Python that they need."""

import json
import shutil
import subprocess
import sys
from importlib import import_module
from importlib.metadata import files
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

import nostra

DOCS = Path(__file__).parent.parent
TABLE, PAD = DOCS.parent / "examples/web_table", DOCS.parent / "examples/score_pad"
LOCAL = DOCS / "node_modules/pyodide"
VERSION = json.loads((DOCS / "package.json").read_text("utf-8"))["devDependencies"]["pyodide"]
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
NEED_Z3 = "spec", "_prover", "_formulas"
DEPENDENCIES = "attrs", "cattrs", "jinja2", "markupsafe", "typing_extensions"


def has_local_copy() -> bool:
    about = LOCAL / "package.json"
    return about.exists() and json.loads(about.read_text("utf-8"))["version"] == VERSION


def _pack(path: Path) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        package = Path(nostra.__file__).parent
        for folder, top in (package, package.parent), (TABLE, DOCS.parent), (PAD, DOCS.parent):
            for file in sorted(folder.rglob("*")):
                if any(file.is_relative_to(package / name) for name in NEED_Z3):
                    continue
                if file.suffix in (".py", ".toml", ".json", ".html", ".weights"):
                    archive.write(file, file.relative_to(top))
        for name in DEPENDENCIES:
            for part in files(name) or ():
                if part.suffix == ".py" or part.name.startswith(("LICENSE", "METADATA")):
                    archive.write(str(part.locate()), part)


def _try_out(path: Path) -> None:
    """Start both with nothing but Python's own modules beside them, as in the browser."""
    with TemporaryDirectory() as folder:
        shutil.unpack_archive(path, folder)
        script = "import examples.web_table.solo, examples.score_pad.page"
        command = [sys.executable, "-E", "-S", "-c", script]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if run.returncode:
        why = run.stderr.splitlines()[-1]
        raise ExtensionError(f"the Play page needs more than could be packed for it: {why}")


def _write_table(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    sys.path.insert(0, str(DOCS.parent))
    table, pad = import_module("examples.web_table.pages"), import_module("examples.score_pad.page")
    folder = Path(app.outdir, "table")
    for example in TABLE, PAD:
        shutil.copytree(example / "static", folder, dirs_exist_ok=True)
    _pack(Path(folder, "python.zip"))
    _try_out(Path(folder, "python.zip"))
    if is_local := has_local_copy():
        Path(folder, "pyodide").mkdir(exist_ok=True)
        for name in RUNTIME:
            shutil.copy(LOCAL / name, Path(folder, "pyodide"))
    pyodide = "pyodide/" if is_local else CDN
    for language in "en", "de":
        pages = {
            f"{language}.html": table.draw("solo", language, pyodide=pyodide),
            f"pad-{language}.html": pad.draw("pad", language, pyodide=pyodide),
        }
        for name, page in pages.items():
            Path(folder, name).write_text(page, "utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", _write_table)
    return {"parallel_read_safe": True}
