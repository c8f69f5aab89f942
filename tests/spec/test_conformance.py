"""The public API does what the specification says, and nothing else."""

import itertools
from random import Random

import pytest
import z3
from hypothesis import given, settings

import nostra
from nostra import Rules, testing
from nostra._formulas.terms import flat
from nostra._prover.obligations import M, S, step_of
from nostra.bots import play_game, random_bot

from ..support import moves_at, states_of
from . import tie
from .compiler import compiled


@settings(max_examples=settings().max_examples // 2)
@given(testing.games(finished=True))
def test_every_step_of_a_game_has_the_same_moves_odds_successors_and_observations(game):
    states = states_of(game)
    if game.start is None:
        assert tie.is_initial(tie.written_state(states[0])) == (True,)
    for state, successor in itertools.pairwise(states):
        assert successor in tie.check_state(state)
    assert tie.check_state(states[-1]) == []


# Between them, these change every house rule.
SMALL_GAMES = [
    (Rules(brothers=1), 47),
    (Rules(brothers=2), 5799),
    (Rules(brothers=2, hand_size=1, special_window="sealed", dead_heat="printed_age"), 7779),
    (Rules(brothers=2, swap_changes_owner=False, clamp_ages=True, die_faces=2), 5799),
    (Rules(brothers=2, end_at_majority=True, max_rounds=3, minus_cards=0), 6223),
    (Rules(brothers=2, plus_cards=0, minus_cards=1, swap_cards=0), 3247),
]


@pytest.mark.parametrize(("rules", "count"), SMALL_GAMES, ids=str)
def test_a_small_game_has_as_many_states_as_it_always_had(rules, count):
    def position(state):
        # Without a round limit, the round's number changes nothing and would never stop growing.
        public = state.phase, state.leader, state.to_act, state.drawer, state.result
        piles = state.seats, state.special_pile, state.special_discard
        return public, piles, rules.max_rounds and state.round

    pending = [nostra.initial_state(rules)]
    seen = {position(*pending)}
    while pending:
        state = pending.pop()
        for successor in (nostra.apply(state, move) for move in moves_at(state)):
            if position(successor) not in seen:
                seen.add(position(successor))
                pending.append(successor)
    assert len(seen) == count


@pytest.mark.parametrize(
    ("function", "wrong"),
    [
        ("legal_actions", lambda right: lambda state: right(state)[1:]),
        ("legal_actions", lambda right: lambda state: (*right(state), nostra.Pass())),
        ("chance_outcomes", lambda right: lambda state: [(m, p / 2) for m, p in right(state)]),
        ("view_of", lambda right: lambda state, viewer: right(state, 0)),
        ("events_of", lambda right: lambda state, move, viewer: right(state, move, 0)),
        ("apply", lambda right: lambda state, move: state),
    ],
    ids=["too few", "too many", "odds", "view", "events", "successor"],
)
def test_the_comparison_notices_a_wrong_package(function, wrong, monkeypatch):
    states = states_of(play_game((random_bot, random_bot), seed=7))
    monkeypatch.setattr(nostra, function, wrong(getattr(nostra, function)))
    with pytest.raises(AssertionError):
        list(map(tie.check_state, states))


@pytest.mark.parametrize("action", tie.COMPILED, ids=lambda action: action.__name__)
def test_compiled_terms_give_what_the_solver_gives(action):
    step, rng, model = step_of(action), Random(0), z3.Model()
    s, m = ([rng.randrange(3) for _ in flat(record)] for record in (S, M))
    for index, variable in enumerate(flat(S)[:-2]):
        if z3.is_bool(variable):
            s[index] = s[index] == 1
        model.update_value(variable, flat(s[index])[0])
    m[-1] = m[-1] == 1
    for variable, value in zip(flat(M), m, strict=True):
        model.update_value(variable, flat(value)[0])
    terms = step.guard, step.after, step.weight, step.out_of, tuple(e.when for e in step.events)
    expected = tuple(model.eval(term).py_value() for term in flat(terms))
    assert compiled(terms, s=S, m=M)(s, m) == expected
