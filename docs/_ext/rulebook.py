"""The ``rule`` and ``ruling`` directives, which keep the rulebook and our reading of it apart."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective


class Rule(SphinxDirective):
    """``{rule} R7 Plus and minus``: a title with the id as its anchor."""

    required_arguments = 2
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        rule_id, title = self.arguments
        anchor = rule_id.lower()
        link = nodes.reference("", rule_id, refid=anchor, classes=["rule-id"])
        heading = nodes.paragraph("", "", link, nodes.strong("", title), ids=[anchor, rule_id])
        heading["classes"].append("rule")
        return [heading]


class Ruling(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        german = self.env.docname.endswith("/de")
        label = nodes.paragraph(
            "", "Unsere Auslegung" if german else "Our ruling", classes=["label"]
        )
        return [nodes.container("", label, *self.parse_content_to_nodes(), classes=["ruling"])]


def _set_language(
    app: Sphinx, page: str, template: str, context: dict[str, object], doctree: object
) -> None:
    if page.endswith("/de"):
        context["language"] = "de"


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("rule", Rule)
    app.add_directive("ruling", Ruling)
    app.connect("html-page-context", _set_language)
    return {"parallel_read_safe": True}
