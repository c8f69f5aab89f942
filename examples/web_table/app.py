"""This module sets up the server. A cookie says who is asking, and the library says what they may
see and do.

Starlette runs each route that is not async in a thread, which keeps the database from blocking the
event loop.
"""

import mimetypes
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import parse_qsl

from anyio.to_thread import current_default_thread_limiter
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from . import playing, seating
from .answers import refuse
from .browsers import own_forms_only
from .forms import Form, RefusedError
from .store import Store
from .thinking import Thinkers

MAX_REQUEST_BYTES = 2048
# A request keeps its thread while it waits for a bot. With Starlette's default of 40 threads, 40
# thinking bots would block every other table.
MAX_THREADS = 1000
REFUSALS = 404, RefusedError, sqlite3.OperationalError, BrokenExecutor


def make_app(store: Store) -> Starlette:
    # On Windows these types come from the registry and may be wrong, and a browser would then
    # refuse our scripts.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = [
        Route("/", seating.home),
        posted("/", seating.start),
        Route("/rules", seating.rules),
        Route("/join/{invitation}", seating.join),
        posted("/join/{invitation}", seating.join),
        Route("/seat/{handover}", seating.take_seat),
        posted("/seat/{handover}", seating.take_seat),
        posted("/table/{address}/handover", seating.offer_seat),
        posted("/table/{address}/cancel", seating.cancel),
        posted("/table/{address}/rematch", seating.rematch),
        posted("/table/{address}/decline", seating.decline),
        posted("/table/{address}/play-on", seating.play_on),
        Route("/table/{address}", playing.show),
        posted("/table/{address}", playing.move),
        Route("/table/{address}/board", playing.news),
        Route("/table/{address}/hint", playing.hint),
        Route("/table/{address}/review", playing.review),
        Route("/table/{address}/save", playing.save),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    app = Starlette(
        routes=routes,
        lifespan=with_many_threads,
        middleware=[Middleware(own_forms_only)],
        exception_handlers=dict.fromkeys(REFUSALS, refuse),
        max_body_size=MAX_REQUEST_BYTES,
    )
    app.state.store, app.state.thinkers = store, Thinkers()
    return app


@asynccontextmanager
async def with_many_threads(_: Starlette) -> AsyncIterator[None]:
    current_default_thread_limiter().total_tokens = MAX_THREADS
    yield


def posted(path: str, answer: Callable[[Request, Form], Response]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            body = await request.body()
        except ClientDisconnect:  # We ignore a form that did not arrive in full.
            return Response(status_code=400)
        form = dict(parse_qsl(body.decode(errors="replace")))
        return await run_in_threadpool(answer, request, form)

    return Route(path, endpoint, methods=["POST"])
