"""Quick ways to make the values that a host makes all day."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar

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
    """Does what calling a frozen class does, several times as fast, but converts no field.

    Such a class must go round its own `__setattr__` for each field. This fills in a twin that has
    no such guard, and then changes its class. Without it, `Game` plays at less than half the speed.
    """
    kind: Any = frozen
    unguarded = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    twin = type(kind.__name__, (kind,), {"__slots__": (), **unguarded})
    fields = [field.name for field in kind.__attrs_attrs__]
    steps = ["it = new(twin)", *(f"it.{name} = {name}" for name in fields), "it.__class__ = kind"]
    scope: dict[str, Any] = {"new": object.__new__, "twin": twin, "kind": kind}
    exec(f"def make({', '.join(fields)}): {'; '.join(steps)}; return it", scope)
    make: Callable[_P, _T] = scope["make"]
    return make


new_view, new_seat_view, new_round_ended = maker(View), maker(SeatView), maker(RoundEnded)

# Most of a game's events are of these kinds, so each is built once and shared.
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
