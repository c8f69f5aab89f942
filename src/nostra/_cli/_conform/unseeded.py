"""This module tests games without a seed, which is how real games are started.

We cannot know which cards such a game deals. So we check only that its answers have the right keys,
that no two games start alike, and that no refusal gives the seed away. We start the port twice,
since a port that counts its seeds up from a fixed number would repeat its games only in another
run.
"""

from typing import Any

from nostra import Player
from nostra._system.children import Child, ChildError

from .calls import Call
from .referee import Referee

_RUNS, _GAMES_OF_A_RUN = 2, 10
# These rules allow only four openings, so some of the games of a run must look alike.
_TINY = {"brothers": 1, "die_faces": 2}


def check_unseeded_games(command: list[str], timeout: float) -> None:
    """Raise a `ChildError` if two games have the same opening.

    There are about three billion openings, so a correct port fails less than once in ten million
    checks.
    """
    earlier: list[object] = []
    for _ in range(_RUNS):
        with Child(command, timeout) as port:
            referee = Referee(port, compares_values=False)
            openings = [_opening(referee, number, {}) for number in range(_GAMES_OF_A_RUN)]
            _compare_refusals(referee, range(_GAMES_OF_A_RUN, 2 * _GAMES_OF_A_RUN))
        if any(openings.count(opening) > 1 for opening in openings):
            raise ChildError(_same("in one run of the program"))
        if any(opening in earlier for opening in openings):
            raise ChildError(_same("in two runs of the program"))
        earlier += openings


def _compare_refusals(referee: Referee, numbers: range) -> None:
    """Games with the same opening differ only in their seeds, so their messages must be equal."""
    openings = {number: _opening(referee, number, {"rules": _TINY}) for number in numbers}
    calls: list[tuple[str, dict[str, Any]]] = [
        *(("play", {"player": player, "action": "pass"}) for player in Player),
        *(("play", {"player": player, "action": "K12:older"}) for player in Player),
        ("play", {"player": 0, "action": "nonsense"}),
        ("forfeit", {"player": 0, "step": 1}),
    ]
    for number, opening in openings.items():
        twins = tuple(other for other in numbers if openings[other] == opening)
        for method, params in calls:
            referee.check(Call(number, method, params, is_refused=True, twins=twins))


def _opening(referee: Referee, number: int, params: dict[str, Any]) -> list[dict[str, Any]]:
    """Start a game without a seed, and return what both players see of it."""
    referee.check(Call(number, "new", params | {"seed": None} if number % 2 else params))
    return [referee.check(Call(number, "view", {"viewer": viewer}))["result"] for viewer in Player]


def _same(where: str) -> str:
    return (
        f"Two games without a seed got the same cards and rolls, {where}. If `seed` is left out or "
        "is null, take a new seed from the operating system's random number generator."
    )
