"""`nostra.text`, in both languages."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nostra
from nostra import Game, ParseError, testing
from nostra.text import describe, parse_action, percent, render

from ..support import VIEWERS, A, B, after, moves, puzzle

LANGUAGES = pytest.mark.parametrize("language", ["en", "de"])


@given(testing.games(finished=True), st.sampled_from(VIEWERS))
def test_everything_has_one_line_in_each_language(game, viewer):
    for thing in (
        *game.events(viewer),
        game.result,
        *nostra.Reason,
        *nostra.Special,
        game.rules.deck[-1],
    ):
        en, de = describe(thing), describe(thing, language="de")
        assert en != de
        assert len(en.splitlines()) == len(de.splitlines()) == 1
        assert en.isascii()


@pytest.mark.parametrize(
    ("rules", "played", "english"),
    [
        (
            {},
            "K2:older K1:older pass",
            "Ann's brother is older, 2 to 1. Ann is right and wins King 1 and King 2. "
            "Score: Ann 3, Bo 0.",
        ),
        (
            {},
            "N1:younger K1:older pass",
            "Both are 1, and Bo's king is older than the noble. "
            "Both are right: Ann wins Noble 1, Bo wins King 1. Score: Ann 1, Bo 1.",
        ),
        (
            {},
            "K2:older K3:older plus roll:1",
            "Dead heat: both are 3 in the same robe. "
            "Both are wrong: Ann shuffles King 2 back, Bo King 3. Score: Ann 0, Bo 0.",
        ),
        (
            {"dead_heat": "printed_age"},
            "K2:older K3:older plus roll:1",
            "Both are 3 in the same robe, and Bo's printed age is higher. "
            "Bo is right and wins King 2 and King 3. Score: Ann 0, Bo 5.",
        ),
        (
            {"max_rounds": 1},
            "K2:older K3:older pass",
            "The last round is over. Bo wins the game, 5 to 0.",
        ),
        (
            {"max_rounds": 1},
            "N1:younger K1:older pass",
            "The last round is over. The game is drawn, 1 to 1.",
        ),
        ({}, "forfeit:A", "Ann forfeits. Bo wins the game."),
    ],
)
def test_verdicts_and_results_say_why(rules, played, english):
    log = Game.replay(moves(played), start=puzzle(("plus", ""), rules=rules)).events(None)
    *_, last = (event for event in log if isinstance(event, nostra.RoundEnded | nostra.GameEnded))
    assert describe(last, names=("Ann", "Bo")) == english


def test_render_shows_the_table_from_the_viewers_side():
    state = after(
        puzzle(("plus", "swap"), special_discard="minus", known_cards=("N3", "")), "N1:older"
    )
    assert render(nostra.view_of(state, B), language="de", names=("Ann", "Bo")).splitlines() == [
        "Runde 1. Bo antwortet.",
        "Sonderkartenstapel: 3   Neutraler Ablagestapel: Minus",
        "Ann (Spielführer)",
        "  Punkte          0",
        "  Nachziehstapel  1",
        "  Bekannt         A3",
        "  Hand            ?",
        "  Sonderkarten    ?",
        "  Tisch           ? „älter“",
        "Bo",
        "  Punkte          0",
        "  Nachziehstapel  1",
        "  Hand            K1 K3",
        "  Sonderkarten    Tausch",
    ]
    assert 'N1 "older" Plus' in render(nostra.view_of(after(state, "K1:older plus"), None))


@LANGUAGES
@given(testing.states(), st.sampled_from(VIEWERS), st.text(st.characters(), max_size=300))
def test_any_name_stays_text_in_any_phase(language, state, viewer, name):
    view = nostra.view_of(state, viewer)
    picture = render(view, language=language, names=(name + "\x1b[2J\n{a}\u202e\ud800", "B"))
    assert len(picture.splitlines()) == len(render(view, language=language).splitlines())
    assert not {unicodedata.category(letter) for letter in picture.replace("\n", "")} & {"Cc", "Cs"}
    assert "\u202e" not in picture


def test_a_name_is_cut_at_200_characters():
    assert describe(nostra.Passed(A), names=("x" * 10**6, "")) == "x" * 199 + "… passes."
    assert describe(nostra.Passed(A), names=("x" * 200, "")) == "x" * 200 + " passes."


@pytest.mark.parametrize(
    ("token", "typed"),
    [
        (
            "K7:older",
            [
                "k7 older",
                "  K7 : OLDER\n",
                "7K o",
                "k7o",
                "K7 älter",
                "K7 A\u0308LTER",
                "k7:aelter",
                "König 7, ä",
                'K7 "older"',
                "K7 „älter“",
                "older K7",
                "play K7, is older",
                "konig 7 alter",
                "\ufeffK-7 (older).",
            ],
        ),
        ("N3:younger", ["A3 jünger", "a3 juenger", "3N y", "3a:j", "noble 3 younger", "N3\u00a0y"]),
        ("swap", ["Tausch", " SWAP "]),
        ("plus", ["plus lebensjahre"]),
        ("pass", ["passen", "Pass"]),
    ],
)
def test_parse_action_reads_what_people_type(token, typed):
    assert {str(parse_action(text)) for text in typed} == {token}


@LANGUAGES
def test_parse_action_reads_tokens_and_descriptions(language):
    for action in nostra.ACTIONS:
        assert (
            parse_action(str(action)) == parse_action(describe(action, language=language)) == action
        )


@pytest.mark.parametrize(
    ("typed", "english", "german"),
    [
        ("K7", "needs a claim", "fehlt die Aussage"),
        ("K13 older", "the ages are 1 to 12", "zwischen 1 und 12"),
        ("K0 older", "the ages are 1 to 12", "zwischen 1 und 12"),
        ("no 7", "is not an action", "ist kein Zug"),
        ("draw:N3", "is not an action", "ist kein Zug"),
        ("", "is not an action", "ist kein Zug"),
        pytest.param("K" + "7" * 10**6, "is not an action", "ist kein Zug", id="huge"),
    ],
)
def test_a_typo_gets_a_short_hint_in_the_chosen_language(typed, english, german):
    for language, hint in ("en", english), ("de", german):
        with pytest.raises(ParseError, match=hint) as caught:
            parse_action(typed, language=language)
        assert len(str(caught.value)) < 200


@pytest.mark.parametrize(
    ("probability", "whole"), [(0, 0), (0.001, 1), (0.254, 25), (0.999, 99), (1.0, 100)]
)
def test_only_what_is_certain_reads_0_or_100_percent(probability, whole):
    assert percent(probability) == whole


@pytest.mark.parametrize("number", [-0.1, 50, float("nan")])
def test_a_percentage_needs_a_probability(number):
    with pytest.raises(nostra.InvalidValueError, match="probability must be from 0 to 1"):
        percent(number)
