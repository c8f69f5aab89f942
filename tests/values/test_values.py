"""Values, their tokens and reprs, and wrong arguments."""

import copy
import inspect
import pickle
from random import Random

import attrs
import numpy as np
import pytest

import nostra
from nostra import Card, Game, InvalidValueError, ParseError, Play, Player, Rules, bots, svg, text
from nostra._storage.shared import maker
from nostra._values.extras import needs_extra

from ..support import ALL_MOVES, A, B, after, puzzle, python, tokens

K7, PASS, STATE, RNG = Card(7, "king"), nostra.Pass(), puzzle(), Random(0)
GAME = Game.new(seed=7)
VIEW = GAME.view(A)


def test_m1_the_deck_is_twelve_brothers_in_two_robes():
    deck = nostra.STANDARD.deck
    assert tokens(deck) == " ".join(f"N{age} K{age}" for age in range(1, 13))
    assert sorted(Random(0).sample(deck, 24)) == list(deck)
    assert [Card.parse(f" {card} ".lower()) for card in deck] == list(deck)


def test_actions_are_numbered_for_good():
    plays = [f"{card}:{claim}" for card in nostra.STANDARD.deck for claim in ("older", "younger")]
    assert tokens(nostra.ACTIONS).split() == [*plays, "plus", "minus", "swap", "pass"]


def test_every_move_reads_back_and_no_two_are_one_dictionary_key():
    assert [nostra.parse_move(f"\t{move} ".swapcase()) for move in ALL_MOVES] == ALL_MOVES
    keys = [*ALL_MOVES, *nostra.Special, *nostra.STANDARD.deck, *Player]
    assert len(dict.fromkeys(keys)) == len(keys)


def test_players_are_truthy_and_print_as_letters():
    assert all(Player)
    assert A.other == B
    assert B.other == A
    assert f"{A}{B:>2}" == "A B"
    assert str(B) == "B"
    assert "ab"[B] == "b"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Play(K7, "older"), "Play(K7, Claim.OLDER)"),
        (nostra.Forfeit(0), "Forfeit(Player.A)"),
        (Rules(), "Rules()"),
        (Rules(brothers=3, clamp_ages=True), "Rules(clamp_ages=True, brothers=3)"),
        (nostra.initial_state(), "<State round 1, deal, 0:0>"),
        (GAME, "<Game step 0, round 1, lead, A to act, 0:0>"),
        (VIEW, "<View for A: round 1, lead, A to act, 0:0, holding N1 K4 K5>"),
        (bots.Report((), (0.5,), (0, 0), (0, 0), ((), ())), "<Report on 0 actions>"),
        (GAME.view(None), "<View for a spectator: round 1, lead, A to act, 0:0>"),
    ],
)
def test_a_repr_is_one_short_line_with_no_secret(value, expected):
    assert repr(value) == expected


VALUES = [
    K7,
    Rules(),
    STATE,
    STATE.seats[A],
    VIEW,
    VIEW.seats[A],
    GAME,
    Play(K7, "older"),
    *GAME.forfeit(A).events(A),
]


@pytest.mark.parametrize("value", VALUES)
def test_values_are_frozen_and_survive_copying(value):
    for clone in copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value)):
        assert clone == value
        assert hash(clone) == hash(value)
    for name in [field.name for field in attrs.fields(type(value))] + ["extra"]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


def test_errors_survive_pickling_and_are_value_errors():
    errors = [
        nostra.IllegalMoveError("no", nostra.Reason.STALE),
        ParseError("no"),
        InvalidValueError("no"),
    ]
    for error in errors:
        clone = pickle.loads(pickle.dumps(error))
        assert type(clone) is type(error)
        assert str(clone) == "no"
        assert vars(clone) == vars(error)
        assert isinstance(clone, nostra.NostraError)
        assert isinstance(clone, ValueError)


