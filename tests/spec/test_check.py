"""`spec.check` gives one of three honest answers, and refuses a claim that it could misread."""

import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import reduce

import pytest

import nostra
from nostra import Card, Phase, Rules, Special, spec
from nostra._formulas import state as formulas
from nostra._prover.counterexample import WORDS
from nostra.spec import LEAD, NONE, OVER, A, And, B, If, Implies, Not, Or, _records, check

from ..support import POSIX, python

K12 = Card.parse("K12")


def no_points_at_the_first_lead(s):
    return Implies(And(s.round == 1, s.phase == LEAD), s.seats[A].score == 0)


def no_points_in_round_one(s):
    return Implies(And(s.round == 1, s.phase != OVER), s.seats[A].score == 0)


def last_events(refuted):
    before = reduce(nostra.apply, refuted.moves[:-1], nostra.initial_state(refuted.rules))
    return nostra.events_of(before, refuted.moves[-1], None)


TRUE = {
    "from the invariant": lambda s: s.seats[A].score <= 156,
    "by induction": no_points_in_round_one,
    "of a move": lambda s, t: t.seats[B].score >= s.seats[B].score,
    "no state lies in the middle of a move": lambda s: s.phase <= OVER,
    "a dead heat is no verdict of its own": lambda s: Implies(
        s.dead_heat, s.verdict == spec.BOTH_WRONG
    ),
    "a verdict is that of the last move only": lambda s, t: Implies(
        s.phase == spec.DRAW, And(t.verdict == NONE, Not(t.dead_heat))
    ),
    "piles": lambda s: And([Not(seat.hand.holds(seat.card)) for seat in s.seats]),
    "a total": lambda s: s.seats[A].won.total(lambda card: card.age) == s.seats[A].score,
    "a seat that depends on the state": lambda s: Implies(
        s.phase == spec.FOLLOW, s.seats[s.leader].card.size == 1
    ),
    "the follower": lambda s: Implies(s.phase == spec.FOLLOW, s.to_act == spec.other(s.leader)),
    "nobody has no cards and no opponent": lambda s: Implies(
        s.phase == spec.AGE_ROLL,
        And(s.seats[s.to_act].card.size == 0, spec.other(s.to_act) == spec.NOBODY),
    ),
    "a difference has no negative counts": lambda s: (
        s.seats[A].hand - s.seats[B].hand == s.seats[A].hand
    ),
    "counting kings": lambda s: s.undealt.total(lambda card: card.robe == "king") <= 12,
    "whole states": lambda s, t: And(s != t, s.rules == t.rules),
    "a parameter with a default": lambda s, player=B: s.seats[player].score >= 0,
}


@pytest.mark.parametrize("claim", TRUE.values(), ids=TRUE)
def test_a_true_claim_is_proved(claim):
    assert check(claim) == spec.Proved()


def test_a_claim_can_hold_under_some_house_rules_only():
    def claim(s):
        return s.seats[A].hand.size <= 3

    assert check(claim, rules=nostra.STANDARD)
    refuted = check(claim)
    assert len(refuted.state.seats[A].hand) == 4
    # The game has no house rule that it could do without.
    assert refuted.rules == Rules(hand_size=refuted.rules.hand_size)


def test_a_refuting_game_has_the_rules_that_were_asked_for():
    rules = Rules(brothers=2, special_window="sealed", max_rounds=9)
    refuted = check(lambda s: s.phase != OVER, rules=rules)
    assert refuted.rules == rules
    assert refuted.state.is_over


def test_a_claim_that_is_false_at_the_start_is_refuted_with_no_move():
    assert check(lambda s: s.round == 2) == spec.Refuted(nostra.STANDARD, ())


def test_the_search_finds_the_one_round_limit_that_breaks_a_claim():
    assert check(lambda s: s.rules.max_rounds != 777) == spec.Refuted(Rules(max_rounds=777), ())


def test_a_drawn_game_is_found():
    refuted = check(lambda s: Or(s.seats[A].score != 78, s.seats[B].score != 78))
    assert refuted.state.result.scores == (78, 78)


def test_a_contest_in_round_three_is_found_with_the_fewest_moves():
    refuted = check(lambda s: Implies(s.round == 3, s.phase != spec.CONTEST))
    assert (refuted.state.round, refuted.state.phase) == (3, Phase.CONTEST)
    assert len(refuted.moves) == 34


