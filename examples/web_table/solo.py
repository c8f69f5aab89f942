"""This module runs the table without a server, for one person against a bot.

It runs in the browser, in a web worker. The page stores the game, and sends it with each request.
"""

import json
from dataclasses import replace
from functools import lru_cache
from urllib.parse import parse_qsl

from nostra import Game, ParseError, Player
from nostra.bots import LEVELS, hint, report
from nostra.json import load_tags

from . import coach
from .drawing import FROM_THE_DEAL, board
from .forms import Form, RefusedError
from .pages import draw, refusal
from .table import Seat, Table, after, bot_action, loaded, new_game, next_game, played_on, saved

NOT_THE_BOARD = 201  # This status tells table.js that the answer is another page, and not a board.
_report_on = lru_cache(1)(report)


def answer(what: str, query: str, kept: str, language: str) -> str:
    """Handle one request, and return the response as JSON with a status code and a text. If the
    request changed the game, the JSON also holds the new game, for the browser to store."""
    form, table = dict(parse_qsl(query)), _table_in(kept)
    try:
        if table and _must_ask_first(table, what) and form.get("abandon") != table.address:
            confirmed = form | {"abandon": table.address}
            return _reply(NOT_THE_BOARD, draw("abandon", language, what=what, form=confirmed))
        if what == "start":
            game, level = new_game(form, bot_action)
            return _seated(game, level or "medium", table, language, FROM_THE_DEAL)
        if table is None or what == "lobby":
            return _reply(NOT_THE_BOARD, draw("solo_lobby", language, table=table))
        return _at_the_table(table, what, form, language)
    except RefusedError as error:
        return _reply(error.status, str(error))


def _must_ask_first(table: Table, what: str) -> bool:
    """Return whether the player must confirm this request. Only one game is stored, and the request
    would replace it.

    We ask for confirmation before starting a new game while the stored game is unfinished. We also
    ask before continuing a finished game from an earlier step, since that discards its ending.
    """
    return what == ("play-on" if table.game.is_over else "start")


def _at_the_table(table: Table, what: str, form: Form, language: str) -> str:
    match what:
        case "move":
            game = after(table, Player.A, form, language, bot_action)
            return _reply(204, "", replace(table, game=game, version=table.version + 1))
        case "rematch" if not table.game.is_over:  # Another tab has already started the rematch.
            raise refusal(403, "not_over", language)
        case "rematch":
            return _seated(next_game(table, bot_action), table.bot, table, language, FROM_THE_DEAL)
        case "play-on":
            return _seated(
                *played_on(table, Player.A, form, language, bot_action), table, language, {}
            )
        case "hint":
            return _reply(
                200, coach.hint_page(hint(coach.view_to_advise(table, language)), language)
            )
        case "review":
            judged = _report_on(coach.finished_game(table, language))
            return _reply(200, coach.review_page(table, judged, form, language))
        case "save":
            return _reply(200, coach.file_of(table, language))
    return _reply(200, board(table, language, form))


def _seated(game: Game, level: str | None, before: Table | None, language: str, seen: Form) -> str:
    """Create a table for a new game, and return the reply that shows it. The table's `address`
    is not part of a URL here. It is only an id that distinguishes this game from the previous
    one."""
    version = before.version + 1 if before else 0
    table = Table(game, Player.A, (Seat(), Seat(bot=level)), version, address=str(version))
    return _reply(200, board(table, language, seen), table)


def _reply(status: int, text: str, changed: Table | None = None) -> str:
    kept = None
    if changed:
        tags = {
            "level": changed.bot or "",
            "version": str(changed.version),
            "link": changed.address,
        }
        kept = saved(changed.game, tags)
    return json.dumps({"status": status, "text": text, "kept": kept})


def _table_in(kept: str) -> Table | None:
    try:
        game, tags = loaded(kept), load_tags(kept)
    except ParseError:
        return None
    if tags.get("level") not in LEVELS or not tags.get("version", "").isdecimal():
        return None
    seats = Seat(), Seat(bot=tags["level"])
    return Table(game, Player.A, seats, int(tags["version"]), tags.get("link", ""))
