"""The routes. A cookie says who is asking; the library says what they may see and do.

Each runs in a thread, which keeps the database and the bots off the event loop.
"""

import sqlite3
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qsl

from anyio import from_thread
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from nostra import Player

from . import drawing, pages
from .browsers import browser_of, own_forms_only, with_cookie
from .changes import Changes
from .forms import Form, RefusedError, name_in
from .store import Store, address_of
from .table import Table, after, new_game, next_game

MAX_REQUEST_BYTES = 2048
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # With no-referrer, our own forms would name no origin.
}


def make_app(store: Store) -> Starlette:
    routes = [
        Route("/", home),
        posted("/", start),
        Route("/rules", lambda request: page(request, "rules")),
        Route("/join/{invitation}", join),
        posted("/join/{invitation}", join),
        Route("/seat/{handover}", show_offered_seat),
        posted("/seat/{handover}", take_seat),
        Route("/table/{link}", show),
        posted("/table/{link}", move),
        Route("/table/{link}/board", board),
        Route("/table/{link}/events", events),
        posted("/table/{link}/handover", offer_seat),
        posted("/table/{link}/rematch", rematch),
        Route("/table/{link}/{what}", extra),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(own_forms_only)],
        exception_handlers=dict.fromkeys([404, RefusedError, sqlite3.OperationalError], refuse),
        max_body_size=MAX_REQUEST_BYTES,
    )
    app.state.store, app.state.changes = store, Changes()
    return app


