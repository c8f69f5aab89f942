"""This module defines the three answers that `check` can give."""

from collections.abc import Iterable
from functools import reduce
from textwrap import wrap
from typing import Literal, final

from attrs import field, frozen

from .._api.state import State
from .._api.transitions import apply, initial_state
from .._values.moves import Move
from .._values.rules import STANDARD, Rules


def _as_tuple(moves: Iterable[Move]) -> tuple[Move, ...]:
    return tuple(moves)


@final
@frozen
class Proved:
    """The claim is true throughout every game. This is the only answer that is true in an
    ``if``."""

    def __bool__(self) -> Literal[True]:
        return True

    def __str__(self) -> str:
        return "Proved: the claim is true throughout every game."


@final
@frozen
class Refuted:
    """A real game breaks the claim.

    The claim is false in :attr:`state`. If the claim is about a move, it is false for the last of
    :attr:`moves`.
    """

    rules: Rules
    """These are the house rules of that game."""
    moves: tuple[Move, ...] = field(converter=_as_tuple)
    """These are all the moves of that game, including those of chance, from the deal onwards."""

    @property
    def state(self) -> State:
        """This is the state after all the moves."""
        return reduce(apply, self.moves, initial_state(self.rules))

    def __bool__(self) -> Literal[False]:
        return False

    def __str__(self) -> str:
        when = f"after move {len(self.moves)}" if self.moves else "at the start"
        game = "a standard game" if self.rules == STANDARD else f"a game with {self.rules!r}"
        summary = f"Refuted: the claim is false {when} of {game}."
        return "\n".join([summary, *wrap(" ".join(map(str, self.moves)))])


@final
@frozen
class Undecided:
    """The claim was neither proved nor refuted, so it may be true or false."""

    explanation: str
    """This says why, and what you can try next. ``str`` includes it."""

    def __bool__(self) -> Literal[False]:
        return False

    def __str__(self) -> str:
        return f"Undecided: {self.explanation}"