def test_a_high_score_is_found_in_a_short_game():
    refuted = check(lambda s: s.seats[A].score < 100)
    assert refuted.state.seats[A].score >= 100
    assert refuted.state.round <= 8


def test_the_search_is_steered_to_a_game_that_random_play_would_never_find():
    refuted = check(lambda s: s.round < 25, rules=Rules(brothers=1))
    assert refuted.state.round == 25


def test_forfeits_count_as_moves():
    refuted = check(lambda s: Not(s.timed_out))
    assert refuted.state.result.timed_out is True


def test_the_same_claim_gets_the_same_game():
    first, second = (check(lambda s: s.phase != spec.FOLLOW) for _ in range(2))
    assert first == second


def test_there_can_be_a_dead_heat():
    refuted = check(lambda s: Not(s.dead_heat))
    (ended,) = (event for event in last_events(refuted) if isinstance(event, nostra.RoundEnded))
    assert (ended.round, ended.older) == (2, None)


def test_there_can_be_a_verdict():
    assert nostra.RoundEnded in map(type, last_events(check(lambda s: s.verdict == NONE)))


def test_the_state_before_a_move_can_have_a_verdict_too():
    refuted = check(lambda s, t: s.verdict == NONE)
    assert refuted.state.round == 2


def test_a_follow_can_change_the_round():
    refuted = check(lambda s, t: Implies(s.phase == spec.FOLLOW, t.round == s.round))
    assert isinstance(refuted.moves[-1], nostra.Play)
    assert refuted.state.round == 2


@pytest.mark.parametrize("part", ["hand", "specials"])
def test_nothing_false_follows_from_two_piles_being_equal(part):
    def claim(s):
        return Implies(getattr(s.seats[A], part) == getattr(s.seats[B], part), s.round == 0)

    assert check(claim) == spec.Refuted(nostra.STANDARD, ())


def test_a_function_is_asked_only_once_so_it_cannot_show_the_proof_another_claim():
    answers = iter([lambda s: s.round == 0])
    assert not check(lambda s: next(answers, lambda s: s.round >= 1)(s))


def test_a_state_that_was_kept_from_an_earlier_claim_proves_nothing_false():
    kept = []
    check(lambda s, t: kept.append(s) or t.round >= 1)
    assert not check(lambda s: kept[0].phase == spec.DEAL)


