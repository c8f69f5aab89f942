"""Files as people hand them back: either the same game, or a short error with where and why."""

import copy
import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nostra
from nostra import Action, Event, Move, ParseError, Rules, View, testing
from nostra.bots import SearchBot, heuristic_bot, random_bot
from nostra.json import from_data, load_game, loads, to_data
from nostra.text import describe, render

from ..support import ROOT, VIEWERS

TEXT = (ROOT / "tests/saved_games/v1/start.json").read_text("utf-8")
DATA, GAME = json.loads(TEXT), load_game(TEXT)
MANY = settings(max_examples=settings().max_examples * 8)


def edited(**changes):
    return json.dumps(DATA | changes)


def recased(data, change):
    if isinstance(data, dict):
        return {key: data[key] if key == "format" else recased(data[key], change) for key in data}
    if isinstance(data, list):
        return [recased(item, change) for item in data]
    return change(data) if isinstance(data, str) else data


SAME = {
    **{
        encoding: TEXT.encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "big-endian with a mark": ("\ufeff" + TEXT).encode("utf-16-be"),
    "a mark in a string": "\ufeff" + TEXT,
    "two marks": ("\ufeff" + TEXT).encode("utf-8-sig"),
    "bytearray": bytearray(TEXT.encode()),
    "CRLF and tabs": json.dumps(DATA, indent="\t").replace("\n", "\r\n"),
    "packed and sorted": json.dumps(DATA, separators=",:", sort_keys=True),
    "blank lines": f"\n\n {TEXT}\n\n",
    "escapes": TEXT.replace(":o", r"\u003ao"),
    "upper case": json.dumps(recased(DATA, str.upper)),
    "lower case": json.dumps(recased(DATA, str.lower)),
    "padded": json.dumps(recased(DATA, " {} ".format)),
    "seed as a number": edited(seed=5),
    "every number a float": json.dumps(json.loads(edited(seed=5), parse_int=float)),
    "only the changed rules": edited(rules={"hand_size": 2, "brothers": 4}),
}


@pytest.mark.parametrize("form", SAME)
def test_an_ordinary_form_gives_the_same_game(form):
    assert load_game(SAME[form]) == GAME


def test_a_file_that_stops_before_a_chance_move_is_settled_by_its_seed():
    text = '{"format": "nostra-game", "version": 1, "seed": "7", "moves": ["deal:N5"]}'
    assert load_game(text) == nostra.Game.new(seed=7)


REFUSED = [
    ("", "the text is empty"),
    (TEXT[:200], "the JSON is cut off"),
    (TEXT[:-3], "the JSON is cut off"),
    (TEXT.encode("utf-16")[:-1], "not utf-16"),
    (b'{"a": "\xe4"}', "byte 7: not utf-8 text"),
    (TEXT + TEXT, "line 2, column 1: not JSON: extra data"),
    ("// Saved\n" + TEXT, "line 1, column 1: not JSON: expecting value at '// Saved'"),
    (TEXT.replace('"seed"', '"seed": "6", "seed"'), "duplicate key 'seed'"),
    ('{"a": {"a": 1,\n "\\u0061" : 2}}', "duplicate key 'a'"),
    ('{"\\x": ' + "[" * 10**6, "line 1, column 3: not JSON: invalid"),
    ("[]", "not a saved game: expected an object, not a list"),
    ('{"version": 1}', "not a saved game: the key 'format' is missing"),
    (edited(format="chess"), "format: expected 'nostra-game', not 'chess'"),
    (edited(version=4, more=1), "version: this release reads up to 3, not 4; upgrade nostra"),
    (edited(version=True), "version: expected an integer of 1 or more, not true"),
    (edited(version=0), "version: expected an integer of 1 or more, not 0"),
    (edited(Moves=[]), "unknown key 'Moves'; did you mean 'moves'?"),
    (edited(rules={"handsize": 2}), "rules: unknown key 'handsize'; did you mean 'hand_size'?"),
    (
        edited(rules={"clamp_ages": "false"}),
        "rules.clamp_ages: expected true or false, not 'false'",
    ),
    (edited(rules={"brothers": 4.5}), "rules.brothers: expected an integer, not 4.5"),
    (edited(seed=float(2**53)), "is a float and may have been rounded"),
    (edited(version=1.5), "version: expected an integer of 1 or more, not 1.5"),
    (TEXT.encode("utf-8-sig").decode("cp1252"), "column 1: not JSON: expecting value at 'ï»¿{"),
    (edited(rules={"brothers": 13}), "rules: brothers must be from 1 to 12, not 13"),
    (edited(rules={"dead_heat": 1}), "rules.dead_heat: expected 'both_wrong' or 'printed_age'"),
    (edited(rules=None), "rules: expected an object, not null"),
    (edited(seed=3.4e38), "seed: 3.4e+38 is a float and may have been rounded"),
    (edited(seed="1_0"), "seed: expected a string of up to 78 digits, not '1_0'"),
    (edited(seed="9" * 5000), "seed: expected a string of up to 78 digits, not '999"),
    (edited(seed=str(2**256)), "seed must be from 0 to 2**256 - 1"),
    (edited(seed=float("nan")), "NaN is not a JSON number"),
    (edited(moves="pass"), "moves: expected a list, not 'pass'"),
    (edited(moves=["K1:older", "K13:older"]), "moves[1]: 'K13:older' is not a move"),
    (edited(moves=["K1:older", "K7:older"]), "moves[1]: K7 is not in A's hand"),
    (edited(moves=[*DATA["moves"], "pass"]), f"moves[{len(GAME.moves)}]: the game is over"),
    (edited(start=DATA["start"] | {"won": [[], []]}), "start: each brother must be in exactly one"),
    (edited(start=DATA["start"] | {"won": [[], [4]]}), "start.won[1][0]: expected a card"),
    (edited(start=DATA["start"] | {"leader": "B"}), "start.leader: expected 0 for A or 1 for B"),
    (edited(**{"\x1b[2J" * 999: 1}), r"unknown key '\x1b[2J"),
    ("[" * 10**6, "nested deeper than 32"),
    ('{"a":' * 33 + "1" + "}" * 33, "nested deeper than 32"),
    ("[" * 32 + "]" * 32, "not a saved game"),
    ("]" * 99 + "[" * 10**6, "line 1, column 1: not JSON: expecting value at ']]]"),
    ("[" + "9" * 10**6 + "]", "an integer of more than 100 digits"),
    (
        TEXT.replace('"version": 1', '"version": 1' + "9" * 10**6 + ".0"),
        "of 1 or more, not Infinity",
    ),
    ('"' + r"\"" * 10**6, "the JSON is cut off"),
    (TEXT + " " * 2**22, "longer than max_bytes, which is 4194304"),
]


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=range(len(REFUSED)))
def test_anything_else_says_where_and_why(text, message):
    with pytest.raises(ParseError) as caught:
        load_game(text)
    assert message in str(caught.value)
    assert_one_short_line(caught.value)


