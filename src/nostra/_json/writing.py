"""This module converts our values to lists and dictionaries for JSON.

If a field does not have its declared type, we raise a `TypeError`. So a `State` with hidden cards
can never be written in place of a `View`.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

import attrs
from cattrs import Converter
from cattrs.gen import make_dict_unstructure_fn

from .._values.cards import Card
from .._values.checks import as_player, instance, wrong_type
from .._values.enums import Player
from .._values.events import Event
from .._values.moves import Action, Move, Play
from .shapes import EVENT_TYPES, AnyCard, AsSaved, PadAsSaved, Seed, Tags, is_list, item_of

_TAGS = {event: tag for tag, event in EVENT_TYPES.items()}
_converter = Converter()


def write(value: object, kind: Any) -> Any:
    return _converter.unstructure(value, kind)


def _checked(kind: Any, convert: Callable[[Any], object]) -> Callable[[object], object]:
    def hook(value: object) -> object:
        if not isinstance(value, kind):
            raise wrong_type("each part", f"a {getattr(kind, '__name__', 'move')}", value)
        return convert(value)

    return hook


def _event(event: object) -> object:
    if type(event) not in _TAGS:
        raise wrong_type("each item", "an event", event)
    return write(event, type(event))


def _list(kind: Any) -> Callable[[object], object]:
    item = _converter.get_unstructure_hook(item_of(kind))
    return _checked(tuple, lambda values: [item(value) for value in values])


def _object(kind: Any) -> Callable[[object], object]:
    fields = make_dict_unstructure_fn(kind, _converter)
    tag = {"type": _TAGS[kind]} if kind in _TAGS else {}
    return _checked(kind, lambda value: tag | fields(value))


_converter.register_unstructure_hook_factory(attrs.has, _object)
_converter.register_unstructure_hook_factory(is_list, _list)
_converter.register_unstructure_hook_factory(
    lambda kind: kind in (Action, Move, Play), lambda kind: _checked(kind, str)
)
_converter.register_unstructure_hook_func(lambda kind: kind == Event, _event)
_converter.register_unstructure_hook_func(
    lambda kind: kind in (AnyCard, AnyCard | None),
    _checked(AnyCard | None, lambda card: card and str(card)),
)
_converter.register_unstructure_hook(Card, _checked(Card, str))
_converter.register_unstructure_hook(StrEnum, _checked(StrEnum, str))
_converter.register_unstructure_hook(Player, lambda player: int(as_player(player)))
_converter.register_unstructure_hook(int, lambda number: instance("each part", number, int))
_converter.register_unstructure_hook(Tags, dict)
_converter.register_unstructure_hook(AsSaved, lambda data: data)
_converter.register_unstructure_hook(PadAsSaved, lambda data: data)
# A seed is written as a string, because JavaScript would round such a large number.
_converter.register_unstructure_hook(Seed, str)
