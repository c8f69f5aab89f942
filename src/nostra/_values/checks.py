"""These functions check callers' arguments. Each error names the argument, and says what was
expected."""

import operator
from collections.abc import Iterable, Mapping, Set
from enum import StrEnum
from random import Random
from typing import Any, SupportsFloat, SupportsIndex, TypeVar

from attrs import Attribute, frozen

from .enums import PLAYERS, Player
from .errors import InvalidValueError

_T = TypeVar("_T")
_Word = TypeVar("_Word", bound=StrEnum)

_MAX_SHOWN = 40


def shown(value: str | int, length: int = _MAX_SHOWN) -> str:
    """Format a value for an error message, so that it is short and has no control character."""
    if isinstance(value, int):
        return str(value) if abs(value) < 10**_MAX_SHOWN else "a huge number"
    text = repr(value[:length])
    return text if len(text) <= length else text[:length] + "..."


def one_of(choices: Iterable[str]) -> str:
    *rest, last = (f"'{choice}'" for choice in choices)
    return f"{', '.join(rest)} or {last}"


def suggestion(word: object, names: Iterable[str]) -> str:
    # We import difflib only here, because it is slow to load and needed only after a typo.
    from difflib import get_close_matches

    close = get_close_matches(word[:99].lower(), names, n=1) if isinstance(word, str) else []
    return f"; did you mean '{close[0]}'?" if close else ""


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    # The message names only the type, because the value could be a secret, or huge.
    found = "None" if value is None else type(value).__name__
    return TypeError(f"{name} must be {expected}, not {found}")


def instance(name: str, value: object, kind: type[_T]) -> _T:
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)
    return value


def check_rng(rng: object) -> None:
    if not isinstance(rng, Random):
        raise wrong_type("rng", "a random.Random", rng)


def integer(name: str, value: SupportsIndex, expected: str = "an integer") -> int:
    if isinstance(value, bool):
        raise wrong_type(name, expected, value)
    try:
        return operator.index(value)
    except TypeError:
        raise wrong_type(name, expected, value) from None


def between(name: str, value: SupportsIndex, low: int, high: int | None = None) -> int:
    number = integer(name, value)
    if number < low or (high is not None and number > high):
        span = f"{low} or more" if high is None else f"from {low} to {shown(high)}"
        raise InvalidValueError(f"{name} must be {span}, not {shown(number)}")
    return number


def duration(name: str, value: float, longest: int) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise wrong_type(name, "a number", value)
    if not 0 < value <= longest:
        raise InvalidValueError(f"{name} must be above 0, and at most {longest:,}")
    return value


def real(name: str, value: SupportsFloat, low: int, high: int) -> float:
    if isinstance(value, bool) or not isinstance(value, SupportsFloat):
        raise wrong_type(name, "a number", value)
    if not low <= float(value) <= high:
        raise InvalidValueError(f"{name} must be from {low} to {high}, not {shown(str(value))}")
    return float(value)


def share(name: str, value: SupportsFloat) -> float:
    return real(name, value, 0, 1)


@frozen
class Between:
    """This class holds the bounds of a number. Use it inside `Annotated`, or as an attrs validator.
    The JSON readers and schemas look for it in both places."""

    low: int
    high: int

    def __call__(self, _: object, field: "Attribute[Any]", value: int) -> None:
        between(field.name, value, self.low, self.high)


def member(name: str, value: str, kind: type[_Word]) -> _Word:
    if not isinstance(value, str):
        raise wrong_type(name, f"a {kind.__name__} ({one_of(kind)})", value)
    try:
        return kind(value)
    except ValueError:
        raise InvalidValueError(f"{name} must be {one_of(kind)}, not {shown(value)}") from None


def as_player(value: SupportsIndex, name: str = "player") -> Player:
    if type(value) is Player:
        return value
    expected = "Player.A (0) or Player.B (1)"
    number = integer(name, value, expected)
    if number not in PLAYERS:
        raise InvalidValueError(f"{name} must be {expected}, not {shown(number)}")
    return PLAYERS[number]


def as_viewer(value: SupportsIndex | None) -> Player | None:
    return value if value is None or type(value) is Player else as_player(value, "viewer")


def items(name: str, value: Iterable[_T], expected: str) -> Iterable[_T]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise wrong_type(name, expected, value)
    return value


def pair(name: str, value: Iterable[_T]) -> tuple[_T, _T]:
    expected = "a pair, A's and then B's"
    if isinstance(value, Set | Mapping):
        raise wrong_type(name, expected, value)
    given = items(name, value, expected)
    try:
        a, b = given
    except ValueError:
        raise InvalidValueError(f"{name} must be {expected}") from None
    return a, b
