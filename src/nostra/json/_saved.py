"""The saved game: a seed, rules and moves. Loading replays them, so no file can cheat the rules."""

from typing import Any

from attrs import asdict, frozen

from .._api.game import Game
from .._api.position import position
from .._api.state import State
from .._values.cards import Card
from .._values.enums import Player, Special
from .._values.errors import NostraError, ParseError
from .._values.moves import Move
from .._values.rules import STANDARD, Rules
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
    start = game.start and _written(game.start)
    body = SavedGame(rules=game.rules, seed=Seed(game.seed), start=start, moves=game.moves)
    data: dict[str, Any] = HEADER | write(body, SavedGame)
    if start is None:
        del data["start"]
    return data


def _written(start: State) -> Start:
    a, b = start.seats
    return Start(
        hands=(a.hand, b.hand),
        draw_piles=(a.draw_pile, b.draw_pile),
        won=(a.won, b.won),
        leader=start.leader or Player.A,
        specials=(a.specials, b.specials),
        special_discard=start.special_discard,
        known_cards=(a.known_cards, b.known_cards),
        known_specials=(a.known_specials, b.known_specials),
        round=start.round,
    )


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
