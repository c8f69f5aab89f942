"""This module tests that the message of a refusal tells a player no secret.

A port may word its messages as it likes, so we cannot compare them with ours. Nor can we search
them for cards, since we do not know how the port writes a card, and a message may repeat the
player's own illegal card. Instead we play *twins*, which are two games that look the same to one
player, but differ in a secret. That player makes the same illegal calls in both games, and must get
the same messages.

A port need not be able to start from a position, so we have to find twins among the seeds. That is
feasible only for small games.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from nostra import Action, Claim, Game, Pass, Phase, Play, Player, PlaySpecial, Rules, Seat, Special

from .calls import Call, as_sent
from .topics import MESSAGES

# With one special of each kind, the pile lacks a kind exactly if a player has drawn it.
_SMALL = {"die_faces": 2, "plus_cards": 1, "minus_cards": 1, "swap_cards": 1}
_HOUSES: list[dict[str, Any]] = [
    {"brothers": 4, "hand_size": 2, **_SMALL},
    {"brothers": 3, "hand_size": 1, "special_window": "sealed", **_SMALL},
]
_SEEDS_FOR_A_HOUSE = 800


def twin_games(numbers: Iterator[int]) -> Iterator[list[Call]]:
    """Yield the calls of each game. `numbers` supplies the games' numbers in the script."""
    for house in _HOUSES:
        for player, games in _twins(Rules(**house)):
            twins = next(numbers), next(numbers)
            for number, game in zip(twins, games, strict=True):
                yield list(_calls(number, twins, house, game, player))


def _twins(rules: Rules) -> Iterator[tuple[Player, tuple[Game, Game]]]:
    """Yield twins for each kind of secret, in each phase, and both in and out of turn."""
    first_with: dict[object, Game] = {}
    covered: set[object] = set()
    for seed in range(_SEEDS_FOR_A_HOUSE):
        for game in _steps(Game.new(seed=seed, rules=rules), Random(seed)):
            for player in Player:
                twin = first_with.setdefault(_knowledge(game, player), game)
                secrets = _differing_secrets(game, twin, player)
                cases = {(secret, game.state.phase, game.to_act is player) for secret in secrets}
                if not cases <= covered:
                    covered |= cases
                    yield player, (twin, game)


def _steps(game: Game, rng: Random) -> Iterator[Game]:
    """Play the game, and yield it before each action.

    Both players always play their youngest brother as "older". Many games then look alike, and the
    loser of each round draws a special.
    """
    while (player := game.to_act) is not None:
        yield game
        legal = game.view(player).legal_actions
        game = game.play(
            player, rng.choice(legal) if game.state.phase is Phase.SPECIAL else legal[0]
        )


def _knowledge(game: Game, player: Player) -> object:
    own_actions = tuple(action for by, action in game.actions if by is player)
    return game.view(player), game.events(player), own_actions


def _differing_secrets(game: Game, twin: Game, player: Player) -> list[str]:
    if game is twin:
        return []
    one, other = (_secrets_of(each.state.seats[player.other]) for each in (game, twin))
    return [name for name in one if one[name] != other[name]]


def _secrets_of(seat: Seat) -> dict[str, object]:
    return {
        "hand": seat.hand,
        "draw pile": seat.draw_pile,
        "face-down brother": seat.card,
        "specials": seat.specials,
        "sealed special": seat.special,
        "sealed pass": seat.special is None,
    }


def _calls(
    number: int, twins: tuple[int, int], house: dict[str, Any], game: Game, player: Player
) -> Iterator[Call]:
    def refused(method: str, **params: Any) -> Call:
        return Call(number, method, as_sent(params), (MESSAGES,), is_refused=True, twins=twins)

    yield Call(number, "new", {"seed": str(game.seed), "rules": house})
    for by, action in game.actions:
        yield Call(number, "play", as_sent({"player": by, "action": action}))

    legal = game.view(player).legal_actions
    plays = [Play(card, Claim.OLDER) for card in game.rules.deck]
    actions: list[Action] = [*plays, *map(PlaySpecial, Special), Pass()]
    for action in actions:
        if action not in legal:
            yield refused("play", player=player, action=action)
    yield refused("play", player=player, action="nonsense")
    yield refused("play", player=player, action=Pass(), step=game.step + 1)
    yield refused("forfeit", player=player, step=game.step + 1)
    yield refused("view", viewer=player, since=len(game.events(player)) + 1)

    # The cards stay secret after a forfeit.
    yield Call(number, "forfeit", {"player": player})
    yield refused("play", player=player, action=Pass(), step=game.step)
    yield refused("forfeit", player=player, step=game.step)
    yield Call(number, "close", {})
