"""This module has the computer players, matches between them, and their hints and reviews.

A bot sees only its view, and takes all its randomness from its argument ``rng``.
"""

from collections.abc import Mapping
from types import MappingProxyType

from .._values.advice import Advice, Basis, Remark, Report
from .._values.rules import UNATTENDED
from ._bot import Bot, random_bot
from ._heuristic import heuristic_bot
from ._master import evaluate, hint, master_bot
from ._match import Failure, Match, match
from ._playing import play_game
from ._program import Program
from ._review import report, review
from ._search import SearchBot

__all__ = [
    "LEVELS",
    "UNATTENDED",
    "Advice",
    "Basis",
    "Bot",
    "Failure",
    "Match",
    "Program",
    "Remark",
    "Report",
    "SearchBot",
    "evaluate",
    "heuristic_bot",
    "hint",
    "master_bot",
    "match",
    "play_game",
    "random_bot",
    "report",
    "review",
]

LEVELS: Mapping[str, Bot] = MappingProxyType(
    {"easy": random_bot, "medium": heuristic_bot, "hard": SearchBot(), "master": master_bot}
)
