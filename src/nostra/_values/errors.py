"""What the library raises."""

from .enums import Reason


class NostraError(Exception):
    """The base of every error of this library. A wrong Python type is a ``TypeError`` instead."""


class IllegalMoveError(NostraError, ValueError):
    """A well-formed move that the rules do not allow now. Nothing has changed.

    Its :attr:`reason` is :attr:`~Reason.GAME_OVER`, :attr:`~Reason.STALE`,
    :attr:`~Reason.NOT_YOUR_TURN`, :attr:`~Reason.WRONG_PHASE`, :attr:`~Reason.CARD_NOT_IN_HAND`,
    :attr:`~Reason.SPECIAL_NOT_HELD` or :attr:`~Reason.IMPOSSIBLE_CHANCE`. Its message is for a
    programmer; for a player, :func:`~nostra.text.describe` puts the reason into their language.

    >>> from nostra.text import describe
    >>> try:
    ...     Game.new(seed=7).play(Player.B, Pass())
    ... except IllegalMoveError as error:
    ...     print(describe(error.reason))
    It is not your turn.
    """

    reason: Reason
    """The first reason that fits."""

    def __init__(self, message: str, reason: Reason) -> None:
        super().__init__(message, reason)  # Unpickling calls the class with these.
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])


class ParseError(NostraError, ValueError):
    """Text or JSON that cannot be read. The message says where and why."""


class InvalidValueError(NostraError, ValueError):
    """Any other impossible value, such as ``Roll(9)`` or a position with a card missing."""
