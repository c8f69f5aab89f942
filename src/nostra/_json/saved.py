"""A saved game holds a seed, the house rules and the moves.

Loading replays the moves, so a file cannot describe a game that breaks the rules. A finished game
also states its result. That shows when the file's writer played by other rules than ours, even if
every move is legal under both.
"""

import json
from typing import Any

from attrs import field, frozen

from .._api.state import State
from .._game.game import Game
from .._positions.rewinding import rewind, within_round
from .._positions.start import Start, start_of, state_from
from .._values.enums import Player
from .._values.errors import ParseError
from .._values.moves import Action, Move
from .._values.result import Result
from .._values.rules import STANDARD, Rules
from .formats import Format, as_parse_error
from .reading import read
from .shapes import Seed, Tags
from .writing import write

# Earlier versions of the format only lack some optional keys, so the same code reads them all.
GAME_FORMAT = Format("game", version=3)
# These keys are written only if they are not empty.
OPTIONAL = ("start", "start_actions", "result", "tags")


@frozen(kw_only=True)
class SavedGame:
    """A saved game holds a whole game, including its secrets."""

    rules: Rules = STANDARD
    seed: Seed
    start: Start | None = None
    start_actions: tuple[Action, ...] = ()
    moves: tuple[Move, ...]
    result: Result | None = None
    tags: Tags = field(factory=lambda: Tags({}))


def saved(game: Game, tags: Tags) -> dict[str, Any]:
    start, actions = rewind(game.start) if game.start else (None, [])
    body = SavedGame(
        rules=game.rules,
        seed=Seed(game.seed),
        start=start and _piles_in(start),
        start_actions=tuple(actions),
        moves=game.moves,
        result=game.result,
        tags=tags,
    )
    written = write(body, SavedGame)
    for key in OPTIONAL:
        if not written[key]:
            del written[key]
    return GAME_FORMAT.with_header(written)


def _piles_in(start: State) -> Start:
    return start_of(start.seats, start.round, start.leader or Player.A, start.special_discard)


def body_of(data: Any) -> SavedGame:
    body: SavedGame = read(GAME_FORMAT.without_header(data), SavedGame)
    return body


def game_from(body: SavedGame) -> Game:
    start = _first_state(body)
    with as_parse_error():
        game = Game.replay(body.moves, seed=body.seed, rules=body.rules, start=start)
    if body.result is not None:
        _check_result(body.result, game.result)
    return game


def _check_result(stated: Result, real: Result | None) -> None:
    if real is None:
        raise ParseError("result: the file states a result, but its moves do not end the game")
    if stated != real:
        said, found = (json.dumps(write(each, Result)) for each in (stated, real))
        raise ParseError(f"result: the file states {said}, but its moves give {found}")


def _first_state(body: SavedGame) -> State | None:
    if body.start is None:
        if body.start_actions:
            raise ParseError("start: this key is required if start_actions is given")
        return None
    with as_parse_error("start: "):
        start = state_from(body.start, body.rules)
    with as_parse_error("start_actions: "):
        return within_round(start, body.start_actions)