def posted(path: str, answer: Callable[[Request, Form], Response]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            body = await request.body()
        except ClientDisconnect:  # Half a form does nothing.
            return Response(status_code=400)
        form = dict(parse_qsl(body.decode(errors="replace")))
        return await run_in_threadpool(answer, request, form)

    return Route(path, endpoint, methods=["POST"])


# Finding a seat


def home(request: Request) -> Response:
    claim_seats_in_cookies(request)
    store, browser = store_of(request), browser_of(request)
    tables = filter(None, (store.find(address, browser) for address in store.seats_of(browser)))
    running = [(table, drawing.names_at(table)) for table in tables if not table.game.is_over]
    return page(request, "home", solo=False, running=running)


def start(request: Request, form: Form) -> Response:
    game, level = new_game(form)
    address = store_of(request).create(game, name_in(form), level, browser_of(request))
    return redirect(request, address)


def join(request: Request, form: Form | None = None) -> Response:
    """An invitation seats one guest. A double click or a second visit leads to the same seat."""
    claim_seats_in_cookies(request)
    store, browser = store_of(request), browser_of(request)
    if (row := store.invited(request.path_params["invitation"])) is None:
        raise refusal(request, 404, "no_table")
    watch = row["link_watch"]
    if row["link_b"] is None:  # B's seat is free.
        host = table_at(request, address_of(watch, Player.A))
        is_host = host.viewer is not None
        if host.game.is_over:
            raise refusal(request, 410, "game_given_up")
        if form is None or (is_host and "anyway" not in form):
            return page(request, "join", host=host.names[Player.A], own_link=is_host and host.link)
        store.join(watch, name_in(form), browser)
        ring(request, watch)
    if not store.is_seated(address := address_of(watch, Player.B), browser):
        raise refusal(request, 410, "seat_taken")
    return redirect(request, address)


def claim_seats_in_cookies(request: Request) -> None:
    """Release 0.2 kept a browser's seats in two cookies. Another table may need them too."""
    links = request.cookies.get("seats", "").split(".")
    invitation, guest = request.path_params.get("invitation"), request.cookies.get("guest")
    if invitation and guest:
        links.append(sha256(f"{invitation}:{guest}".encode()).hexdigest()[:40])
    for link in reversed(links):
        store_of(request).claim(link, browser_of(request))


def offer_seat(request: Request, form: Form) -> Response:
    table, _ = seat_of(request)
    handover = store_of(request).offer_seat(table.link, browser_of(request))
    return page(request, "handover", link=f"{request.base_url}seat/{handover}")


def show_offered_seat(request: Request) -> Response:
    """It only asks, since a chat program opens every link that it is sent."""
    if (address := store_of(request).offered_seat(request.path_params["handover"])) is None:
        raise refusal(request, 410, "handover_used")
    return page(request, "seat", names=drawing.names_at(table_at(request, address)))


def take_seat(request: Request, form: Form) -> Response:
    address = store_of(request).take_seat(request.path_params["handover"], browser_of(request))
    if address is None:
        raise refusal(request, 410, "handover_used")
    ring(request, table_at(request, address).link_watch)
    return redirect(request, address)


# At the table


def show(request: Request) -> Response:
    if address := store_of(request).claim(request.path_params["link"], browser_of(request)):
        return redirect(request, address)
    return page(request, "table", board=board_of(request, table_of(request)))


def board(request: Request) -> Response:
    table = table_of(request)
    if str(table.version) == request.query_params.get("version"):
        return Response(status_code=204)
    return HTMLResponse(board_of(request, table), headers=HEADERS)


def events(request: Request) -> Response:
    stream = request.app.state.changes.stream(table_of(request).link_watch)
    headers = HEADERS | {"X-Accel-Buffering": "no"}
    return StreamingResponse(stream, media_type="text/event-stream", headers=headers)


def move(request: Request, form: Form) -> Response:
    # If another request comes between, the form's step says whether the move still holds.
    is_kept = False
    while not is_kept:
        table, player = seat_of(request)
        game = after(table, player, form, language_of(request))
        is_kept = store_of(request).advance(table, game)
    ring(request, table.link_watch)
    return redirect(request, request.path_params["link"])


def rematch(request: Request, form: Form) -> Response:
    table = table_of(request)
    if not table.game.is_over or (table.viewer is None and not table.rematch):
        raise refusal(request, 403, "not_over")
    address = store_of(request).rematch(table, next_game(table), browser_of(request))
    ring(request, table.link_watch)
    return redirect(request, address)


def extra(request: Request) -> Response:
    what, step = request.path_params["what"], request.query_params.get("step", "")
    if what not in ("hint", "review", "save"):
        raise refusal(request, 404, "no_table")
    text = drawing.extra(table_of(request), what, step, language_of(request))
    return Response(
        text, headers=HEADERS, media_type="application/json" if what == "save" else "text/html"
    )


# What the routes share


def refuse(request: Request, error: Exception) -> Response:
    if not isinstance(error, RefusedError):
        is_busy = isinstance(error, sqlite3.OperationalError)
        error = refusal(request, 503, "busy") if is_busy else refusal(request, 404, "no_table")
    # A browser that goes to an address gets a page, and our script one sentence.
    if "text/html" in request.headers.get("accept", ""):
        return page(request, "notice", status=error.status, notice=str(error))
    return PlainTextResponse(str(error), error.status, HEADERS)


def refusal(request: Request, status: int, key: str) -> RefusedError:
    return pages.refusal(status, key, language_of(request))


def store_of(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def ring(request: Request, link_watch: str) -> None:
    from_thread.run_sync(request.app.state.changes.ring, link_watch)


def table_at(request: Request, link: str) -> Table:
    if (table := store_of(request).find(link, browser_of(request))) is None:
        raise refusal(request, 404, "no_table")
    return table


def table_of(request: Request) -> Table:
    return table_at(request, request.path_params["link"])


def seat_of(request: Request) -> tuple[Table, Player]:
    table = table_of(request)
    if table.viewer is None:
        raise refusal(request, 403, "watching")
    return table, table.viewer


def language_of(request: Request) -> str:
    wanted = request.query_params.get("language") or request.headers.get("accept-language", "")
    return "de" if wanted.startswith("de") else "en"


def redirect(request: Request, link: str) -> Response:
    address = f"/table/{link}?language={language_of(request)}"
    return with_cookie(request, RedirectResponse(address, 303, HEADERS))


def page(request: Request, template: str, *, status: int = 200, **values: object) -> Response:
    html = pages.draw(template, language_of(request), **values)
    return with_cookie(request, HTMLResponse(html, status, HEADERS))


def board_of(request: Request, table: Table) -> str:
    language = language_of(request)
    return drawing.board(table, language, str(request.base_url), f"/rules?language={language}")
