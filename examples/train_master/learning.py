"""This module defines the networks, and trains them by PPO with a critic that sees both hands."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from nostra import Player
from nostra.bots._master.network import RARE

from .arrays import Array
from .tables import CHOICES, INPUTS, SECRETS, Look, Tables

Network = list[tuple[Any, Any]]
Networks = dict[str, Network]

GAMES, STEPS = 4096, 16
LAMBDA, CLIP = 0.7, 0.2
OPTIMIZER = optax.chain(
    optax.clip_by_global_norm(1.0),
    optax.contrib.muon(1.0, beta=0.9, ns_steps=4, consistent_rms=0.2),
)


def new_network(rng: np.random.Generator, *sizes: int) -> Network:
    layers = [
        (rng.normal(0, (1 / inputs) ** 0.5, (inputs, outputs)), np.zeros(outputs))
        for inputs, outputs in pairwise(sizes)
    ]
    last_weights, _ = layers[-1]
    last_weights *= 0.05
    return [(jnp.float32(weights), jnp.float32(biases)) for weights, biases in layers]


def new_networks(rng: np.random.Generator, hidden: list[int]) -> Networks:
    policy = new_network(rng, INPUTS, *hidden, CHOICES)
    return {"policy": policy, "critic": new_network(rng, INPUTS + SECRETS, *hidden, 1)}


def forward(network: Network, x: Any) -> Any:
    *hidden, (last_weights, last_biases) = network
    for weights, biases in hidden:
        x = jax.nn.relu(x @ weights + biases)
    return x @ last_weights + last_biases


def log_policy(network: Network, x: Any, legal: Any) -> Any:
    return jax.nn.log_softmax(jnp.where(legal, forward(network, x), -1e9))


@jax.jit  # type: ignore[untyped-decorator]
def value_of(critic: Network, x: Any, secrets: Any) -> Any:
    """Return the critic's value for the player to act, from -1 to 1."""
    return jnp.tanh(forward(critic, jnp.concatenate([x, secrets], -1))[..., 0])


@jax.jit  # type: ignore[untyped-decorator]
def chance_of(network: Network, x: Any) -> Any:
    return jax.nn.sigmoid(forward(network, x)[..., 0])


@partial(jax.jit, static_argnames="as_shipped")
def choose(policy: Network, x: Any, legal: Any, luck: Any, as_shipped: bool = False) -> Any:
    """Sample a choice for each game, and return the choices with the logs of their
    probabilities."""
    logs = log_policy(policy, x, legal)
    odds = jnp.exp(logs)
    odds = jnp.maximum(odds - RARE, 0) if as_shipped else odds
    sums = jnp.cumsum(odds, -1)
    choices = jnp.argmax((sums >= luck[:, None] * sums[:, -1:]) & (odds > 0), -1)
    return choices, jnp.take_along_axis(logs, choices[:, None], -1)[:, 0]


class Samples(NamedTuple):
    features: Array
    secrets: Array
    legal: Array
    choices: Array
    logs: Array
    returns: Array
    advantages: Array
    # This is true if the policy made this choice. It is false for an opponent's move or an
    # exploratory one.
    own: Array
    # This is true if the policy made the previous decision in the same game. The advice network is
    # trained only on such samples, because a claim that the leader made at random would tell the
    # follower nothing about the hidden brother.
    after_own: Array


class Step(NamedTuple):
    """This records one time step of the batch, in which each game advances by one decision.

    It holds the observations (the fields of `Look`), the actions that were chosen, and their
    results. Values and rewards are from player A's point of view.
    """

    features: Array
    secrets: Array
    legal: Array
    to_act: Array
    value: Array
    choices: Array
    logs: Array
    own: Array
    rewards: Array
    done: Array


# A `Players` function chooses a move in every game of the batch. It returns three arrays: the
# choices, their log probabilities, and flags for `Samples.own`. A flag is true if the policy made
# the choice, and false for an opponent's move or an exploratory one.
Players = Callable[[Look], tuple[Array, Array, Array]]
# A `Judge` is a value function. It estimates player A's expected reward in each game.
Judge = Callable[[Look], Array]


