"""The referee and the pad agree with real games, and the pad refuses just what cannot have been."""

import json
import pickle
from contextlib import suppress
from itertools import product
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import nostra
from nostra import Card, Game, Pad, PadError, PadReason, Play, Rules, Special, judge, testing
from nostra._pad import pad as pad_module
from nostra._pad.entry import entry_of
from nostra._pad.judging import events_in
from nostra._pad.playing import play_to_the_verdict
from nostra.json import load_pad, save_pad, schema
from nostra.text import describe, read_language

from ..support import ROOT, A, B, after, moves, moves_at, puzzle, tokens
from .test_rounds import as_entry

seeds = st.integers(0, 2**32)


def random_rounds(game, rng):
    """Play at random, and yield each round's entry, with the game after it and its verdict."""
    told = 0
    while (player := game.to_act) is not None:
        game = game.play(player, rng.choice(game.view(player).legal_actions))
        events = game.events(None, since=told)
        for played in nostra.rounds_of(events):
            told += len(events)
            yield as_entry(played), game, played.ended


@settings(max_examples=150)
@given(testing.rules(), seeds)
def test_a_pad_has_the_spectators_view_after_each_round(rules, seed):
    first = Game.new(seed=seed, rules=rules)
    pad, verdicts = Pad.new(first.to_act, rules=rules), []
    assert pad.view == first.view(None)
    for entry, game, ended in random_rounds(first, Random(seed)):
        before, pad = pad, pad.record(**entry)
        verdicts.append(ended)
        assert pad.view == game.view(None)
        assert pad.rounds == tuple(verdicts)
        assert pad.undo() == before
    unknown = nostra.Passed, nostra.RolledOff
    seen = [e for e in game.events(None, since=len(first.events(None))) if type(e) not in unknown]
    assert sorted(map(repr, pad.events)) == sorted(map(repr, seen))
    assert load_pad(save_pad(pad)) == pickle.loads(pickle.dumps(pad)) == pad
    Draft202012Validator(schema(Pad)).validate(json.loads(save_pad(pad)))


@given(testing.rules(), seeds)
def test_judge_gives_each_verdict_of_a_game_with_its_own_points(rules, seed):
    for entry, _, ended in random_rounds(Game.new(seed=seed, rules=rules), Random(seed)):
        points = tuple(sum(card.age for card in won) for won in ended.won)
        assert judge(**entry, rules=rules) == attrs.evolve(ended, round=1, scores=points)


def next_rounds(states):
    """Each way to put cards down in the round that these states start, with where it leads."""
    found = {}
    ahead = [(state, (None, None), (None, None), None, None) for state in states]
    while ahead:
        state, plays, specials, counts, pips = ahead.pop()
        if state.is_over or (state.phase == "lead" and any(plays)):
            found.setdefault((plays, specials, counts, pips), set()).add(state)
            continue
        for move in moves_at(state):
            entry = [list(plays), list(specials), counts, pips]
            match move:
                case Play():
                    entry[0][state.to_act] = move
                case nostra.PlaySpecial(special):
                    entry[1][state.to_act] = special
                case nostra.RollOff(a, b):
                    entry[2] = A if a > b else B
                case nostra.Roll(rolled):
                    entry[3] = rolled
            ahead.append((nostra.apply(state, move), *map(tuple, entry[:2]), *entry[2:]))
    return found


@pytest.mark.parametrize("seed", range(6))
def test_a_pad_takes_just_the_rounds_that_some_real_game_could_have(seed):
    specials = {"plus_cards": 1, "minus_cards": 0, "swap_cards": 1 + seed % 2}
    rules, rng = Rules(brothers=3, hand_size=1, die_faces=2, max_rounds=7, **specials), Random(seed)

    def choose(pads):
        # Specials make the most of what is known, so they are played where they can be.
        return max(rng.sample(list(pads), min(len(pads), 3)), key=lambda e: sum(map(bool, e[1])))

    compare_with_every_real_game(rules, choose)


