"""JSON Schemas, derived from the annotations that the readers and writers follow."""

from copy import deepcopy
from enum import StrEnum
from inspect import cleandoc
from types import NoneType
from typing import Any, TypeAlias, get_args

import attrs

from .._api.game import SEED_BITS
from .._values.cards import DECK, Card
from .._values.enums import Player
from .._values.events import Event
from .._values.moves import ACTIONS, MOVES, Action, Move
from .._values.rules import Between
from ._saved import FORMAT, OPTIONAL, VERSIONS, SavedGame
from ._shapes import (
    EVENT_TYPES,
    MAX_TAG_NAME,
    MAX_TAG_VALUE,
    MAX_TAGS,
    AsSaved,
    Seed,
    Tags,
    is_list,
    is_open,
    longest,
    optional_keys,
    range_of,
    without_none,
)

Schema: TypeAlias = dict[str, Any]

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_CONSTANTS: dict[type, Schema] = {
    kind: {"type": {"const": tag}} for tag, kind in EVENT_TYPES.items()
}
_CONSTANTS[SavedGame] = {"format": {"const": FORMAT}, "version": {"enum": list(VERSIONS)}}
_TOKENS = {Card: ("Card", DECK), Action: ("Action", ACTIONS), Move: ("Move", MOVES)}
_STRINGS = {"type": "object", "additionalProperties": {"type": "string"}}
_PLAIN: dict[Any, Schema] = {
    None: {"type": "null"},
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    dict[str, str]: _STRINGS,
    Tags: {
        "type": "object",
        "maxProperties": MAX_TAGS,
        "propertyNames": {"maxLength": MAX_TAG_NAME},
        "additionalProperties": {"type": "string", "maxLength": MAX_TAG_VALUE},
    },
}


def schema_of(kind: Any) -> Schema:
    """What the readers take."""
    definitions: Schema = {}
    root = _Describer(definitions, exact=False, is_closed=False).describe(kind)
    if "$ref" in root:
        root = definitions.pop(root["$ref"].rpartition("/")[2])
    return _DIALECT | root | ({"$defs": definitions} if definitions else {})


def bundle_of(kinds: list[Any], methods: dict[str, tuple[type, type | None]]) -> Schema:
    """What the writers give, and the parameters and result of each method."""
    definitions: Schema = {}
    written = _Describer(definitions, exact=True, is_closed=True)
    read = _Describer(definitions, exact=False, is_closed=True)
    roots = [written.describe(kind) for kind in kinds]
    calls = {
        name: _closed({"params": read.describe(params), "result": written.describe(result)})
        for name, (params, result) in methods.items()
    }
    roots.append(written.named("Methods", _closed(calls)))
    return _DIALECT | {"title": "Nostra", "anyOf": roots, "$defs": definitions}


def _closed(properties: Schema) -> Schema:
    shape = {"properties": properties, "required": list(properties)}
    return {"type": "object", **shape, "additionalProperties": False}


@attrs.frozen
class _Describer:
    definitions: Schema
    exact: bool  # Just what is written, and not all that is read.
    is_closed: bool  # With no room for the keys that readers skip.

    def named(self, name: str, schema: Schema) -> Schema:
        written = self.definitions.get(name)
        if written and written != {"title": name, **schema}:
            # As a parameter it may leave out keys that are always written, so it is another type.
            name = "HouseRules" if name == "Rules" else f"{name}Input"
        self.definitions[name] = {"title": name, **schema}
        return {"$ref": f"#/$defs/{name}"}

    def describe(self, kind: Any, bounds: Between | None = None) -> Schema:
        if kind is int and bounds:
            return {"type": "integer", "minimum": bounds.low, "maximum": bounds.high}
        if kind in _PLAIN:
            return deepcopy(_PLAIN[kind])
        if kind in _TOKENS:
            name, values = _TOKENS[kind]
            return self.named(name, {"type": "string", "enum": list(map(str, values))})
        if kind == Event:
            return self.named("Event", {"oneOf": list(map(self.describe, EVENT_TYPES.values()))})
        if is_list(kind):
            item, last = get_args(kind)
            limit = longest(item)
            sizes = (
                {"minItems": 2, "maxItems": 2} if last is not ... else limit and {"maxItems": limit}
            )
            return {"type": "array", "items": self.describe(item, bounds), **(sizes or {})}
        if NoneType in get_args(kind):
            return {"anyOf": [self.describe(without_none(kind), bounds), {"type": "null"}]}
        if kind is Seed:
            digits = {"type": "string", "pattern": f"^[0-9]{{1,{len(str(2**SEED_BITS))}}}$"}
            return digits if self.exact else {"anyOf": [digits, {"type": "integer", "minimum": 0}]}
        if kind is AsSaved:
            saved = self.describe(SavedGame)
            return saved if self.exact else {"anyOf": [saved, {"type": "string"}]}
        if kind is Player or issubclass(kind, StrEnum):
            word = "integer" if kind is Player else "string"
            return self.named(kind.__name__, {"type": word, "enum": [each.value for each in kind]})
        return self.object(kind)

    def object(self, kind: type) -> Schema:
        properties = deepcopy(_CONSTANTS.get(kind, {}))
        required, omitted = list(properties), OPTIONAL if kind is SavedGame else optional_keys(kind)
        for field in attrs.fields(kind):
            # What is left out when it is empty is never written as null.
            shape = without_none(field.type) if self.exact and field.name in omitted else field.type
            properties[field.name] = self.describe(shape, range_of(field))
            if field.name not in omitted if self.exact else field.default is attrs.NOTHING:
                required.append(field.name)
        schema = {
            "description": cleandoc(kind.__doc__ or ""),
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": is_open(kind) and not self.is_closed,
        }
        return self.named(kind.__name__, schema)