def play(tables: Tables, judge: Judge, players: Players, *, cut: bool) -> tuple[Samples, Array]:
    """Play `STEPS` steps of every game, and return the training samples and A's rewards. A reward
    is NaN at each step that did not end a game.

    The value targets in the samples are TD(lambda) returns. If `cut` is true, we cut the trace (set
    lambda to 0) at each off-policy move, which is a move not chosen by the policy in training.
    Earlier steps then use the estimated value at that point, and ignore the rewards that follow.
    """
    steps = [_step(tables, judge, players) for _ in range(STEPS)]
    past = Step(*map(np.stack, zip(*steps, strict=True)))

    # We compute all the returns from A's point of view. We can then propagate them backwards
    # through the steps without changing their sign whenever the turn passes to the other player.
    returns, onward = np.empty_like(past.rewards), judge(tables.look())
    for index, step in reversed(list(enumerate(steps))):
        returns[index] = np.where(step.done, step.rewards, onward)
        carried = np.where(step.own, LAMBDA, 0.0) if cut else LAMBDA
        onward = step.value + carried * (returns[index] - step.value)

    by_step = Samples(
        features=past.features,
        secrets=past.secrets,
        legal=past.legal,
        choices=past.choices,
        logs=past.logs,
        returns=for_player(past.to_act, returns),
        advantages=for_player(past.to_act, returns - past.value),
        own=past.own,
        after_own=np.concatenate([np.zeros_like(past.own[:1]), past.own[:-1]]),
    )
    in_one_row = Samples(*(column.reshape(-1, *column.shape[2:]) for column in by_step))
    return in_one_row, np.where(past.done, past.rewards, np.nan)


def _step(tables: Tables, judge: Judge, players: Players) -> Step:
    look = tables.look()
    value = judge(look)
    choices, logs, own = map(np.asarray, players(look))
    rewards, done = tables.step(choices)
    return Step(*look, value, choices, logs, own, rewards, done)


def for_player(players: Array, value: Array) -> Array:
    """Convert values from A's point of view to that of the given players, by negating them for B.
    The game is zero-sum, so the same function also converts the players' values to A's point of
    view."""
    return np.where(players == Player.A, value, -value).astype(np.float32)


def value_for_a(critic: Network, look: Look) -> Array:
    return for_player(look.to_act, np.asarray(value_of(critic, look.features, look.secrets)))


def policy_loss(networks: Networks, s: Samples, entropy_bonus: float) -> Any:
    logs = log_policy(networks["policy"], s.features, s.legal)
    ratio = jnp.exp(jnp.take_along_axis(logs, s.choices[:, None], -1)[:, 0] - s.logs)
    advantages = s.advantages / (s.advantages.std() + 1e-6)
    gain = jnp.minimum(ratio * advantages, jnp.clip(ratio, 1 - CLIP, 1 + CLIP) * advantages)
    entropy = -jnp.sum(jnp.exp(logs) * logs, -1)
    error = value_of(networks["critic"], s.features, s.secrets) - s.returns
    return jnp.mean(error**2 - s.own * (gain + entropy_bonus * entropy))


class Lesson(NamedTuple):
    """A lesson is a set of examples for supervised training. Each example has the input features,
    the index of one of the network's outputs, and the target win probability for that output."""

    features: Array
    outputs: Array
    chances: Array


def chances_loss(networks: Networks, material: tuple[Samples, dict[str, Lesson]], _: float) -> Any:
    s, lessons = material
    loss = jnp.mean(s.own * (value_of(networks["critic"], s.features, s.secrets) - s.returns) ** 2)
    for name, (features, outputs, chances) in lessons.items():
        logits = jnp.take_along_axis(forward(networks[name], features), outputs[:, None], -1)
        loss += optax.sigmoid_binary_cross_entropy(logits[:, 0], chances).mean()
    return loss


@partial(jax.jit, static_argnames="loss")
def learn(loss: Any, networks: Networks, memory: Any, s: Any, rate: float, bonus: float) -> Any:
    # We split the batch into pieces that fit the processor's cache, which is about a third faster.
    pieces = jax.tree.map(lambda column: column.reshape(4, -1, *column.shape[1:]), s)
    slopes = jax.lax.map(lambda piece: jax.grad(loss)(networks, piece, bonus), pieces)
    slope = jax.tree.map(lambda each: each.mean(0), slopes)
    updates, memory = OPTIMIZER.update(slope, memory, networks)
    return jax.tree.map(lambda old, update: old + rate * update, networks, updates), memory
