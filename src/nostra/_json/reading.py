"""This module converts parsed JSON to our values.

The library cattrs goes through the fields of each class. The hooks here make it refuse any data of
the wrong type, and say where that data is.
"""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from enum import StrEnum
from sys import float_info
from typing import Any, TypeAlias, get_args

import attrs
from cattrs import ClassValidationError, Converter
from cattrs.gen import make_dict_structure_fn

from .._values.cards import Card
from .._values.checks import one_of, shown, suggestion
from .._values.enums import PLAYERS, Player, Special
from .._values.errors import NostraError, ParseError
from .._values.events import Event
from .._values.moves import Action, Move, Play, parse_move
from .._values.views import OpenView, View
from .consistency import check_open_view, check_view
from .parsing import MAX_DIGITS
from .shapes import (
    EVENT_TYPES,
    AnyCard,
    AsSaved,
    PadAsSaved,
    Seed,
    Step,
    Tags,
    bounds_of,
    checked_tags,
    is_bounded,
    is_list,
    is_open,
    is_optional,
    is_pair,
    item_of,
    longest,
    unbounded,
    without_none,
)

Hook: TypeAlias = Callable[[Any, Any], Any]
_converter = Converter()


class _MisfitError(NostraError):
    def __init__(self, why: str, where: str = "") -> None:
        super().__init__(why)
        self.where = where


def read(data: object, kind: Any) -> Any:
    try:
        return _converter.structure(data, kind)
    except NostraError as error:
        where = getattr(error, "where", "").removeprefix(".")
        raise ParseError(f"{where}: {error}" if where else str(error)) from None


def _within(step: str, error: BaseException) -> _MisfitError:
    return _MisfitError(str(error), step + getattr(error, "where", ""))


def found(data: object) -> str:
    """Describe the data for an error message, in the terms of JSON."""
    if data is None or isinstance(data, bool | float):
        return json.dumps(data)
    if isinstance(data, str | int):
        return shown(data)
    if isinstance(data, list):
        return "a list"
    if isinstance(data, dict):
        return "an object"
    return f"a Python {type(data).__name__}"


def _expect(fits: bool, expected: str, data: object) -> None:
    if not fits:
        raise _MisfitError(f"expected {expected}, not {found(data)}")


# These hooks read single values.


def _plain(expected: str) -> Hook:
    def hook(data: object, kind: type) -> object:
        _expect(type(data) is kind, expected, data)
        return data

    return hook


def is_integer(data: object) -> bool:
    """Return whether the data is a whole number.

    JSON does not distinguish 1.0 from 1. We refuse a very large float, because it may have been
    rounded.
    """
    if type(data) is float:
        return data.is_integer() and abs(data) < 2**53
    return type(data) in (int, Player)


def _integer(data: Any, _: object) -> int:
    _expect(is_integer(data), "an integer", data)
    return int(data)


def _number(data: Any, _: object) -> float:
    _expect(type(data) in (int, float) and abs(data) <= float_info.max, "a number", data)
    return float(data)


def _bounded(data: Any, kind: object) -> float:
    is_whole, bounds = unbounded(kind) is int, bounds_of(kind)
    number = _integer(data, kind) if is_whole else _number(data, kind)
    expected = f"{'an integer' if is_whole else 'a number'} from {bounds.low} to {bounds.high}"
    _expect(bounds.low <= number <= bounds.high, expected, number)
    return number


def _player(data: Any, _: object) -> Player:
    _expect(is_integer(data) and data in PLAYERS, "0 for A or 1 for B", data)
    return PLAYERS[int(data)]


def _word(data: Any, kind: type[StrEnum]) -> StrEnum:
    word = data.strip().lower() if isinstance(data, str) else ""
    _expect(word in list(kind), one_of(kind), data)
    return kind(word)


def _card(data: Any, _: object) -> Card:
    _expect(isinstance(data, str), "a card such as 'K7'", data)
    return Card.parse(data)


def _any_card(data: Any, _: object) -> AnyCard:
    with suppress(NostraError):
        return Special(_word(data, Special))
    with suppress(NostraError):
        return _card(data, Card)
    raise _MisfitError(f"expected a card such as 'K7' or 'plus', not {found(data)}")


def _move(data: Any, kind: Any) -> Move:
    _expect(isinstance(data, str), "a token such as 'K7:older'", data)
    if kind == Move:
        return parse_move(data)
    with suppress(ParseError):
        move = parse_move(data)
        if type(move) in (get_args(kind) or [kind]):
            return move
    expected = "a brother with a claim" if kind is Play else "a player's action"
    raise _MisfitError(f"expected {expected}, such as 'K7:older', not {found(data)}")


