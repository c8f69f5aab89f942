"""This module renders the page after each tap. The browser stores the game, and sends it with every
tap."""

import json
import tomllib
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from itertools import takewhile
from pathlib import Path
from urllib.parse import parse_qsl

from jinja2 import FileSystemLoader
from markupsafe import Markup

from examples.web_table import pages
from examples.web_table.forms import Form, name_in, rules_in
from nostra import CardDrawn, Event, Pad, RoundEnded, svg
from nostra.text import describe

from .sitting import Sitting, as_text, from_text

HERE = Path(__file__).parent
WORDS = tomllib.loads((HERE / "words.toml").read_text("utf-8"))
TEMPLATES = pages.TEMPLATES.overlay(
    loader=FileSystemLoader([HERE / "templates", pages.HERE / "templates"])
)


def draw(template: str, language: str, **values: object) -> str:
    own = {key: phrase[language] for key, phrase in WORDS.items()}
    given = pages.spoken_in(language) | {"says": own} | values
    return TEMPLATES.get_template(f"{template}.html").render(given)


def answer(query: str, kept: str, language: str) -> str:
    """Handle one tap on a button. Return a JSON object with two keys: `text` is the HTML of the new
    page, and `kept` is the saved game, which the browser must store."""
    form = dict(parse_qsl(query))
    # We ignore a tap on an outdated page, because another tab may have changed the game since.
    if form.get("seen") != _fingerprint(kept):
        form = {}
    try:
        sitting = from_text(kept) if kept else None
    except (ValueError, LookupError, TypeError):
        sitting = None
    if changed := _after(sitting, form):
        sitting, kept = changed, as_text(changed)
    if sitting is None or "new" in form:
        has_rounds = bool(sitting.pad.rounds if sitting else kept)
        page = draw(
            "new",
            language,
            seen=_fingerprint(kept),
            sitting=sitting,
            asks=has_rounds and "sure" not in form,
        )
    else:
        page = _sheet(sitting, language, _fingerprint(kept))
    return json.dumps({"text": page, "kept": kept})


def _fingerprint(kept: str) -> str:
    return sha256(kept.encode(errors="replace")).hexdigest()[:16]


def _after(sitting: Sitting | None, form: Form) -> Sitting | None:
    if "leader" in form:
        names = name_in(form, "name_a"), name_in(form, "name_b")
        return Sitting(Pad.new(int(form["leader"]), rules=rules_in(form)), names)
    if sitting and "undo" in form:
        return sitting.undo()
    if sitting and "tap" in form:
        return sitting.after(form["tap"])
    return None


def _sheet(sitting: Sitting, language: str, seen: str) -> str:
    pad, (a, b) = sitting.pad, sitting.names
    names = pages.told_apart((a or "A", b or "B"), language)
    is_verdict = sitting.taps is None
    return draw(
        "sheet",
        language,
        seen=seen,
        view=pad.view,
        rounds=pad.rounds,
        names=names,
        taps=sitting.taps,
        question=sitting.question(),
        verdict=is_verdict and Markup(svg.verdict(pad.events, language=language, names=names)),
        since_verdict=_since_verdict(pad.events),
        describe=partial(describe, language=language, names=names),
    )


def _since_verdict(events: tuple[Event, ...]) -> Sequence[Event]:
    """Return the events after the last verdict, such as who draws a special and who leads next."""
    later = takewhile(lambda event: not isinstance(event, RoundEnded), reversed(events))
    return [event for event in later if not isinstance(event, CardDrawn)][::-1]
