"""A table, and what a form can do at it. It knows no server, so it runs in a browser too."""

from dataclasses import dataclass
from random import Random

from attrs import evolve

from nostra import Game, IllegalMoveError, ParseError, Player
from nostra.bots import LEVELS
from nostra.text import describe, parse_action

from .forms import HOUSE, Form, RefusedError, rules_in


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


def new_game(form: Form) -> tuple[Game, str | None]:
    """The game that the lobby's form asks for, and the bot's level."""
    level = form.get("opponent") if form.get("opponent") in LEVELS else None
    return let_bot_play(Game.new(rules=rules_in(form)), level), level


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
