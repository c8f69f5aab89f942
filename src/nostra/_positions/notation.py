"""This module reads and writes position lines, which describe a state in one string, like FEN in
chess.

A line lists the piles at the start of the round, and then the actions since. An example is
`R1A_N1.0.0.0_K1.0.0.0_0_N1Older_brothers-1`.
"""

from itertools import zip_longest

from .._api.state import State
from .._values.checks import instance
from .._values.errors import InvalidValueError, ParseError
from .line_reading import blaming, read_line, split_line
from .line_writing import write_parts
from .rewinding import rewind, within_round
from .start import state_from

MAX_LENGTH = 1000


def format_state(state: State) -> str:
    """Write a state as a position line, which is like FEN in chess.

    The line names every card, including the hidden ones.

    :param state: a state in which a player is to act.
    :return: the state's :doc:`position line <../reference/positions>`.
    :raises InvalidValueError: if no player is to act.

    >>> format_state(Game.new(seed=7, rules=Rules(brothers=2)).state)
    'R1B_N1N2.0.0.0_K1K2.0.0.0_0_0_brothers-2'
    """
    if instance("state", state, State).to_act is None:
        raise InvalidValueError(f"a player must be to act, but the phase is {state.phase}")
    return "_".join(write_parts(*rewind(state)))


def parse_state(text: str) -> State:
    """Read a state from a position line. Letter case and surrounding spaces are ignored.

    :param text: a line that :func:`format_state` could have written.
    :return: a state in which a player is to act.
    :raises ParseError: if the text is not a position line. The message names the part that is
        wrong.

    >>> parse_state("R1A_N1.0.0.0_K1.0.0.0_0_N1Older_brothers-1")
    <State round 1, follow, B to act, 0:0>
    """
    if len(instance("text", text, str)) > MAX_LENGTH:
        raise ParseError(f"a position has at most {MAX_LENGTH} characters")
    parts = split_line(text)
    line = read_line(parts)
    with blaming("the cards"):
        start = state_from(line.start, line.rules)
    with blaming("actions"):
        state = within_round(start, line.actions)
    _check_spelling(parts, write_parts(*rewind(state)))
    return state


def _check_spelling(given: dict[str, str], written: list[str]) -> None:
    """Accept only the spelling that `format_state` writes, so that equal positions have equal
    lines."""
    for name, right in zip_longest(given, written):
        if right is None:
            raise ParseError(f"{name}: this part must be left out")
        if given[name] != right.lower():
            raise ParseError(f"{name}: write this as {right}")