def assert_one_short_line(error):
    assert str(error).isprintable()
    assert len(str(error)) < 250


def test_max_bytes_counts_bytes_and_is_itself_allowed():
    assert load_game(TEXT, max_bytes=len(TEXT)) == GAME
    for text in "\ufeff" + TEXT, TEXT.encode() + b"  ":
        with pytest.raises(ParseError, match="max_bytes"):
            load_game(text, max_bytes=len(TEXT) + 1)


def test_brackets_and_digits_in_a_string_are_only_text():
    text = json.dumps({"type": "dealt", "note": '"[' * 99 + "1" * 200})
    assert loads(text, Event) == nostra.Dealt()


WORDS = st.sampled_from(["K1", "N3:older", "pass", "swap", "lead", "special", "over", "older", "7"])
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 13)
    | st.integers()
    | st.floats()
    | WORDS
    | st.text(),
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(st.text(), parts, max_size=3),
    max_leaves=6,
)


def attempt(read, *arguments):
    try:
        return read(*arguments)
    except ParseError as error:
        assert_one_short_line(error)
        return None


@st.composite
def damaged(draw, data):
    """The data with one part replaced, dropped or doubled."""
    data = copy.deepcopy(data)

    def places(part):
        for key in part if isinstance(part, dict) else range(len(part)):
            yield part, key
            if isinstance(part[key], dict | list):
                yield from places(part[key])

    everywhere = st.sampled_from(list(places(data)))
    (part, key), (other, other_key) = draw(everywhere), draw(everywhere)
    how = draw(st.sampled_from(["replace", "drop", "copy", "nudge"]))
    if how == "drop":
        del part[key]
    elif how == "nudge" and type(part[key]) is int:
        part[key] += draw(st.sampled_from([-1, 1]))
    else:
        part[key] = copy.deepcopy(other[other_key]) if how == "copy" else draw(JSON)
    return data


@MANY
@given(JSON | st.binary())
def test_arbitrary_input_raises_nothing_but_parse_errors(data):
    text = data if isinstance(data, bytes) else json.dumps(data)
    assert attempt(load_game, text) is None
    for kind in View, Event, Action, Move, Rules, tuple[Event, ...]:
        attempt(loads, text, kind)
        attempt(from_data, data, kind)


@MANY
@given(damaged(DATA), st.integers(0, len(TEXT)), st.integers(0, 9), st.binary(max_size=3))
def test_a_damaged_file_gives_a_possible_game_or_a_parse_error(data, at, length, noise):
    for text in json.dumps(data), TEXT.encode()[:at] + noise + TEXT.encode()[at + length :]:
        if game := attempt(load_game, text):
            assert game.is_over or game.view(game.to_act).legal_actions


@MANY
@given(testing.states(), st.sampled_from(VIEWERS), st.data())
def test_a_damaged_view_is_refused_or_usable(state, viewer, data):
    view = attempt(from_data, data.draw(damaged(to_data(nostra.view_of(state, viewer)))), View)
    if view:
        assert render(view)
        with suppress(nostra.NostraError):
            assert nostra.view_of(nostra.sample_state(view, Random(1)), view.viewer) == view
        for bot in random_bot, heuristic_bot, SearchBot(iterations=2):
            with suppress(nostra.NostraError):
                assert bot(view, Random(1)) in view.legal_actions


@MANY
@given(damaged(to_data(GAME.events(0))))
def test_damaged_events_are_refused_or_can_be_told(data):
    for event in attempt(from_data, data, tuple[Event, ...]) or ():
        assert describe(event)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"is_over": True}, "the fields phase, is_over and result contradict each other"),
        ({"to_act": None}, "needs a leader and a player to act"),
        ({"phase": "draw"}, "a player must be to act"),
        ({"special_pile_size": 5}, "this view is impossible: special_pile_size is out of order"),
        ({"hand": ["K5", "K4", "N1"]}, "this view is impossible: hand is out of order"),
        ({"to_act": 1}, "the turn or the cards on the table do not fit phase lead"),
    ],
)
def test_an_impossible_view_is_refused(changes, message):
    with pytest.raises(ParseError, match=message):
        from_data(to_data(nostra.Game.new(seed=7).view(0)) | changes, View)
