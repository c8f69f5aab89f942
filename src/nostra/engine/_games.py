"""This module keeps the engine's open games by their ids. Several threads can share them."""

from collections.abc import Callable
from itertools import count
from threading import Lock
from typing import NamedTuple

from nostra import Game, InvalidValueError

from .._values.checks import shown
from ._limits import MAX_GAMES, LimitError
from ._messages import Standing


class Held(NamedTuple):
    game: Game
    tags: dict[str, str]


class Games:
    def __init__(self) -> None:
        self._held: dict[int, Held] = {}
        self._ids = count(1)
        self._changing = Lock()  # Games are immutable, so reading one needs no lock.

    def __getitem__(self, id: int) -> Game:
        return self.with_tags(id).game

    def with_tags(self, id: int) -> Held:
        if (held := self._held.get(id)) is None:
            raise InvalidValueError(f"game: none is open with the id {shown(id)}")
        return held

    def open(self, game: Game, tags: dict[str, str]) -> Standing:
        with self._changing:
            if len(self._held) >= MAX_GAMES:
                raise LimitError(f"{MAX_GAMES} games are open, which is the limit; close one")
            return self._keep(next(self._ids), game, tags)

    def move(self, id: int, move: Callable[[Game], Game]) -> Standing:
        with self._changing:
            game, tags = self.with_tags(id)
            return self._keep(id, move(game), tags)

    def close(self, id: int) -> None:
        with self._changing:
            self.with_tags(id)  # This raises an error if no such game is open.
            del self._held[id]

    def _keep(self, id: int, game: Game, tags: dict[str, str]) -> Standing:
        self._held[id] = Held(game, tags)
        return Standing(id, game.step, game.to_act)
