"""Position lines, and games that start at them."""

import re
import shlex
from contextlib import suppress
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import given

import nostra
from nostra import Game, ParseError, format_state, parse_state, testing
from nostra.bots import play_game, random_bot
from nostra.json import load_game, save_game

from ..spec import tie
from ..support import ROOT, VIEWERS, A, after, puzzle, states_of

LINE = "R1A_N1K2.N3.0.Plus-Swap_K3-K1.N2.0.Minus_Plus_K2Older.K3Older.Pass_brothers-3.hand-size-2"


def test_the_form_stays_for_good():
    known = {"known_cards": ("", "K1"), "known_specials": ("swap", "")}
    start = puzzle(("plus swap", "minus"), special_discard="plus", **known)
    assert format_state(after(start, "K2:older K3:older pass")) == LINE
    assert parse_state(f"\ufeff {LINE.upper()}\r\n") == parse_state(LINE.lower())
    (documented,) = re.findall(
        r"^R\d\w_.*", (ROOT / "docs/reference/positions.md").read_text("utf-8"), re.M
    )
    assert format_state(parse_state(documented)) == documented


@given(testing.games(finished=True))
def test_every_state_with_a_player_to_act_comes_back_and_starts_a_game(game):
    for state in states_of(game):
        if state.to_act is None:
            with pytest.raises(nostra.InvalidValueError, match="must be to act"):
                format_state(state)
            continue
        line = format_state(state)
        assert parse_state(line) == state
        assert line == quote(line, safe="") == shlex.quote(line)
        started = Game.new(start=state)
        assert started.state == state
        assert started.step == 0
        assert load_game(save_game(started)) == started


def test_the_longest_standard_line_has_at_most_160_characters():
    deck = nostra.STANDARD.deck
    a, b = deck[::2], deck[1::2]
    start = nostra.position(
        hands=(a[-3:], b[-3:]),
        draw_piles=(a[:-3], b[:-3]),
        won=("", ""),
        leader=A,
        specials=("plus plus minus", "minus swap swap"),
        known_cards=(a[:-1], b[:-1]),
        known_specials=("plus", "swap"),
        round=10**15,
    )
    assert 130 < len(format_state(after(start, "N12:younger K12:younger pass minus"))) <= 160


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("R1A", "1A", "round: expected R"),
        ("R1A", "R0A", "round: its number must be from 1"),
        ("N1K2.N3.0.", "N1K2.N3.", "A's cards: expected hand, draw pile"),
        ("N1K2", "K2N1", "A's cards: write this as N1K2.N3"),
        ("N1K2", "N1K13", "A's cards: 'k13' is not a card"),
        ("Minus", "Times", "B's cards: 'times' is not a pile"),
        ("N1K2", "N1N1", "the cards: .*missing: K2; too many: N1"),
        ("_Plus_", "_PlusPlus_", "the cards: there are more specials"),
        ("K2Older", "K1Older", "actions: K1 is not in A's hand"),
        ("Pass", "Pass.Pass", "actions: a player must still be to act .* but pass is its last"),
        ("Pass", "Forfeit:A", "actions: .* but forfeit:A is its last"),
        ("brothers-3", "brothers-13", "house rules: brothers must be from 1 to 12"),
        ("brothers-3", "brothers-x", "house rules: brothers must be an integer"),
        ("brothers-3", "sisters-3", "house rules: 'sisters_3' is not a rule"),
        ("size-2", "size-2.die-faces-6", "house rules: write this as brothers-3.hand-size-2$"),
        ("_", "/", "is not a position: expected round, A's cards"),
        ("K2", "\u212a2", "is not a position"),
        ("0", "0" * 999, "at most 1000 characters"),
    ],
)
def test_a_bad_line_names_the_part(old, new, message):
    with pytest.raises(ParseError, match=message):
        parse_state(LINE.replace(old, new))


def test_house_rules_that_are_the_standard_must_be_left_out():
    line = format_state(Game.new(seed=7).state)
    with pytest.raises(ParseError, match="house rules: this part must be left out"):
        parse_state(f"{line}_die-faces-6")


def test_a_line_keeps_the_known_twin_of_a_special_that_is_played():
    start = puzzle(("plus plus", "swap"), known_specials=("plus plus", ""))
    state = after(start, "N1:older K1:older plus")
    assert state.seats[0].known_specials == ("plus",)
    assert parse_state(format_state(state)) == state


def test_a_mutated_line_is_refused_or_satisfies_the_invariant():
    rng, accepted = Random(0), 0
    rules = [nostra.Rules(brothers=4, special_window=window) for window in nostra.SpecialWindow]
    games = [play_game([random_bot] * 2, seed=n, rules=rules[n % 2]) for n in range(20)]
    lines = [format_state(s) for game in games for s in states_of(game) if s.to_act]
    tokens = r"[NK]\d+|[A-Z][a-z]+|."
    for _ in range(20_000):
        parts = re.findall(tokens, line := rng.choice(lines))
        for _ in range(rng.randint(1, 2)):
            i, j = rng.randrange(len(parts)), rng.randrange(len(parts))
            stranger = rng.choice(re.findall(tokens, rng.choice(lines)))
            parts[i], parts[j] = rng.choice(
                [(parts[j], parts[i]), (stranger, parts[j]), ("", parts[j])]
            )
        with suppress(ParseError):
            state = parse_state(text := "".join(parts))
            assert tie.satisfies_invariant(tie.written_state(state)) == (True,), text
            assert format_state(state).lower() == text.lower()
            accepted += text != line
    assert accepted > 100


@pytest.mark.parametrize("window", ["open", "sealed"])
@pytest.mark.parametrize("played", ["N1:older", "N1:older K1:older plus", "N1:older K1:older pass"])
def test_the_log_of_a_start_in_mid_round_lays_the_table(window, played):
    start = puzzle(("plus", "swap"), rules={"special_window": window})
    whole = Game.replay(map(nostra.parse_move, played.split()), start=start)
    for viewer in VIEWERS:
        assert Game.new(start=whole.state).events(viewer) == whole.events(viewer)
