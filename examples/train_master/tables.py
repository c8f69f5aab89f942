"""A batch of games, as the networks see them."""

from inspect import getmembers, isfunction
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from nostra import ACTIONS, STANDARD, Play, Player, Rules, Special
from nostra.batch import Batch
from nostra.bots import _features as master

Array = NDArray[Any]

# A clinched game has nothing more to teach, and nor has a stall.
RULES = Rules(end_at_majority=True, max_rounds=40)
BROTHERS, KINDS = len(STANDARD.deck), len(Special)
PLAY_COUNT = len([action for action in ACTIONS if isinstance(action, Play)])

# The critic also sees the opponent's specials, their face-down brother, and then those in hand.
IS_THERE, RANK, EXTREMITY, AGAINST_MINE = range(4)
# For each brother in my hand.
IS_OLDER, GAP = range(2)
RIVAL_SIZE = 2
CARD_SIZE = AGAINST_MINE + RIVAL_SIZE * master.SLOTS
FACE_DOWN, IN_HAND = KINDS, KINDS + CARD_SIZE
SECRETS = IN_HAND + master.SLOTS * CARD_SIZE

for _, function in getmembers(master, isfunction):
    if function.__module__ == master.__name__:
        register_jitable(error_model="numpy")(function)


class Look(NamedTuple):
    features: Array
    secrets: Array  # For the critic alone.
    legal: Array
    to_act: Array


class Tables:
    def __init__(self, size: int, seed: int) -> None:
        self.batch, self.size = Batch(size, rules=RULES, seed=seed), size
        odds = [master.odds_of(RULES, index) for index in range(master.ODDS_COUNT)]
        self.odds = np.array(odds, np.float32)

    def look(self) -> Look:
        batch, to_act = self.batch, self.batch.to_act
        waiting = np.where(to_act == Player.A, Player.B, Player.A)
        mine, theirs = batch.observations(), batch.observations(waiting)
        features = _features(mine, batch.unseen(), self.odds)
        self.actions, legal = _actions_by_choice(batch.masks())
        return Look(features, _secrets(mine, theirs, features), legal, to_act)

    def step(self, choices: Array) -> tuple[Array, Array]:
        """A's reward, and whether the game has ended."""
        rewards, done = self.batch.step(self.actions[np.arange(self.size), choices])
        return rewards[:, Player.A], done


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _features(seen: Array, unseen: Array, odds: Array) -> Array:
    features = np.zeros((len(seen), master.FEATURES), np.float32)
    for game in range(len(seen)):
        master.write_features(seen[game], unseen[game], odds, features[game])
    return features


@numba.njit  # type: ignore[untyped-decorator]
def _actions_by_choice(masks: Array) -> tuple[Array, Array]:
    """The number of the action behind each choice, and whether it has one."""
    actions = np.zeros((len(masks), master.CHOICES), np.int64)
    legal = np.zeros(actions.shape, np.bool_)
    for game in range(len(masks)):
        for index, action in enumerate(np.flatnonzero(masks[game])):
            if action < PLAY_COUNT:
                choice = master.PLAY_CHOICES + index
            else:
                choice = master.SPECIAL_CHOICES + int(action) - PLAY_COUNT
            actions[game, choice], legal[game, choice] = action, True
    return actions, legal


@numba.njit  # type: ignore[untyped-decorator]
def _secrets(mine: Array, theirs: Array, features: Array) -> Array:
    secrets = np.zeros((len(mine), SECRETS), np.float32)
    for game in range(len(mine)):
        row, their_card = secrets[game], master.own_card(theirs[game])
        for kind in range(KINDS):
            row[kind] = master.copies_held(theirs[game], kind)
        if their_card != master.NO_CARD and not features[game, master.IS_REVEALED]:
            _write_card(row[FACE_DOWN:], their_card, mine[game])
        start = IN_HAND
        for rank in range(BROTHERS):
            if master.is_in_hand(theirs[game], rank):
                _write_card(row[start:], rank, mine[game])
                start += CARD_SIZE
    return secrets


@numba.njit  # type: ignore[untyped-decorator]
def _write_card(row: Array, rank: int, seen_by_me: Array) -> None:
    """The divisors only bring each number near 1."""
    row[IS_THERE] = 1
    row[RANK] = master.scaled_rank(rank)
    row[EXTREMITY] = abs(rank - master.MIDDLE_RANK) / 6 - 1
    start = AGAINST_MINE
    for mine in range(BROTHERS):
        if master.is_in_hand(seen_by_me, mine):
            row[start + IS_OLDER] = np.sign(mine - rank)
            row[start + GAP] = max(-1, min((mine - rank) / 12, 1))
            start += RIVAL_SIZE
