"""These helpers let a route find its table, and answer in the browser's language."""

import logging
import sqlite3
from concurrent.futures import BrokenExecutor

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from nostra import Player

from . import pages
from .browsers import browser_of, language_of, with_cookies
from .drawing import said_of
from .forms import RefusedError
from .store import Store
from .table import Table, who_called_off
from .thinking import Thinkers

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    # We check the `Origin` header of submitted forms, to refuse cross-site requests. So we cannot
    # use the stricter policy "no-referrer", under which browsers would hide the origin even for our
    # own forms.
    "Referrer-Policy": "same-origin",
}


def store_of(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


def thinkers_of(request: Request) -> Thinkers:
    thinkers: Thinkers = request.app.state.thinkers
    return thinkers


def table_at(request: Request, address: str) -> Table:
    if (table := store_of(request).find(address, browser_of(request))) is None:
        raise refusal(request, 404, "no_table")
    if (player := who_called_off(table.seats)) is not None:
        key = table.seats[player].state
        raise RefusedError(410, said_of(table, player, key, language_of(request)))
    return table


def table_of(request: Request) -> Table:
    address = request.path_params["address"]
    current = store_of(request).take_old_link(address, browser_of(request))
    return table_at(request, current or address)


def seat_of(request: Request) -> tuple[Table, Player]:
    table = table_of(request)
    if table.viewer is None:
        raise refusal(request, 403, "watching")
    return table, table.viewer


def page(request: Request, template: str, *, status: int = 200, **values: object) -> Response:
    html = pages.draw(template, language_of(request), **values)
    return with_cookies(request, HTMLResponse(html, status, HEADERS))


def redirect(request: Request, path: str) -> Response:
    return with_cookies(request, RedirectResponse(path, 303, HEADERS))


def refusal(request: Request, status: int, key: str) -> RefusedError:
    return pages.refusal(status, key, language_of(request))


def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, sqlite3.OperationalError):
        logging.getLogger("uvicorn.error").error("Cannot use the database: %s", error)
        error = refusal(request, 503, "busy")
    # One of the worker processes has been killed, so we start a new pool.
    elif isinstance(error, BrokenExecutor):
        request.app.state.thinkers = Thinkers()
        error = refusal(request, 503, "unanswered")
    elif not isinstance(error, RefusedError):
        error = refusal(request, 404, "no_table")
    # A browser that navigates here gets an error page. A `fetch` from server.js gets the message as
    # plain text.
    if "text/html" in request.headers.get("accept", ""):
        return page(request, "notice", status=error.status, notice=str(error))
    return PlainTextResponse(str(error), error.status, HEADERS)