@pytest.mark.parametrize("seed", range(4))
def test_a_pad_does_so_after_a_lost_contest_has_shown_a_special_too(seed):
    specials = {"plus_cards": 2, "minus_cards": 0, "swap_cards": 2}
    rules, rng = Rules(brothers=3, hand_size=1, die_faces=2, max_rounds=5, **specials), Random(seed)

    def towards_a_contest(pad):
        seats = pad.view.seats
        known = sum(len(seat.known_specials) for seat in seats)
        return not pad.view.is_over, known, sum(seat.special_count > 0 for seat in seats)

    def choose(pads):
        return max(rng.sample(list(pads), len(pads)), key=lambda e: towards_a_contest(pads[e]))

    views = compare_with_every_real_game(rules, choose)
    seats = [seat for view in views for seat in view.seats]
    assert any(seat.special_count == len(seat.known_specials) == 1 for seat in seats)


def compare_with_every_real_game(rules, choose):
    """Follow every game that fits the rounds so far, with all its secrets.

    `choose` picks the next round from those that the pad takes. Return the view before each round.
    """
    views = []
    states = {nostra.initial_state(rules)}
    while not any(state.to_act for state in states):
        states = {nostra.apply(state, move) for state in states for move in moves_at(state)}
    states, pad = {state for state in states if state.leader is A}, Pad.new(A, rules=rules)
    plays = [Play(card, claim) for card in rules.deck for claim in nostra.Claim]
    pairs = [list(product(each, repeat=2)) for each in (plays, (None, Special.PLUS, Special.SWAP))]
    while not pad.view.is_over:
        possible, taken = next_rounds(states), {}
        for entry in product(*pairs, (None, A, B), (None, 1, 2)):
            with suppress(PadError):
                taken[entry] = pad.record(
                    entry[0], specials=entry[1], counts=entry[2], pips=entry[3]
                )
        assert taken.keys() == possible.keys()
        for player in A, B:
            put_down = {each for e in taken for each in (e[0][player].card, e[1][player]) if each}
            assert set(pad.playable(player)) == put_down
        views.append(pad.view)
        entry = choose(taken)
        pad, states = taken[entry], possible[entry]
    assert pad.playable(A) == ()
    return views


def recorded(*rounds, **rules):
    pad = Pad.new(A, rules=Rules(**rules))
    for plays in rounds:
        pad = pad.record(moves(plays))
    return pad


WON, WRONG, BACK = "K7:older N3:older", "K7:younger N3:older", "K8:older N9:older"
BOTH_HOLD_ONE = WON, BACK
REFUSALS = [
    (recorded(WON, max_rounds=1), "K1 K2", {}, "game_over", None, None),
    (recorded(brothers=3), "K1 K4", {}, "not_in_game", B, "K4"),
    (recorded(plus_cards=0), "K1 K2", {"specials": ("plus", None)}, "not_in_game", A, "plus"),
    (recorded(), "K1 K1", {}, "played_by_both", B, "K1"),
    (recorded(WON), "K1 N3", {}, "already_won", B, "N3"),
    (recorded(WRONG), "N3 K1", {}, "with_other_player", A, "N3"),
    (recorded(), "K1 K2", {"specials": ("swap", None)}, "special_not_held", A, "swap"),
    (
        recorded(*BOTH_HOLD_ONE),
        "K1 K2",
        {"specials": ("swap", "plus")},
        "needs_contest",
        None,
        None,
    ),
    (recorded(WON), "K1 K2", {"specials": (None, "swap"), "counts": B}, "no_contest", B, None),
    (recorded(WON), "K1 K2", {"specials": (None, "minus")}, "needs_roll", B, "minus"),
    (recorded(WON), "K1 K2", {"specials": (None, "swap"), "pips": 2}, "no_roll", B, "swap"),
    (recorded(WON), "K1 K2", {"specials": (None, "plus"), "pips": 7}, "no_such_roll", B, "plus"),
]
LANGUAGES = "en", "de", read_language((ROOT / "examples/french.toml").read_bytes())


@pytest.mark.parametrize(("pad", "cards", "more", "reason", "player", "card"), REFUSALS)
def test_a_refusal_names_its_cause_in_any_language(pad, cards, more, reason, player, card):
    before = save_pad(pad)
    with pytest.raises(PadError) as caught:
        pad.record([Play(Card.parse(token), "older") for token in cards.split()], **more)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.reason, error.player, error.card and str(error.card)) == (reason, player, card)
    assert len({describe(error, language=language) for language in LANGUAGES} | {str(error)}) == 4
    assert save_pad(pad) == before


def test_every_reason_is_tried():
    assert {reason for *_, reason, _, _ in REFUSALS} == set(PadReason)


