"""For speed, the bots have their own copies of two rules. These tests tie them to the rulebook."""

from itertools import product
from math import inf

import attrs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import nostra
from nostra import Phase, Player, Special, SpecialWindow, testing
from nostra.bots._master.packing import packed_seat, position_of, repeated
from nostra.bots._master.solver import Solver
from nostra.bots._window import value_of_window, values_of_answers

from ..support import A, B, moves_at
from .slow_window import value_after, value_by_the_rulebook

VALUES = st.fixed_dictionaries(
    {key: st.integers(0, 100).map(lambda n: n / 100) for key in [None, *product(Player, Special)]}
)


@st.composite
def endgames(draw):
    """Draw the start of a round in which each player can count all the other's cards."""
    rules = draw(testing.rules())
    rounds_left = draw(st.integers(1, 9))
    rules = attrs.evolve(rules, brothers=min(rules.brothers, rules.hand_size, 2))
    rules = attrs.evolve(rules, max_rounds=rounds_left)
    cards = draw(st.permutations(rules.deck))
    specials = draw(st.permutations(nostra.initial_state(rules).special_pile))
    of_a, of_b = sorted(draw(st.integers(0, 4)) for _ in Player)
    return nostra.position(
        hands=(cards[::2], cards[1::2]),
        draw_piles=("", ""),
        won=("", ""),
        specials=(specials[:of_a], specials[of_a:of_b]),
        special_discard=specials[of_b:],
        leader=draw(st.sampled_from(Player)),
        rules=rules,
    )


def windows_after(start):
    """Return every state of the round's special window, with its first state first."""
    state = start
    for _ in Player:
        state = nostra.apply(state, nostra.legal_actions(state)[0])
    assume(state.phase is Phase.SPECIAL)
    found = [state]
    for earlier in found:
        later = [nostra.apply(earlier, action) for action in nostra.legal_actions(earlier)]
        found += [each for each in later if each.phase is Phase.SPECIAL]
    return found


@given(endgames(), st.sampled_from(Player), VALUES)
def test_the_formula_for_a_window_gives_its_value_under_the_rulebook(start, me, values):
    state, *_ = windows_after(start)
    mine = max((values[me, kind] for kind in state.seats[me].specials), default=-inf)
    theirs = min((values[me.other, kind] for kind in state.seats[me.other].specials), default=inf)
    right = value_by_the_rulebook(state, me, values)
    assert value_of_window(values[None], mine, theirs) == pytest.approx(right, abs=1e-6)


def answers_at(state, values):
    me = state.to_act
    return values_of_answers(
        nostra.view_of(state, me),
        plain=lambda: values[None],
        mine=lambda kind: values[me, kind],
        theirs=lambda kind: values[me.other, kind],
    )


@given(endgames(), VALUES)
def test_each_answer_in_a_window_has_its_value_under_the_rulebook(start, values):
    first, *later = windows_after(start)
    if start.rules.special_window is SpecialWindow.SEALED:
        right = value_by_the_rulebook(first, first.to_act, values)
        assert max(answers_at(first, values)) == pytest.approx(right, abs=1e-6)
        return
    for state in first, *later:
        actions = nostra.legal_actions(state)
        right = [value_after(state, action, state.to_act, values) for action in actions]
        assert answers_at(state, values) == pytest.approx(right, abs=1e-6)


def packed_seats(state):
    return [packed_seat(seat.hand, seat.won, seat.specials) for seat in state.seats]


def next_rounds(start):
    """Return the packed form of each position that the rulebook can reach from this round."""
    found, waiting = set(), [nostra.apply(start, move) for move in moves_at(start)]
    while waiting:
        state = waiting.pop()
        if state.phase in (Phase.LEAD, Phase.OVER):
            found.add(packed_after(start, state))
        else:
            waiting += {nostra.apply(state, move) for move in moves_at(state)}
    return found


def packed_after(start, state):
    # A finished game has no next leader, and may end before the brothers are drawn again.
    leader = start.leader.other if state.is_over else state.leader
    a, b = (packed_seat(s.hand + s.draw_pile, s.won, s.specials) for s in state.seats)
    seats = {A: a, B: b}
    return position_of(seats[leader], seats[leader.other], is_odd=start.rules.max_rounds % 2 == 0)


@given(endgames())
def test_the_solver_looks_at_just_the_positions_that_the_rulebook_reaches(start):
    seats, rounds = packed_seats(start), start.rules.max_rounds
    root = position_of(seats[start.leader], seats[start.leader.other], is_odd=rounds % 2 == 1)

    class OneRoundDeep(Solver):
        def __missing__(self, position):
            self[position] = self.one
            return self.one

    solver = OneRoundDeep([root], start.rules, horizon=rounds)
    solver.windows(root)
    # The repeated round is left to the module `stalls`.
    assert set(solver) == next_rounds(start) - {repeated(root)}
