"""This module defines the record for one JSON-RPC call that we send to the port."""

from typing import Any, NamedTuple

from .topics import Topics


class Call(NamedTuple):
    game: int  # This is the game's number in the script.
    method: str
    params: dict[str, Any]
    meets: Topics = ()
    is_refused: bool = False
    # For a call of `view`, this has one item for each event in the answer. The item lists the rules
    # and edge cases that the event tests.
    events: tuple[Topics, ...] = ()
    # The games in this tuple look the same to the caller. Each must refuse this call with the same
    # message.
    twins: tuple[int, ...] = ()


def as_sent(params: dict[str, Any]) -> dict[str, Any]:
    """Write the action among these parameters as its token."""
    return {name: str(value) if name == "action" else value for name, value in params.items()}
