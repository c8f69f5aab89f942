"""A saved pad holds the house rules, the first leader and each round. Loading checks each round
again."""

from typing import Any

from attrs import frozen

from .._pad.entry import Entry
from .._pad.pad import Pad, written_on
from .._values.enums import Player
from .._values.rules import STANDARD, Rules
from .formats import Format, as_parse_error
from .reading import read
from .writing import write

PAD_FORMAT = Format("pad", version=1)


@frozen(kw_only=True)
class SavedPad:
    """A saved pad holds the rounds of a score pad. It has no secret."""

    rules: Rules = STANDARD
    leader: Player
    rounds: tuple[Entry, ...]


def pad_as_saved(pad: Pad) -> dict[str, Any]:
    leader, entries = written_on(pad)
    body = SavedPad(rules=pad.view.rules, leader=leader, rounds=tuple(entries))
    return PAD_FORMAT.with_header(write(body, SavedPad))


def pad_from(data: object) -> Pad:
    body: SavedPad = read(PAD_FORMAT.without_header(data), SavedPad)
    pad = Pad.new(body.leader, rules=body.rules)
    for index, entry in enumerate(body.rounds):
        with as_parse_error(f"rounds[{index}]: "):
            pad = pad.record(**entry.as_arguments())
    return pad
