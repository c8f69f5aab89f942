"""A brief and a recap are plain sentences, and enough to play by."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nostra
from nostra import Game, Play, Special, testing
from nostra.text import brief, describe, parse_action, read_language, recap

from ..support import ROOT, VIEWERS, A, B, after, moves, puzzle

FRENCH = read_language((ROOT / "examples/french.toml").read_bytes())
LANGUAGES = st.sampled_from(["en", "de", FRENCH])
NAMES = "Ann", "Bo"


def is_plain(text):
    """Words, numbers and a sentence's own punctuation, but no token such as K7."""
    words = re.sub(r"(?<=\w)['’-](?=[^\W\d])|[.,:;]( |$)", " ", text).split()  # noqa: RUF001
    return (
        text.endswith(".") and "\n" not in text and all(w.isalpha() or w.isdecimal() for w in words)
    )


@given(testing.states(), st.sampled_from(VIEWERS), LANGUAGES)
def test_a_brief_is_plain(state, viewer, language):
    for view in nostra.view_of(state, viewer), nostra.open_view(state, viewer):
        assert is_plain(brief(view, language=language, names=NAMES, you=viewer))


@given(testing.games(finished=True), st.sampled_from(VIEWERS), LANGUAGES)
def test_a_recap_is_plain_and_the_same_for_every_viewer(game, you, language):
    for index, event in enumerate(game.events(None)):
        if isinstance(event, nostra.RoundEnded):
            (told,) = {
                recap(game.events(viewer)[: index + 1], language=language, names=NAMES, you=you)
                for viewer in VIEWERS
            }
            assert is_plain(told)


@settings(max_examples=200)
@given(testing.states().filter(lambda state: state.to_act))
def test_a_listener_hears_just_the_actions_that_are_open(state):
    view = nostra.view_of(state, state.to_act)
    said = brief(view, you=view.viewer)
    if choice := re.search(r"Play (.*), or pass\.$", said):
        heard = [*re.split(", | or ", choice[1]), "pass"]
    else:
        assert said.endswith("claim older or younger.")
        held = re.findall(r"(?:King|Noble) \d+", re.search(r"You hold [^.]*", said)[0])
        heard = [f"{card} {claim}" for card in held for claim in nostra.Claim]
    assert tuple(map(parse_action, heard)) == view.legal_actions


@given(testing.states(), st.sampled_from(VIEWERS))
def test_a_brief_names_each_brother_in_play_that_the_viewer_can_place(state, viewer):
    view = nostra.view_of(state, viewer)
    placed = {*view.hand, *(card for s in view.seats for card in (*s.known_cards, s.card) if card)}
    named = re.findall(r"(?:King|Noble) \d+", brief(view))
    assert sorted(named) == ([] if view.is_over else sorted(map(describe, placed)))


def test_a_follower_hears_the_claim_and_not_the_card():
    start = puzzle(("plus swap", "minus"), known_cards=("K2", ""), rules={"max_rounds": 3})
    assert brief(nostra.view_of(after(start, "N1:older"), B), names=NAMES, you=B) == (
        "Round 1 of 3. Score: you 0, Ann 0. 6 brothers are still to be won. "
        "Ann holds 2 specials. Ann is known to have King 2. "
        "You hold King 1, King 3 and Minus. Ann plays a brother face down and claims older. "
        "You follow. Name a brother, and claim older or younger."
    )


@pytest.mark.parametrize(("window", "is_heard"), [("open", True), ("sealed", False)])
def test_a_brief_tells_a_special_on_the_table_unless_it_is_sealed(window, is_heard):
    start = puzzle(("swap", "minus"), rules={"special_window": window})
    said = brief(nostra.view_of(after(start, "N1:older K1:older swap"), B), you=B)
    assert ("A plays the special Swap." in said) == is_heard
    assert ("Specials are chosen in secret." in said) != is_heard
    assert said.endswith("You may play a special. Play Minus, or pass.")


def test_a_brief_asks_no_listener_to_take_anothers_turn():
    assert brief(Game.new(seed=7).view(A), you=B).endswith("A leads.")


def test_a_recap_tells_the_contest_and_an_age_below_zero_in_words():
    played = moves("N1:younger K3:older minus swap rolloff:6-2 roll:4")
    log = Game.replay(played, start=puzzle(([Special.MINUS], "swap"))).events(None)
    assert recap(log, names=NAMES, you=A) == (
        "Round 1. You play Noble 1 and claim younger. Bo plays King 3 and claims older. "
        "You play the special Minus. Bo plays the special Swap. "
        "Roll-off: you roll 6, Bo rolls 2. Your special counts. Bo takes the special Swap back. "
        "You roll 4 for Minus: your brother's age is now minus 3. "
        "Bo's brother is older, 3 to minus 3. You are both right: you win Noble 1, Bo wins King 3. "
        "Score: you 1, Bo 3."
    )


def test_a_recap_names_the_brothers_as_they_were_played_before_a_swap():
    log = Game.replay(moves("K2:older K3:older swap"), start=puzzle(("swap", ""))).events(None)
    assert "A plays King 2 and claims older. B plays King 3" in recap(log)


def test_a_recap_needs_a_finished_round():
    game = Game.new(seed=7)
    with pytest.raises(nostra.InvalidValueError, match="no round is finished"):
        recap(game.play(A, Play(game.view(A).hand[0], "older")).events(A))
