"""HTML. A template gets one viewer's view and events, and never the game."""

import tomllib
from functools import partial
from itertools import pairwise
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from nostra import AgeChanged, Card, Play, Player, PlaySpecial, RoundEnded, Swapped, svg
from nostra.text import describe

from .store import Table

HERE = Path(__file__).parent
WORDS = tomllib.loads((HERE / "words.toml").read_text("utf-8"))
TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"), autoescape=True, undefined=StrictUndefined
)
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # The address is the key to the seat.
}
LOG_LENGTH = 60
COVER = Card(3, "noble"), Card(12, "king"), Card(8, "noble")


def language_of(request: Request) -> str:
    wanted = request.query_params.get("language") or request.headers.get("accept-language", "")
    return "de" if wanted.startswith("de") else "en"


def redirect(request: Request, link: str) -> Response:
    return RedirectResponse(f"/table/{link}?language={language_of(request)}", 303)


def page(request: Request, template: str, *, status: int = 200, **values: object) -> Response:
    language = language_of(request)
    html = TEMPLATES.get_template(template).render(
        language=language,
        words={key: phrase[language] for key, phrase in WORDS.items()},
        picture=lambda card: Markup(svg.card(card, language=language)),
        cover=COVER,
        **values,
    )
    return HTMLResponse(html, status, HEADERS)


def table_page(request: Request, template: str, table: Table) -> Response:
    view, events = table.game.view(table.viewer), table.game.events(table.viewer)
    names = table.names[0] or "A", "Computer" if table.bot else table.names[1] or "B"
    endings = [pair for pair in pairwise(events) if isinstance(pair[1], RoundEnded)]
    before, verdict = endings[-1] if endings else (None, None)
    return page(
        request,
        template,
        view=view,
        near=view.viewer or Player.A,
        plays=[action for action in view.legal_actions if isinstance(action, Play)],
        playable=[
            action.special for action in view.legal_actions if isinstance(action, PlaySpecial)
        ],
        verdict=verdict,
        effect=before if isinstance(before, AgeChanged | Swapped) else None,
        log=events[: -LOG_LENGTH - 1 : -1],
        told=len(events),
        names=names,
        describe=partial(describe, language=language_of(request), names=names),
        step=table.game.step,
        version=table.version,
        invitation=table.invitation and f"{request.base_url}join/{table.invitation}",
        link_watch=f"{request.base_url}table/{table.link_watch}",
    )
