"""These routes show a table, and take the moves that are made there."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from . import coach
from .answers import HEADERS, page, redirect, seat_of, store_of, table_at, table_of, thinkers_of
from .browsers import language_of
from .drawing import FROM_THE_DEAL, board
from .forms import Form
from .table import after


def show(request: Request) -> Response:
    table = table_of(request)
    # The URL may have been a secret link of an early release, which should not stay on show.
    if table.address != request.path_params["address"]:
        return redirect(request, f"/table/{table.address}")
    seen = FROM_THE_DEAL if "deal" in request.query_params else {}
    html = board(table, language_of(request), seen, str(request.base_url))
    return page(request, "table", board=html)


def news(request: Request) -> Response:
    """Return the board if it has changed. Each open page polls this about once a second."""
    table, seen = table_at(request, request.path_params["address"]), request.query_params
    if str(table.version) == seen.get("version"):
        return Response(status_code=204, headers=HEADERS)
    html = board(table, language_of(request), seen, str(request.base_url))
    return HTMLResponse(html, headers=HEADERS)


def move(request: Request, form: Form) -> Response:
    # If another request changes the table before we save it, we read the table again and retry. If
    # that change was a move, the form's `step` is now out of date, so `Game.play` refuses our move.
    is_kept = False
    while not is_kept:
        table, player = seat_of(request)
        game = after(table, player, form, language_of(request), thinkers_of(request).action)
        is_kept = store_of(request).advance(table, game)
    return redirect(request, f"/table/{table.address}")


async def hint(request: Request) -> Response:
    table, language = await run_in_threadpool(table_of, request), language_of(request)
    advice = await thinkers_of(request).hint(coach.view_to_advise(table, language))
    return HTMLResponse(coach.hint_page(advice, language), headers=HEADERS)


async def review(request: Request) -> Response:
    table, language = await run_in_threadpool(table_of, request), language_of(request)
    report = await thinkers_of(request).report(coach.finished_game(table, language))
    html = await run_in_threadpool(coach.review_page, table, report, request.query_params, language)
    return HTMLResponse(html, headers=HEADERS)


def save(request: Request) -> Response:
    text = coach.file_of(table_of(request), language_of(request))
    return Response(text, headers=HEADERS, media_type="application/json")
