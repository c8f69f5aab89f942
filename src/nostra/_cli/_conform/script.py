"""This module builds the JSON-RPC calls with which we test another implementation of the rules.

We call that implementation the port, and the list of calls the script. The script is the same in
every run, whatever the port answers.
"""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from random import Random
from typing import Any, NamedTuple

from attrs import asdict

from nostra import (
    ACTIONS,
    STANDARD,
    Action,
    Game,
    IllegalMoveError,
    Pass,
    Player,
    PlaySpecial,
    Rules,
    Special,
)

from .corners import HOUSE_FOR, corners_between
from .topics import Topics, topics_of_events, topics_of_move, topics_of_start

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
_OUT_OF_RANGE: dict[str, list[Any]] = {
    "special_window": ["ajar"],
    "dead_heat": ["both_right"],
    "max_rounds": [0, -1],
    "plus_cards": [-1, 5],
    "minus_cards": [-1, 5],
    "swap_cards": [-1, 5],
    "brothers": [0, 13],
    "hand_size": [0, 13],
    "die_faces": [1, 7],
}
_STANDARD_GAMES, _GAMES_OF_A_HOUSE, _GAMES_OF_A_CORNER = 20, 4, 2
_MIXED_STAGES, _MIXED_GAMES = 3, 40
# We play at most this many random games when we search for games that exercise a given house rule
# or edge case.
_MOST_TRIES = 200
_SPECIAL_ACTIONS: list[Action] = [Pass(), *map(PlaySpecial, Special)]
# These are probabilities for each step of a game. `_WHOLE_LOG` is the probability that we request
# the whole event log instead of only the new events. `_FORFEIT` is the probability that a player
# forfeits.
_WHOLE_LOG, _FORFEIT = 0.05, 0.005


class Call(NamedTuple):
    game: int  # This is the game's number in the script.
    method: str
    params: dict[str, Any]
    meets: Topics = ()
    is_refused: bool = False
    # For a call of `view`, this has one item for each event in the answer. The item lists the rules
    # and edge cases that the event tests.
    events: tuple[Topics, ...] = ()


def stages() -> Iterator[tuple[str, list[list[Call]]]]:
    """Yield the title and the test games of each stage of the conformance test. The stages come in
    the order in which people usually implement the features when they port the library."""
    rng, numbers = Random(0), count()

    def game(house: dict[str, Any], aim: str | None = None) -> list[Call]:
        return list(_RandomGame(next(numbers), house, aim).calls())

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
    for _ in range(_MIXED_STAGES):
        yield "house rules together", [game(_mixed(rng)) for _ in range(_MIXED_GAMES)]
    refused = [
        [Call(next(numbers), "new", {"rules": {name: value}}, (name,), is_refused=True)]
        for name, values in _OUT_OF_RANGE.items()
        for value in values
    ]
    yield "house rules out of range", refused


def _mixed(rng: Random) -> dict[str, Any]:
    """Pick a random mix of house rules, with few brothers to keep the game short. The result names
    every rule, even those with standard values."""
    house = {name: rng.choice(values) for name, values in _HOUSES.items() if rng.random() < 0.5}
    if rng.random() < 0.7:
        # We usually drop the round limit, since it would end most games early.
        house.pop("max_rounds", None)
    return asdict(STANDARD) | house | {"brothers": rng.randint(3, 6)}


class _RandomGame:
    """This class plays one random game, and yields the JSON-RPC calls that replay it on the
    implementation under test.

    `aim` may name an edge case that the game should try to reach by a forfeit, such as a timeout.
    Before each move we pick a random forfeit, and if it would produce that edge case, we make it
    instead of the move.
    """

    def __init__(self, number: int, house: dict[str, Any], aim: str | None) -> None:
        self.number, self.house, self.aim, self.rng = number, house, aim, Random(number)
        # Every third seed is too large for a float or a 64-bit integer.
        seed = 2**256 - number if number % 3 == 2 else number
        self.game = Game.new(seed=seed, rules=Rules(**house))
        self.told: tuple[Topics, ...] = topics_of_events(None, self.game)
        self.shown = 0

    def calls(self) -> Iterator[Call]:
        params = {"seed": str(self.game.seed)} | ({"rules": self.house} if self.house else {})
        yield Call(self.number, "new", params, topics_of_start(self.game))
        while (player := self.game.to_act) is not None:
            yield from self._views(since=0 if self.rng.random() < _WHOLE_LOG else self.shown)
            yield self._refused()
            yield self._move(player)
        yield from self._views(since=self.shown)
        yield self._refused()
        yield from self._views(since=0)
        yield Call(self.number, "close", {})
        yield Call(self.number, "view", {"viewer": None}, is_refused=True)

    def _views(self, since: int) -> Iterator[Call]:
        for viewer in (*Player, None):
            params = {"viewer": viewer} | ({"since": since} if since else {})
            yield Call(self.number, "view", params, events=self.told[since:])
        self.shown = len(self.told)

    def _move(self, player: Player) -> Call:
        before, rng = self.game, self.rng
        step = rng.choice([{}, {"step": before.step}])
        forfeit = self._any_forfeit()
        corners = corners_between(before.state, before.forfeit(**forfeit).state)
        if any(corner == self.aim for corner in corners) or rng.random() < _FORFEIT:
            method, params = "forfeit", forfeit | step
        else:
            action = rng.choice(before.view(player).legal_actions)
            method, params = "play", {"player": player, "action": action} | step
        self.game = getattr(before, method)(**params)
        self.told += topics_of_events(before, self.game)
        return Call(self.number, method, _as_sent(params), topics_of_move(before, self.game))

    def _refused(self) -> Call:
        """Return a random call that must be refused.

        The call may have several faults at once. That tests whether the port picks the same reason
        as we do.
        """
        game, rng = self.game, self.rng
        while True:
            if rng.random() < 0.2:
                method, params = "forfeit", self._any_forfeit()
            else:
                player = rng.choice([*Player, game.to_act or Player.A])
                method, params = "play", {"player": player, "action": self._any_action()}
            seen = game.step if rng.random() < 0.8 else max(game.step + rng.choice([-1, 1]), 0)
            params |= rng.choice([{}, {"step": seen}])
            try:
                getattr(game, method)(**params)
            except IllegalMoveError as error:
                return Call(self.number, method, _as_sent(params), (error.reason,), is_refused=True)

    def _any_forfeit(self) -> dict[str, Any]:
        timeout = self.rng.choice([{}, {"timeout": False}, {"timeout": True}, {"timeout": True}])
        return {"player": self.rng.choice(list(Player)), **timeout}

    def _any_action(self) -> Action:
        """Pick a random action for a call that should be refused.

        We often pick one that would be legal for the player whose turn it is, because a faulty port
        is most likely to accept such an action when the other player sends it.
        """
        legal = self.game.view(self.game.to_act).legal_actions
        kinds: list[Sequence[Action]] = [ACTIONS, _SPECIAL_ACTIONS, legal or ACTIONS]
        return self.rng.choice(self.rng.choice(kinds))


def _as_sent(params: dict[str, Any]) -> dict[str, Any]:
    return {name: str(value) if name == "action" else value for name, value in params.items()}
