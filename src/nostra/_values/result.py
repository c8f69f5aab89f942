"""This module defines the result of a finished game."""

from typing import final

from attrs import frozen

from .enums import EndReason, Player
from .fields import as_declared
from .numbers import Score


@final
@frozen(field_transformer=as_declared)
class Result:
    """A result says how a game ended."""

    winner: Player | None
    """This is the winner, or ``None`` if the game was drawn."""
    scores: tuple[Score, Score]
    """These are A's and B's points, which are the sums of the ages that they have won."""
    reason: EndReason
    timed_out: bool = False
    """This says whether the game was forfeited because a player ran out of time."""
