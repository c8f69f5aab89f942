"""The ``formulas`` directive: a module of the specification, as prose and then formula."""

import ast
from collections.abc import Iterator
from pathlib import Path

from docutils.nodes import Node
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective


class Formulas(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[Node]:
        path = Path(self.env.srcdir, "spec", self.arguments[0])
        self.env.note_dependency(str(path))
        return self.parse_text_to_nodes("\n\n".join(_pieces(path.read_text("utf-8"))))


def _pieces(source: str) -> Iterator[str]:
    lines, tree = source.splitlines(), ast.parse(source)
    *_, last_import = (node for node in tree.body if isinstance(node, ast.ImportFrom))
    shown_to = last_import.end_lineno or 0
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and (prose := ast.get_docstring(node)):
            first = min(part.lineno for part in [node, *node.decorator_list]) - 1
            docstring, end = node.body[0], node.end_lineno or 0
            title, _, rest = " ".join(prose.split()).partition(". ")
            yield _code(lines[shown_to:first])  # Constants and small helpers.
            yield f"**{title}.** {rest}"
            formula = "\n".join(lines[docstring.end_lineno : end]).lstrip("\n")
            yield _code([*lines[node.lineno - 1 : docstring.lineno - 1], formula])
            shown_to = end
    yield _code(lines[shown_to:])


def _code(lines: list[str]) -> str:
    code = "\n".join(lines).strip().replace("\n\n\n", "\n\n")
    return code and f"```python\n{code}\n```"


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("formulas", Formulas)
    return {"parallel_read_safe": True}
