"""This module tests the edges of what the parameters allow, from the inside and the outside."""

from collections.abc import Iterator
from typing import Any

from nostra import Claim, Game, Play, Player, Robe, Rules

from .calls import Call, as_sent
from .topics import SEEDS

# A careless port takes 0 for "no seed", hashes "007" as it is written, or rounds a large number.
_SEEDS: list[int | str] = [0, "0", 1, "007", 2**53 - 1, str(2**53 + 1), str(2**256 - 1)]
_BAD_SEEDS: list[int | str] = [-1, "-1", str(2**256), "", "seven", "0x10", "+7", "1e3"]
_BAD_RULES: dict[str, list[Any]] = {
    "special_window": ["ajar"],
    "dead_heat": ["both_right"],
    "swap_changes_owner": ["false"],
    "clamp_ages": ["false"],
    "end_at_majority": ["false"],
    "max_rounds": [0, -1, 10**15 + 1],
    "plus_cards": [-1, 5],
    "minus_cards": [-1, 5],
    "swap_cards": [-1, 5],
    "brothers": [0, 13, 2.5, "4", None],
    "hand_size": [0, 13],
    "die_faces": [1, 7],
}
# Most of these are moves, but a player must never be able to make them with `play`.
_NO_ACTIONS = "N13:older", "N1", "deal:N1", "draw:N1", "roll:6", "rolloff:6-1", "forfeit:B"
# This is more than the 200 rounds that our bots play, and more than fit into a byte.
_ROUNDS_OF_A_STALL = 260


def seeded_games(numbers: Iterator[int]) -> Iterator[list[Call]]:
    for seed in _SEEDS:
        number = next(numbers)
        views = [Call(number, "view", {"viewer": viewer}) for viewer in Player]
        yield [Call(number, "new", {"seed": seed}, (SEEDS, "S4")), *views]
    for seed in _BAD_SEEDS:
        yield [Call(next(numbers), "new", {"seed": seed}, (SEEDS,), is_refused=True)]


def games_with_bad_rules(numbers: Iterator[int]) -> Iterator[list[Call]]:
    """Each call has a seed, so that a port can have no other reason to refuse it."""
    for name, values in _BAD_RULES.items():
        for value in values:
            params = {"seed": "1", "rules": {name: value}}
            yield [Call(next(numbers), "new", params, (name,), is_refused=True)]
    # Every JavaScript object seems to have the key "constructor".
    for unknown in "sisters", "constructor":
        yield [Call(next(numbers), "new", {"seed": "1", "rules": {unknown: 3}}, is_refused=True)]


def games_with_bad_calls(numbers: Iterator[int]) -> Iterator[list[Call]]:
    """Each game gets one bad call, and must be unchanged afterwards."""
    game = Game.new(seed=1)
    action = str(game.view(game.to_act).legal_actions[0])
    bad_calls: list[tuple[str, dict[str, Any]]] = [
        ("view", {"viewer": 0, "since": len(game.events(0)) + 1}),
        ("view", {"viewer": 0, "since": -1}),
        ("view", {"viewer": 2}),
        ("view", {"viewer": -1}),
        ("view", {"viewer": "1"}),
        ("view", {"viewer": True}),
        ("view", {}),
        ("play", {"player": 2, "action": action}),
        ("play", {"player": None, "action": action}),
        ("play", {"player": str(int(game.to_act or 0)), "action": action}),
        ("play", {"player": game.to_act is Player.B, "action": action}),
        ("play", {"action": action}),
        ("play", {"player": game.to_act, "action": action.replace("older", "elder")}),
        ("forfeit", {"player": 0, "timeout": "false"}),
        ("forfeit", {"player": 2}),
        ("forfeit", {}),
        *(("play", {"player": game.to_act, "action": token}) for token in _NO_ACTIONS),
    ]
    for method, params in bad_calls:
        number = next(numbers)
        yield [
            Call(number, "new", {"seed": str(game.seed)}),
            Call(number, method, params, is_refused=True),
            Call(number, "view", {"viewer": game.to_act}),
        ]
    number = next(numbers)
    yield [
        Call(number, "new", {"seed": str(game.seed)}),
        Call(number, "close", {}),
        Call(number, "play", {"player": game.to_act, "action": action}, is_refused=True),
        Call(number, "forfeit", {"player": 0}, is_refused=True),
        Call(number, "close", {}, is_refused=True),
    ]


def long_stall(number: int) -> Iterator[Call]:
    """Without `max_rounds`, a game must go on for as long as both players are wrong."""
    game = Game.new(seed=1, rules=Rules(brothers=1))
    yield Call(number, "new", {"seed": str(game.seed), "rules": {"brothers": 1}})
    while (player := game.to_act) is not None and game.state.round <= _ROUNDS_OF_A_STALL:
        (card,) = game.view(player).hand
        # The two brothers have the same age, so the king is the older.
        wrong = Play(card, Claim.YOUNGER if card.robe is Robe.KING else Claim.OLDER)
        game = game.play(player, wrong)
        yield Call(number, "play", as_sent({"player": player, "action": wrong}), ("V3",))
    yield Call(number, "view", {"viewer": None})
