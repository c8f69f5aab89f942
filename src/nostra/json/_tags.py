"""This module decides which tags a file keeps when a game is saved over it."""

from itertools import takewhile
from pathlib import Path

from attrs import evolve

from .._game.game import Game
from .._json.parsing import MAX_BYTES, parse
from .._json.saved import SavedGame, body_of, game_from
from .._values.errors import ParseError
from .._values.moves import Chance


def tags_to_keep(file: Path, game: Game) -> dict[str, str]:
    """Return the tags of the game that is saved in `file`, if that game has the same rules and the
    same starting position as `game`. Otherwise return an empty dictionary."""
    if not file.is_file():
        return {}
    with file.open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    try:
        earlier = body_of(parse(content, MAX_BYTES))
        if earlier.tags and _before_any_action(earlier).state == game.at(0).state:
            return earlier.tags
    except ParseError:
        pass  # The file holds something other than a game, so it has no tags.
    return {}


def _before_any_action(saved: SavedGame) -> Game:
    deal = takewhile(lambda move: isinstance(move, Chance), saved.moves)
    return game_from(evolve(saved, moves=tuple(deal), result=None))