def test_numpy_integers_count_as_integers():
    seven, zero = np.int64(7), np.uint8(0)
    game = Game.new(seed=seven, rules=Rules(hand_size=np.int8(3)))
    assert game == GAME
    assert type(game.seed) is int
    assert type(game.rules.hand_size) is int
    assert game.view(zero) == VIEW
    assert game.play(zero, VIEW.legal_actions[0], step=zero).events(zero, since=seven)
    assert Card(seven, "king") == K7
    assert type(nostra.Roll(np.int8(2)).pips) is int
    assert text.percent(np.int8(1)) == 100
    assert Rules(max_rounds=seven).max_rounds == puzzle(round=seven, leader=zero).round == 7


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        ('Play("K7", "older")', TypeError, "card must be a Card, not str"),
        (
            'Play(K7, "oldest")',
            InvalidValueError,
            "claim must be 'older' or 'younger', not 'oldest'",
        ),
        ("Play(K7, 1)", TypeError, "claim must be a Claim ('older' or 'younger'), not int"),
        (
            'PlaySpecial("x")',
            InvalidValueError,
            "special must be 'plus', 'minus' or 'swap', not 'x'",
        ),
        ('Card(13, "king")', InvalidValueError, "age must be from 1 to 12, not 13"),
        ('Card(0, "king")', InvalidValueError, "age must be from 1 to 12, not 0"),
        ('Card(7.0, "king")', TypeError, "age must be an integer, not float"),
        ('Card(7, "queen")', InvalidValueError, "robe must be 'noble' or 'king', not 'queen'"),
        ('Card.parse("K13")', ParseError, "'K13' is not a card"),
        ("Card.parse(7)", TypeError, "text must be a str, not int"),
        ('parse_move("rolloff:3-3")', ParseError, "'rolloff:3-3' is not a move"),
        ('parse_move("x" * 10**6)', ParseError, f"'{'x' * 39}... is not a move"),
        ("parse_move(None)", TypeError, "text must be a str, not None"),
        ("Roll(9)", InvalidValueError, "a die's number must be from 1 to 6, not 9"),
        ("Roll(0)", InvalidValueError, "a die's number must be from 1 to 6, not 0"),
        ("RollOff(3, 3)", InvalidValueError, "a roll-off needs two different numbers"),
        ('Forfeit("A")', TypeError, "player must be Player.A (0) or Player.B (1), not str"),
        ("Rules(hand_size=0)", InvalidValueError, "hand_size must be from 1 to 12, not 0"),
        ("Rules(hand_size=True)", TypeError, "hand_size must be an integer, not bool"),
        ("Rules(brothers=13)", InvalidValueError, "brothers must be from 1 to 12, not 13"),
        ("Rules(die_faces=1)", InvalidValueError, "die_faces must be from 2 to 6, not 1"),
        ("Rules(swap_cards=5)", InvalidValueError, "swap_cards must be from 0 to 4, not 5"),
        (
            "Rules(max_rounds=0)",
            InvalidValueError,
            "max_rounds must be from 1 to 1000000000000000,",
        ),
        ("Rules(clamp_ages=1)", TypeError, "clamp_ages must be a bool, not int"),
        (
            'Rules(dead_heat="x")',
            InvalidValueError,
            "dead_heat must be 'both_wrong' or 'printed_age'",
        ),
        (
            'Rules(special_window="x")',
            InvalidValueError,
            "special_window must be 'open' or 'sealed'",
        ),
        ("initial_state({})", TypeError, "rules must be a Rules, not dict"),
        (
            "position(hands=0, draw_piles=0, won=0, leader=0, rules=0)",
            TypeError,
            "rules must be a Rules",
        ),
        ("apply(GAME, PASS)", TypeError, "state must be a State, not Game"),
        ('apply(STATE, "pass")', TypeError, "move must be a move such as"),
        ("legal_actions(VIEW)", TypeError, "state must be a State, not View"),
        ("chance_outcomes(VIEW)", TypeError, "state must be a State, not View"),
        ("sample_chance(VIEW, RNG)", TypeError, "state must be a State, not View"),
        ("sample_chance(STATE, 7)", TypeError, "rng must be a random.Random, not int"),
        ("sample_state(STATE, RNG)", TypeError, "view must be a View, not State"),
        ("sample_state(VIEW, 7)", TypeError, "rng must be a random.Random, not int"),
        ("view_of(GAME, 0)", TypeError, "state must be a State, not Game"),
        ("events_of(GAME, PASS, 0)", TypeError, "state must be a State, not Game"),
        ("why_illegal(STATE, PASS)", TypeError, "view must be a View, not State"),
        ('why_illegal(VIEW, "pass")', TypeError, "action must be a move such as"),
        ("GAME.view(-1)", InvalidValueError, "viewer must be Player.A (0) or Player.B (1), not -1"),
        ("GAME.view(True)", TypeError, "viewer must be Player.A (0) or Player.B (1), not bool"),
        ("GAME.events(0, since=-1)", InvalidValueError, "since must be from 0 to 9, not -1"),
        (
            "GAME.play(None, PASS)",
            TypeError,
            "player must be Player.A (0) or Player.B (1), not None",
        ),
        ('GAME.play(1, "pass")', TypeError, "action must be a move such as"),
        ('GAME.play(0, PASS, step="0")', TypeError, "step must be an integer, not str"),
        ("Game.new(seed=True)", TypeError, "seed must be an integer, not bool"),
        ("Game.new(seed=-1)", InvalidValueError, "seed must be from 0 to 2**256 - 1, not -1"),
        (
            "Game.new(seed=2**256)",
            InvalidValueError,
            "seed must be from 0 to 2**256 - 1, not a huge",
        ),
        (
            "Game.new(seed=10**9999)",
            InvalidValueError,
            "seed must be from 0 to 2**256 - 1, not a huge",
        ),
        ("Game.new(start=GAME)", TypeError, "start must be a State, not Game"),
        (
            "Game.new(start=initial_state())",
            InvalidValueError,
            "start must be a state in which a player is to act",
        ),
        ("Game.new(start=STATE, rules=Rules())", InvalidValueError, "leave out the rules, or pass"),
        ("Game.new(start=STATE, rules=1)", TypeError, "rules must be a Rules, not int"),
        ('Game.replay("deal:N1")', TypeError, "moves must be an iterable of moves, not str"),
        ('Game.replay(["deal:N1"])', TypeError, "moves[0] must be a move such as"),
        ("text.describe(GAME)", TypeError, "thing must be an event, action, card"),
        ('text.describe("K13")', InvalidValueError, "thing must be an event, action, card"),
        (
            'text.describe(K7, language="fr")',
            InvalidValueError,
            "language must be 'en' or 'de', not 'fr'",
        ),
        ('text.describe(K7, names="AB")', TypeError, "names must be a pair"),
        ("text.describe(K7, names=(1, 2))", TypeError, "each name must be a str, not int"),
        ("text.render(STATE)", TypeError, "view must be a View, not State"),
        ('text.percent("half")', TypeError, "probability must be a number, not str"),
        ("text.percent(50)", InvalidValueError, "probability must be from 0 to 1, not '50'"),
        ("text.read_language(7)", TypeError, "text must be a str or bytes, not int"),
        ('text.read_language(" " * 10**7)', ParseError, "the text is longer than the limit"),
        (r'text.read_language(b"# \xe4 ")', ParseError, "byte 2: not utf-8 text"),
        ("text.parse_action(7)", TypeError, "text must be a str, not int"),
        ("bots.play_game(bots.random_bot)", TypeError, "bots must be a pair"),
        ("bots.play_game((1, 2))", TypeError, "each bot must be a callable"),
        ("bots.Program('node', seconds=0)", InvalidValueError, "seconds must be above 0"),
        ("bots.Program('node', seconds=float('nan'))", InvalidValueError, "seconds must be above"),
        ("bots.Program('node', seconds='1')", TypeError, "seconds must be a number"),
    ],
)
def test_a_wrong_argument_fails_where_it_is_passed(call, error, message):
    with pytest.raises(error) as caught:
        eval(call, {**vars(nostra), **globals(), "bots": bots, "text": text})
    assert str(caught.value).startswith(message)


