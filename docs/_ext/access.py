"""Access on phones, by keyboard and by screen readers."""

from docutils import nodes
from sphinx.application import Sphinx


def _label_cells(app: Sphinx, page: nodes.document, name: str) -> None:
    """On a phone each row of a wide table becomes a block, so each cell names its column."""
    for table in page.findall(nodes.table):
        head, *rows = table.findall(nodes.row)
        if len(head) > 2:
            table["classes"].append("wide")
            for row in rows:
                for column, cell in zip(head.children[1:], row.children[1:], strict=True):
                    if isinstance(cell, nodes.entry) and cell.astext():
                        cell.insert(0, nodes.inline("", column.astext(), classes=["column"]))


def _mend_roles(app: Sphinx, _: str, __: str, context: dict[str, str], ___: object) -> None:
    """Sphinx gives the sidebar's headings no level, and sets a signature as a list of no terms."""
    menu, body = context.get("furo_navigation_tree", ""), context.get("body", "")
    context["furo_navigation_tree"] = menu.replace('"heading"', '"heading" aria-level="2"')
    body = body.replace("<dl>\n<dd>", '<dl role="none">\n<dd>')
    # Code scrolls sideways, so a keyboard must reach it.
    context["body"] = body.replace("<pre>", '<pre tabindex="0">')


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", _label_cells, priority=600)
    app.connect("html-page-context", _mend_roles, priority=600)
    return {"parallel_read_safe": True}
