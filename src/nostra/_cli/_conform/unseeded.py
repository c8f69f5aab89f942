"""This module tests games without a seed, which is how real games are started.

We cannot know which cards such a game deals. So we check only that its answers have the right keys,
and that no two games start alike. We start the port twice, since a port that counts its seeds up
from a fixed number would repeat its games only in another run.
"""

from typing import Any

from nostra import Player

from .calls import Call
from .port import Port, PortError
from .referee import Referee

_RUNS, _GAMES_OF_A_RUN = 2, 10


def check_unseeded_games(command: list[str], timeout: float) -> None:
    """Raise a `PortError` if two games have the same opening.

    There are about three billion openings, so a correct port fails less than once in ten million
    checks.
    """
    earlier: list[object] = []
    for _ in range(_RUNS):
        with Port(command, timeout) as port:
            referee = Referee(port, compares_values=False)
            openings = [_opening(referee, number) for number in range(_GAMES_OF_A_RUN)]
        if any(openings.count(opening) > 1 for opening in openings):
            raise PortError(_same("in one run of the program"))
        if any(opening in earlier for opening in openings):
            raise PortError(_same("in two runs of the program"))
        earlier += openings


def _opening(referee: Referee, number: int) -> list[dict[str, Any]]:
    """Start a game without a seed, and return what both players see of it."""
    referee.check(Call(number, "new", {"seed": None} if number % 2 else {}))
    return [referee.check(Call(number, "view", {"viewer": viewer}))["result"] for viewer in Player]


def _same(where: str) -> str:
    return (
        f"Two games without a seed got the same cards and rolls, {where}. If `seed` is left out or "
        "is null, take a new seed from the operating system's random number generator."
    )
