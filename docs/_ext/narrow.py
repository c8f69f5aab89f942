"""On a phone, each row of a wide table becomes a block. For that, each cell names its column."""

from docutils import nodes
from sphinx.application import Sphinx


def _label_cells(app: Sphinx, page: nodes.document, name: str) -> None:
    for table in page.findall(nodes.table):
        head, *rows = table.findall(nodes.row)
        if len(head) > 2:
            table["classes"].append("wide")
            for row in rows:
                for column, cell in zip(head.children[1:], row.children[1:], strict=True):
                    if isinstance(cell, nodes.entry) and cell.astext():
                        cell.insert(0, nodes.inline("", column.astext(), classes=["column"]))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", _label_cells, priority=600)
    return {"parallel_read_safe": True}
