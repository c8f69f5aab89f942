"""This module speeds up building the views and events that a server needs for every move."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar

from attrs import NOTHING, Attribute, fields

from .._values.events import (
    CardDrawn,
    CardPlayed,
    Event,
    Passed,
    Revealed,
    RolledOff,
    RoundEnded,
    RoundStarted,
    SpecialDrawn,
    SpecialPlayed,
    SpecialReturned,
)
from .._values.views import SeatView, View

_P = ParamSpec("_P")
_T = TypeVar("_T")


def maker(frozen: Callable[_P, _T]) -> Callable[_P, _T]:
    """Return a fast constructor for a frozen attrs class.

    The normal constructor has to bypass `__setattr__` for each field, which is slow. Ours fills in
    an instance of an unfrozen subclass, and then changes that instance's class. Without this,
    `Game` plays at less than half the speed.

    Our constructor only stores its arguments, so they must already have the fields' types. If the
    class has a default or a check, we raise a `TypeError`, so that the mistake shows at import.
    """
    kind: Any = frozen
    if hasattr(kind, "__attrs_post_init__") or not all(map(_is_only_stored, fields(kind))):
        raise TypeError(f"{kind.__name__} has a default or a check, which maker would skip")
    unguarded = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    twin = type(kind.__name__, (kind,), {"__slots__": (), **unguarded})
    names = [field.name for field in fields(kind)]
    steps = ["it = new(twin)", *(f"it.{name} = {name}" for name in names), "it.__class__ = kind"]
    scope: dict[str, Any] = {"new": object.__new__, "twin": twin, "kind": kind}
    exec(f"def make({', '.join(names)}): {'; '.join(steps)}; return it", scope)
    make: Callable[_P, _T] = scope["make"]
    return make


def _is_only_stored(field: "Attribute[Any]") -> bool:
    return field.init and field.default is NOTHING and field.validator is None


new_view, new_seat_view, new_round_ended = maker(View), maker(SeatView), maker(RoundEnded)

# Most events are of these kinds, which have few possible values. So each value is built once, and
# then reused.
_COMMON: list[Callable[..., Event]] = [
    CardDrawn,
    CardPlayed,
    Passed,
    Revealed,
    RolledOff,
    RoundStarted,
    SpecialDrawn,
    SpecialPlayed,
    SpecialReturned,
]
SHARED_EVENTS: dict[object, Callable[..., Event]] = {k: lru_cache(1024)(k) for k in _COMMON}
