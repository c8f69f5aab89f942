"""The theme's own words around the German page. Sphinx has one language for a whole manual."""

from typing import Any

from sphinx.application import Sphinx

WORDS = {
    "Back to top": "Nach oben",
    "Made with ": "Erstellt mit ",
    '<a href="https://www.sphinx-doc.org/">Sphinx</a> and ': (
        '<a href="https://www.sphinx-doc.org/">Sphinx</a> und '
    ),
    "Next": "Weiter",
    "On this page": "Auf dieser Seite",
    "Previous": "Zurück",
    "Search": "Suche",
    "View this page": "Quelltext ansehen",
}


def _translate(app: Sphinx, page: str, _: str, context: dict[str, Any], __: object) -> None:
    if page.endswith("/de"):
        context["gettext"] = lambda words: WORDS.get(words, words)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", _translate)
    return {"parallel_read_safe": True}
