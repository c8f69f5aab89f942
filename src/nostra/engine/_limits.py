"""How much the engine takes, holds and gives."""

from nostra import NostraError

MAX_LINE = 5 * 2**20  # Room for the largest saved game.
MAX_BATCH = 1000
MAX_GAMES = 10_000
MAX_LANGUAGES = 100
MAX_ANSWER = 16 * 2**20


class LimitError(NostraError):
    """The engine holds as much as it will."""


def check_answer(length: int) -> None:
    if length > MAX_ANSWER:
        raise LimitError(f"the answer passes {MAX_ANSWER // 2**20} MiB; ask for less at a time")


class Budget:
    """How long the answers to one line are so far."""

    length = 0

    @property
    def is_spent(self) -> bool:
        return self.length > MAX_ANSWER

    def spend(self, length: int) -> None:
        self.length += length
        check_answer(length)  # Whatever changes a game has a short answer, and passes.
