"""This module makes our types usable as fields of pydantic models, and so in
:doc:`FastAPI <../how-to/fastapi>`.

To a type checker, this module's ``View`` is simply :class:`nostra.View`, and likewise for the other
names. A field accepts a value of its type, or that value's :doc:`JSON form <json>`. Anything else
raises a ``ValidationError`` with the error type ``nostra`` and our message.

A field is serialized to that same JSON form. Pydantic's options ``include``, ``exclude`` and
``exclude_none`` work inside a field, as they do inside a nested model. If you use them to remove a
required key, the output cannot be read back.

A field's validation schema comes from :func:`~nostra.json.schema`, and its serialization schema
comes from :func:`~nostra.json.schema_bundle`. The schema of ``Event`` also has OpenAPI's
``discriminator``.
"""

from functools import cache
from typing import Annotated, Any, TypeAlias

from attrs import frozen
from typing_extensions import TypeAliasType

import nostra

from .._json.reading import read
from .._json.schemas import DEFINED, Schema, definitions
from .._json.shapes import EVENT_TYPES
from .._json.writing import write
from .._values.extras import needs_extra

with needs_extra("pydantic"):
    from pydantic import (
        GetCoreSchemaHandler,
        GetJsonSchemaHandler,
        SerializationInfo,
        SerializerFunctionWrapHandler,
        TypeAdapter,
    )
    from pydantic_core import CoreSchema, PydanticCustomError, core_schema

__all__ = ["Action", "Card", "Event", "Movement", "OpenView", "Result", "Round", "Rules", "View"]


@frozen
class _AsJson:
    """This annotation makes pydantic read and write a field with our own JSON readers and
    writers."""

    name: str
    kind: Any

    def __get_pydantic_core_schema__(self, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        writer = core_schema.wrap_serializer_function_ser_schema(
            self._write, schema=core_schema.any_schema(), info_arg=True
        )
        return core_schema.no_info_plain_validator_function(self._read, serialization=writer)

    def __get_pydantic_json_schema__(self, _: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
        return _link_to(self.name, handler)

    def _read(self, data: object) -> object:
        try:
            return data if isinstance(data, self.kind) else read(data, self.kind)
        except nostra.ParseError as error:
            raise PydanticCustomError("nostra", "{why}", {"why": str(error)}) from None

    def _write(
        self, value: object, select: SerializerFunctionWrapHandler, options: SerializationInfo
    ) -> object:
        """Write the value. Pydantic applies `include` and `exclude` for us, but not
        `exclude_none`."""
        data = select(write(value, self.kind))
        return _without_none(data) if options.exclude_none else data


def _without_none(data: object) -> object:
    if isinstance(data, list):
        return [_without_none(each) for each in data]
    if isinstance(data, dict):
        return {key: _without_none(each) for key, each in data.items() if each is not None}
    return data


@frozen
class _Definition:
    """This annotation makes pydantic describe a type with one of our own schemas."""

    name: str

    def __get_pydantic_json_schema__(self, _: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
        ours = definitions(is_exact=handler.mode == "serialization")[self.name]
        schema: Schema = _relinked(ours, handler)
        if self.name == "Event":
            schema["discriminator"] = _discriminator(handler)
        return schema


def _discriminator(handler: GetJsonSchemaHandler) -> Schema:
    """Tell a generated client which key names the kind of an event.

    The keyword `discriminator` belongs to OpenAPI. Our own schemas leave it out, because a strict
    JSON Schema validator refuses it.
    """
    mapping = {tag: _link_to(kind.__name__, handler)["$ref"] for tag, kind in EVENT_TYPES.items()}
    return {"propertyName": "type", "mapping": mapping}


def _relinked(part: Any, handler: GetJsonSchemaHandler) -> Any:
    """Replace each `$ref` with one that pydantic has made, since pydantic decides where definitions
    go."""
    if isinstance(part, list):
        return [_relinked(each, handler) for each in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return _link_to(part["$ref"].removeprefix(DEFINED), handler)
    return {key: _relinked(each, handler) for key, each in part.items()}


def _link_to(name: str, handler: GetJsonSchemaHandler) -> Schema:
    # We want the handler to return a `$ref`. It does that only for a nested schema, so we nest ours
    # in a `chain_schema`.
    return handler(core_schema.chain_schema([_named(name)]))


@cache
def _named(name: str) -> CoreSchema:
    """Return a pydantic core schema that stands for our JSON Schema definition with this name.

    We wrap it in a type alias, because pydantic gives each alias its own entry under `$defs`, to
    which a `$ref` can point.
    """
    alias: Any = TypeAliasType(name, Annotated[Any, _Definition(name)])
    return TypeAdapter(alias).core_schema


Action: TypeAlias = Annotated[nostra.Action, _AsJson("Action", nostra.Action)]
Card: TypeAlias = Annotated[nostra.Card, _AsJson("Card", nostra.Card)]
Event: TypeAlias = Annotated[nostra.Event, _AsJson("Event", nostra.Event)]
Movement: TypeAlias = Annotated[nostra.Movement, _AsJson("Movement", nostra.Movement)]
OpenView: TypeAlias = Annotated[nostra.OpenView, _AsJson("OpenView", nostra.OpenView)]
Result: TypeAlias = Annotated[nostra.Result, _AsJson("Result", nostra.Result)]
Round: TypeAlias = Annotated[nostra.Round, _AsJson("Round", nostra.Round)]
Rules: TypeAlias = Annotated[nostra.Rules, _AsJson("Rules", nostra.Rules)]
View: TypeAlias = Annotated[nostra.View, _AsJson("View", nostra.View)]
