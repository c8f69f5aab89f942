"""The table with no server: one person against a bot, in a web worker. The page keeps the game."""

import json
from dataclasses import replace
from urllib.parse import parse_qsl

from nostra import Game, ParseError, Player
from nostra.bots import LEVELS
from nostra.json import load_game, load_tags, save_game

from .drawing import board, extra
from .forms import RefusedError
from .pages import draw, refusal
from .table import Table, after, new_game, next_game

NOT_THE_BOARD = 201  # The status that tells table.js to show another page.


def answer(what: str, query: str, kept: str, language: str) -> str:
    """JSON with a status and a text, as from the server, and the game to keep if it has changed."""
    form, table = dict(parse_qsl(query)), _table_in(kept)
    rules_page = f"../rules/{language}.html"
    running = table if table and not table.game.is_over else None
    try:
        if what == "start" and running and form.get("abandon") != running.link:
            confirmed = form | {"abandon": running.link}
            return _reply(NOT_THE_BOARD, draw("abandon", language, form=confirmed))
        if what == "start":
            game, level = new_game(form)
            table = _seated(game, level or "medium", table)
        elif table is None or what == "lobby":
            return _reply(NOT_THE_BOARD, draw("lobby", language, solo=True, running=running))
        elif what == "rematch":
            if running:  # Another tab has started it.
                raise refusal(403, "not_over", language)
            table = _seated(next_game(table), table.bot or "medium", table)
        elif what == "move":
            game = after(table, Player.A, form, language)
            table = replace(table, game=game, version=table.version + 1)
        elif what == "board":
            return _reply(200, board(table, language, "", rules_page))
        else:
            return _reply(200, extra(table, what, form.get("step", ""), language))
    except RefusedError as error:
        return _reply(error.status, str(error))
    tags = {"level": table.bot or "", "version": str(table.version), "link": table.link}
    return _reply(200, board(table, language, "", rules_page), save_game(table.game, tags=tags))


def _reply(status: int, text: str, kept: str | None = None) -> str:
    return json.dumps({"status": status, "text": text, "kept": kept})


def _seated(game: Game, level: str, before: Table | None) -> Table:
    """The link only tells one game from the next."""
    version = before.version + 1 if before else 0
    return Table(game, Player.A, ("", ""), level, version, link=str(version))


def _table_in(kept: str) -> Table | None:
    try:
        game, tags = load_game(kept), load_tags(kept)
    except ParseError:
        return None
    if tags.get("level") not in LEVELS or not tags.get("version", "").isdecimal():
        return None
    return Table(
        game, Player.A, ("", ""), tags["level"], int(tags["version"]), tags.get("link", "")
    )
