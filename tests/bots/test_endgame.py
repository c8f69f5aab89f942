"""Once both players can count every card, the advice is exact."""

from random import Random
from statistics import fmean

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import nostra
from nostra import Game, Rules, Special
from nostra.bots import Basis, evaluate, hint, master_bot, play_game, report
from nostra.bots._master import budget, house_rules, matrix, solver

from ..support import A, B, after
from . import second_solver


def ending(hands, specials=("", ""), *, lead=0, leader=A, round=20, **house):
    """All piles are empty, and A is that many points ahead."""
    rules, left = Rules(**house), " ".join(hands).split()
    won = [card for card in rules.deck if str(card) not in left]
    ways = {0: ()}
    for card in won:
        ways = {points + card.age: (*cards, card) for points, cards in ways.items()} | ways
    by_a = ways[(sum(card.age for card in won) + lead) // 2]
    discard = [kind for kind in Special for _ in range(getattr(rules, f"{kind}_cards"))]
    for kind in " ".join(specials).split():
        discard.remove(kind)
    return nostra.position(
        hands=hands,
        draw_piles=("", ""),
        won=(by_a, [card for card in won if card not in by_a]),
        specials=specials,
        special_discard=discard,
        leader=leader,
        round=round,
        rules=rules,
    )


@st.composite
def endings(draw, pairs, most_specials):
    cards = draw(st.permutations(nostra.STANDARD.deck))[: 2 * pairs]
    held = draw(st.permutations([*Special] * 2))[: draw(st.integers(0, most_specials))]
    cut, points = draw(st.integers(0, len(held))), sum(card.age for card in cards)
    assume(points > 2)
    return ending(
        [" ".join(map(str, some)) for some in (cards[:pairs], cards[pairs:])],
        [" ".join(some) for some in (held[:cut], held[cut:])],
        lead=draw(st.integers(-points // 3, points // 3)),
        leader=draw(st.sampled_from([A, B])),
        max_rounds=draw(st.sampled_from([None, 200, 81, 45, 36, 35, 31, 23, 22, 21, 20])),
        special_window=draw(st.sampled_from(nostra.SpecialWindow)),
        dead_heat=draw(st.sampled_from(nostra.DeadHeat)),
        swap_changes_owner=draw(st.booleans()),
        clamp_ages=draw(st.booleans()),
        end_at_majority=draw(st.booleans()),
        die_faces=draw(st.sampled_from([6, 3])),
    )


def advice_at(state):
    return evaluate(nostra.view_of(state, state.to_act))


def chances_at(state):
    return {str(each.action): each.chance for each in advice_at(state)}


def assert_the_second_solver_agrees(state):
    checks = list(second_solver.checked(state))
    second_solver.forget()
    assert {"lead", "follow", "mix"} <= {check.what for check in checks}
    assert [check for check in checks if abs(check.given - check.right) > 0.005] == []


@given(endings(pairs=1, most_specials=4) | endings(pairs=2, most_specials=2))
def test_every_chance_and_mix_of_a_round_is_right(state):
    assert_the_second_solver_agrees(state)


@pytest.mark.slow
@settings(max_examples=20)
@given(endings(pairs=3, most_specials=2))
def test_every_chance_and_mix_is_right_with_three_brothers_each(state):
    assert_the_second_solver_agrees(state)


@pytest.mark.parametrize(
    ("line", "right"),
    [
        (
            "R16B_K10.0.N2N3N4N5K5N6N7K7K9K11N12.Plus-Plus_"
            "N1.0.K1K2K3K4K6N8K8N9N10N11K12.Swap_MinusMinusSwap_N1Younger.K10Younger.Swap",
            {"plus": 1 / 2, "pass": 1},
        ),
        (
            "R19A_K8K11.0.K1N3N7K7N8N9N10.PlusSwapSwap-Minus_"
            "K10N11.0.N1N2K2K3N4K4N5K5N6K6K9N12K12.0_PlusMinus_K8Older.N11Younger",
            {"plus": 1 / 3, "minus": 1, "swap": 0, "pass": 1},
        ),
    ],
)
def test_a_window_that_a_player_can_count(line, right):
    assert chances_at(nostra.parse_state(line)) == pytest.approx(right)


def test_a_stall_that_settles_slowly_has_its_worth():
    state = ending(("K7 N12", "N11 K11"), ("", "plus"), lead=13, leader=B)
    assert max(chances_at(state).values()) == pytest.approx(11 / 12, abs=0.001)


@given(endings(pairs=2, most_specials=3))
def test_the_basis_is_exact(state):
    assert {each.basis for each in advice_at(state)} == {Basis.EXACT}


@pytest.mark.parametrize(
    "state",
    [
        ending(("N1 K6 N9 K12", "N3 K5 N8 N12"), hand_size=4),
        ending(("N1 K6 N9", "N3 K5 N8"), ("plus plus plus plus", "minus minus swap"), plus_cards=4),
    ],
    ids=["four brothers each", "seven specials"],
)
def test_what_the_solver_does_not_cover_is_not_called_exact(state):
    assert {each.basis for each in advice_at(state)} == {Basis.ROUGH}


def test_a_larger_hand_has_the_same_endgame():
    hands, specials = ("N1 K6 N9", "N3 K5 N8"), ("plus", "minus")
    assert advice_at(ending(hands, specials, hand_size=4)) == advice_at(ending(hands, specials))


def stalling(**changes):
    """Each does best to be wrong, round after round."""
    return ending(("K1 N11", "K4 N6"), ("swap", "swap"), **changes)


@pytest.mark.parametrize(("limit", "right"), [(None, 0.5), (31, 1), (201, 1), (10**15 - 1, 1)])
def test_a_stall_is_drawn_without_a_limit_and_else_won_on_points(limit, right):
    assert max(chances_at(stalling(lead=2, max_rounds=limit)).values()) == right


@pytest.mark.parametrize("limit", [33, 34, 199, 200])
@pytest.mark.parametrize(
    ("hands", "specials", "lead"),
    [(("N5 N7", "N4 N9"), ("plus", "swap"), 1), (("N5 N10", "N8 N9"), ("swap", "plus"), -12)],
)
def test_a_stall_may_turn_on_who_leads_the_last_round(hands, specials, lead, limit):
    assert_the_second_solver_agrees(ending(hands, specials, lead=lead, max_rounds=limit))


def test_a_late_round_changes_no_advice_without_a_limit():
    early, late = (after(stalling(lead=2, round=round), "N11:younger") for round in (20, 50))
    assert advice_at(early) == advice_at(late)


def test_the_master_does_not_give_up_an_even_chance_in_a_late_round():
    state = after(ending(("K1 K12", "N1 K6"), lead=-6, round=41), "K1:older")
    best = max(chances_at(state).values())
    played = {master_bot(nostra.view_of(state, B), Random(seed)) for seed in range(20)}
    assert {chances_at(state)[str(action)] for action in played} == {best} == {0.5}


def test_a_reply_that_one_brother_beats_does_not_read_1_in_a_won_game():
    state = after(ending(("N1 N8", "K7 N9"), ("", "plus"), lead=-3), "N8:younger")
    assert max(chances_at(state).values()) == 1
    assert max(chances_at(after(state, "N9:younger")).values()) == 0
    assert chances_at(state)["N9:younger"] < 0.9


@given(endings(pairs=2, most_specials=2), st.integers(0, 99))
def test_the_master_wins_what_it_calls_certain(state, seed):
    assume(hint(nostra.view_of(state, state.leader)).chance == 1)
    bots = (master_bot, stalls) if state.leader is A else (stalls, master_bot)
    assert play_game(bots, seed=seed, start=state).result.winner is state.leader


def stalls(view, rng):
    """It never copies a claim."""
    heard = view.seats[view.viewer.other].claim
    plays = [each for each in view.legal_actions if getattr(each, "claim", None) is not heard]
    return rng.choice(plays)


def test_two_masters_end_a_stall_that_has_no_limit():
    game, rng = Game.new(seed=7, start=stalling(lead=2)), Random(0)
    while (player := game.to_act) is not None and game.step < 1000:
        game = game.play(player, master_bot(game.view(player), rng))
    assert game.is_over


@pytest.mark.parametrize(
    "line",
    [
        "R14A_K1K10K11.0.N2K2N3N5N6N7K7N10N11.Swap_K6K9N12.0.N1K3N4K4K5N8K8N9K12.Swap_"
        "PlusPlusMinusMinus_0_max-rounds-30",
        "R20A_K3K5.0.N1N2N3N4K4N5N6N7K7N8K8N9K9.Swap_K1K2.0.K6N10K10N11K11N12K12.PlusPlus_"
        "MinusMinusSwap_0_max-rounds-100",
    ],
    ids=["17 rounds left", "81 rounds left"],
)
def test_a_stall_whose_value_moves_with_the_limit_is_right(line, monkeypatch):
    monkeypatch.setattr(second_solver, "COUNTED", 100)
    assert_the_second_solver_agrees(nostra.parse_state(line))


@pytest.mark.parametrize(
    ("limit", "basis", "most"),
    [
        ("", "exact", 0.005),
        ("_max-rounds-401", "exact", 0.02),
        ("_max-rounds-9999", "master", 0.02),
    ],
)
def test_a_stall_that_never_settles_is_exact_only_as_far_as_the_master_looks(limit, basis, most):
    """A's win probability falls towards 0, roughly as 4 divided by the number of rounds left."""
    line = "R20A_N2K8N12.0.N1K2N3K3N4K4N5K5N6K6N7K7N8.0_K9N10K11.0.K1N9K10N11K12.Swap_"
    state = nostra.parse_state(f"{line}PlusPlusMinusMinusSwap_0{limit}")
    best = hint(nostra.view_of(state, A))
    assert best.basis == basis
    assert 0 < best.chance < most


def test_a_reply_that_loses_only_against_the_masters_lead_is_an_estimate():
    line = "R11A_K6K12.0.N1N2N3K5N7K7N8K8K10N11.0_K3N12.0.K1K2N4K4N5N6N9K9N10K11.0_"
    state = nostra.parse_state(line + "PlusPlusMinusMinusSwapSwap_K6Older")
    (reply,) = (each for each in advice_at(state) if str(each.action) == "N12:older")
    assert after(state, "N12:older").clinched is B
    assert (reply.chance, reply.basis) == (0.05, Basis.MASTER)


@pytest.mark.parametrize(
    "specials",
    [("swap", "minus"), ("swap swap minus", "minus plus plus plus")],
    ids=["solved", "too many to solve"],
)
def test_a_sealed_pass_that_loses_only_to_a_special_is_an_estimate(specials):
    start = ending(("N2", "N12"), specials, special_window="sealed", plus_cards=3)
    state = after(start, "N2:older N12:older pass")
    *_, passing = advice_at(state)
    assert after(state, "pass").result.winner is B
    assert passing.chance > 0
    assert passing.basis is not Basis.EXACT


def deadlock(round):
    """B has an even chance by stalling, and loses by repeating A's claim."""
    line = f"R{round}A_N8.0.N2K3N4K4K5N9K9K10N12K12.Swap_N7.0.N1K1K2N3N5N6K6K7K8N10N11K11.Plus_"
    return nostra.view_of(nostra.parse_state(line + "PlusMinusMinusSwap_N8Younger"), B)


@pytest.mark.parametrize(("round", "claim"), [(45, "older"), (200, "older"), (201, "younger")])
def test_the_master_breaks_a_stall_only_after_200_rounds(round, claim):
    assert hint(deadlock(round)).chance == 0.5
    assert {master_bot(deadlock(round), Random(seed)).claim for seed in range(9)} == {claim}


def test_after_200_rounds_the_master_still_takes_a_win_that_needs_the_other_claim():
    state = after(ending(("N12", "N2"), lead=-12, round=300), "N12:older")
    assert str(master_bot(nostra.view_of(state, B), Random(0))) == "N2:younger"


def test_each_house_rule_is_listed_as_one_that_the_master_can_or_cannot_handle():
    # If the solver cannot handle your new rule, add it here. Otherwise add it to `SOLVABLE`.
    not_solvable = set()
    assert house_rules.SOLVABLE | not_solvable == set(attrs.fields_dict(Rules))


def test_under_a_rule_that_is_not_listed_no_advice_is_exact(monkeypatch):
    state = ending(("N2 N5", "N3 K12"), clamp_ages=True)
    assert {each.basis for each in advice_at(state)} == {Basis.EXACT}
    monkeypatch.setattr(house_rules, "changed_rules", lambda rules: {"lead_changes": False})
    for each in state, after(state, "N2:older"):
        assert {advice.basis for advice in advice_at(each)} == {Basis.ROUGH}


def with_six_specials(limit=200):
    line = "R10A_K2N4K6.0.K1N3K3N6N8K8N9K11N12.PlusMinusSwap_"
    line += f"K5K7K10.0.N1N2K4N5N7K9N10N11K12.PlusMinusSwap_0_0_max-rounds-{limit}"
    return nostra.parse_state(line)


def test_an_endgame_that_is_too_large_is_estimated_in_every_phase():
    for moves in "", "K6:older", "K6:older K5:older":
        assert {each.basis for each in advice_at(after(with_six_specials(), moves))} == {"master"}


@pytest.mark.parametrize("limit", [10, 11])
def test_a_large_endgame_is_solved_just_before_the_limit(limit):
    assert {each.basis for each in advice_at(with_six_specials(limit=limit))} == {Basis.EXACT}


@pytest.fixture
def forget():
    yield solver.solution_of.cache_clear
    solver.solution_of.cache_clear()


def test_an_estimate_is_near_the_exact_chances(monkeypatch, forget):
    hands = ("N1 K6 N9", "N3 K5 N8"), ("K2 N7 K11", "N4 N6 K12"), ("N5 N6 K10", "K3 K8 N9")
    states = [ending(each, ("plus", "swap"), leader=leader) for each in hands for leader in (A, B)]
    exact = [each for state in states for each in advice_at(state)]
    forget()
    monkeypatch.setattr(budget, "_MOST_WORK", 20_000)
    guessed = [each for state in states for each in advice_at(state)]
    errors = [abs(one.chance - other.chance) for one, other in zip(exact, guessed, strict=True)]
    # The network that rates plays before the endgame would be off by 0.14 here.
    assert 0 < fmean(errors) < 0.07


def test_the_advice_does_not_depend_on_what_was_solved_before(monkeypatch, forget):
    monkeypatch.setattr(budget, "_MOST_WORK", 100_000)
    hands = "N1 K6 N9", "N3 K5 N8"
    states = [
        ending(hands, specials, max_rounds=limit, leader=leader)
        for specials in (("", ""), ("plus", ""), ("plus", "swap"), ("plus minus", "swap"))
        for limit in (23, 30, 200)
        for leader in (A, B)
    ]
    forget()
    forwards = [advice_at(state) for state in states]
    forget()
    assert [advice_at(state) for state in reversed(states)] == forwards[::-1]
    assert {advice[0].basis for advice in forwards} == {Basis.EXACT, Basis.MASTER}


def test_a_report_solves_a_long_stall_only_a_few_times(forget):
    game = play_game((master_bot, master_bot), seed=7, start=stalling(lead=2, max_rounds=200))
    forget()
    assert len(report(game).remarks) > 500
    assert solver.solution_of.cache_info().misses < 10


ENTRIES = st.sampled_from([0, 1e-16, 1 / 6, 1 / 6 + 2e-12, 0.5, 5 / 6, 1 - 1e-12, 1]) | st.floats(
    0, 1
)
MATRICES = st.integers(1, 6).flatmap(
    lambda width: st.lists(
        st.lists(ENTRIES, min_size=width, max_size=width), min_size=1, max_size=3
    )
)


@settings(max_examples=settings().max_examples * 5)
@given(MATRICES)
def test_a_matrix_game_has_its_value_and_a_mix_that_makes_sure_of_it(rows):
    right, (value, mix) = second_solver.value_of(rows), matrix.solve(rows)
    sure = min(second_solver.mean(column, mix) for column in zip(*rows, strict=True))
    assert [value, sure, matrix.best_value([rows])] == pytest.approx([right] * 3, abs=1e-9)
