"""Dresses the rules pages, whose source is plain Markdown so that it reads well unbuilt too."""

import re

from docutils import nodes
from sphinx.application import Sphinx


def _mark_up(app: Sphinx, page: nodes.document) -> None:
    if not app.env.docname.startswith("rules/"):
        return
    for quote in page.findall(nodes.block_quote):
        quote["classes"].append("ruling")
    for section in page.findall(nodes.section):
        heading = section.next_node(nodes.title)
        if heading and (rule := re.fullmatch(r"([A-Z][0-9]+)( .*)", heading.astext())):
            rule_id, title = rule.groups()
            section["ids"][:0] = rule_id.lower(), rule_id
            heading[:] = [nodes.inline("", rule_id, classes=["rule-id"]), nodes.Text(title)]


def _set_language(
    app: Sphinx, page: str, template: str, context: dict[str, object], doctree: object
) -> None:
    if page.endswith("/de"):
        context["language"] = "de"


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", _mark_up, priority=400)  # Before the table of contents is made.
    app.connect("html-page-context", _set_language)
    return {"parallel_read_safe": True}