MISREAD = {
    "and": (lambda s: s.round == 1 and s.round >= 1, "use spec.And"),
    "or": (lambda s: s.round == 1 or s.round >= 1, "use spec.And"),
    "not": (lambda s: not s.dead_heat, "use spec.And"),
    "if": (lambda s: s.round >= 1 if s.round == 1 else s.round > 1, "use spec.And"),
    "a chain": (lambda s: 5 <= s.round <= s.round, "use spec.And"),
    "in a tuple": (lambda s: Implies(s.phase in (LEAD, OVER), s.round == 0), "use spec.And"),
    "in a set": (lambda s: If(s.round > 0, s.phase in {LEAD}, s.round == 0), "use spec.And"),
    "all": (lambda s: all(seat.score == 0 for seat in s.seats), "use spec.And"),
    "max": (lambda s: max(s.seats[A].score, s.seats[B].score) >= 0, "use spec.And"),
    "the truth of a number": (lambda s: s.round and s.round >= 1, "use spec.And"),
    "the truth of a pile": (lambda s: s.undealt and s.round >= 1, "use spec.And"),
    "True": (lambda s: True, "the result of the claim must be a formula, but it is Python's True"),
    "None": (lambda s: None, "the result of the claim must be a formula.*not None"),
    "a number": (lambda s: s.round, "the result of the claim must be a formula.*not Number"),
    "a list": (lambda s: [s.round >= 1], "the result of the claim must be a formula.*not list"),
    "is": (lambda s: Implies(s.phase is LEAD, s.round == 0), "Python's False.*`is`"),
    "is in And": (lambda s: And(s.leader is not None), "each argument of And.*Python's True"),
    "is in a list": (lambda s: Or([s.leader is not None]), "each argument of Or.*Python's True"),
    "is in Not": (lambda s: Not(s.leader is None), "the argument of Not.*Python's False"),
    "is in If": (lambda s: If(s.leader is None, 0, 1) == 1, "the condition of If"),
    "a number as a condition": (lambda s: Not(s.round), "must be a formula.*not Number"),
    "the package's enum": (lambda s: s.phase != Phase.LEAD, "one of spec.DEAL, .*OVER, not Phase"),
    "that enum on the left": (lambda s: Phase.LEAD != s.phase, "not Phase"),  # noqa: SIM300
    "a word": (lambda s: s.seats[A].claim != "older", "spec.NONE, spec.OLDER, spec.YOUNGER"),
    "no player": (lambda s: s.winner != None, "spec.A, spec.B, spec.NOBODY, not None"),  # noqa: E711
    "NONE for NOBODY": (lambda s: s.winner != NONE, "winner is never spec.NONE"),
    "the phase for a drawn game": (lambda s: s.ending != spec.DRAW, "ending is never spec.DRAW"),
    "or between constants": (lambda s: s.phase != (LEAD or OVER), "one constant at a time"),
    "| between constants": (lambda s: s.phase != LEAD | OVER, "one constant at a time"),
    "two kinds of field": (lambda s: s.winner != s.ending, "winner and ending are different"),
    "a claim as a seat": (lambda s: s.seats[spec.OLDER].score >= 0, "player is never spec.OLDER"),
    "the opponent of a phase": (lambda s: spec.other(s.phase) != A, "player and phase are"),
    "a fraction": (lambda s: s.round >= 1.5, "an integer or a spec.Number, not float"),
    "a pile and a card": (lambda s: s.seats[A].card != K12, "`holds` or `size`., not Card"),
    "a pile and a tuple": (lambda s: s.undealt != (), "another pile.*not tuple"),
    "two kinds of pile": (lambda s: s.undealt != s.special_pile, "nothing in common"),
    "a formula and a number": (lambda s: s.dead_heat != s.round, "a spec.Formula too"),
    "a special among brothers": (lambda s: Not(s.undealt.holds(Special.SWAP)), "must be a Card"),
    "a brother among specials": (lambda s: Not(s.special_pile.holds(K12)), "must be a Special"),
    "the ages of specials": (lambda s: s.special_pile.total(len) >= 0, "a pile of brothers"),
    "an unknown divisor": (lambda s: s.round // s.round == 1, "a divisor must be an integer"),
    "no state": (lambda: None, "one state or two, but it takes 0"),
    "three states": (lambda s, m, t: s == t, "one state or two, but it takes 3"),
    "no function": (True, "the claim must be a function"),
}


@pytest.mark.parametrize(("claim", "message"), MISREAD.values(), ids=MISREAD)
def test_a_claim_that_could_be_misread_is_refused(claim, message):
    with pytest.raises(TypeError, match=message):
        check(claim)


@pytest.mark.parametrize(
    "claim",
    [
        lambda s: s.round % 0 == 0,
        lambda s: s.round // -2 < 0,
        lambda s: s.seats[spec.NOBODY].score >= 0,
        lambda s: s.seats[-1].score >= 0,
    ],
    ids=["zero", "a negative divisor", "nobody", "a negative index"],
)
def test_an_impossible_divisor_or_seat_is_refused(claim):
    with pytest.raises(nostra.InvalidValueError):
        check(claim)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"rules": {"brothers": 2}}, TypeError, "rules must be a Rules"),
        ({"given": no_points_in_round_one}, TypeError, "given must be a list of claims"),
        ({"given": [lambda s, t: s != t]}, TypeError, r"given\[0\] must take one state"),
        ({"given": [lambda s: False]}, TypeError, r"the result of given\[0\]"),
        ({"seconds": "9"}, TypeError, "seconds must be a number"),
        ({"seconds": 0}, nostra.InvalidValueError, "seconds must be above 0"),
        ({"seconds": float("nan")}, nostra.InvalidValueError, "seconds must be above 0"),
        ({"seconds": 2**32}, nostra.InvalidValueError, "at most 1,000,000"),
    ],
)
def test_a_wrong_option_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        check(lambda s: s.round >= 1, **options)


@pytest.mark.slow
def test_a_true_claim_that_is_not_inductive_is_undecided_and_shows_the_solvers_state():
    answer = check(no_points_at_the_first_lead, seconds=10)
    assert isinstance(answer, spec.Undecided)
    assert "pass it in the list `given`" in " ".join(str(answer).split())
    assert "\nafter: phase lead, round 1," in str(answer)


def test_given_turns_that_claim_into_a_proved_one():
    assert check(no_points_at_the_first_lead, given=[no_points_in_round_one])


