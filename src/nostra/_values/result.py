"""How a game ended."""

from typing import final

from attrs import frozen

from .enums import EndReason, Player
from .fields import as_declared
from .numbers import Score


@final
@frozen(field_transformer=as_declared)
class Result:
    """How a game ended."""

    winner: Player | None
    """``None`` in a drawn game."""
    scores: tuple[Score, Score]
    """The ages that A and B have won."""
    reason: EndReason
    timed_out: bool = False
    """Whether the loser of a ``FORFEIT`` ran out of time, and did not give up."""
