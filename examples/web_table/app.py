"""The routes. A link says who is asking; the library says what they may see and do.

A plain `def` runs in a thread, and so does whatever goes through `run_in_threadpool`. That keeps
the database and the bots off the event loop.
"""

import sqlite3
from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from nostra import Reason
from nostra.bots import LEVELS as LEVELS
from nostra.text import describe

from . import drawing
from .changes import Changes
from .store import Store, new_link
from .table import Form, RefusedError, Table, after, name_in, new_game, next_game

MAX_REQUEST_BYTES, REMEMBERED_TABLES, MONTH = 2048, 20, 30 * 24 * 3600
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # The address is the key to the seat.
}


def make_app(store: Store) -> Starlette:
    routes = [
        Route("/", home),
        Route("/", start, methods=["POST"]),
        Route("/rules", lambda request: page(request, "rules")),
        Route("/join/{invitation}", join, methods=["GET", "POST"]),
        Route("/table/{link}", show),
        Route("/table/{link}", move, methods=["POST"]),
        Route("/table/{link}/board", board),
        Route("/table/{link}/events", events),
        Route("/table/{link}/rematch", rematch, methods=["POST"]),
        Route("/table/{link}/{what}", extra),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    faults = dict.fromkeys([404, RefusedError, sqlite3.OperationalError], refuse)
    app = Starlette(routes=routes, exception_handlers=faults, max_body_size=MAX_REQUEST_BYTES)
    app.state.store, app.state.changes = store, Changes()
    return app


def home(request: Request) -> Response:
    running = [(table, drawing.names_at(table)) for table in running_at(request)]
    return page(request, "home", solo=False, running=running)


async def start(request: Request) -> Response:
    form = await form_of(request)
    game, level = await run_in_threadpool(new_game, form)
    link = await run_in_threadpool(store_of(request).create, game, name_in(form), level)
    return await run_in_threadpool(remembering, request, link, redirect(request, link))


async def join(request: Request) -> Response:
    form = await form_of(request) if request.method == "POST" else None
    response, table = await run_in_threadpool(seat_guest, request, form)
    if form is not None:
        request.app.state.changes.ring(table.link_watch)
    return response


def seat_guest(request: Request, form: Form | None) -> tuple[Response, Table]:
    """An invitation works once, and gives B a link that A has never seen."""
    store, invitation = store_of(request), request.path_params["invitation"]
    row = store.invited(invitation)
    if row is None or (host := store.find(row["link_a"])) is None:
        raise refusal(request, 404, "no_table")
    # With the cookie, a double click or a second visit leads to the same seat.
    guest = request.cookies.get("guest") or new_link()
    link = sha256(f"{invitation}:{guest}".encode()).hexdigest()[:40]
    is_host, is_free = host.link in seats_of(request), host.invitation is not None
    if is_free and host.game.is_over:
        raise refusal(request, 410, "game_given_up")
    if is_free and (form is None or (is_host and "anyway" not in form)):
        response = page(request, "join", host=host.names[0], own_link=is_host and host.link)
    else:
        if is_free and form is not None:
            store.join(invitation, link, name_in(form))
        if store.version(link) is None:
            raise refusal(request, 410, "seat_taken")
        response = redirect(request, link)
    response.set_cookie("guest", guest, max_age=MONTH, path="/join", httponly=True)
    return response, host


def show(request: Request) -> Response:
    table = table_of(request)
    response = page(request, "table", board=board_of(request, table))
    return response if table.viewer is None else remembering(request, table.link, response)


def board(request: Request) -> Response:
    table = table_of(request)
    if str(table.version) == request.query_params.get("version"):
        return Response(status_code=204)
    return HTMLResponse(board_of(request, table), headers=HEADERS)


def events(request: Request) -> Response:
    stream = request.app.state.changes.stream(table_of(request).link_watch)
    headers = HEADERS | {"X-Accel-Buffering": "no"}
    return StreamingResponse(stream, media_type="text/event-stream", headers=headers)


async def move(request: Request) -> Response:
    form, language = await form_of(request), language_of(request)
    table = await run_in_threadpool(table_of, request)
    game = await run_in_threadpool(after, table, form, language)
    if not await run_in_threadpool(store_of(request).advance, table, game):
        raise RefusedError(409, describe(Reason.STALE, language=language))
    request.app.state.changes.ring(table.link_watch)
    return redirect(request, table.link)


async def rematch(request: Request) -> Response:
    table = await run_in_threadpool(table_of, request)
    if not table.game.is_over or (table.viewer is None and not table.rematch):
        raise refusal(request, 403, "not_over")
    game = await run_in_threadpool(next_game, table)
    link = await run_in_threadpool(store_of(request).rematch, table, game)
    request.app.state.changes.ring(table.link_watch)
    return redirect(request, link)


def extra(request: Request) -> Response:
    what, step = request.path_params["what"], request.query_params.get("step", "")
    if what not in ("hint", "review", "save"):
        raise refusal(request, 404, "no_table")
    text = drawing.extra(table_of(request), what, step, language_of(request))
    return Response(
        text, headers=HEADERS, media_type="application/json" if what == "save" else "text/html"
    )


def refuse(request: Request, error: Exception) -> Response:
    if not isinstance(error, RefusedError):
        is_busy = isinstance(error, sqlite3.OperationalError)
        error = refusal(request, 503, "busy") if is_busy else refusal(request, 404, "no_table")
    # A browser that goes to an address gets a page, and our script one sentence.
    if "text/html" in request.headers.get("accept", ""):
        return page(request, "notice", status=error.status, notice=str(error))
    return PlainTextResponse(str(error), error.status, HEADERS)


def refusal(request: Request, status: int, key: str) -> RefusedError:
    return drawing.refusal(status, key, language_of(request))


def store_of(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def table_of(request: Request) -> Table:
    if (table := store_of(request).find(request.path_params["link"])) is None:
        raise refusal(request, 404, "no_table")
    return table


def seats_of(request: Request) -> list[str]:
    """The links at which this browser has sat, the latest first."""
    return request.cookies.get("seats", "").split(".")[:REMEMBERED_TABLES]


def running_at(request: Request) -> list[Table]:
    tables = filter(None, map(store_of(request).find, seats_of(request)))
    return [table for table in tables if table.viewer is not None and not table.game.is_over]


def remembering(request: Request, link: str, response: Response) -> Response:
    links = ".".join(filter(None, dict.fromkeys([link, *(t.link for t in running_at(request))])))
    response.set_cookie("seats", links, max_age=12 * MONTH, httponly=True)
    return response


def language_of(request: Request) -> str:
    wanted = request.query_params.get("language") or request.headers.get("accept-language", "")
    return "de" if wanted.startswith("de") else "en"


async def form_of(request: Request) -> Form:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))


def redirect(request: Request, link: str) -> Response:
    return RedirectResponse(f"/table/{link}?language={language_of(request)}", 303)


def page(request: Request, template: str, *, status: int = 200, **values: object) -> Response:
    return HTMLResponse(drawing.draw(template, language_of(request), **values), status, HEADERS)


def board_of(request: Request, table: Table) -> str:
    language = language_of(request)
    return drawing.board(table, language, str(request.base_url), f"/rules?language={language}")
