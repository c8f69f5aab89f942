"""How a game ended."""

from typing import final

from attrs import frozen

from .enums import EndReason, Player
from .fields import as_declared


@final
@frozen(repr=False, field_transformer=as_declared)
class Result:
    """How a game ended."""

    winner: Player | None
    """``None`` in a drawn game."""
    scores: tuple[int, int]
    """The ages that A and B have won."""
    reason: EndReason
    timed_out: bool = False
    """Whether the loser of a ``FORFEIT`` ran out of time, and did not give up."""

    def __repr__(self) -> str:
        # OpenSpiel's information states hold this text, and must stay as they are.
        late = ", timed_out=True" if self.timed_out else ""
        return f"Result(winner={self.winner!r}, scores={self.scores}, reason={self.reason!r}{late})"
