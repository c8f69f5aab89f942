"""The engine's part of the schema bundle. The package reads it from `_json/protocol.json`."""

import json

from nostra._json.schemas import BUNDLED, Describer
from nostra.engine._host import METHODS

from ..support import ROOT

PROTOCOL_FILE = ROOT / "src/nostra/_json/protocol.json"


def protocol_text():
    """Return the definitions that the methods add to those of the values, one on each line."""
    definitions = {}
    written = Describer(definitions, is_exact=True, is_closed=True)
    read = Describer(definitions, is_exact=False, is_closed=True)
    for kind in BUNDLED:
        written.describe(kind)
    of_values = set(definitions)
    calls = {
        name: closed(
            {"params": read.describe(each.params), "result": written.describe(each.result)}
        )
        for name, each in METHODS.items()
    }
    written.named("Methods", closed(calls))
    lines = [
        f"{json.dumps(name)}: {json.dumps(schema)}"
        for name, schema in definitions.items()
        if name not in of_values
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def closed(properties):
    shape = {"properties": properties, "required": list(properties)}
    return {"type": "object", **shape, "additionalProperties": False}
