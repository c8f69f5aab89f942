"""From plain data to values. cattrs walks the classes, and the hooks here make it strict."""

from collections.abc import Callable
from enum import StrEnum
from random import Random
from typing import Any, TypeAlias

import attrs
from cattrs import ClassValidationError, Converter
from cattrs.gen import make_dict_structure_fn

from .._api.sampling import sample_state
from .._values.cards import Card
from .._values.checks import one_of, shown, suggestion
from .._values.enums import ACTING, OVER, PLAYERS, Player
from .._values.errors import NostraError, ParseError
from .._values.events import Event
from .._values.moves import Action, Move, parse_move
from .._values.views import OpenView, View
from ._parsing import MAX_DIGITS
from ._shapes import (
    EVENT_TYPES,
    AsSaved,
    Seed,
    Tags,
    checked_tags,
    is_list,
    is_open,
    longest,
    range_of,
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
    """A word for the data, in the terms of JSON."""
    if data is None or isinstance(data, bool):
        return {None: "null", True: "true", False: "false"}[data]
    if isinstance(data, str | int):
        return shown(data)
    if isinstance(data, float):
        return str(data)
    if isinstance(data, list | dict):
        return "a list" if isinstance(data, list) else "an object"
    return f"a Python {type(data).__name__}"


def _expect(fits: bool, expected: str, data: object) -> None:
    if not fits:
        raise _MisfitError(f"expected {expected}, not {found(data)}")


# Single values


def _plain(expected: str) -> Hook:
    def hook(data: object, kind: type) -> object:
        _expect(type(data) is kind, expected, data)
        return data

    return hook


def is_integer(data: object) -> bool:
    """JSON has one kind of number, so 1.0 is 1. But a larger float may have been rounded."""
    if type(data) is float:
        return data.is_integer() and abs(data) < 2**53
    return type(data) in (int, Player)


def _integer(data: Any, _: object) -> int:
    _expect(is_integer(data), "an integer", data)
    return int(data)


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


def _move(data: Any, kind: Any) -> Move:
    _expect(isinstance(data, str), "a token such as 'K7:older'", data)
    move = parse_move(data)
    _expect(isinstance(move, kind), "a player's action", data)
    return move


def _seed(data: Any, _: object) -> int:
    if is_integer(data):
        return int(data)
    if isinstance(data, float):
        raise _MisfitError(f"{data} is a float and may have been rounded; keep a seed as a string")
    digits = data.strip() if isinstance(data, str) else ""
    fits = digits.isascii() and digits.isdecimal() and len(digits) <= MAX_DIGITS
    _expect(fits, "a string of up to 78 digits", data)
    return int(digits)


# Lists and objects


def _list(kind: Any) -> Hook:
    item, last = kind.__args__  # Pairs hold two of a kind.
    read_item, limit = _converter.get_structure_hook(item), longest(item)

    def hook(data: Any, _: object) -> tuple[object, ...]:
        _expect(isinstance(data, list | tuple), "a list", data)
        if last is not ... and len(data) != 2:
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

    def hook(data: Any, _: object) -> object:
        _expect(isinstance(data, dict), "an object", data)
        for key in () if is_open(kind) else data:
            if key not in fields:
                raise _MisfitError(f"unknown key {found(key)}{suggestion(key, fields)}")
        for name, field in fields.items():
            if name not in data and field.default is attrs.NOTHING:
                raise _MisfitError(f"the key '{name}' is missing")
        try:
            value = build(data, kind)
        except ClassValidationError as errors:
            in_fields, in_whole = errors.group_exceptions()
            if in_fields:
                raise _within(f".{in_fields[0][1].name}", in_fields[0][0]) from None
            raise in_whole[0] from None
        _check_ranges(value)
        if isinstance(value, View):
            _check_view(value)
        if isinstance(value, OpenView):
            _check_open_view(value)
        return value

    return hook


def _event(data: Any, _: object) -> object:
    _expect(isinstance(data, dict), "an object", data)
    if "type" not in data:
        raise _MisfitError("the key 'type' is missing")
    tag = data["type"]
    kind = EVENT_TYPES.get(tag.strip().lower()) if isinstance(tag, str) else None
    if kind is None:
        raise _MisfitError(f"unknown event {found(tag)}{suggestion(tag, EVENT_TYPES)}", ".type")
    return _converter.structure(data, kind)


def _check_ranges(value: Any) -> None:
    for field in attrs.fields(type(value)):
        if bounds := range_of(field):
            numbers = getattr(value, field.name)
            for number in numbers if isinstance(numbers, tuple) else [numbers]:
                if number is not None:
                    bounds(value, field, number)


def _check_view(view: View) -> None:
    if not view.is_over == (view.phase is OVER) == (view.result is not None):
        raise _MisfitError("phase, is_over and result disagree")
    if view.phase in ACTING or view.to_act is not None or view.legal_actions:
        sample_state(view, Random(0))  # Refuses a view that no state gives.


def _check_open_view(opened: OpenView) -> None:
    view, brothers = opened.view, list[Card]()
    for seat, seen in zip(opened.seats, view.seats, strict=True):
        brothers += [*seat.hand, *seat.draw_pile, *seat.won, *([seat.card] if seat.card else [])]
        public = len(seat.hand), len(seat.draw_pile), seat.won, seat.score, seat.claim
        if public != (seen.hand_size, seen.draw_pile_size, seen.won, seen.score, seen.claim):
            raise _MisfitError("the seats do not fit the view")
    if len(set(brothers)) < len(brothers) or len(opened.special_pile) != view.special_pile_size:
        raise _MisfitError(
            "a brother lies in two places, or the special pile does not fit the view"
        )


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
_converter.register_structure_hook_func(lambda kind: kind in (Action, Move), _move)
_converter.register_structure_hook_func(lambda kind: kind == Event, _event)
_converter.register_structure_hook(Card, _card)
_converter.register_structure_hook(Player, _player)
_converter.register_structure_hook(Seed, _seed)
_converter.register_structure_hook(int, _integer)
_converter.register_structure_hook(bool, _plain("true or false"))
_converter.register_structure_hook(str, _plain("a string"))
_converter.register_structure_hook(StrEnum, _word)
_converter.register_structure_hook(Tags, lambda data, kind: checked_tags(_strings(data, kind)))
_converter.register_structure_hook(AsSaved, lambda data, _: data)
_converter.register_structure_hook_func(lambda kind: kind == dict[str, str], _strings)
_converter.register_structure_hook_factory(lambda kind: without_none(kind) is not kind, _optional)
