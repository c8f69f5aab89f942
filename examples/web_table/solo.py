"""The table with no server: one person against a bot, in a web worker. The page keeps the game."""

import json
from dataclasses import replace
from urllib.parse import parse_qsl

from nostra import Game, ParseError, Player
from nostra.bots import LEVELS
from nostra.json import load_game, load_tags, save_game

from .drawing import board, draw, extra
from .table import RefusedError, Table, after, new_game, next_game


def answer(what: str, query: str, kept: str, language: str, rules_page: str) -> str:
    """JSON with a status and a text, as from the server, and what to keep until the next time."""
    form, table, status = dict(parse_qsl(query)), _table_in(kept), 200
    try:
        if what == "start":
            game, level = new_game(form)
            table = _seated(game, level or "medium", table)
        if table is None or what == "lobby":
            status, text = (
                201,
                draw("lobby", language, solo=True, running=table and not table.game.is_over),
            )
        elif what in ("hint", "review", "save"):
            text = extra(table, what, form.get("step", ""), language)
        else:
            if what == "rematch":
                table = _seated(next_game(table), table.bot or "medium", table)
            elif what == "move":
                table = replace(table, game=after(table, form, language), version=table.version + 1)
            text = board(table, language, "", rules_page)
    except RefusedError as error:
        status, text = error.status, str(error)
    if table is not None:
        tags = {"level": table.bot or "", "version": str(table.version), "link": table.link}
        kept = save_game(table.game, tags=tags)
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
