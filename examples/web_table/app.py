"""The routes. A link says who is asking; the library says what they may see and do."""

from hashlib import sha256
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from nostra import Game, IllegalMoveError, ParseError, Player, Reason
from nostra.bots import Bot, SearchBot, heuristic_bot, random_bot
from nostra.text import describe, parse_action

from .pages import language_of, page, redirect, table_page
from .store import Store, Table, new_link

LEVELS: dict[str, Bot] = {"easy": random_bot, "medium": heuristic_bot, "hard": SearchBot()}
MAX_REQUEST_BYTES, MAX_NAME = 2048, 40


def make_app(store: Store) -> Starlette:
    routes = [
        Route("/", home),
        Route("/", start, methods=["POST"]),
        Route("/join/{invitation}", join, methods=["GET", "POST"]),
        Route("/table/{link}", show),
        Route("/table/{link}", move, methods=["POST"]),
        Route("/table/{link}/board", board),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    app = Starlette(routes=routes, exception_handlers={404: lost}, max_body_size=MAX_REQUEST_BYTES)
    app.state.store = store
    return app


async def home(request: Request) -> Response:
    return page(request, "home.html", levels=LEVELS)


async def lost(request: Request, _: Exception) -> Response:
    return page(request, "notice.html", status=404, notice="no_table")


async def start(request: Request) -> Response:
    form = await form_of(request)
    level = form.get("opponent") if form.get("opponent") in LEVELS else None
    game = await run_in_threadpool(let_bot_play, Game.new(), level)
    return redirect(request, request.app.state.store.create(game, name_in(form), level))


async def join(request: Request) -> Response:
    """An invitation works once, and gives B a link that A has never seen."""
    store: Store = request.app.state.store
    invitation = request.path_params["invitation"]
    # With the cookie, a double click or a second visit leads to the same seat.
    guest = request.cookies.get("guest") or new_link()
    link = sha256(f"{invitation}:{guest}".encode()).hexdigest()[:40]
    if request.method == "POST":
        store.join(invitation, link, name_in(await form_of(request)))
    table = store.invited(invitation)
    if table is None:
        raise HTTPException(404)
    if table["link_b"] is None:
        response = page(request, "join.html", host=table["name_a"])
    elif table["link_b"] == link:
        response = redirect(request, link)
    else:
        return page(request, "notice.html", status=410, notice="seat_taken")
    response.set_cookie("guest", guest, max_age=30 * 24 * 3600, path="/join", httponly=True)
    return response


async def show(request: Request) -> Response:
    return table_page(request, "table.html", table_of(request))


async def board(request: Request) -> Response:
    """What the browser asks for again and again: the board, if it has changed."""
    version = request.app.state.store.version(request.path_params["link"])
    if version is not None and str(version) == request.query_params.get("version"):
        return Response(status_code=204)
    return table_page(request, "board.html", table_of(request))


async def move(request: Request) -> Response:
    form, table, language = await form_of(request), table_of(request), language_of(request)
    if table.viewer is None:
        raise HTTPException(403)
    try:
        if "forfeit" in form:
            game = table.game.forfeit(table.viewer)
        else:
            words = f"{form.get('card', '')} {form.get('choice', '')}"
            action = parse_action(words, language=language)
            game = table.game.play(table.viewer, action, step=int(form.get("step", "")))
    except IllegalMoveError as error:
        return PlainTextResponse(describe(error.reason, language=language), 409)
    except ParseError as error:
        return PlainTextResponse(str(error), 400)
    except ValueError:
        return PlainTextResponse("step must be a number", 400)
    # The bot's answer is stored with the move, so no restart can come between them.
    game = await run_in_threadpool(let_bot_play, game, table.bot)
    if not request.app.state.store.advance(table, game):
        return PlainTextResponse(describe(Reason.STALE, language=language), 409)
    return redirect(request, table.link)


def let_bot_play(game: Game, level: str | None) -> Game:
    while level and game.to_act is Player.B:
        game = game.play(Player.B, LEVELS[level](game.view(Player.B), Random()))
    return game


def table_of(request: Request) -> Table:
    table: Table | None = request.app.state.store.find(request.path_params["link"])
    if table is None:
        raise HTTPException(404)
    return table


async def form_of(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))


def name_in(form: dict[str, str]) -> str:
    return "".join(filter(str.isprintable, form.get("name", ""))).strip()[:MAX_NAME]
