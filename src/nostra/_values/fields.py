"""This module converts the fields of our values to their declared types.

In Python, `0 == Player.A` and `"older" == Claim.OLDER`, but our code compares with `is`. Without
the conversion, two values could be equal and yet behave differently.
"""

from collections.abc import Callable
from enum import StrEnum
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

from attrs import Attribute

from .checks import as_player, instance, integer, member
from .enums import Player


def as_declared(_: type, fields: list["Attribute[Any]"]) -> list["Attribute[Any]"]:
    """Add converters to a class's enum, integer and boolean fields. Pass this to attrs as
    `field_transformer`."""
    return [field.evolve(converter=_converter(field.name, field.type)) for field in fields]


def _converter(name: str, kind: Any) -> Callable[[Any], object] | None:
    """Return a converter for this type, or None if it needs none, as is the case for `Card`."""
    if kind is Player:
        return lambda value: as_player(value, name)
    if kind is bool:
        return lambda value: instance(name, value, bool)
    if kind is int:
        return lambda value: integer(name, value)
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return lambda value: member(name, value, kind)

    # If the type wraps an inner one, such as `Player | None` or a tuple, we convert the inner
    # values.
    parts = get_args(kind)
    convert = _converter(name, parts[0]) if parts else None
    if convert is None or get_origin(kind) is Annotated:
        return convert
    if NoneType in parts:
        return lambda value: None if value is None else convert(value)
    return lambda values: tuple(map(convert, values))
