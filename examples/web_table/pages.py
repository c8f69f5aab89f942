"""The templates, and what each of them gets: words and cards in one language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from nostra import Card, svg
from nostra.bots import LEVELS
from nostra.text import language_source

from .forms import HOUSE, RefusedError, rule_options

HERE = Path(__file__).parent
WORDS = tomllib.loads((HERE / "words.toml").read_text("utf-8"))
TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["percent"] = lambda chance: f"{float(chance):.0%}"
TEMPLATES.filters["points"] = lambda chance: round(100 * chance)
TEMPLATES.globals |= {"levels": list(LEVELS), "house": HOUSE, "options": rule_options()}


@cache
def spoken_in(language: str) -> dict[str, Any]:
    @cache
    def picture(card: Card | str | None) -> Markup:
        return Markup(svg.card(card, language=language))

    # The library's own words, and then the table's.
    texts = tomllib.loads(language_source(language))
    words = texts["table"] | {key: phrase[language] for key, phrase in WORDS.items()}
    return {"language": language, "picture": picture, "words": words, "texts": texts}


def draw(template: str, language: str, **values: object) -> str:
    return TEMPLATES.get_template(f"{template}.html").render(spoken_in(language) | values)


def refusal(status: int, key: str, language: str) -> RefusedError:
    return RefusedError(status, WORDS[key][language])
