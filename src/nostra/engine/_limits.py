"""These limits keep any one client from using up the engine's memory or time."""

from collections.abc import Mapping

from nostra import NostraError

from .._values.checks import shown

MAX_LINE = 5 * 2**20  # This leaves room for the largest saved game.
MAX_BATCH = 1000
MAX_GAMES = 10_000
MAX_LANGUAGES = 100
MAX_LANGUAGE_NAME = 100
# This is the maximum number of items in any list in a request. The longest real lists hold one
# game's events, and are far shorter.
MAX_ITEMS = 100_000
MAX_ANSWER = 16 * 2**20


class LimitError(NostraError):
    """A call would exceed one of the engine's limits."""


def check_lists(params: Mapping[str, object]) -> None:
    """Refuse a parameter with too many items, before any time is spent on reading them."""
    for name, value in params.items():
        if isinstance(value, list | dict) and len(value) > MAX_ITEMS:
            raise LimitError(f"{shown(name)} may have at most {MAX_ITEMS} items, not {len(value)}")


def check_answer(length: int) -> None:
    if length > MAX_ANSWER:
        raise LimitError(
            f"the answer would exceed {MAX_ANSWER // 2**20} MiB; ask for less at a time"
        )


class Budget:
    """A budget counts the length of all the answers to one line of input."""

    length = 0

    @property
    def is_spent(self) -> bool:
        return self.length > MAX_ANSWER

    def spend(self, length: int) -> None:
        self.length += length
        # This check of the answer's length comes after the call has run, so it cannot undo the
        # call. That is safe, because calls that change a game have short answers, which always
        # pass.
        check_answer(length)
