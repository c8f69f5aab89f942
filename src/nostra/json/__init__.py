"""This module saves and loads games and score pads, and converts other values to and from JSON.

Anything that is wrong with the input raises a :class:`~nostra.ParseError`, which says where and
why.
"""

import json
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias, TypeVar

from typing_extensions import TypeForm

from .._api.state import State
from .._game.game import Game
from .._json.parsing import MAX_BYTES, parse
from .._json.reading import read
from .._json.saved import SavedGame, body_of, game_from, saved
from .._json.saved_pad import SavedPad, pad_as_saved, pad_from
from .._json.schemas import bundle, schema_of
from .._json.shapes import KINDS, checked_tags, is_list, item_of
from .._json.writing import write
from .._pad.pad import Pad
from .._system.files import replace_file
from .._values.advice import Advice, Remark, Report
from .._values.checks import between, instance, wrong_type
from .._values.errors import InvalidValueError
from .._values.events import Event
from .._values.movements import Movement
from .._values.moves import Move
from .._values.result import Result
from .._values.round import Round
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
    View | OpenView | Event | Movement | Move | Rules | Result | Round | Advice | Remark | Report
)
_Value: TypeAlias = (
    _Single
    | tuple[Event, ...]
    | tuple[Movement, ...]
    | tuple[Round, ...]
    | tuple[Advice, ...]
    | tuple[Remark, ...]
)
_VALUES = (
    "a view, event, movement, move, set of rules, result, round, advice, remark or report, "
    "or a tuple of events, of movements, of rounds, of advice or of remarks"
)


def save_game(
    game: Game, *, tags: Mapping[str, str] | None = None, max_bytes: SupportsIndex = MAX_BYTES
) -> str:
    """Return a whole game as text, in :doc:`the saved game format <saved-games>`.

    The text holds the seed and every card, so keep it from the players. To save to a file, use
    :func:`write_game`.

    :param game: a game at any step.
    :param tags: your own notes, such as names or a date. They do not affect the game.
    :param max_bytes: the largest size to allow, so that you never save a game that you cannot load.
        The default is the same as for :func:`load_game`.
    :return: JSON on one line.
    :raises InvalidValueError: if the tags exceed one of the :doc:`limits <limits>`, or the text
        would be too long to load.

    >>> game = Game.new()
    >>> load_game(save_game(game)) == game
    True
    """
    notes = checked_tags({} if tags is None else tags)
    text = json.dumps(saved(instance("game", game, Game), notes))
    limit = between("max_bytes", max_bytes, 0)
    if len(text) > limit:
        raise InvalidValueError(
            f"the game would be too long to load: {len(text)} bytes, and max_bytes is {limit}"
        )
    return text


def write_game(
    game: Game, path: str | PathLike[str], *, tags: Mapping[str, str] | None = None
) -> None:
    """Save a game to a file atomically, so that a crash leaves either the old game or the new one.

    Because the file holds every secret, this function makes it readable only by its owner (mode
    0600), provided that the file system supports modes. If the path is a link, the file that it
    points to is replaced.

    :param game: as for :func:`save_game`.
    :param path: the file to make or replace.
    :param tags: as for :func:`save_game`. If you leave this out and overwrite a save of the same
        game, the old tags are kept. Two games count as the same if they have the same rules and
        began with the same cards. Pass ``{}`` to clear the tags.
    :return: nothing, once the file and its folder are synced to the disk.
    :raises InvalidValueError: if the tags or the game exceed the :doc:`limits <limits>`. To save a
        larger game, use :func:`save_game` with a higher ``max_bytes``.
    :raises OSError: if the file or its folder cannot be written.
    """
    file = Path(path)
    if tags is None:
        tags = tags_to_keep(file, instance("game", game, Game))
    text = save_game(game, tags=tags, max_bytes=MAX_BYTES - len("\n"))
    replace_file(file, f"{text}\n", is_secret=True)


def load_game(text: str | bytes, *, max_bytes: SupportsIndex = MAX_BYTES) -> Game:
    """Load a game that this release or an earlier one has saved.

    :param text: a :doc:`saved game <saved-games>`, as a string or as bytes in UTF-8, UTF-16 or
        UTF-32.
    :param max_bytes: the size above which the input is refused. The default is listed with the
        other :doc:`limits <limits>`. Lower it for uploads.
    :return: the game. All its moves have been checked against the rules.
    :raises ParseError: if the text is not a saved game, if a move in it is illegal, or if its moves
        do not give the result that it states.
    """
    return game_from(body_of(parse(text, max_bytes)))


