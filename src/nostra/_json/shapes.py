"""This module describes how our types are represented in JSON. The code that reads JSON and the
code that generates the JSON Schemas share these descriptions."""

import re
from collections.abc import Mapping
from functools import reduce
from operator import or_
from types import EllipsisType, NoneType
from typing import Annotated, Any, NewType, TypeAlias, get_args, get_origin

from .._pad.entry import Entry
from .._pad.pad import MAX_ROUNDS
from .._values.advice import Advice, Remark, Report
from .._values.cards import DECK, Card
from .._values.checks import Between, instance, shown, wrong_type
from .._values.enums import Special
from .._values.errors import InvalidValueError
from .._values.events import Event
from .._values.movements import Movement
from .._values.moves import Action, Move
from .._values.result import Result
from .._values.round import Round
from .._values.rules import Rules
from .._values.views import OpenView, Seat, SeatView, View

# These are the types that `dumps` and `loads` accept. Each key is the name that error messages use
# for that type.
KINDS: dict[str, Any] = {
    "View": View,
    "OpenView": OpenView,
    "Event": Event,
    "Movement": Movement,
    "Action": Action,
    "Move": Move,
    "Rules": Rules,
    "Result": Result,
    "Round": Round,
    "Advice": Advice,
    "Remark": Remark,
    "Report": Report,
    "tuple[Event, ...]": tuple[Event, ...],
    "tuple[Movement, ...]": tuple[Movement, ...],
    "tuple[Round, ...]": tuple[Round, ...],
    "tuple[Advice, ...]": tuple[Advice, ...],
    "tuple[Remark, ...]": tuple[Remark, ...],
}

AnyCard: TypeAlias = Card | Special
Seed = NewType("Seed", int)
Tags = NewType("Tags", dict[str, str])
# This type marks a saved game that is embedded in a larger JSON document. The JSON reader leaves
# such a value unchanged, and `load_game` validates it later.
AsSaved = NewType("AsSaved", object)
PadAsSaved = NewType("PadAsSaved", object)
# This is the type of the optional parameter `step` of the engine's methods. They use `...` as its
# default, to mean that the request left the key out. If the key is present, its value must be an
# integer, and not null.
Step: TypeAlias = int | EllipsisType

MAX_TAGS, MAX_TAG_NAME, MAX_TAG_VALUE = 100, 100, 2000

EVENT_TYPES: dict[str, type] = {
    re.sub("(?<=.)([A-Z])", r"_\1", event.__name__).lower(): event for event in get_args(Event)
}


def is_bounded(kind: object) -> bool:
    return get_origin(kind) is Annotated


def bounds_of(kind: object) -> Between:
    bounds: Between = get_args(kind)[-1]
    return bounds


def unbounded(kind: object) -> Any:
    return get_args(kind)[0]


def is_list(kind: object) -> bool:
    return get_origin(kind) is tuple


def is_pair(kind: object) -> bool:
    """Return whether the type is a tuple of two items, one for A and one for B."""
    return is_list(kind) and ... not in get_args(kind)


def item_of(kind: object) -> Any:
    return get_args(kind)[0]


def is_optional(kind: object) -> bool:
    return NoneType in get_args(kind)


def without_none(kind: Any) -> Any:
    if not is_optional(kind):
        return kind
    return reduce(or_, [each for each in get_args(kind) if each is not NoneType])


def longest(item: object) -> int | None:
    """Return how many such items a list may hold, or None if only the text's size limits it."""
    if item is Entry:
        return MAX_ROUNDS
    return len(DECK) if item in (Card, Special, Action) else None


def is_open(kind: type) -> bool:
    """Return whether the readers skip unknown keys in this type.

    We skip them in views, events and advice, which a later release may extend. We refuse them in
    house rules and saved games, where ignoring a key could change the game.
    """
    told = View, SeatView, OpenView, Seat, Movement, Result, Round, Advice, Remark, Report
    return kind in (*told, *EVENT_TYPES.values())


def checked_tags(tags: Mapping[str, str]) -> Tags:
    if not isinstance(tags, Mapping):
        raise wrong_type("tags", "a mapping of strings to strings", tags)
    if len(tags) > MAX_TAGS:
        raise InvalidValueError(f"a game has at most {MAX_TAGS} tags, not {len(tags)}")
    for name, value in tags.items():
        if len(instance("each tag's name", name, str)) > MAX_TAG_NAME:
            raise InvalidValueError(
                f"the name {shown(name)} is longer than {MAX_TAG_NAME} characters"
            )
        if len(instance(f"the tag {shown(name)}", value, str)) > MAX_TAG_VALUE:
            raise InvalidValueError(
                f"the tag {shown(name)} is longer than {MAX_TAG_VALUE} characters"
            )
    return Tags(dict(tags))
