"""Equal values behave alike. `0 == Player.A` and `"older" == Claim.OLDER`, but code asks `is`."""

from collections.abc import Callable
from enum import StrEnum
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

from attrs import Attribute

from .checks import as_player, instance, integer, member
from .enums import Player


def as_declared(_: type, fields: list["Attribute[Any]"]) -> list["Attribute[Any]"]:
    """For a class's `field_transformer`: a player, word or number gets its field's type."""
    return [field.evolve(converter=_converter(field.name, field.type)) for field in fields]


def _converter(name: str, kind: Any) -> Callable[[Any], object] | None:
    """None for a kind that equals nothing of another type, such as a card."""
    if kind is Player:
        return lambda value: as_player(value, name)
    if kind is bool:
        return lambda value: instance(name, value, bool)
    if kind is int:
        return lambda value: integer(name, value)
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return lambda value: member(name, value, kind)

    # What is left to convert has bounds, is optional, or is a tuple of one kind.
    parts = get_args(kind)
    convert = _converter(name, parts[0]) if parts else None
    if convert is None or get_origin(kind) is Annotated:
        return convert
    if NoneType in parts:
        return lambda value: None if value is None else convert(value)
    return lambda values: tuple(map(convert, values))
