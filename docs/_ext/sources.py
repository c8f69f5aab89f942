"""The ``formulas`` and ``rulebook`` directives: source files, set out piece by piece."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from docutils.nodes import Node
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import nostra

ID = re.compile(r"(?<![\w-])[MSRVEKT][0-9]+(?![\w-])")
FORMULAS = Path(nostra.__file__).with_name("_formulas")
RULEBOOK = Path(nostra.__file__).with_name("_rulebook")


class Piece(NamedTuple):
    """A function or class with an anchor, or the code between two such."""

    code: str
    name: str = ""
    anchor: str = ""
    ids: tuple[str, ...] = ()
    title: str = ""
    prose: str = ""


def pieces(path: Path) -> Iterator[Piece]:
    """A formula names its rules in its docstring's first sentence, and code in its comments."""
    source = path.read_text("utf-8")
    lines, tree = source.splitlines(), ast.parse(source)
    imports = [node.end_lineno or 0 for node in tree.body if isinstance(node, ast.ImportFrom)]
    shown_to = imports[-1]
    for node in tree.body:
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            continue
        first, end = min(n.lineno for n in [node, *node.decorator_list]) - 1, node.end_lineno or 0
        code, docstring = "\n".join(lines[first:end]), node.body[0]
        anchor = f"{path.stem}-{node.name}".lower().replace("_", "-")
        if path.parent == RULEBOOK:
            ids = ID.findall(" ".join(re.findall(r"# ([A-Z0-9, ]+):", code)))
            piece = Piece(code, node.name, anchor, tuple(dict.fromkeys(ids)))
        elif prose := ast.get_docstring(node):
            title, _, rest = f"{' '.join(prose.split())} ".partition(". ")
            formula = "\n".join(lines[docstring.end_lineno : end]).lstrip("\n")
            code = "\n".join([*lines[node.lineno - 1 : docstring.lineno - 1], formula])
            piece = Piece(code, node.name, anchor, tuple(ID.findall(title)), title, rest)
        else:
            continue
        if piece.ids or piece.title:
            yield Piece("\n".join(lines[shown_to:first]))
            yield piece
            shown_to = end
    yield Piece("\n".join(lines[shown_to:]))


class _Source(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[Node]:
        path = (FORMULAS if self.name == "formulas" else RULEBOOK) / self.arguments[0]
        self.env.note_dependency(str(path))
        blocks = []
        for piece in pieces(path):
            if piece.anchor:
                label = f"**{piece.title}.** {piece.prose}" if piece.title else ", ".join(piece.ids)
                blocks.append(f"{{#{piece.anchor} .piece}}\n{label}")
            if code := piece.code.strip().replace("\n\n\n", "\n\n"):
                blocks.append(f"```python\n{code}\n```")
        return self.parse_text_to_nodes("\n\n".join(blocks))


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("formulas", _Source)
    app.add_directive("rulebook", _Source)
    return {"parallel_read_safe": True}
