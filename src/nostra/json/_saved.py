"""The saved game: a seed, rules and moves. Loading replays them, so no file can cheat the rules."""

from typing import Any

from attrs import asdict, frozen

from .._cards import Card
from .._enums import Player, Special
from .._errors import NostraError, ParseError
from .._game import Game
from .._moves import Move
from .._rules import STANDARD, Rules
from .._setup import arguments_of, position
from ._reading import found, read
from ._shapes import Seed
from ._writing import write

FORMAT, VERSION = "nostra-game", 1
HEADER = {"format": FORMAT, "version": VERSION}


@frozen(kw_only=True)
class Start:
    """The position that the game began at."""

    hands: tuple[tuple[Card, ...], tuple[Card, ...]]
    draw_piles: tuple[tuple[Card, ...], tuple[Card, ...]]
    won: tuple[tuple[Card, ...], tuple[Card, ...]]
    leader: Player
    specials: tuple[tuple[Special, ...], tuple[Special, ...]] = ((), ())
    special_discard: tuple[Special, ...] = ()
    known_cards: tuple[tuple[Card, ...], tuple[Card, ...]] = ((), ())
    known_specials: tuple[tuple[Special, ...], tuple[Special, ...]] = ((), ())
    round: int = 1


@frozen(kw_only=True)
class SavedGame:
    """A whole game, secrets included."""

    rules: Rules = STANDARD
    seed: Seed
    start: Start | None = None
    moves: tuple[Move, ...]


def saved(game: Game) -> dict[str, Any]:
    start = game.start and Start(**arguments_of(game.start))
    body = SavedGame(rules=game.rules, seed=Seed(game.seed), start=start, moves=game.moves)
    data: dict[str, Any] = HEADER | write(body, SavedGame)
    if start is None:
        del data["start"]
    return data


def game_from(data: Any) -> Game:
    _check_header(data)
    body: SavedGame = read({key: data[key] for key in data if key not in HEADER}, SavedGame)
    start = None
    try:
        if body.start is not None:
            start = position(**asdict(body.start, recurse=False), rules=body.rules)
    except NostraError as error:
        raise ParseError(f"start: {error}") from None
    try:
        return Game.replay(body.moves, seed=body.seed, rules=body.rules, start=start)
    except NostraError as error:
        raise ParseError(str(error)) from None


def _check_header(data: Any) -> None:
    # First of all, since a newer version may differ in anything else.
    if not isinstance(data, dict):
        raise ParseError(f"not a saved game: expected an object, not {found(data)}")
    for key in HEADER:
        if key not in data:
            raise ParseError(f"not a saved game: the key '{key}' is missing")
    if data["format"] != FORMAT:
        raise ParseError(f"format: expected '{FORMAT}', not {found(data['format'])}")
    version = data["version"]
    if type(version) is not int or version < 1:
        raise ParseError(f"version: expected an integer from 1, not {found(version)}")
    if version > VERSION:
        raise ParseError(
            f"version: this release reads up to {VERSION}, not {found(version)}; upgrade nostra"
        )
