"""Makes every id a link to its rule, and leads from a rule to its formulas, code and theorems.

The pages stay plain Markdown, so that they read well unbuilt too.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from sources import FORMULAS, ID, RULEBOOK, Piece, pieces

DOCS = Path(__file__).parent.parent
HEADING = re.compile(r"^#+ ([A-Z][0-9]+) ", re.M)
LABELS = {"en": ("Formula", "Code"), "de": ("Formel", "Programm")}
PROVED = {"en": "Proved", "de": "Bewiesen"}
# The rules that each theorem chiefly rests on.
RESTS_ON = {
    "T1": "M1 M2 S1 S2 S3 R1 R2 R4 R5 R6 R8 V1 V2 V3 V4 E4",
    "T2": "M1 V1 V2 E1 E2",
    "T3": "S4 R1 R2 V4",
    "T4": "S1 S3 V1 V2 V3 V4",
    "T5": "R6 V1 V2",
    "T6": "M3 S1 S3 S4 R1 R2 R4 R5 R7 V2 E1",
    "T7": "R1 R9 R10 V1 V2 V3",
    "T8": "V1 V2 V3 E1",
    "T9": "E2 E3 E4",
    "T10": "R3 R4 K1 K2 K3 K4",
    "T11": "R2 R4 R6 R10 V1 V2 V3 V4 E1",
}
_NO_LINKS = (nodes.literal, nodes.FixedTextElement, nodes.reference, nodes.title, nodes.raw)


@cache
def _homes() -> dict[str, str]:
    """The page that states each rule or theorem."""
    pages = "rules/en", "spec/theorems"
    return {id: page for page in pages for id in HEADING.findall(_text(DOCS / f"{page}.md"))}


@cache
def _pieces(directive: str) -> list[tuple[str, Piece]]:
    """Each piece that the directive shows anywhere, with its page."""
    return [
        (f"spec/{page.stem}", piece)
        for page in sorted(DOCS.glob("spec/*.md"))
        for file in re.findall(rf"{{{directive}}} (\S+)", _text(page))
        for piece in pieces((FORMULAS if directive == "formulas" else RULEBOOK) / file)
    ]


def _text(path: Path) -> str:
    return path.read_text("utf-8")


def _is_a_theorem(id: str) -> bool:
    return id.startswith("T")


def _language(page: str) -> str:
    return "de" if page.endswith("/de") else "en"


def _address(app: Sphinx, here: str, page: str, anchor: str) -> str:
    return f"{app.builder.get_relative_uri(here, page)}#{anchor}"


def _home(app: Sphinx, here: str, id: str) -> str:
    if id not in _homes():
        raise ExtensionError(f"{here}: there is no rule or theorem {id}; put a card in backticks")
    page = here if here.startswith("rules/") and not _is_a_theorem(id) else _homes()[id]
    return _address(app, here, page, id.lower())


def _onward(app: Sphinx, here: str, id: str) -> Iterator[nodes.Node]:
    directives = ["formulas"] if _is_a_theorem(id) else ["formulas", "rulebook"]
    for label, directive in zip(LABELS[_language(here)], directives, strict=False):
        found = [(page, piece) for page, piece in _pieces(directive) if id in piece.ids]
        if not found:
            raise ExtensionError(f"{here}: no piece under a {directive} directive names {id}")
        links = nodes.inline("", f"{label}: ", classes=[directive])
        for page, piece in found:
            target = _address(app, here, page, piece.anchor)
            links += [nodes.reference("", piece.name, refuri=target), nodes.Text(" ")]
        yield links
    yield _proved(app, here, id)


def _proved(app: Sphinx, here: str, id: str) -> nodes.Node:
    """A theorem's rules, or a rule's theorems. `_link_ids` makes links of them."""
    if _is_a_theorem(id):
        return nodes.inline("", f"Rests on: {RESTS_ON[id]}")
    theorems = [theorem for theorem, rules in RESTS_ON.items() if id in rules.split()]
    if not theorems:
        raise ExtensionError(f"{here}: no theorem rests on {id}")
    address = app.builder.get_relative_uri(here, "spec/index")
    label = nodes.reference("", f"{PROVED[_language(here)]}:", refuri=address)
    return nodes.inline("", "", label, nodes.Text(f" {' '.join(theorems)}"))


def _mark_up(app: Sphinx, page: nodes.document) -> None:
    here = app.env.docname
    if here.startswith("rules/"):
        for quote in page.findall(nodes.block_quote):
            quote["classes"].append("ruling")
    for section in page.findall(nodes.section):
        heading = section.next_node(nodes.title)
        if heading and (rule := re.fullmatch(r"([A-Z][0-9]+)( .*)", heading.astext())):
            id, title = rule.groups()
            section["ids"][:0] = id.lower(), id
            heading[:] = [nodes.inline("", id, classes=["rule-id"]), nodes.Text(title)]
            section.insert(1, nodes.paragraph("", "", *_onward(app, here, id), classes=["onward"]))
            if _homes().get(id) == here:  # A search for the id lands on it.
                app.env.domains.standard_domain.note_object("rule", id, id.lower())


def _link_ids(app: Sphinx, page: nodes.document, here: str) -> None:
    for text in list(page.findall(nodes.Text)):
        if ID.search(text) and not any(isinstance(up, _NO_LINKS) for up in _ancestors(text)):
            text.parent.replace(text, list(_with_links(app, here, text)))


def _with_links(app: Sphinx, here: str, text: str) -> Iterator[nodes.Node]:
    for part in re.split(f"({ID.pattern})", text):
        if ID.fullmatch(part):
            yield nodes.reference("", part, refuri=_home(app, here, part), internal=True)
        else:
            yield nodes.Text(part)


def _ancestors(node: nodes.Node) -> Iterator[nodes.Node]:
    while node.parent is not None:
        node = node.parent
        yield node


def _finish(app: Sphinx, here: str, _: str, context: dict[str, str], __: object) -> None:
    context["language"] = _language(here)

    def linked(comment: re.Match[str]) -> str:
        return ID.sub(lambda id: f'<a href="{_home(app, here, id[0])}">{id[0]}</a>', comment[0])

    if here.startswith("spec/"):
        context["body"] = re.sub('<span class="c1">#[^<]*', linked, context["body"])


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_crossref_type("rule", "rule", objname="rule")
    app.connect("doctree-read", _mark_up, priority=400)  # Before the table of contents is made.
    app.connect("doctree-resolved", _link_ids)
    app.connect("html-page-context", _finish)
    return {"parallel_read_safe": True}
