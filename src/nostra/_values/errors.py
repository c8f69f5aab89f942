"""What the library raises."""

from .enums import Reason


class NostraError(Exception):
    """The base of every error of this library. A wrong Python type is a ``TypeError`` instead."""


class IllegalMoveError(NostraError, ValueError):
    """A well-formed move that the rules do not allow now."""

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
