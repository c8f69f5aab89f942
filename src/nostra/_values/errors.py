"""This module defines the errors that the library raises."""

from typing import TYPE_CHECKING

from .enums import PadReason, Player, Reason, Special

if TYPE_CHECKING:
    from .cards import Card


class NostraError(Exception):
    """This is the base class of the library's errors.

    An argument of the wrong Python type raises ``TypeError`` instead.
    """


class IllegalMoveError(NostraError, ValueError):
    """The rules do not allow this move now. The game is unchanged.

    The :attr:`reason` is :attr:`~Reason.GAME_OVER`, :attr:`~Reason.STALE`,
    :attr:`~Reason.NOT_YOUR_TURN`, :attr:`~Reason.WRONG_PHASE`, :attr:`~Reason.CARD_NOT_IN_HAND`,
    :attr:`~Reason.SPECIAL_NOT_HELD` or :attr:`~Reason.IMPOSSIBLE_CHANCE`. The error's message is
    meant for a programmer. To tell a player, pass the reason to :func:`~nostra.text.describe`.

    >>> from nostra.text import describe
    >>> try:
    ...     Game.new(seed=7).play(Player.B, Pass())
    ... except IllegalMoveError as error:
    ...     print(describe(error.reason))
    It is not your turn.
    """

    reason: Reason
    """This says why the move is illegal."""

    def __init__(self, message: str, reason: Reason) -> None:
        super().__init__(message, reason)  # Unpickling calls the class with these arguments.
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])


class ParseError(NostraError, ValueError):
    """A text or a piece of JSON cannot be read. The message says where and why."""


class InvalidValueError(NostraError, ValueError):
    """A value is impossible, such as ``Roll(9)`` or a position in which a card is missing."""


_PAD_MESSAGES = {
    PadReason.GAME_OVER: "the game is over",
    PadReason.NOT_IN_GAME: "{player} cannot have played {card}: these rules have no such card",
    PadReason.PLAYED_BY_BOTH: "only one player can have played {card}",
    PadReason.ALREADY_WON: "{player} cannot have played {card}: he is already won",
    PadReason.WITH_OTHER_PLAYER: "{player} cannot have played {card}: the other player has him",
    PadReason.SPECIAL_NOT_HELD: "{player} cannot hold a {card}",
    PadReason.NEEDS_CONTEST: "counts is missing: both played a special",
    PadReason.NO_CONTEST: "counts is not needed: at most one player played a special",
    PadReason.NEEDS_ROLL: "pips is missing: {player}'s {card} needs a roll",
    PadReason.NO_ROLL: "pips is not needed: no plus or minus counts",
    PadReason.NO_SUCH_ROLL: "pips must be a number on the die",
}


class PadError(InvalidValueError):
    """A round with real cards cannot have happened as you described it. The pad is unchanged.

    To explain the error to a player in their language, pass it to :func:`~nostra.text.describe`.
    """

    reason: PadReason
    """This says why the round is impossible."""
    player: Player | None
    """This is the player whose card or roll was entered wrongly, or ``None`` if the error is not
    about one player."""
    card: "Card | Special | None"
    """This is the brother or special that the error is about, if any."""

    def __init__(
        self, reason: PadReason, player: Player | None = None, card: "Card | Special | None" = None
    ) -> None:
        super().__init__(reason, player, card)  # Unpickling calls the class with these arguments.
        self.reason, self.player, self.card = reason, player, card

    def __str__(self) -> str:
        return _PAD_MESSAGES[self.reason].format(player=self.player, card=self.card)
