"""How much the engine takes, holds and gives."""

from collections.abc import Mapping

from nostra import NostraError

from .._values.checks import shown

MAX_LINE = 5 * 2**20  # Room for the largest saved game.
MAX_BATCH = 1000
MAX_GAMES = 10_000
MAX_LANGUAGES = 100
MAX_LANGUAGE_NAME = 100
MAX_ITEMS = 100_000  # This is more steps than the longest report that fits into an answer.
MAX_ANSWER = 16 * 2**20


class LimitError(NostraError):
    """The engine holds as much as it will."""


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
    """How long the answers to one line are so far."""

    length = 0

    @property
    def is_spent(self) -> bool:
        return self.length > MAX_ANSWER

    def spend(self, length: int) -> None:
        self.length += length
        check_answer(length)  # Whatever changes a game has a short answer, and passes.
