"""How a game ended."""

from typing import final

from attrs import frozen

from .enums import EndReason, Player


@final
@frozen
class Result:
    """How a game ended."""

    winner: Player | None
    """``None`` in a drawn game."""
    scores: tuple[int, int]
    reason: EndReason
