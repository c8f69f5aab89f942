"""This module plays one random game, and writes it as JSON-RPC calls for the port."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from nostra import (
    ACTIONS,
    Action,
    Game,
    IllegalMoveError,
    Pass,
    Player,
    PlaySpecial,
    Rules,
    Special,
)

from .calls import Call, as_sent
from .corners import NEED_EVERY_KIND, corners_between
from .topics import Topics, topics_of_events, topics_of_move, topics_of_start

_SPECIAL_ACTIONS: list[Action] = [Pass(), *map(PlaySpecial, Special)]
# These are probabilities for each step of a game. `_WHOLE_LOG` is the probability that we request
# the whole event log instead of only the new events. `_FORFEIT` is the probability that a player
# forfeits.
_WHOLE_LOG, _FORFEIT = 0.05, 0.005


class RandomGame:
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
            method, params = "play", {"player": player, "action": self._action(player)} | step
        self.game = getattr(before, method)(**params)
        self.told += topics_of_events(before, self.game)
        return Call(self.number, method, as_sent(params), topics_of_move(before, self.game))

    def _action(self, player: Player) -> Action:
        legal = self.game.view(player).legal_actions
        held = ({seat.special, *seat.specials} for seat in self.game.state.seats)
        has_every_kind = any(kinds.issuperset(Special) for kinds in held)
        if self.aim in NEED_EVERY_KIND and not has_every_kind and Pass() in legal:
            return Pass()
        return self.rng.choice(legal)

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
                return Call(self.number, method, as_sent(params), (error.reason,), is_refused=True)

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
