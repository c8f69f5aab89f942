"""A table, and what a form can do at it. It knows no server, so it runs in a browser too."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from attrs import asdict, evolve

from nostra import Game, IllegalMoveError, NostraError, ParseError, Player, Rules
from nostra.bots import LEVELS, UNATTENDED
from nostra.json import schema
from nostra.text import describe, parse_action

MAX_NAME = 40
HOUSE: dict[str, Any] = asdict(UNATTENDED)  # Two people, too, can be wrong for ever.
Form = Mapping[str, str]


@dataclass(frozen=True)
class Table:
    """A table as one viewer reaches it."""

    game: Game
    viewer: Player | None
    names: tuple[str, str]
    bot: str | None  # The level of the bot in B's seat.
    version: int  # It grows with every change.
    link: str = ""  # The address of the viewer's page.
    link_watch: str = ""
    invitation: str | None = None  # Only for A, and only while B's seat is free.
    rematch: str | None = None  # The spectators' link of the next table.


class RefusedError(Exception):
    """An HTTP status, and one sentence for the player."""

    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


def rule_options() -> dict[str, list[Any]]:
    """The values that the lobby offers for each house rule."""
    document = schema(Rules)
    options: dict[str, list[Any]] = {"max_rounds": [1, 3, 6, 12, 30, HOUSE["max_rounds"]]}
    for name, shape in document["properties"].items():
        if "$ref" in shape:
            kind = shape["$ref"].removeprefix("#/$defs/")
            options[name] = document["$defs"][kind]["enum"]
        elif "minimum" in shape:
            options[name] = list(range(shape["minimum"], shape["maximum"] + 1))
        elif name not in options:
            options[name] = [False, True]
    return options


def new_game(form: Form) -> tuple[Game, str | None]:
    """The game that the lobby's form asks for, and the bot's level."""
    house = dict(HOUSE)
    for name, values in rule_options().items():
        if name in form:
            offered = {str(value): value for value in values}
            house[name] = offered.get(form[name], form[name])  # Rules says what is wrong with it.
    try:
        rules = Rules(**house)
    except (NostraError, TypeError) as error:
        raise RefusedError(400, str(error)) from None
    level = form.get("opponent") if form.get("opponent") in LEVELS else None
    return let_bot_play(Game.new(rules=rules), level), level


def next_game(table: Table) -> Game:
    """For a rematch: the same rules, and a round limit."""
    rules = evolve(table.game.rules, max_rounds=table.game.rules.max_rounds or HOUSE["max_rounds"])
    return let_bot_play(Game.new(rules=rules), table.bot)


def after(table: Table, player: Player, form: Form, language: str) -> Game:
    """The game after the player's move and the bot's answer, so that no restart can part them."""
    try:
        if "forfeit" in form:
            return table.game.forfeit(player)
        choice = form.get("choice", "")
        words = choice if choice == "pass" else f"{form.get('card', '')} {choice}"
        action = parse_action(words, language=language)
        game = table.game.play(player, action, step=int(form.get("step", "")))
    except IllegalMoveError as error:
        raise RefusedError(409, describe(error.reason, language=language)) from None
    except ParseError as error:
        raise RefusedError(400, str(error)) from None
    except ValueError:
        raise RefusedError(400, "step must be a number") from None
    return let_bot_play(game, table.bot)


def let_bot_play(game: Game, level: str | None) -> Game:
    while level and game.to_act is Player.B:
        game = game.play(Player.B, LEVELS[level](game.view(Player.B), Random()))
    return game


def name_in(form: Form) -> str:
    """Without control characters, line breaks and changes of writing direction."""

    def is_text(letter: str) -> bool:
        steers = "\u202a" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"
        return not steers and unicodedata.category(letter) not in ("Cc", "Cs", "Zl", "Zp")

    return "".join(filter(is_text, form.get("name", ""))).strip()[:MAX_NAME]
