"""The saved game: a seed, rules and moves. Loading replays them, so no file can cheat the rules."""

from typing import Any

from attrs import asdict, field, frozen

from .._api.game import Game
from .._api.position import position
from .._api.rewinding import rewind, within_round
from .._api.state import State
from .._values.cards import Card
from .._values.enums import Player, Special
from .._values.errors import ParseError
from .._values.moves import Action, Move
from .._values.numbers import RoundNumber
from .._values.rules import STANDARD, Rules
from .formats import Format, as_parse_error
from .reading import read
from .shapes import Seed, Tags
from .writing import write

GAME_FORMAT = Format("game", version=2)  # An earlier version only has fewer keys.
# What a game may lack, and so is written only if it has it.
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
    round: RoundNumber = 1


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
    written = write(body, SavedGame)
    for key in OPTIONAL:
        if not written[key]:
            del written[key]
    return GAME_FORMAT.with_header(written)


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
    body: SavedGame = read(GAME_FORMAT.without_header(data), SavedGame)
    return body


def game_from(body: SavedGame) -> Game:
    start = _start_of(body)
    with as_parse_error():
        return Game.replay(body.moves, seed=body.seed, rules=body.rules, start=start)


def _start_of(body: SavedGame) -> State | None:
    if body.start is None:
        if body.start_actions:
            raise ParseError("start: this key is required if start_actions is given")
        return None
    with as_parse_error("start: "):
        start = position(**asdict(body.start, recurse=False), rules=body.rules)
    with as_parse_error("start_actions: "):
        return within_round(start, body.start_actions)
