"""Values that are equal behave alike."""

from enum import Enum

import attrs
import pytest
from hypothesis import given

import nostra
from nostra import InvalidValueError, testing
from nostra.text import describe

from ..support import A


def rebuilt(value, part_of):
    """The value built again by its constructors, from what `part_of` makes of each part."""
    if isinstance(value, tuple):
        return tuple(rebuilt(part, part_of) for part in value)
    if attrs.has(type(value)) and not isinstance(value, nostra.Card):
        parts = attrs.asdict(value, recurse=False)
        return type(value)(**{name: rebuilt(part, part_of) for name, part in parts.items()})
    return part_of(value)


def types_in(value):
    found = []
    rebuilt(value, lambda part: found.append(type(part)) or part)
    return found


@given(testing.games(finished=True))
def test_a_plain_number_or_string_becomes_the_enum_that_it_equals(game):
    middle = game.at(game.step // 2)
    values = game.open_events(), game.view(A), nostra.open_view(middle.state, middle.to_act)
    plain = rebuilt(values, lambda part: part.value if isinstance(part, Enum) else part)
    assert plain == values
    assert types_in(plain) == types_in(values)


def test_an_event_that_is_built_with_0_is_told_as_that_of_a():
    assert describe(nostra.Passed(0), you=A) == "You pass."


@pytest.mark.parametrize(
    ("kind", "arguments", "error", "message"),
    [
        (nostra.Passed, [False], TypeError, "player must be Player.A"),
        (nostra.Passed, [2], InvalidValueError, "player must be Player.A"),
        (nostra.RoundStarted, [1.0, A], TypeError, "round must be an integer, not float"),
        (nostra.SpecialPlayed, [A, "joker"], InvalidValueError, "special must be 'plus'"),
        (nostra.Result, [A, (1, True), "forfeit"], TypeError, "scores must be an integer"),
        (nostra.Result, [A, (1, 0), "forfeit", 1], TypeError, "timed_out must be a bool"),
    ],
)
def test_any_other_look_alike_is_refused(kind, arguments, error, message):
    with pytest.raises(error, match=message):
        kind(*arguments)
