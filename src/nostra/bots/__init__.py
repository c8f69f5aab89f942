"""Computer players. A bot sees only its view, and takes all its randomness from its ``rng``."""

from ._heuristic import heuristic_bot
from ._match import Bot, play_game, random_bot
from ._search import SearchBot

__all__ = ["Bot", "SearchBot", "heuristic_bot", "play_game", "random_bot"]
