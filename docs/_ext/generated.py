"""Parts of the reference that come from the package: schemas, help texts and signatures."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from docutils import nodes
from numpy.typing import ArrayLike
from sphinx.application import Sphinx
from sphinx.domains.python import PyAttribute, PyProperty
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import stringify_annotation

import nostra
from nostra.bots import Advice, Remark, Report
from nostra.json import schema

_OF_THE_CORE = (
    "Game",
    "Pad",
    "View",
    "OpenView",
    "Event",
    "Movement",
    "Action",
    "Move",
    "Rules",
    "Result",
)
KINDS = {name: getattr(nostra, name) for name in _OF_THE_CORE}
KINDS |= {"Advice": Advice, "Remark": Remark, "Report": Report}


class Schemas(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        up = "../" * self.env.docname.count("/")
        links = (
            f'<a download href="{up}schemas/{kind.lower()}.json">{kind.lower()}.json</a>'
            for kind in KINDS
        )
        return [nodes.raw("", f"<p>{' · '.join(links)}</p>", format="html")]


def _write_schemas(app: Sphinx) -> None:
    folder = Path(app.outdir, "schemas")
    folder.mkdir(parents=True, exist_ok=True)
    for name, kind in KINDS.items():
        text = json.dumps(schema(kind), indent=2)
        (folder / f"{name.lower()}.json").write_text(text + "\n", "utf-8")


class Help(SphinxDirective):
    """A command's usage and flags, set as text, so that they wrap on a phone."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        command = [sys.executable, "-m", "nostra", self.arguments[0], "--help"]
        unwrapped = os.environ | {"COLUMNS": "9999", "PYTHON_COLORS": "0"}
        text = subprocess.check_output(command, text=True, env=unwrapped)
        first_line = text.splitlines()[0].removeprefix("usage: ")
        usage = re.sub(r"( \[-.*?\])+", " [flags]", first_line)
        flags = nodes.definition_list(support_smartquotes=False)
        for flag, meaning in re.findall(r"^  (?!-h)(\S.*?)(?:  +|\n {3,})(\S.*)", text, re.M):
            term = nodes.term("", "", nodes.literal("", flag))
            definition = nodes.definition("", nodes.paragraph("", meaning))
            flags += nodes.definition_list_item("", term, definition)
        return [nodes.paragraph("", "", nodes.literal("", usage)), flags]


def _in_our_words(signature: str) -> str:
    index = r"~?(?:typing\.)?SupportsIndex"
    signature = re.sub(rf"\b(player|viewer|leader|you): {index}", r"\1: ~nostra.Player", signature)
    signature = re.sub(r"\S*\b_Environment", "gymnasium.Env", signature)
    return re.sub(r"<function (\w+)>", r"\1", re.sub(index, "int", signature))


def _in_numpys_words(signature: str) -> str:
    """NumPy's own aliases, which autodoc spells out down to their private parts."""
    signature = signature.replace(stringify_annotation(ArrayLike, "smart"), "ArrayLike")
    spelt = r"~numpy\.ndarray\[(?:tuple\[[^]]*\]|~typing\.Any), ~numpy\.dtype\[([^]]*)\]\]"
    return re.sub(spelt, r"NDArray[\1]", signature)


def _name_unions(
    app: Sphinx, kind: str, name: str, thing: object, options: object, *signature: str | None
) -> tuple[str | None, ...]:
    """Say ``Move`` and ``Player``, where autodoc has nine classes and ``SupportsIndex``."""
    signature = tuple(part and _in_numpys_words(_in_our_words(part)) for part in signature)
    for alias in "Event", "Move", "Chance", "Action":
        spelt = stringify_annotation(getattr(nostra, alias), "smart")
        signature = tuple(part and part.replace(spelt, f"~nostra.{alias}") for part in signature)
    return signature


class Attribute(PyAttribute):
    """Says ``int`` or ``float``, where the annotation also has bounds for JSON's readers."""

    def run(self) -> list[nodes.Node]:
        if kind := self.options.get("type"):
            self.options["type"] = re.sub(r"~?(?:typing\.)?Annotated\[(\w+), [^]]*\]", r"\1", kind)
        return super().run()


class Property(PyProperty):
    def run(self) -> list[nodes.Node]:
        if kind := self.options.get("type"):
            self.options["type"] = _in_numpys_words(kind)
        return super().run()


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("schemas", Schemas)
    app.add_directive("help", Help)
    app.add_directive_to_domain("py", "attribute", Attribute, override=True)
    app.add_directive_to_domain("py", "property", Property, override=True)
    app.connect("autodoc-process-signature", _name_unions)
    app.connect("builder-inited", _write_schemas)
    return {"parallel_read_safe": True}
