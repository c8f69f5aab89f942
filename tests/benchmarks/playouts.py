"""What actions are worth, by playing on many times from states that could lie behind a view.

The master itself plays the round out, and near the end the whole game. Earlier that would take
hours, so its policy network plays the later rounds in a batch, with their special windows, as it
did in training. A game that gets to an endgame counts as won by its exact chance.
"""

from functools import cache
from math import inf
from random import Random

import numpy as np

import nostra
from examples.train_master import learning, weights
from examples.train_master.solver import Endgames
from examples.train_master.tables import Tables
from nostra import Phase, Player, State
from nostra._positions.rewinding import rewind
from nostra.batch._states import as_games
from nostra.bots import Basis, evaluate
from nostra.bots._master.network import weights_of_plays

FEW_BROTHERS = 8
GUESSES = 300


def playouts(view, actions, seed):
    """The viewer's share: a row for each action, with the same guess and luck in each column."""
    starts, advice_on = guesses(view, GUESSES, Random(seed)), cache(evaluate)
    is_late = len(view.rules.deck) - sum(len(seat.won) for seat in view.seats) <= FEW_BROTHERS
    ends = [
        by_the_master(state, action, Random(luck), advice_on, inf if is_late else view.round)
        for action in actions
        for luck, state in enumerate(starts)
    ]
    played = iter(in_a_batch([end for end in ends if isinstance(end, State)], seed))
    shares = [next(played) if isinstance(end, State) else end for end in ends]
    by_action = np.reshape(shares, (len(actions), GUESSES))
    return by_action if view.viewer is Player.A else 1 - by_action


def guesses(view, count, rng):
    """A follower's are weighed by how likely the master was to make that lead."""
    states = [nostra.sample_state(view, rng) for _ in range(count)]
    if view.phase is not Phase.FOLLOW:
        return states
    states += [nostra.sample_state(view, rng) for _ in range(2 * count)]
    return rng.choices(states, [1e-6 + chance_of_lead(state) for state in states], k=count)


def chance_of_lead(state):
    before, (lead,) = rewind(state)
    view = nostra.view_of(before, before.to_act)
    odds = weights_of_plays(view)
    return odds[view.legal_actions.index(lead)] / sum(odds)


def by_the_master(state, action, rng, advice_on, last_round):
    """A's share, or the exact chance once there is one, or else the state after that round."""
    while not (state := nostra.advance(state, action, rng)).is_over:
        if state.round > last_round:
            return state
        advice = advice_on(nostra.view_of(state, state.to_act))
        if all(each.basis is Basis.EXACT for each in advice):
            best = max(each.chance for each in advice)
            return best if state.to_act is Player.A else 1 - best
        action = rng.choices(advice, [each.frequency for each in advice])[0].action
    return 0.5 if state.result.winner is None else float(state.result.winner is Player.A)


@cache
def stand_in():
    return Tables(256, seed=0), weights.read(weights.SHIPPED.read_bytes())["policy"]


def in_a_batch(states, seed):
    """A's share of a game from each state."""
    (tables, policy), rng = stand_in(), np.random.default_rng(seed)
    starts = as_games(states)
    starts["luck"] = rng.integers(2**63, size=len(starts))
    shares = np.full(len(starts), np.nan)
    # Each table takes up the next game as soon as its own is over.
    playing, begun = np.full(tables.size, len(starts)), 0  # Past the last stands for none.
    while np.isnan(shares).any():
        free = np.flatnonzero(playing == len(starts))[: len(starts) - begun]
        playing[free], begun = begun + np.arange(len(free)), begun + len(free)
        tables.batch._games[free] = starts[playing[free]]
        look, luck = tables.look(), rng.random(tables.size, np.float32)
        for table in np.flatnonzero(tables.in_endgame() & (playing < len(starts))):
            if (state := tables.batch.state(table)).phase is Phase.LEAD:
                shares[playing[table]], playing[table] = solved(state), len(starts)
        choices, _ = learning.choose(policy, look.features, look.legal, luck, True)
        rewards, done = tables.step(np.asarray(choices))
        ended = done & (playing < len(starts))
        shares[playing[ended]], playing[ended] = (1 + rewards[ended]) / 2, len(starts)
    return shares


def solved(state):
    chance = Endgames(state).chance_of_leader(state.leader, state.seats[Player.B].hand, [])
    return chance if state.leader is Player.A else 1 - chance
