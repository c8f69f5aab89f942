"""A batch of games, as the networks see them."""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from nostra import Rules
from nostra.batch import Batch
from nostra.batch._layout import BROTHERS, FIRST_SPECIAL, FOLLOW, KINDS
from nostra.bots._features import CASES, CHOICES, DUELS, FEATURES, SLOTS, odds_of, write_features

Array = NDArray[Any]

# A clinched game has nothing more to teach, and nor has a stall.
RULES = Rules(end_at_majority=True, max_rounds=40)
_PER_CARD = 3 + 2 * SLOTS
SECRETS = KINDS + (SLOTS + 1) * _PER_CARD
_write_features = numba.njit(error_model="numpy")(write_features)


class Look(NamedTuple):
    features: Array
    secrets: Array  # For the critic alone: the opponent's cards.
    legal: Array
    to_act: Array


class Tables:
    def __init__(self, size: int, seed: int) -> None:
        self.batch, self.size = Batch(size, rules=RULES, seed=seed), size
        self.odds = np.array([odds_of(RULES, index) for index in range(DUELS * CASES)], np.float32)

    def look(self) -> Look:
        x, secrets = (np.zeros((self.size, n), np.float32) for n in (FEATURES, SECRETS))
        self.actions = np.full((self.size, CHOICES), -1)
        batch = self.batch
        _look(
            batch.observations(), batch.masks(), batch._games, self.odds, x, secrets, self.actions
        )
        return Look(x, secrets, self.actions >= 0, batch.to_act)

    def step(self, choices: Array) -> tuple[Array, Array]:
        """A's reward, and whether the game has ended."""
        rewards, done = self.batch.step(self.actions[np.arange(self.size), choices])
        return rewards[:, 0], done


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _look(
    seen: Array, masks: Array, games: Array, odds: Array, x: Array, secrets: Array, actions: Array
) -> None:
    for index in range(len(games)):
        g, row, slot = games[index], secrets[index], 0
        _write_features(seen[index], odds, x[index])
        for action in range(masks.shape[1]):
            if masks[index, action]:
                special = 2 * SLOTS + action - FIRST_SPECIAL
                actions[index, slot if action < FIRST_SPECIAL else special] = action
                slot += 1
        other = 1 - g.to_act
        row[:KINDS] = g.specials[other]
        face_down, at = g.play[other] >> 1 if g.phase == FOLLOW else BROTHERS, KINDS + _PER_CARD
        for rank in range(BROTHERS):
            if rank == face_down:
                _write_card(row[KINDS:], rank, g.hand[g.to_act])
            elif g.hand[other] >> rank & 1:
                _write_card(row[at:], rank, g.hand[g.to_act])
                at += _PER_CARD


@numba.njit  # type: ignore[untyped-decorator]
def _write_card(row: Array, rank: int, my_hand: int) -> None:
    row[0], row[1], row[2], at = 1, (rank - 11.5) / 7, abs(rank - 11.5) / 6 - 1, 3
    for mine in range(BROTHERS):
        if my_hand >> mine & 1:
            row[at], row[at + 1] = np.sign(mine - rank), max(-1, min((mine - rank) / 12, 1))
            at += 2