def test_a_refusal_speaks_to_the_player():
    error = PadError(PadReason.WITH_OTHER_PLAYER, A, Card(3, "noble"))
    assert describe(error, names=("Ann", "Bo")) == "Noble 3 can only be with Bo."
    assert describe(error, you=B, language="de") == "Nur du kannst Adel 3 haben."


def test_a_refusal_that_lacks_its_card_is_not_put_into_words():
    with pytest.raises(nostra.InvalidValueError, match="already_won, also give the player and"):
        describe(PadError(PadReason.ALREADY_WON))


def test_two_players_cannot_both_hold_the_last_copy_of_a_special():
    pad = recorded(WON).record(moves("K1:older K2:younger"), specials=(None, "swap"))
    pad = pad.record(moves("K4:older K5:older")).record(moves("K11:older K10:older"))
    with pytest.raises(PadError, match="only one player can have played swap"):
        pad.record(moves("N11:older N12:older"), specials=("swap", "swap"), counts=A)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"specials": ("plus", "swap")}, "counts is missing"),
        ({"counts": A}, "counts is not needed"),
        ({"specials": ("plus", "swap"), "counts": A}, "pips is missing"),
        ({"specials": ("plus", "swap"), "counts": B, "pips": 1}, "pips is not needed"),
        ({"specials": ("plus", None), "pips": 3, "rules": Rules(die_faces=2)}, "pips must be"),
        ({"specials": ("swap", "swap"), "rules": Rules(swap_cards=1)}, "only one player"),
        ({"specials": ("plus",)}, "specials must be a pair"),
    ],
)
def test_judge_names_an_argument_that_is_missing_or_not_needed(arguments, message):
    with pytest.raises(nostra.InvalidValueError, match=message):
        judge(moves(WON), **arguments)


def test_a_play_must_be_a_play():
    with pytest.raises(TypeError, match="each of plays must be a Play, not Pass"):
        judge(moves("K7:older pass"))


def test_a_pad_offers_a_known_brother_only_to_his_owner():
    pad = recorded("K2:younger N1:older", brothers=2)
    assert [tokens(pad.playable(player)) for player in (A, B)] == ["K1 N2 K2", "N1 K1 N2"]
    assert repr(pad) == "<Pad round 2, lead, B to act, 0:0>"


def test_an_empty_pad_has_nothing_to_undo():
    with pytest.raises(nostra.InvalidValueError, match="no round to undo"):
        Pad.new(A).undo()


def test_a_pad_has_a_last_line(monkeypatch):
    monkeypatch.setattr(pad_module, "MAX_ROUNDS", 2)
    with pytest.raises(nostra.InvalidValueError, match="at most 2 rounds"):
        recorded(WRONG, WRONG, WRONG)


SAVED = json.loads(save_pad(recorded(WON)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "nostra-game"}, "format: expected 'nostra-pad'"),
        ({"version": 2, "rounds": 0}, "upgrade nostra"),
        ({"rounds": SAVED["rounds"] * 2}, r"rounds\[1\]: A cannot have played K7"),
        ({"rounds": [{"plays": ["pass", "K1:older"]}]}, r"plays\[0\]: expected a brother with a"),
        ({"rounds": [SAVED["rounds"][0] | {"pip": 1}]}, "did you mean 'pips'"),
    ],
)
def test_a_bad_file_names_its_fault(change, message):
    with pytest.raises(nostra.ParseError, match=message):
        load_pad(json.dumps(SAVED | change))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pad_reads_as_windows_saves_it(encoding):
    saved = json.dumps(SAVED, indent=2).replace("\n", "\r\n").encode(encoding)
    assert load_pad(saved) == recorded(WON)


@pytest.mark.parametrize(
    "dice",
    [{}, {"specials": ("plus", None), "pips": 2}, {"specials": ("plus", "swap"), "counts": B}],
)
def test_a_round_that_is_explained_ends_as_it_is_judged(dice):
    plays = moves("K7:older N9:older")
    entry = entry_of(
        plays, dice.get("specials", (None, None)), dice.get("counts"), dice.get("pips")
    )
    assert nostra.judge(plays, **dice) in events_in(nostra.STANDARD, entry)


def test_a_round_that_is_played_to_the_verdict_stops_before_the_draws():
    entry = entry_of(moves("N1:younger K1:younger"), (None, None), None, None)
    assert play_to_the_verdict(puzzle(), entry) == after(puzzle(), "N1:younger K1:younger")
