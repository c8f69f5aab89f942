"""This module derives JSON Schemas from the same annotations that the readers and writers use."""

import json
from copy import deepcopy
from enum import StrEnum
from functools import cache
from importlib.resources import files
from inspect import cleandoc
from typing import Annotated, Any, TypeAlias

import attrs

from .._game.seeds import SEED_BITS
from .._values.cards import DECK, Card
from .._values.checks import Between
from .._values.enums import Player, Reason, Special
from .._values.events import Event
from .._values.moves import ACTIONS, EVERY_PLAY, MOVES, Action, Move, Play
from .saved import GAME_FORMAT, OPTIONAL, SavedGame
from .saved_pad import PAD_FORMAT, SavedPad
from .shapes import (
    EVENT_TYPES,
    KINDS,
    MAX_TAG_NAME,
    MAX_TAG_VALUE,
    MAX_TAGS,
    AnyCard,
    AsSaved,
    PadAsSaved,
    Seed,
    Step,
    Tags,
    bounds_of,
    is_bounded,
    is_list,
    is_open,
    is_optional,
    is_pair,
    item_of,
    longest,
    unbounded,
    without_none,
)

Schema: TypeAlias = dict[str, Any]

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
DEFINED = "#/$defs/"
BUNDLED = (*KINDS.values(), SavedGame, SavedPad, Reason)
_CONSTANTS: dict[type, Schema] = {
    kind: {"type": {"type": "string", "const": tag}} for tag, kind in EVENT_TYPES.items()
}
_CONSTANTS |= {
    kind: {
        "format": {"type": "string", "const": its.name},
        "version": {"type": "integer", "enum": list(range(1, its.version + 1))},
    }
    for kind, its in ((SavedGame, GAME_FORMAT), (SavedPad, PAD_FORMAT))
}
_AS_SAVED = {AsSaved: SavedGame, PadAsSaved: SavedPad}
_TOKENS = {
    Card: ("Card", DECK),
    Action: ("Action", ACTIONS),
    Move: ("Move", MOVES),
    Play: ("Play", EVERY_PLAY),
}
_PLAIN: dict[Any, Schema] = {
    None: {"type": "null"},
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    Step: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    dict[str, str]: {"type": "object", "additionalProperties": {"type": "string"}},
    Tags: {
        "type": "object",
        "maxProperties": MAX_TAGS,
        "propertyNames": {"maxLength": MAX_TAG_NAME},
        "additionalProperties": {"type": "string", "maxLength": MAX_TAG_VALUE},
    },
}


def schema_of(kind: Any) -> Schema:
    """Return the schema of the input that the readers accept for this type."""
    definitions: Schema = {}
    root = Describer(definitions, is_exact=False, is_closed=False).describe(kind)
    if "$ref" in root:
        root = definitions.pop(root["$ref"].removeprefix(DEFINED))
    return _DIALECT | root | ({"$defs": definitions} if definitions else {})


def bundle() -> Schema:
    """Return one JSON Schema that covers the library's JSON output and the engine's protocol. It
    describes the output strictly, so it does not allow the other forms of input that we also
    accept."""
    written = Describer({}, is_exact=True, is_closed=True)
    roots = [*map(written.describe, BUNDLED), {"$ref": f"{DEFINED}Methods"}]
    # Importing the engine here would be circular. So ``python -m tests.released`` writes the
    # engine's definitions to this file, and a test checks that the file is current.
    protocol = json.loads(files(__package__).joinpath("protocol.json").read_bytes())
    return _DIALECT | {"title": "Nostra", "anyOf": roots, "$defs": written.definitions | protocol}


@cache
def definitions(*, is_exact: bool) -> Schema:
    """Return the schemas of the types in `KINDS` and of their parts, by name.

    If `is_exact` is true, they describe exactly what we write. Otherwise they describe all that we
    can read.
    """
    describer = Describer({}, is_exact=is_exact, is_closed=is_exact)
    for kind in KINDS.values():
        describer.describe(kind)
    return describer.definitions


@attrs.frozen
class Describer:
    definitions: Schema
    # If this is true, a schema describes what we write. Otherwise it describes all that we can
    # read.
    is_exact: bool
    # If this is true, a schema forbids unknown keys, even where the readers would skip them.
    is_closed: bool

    def named(self, name: str, schema: Schema) -> Schema:
        written = self.definitions.get(name)
        if written and written != {"title": name, **schema}:
            # The protocol needs two schemas for some types: one for results, and a looser one for
            # parameters. The second gets a different name.
            name = "HouseRules" if name == "Rules" else f"{name}Input"
        self.definitions[name] = {"title": name, **schema}
        return {"$ref": DEFINED + name}

    def describe(self, kind: Any) -> Schema:
        if kind in _PLAIN:
            return deepcopy(_PLAIN[kind])
        if kind in _TOKENS:
            name, values = _TOKENS[kind]
            return self.named(name, {"type": "string", "enum": list(map(str, values))})
        if kind == AnyCard:
            return {"anyOf": [self.describe(Card), self.describe(Special)]}
        if kind == Event:
            return self.named("Event", {"oneOf": list(map(self.describe, EVENT_TYPES.values()))})
        if is_bounded(kind):
            bounds = bounds_of(kind)
            return {**_PLAIN[unbounded(kind)], "minimum": bounds.low, "maximum": bounds.high}
        if is_list(kind):
            return self.array(kind)
        if is_optional(kind):
            return {"anyOf": [self.describe(without_none(kind)), {"type": "null"}]}
        if kind is Seed:
            digits = {"type": "string", "pattern": f"^[0-9]{{1,{len(str(2**SEED_BITS))}}}$"}
            return self.either(written=digits, also_read={"type": "integer", "minimum": 0})
        if kind in _AS_SAVED:
            return self.either(written=self.describe(_AS_SAVED[kind]), also_read={"type": "string"})
        if kind is Player or issubclass(kind, StrEnum):
            word = "integer" if kind is Player else "string"
            return self.named(kind.__name__, {"type": word, "enum": [each.value for each in kind]})
        return self.object(kind)

    def either(self, written: Schema, also_read: Schema) -> Schema:
        return written if self.is_exact else {"anyOf": [written, also_read]}

    def array(self, kind: Any) -> Schema:
        schema = {"type": "array", "items": self.describe(item_of(kind))}
        if is_pair(kind):
            return schema | {"minItems": 2, "maxItems": 2}
        if limit := longest(item_of(kind)):
            return schema | {"maxItems": limit}
        return schema

    def object(self, kind: type) -> Schema:
        properties = deepcopy(_CONSTANTS.get(kind, {}))
        required = list(properties)
        for field in attrs.fields(kind):
            shape = _type_of(field)
            if not self.is_exact:
                is_required = field.default is attrs.NOTHING
            elif kind is SavedGame and field.name in OPTIONAL:
                # An optional key is left out when it is empty, so it is never null.
                is_required, shape = False, without_none(shape)
            else:
                is_required = True
            properties[field.name] = self.describe(shape)
            if is_required:
                required.append(field.name)
        schema = {
            "description": cleandoc(kind.__doc__ or ""),
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": is_open(kind) and not self.is_closed,
        }
        return self.named(kind.__name__, schema)


def _type_of(field: "attrs.Attribute[Any]") -> Any:
    """Return the field's type, annotated with its minimum and maximum if it has any. A numeric
    house rule keeps these bounds in its `Between` validator, so we copy them into the
    annotation."""
    return Annotated[int, field.validator] if isinstance(field.validator, Between) else field.type
