"""This module reads names, numbers and house rules from a form."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from attrs import asdict

from nostra import NostraError, Rules
from nostra.bots import UNATTENDED
from nostra.json import schema

MAX_NAME = 40
# Every game gets a round limit, because a game in which both players keep being wrong never ends.
HOUSE: dict[str, Any] = asdict(UNATTENDED)
Form = Mapping[str, str]


class RefusedError(Exception):
    """A request is refused. The error holds an HTTP status, and one sentence for the player."""

    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


def rule_options() -> dict[str, list[Any]]:
    """Return the values that the form offers for each house rule."""
    document = schema(Rules)
    options: dict[str, list[Any]] = {"max_rounds": [1, 3, 6, 12, 30, HOUSE["max_rounds"]]}
    for name, shape in document["properties"].items():
        if "$ref" in shape:
            kind = shape["$ref"].removeprefix("#/$defs/")
            options[name] = document["$defs"][kind]["enum"]
        elif "minimum" in shape:
            options[name] = list(range(shape["minimum"], shape["maximum"] + 1))
        elif name not in options:
            options[name] = [False, True]
    return options


def rules_in(form: Form) -> Rules:
    house = dict(HOUSE)
    for name, values in rule_options().items():
        if name in form:
            offered = {str(value): value for value in values}
            # An unknown value is passed on, so that `Rules` can say what is wrong with it.
            house[name] = offered.get(form[name], form[name])
    try:
        return Rules(**house)
    except (NostraError, TypeError) as error:
        raise RefusedError(400, str(error)) from None


def name_in(form: Form, field: str = "name") -> str:
    """Read a name, and remove any control characters, line breaks and changes of writing
    direction."""

    def is_text(letter: str) -> bool:
        steers = "\u202a" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"
        return not steers and unicodedata.category(letter) not in ("Cc", "Cs", "Zl", "Zp")

    return "".join(filter(is_text, form.get(field, ""))).strip()[:MAX_NAME]


def number_in(form: Form, field: str) -> int | None:
    digits = form.get(field, "")
    return int(digits) if re.fullmatch("[0-9]{1,9}", digits) else None
