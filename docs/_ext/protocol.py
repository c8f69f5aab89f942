"""The ``protocol`` directive: the engine's errors and methods, from its code and its schema."""

from collections.abc import Iterator
from typing import Any

from docutils.nodes import Node
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from nostra import engine
from nostra.json import schema_bundle

ERRORS = {
    engine.PARSE_ERROR: "The line is not UTF-8, or is not "
    "[strict JSON](json.md#what-the-readers-accept).",
    engine.INVALID_REQUEST: "The message is not a JSON-RPC request, or the line or the batch is "
    "[too long](limits.md).",
    engine.NO_METHOD: "There is no such method.",
    engine.INVALID_PARAMS: "A parameter is missing, unknown or wrong, or no such game is open.",
    engine.INTERNAL: "The engine has a bug.",
    engine.REFUSED_MOVE: "The move is illegal, or the viewer who asks for advice is not to act. "
    "`data.reason` is the {class}`~nostra.Reason`.",
    engine.OVER_A_LIMIT: "The call would exceed one of the engine's other [limits](limits.md).",
    engine.REFUSED_ROUND: "A round with real cards cannot have happened. `data` is a `Refusal`, "
    "which the method `describe` can put into words.",
}


def _type(shape: dict[str, Any]) -> str:
    if "$ref" in shape:
        return str(shape["$ref"]).removeprefix("#/$defs/")
    if "anyOf" in shape:
        return " | ".join(map(_type, shape["anyOf"]))
    if "items" in shape:
        item = _type(shape["items"])
        if "minItems" in shape:
            return f"[{item}, {item}]"
        return f"({item})[]" if "anyOf" in shape["items"] else f"{item}[]"
    return str(shape["type"])


def _fields(shape: dict[str, Any]) -> str:
    """List an object's fields, with the optional ones last."""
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
        yield f"- Parameters: {_fields(params) or 'none'}"
        yield f"- Result: {_fields(result) or '`null`'}\n"
    yield "### Other types\n"
    yield "A type such as `View` or `Event` is the [JSON form](json.md) of that class of"
    yield "[the API](api.md). `SavedGame` is [a saved game](saved-games.md), and `SavedPad` is"
    yield "{ref}`a saved pad <saved-pad>`. This list spells out the less common types:\n"
    for name in "Level", "Basis", "Place", "PadReason":
        yield f"- `{name}` is one of {', '.join(f'`{word}`' for word in defined[name]['enum'])}."
    yield "- `HouseRules` is like `Rules`, but you may leave out any key."
    yield "- `ResultInput` is the form of `Result` that you may send as a parameter. It lets you"
    yield "  leave out keys that have a default. The other names that end in `Input` work likewise."
    for name in "Movement", "Spot", "Refusal", "Taken", "Outcome", "Advice", "Remark", "Report":
        yield f"- `{name}` has {_fields(defined[name])}."


class Protocol(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[Node]:
        errors = [
            "| Code | Meaning |",
            "|---|---|",
            *(f"| {n} | {why} |" for n, why in ERRORS.items()),
        ]
        lines = errors if self.arguments[0] == "errors" else _methods()
        return self.parse_text_to_nodes("\n".join(lines), allow_section_headings=True)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("protocol", Protocol)
    return {"parallel_read_safe": True}