def load_tags(text: str | bytes, *, max_bytes: SupportsIndex = MAX_BYTES) -> dict[str, str]:
    """Read the tags of a saved game, without replaying its moves.

    Anybody may have written the tags, so escape them before you show them.

    :param text: as for :func:`load_game`.
    :param max_bytes: as for :func:`load_game`.
    :return: the tags, or an empty dictionary if the game has none.
    :raises ParseError: if the text is not a saved game.
    """
    return body_of(parse(text, max_bytes)).tags


def save_pad(pad: Pad) -> str:
    """Return a score pad as text, in :ref:`the saved pad format <saved-pad>`. It holds no secret.

    :param pad: a pad after any round.
    :return: JSON on one line.

    >>> load_pad(save_pad(Pad.new(Player.B)))
    <Pad round 1, lead, B to act, 0:0>
    """
    return json.dumps(pad_as_saved(instance("pad", pad, Pad)))


def load_pad(text: str | bytes, *, max_bytes: SupportsIndex = MAX_BYTES) -> Pad:
    """Load a score pad that :func:`save_pad` has saved.

    :param text: as for :func:`load_game`.
    :param max_bytes: as for :func:`load_game`.
    :return: the pad. All its rounds have been checked against the rules.
    :raises ParseError: if the text is not a saved pad, or a round in it cannot have happened.
    """
    return pad_from(parse(text, max_bytes))


def dumps(value: _Value) -> str:
    """Convert a view, an event or another value to JSON text.

    :param value: a value of one of the kinds that :func:`loads` lists.
    :return: JSON on one line.
    :raises TypeError: for any other type. That includes ``Game`` and ``State``, so that you cannot
        send their secrets by accident.

    >>> dumps(Passed(Player.B))
    '{"type": "passed", "player": 1}'
    """
    return json.dumps(to_data(value))


def loads(text: str | bytes, kind: TypeForm[_T], *, max_bytes: SupportsIndex = MAX_BYTES) -> _T:
    """Read a value from the JSON text that :func:`dumps` wrote.

    :param text: as for :func:`load_game`.
    :param kind: the type to read: ``View``, ``OpenView``, ``Event``, ``Movement``, ``Action``,
        ``Move``, ``Rules``, ``Result``, ``Round``, ``Advice``, ``Remark`` or ``Report``. For a
        list, pass ``tuple[Event, ...]``, or the same with ``Movement``, ``Round``, ``Advice`` or
        ``Remark``.
    :param max_bytes: as for :func:`load_game`.
    :return: a value of that kind.
    :raises ParseError: if the text does not hold a value of that kind.
    """
    _check_kind(kind)
    return from_data(parse(text, max_bytes), kind)


def to_data(value: _Value) -> Any:
    """Convert a value to plain Python data, which you can put inside your own JSON.

    This is :func:`dumps` without the last step of turning the data into text.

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
    """Read a value from plain Python data, such as a part of your own parsed JSON.

    This is :func:`loads` without the first step of parsing the text.

    :param data: plain lists, dictionaries, strings and numbers.
    :param kind: as for :func:`loads`.
    :return: a value of that kind.
    :raises ParseError: if the data does not hold a value of that kind.
    """
    _check_kind(kind)
    value: _T = read(data, kind)
    return value


def schema(kind: TypeForm[object]) -> dict[str, Any]:
    """Return a JSON Schema that describes valid input for one kind of value.

    :param kind: a type that :func:`loads` takes, or ``Game`` for a saved game, or ``Pad`` for a
        saved pad.
    :return: a JSON Schema, draft 2020-12.
    """
    if kind is Game:
        return schema_of(SavedGame)
    if kind is Pad:
        return schema_of(SavedPad)
    _check_kind(kind, ["Game", "Pad", *KINDS])
    return schema_of(kind)


def schema_bundle() -> dict[str, Any]:
    """Return one JSON Schema for all values, from which you can generate another language's types.

    Unlike :func:`schema`, it describes exactly what the library writes: every field that is written
    is required, and no other field is allowed. It also defines a type called ``Methods``, which
    gives the parameters and the result of each of the engine's methods.

    :return: a JSON Schema, draft 2020-12, which defines each type under ``$defs``.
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
