"""This module runs one stage of training, and saves checkpoints of it."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

import jax
import numpy as np
from tqdm import tqdm

from . import learning
from .arrays import Array
from .learning import GAMES, STEPS, Networks, Players, Samples
from .tables import Look, Tables

MINIBATCHES = 16


class Run:
    """A run holds the games and networks of one stage. It continues from its checkpoint, if there
    is one."""

    def __init__(self, name: str, flags: Namespace, millions: float, networks: Networks) -> None:
        self.name, self.networks, self.memory = name, networks, learning.OPTIMIZER.init(networks)
        self.rounds, self.done = max(round(millions * 1e6 / GAMES / STEPS), 1), 0
        self.checkpoint = flags.checkpoints / f"{name}-{flags.seed}-{millions:g}.npz"
        if self.checkpoint.exists():
            leaves, shape = jax.tree.flatten(self.parts())
            with np.load(self.checkpoint) as saved:
                if [part.shape for part in saved.values()] != list(map(np.shape, leaves)):
                    raise SystemExit(f"{self.checkpoint} holds networks of other sizes")
                self.networks, self.memory, done = jax.tree.unflatten(shape, saved.values())
            self.done = int(done)
        self.rng = np.random.default_rng([flags.seed, self.done, *name.encode()])
        self.tables = Tables(GAMES, int(self.rng.integers(2**62)))

    def parts(self) -> tuple[Any, ...]:
        return self.networks, self.memory, self.done

    def luck(self) -> Array:
        return self.rng.random(GAMES, np.float32)

    def progress(self) -> Iterator[float]:
        """Yield the fraction of the run that is done, once for each iteration. Save checkpoints on
        the way."""
        for index in tqdm(
            range(self.done, self.rounds),
            desc=self.name,
            total=self.rounds,
            initial=self.done,
            unit=" decisions",
            unit_scale=GAMES * STEPS,
            disable=None,
        ):
            yield index / self.rounds
            self.done = index + 1
            if self.done % 50 == 0 or self.done == self.rounds:
                self.save()

    def save(self) -> None:
        spare = self.checkpoint.with_suffix(".new.npz")
        np.savez(spare, *jax.tree.leaves(self.parts()))
        spare.replace(self.checkpoint)

    def by_the_critic(self, look: Look) -> Array:
        return learning.value_for_a(self.networks["critic"], look)

    def play(self, players: Players) -> tuple[Samples, Array]:
        return learning.play(self.tables, self.by_the_critic, players, cut=False)

    def learn(self, loss: Any, material: Any, rate: float, bonus: float = 0.0) -> None:
        """Train for one epoch on the material, which may be any nested structure of arrays."""
        columns, nest = jax.tree.flatten(material)
        parts = [np.split(column, MINIBATCHES) for column in columns]
        for index in self.rng.permutation(MINIBATCHES):
            part = jax.tree.unflatten(nest, [column[index] for column in parts])
            self.networks, self.memory = learning.learn(
                loss, self.networks, self.memory, part, rate, bonus
            )