def test_a_time_limit_may_be_a_fraction_of_a_second():
    assert bots.Program("node", seconds=0.5).seconds == 0.5


def test_checks_stay_under_python_o():
    program = "import nostra; nostra.apply(nostra.initial_state(), nostra.Pass())"
    assert "IllegalMoveError" in python("-OO", "-c", program).stderr
    assert "InvalidValueError" in python("-OO", "-c", "import nostra; nostra.Roll(9)").stderr


def test_importing_the_core_loads_only_attrs():
    program = """if True:
        import sys
        before = set(sys.modules)
        import nostra
        new = set(sys.modules) - before
        print(*sorted({name.split(".")[0] for name in new} - sys.stdlib_module_names))
        print(*(name for name in new if name.startswith("nostra.") and "._" not in name))"""
    assert python("-c", program).stdout == "attr attrs nostra\n\n"


def test_a_view_shows_the_scores_in_the_order_of_the_players():
    state = after(puzzle(), "K2:older K1:younger")
    assert ", 2:1" in repr(nostra.view_of(state, None))


def test_a_message_repeats_at_most_forty_characters_or_digits():
    for call, told in [
        (lambda: nostra.Roll(10**40 - 1), "9" * 40),
        (lambda: nostra.Roll(10**40), "a huge number"),
        (lambda: nostra.PlaySpecial("x" * 38), repr("x" * 38)),
        (lambda: nostra.PlaySpecial("x" * 39), "'" + "x" * 39 + "..."),
    ]:
        with pytest.raises(nostra.InvalidValueError) as caught:
            call()
        assert str(caught.value).endswith(f"not {told}")


