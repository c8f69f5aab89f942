"""This module builds the JSON-RPC calls with which we test another implementation of the rules.

We call that implementation the port, and the list of calls the script. The script is the same in
every run, whatever the port answers.
"""

from collections.abc import Iterator
from itertools import count, cycle, islice
from random import Random
from typing import Any

from attrs import asdict

from nostra import (
    STANDARD,
)

from .calls import Call
from .corners import HOUSE_FOR
from .parameters import games_with_bad_calls, games_with_bad_rules, long_stall, seeded_games
from .random_game import RandomGame
from .twins import twin_games

_HOUSES: dict[str, list[Any]] = {
    "special_window": ["sealed"],
    "dead_heat": ["printed_age"],
    "swap_changes_owner": [False],
    "clamp_ages": [True],
    "end_at_majority": [True],
    "max_rounds": [1, 2, 5, 9],
    "plus_cards": [0, 1, 3, 4],
    "minus_cards": [0, 1, 3, 4],
    "swap_cards": [0, 1, 3, 4],
    "brothers": [1, 2, 7, 11],
    "hand_size": [1, 2, 4, 12],
    "die_faces": [2, 3, 4, 5],
}
# The round limits just overflow integers of 8, 16, 31 and 32 bits. The last is the largest allowed.
_LARGEST: list[dict[str, Any]] = [
    *({"brothers": 3, "max_rounds": n} for n in (2**8 + 1, 2**16 + 1, 2**31, 2**32 + 1, 10**15)),
    {"brothers": 12, "hand_size": 12, "die_faces": 6},
]
_STANDARD_GAMES, _GAMES_OF_A_HOUSE, _GAMES_OF_A_CORNER = 20, 4, 2
_MIXED_STAGES, _MIXED_GAMES = 3, 40
# We play at most this many random games when we search for games that exercise a given house rule
# or edge case.
_MOST_TRIES = 200


def stages() -> Iterator[tuple[str, list[list[Call]]]]:
    """Yield the title and the test games of each stage of the conformance test. The stages come in
    the order in which people usually implement the features when they port the library."""
    rng, numbers = Random(0), count()

    def game(house: dict[str, Any], aim: str | None = None) -> list[Call]:
        return list(RandomGame(next(numbers), house, aim).calls())

    def meeting(topic: str, houses: list[dict[str, Any]], games: int) -> list[list[Call]]:
        tries = (game(house, topic) for house in islice(cycle(houses), _MOST_TRIES))
        return list(
            islice((calls for calls in tries if any(topic in c.meets for c in calls)), games)
        )

    yield "the standard game", [game({}) for _ in range(_STANDARD_GAMES)]
    for name, values in _HOUSES.items():
        yield name, meeting(name, [{name: value} for value in values], _GAMES_OF_A_HOUSE)
    for corner, house in HOUSE_FOR.items():
        yield corner, meeting(corner, [house], _GAMES_OF_A_CORNER)
    for part in range(1, _MIXED_STAGES + 1):
        yield f"mixed house rules, part {part}", [game(_mixed(rng)) for _ in range(_MIXED_GAMES)]
    yield "the largest house rules", [game(house) for house in _LARGEST]
    yield "a long stall", [list(long_stall(next(numbers)))]
    yield "seeds of every form", list(seeded_games(numbers))
    yield "bad house rules", list(games_with_bad_rules(numbers))
    yield "bad parameters", list(games_with_bad_calls(numbers))
    yield "secrets in messages", list(twin_games(numbers))


def _mixed(rng: Random) -> dict[str, Any]:
    """Pick a random mix of house rules, with few brothers to keep the game short. The result names
    every rule, even those with standard values."""
    house = {name: rng.choice(values) for name, values in _HOUSES.items() if rng.random() < 0.5}
    if rng.random() < 0.7:
        # We usually drop the round limit, since it would end most games early.
        house.pop("max_rounds", None)
    return asdict(STANDARD) | house | {"brothers": rng.randint(3, 6)}
