"""Saved games, and JSON for what a host and a client send each other.

Whatever is wrong with the input is a :class:`~nostra.ParseError` that says where and why.
"""

import json
from typing import Any, SupportsIndex, TypeAlias, TypeVar

from typing_extensions import TypeForm

from .._api.game import Game
from .._api.state import State
from .._values.checks import instance, wrong_type
from .._values.events import Event
from .._values.moves import Action, Move
from .._values.rules import Rules
from .._values.views import View
from ._parsing import MAX_BYTES, parse
from ._reading import read
from ._saved import SavedGame, game_from, saved
from ._schemas import schema_of
from ._writing import write

__all__ = ["dumps", "from_data", "load_game", "loads", "save_game", "schema", "to_data"]

_T = TypeVar("_T")
_Sendable: TypeAlias = View | Event | Move | Rules | tuple[Event, ...]
_KINDS = (View, Event, Action, Move, Rules, tuple[Event, ...])
_KIND_NAMES = "View, Event, Action, Move, Rules or tuple[Event, ...]"


def save_game(game: Game) -> str:
    """The whole game as JSON. It holds the seed and every card, so it is for the host alone."""
    return json.dumps(saved(instance("game", game, Game)))


def load_game(text: str | bytes, *, max_bytes: SupportsIndex = MAX_BYTES) -> Game:
    """The game that :func:`save_game` wrote, replayed through the rules.

    :param text: a string, or bytes in UTF-8, UTF-16 or UTF-32.
    :param max_bytes: longer input is refused unread. The default is 4 MiB; lower it for uploads.
    """
    return game_from(parse(text, max_bytes))


def dumps(value: _Sendable) -> str:
    """A view, event, move, set of rules or tuple of events as JSON.

    The text is safe for the viewer that the value was made for, so a game or state is refused.
    """
    return json.dumps(to_data(value))


def loads(text: str | bytes, kind: TypeForm[_T], *, max_bytes: SupportsIndex = MAX_BYTES) -> _T:
    """Read what :func:`dumps` wrote. The other arguments are those of :func:`load_game`.

    :param kind: ``View``, ``Event``, ``Action``, ``Move``, ``Rules`` or ``tuple[Event, ...]``.
    """
    _check_kind(kind)
    return from_data(parse(text, max_bytes), kind)


def to_data(value: _Sendable) -> Any:
    """Like :func:`dumps`, but as plain lists and dictionaries, to go inside your own JSON."""
    if isinstance(value, Game | State):
        raise TypeError(
            f"a {type(value).__name__} holds secrets: send a player their view, "
            "or keep a game with save_game"
        )
    if isinstance(value, tuple):
        return write(value, tuple[Event, ...])
    for kind in View, Event, Move, Rules:
        if isinstance(value, kind):
            return write(value, kind)
    raise wrong_type("value", "a view, event, move, set of rules or tuple of events", value)


def from_data(data: Any, kind: TypeForm[_T]) -> _T:
    """Like :func:`loads`, but for JSON that is already parsed."""
    _check_kind(kind)
    value: _T = read(data, kind)
    return value


def schema(kind: TypeForm[object]) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of a kind that :func:`loads` takes, or of ``Game``."""
    if kind is Game:
        return schema_of(SavedGame)
    _check_kind(kind, f"Game, {_KIND_NAMES}")
    return schema_of(kind)


def _check_kind(kind: object, names: str = _KIND_NAMES) -> None:
    if kind not in _KINDS:
        hint = "; read a saved game with load_game" if kind is Game else ""
        raise TypeError(f"kind must be one of the types {names}{hint}")
