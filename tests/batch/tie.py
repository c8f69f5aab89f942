"""Ties a batch to the core: what it shows, where it can go, and with what odds."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np

import nostra
from nostra import ACTIONS
from nostra.adapters import encode
from nostra.batch import Batch


def settled(state):
    """Each state in which chance can come to rest, with its probability."""
    resting, moving = Counter(), {state: 1.0}
    while moving:
        onward = defaultdict(float)
        for state, chance in moving.items():
            outcomes = nostra.chance_outcomes(state)
            resting[state] += 0 if outcomes else chance
            for move, p in outcomes:
                onward[nostra.apply(state, move)] += chance * p
        moving = onward
    return +resting


@cache
def after(state, number):
    return settled(nostra.apply(state, ACTIONS[number]))


def rewards_of(state):
    winner = state.result.winner
    return tuple((winner is player) - (winner is player.other) for player in nostra.Player)


def check_games(rules, size, steps, seed=0, start=None):
    """Gives how often each phase and an end were met."""
    batch, met = Batch(size, rules=rules, seed=seed, start=start), Counter()

    def is_at_its_start(index):
        state = batch.state(index)
        return state == start[index % len(start)] if start else is_new(state)

    states = list(map(batch.state, range(size)))
    assert all(map(is_at_its_start, range(size)))
    for _ in range(steps):
        views = [nostra.view_of(state, state.to_act) for state in states]
        assert batch.to_act.tolist() == [state.to_act for state in states]
        assert batch.masks().tolist() == [
            [a in view.legal_actions for a in ACTIONS] for view in views
        ]
        assert np.array_equal(batch.observations(), np.float32(list(map(encode, views))))
        for player in nostra.Player:
            check_sight(batch, player, [nostra.view_of(state, player) for state in states])
        rewards, done = batch.step(actions := batch.random_actions())
        for index, state in enumerate(states):
            reachable, states[index] = after(state, actions[index]), batch.state(index)
            if done[index]:
                assert tuple(rewards[index]) in {rewards_of(s) for s in reachable if s.is_over}
                assert is_at_its_start(index)
            else:
                assert states[index] in reachable
                assert rewards[index].tolist() == [0, 0]
            met.update([state.phase, *["end"] * int(done[index])])
    after.cache_clear()
    return met


def check_sight(batch, player, views):
    assert np.array_equal(batch.observations(player), np.float32(list(map(encode, views))))
    for counts, view in zip(batch.unseen(player).tolist(), views, strict=True):
        unseen = [*nostra.unseen_cards(view), *nostra.unseen_specials(view)]
        assert counts == [unseen.count(card) for card in (*nostra.STANDARD.deck, *nostra.Special)]


def is_new(state):
    """`state` has checked the sizes of hands and piles."""
    extras = [(s.won, s.specials, s.known_cards, s.known_specials) for s in state.seats]
    return (state.round, state.phase, state.special_discard, extras) == (
        1,
        "lead",
        (),
        [((),) * 4] * 2,
    )


def assert_odds(seen, expected):
    """Pearson's test, with a bound that a true copy passes all but once in a million."""
    assert set(seen) <= set(expected)
    total, freedom = seen.total(), len(expected) - 1
    misfit = sum((seen[key] - total * p) ** 2 / (total * p) for key, p in expected.items())
    assert misfit < freedom + 2 * (14 * freedom) ** 0.5 + 28, (misfit, freedom)


def check_deal():
    rules = nostra.Rules(brothers=3, hand_size=2, max_rounds=200)
    batch = Batch(12_000, rules=rules, seed=0)
    assert_odds(Counter(map(batch.state, range(12_000))), settled(nostra.initial_state(rules)))


def check_odds_of_steps(rules):
    """For each kind of chance, find a step that has it, and take that step in many games."""
    batch, kinds = Batch(64, rules=rules, seed=1), set()
    for _ in range(40):
        actions = batch.random_actions()
        for index, number in enumerate(actions):
            state = batch.state(index)
            phase, expected = nostra.apply(state, ACTIONS[number]).phase, after(state, number)
            varied = (
                len({(s.special_pile, s.seats[0].score) for s in expected}) > 1 or phase == "draw"
            )
            if (
                phase not in kinds
                and varied
                and len(expected) > 3
                and not any(s.is_over for s in expected)
            ):
                kinds.add(phase)
                many = Batch(6000, start=state, seed=2)
                many.step(np.full(6000, number))
                assert_odds(Counter(map(many.state, range(6000))), expected)
        batch.step(actions)
    assert kinds == {"draw", "draw_special", "contest", "age_roll"}
