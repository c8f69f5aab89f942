"""What a bot thinks of an action. The protocol describes it too."""

from typing import final

from attrs import frozen

from .moves import Action


@final
@frozen
class Advice:
    """What the master thinks of one action."""

    action: Action
    chance: float
    """Of winning, if both play on as the master does. A drawn game counts half."""
    frequency: float
    """How often the master plays it here."""
