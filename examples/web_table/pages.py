"""This module loads the templates, and gives them the words and card pictures of one language."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from attrs import evolve
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from nostra import STANDARD, Card, Rules, Special, View, svg
from nostra.bots import LEVELS
from nostra.text import describe, language_source, percent

from .forms import HOUSE, RefusedError, rule_options
from .links import new_link

HERE = Path(__file__).parent
WORDS = tomllib.loads((HERE / "words.toml").read_text("utf-8"))
_PRONOUNS = {"you", "your", "du", "dein", "deine", "ihr"}
TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def as_chosen(rules: Rules) -> Rules:
    """Remove the default round limit, so that the page does not list it as a house rule."""
    return evolve(rules, max_rounds=None) if rules.max_rounds == HOUSE["max_rounds"] else rules


def has_limit(view: View) -> bool:
    """Return whether the page should show the round limit. A limit that the players chose is always
    shown. The default limit is shown only once the game is more than halfway to it."""
    limit = view.rules.max_rounds
    return limit is not None and (limit != HOUSE["max_rounds"] or 2 * view.round > limit)


def as_shown(view: View) -> View:
    """Remove a round limit that the page does not show, so that a screen reader omits it too."""
    return view if has_limit(view) else evolve(view, rules=as_chosen(view.rules))


def isolated(name: str) -> str:
    """Add the Unicode marks that stop a right-to-left name from reordering its sentence."""
    return f"\u2068{name}\u2069"


def is_local(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "0.0.0.0", "::1")


TEMPLATES.filters |= {"percent": percent, "as_chosen": as_chosen, "isolated": isolated}
TEMPLATES.filters["points"] = lambda chance: round(100 * chance)
TEMPLATES.tests["local"] = is_local
TEMPLATES.globals |= {"levels": list(LEVELS), "house": HOUSE, "options": rule_options()}
TEMPLATES.globals |= {"faces": [*STANDARD.deck, *Special], "has_limit": has_limit}
TEMPLATES.globals["new_link"] = new_link


@cache
def spoken_in(language: str) -> dict[str, Any]:
    @cache
    def picture(card: Card | str | None) -> Markup:
        return Markup(svg.card(card, language=language))

    # We merge the section `[table]` of the library's language file with this example's words.toml.
    texts = tomllib.loads(language_source(language))
    words = texts["table"] | {key: phrase[language] for key, phrase in WORDS.items()}
    return {
        "language": language,
        "words": words,
        "texts": texts,
        "name_of": partial(describe, language=language),
        "picture": picture,
        "special_back": Markup(svg.special_back(language=language)),
    }


def draw(template: str, language: str, **values: object) -> str:
    return TEMPLATES.get_template(f"{template}.html").render(spoken_in(language) | values)


def told_apart(names: Sequence[str], language: str) -> tuple[str, str]:
    """Adjust the names if they are the same, or if one could be mistaken for the word "you"."""

    def words_of(name: str) -> list[str]:
        return re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold())

    def clear(name: str) -> str:
        is_pronoun = any(word in _PRONOUNS for word in words_of(name)[:1])
        return WORDS["called"][language].format(name) if is_pronoun else name

    a, b = map(clear, names)
    return (f"{a} 1", f"{b} 2") if words_of(a) == words_of(b) else (a, b)


def refusal(status: int, key: str, language: str) -> RefusedError:
    return RefusedError(status, WORDS[key][language])
