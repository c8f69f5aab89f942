"""This module defines a table, and what a player can do there. It has no server code, so it also
runs in a browser."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Literal, TypeAlias

from attrs import evolve

from nostra import Action, Game, IllegalMoveError, ParseError, Player, View, initial_state, view_of
from nostra.bots import LEVELS
from nostra.json import load_game, save_game
from nostra.text import describe, parse_action

from .forms import HOUSE, Form, RefusedError, number_in, rules_in
from .pages import refusal

# This is a function that takes a bot's level and its view, and returns the bot's action.
Think: TypeAlias = Callable[[str, View], Action]


@dataclass(frozen=True)
class Seat:
    name: str = ""
    bot: str | None = None  # This is the bot's level, or None for a person.
    # A player who waits for their opponent may cancel, and the opponent may decline a rematch.
    state: Literal["free", "taken", "cancelled", "declined"] = "taken"


def who_called_off(seats: Sequence[Seat]) -> Player | None:
    for number, seat in enumerate(seats):
        if seat.state in ("cancelled", "declined"):
            return Player(number)
    return None


def is_on(seats: Sequence[Seat]) -> bool:
    """Return whether these seats belong to a game that exists, and was not called off."""
    return bool(seats) and who_called_off(seats) is None


@dataclass(frozen=True)
class Table:
    """A table is one game with its seats, links and rematch, as one viewer sees them."""

    game: Game
    viewer: Player | None
    seats: Sequence[Seat]
    version: int  # This grows with every change.
    address: str = ""  # This is the part of the viewer's URL that follows `/table/`.
    link: str = ""
    has_left: bool = False  # The viewer had the seat at this address, until it moved.
    # If the viewer holds the opposite seat, here or in the game before, this is its address.
    opposite_seat: str | None = None
    started: str | None = None
    played_on_from: int | None = None
    invitation: str | None = None  # Only the host may see this token.
    rematch: str | None = None  # This is the link of the latest rematch that was offered.
    rematch_seats: Sequence[Seat] = ()

    @property
    def bot_seat(self) -> Player:
        return Player.A if self.seats[Player.A].bot else Player.B

    @property
    def bot(self) -> str | None:
        return self.seats[self.bot_seat].bot

    @property
    def is_waiting(self) -> bool:
        return not self.game.is_over and any(seat.state != "taken" for seat in self.seats)

    @property
    def has_rematch(self) -> bool:
        return is_on(self.rematch_seats)

    @property
    def is_challenged(self) -> bool:
        """This is true if the opponent waits for the viewer at a rematch."""
        if self.viewer is None or not self.has_rematch:
            return False
        return self.rematch_seats[self.viewer].state == "free"

    @property
    def view(self) -> View:
        """Return what the viewer may see.

        Until the second player has joined, this is a view of the game before any card is dealt. If
        we showed the hand earlier, a player who disliked it could cancel the game and deal again.
        """
        if self.is_waiting:
            return view_of(initial_state(self.game.rules), self.viewer)
        return self.game.view(self.viewer)


def new_game(form: Form, think: Think) -> tuple[Game, str | None]:
    """Start the game that the lobby's form asks for. Return it with the bot's level, if there is a
    bot."""
    level = form.get("opponent") if form.get("opponent") in LEVELS else None
    return let_bot_play(Game.new(rules=rules_in(form)), level, Player.B, think), level


def next_game(table: Table, think: Think) -> Game:
    """Start a rematch with the same house rules. A game without a round limit gets the default
    limit."""
    rules = evolve(table.game.rules, max_rounds=table.game.rules.max_rounds or HOUSE["max_rounds"])
    return let_bot_play(Game.new(rules=rules), table.bot, table.bot_seat, think)


def played_on(
    table: Table, player: Player, form: Form, language: str, think: Think
) -> tuple[Game, str]:
    """Continue a finished game from an earlier step, against a bot. Return the new game and the
    bot's level."""
    if not table.game.is_over:
        raise refusal(403, "not_over", language)
    step, level = min(number_in(form, "step") or 0, table.game.step), table.bot or "medium"
    return let_bot_play(table.game.undo(step), level, player.other, think), level


def after(table: Table, player: Player, form: Form, language: str, think: Think) -> Game:
    """Make the player's move and the bot's reply. They are saved together, so that a restart never
    leaves the game waiting for the bot."""
    if table.is_waiting:
        raise refusal(409, "dealt_later", language)
    try:
        if "forfeit" in form:
            return table.game.forfeit(player)
        if (step := number_in(form, "step")) is None:
            raise RefusedError(400, "step must be a number")
        choice = form.get("choice", "")
        words = choice if choice == "pass" else f"{form.get('card', '')} {choice}"
        game = table.game.play(player, parse_action(words, language=language), step=step)
    except IllegalMoveError as error:
        raise RefusedError(409, describe(error.reason, language=language)) from None
    except ParseError as error:
        raise RefusedError(400, str(error)) from None
    return let_bot_play(game, table.bot, table.bot_seat, think)


def let_bot_play(game: Game, level: str | None, seat: Player, think: Think) -> Game:
    while level and game.to_act is seat:
        game = game.play(seat, think(level, game.view(seat)))
    return game


def bot_action(level: str, view: View) -> Action:
    return LEVELS[level](view, Random())


def saved(game: Game, tags: Mapping[str, str] | None = None) -> str:
    text = save_game(game, tags=tags)
    _in_memory(text)[:] = [game]
    return text


def loaded(text: str) -> Game:
    """Load a game. Recent games come from a cache, so a long game is not replayed for every
    move."""
    games = _in_memory(text)
    if not games:
        games.append(load_game(text))
    return games[0]


@lru_cache(256)
def _in_memory(text: str) -> list[Game]:
    return []
