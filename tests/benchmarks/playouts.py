"""What actions are worth, by playing on many times from states that could lie behind a view.

Near the end the master itself plays on. Earlier that would take hours, so its policy network plays
on in a batch, also in the special windows and the endgame, as it did in training.
"""

from functools import cache
from random import Random

import numpy as np

import nostra
from examples.train_master import learning, weights
from examples.train_master.tables import Tables
from nostra import ACTIONS, Phase, Play, Player, Special
from nostra._api.rewinding import rewind
from nostra.batch import _layout
from nostra.bots import Basis, evaluate
from nostra.bots._master.network import weights_of_plays

FEW_BROTHERS = 8
IN_A_BATCH, BY_THE_MASTER = 1500, 300


def playouts(view, actions, seed):
    """The viewer's share of each game: a row for each action, with the same luck in each column."""
    rng = Random(seed)
    if len(view.rules.deck) - sum(len(seat.won) for seat in view.seats) <= FEW_BROTHERS:
        states, advice_on = guesses(view, BY_THE_MASTER, rng), cache(evaluate)
        shares = [
            [
                by_the_master(state, action, Random(luck), advice_on)
                for luck, state in enumerate(states)
            ]
            for action in actions
        ]
    else:
        shares = in_a_batch(guesses(view, IN_A_BATCH, rng), actions, np.random.default_rng(seed))
    return np.array(shares) if view.viewer is Player.A else 1 - np.array(shares)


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


def by_the_master(state, action, rng, advice_on):
    """A's share, or the exact chance once there is one."""
    while not (state := nostra.advance(state, action, rng)).is_over:
        advice = advice_on(nostra.view_of(state, state.to_act))
        if all(each.basis is Basis.EXACT for each in advice):
            best = max(each.chance for each in advice)
            return best if state.to_act is Player.A else 1 - best
        action = rng.choices(advice, [each.frequency for each in advice])[0].action
    return 0.5 if state.result.winner is None else float(state.result.winner is Player.A)


@cache
def stand_in():
    return Tables(1024, seed=0), weights.read(weights.SHIPPED.read_bytes())["policy"]


def in_a_batch(states, actions, rng):
    """A's shares, in a row for each first action. None leaves that to the network too."""
    tables, policy = stand_in()
    starts = np.array([record_of(state) for state in states])
    starts["luck"] = rng.integers(2**63, size=len(starts))
    firsts = np.repeat([(*ACTIONS, None).index(action) for action in actions], len(starts))
    starts, shares = np.tile(starts, len(actions)), np.full(len(firsts), np.nan)
    # Each table takes up the next game as soon as its own is over.
    playing, begun = np.full(tables.size, len(starts)), 0  # Past the last stands for none.
    while np.isnan(shares).any():
        free = np.flatnonzero(playing == len(starts))[: len(starts) - begun]
        playing[free], begun = begun + np.arange(len(free)), begun + len(free)
        tables.batch._games[free] = starts[playing[free]]
        look, luck = tables.look(), rng.random(tables.size, np.float32)
        choices = np.array(learning.choose(policy, look.features, look.legal, luck, True)[0])
        is_first = look.legal[free] & (tables.actions[free] == firsts[playing[free], None])
        choices[free] = np.where(is_first.any(1), is_first.argmax(1), choices[free])
        rewards, done = tables.step(choices)
        ended = done & (playing < len(starts))
        shares[playing[ended]], playing[ended] = (1 + rewards[ended]) / 2, len(starts)
    return shares.reshape(len(actions), -1)


def record_of(state):
    def bits(cards):
        return sum(1 << state.rules.deck.index(card) for card in cards)

    def counts(specials):
        return [specials.count(kind) for kind in Special]

    g, seats = np.zeros((), _layout.GAME), state.seats
    for name in "hand", "draw_pile", "won":
        g[name] = [bits(getattr(seat, name)) for seat in seats]
    for name in "specials", "known_specials":
        g[name] = [counts(getattr(seat, name)) for seat in seats]
    for name in "special_pile", "special_discard":
        g[name] = counts(getattr(state, name))
    g["known"] = sum(bits(seat.known_cards) for seat in seats)
    g["score"] = [seat.score for seat in seats]
    g["play"] = [
        ACTIONS.index(Play(seat.card, seat.claim)) if seat.card else _layout.NO_PLAY
        for seat in seats
    ]
    g["special"] = [[*Special, None].index(seat.special) for seat in seats]
    g["phase"] = list(Phase).index(state.phase)
    g["round_number"], g["to_act"], g["leader"] = state.round, state.to_act, state.leader
    return g
