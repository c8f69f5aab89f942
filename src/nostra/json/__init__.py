"""Saved games and pads, and JSON for what a host and a client send each other.

Whatever is wrong with the input is a :class:`~nostra.ParseError` that says where and why.
"""

import json
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias, TypeVar

from typing_extensions import TypeForm

from .._api.game import Game
from .._api.pad import Pad
from .._api.state import State
from .._json.parsing import MAX_BYTES, parse
from .._json.reading import read
from .._json.saved import SavedGame, body_of, game_from, saved
from .._json.saved_pad import SavedPad, pad_as_saved, pad_from
from .._json.schemas import bundle, schema_of
from .._json.shapes import KINDS, checked_tags, is_list, item_of
from .._json.writing import write
from .._system.files import replace_file
from .._values.advice import Advice, Remark, Report
from .._values.checks import between, instance, wrong_type
from .._values.errors import InvalidValueError
from .._values.events import Event
from .._values.movements import Movement
from .._values.moves import Move
from .._values.result import Result
from .._values.rules import Rules
from .._values.views import OpenView, View
from ._tags import tags_to_keep

__all__ = [
    "dumps",
    "from_data",
    "load_game",
    "load_pad",
    "load_tags",
    "loads",
    "save_game",
    "save_pad",
    "schema",
    "schema_bundle",
    "to_data",
    "write_game",
]

_T = TypeVar("_T")
_Single: TypeAlias = (
    View | OpenView | Event | Movement | Move | Rules | Result | Advice | Remark | Report
)
_Value: TypeAlias = (
    _Single | tuple[Event, ...] | tuple[Movement, ...] | tuple[Advice, ...] | tuple[Remark, ...]
)
_VALUES = (
    "a view, event, movement, move, set of rules, result, advice, remark or report, "
    "or a tuple of events, of movements, of advice or of remarks"
)


def save_game(
    game: Game, *, tags: Mapping[str, str] | None = None, max_bytes: SupportsIndex = MAX_BYTES
) -> str:
    """The whole game, in :doc:`the saved game format <saved-games>`.

    It holds the seed and every card, so it is for the host alone.

    :param game: a game at any step.
    :param tags: your own notes, such as names or a date: up to 100, with names of up to 100
        characters and values of up to 2,000. They never change the game.
    :param max_bytes: what :func:`load_game` will be given. The default is 4 MiB.
    :return: JSON on one line. For a file, use :func:`write_game`.
    :raises InvalidValueError: if the tags pass a limit, or the text would be too long to load.

    >>> game = Game.new()
    >>> load_game(save_game(game)) == game
    True
    """
    notes = checked_tags({} if tags is None else tags)
    text = json.dumps(saved(instance("game", game, Game), notes))
    limit = between("max_bytes", max_bytes, 0)
    if len(text) > limit:
        raise InvalidValueError(
            f"the game is too long to load again: it takes {len(text)} bytes, of {limit} allowed"
        )
    return text


def write_game(
    game: Game, path: str | PathLike[str], *, tags: Mapping[str, str] | None = None
) -> None:
    """Save a game to a file atomically, so that a crash leaves either the old game or the new one.

    The file holds every secret, so it always gets mode 0600, where the file system has modes:
    only its owner can read it. If the path is a link, the file that it points to is replaced.

    :param game: as for :func:`save_game`.
    :param path: the file to make or replace.
    :param tags: as for :func:`save_game`. If you leave them out, and the file holds a game with
        the same deal or start, as after more moves or an undo, its tags stay. ``{}`` clears them.
    :return: nothing, once the file and its folder are synced to the disk.
    :raises InvalidValueError: as :func:`save_game` does.
    :raises OSError: if the file or its folder cannot be written.
    """
    file = Path(path)
    if tags is None:
        tags = tags_to_keep(file, instance("game", game, Game))
    text = save_game(game, tags=tags, max_bytes=MAX_BYTES - len("\n"))
    replace_file(file, f"{text}\n", is_secret=True)


def load_game(text: str | bytes, *, max_bytes: SupportsIndex = MAX_BYTES) -> Game:
    """Read :doc:`the saved game format <saved-games>`, of this release or an earlier one.

    :param text: a string, or bytes in UTF-8, UTF-16 or UTF-32.
    :param max_bytes: longer input is refused unread. The default is 4 MiB; lower it for uploads.
    :return: the game, replayed through the rules.
    :raises ParseError: if the text is no saved game, or a move in it is illegal.
    """
    return game_from(body_of(parse(text, max_bytes)))


