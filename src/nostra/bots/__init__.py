"""Computer players. A bot sees only its view, and takes all its randomness from its ``rng``."""

from ._match import Bot, play_game, random_bot

__all__ = ["Bot", "play_game", "random_bot"]
