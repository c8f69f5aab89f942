"""JSON Schemas, derived from the annotations that the readers and writers follow."""

from copy import deepcopy
from enum import StrEnum
from inspect import getdoc
from types import NoneType
from typing import Any, TypeAlias, get_args

import attrs

from .._api.game import SEED_BITS
from .._values.cards import DECK, Card
from .._values.enums import Player
from .._values.events import Event
from .._values.moves import ACTIONS, MOVES, Action, Move
from .._values.rules import Between
from ._saved import FORMAT, VERSIONS, SavedGame
from ._shapes import (
    EVENT_TYPES,
    MAX_TAG_NAME,
    MAX_TAG_VALUE,
    MAX_TAGS,
    Seed,
    Tags,
    is_list,
    is_open,
    longest,
    range_of,
)

Schema: TypeAlias = dict[str, Any]

_CONSTANTS: dict[type, Schema] = {
    kind: {"type": {"const": tag}} for tag, kind in EVENT_TYPES.items()
}
_CONSTANTS[SavedGame] = {"format": {"const": FORMAT}, "version": {"enum": list(VERSIONS)}}
_TOKENS = {Card: ("Card", DECK), Action: ("Action", ACTIONS), Move: ("Move", MOVES)}


def schema_of(kind: Any) -> Schema:
    definitions: Schema = {}
    root = _describe(kind, None, definitions)
    if "$ref" in root:
        root = definitions.pop(root["$ref"].rpartition("/")[2])
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | root | ({"$defs": definitions} if definitions else {})


def _describe(kind: Any, bounds: Between | None, definitions: Schema) -> Schema:
    def named(name: str, schema: Schema) -> Schema:
        definitions[name] = {"title": name, **schema}
        return {"$ref": f"#/$defs/{name}"}

    if kind in _TOKENS:
        name, values = _TOKENS[kind]
        return named(name, {"type": "string", "enum": list(map(str, values))})
    if kind == Event:
        events = [_describe(event, None, definitions) for event in EVENT_TYPES.values()]
        return named("Event", {"oneOf": events})
    if is_list(kind):
        item, last = get_args(kind)
        limit = longest(item)
        sizes = {"minItems": 2, "maxItems": 2} if last is not ... else limit and {"maxItems": limit}
        return {"type": "array", "items": _describe(item, bounds, definitions), **(sizes or {})}
    if NoneType in get_args(kind):
        return {"anyOf": [_describe(get_args(kind)[0], bounds, definitions), {"type": "null"}]}
    if kind is Seed:
        digits = {"type": "string", "pattern": f"^[0-9]{{1,{len(str(2**SEED_BITS))}}}$"}
        return {"anyOf": [digits, {"type": "integer", "minimum": 0}]}
    if kind is Tags:
        return {
            "type": "object",
            "maxProperties": MAX_TAGS,
            "propertyNames": {"maxLength": MAX_TAG_NAME},
            "additionalProperties": {"type": "string", "maxLength": MAX_TAG_VALUE},
        }
    if kind is bool:
        return {"type": "boolean"}
    if kind is int and bounds:
        return {"type": "integer", "minimum": bounds.low, "maximum": bounds.high}
    if kind is Player or issubclass(kind, StrEnum):
        word = "integer" if kind is Player else "string"
        return named(kind.__name__, {"type": word, "enum": [member.value for member in kind]})
    return named(kind.__name__, _object(kind, definitions))


def _object(kind: type, definitions: Schema) -> Schema:
    constants, fields = _CONSTANTS.get(kind, {}), attrs.fields(kind)
    properties = deepcopy(constants)
    for field in fields:
        properties[field.name] = _describe(field.type, range_of(field), definitions)
    return {
        "description": getdoc(kind) or "",
        "type": "object",
        "properties": properties,
        "required": [
            *constants,
            *(field.name for field in fields if field.default is attrs.NOTHING),
        ],
        "additionalProperties": is_open(kind),
    }