def _seed(data: Any, _: object) -> int:
    if is_integer(data):
        return int(data)
    if isinstance(data, float):
        raise _MisfitError(f"{data} is a float and may have been rounded; keep a seed as a string")
    digits = data.strip() if isinstance(data, str) else ""
    fits = digits.isascii() and digits.isdecimal() and len(digits) <= MAX_DIGITS
    _expect(fits, "a string of up to 78 digits", data)
    return int(digits)


# These hooks read lists and objects.


def _list(kind: Any) -> Hook:
    item, needs_two = item_of(kind), is_pair(kind)
    read_item, limit = _converter.get_structure_hook(item), longest(item)

    def hook(data: Any, _: object) -> tuple[object, ...]:
        _expect(isinstance(data, list | tuple), "a list", data)
        if needs_two and len(data) != 2:
            raise _MisfitError(f"expected two items, A's and then B's, not {len(data)}")
        if limit is not None and len(data) > limit:
            raise _MisfitError(f"expected at most {limit} items, not {len(data)}")
        values: list[object] = []
        try:
            for part in data:
                values.append(read_item(part, item))
        except NostraError as error:
            raise _within(f"[{len(values)}]", error) from None
        return tuple(values)

    return hook


def _object(kind: Any) -> Hook:
    build, fields = make_dict_structure_fn(kind, _converter), attrs.fields_dict(kind)
    required = [name for name, field in fields.items() if field.default is attrs.NOTHING]

    def hook(data: Any, _: object) -> object:
        _expect(isinstance(data, dict), "an object", data)
        if not is_open(kind):
            _refuse_unknown_keys(data, fields)
        for name in required:
            if name not in data:
                raise _MisfitError(f"the key '{name}' is missing")
        try:
            value = build(data, kind)
        except ClassValidationError as errors:
            raise _first_of(errors) from None
        if isinstance(value, View):
            check_view(value)
        if isinstance(value, OpenView):
            check_open_view(value)
        return value

    return hook


def _refuse_unknown_keys(data: dict[str, object], known: Collection[str]) -> None:
    for key in data:
        if key not in known:
            raise _MisfitError(f"unknown key {found(key)}{suggestion(key, known)}")


def _first_of(errors: ClassValidationError) -> Exception:
    in_fields, in_whole = errors.group_exceptions()
    if not in_fields:
        return in_whole[0]
    error, field = in_fields[0]
    return _within(f".{field.name}", error)


def _event(data: Any, _: object) -> object:
    _expect(isinstance(data, dict), "an object", data)
    if "type" not in data:
        raise _MisfitError("the key 'type' is missing")
    tag = data["type"]
    kind = EVENT_TYPES.get(tag.strip().lower()) if isinstance(tag, str) else None
    if kind is None:
        raise _MisfitError(f"unknown event {found(tag)}{suggestion(tag, EVENT_TYPES)}", ".type")
    return _converter.structure(data, kind)


def _strings(data: Any, _: object) -> dict[str, str]:
    _expect(isinstance(data, dict), "an object", data)
    for value in data.values():
        _expect(isinstance(value, str), "a string for each key", value)
    return dict(data)


def _optional(kind: Any) -> Hook:
    rest = without_none(kind)
    hook = _converter.get_structure_hook(rest)
    return lambda data, _: None if data is None else hook(data, rest)


_converter.register_structure_hook_factory(attrs.has, _object)
_converter.register_structure_hook_factory(is_list, _list)
_converter.register_structure_hook_func(lambda kind: kind in (Action, Move, Play), _move)
_converter.register_structure_hook_func(lambda kind: kind == Event, _event)
_converter.register_structure_hook(Card, _card)
_converter.register_structure_hook_func(lambda kind: kind == AnyCard, _any_card)
_converter.register_structure_hook(Player, _player)
_converter.register_structure_hook(Seed, _seed)
_converter.register_structure_hook(int, _integer)
_converter.register_structure_hook(float, _number)
_converter.register_structure_hook_func(is_bounded, _bounded)
_converter.register_structure_hook_func(lambda kind: kind == Step, _integer)
_converter.register_structure_hook(bool, _plain("true or false"))
_converter.register_structure_hook(str, _plain("a string"))
_converter.register_structure_hook(StrEnum, _word)
_converter.register_structure_hook(Tags, lambda data, kind: checked_tags(_strings(data, kind)))
_converter.register_structure_hook(AsSaved, lambda data, _: data)
_converter.register_structure_hook(PadAsSaved, lambda data, _: data)
_converter.register_structure_hook_func(lambda kind: kind == dict[str, str], _strings)
_converter.register_structure_hook_factory(is_optional, _optional)
