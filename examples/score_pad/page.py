"""This module renders the page after each tap. The browser stores the game, and sends it with every
tap."""

import json
import tomllib
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from itertools import chain, takewhile
from pathlib import Path
from urllib.parse import parse_qsl

from jinja2 import FileSystemLoader
from markupsafe import Markup

from examples.web_table import pages
from examples.web_table.forms import Form, name_in, rules_in
from nostra import CardDrawn, Event, Pad, RoundEnded, rounds_of, svg
from nostra.text import describe

from .questions import answers_in
from .sitting import Sheet, Sitting, as_text, from_text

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
        has_rounds = bool(sitting.game.pad.rounds if sitting else kept)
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
        return Sitting(Sheet(Pad.new(int(form["leader"]), rules=rules_in(form))), names)
    if sitting is None:
        return None
    match form:
        case {"undo": _}:
            return sitting.undo()
        case {"tap": "next"}:
            return sitting.going_on()
        case {"tap": tap}:
            return sitting.showing(sitting.shown.after(tap))
        case {"correct": number}:
            return sitting.correcting(int(number))
        case {"cancel": _}:
            return Sitting(sitting.game, sitting.names)
    return None


def _sheet(sitting: Sitting, language: str, seen: str) -> str:
    pad, (a, b) = sitting.shown.pad, sitting.names
    names = pages.told_apart((a or "A", b or "B"), language)
    rounds, later = rounds_of(pad.events), sitting.later_rounds()
    answers, question = sitting.shown.progress() or ({}, None)
    fitting, misfit = (pad, None) if question else sitting.with_later_rounds()
    return draw(
        "sheet",
        language,
        seen=seen,
        names=names,
        describe=partial(describe, language=language, names=names),
        view=pad.view,
        rounds=[(played, answers_in(played)) for played in rounds],
        won_in={card: ended.round for ended in pad.rounds for card in chain(*ended.won)},
        question=question,
        answers=answers,
        can_undo=bool(rounds or answers),
        verdict=not question and Markup(svg.verdict(pad.events, language=language, names=names)),
        since_verdict=_since_verdict(pad.events),
        is_correcting=sitting.correction is not None,
        # A correction marks the answers that were entered before.
        entered=answers_in(later[0]) if later else {},
        misfit=misfit,
        loses_taps=not question and sitting.loses_taps_on(fitting),
        misfit_round=len(fitting.rounds) + 1,
    )


def _since_verdict(events: tuple[Event, ...]) -> Sequence[Event]:
    """Return the events after the last verdict, such as who draws a special and who leads next."""
    later = takewhile(lambda event: not isinstance(event, RoundEnded), reversed(events))
    return [event for event in later if not isinstance(event, CardDrawn)][::-1]
