"""The saved game: a seed, rules and moves. Loading replays them, so no file can cheat the rules."""

from typing import Any

from attrs import asdict, field, frozen

from .._api.game import Game
from .._api.notation import within_round
from .._api.position import position
from .._api.sides import rewind
from .._api.state import State
from .._values.cards import Card
from .._values.enums import Player, Special
from .._values.errors import NostraError, ParseError
from .._values.moves import Action, Move
from .._values.rules import STANDARD, Rules
from ._reading import found, is_integer, read
from ._shapes import Seed, Tags
from ._writing import write

FORMAT, VERSIONS = "nostra-game", (1, 2)
# What a game may lack, and so is written only if it has it. The last two need version 2.
OPTIONAL = ("start", "start_actions", "tags")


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
    start_actions: tuple[Action, ...] = ()
    moves: tuple[Move, ...]
    tags: Tags = field(factory=lambda: Tags({}))


def saved(game: Game, tags: Tags) -> dict[str, Any]:
    start, actions = rewind(game.start) if game.start else (None, [])
    body = SavedGame(
        rules=game.rules,
        seed=Seed(game.seed),
        start=start and _written(start),
        start_actions=tuple(actions),
        moves=game.moves,
        tags=tags,
    )
    data = {
        key: part for key, part in write(body, SavedGame).items() if part or key not in OPTIONAL
    }
    # The lowest version that can hold the game, so that older releases read all that they can.
    version = 2 if tags or actions or (game.result and game.result.timed_out) else 1
    return {"format": FORMAT, "version": version, **data}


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


def body_of(data: Any) -> SavedGame:
    _check_header(data)
    body: SavedGame = read({k: data[k] for k in data if k not in ("format", "version")}, SavedGame)
    return body


def game_from(body: SavedGame) -> Game:
    start, part = None, "start: "
    try:
        if body.start is not None:
            start = position(**asdict(body.start, recurse=False), rules=body.rules)
            part = "start_actions: "
            start = within_round(start, body.start_actions)
        elif body.start_actions:
            raise ParseError("it is missing, and start_actions need it")
        part = ""
        return Game.replay(body.moves, seed=body.seed, rules=body.rules, start=start)
    except NostraError as error:
        raise ParseError(f"{part}{error}") from None


def _check_header(data: Any) -> None:
    # First of all, since a newer version may differ in anything else.
    if not isinstance(data, dict):
        raise ParseError(f"not a saved game: expected an object, not {found(data)}")
    for key in "format", "version":
        if key not in data:
            raise ParseError(f"not a saved game: the key '{key}' is missing")
    if data["format"] != FORMAT:
        raise ParseError(f"format: expected '{FORMAT}', not {found(data['format'])}")
    version = data["version"]
    if not is_integer(version) or version < 1:
        raise ParseError(f"version: expected an integer from 1, not {found(version)}")
    if version not in VERSIONS:
        why = f"this release reads up to {VERSIONS[-1]}, not {found(version)}"
        raise ParseError(f"version: {why}; upgrade nostra")
