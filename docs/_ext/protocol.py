"""The ``protocol`` directive: the engine's errors and methods, from its code and its schema."""

from collections.abc import Iterator
from typing import Any

from docutils.nodes import Node
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from nostra import engine
from nostra.engine._limits import (
    MAX_ANSWER,
    MAX_BATCH,
    MAX_GAMES,
    MAX_ITEMS,
    MAX_LANGUAGE_NAME,
    MAX_LANGUAGES,
)
from nostra.json import schema_bundle

ERRORS = {
    engine.PARSE_ERROR: "The line is not UTF-8, or not [strict JSON](json.md#limits).",
    engine.INVALID_REQUEST: f"It is no request, a line has over {engine.MAX_LINE // 2**20} MiB, "
    f"or a batch over {MAX_BATCH:,} messages.",
    engine.NO_METHOD: "There is no such method.",
    engine.INVALID_PARAMS: "A parameter is missing, unknown or wrong, or no such game is open.",
    engine.INTERNAL: "A fault in the engine.",
    engine.REFUSED_MOVE: "The move is refused, or the viewer who asks for advice is not to act. "
    "`data.reason` is the {class}`~nostra.Reason`.",
    engine.OVER_A_LIMIT: f"The call would pass a limit. The engine holds {MAX_GAMES:,} open games "
    f"and {MAX_LANGUAGES} languages, a language's name may have {MAX_LANGUAGE_NAME} characters, "
    f"a parameter {MAX_ITEMS:,} items, and an answer {MAX_ANSWER // 2**20} MiB. Once the answers "
    "to a batch pass that size together, its other requests get this error and are not carried "
    "out.",
    engine.REFUSED_ROUND: "The round cannot have happened. `data` is a `Refusal`, for `describe`.",
}


def _type(shape: dict[str, Any]) -> str:
    if "$ref" in shape:
        return str(shape["$ref"]).removeprefix("#/$defs/")
    if "anyOf" in shape:
        return " | ".join(map(_type, shape["anyOf"]))
    if "items" in shape:
        item = _type(shape["items"])
        return f"[{item}, {item}]" if "minItems" in shape else f"{item}[]"
    return str(shape["type"])


def _fields(shape: dict[str, Any]) -> str:
    """Those that may be left out come last."""
    required, optional = [], []
    for name, part in shape.get("properties", {}).items():
        if name in shape["required"]:
            required.append(f"`{name}: {_type(part)}`")
        else:
            optional.append(f"`{name}?: {_type(part)}`")
    return ", ".join(required + optional)


def _methods() -> Iterator[str]:
    defined = schema_bundle()["$defs"]
    for name, method in defined["Methods"]["properties"].items():
        params, result = (defined.get(_type(part), {}) for part in method["properties"].values())
        yield f"### {name}\n\n{params['description']}\n"
        yield f"- Takes {_fields(params) or 'nothing'}\n- Gives {_fields(result) or '`null`'}\n"
    yield "### Types of their own\n"
    for name in "Level", "Basis", "Place", "PadReason":
        yield f"- `{name}` is one of {', '.join(f'`{word}`' for word in defined[name]['enum'])}."
    yield "- `HouseRules` is `Rules` with any key left out."
    yield "- A type that ends in `Input` may lack keys that the library always writes."
    for name in "Movement", "Spot", "Refusal", "Taken", "Outcome", "Advice", "Remark", "Report":
        yield f"- `{name}` has {_fields(defined[name])}."


class Protocol(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[Node]:
        errors = [
            "| Code | When |",
            "|---|---|",
            *(f"| {n} | {why} |" for n, why in ERRORS.items()),
        ]
        lines = errors if self.arguments[0] == "errors" else _methods()
        return self.parse_text_to_nodes("\n".join(lines), allow_section_headings=True)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("protocol", Protocol)
    return {"parallel_read_safe": True}
