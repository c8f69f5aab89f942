"""What the readers and the schemas both need to know, beyond the classes' annotations."""

import re
from collections.abc import Mapping
from functools import reduce
from operator import or_
from types import NoneType
from typing import Any, NewType, get_args, get_origin

from attrs import Attribute, fields_dict

from .._values.cards import DECK, MAX_AGE, Card
from .._values.checks import instance, shown, wrong_type
from .._values.enums import Special
from .._values.errors import InvalidValueError
from .._values.events import Event
from .._values.moves import Action
from .._values.result import Result
from .._values.rules import LAST_ROUND, MAX_COPIES, MAX_FACES, MAX_ROUND, STANDARD, Between, Rules
from .._values.views import OpenView, Seat, SeatView, View

Seed = NewType("Seed", int)
Tags = NewType("Tags", dict[str, str])
AsSaved = NewType("AsSaved", object)  # A saved game inside a message, which load_game checks.

MAX_TAGS, MAX_TAG_NAME, MAX_TAG_VALUE = 100, 100, 2000

EVENT_TYPES: dict[str, type] = {
    re.sub("(?<=.)([A-Z])", r"_\1", event.__name__).lower(): event for event in get_args(Event)
}

_FIRST_RULES = 12  # Those of the first release.
_RANGES = {
    "round": Between(1, LAST_ROUND),
    "max_rounds": Between(1, MAX_ROUND),
    **dict.fromkeys(["pips", "rolls"], Between(1, MAX_FACES)),
    **dict.fromkeys(["age", "ages"], Between(1 - MAX_FACES, MAX_AGE + MAX_FACES)),
    **dict.fromkeys(["score", "scores"], Between(0, STANDARD.total_points)),
    **dict.fromkeys(["hand_size", "draw_pile_size"], Between(0, MAX_AGE)),
    **dict.fromkeys(["special_count", "special_pile_size"], Between(0, 3 * MAX_COPIES)),
}


def range_of(field: "Attribute[Any]") -> Between | None:
    """The bounds of the numbers in a field."""
    return field.validator if isinstance(field.validator, Between) else _RANGES.get(field.name)


def is_list(kind: object) -> bool:
    return get_origin(kind) is tuple


def without_none(kind: Any) -> Any:
    others = [each for each in get_args(kind) if each is not NoneType]
    return reduce(or_, others) if NoneType in get_args(kind) else kind


def longest(item: object) -> int | None:
    """How long a list of such items can be. Only piles and choices have an end."""
    return len(DECK) if item in (Card, Special, Action) else None


def is_open(kind: type) -> bool:
    """Whether readers skip a key that they do not know. Elsewhere it could change the game."""
    return kind in (View, SeatView, OpenView, Seat, Result, *EVENT_TYPES.values())


def optional_keys(kind: type) -> list[str]:
    """The fields that are written only if they differ from their default."""
    # An older release refuses a rule that it does not know, so it must not meet one needlessly.
    return list(fields_dict(Rules))[_FIRST_RULES:] if kind is Rules else []


def checked_tags(tags: Mapping[str, str]) -> Tags:
    if not isinstance(tags, Mapping):
        raise wrong_type("tags", "a mapping of strings to strings", tags)
    if len(tags) > MAX_TAGS:
        raise InvalidValueError(f"a game has at most {MAX_TAGS} tags, not {len(tags)}")
    for name, value in tags.items():
        if len(instance("each tag's name", name, str)) > MAX_TAG_NAME:
            raise InvalidValueError(f"the name {shown(name)} is over {MAX_TAG_NAME} characters")
        if len(instance(f"the tag {shown(name)}", value, str)) > MAX_TAG_VALUE:
            raise InvalidValueError(f"the tag {shown(name)} is over {MAX_TAG_VALUE} characters")
    return Tags(dict(tags))