def test_house_rules_are_read_as_people_type_them():
    typed = "Hand-Size = 2", "special_window=SEALED ", "clamp_ages=True", "max_rounds=none"
    assert Rules.parse(*typed) == Rules(hand_size=2, special_window="sealed", clamp_ages=True)


def test_the_last_setting_of_a_rule_counts():
    assert Rules.parse("brothers=2", "brothers=3") == Rules(brothers=3)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("bruthers=2", "there is no rule 'bruthers'; did you mean 'brothers'"),
        ("colour=red", "there is no rule 'colour'; choose from special_window, dead_heat"),
        ("brothers", "expected brothers=VALUE"),
        ("brothers=13", "brothers must be from 1 to 12, not 13"),
        ("brothers=many", "brothers must be an integer"),
        ("clamp_ages=1", "clamp_ages must be a bool"),
    ],
)
def test_a_setting_that_cannot_be_read_is_named(setting, words):
    with pytest.raises(nostra.ParseError, match=words):
        Rules.parse(setting)


def test_a_setting_must_be_a_string():
    with pytest.raises(TypeError, match="each setting must be a str, not list"):
        Rules.parse(["brothers=2"])


@pytest.mark.parametrize("option", [{"default": 0}, {"factory": list}, {"init": False}])
def test_a_quickly_made_class_cannot_have_a_default(option):
    kind = attrs.make_class("Longer", {"new": attrs.field(**option)}, frozen=True)
    with pytest.raises(TypeError, match="Longer has a default"):
        maker(kind)


def test_jupyter_gets_pictures():
    assert VIEW._repr_svg_() == svg.table(VIEW)
    opened = nostra.open_view(GAME.state)
    assert opened._repr_svg_() == svg.table(opened)
    assert K7._repr_svg_() == svg.card(K7)


def test_help_shows_the_arguments_of_a_move():
    assert list(inspect.signature(Play).parameters) == ["card", "claim"]


def test_a_remarks_hint_is_the_most_frequent_action_and_then_the_best():
    rare, worse, better, *_ = VIEW.legal_actions
    advice = (
        bots.Advice(rare, 0.7, 0.2),
        bots.Advice(worse, 0.5, 0.4),
        bots.Advice(better, 0.6, 0.4),
    )
    assert bots.Remark(0, A, rare, advice, 0.0, is_mistake=False).hint.action == better


def test_a_missing_extra_names_its_install_command():
    command = r'no_such_module.*pip install "\.\[batch\]"'
    with pytest.raises(ModuleNotFoundError, match=command), needs_extra("batch"):
        __import__("no_such_module")
