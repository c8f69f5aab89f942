"""Computer players. A bot sees only its view, and takes all its randomness from its ``rng``."""

from collections.abc import Mapping
from types import MappingProxyType

from .._values.advice import Advice
from .._values.rules import UNATTENDED
from ._heuristic import heuristic_bot
from ._master import evaluate, master_bot
from ._match import Bot, play_game, random_bot
from ._review import Remark, review
from ._search import SearchBot

__all__ = [
    "LEVELS",
    "UNATTENDED",
    "Advice",
    "Bot",
    "Remark",
    "SearchBot",
    "evaluate",
    "heuristic_bot",
    "master_bot",
    "play_game",
    "random_bot",
    "review",
]

LEVELS: Mapping[str, Bot] = MappingProxyType(
    {"easy": random_bot, "medium": heuristic_bot, "hard": SearchBot(), "master": master_bot}
)