def test_given_helps_a_claim_about_a_move_too():
    assert check(lambda s, t: no_points_at_the_first_lead(s), given=iter([no_points_in_round_one]))


def no_round_two(s):
    return s.round == 1


@pytest.mark.parametrize(
    "claim",
    [lambda s: s.round >= 1, no_points_at_the_first_lead],
    ids=["a claim that holds alone", "a claim that needs help"],
)
def test_a_false_helper_is_named(claim):
    answer = check(claim, given=[lambda s: s.round >= 1, no_round_two], seconds=4)
    assert isinstance(answer, spec.Undecided)
    assert "given[1] (no_round_two)" in " ".join(str(answer).split())


@pytest.mark.parametrize(
    "helper", [no_round_two, lambda s: s.round != s.round], ids=["itself", "a contradiction"]
)
def test_a_helper_is_never_assumed(helper):
    assert check(no_round_two, given=[helper]).state.round == 2


def test_a_proof_that_runs_out_of_time_is_undecided():
    answer = check(no_points_in_round_one, seconds=0.001)
    assert isinstance(answer, spec.Undecided)
    assert "(time ran out)" in str(answer)


@pytest.mark.parametrize(
    ("answer", "truth"),
    [
        (spec.Proved(), True),
        (spec.Refuted(Rules(brothers=1), [nostra.Forfeit(0)]), False),
        (spec.Undecided("time ran out."), False),
    ],
)
def test_an_answer_is_a_value_and_only_proved_is_true(answer, truth):
    assert bool(answer) is truth
    assert {pickle.loads(pickle.dumps(answer))} == {answer}
    assert str(answer).startswith(f"{type(answer).__name__}: ")


@pytest.mark.parametrize(
    ("record", "original"),
    [
        (spec.State, formulas.State),
        (spec.Seat, formulas.Seat),
        (_records.HouseRules, formulas.Rules),
    ],
)
def test_a_record_declares_the_fields_of_the_specification_with_their_types(record, original):
    found = []
    check(lambda s: found.extend([s, s.seats[A], s.rules]) or s.round >= 1)
    (value,) = (each for each in found if isinstance(each, record))
    types = {field.name: type(getattr(value, field.name)) for field in fields(original)}
    assert record.__annotations__ == types


def test_every_word_of_a_state_has_its_constant():
    words = {(word.upper(), number) for each in WORDS.values() for number, word in enumerate(each)}
    constants = {(name, getattr(spec, name)) for name in spec.__all__ if name.isupper()}
    assert words - constants == {("VERDICT", formulas.VERDICT)}
    assert constants <= words
    assert all(constant.name == name for name, constant in constants)


def test_mypy_knows_the_types_of_a_lambdas_states(tmp_path):
    claims = "s: s.round > 0", "s, t: s != t", "s: s.rond > 0", "s, t: t.rond > 0", "s: s.round"
    lines = ["from nostra import spec", *(f"spec.check(lambda {claim})" for claim in claims)]
    (tmp_path / "claims.py").write_text("\n".join(lines))
    report = python("-m", "mypy", "--strict", "claims.py", cwd=tmp_path).stdout
    assert set(re.findall(r"^claims.py:(\d): error", report, re.M)) == {"4", "5", "6"}, report


def test_threads_can_check_claims_at_the_same_time():
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(check, list(TRUE.values())[:4] * 2))


def test_the_rest_of_the_package_loads_neither_z3_nor_the_formulas():
    script = (
        "import sys, nostra, nostra._cli; nostra.Game.new();"
        "print([name for name in sys.modules if name == 'z3' or 'formulas' in name])"
    )
    assert python("-c", script).stdout == "[]\n"


ENDLESS_PROOF = """
import signal, threading, os, z3
from nostra._prover.obligations import Obligation
from nostra._prover.solving import failure_of
signal.signal(signal.SIGINT, signal.default_int_handler)
x, y, z = z3.Ints("x y z")
cubes = Obligation("cubes", True, x * x * x + y * y * y + z * z * z != 33)
threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
print(failure_of(cubes, seconds=100))
"""


@POSIX
def test_ctrl_c_during_a_proof_raises_keyboard_interrupt_instead_of_giving_an_answer():
    run = python("-c", ENDLESS_PROOF)
    assert run.stdout == ""
    assert run.stderr.splitlines()[-1] == "KeyboardInterrupt"