def load_tags(text: str | bytes, *, max_bytes: SupportsIndex = MAX_BYTES) -> dict[str, str]:
    """Read a saved game's tags, without replaying it. They are anybody's text, so escape them.

    :param text: as for :func:`load_game`.
    :param max_bytes: as for :func:`load_game`.
    :return: the tags; empty if it has none.
    :raises ParseError: if the text is no saved game.
    """
    return body_of(parse(text, max_bytes)).tags


def save_pad(pad: Pad) -> str:
    """A score pad, in :ref:`the saved pad format <saved-pad>`. It holds no secret.

    :param pad: a pad after any round.
    :return: JSON on one line.

    >>> load_pad(save_pad(Pad.new(Player.B)))
    <Pad round 1, lead, B to act, 0:0>
    """
    return json.dumps(pad_as_saved(instance("pad", pad, Pad)))


def load_pad(text: str | bytes, *, max_bytes: SupportsIndex = MAX_BYTES) -> Pad:
    """Read what :func:`save_pad` wrote.

    :param text: as for :func:`load_game`.
    :param max_bytes: as for :func:`load_game`.
    :return: the pad, with each round recorded again.
    :raises ParseError: if the text is no saved pad, or a round in it cannot have happened.
    """
    return pad_from(parse(text, max_bytes))


def dumps(value: _Value) -> str:
    """A value as JSON.

    :param value: what to send. The text tells no more than the value does.
    :return: JSON on one line.
    :raises TypeError: for a ``Game`` or ``State``, which hold secrets, and any other type.

    >>> dumps(Passed(Player.B))
    '{"type": "passed", "player": 1}'
    """
    return json.dumps(to_data(value))


def loads(text: str | bytes, kind: TypeForm[_T], *, max_bytes: SupportsIndex = MAX_BYTES) -> _T:
    """Read what :func:`dumps` wrote.

    :param text: as for :func:`load_game`.
    :param kind: ``View``, ``OpenView``, ``Event``, ``Movement``, ``Action``, ``Move``, ``Rules``,
        ``Result``, ``Advice``, ``Remark`` or ``Report``; or ``tuple[Event, ...]``, also of
        movements, advice or remarks.
    :param max_bytes: as for :func:`load_game`.
    :return: a value of that kind.
    :raises ParseError: if the text holds none.
    """
    _check_kind(kind)
    return from_data(parse(text, max_bytes), kind)


def to_data(value: _Value) -> Any:
    """Like :func:`dumps`, for a value that goes inside your own JSON.

    :param value: as for :func:`dumps`.
    :return: plain lists, dictionaries, strings and numbers.
    :raises TypeError: as :func:`dumps` does.
    """
    if isinstance(value, Game | State):
        raise TypeError(
            f"a {type(value).__name__} holds secrets: send a player their view, "
            "or keep a game with save_game"
        )
    for kind in KINDS.values():
        if _is_a(kind, value):
            return write(value, kind)
    raise wrong_type("value", _VALUES, value)


def from_data(data: Any, kind: TypeForm[_T]) -> _T:
    """Like :func:`loads`, for JSON that is already parsed.

    :param data: plain lists, dictionaries, strings and numbers.
    :param kind: as for :func:`loads`.
    :return: a value of that kind.
    :raises ParseError: if the data holds none.
    """
    _check_kind(kind)
    value: _T = read(data, kind)
    return value


def schema(kind: TypeForm[object]) -> dict[str, Any]:
    """Describe one kind of JSON.

    :param kind: one that :func:`loads` takes, or ``Game`` or ``Pad`` for a saved one.
    :return: a JSON Schema, draft 2020-12.
    """
    if kind is Game:
        return schema_of(SavedGame)
    if kind is Pad:
        return schema_of(SavedPad)
    _check_kind(kind, ["Game", "Pad", *KINDS])
    return schema_of(kind)


def schema_bundle() -> dict[str, Any]:
    """Every schema in one document, to generate another language's types from.

    It says exactly what the library writes: every written field is required, and no other is
    allowed. ``Methods`` has the parameters and the result of each of the engine's methods.

    :return: a JSON Schema, draft 2020-12, with each name once under ``$defs``.
    """
    return bundle()


def _is_a(kind: Any, value: object) -> bool:
    if is_list(kind):
        return isinstance(value, tuple) and all(isinstance(each, item_of(kind)) for each in value)
    return isinstance(value, kind)


def _check_kind(kind: object, names: Iterable[str] = KINDS) -> None:
    if kind not in KINDS.values():
        *rest, last = names
        hint = "; read a saved game with load_game" if kind is Game else ""
        raise TypeError(f"kind must be one of the types {', '.join(rest)} or {last}{hint}")
