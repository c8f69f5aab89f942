"""This module is the second stage of training. The first stage trained the policy, and this stage
learns to predict who wins when that policy plays.

The network `advice` predicts the win probability after each possible play of the leader or
follower. The network `value` predicts it between two rounds. For endgame positions, `value` is
trained only on results from the endgame solver. So when a training game reaches an endgame, we use
the prediction of `value` in place of the game's real result, as the target for the earlier
positions.
"""

from argparse import Namespace
from typing import NamedTuple

import numpy as np

from nostra import Player
from nostra.bots._master.features import FEATURES

from . import learning
from .arrays import Array
from .learning import GAMES, STEPS, Lesson, Network, Networks, Samples, chance_of, choose
from .run import Run
from .tables import INPUTS, PLAY_CHOICES, SECRETS, Look

# This fraction of the choices is random, so that the networks also learn about bad actions.
EXPLORATION = 0.2
# This is roughly the number of examples that one iteration yields for each network.
LESSON_SIZE = GAMES * STEPS // 2
# In each iteration, this many of the value network's training examples come from exactly solved
# endgames.
SOLVED = LESSON_SIZE // 3


class Pause(NamedTuple):
    """This holds positions between two rounds, as one player sees them."""

    features: Array
    # For each position, this is the row of `Samples` that holds the next decision.
    rows: Array
    leads: Array  # For each position, this says whether the player leads the next round.


def train_chances(name: str, flags: Namespace, policy: Network, solved: Lesson) -> Networks:
    rng = np.random.default_rng(flags.seed)
    start = {
        "advice": like(policy, FEATURES, PLAY_CHOICES, rng),
        "value": like(policy, FEATURES, 1, rng),
        "critic": like(policy, INPUTS + SECRETS, 1, rng),
    }
    run = Run(name, flags, flags.millions / 2, start)
    pauses: list[list[Pause]] = []

    def judge(look: Look) -> Array:
        games, features = run.tables.between_rounds()
        is_solved = run.tables.in_endgame()[games]
        early, late = games[~is_solved], games[is_solved]
        rows, leader = len(pauses) * GAMES + early, look.to_act[early]
        pauses.append([Pause(features[each, ~is_solved], rows, leader == each) for each in Player])
        values = run.by_the_critic(look)
        of_a, of_b = chances_by(run.networks["value"], features[:, is_solved])
        values[late] = of_a - of_b
        return values

    def players(look: Look) -> tuple[Array, Array, Array]:
        choices, logs = choose(policy, look.features, look.legal, run.luck(), as_shipped=True)
        strays = run.luck() < EXPLORATION
        anything = np.where(look.legal, run.rng.random(look.legal.shape), -np.inf).argmax(1)
        return np.where(strays, anything, choices), logs, ~strays & ~run.tables.in_endgame()

    for progress in run.progress():
        pauses.clear()
        samples, _ = learning.play(run.tables, judge, players, cut=True)
        played = value_lesson(samples, [pause for both in pauses[:STEPS] for pause in both])
        parts = some_of(played, LESSON_SIZE - SOLVED, run.rng), some_of(solved, SOLVED, run.rng)
        both = Lesson(*map(np.concatenate, zip(*parts, strict=True)))
        lessons = {
            "advice": some_of(advice_lesson(samples), LESSON_SIZE, run.rng),
            "value": some_of(both, LESSON_SIZE, run.rng),  # This shuffles the two parts together.
        }
        run.learn(learning.chances_loss, (samples, lessons), 4e-3 * (1 - progress))
    return {"advice": run.networks["advice"], "value": run.networks["value"]}


def chances_by(network: Network, features: Array) -> Array:
    """Return each player's win probabilities. The input is padded, because JAX compiles again for
    each new size."""
    _, count, _ = features.shape
    padded = np.pad(features, [(0, 0), (0, -count % 512), (0, 0)])
    return np.asarray(chance_of(network, padded))[:, :count]


def like(policy: Network, inputs: int, outputs: int, rng: np.random.Generator) -> Network:
    """Return a new network that starts from the policy's hidden layers, since those already know
    the game."""
    (weights, biases), *hidden, (last_weights, _) = policy
    weights = np.pad(weights, [(0, SECRETS), (0, 0)])[:inputs]
    return [(weights, biases), *hidden, *learning.new_network(rng, len(last_weights), outputs)]


def advice_lesson(s: Samples) -> Lesson:
    rows = (s.choices < PLAY_CHOICES) & s.after_own
    return Lesson(s.features[rows, :FEATURES], s.choices[rows], (1 + s.returns[rows]) / 2)


def value_lesson(s: Samples, pauses: list[Pause]) -> Lesson:
    features, rows, leads = map(np.concatenate, zip(*pauses, strict=True))
    # The training target is usually the reward that followed. If the leader explored with a random
    # move, that reward underrates the position, so we use the critic's estimate as the target.
    for_leader = np.where(s.own, s.returns, s.returns - s.advantages)[rows]
    chances = (1 + np.where(leads, for_leader, -for_leader)) / 2
    return Lesson(features, np.zeros(len(rows), int), chances)


def some_of(lesson: Lesson, size: int, rng: np.random.Generator) -> Lesson:
    """Pick exactly `size` examples at random, repeating some if there are too few. We keep the size
    fixed because JAX recompiles a function whenever the shape of its input changes."""
    rows = np.resize(rng.permutation(len(lesson.chances)), size)
    return Lesson(*(column[rows] for column in lesson))
