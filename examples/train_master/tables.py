"""This module wraps a batch of games, and computes the networks' inputs for it."""

from inspect import getmembers, isfunction
from typing import NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable

from nostra import Player, Rules
from nostra.batch import Batch
from nostra.bots._master import features as master

from .arrays import Array
from .duels import BROTHERS, CLAIMS, KINDS
from .window import NO_CARD, NO_CLAIM, WINDOW, all_odds, write_window

# We end a training game as soon as a player has more than half of all points, or after 40 rounds.
# The networks learn nothing from a game that is already decided, or from a long run of rounds in
# which both players are wrong.
RULES = Rules(end_at_majority=True, max_rounds=40)
PLAY_COUNT = BROTHERS * CLAIMS
INPUTS = master.FEATURES + WINDOW
# The policy network has one output for each combination of a hand slot and a claim. These are
# followed by one output for each kind of special, and a last one for passing.
PLAY_CHOICES = master.SLOTS * CLAIMS
CHOICES = PLAY_CHOICES + KINDS + 1

# Besides the policy's inputs, the critic network sees hidden information: the opponent's specials,
# face-down brother and hand. The constants below are the offsets of the features that describe each
# of those hidden brothers.
IS_THERE, RANK, EXTREMITY, AGAINST_MINE = range(4)
# These features compare one of the opponent's brothers with one brother in the player's own hand.
# They are repeated for each slot of that hand.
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
    secrets: Array  # Only the critic sees these.
    legal: Array
    to_act: Array


class Tables:
    def __init__(self, size: int, seed: int) -> None:
        self.batch, self.size = Batch(size, rules=RULES, seed=seed), size
        self.odds = all_odds()
        # `kept` holds each player's hand just after the last action, before any new draw.
        # `has_begun` says whether a game has had an action yet.
        self.kept: Array = np.zeros((len(Player), size, BROTHERS), bool)
        self.has_begun = np.zeros(size, bool)

    def look(self) -> Look:
        batch, to_act = self.batch, self.batch.to_act
        self.seen = np.stack([batch.observations(player) for player in Player])
        waiting, games = np.where(to_act == Player.A, Player.B, Player.A), np.arange(self.size)
        mine, theirs = self.seen[to_act, games], self.seen[waiting, games]
        features = _features(mine, batch.unseen(), self.odds)
        self.actions, legal = _actions_by_choice(batch.masks())
        return Look(features, _secrets(mine, theirs), legal, to_act)

    def step(self, choices: Array) -> tuple[Array, Array]:
        """Play one of the policy's outputs in each game. Return A's rewards, and a flag for each
        game that has ended."""
        actions = self.actions[np.arange(self.size), choices]
        self.kept = np.stack([_hands(seen) for seen in self.seen])
        plays = np.flatnonzero(actions < PLAY_COUNT)
        self.kept[:, plays, actions[plays] // CLAIMS] = 0
        rewards, done = self.batch.step(actions)
        self.has_begun = ~done
        return rewards[:, Player.A], done

    def in_endgame(self) -> Array:
        """Return one boolean per game, which is true if the game is in an endgame that the master
        would solve exactly. Call `look` first."""
        return np.asarray(_is_endgame(self.seen[Player.A]))

    def between_rounds(self) -> tuple[Array, Array]:
        """Return the indices of the games in which a round has just ended, and each player's
        features as they were before the players refilled their hands. Call `look` first."""
        games = np.flatnonzero(_is_lead(self.seen[Player.A]) & self.has_begun)
        features = [
            _before_the_draw(
                self.seen[player, games], self.batch.unseen(player)[games], self.kept[player, games]
            )
            for player in Player
        ]
        return games, np.stack(features)


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _features(seen: Array, unseen: Array, odds: Array) -> Array:
    features = np.zeros((len(seen), INPUTS), np.float32)
    for game in range(len(seen)):
        master.write_features(seen[game], unseen[game], features[game])
        write_window(seen[game], odds, features[game, master.FEATURES :])
    return features


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _before_the_draw(seen: Array, unseen: Array, kept: Array) -> Array:
    features = np.zeros((len(seen), master.FEATURES), np.float32)
    for game in range(len(seen)):
        for rank in range(BROTHERS):
            if master.is_in_hand(seen[game], rank) and not kept[game, rank]:
                master.put_back(seen[game], unseen[game], rank)
        master.write_features(seen[game], unseen[game], features[game])
    return features


@numba.njit  # type: ignore[untyped-decorator]
def _hands(seen: Array) -> Array:
    hands = np.zeros((len(seen), BROTHERS), np.bool_)
    for game in range(len(seen)):
        for rank in range(BROTHERS):
            hands[game, rank] = master.is_in_hand(seen[game], rank)
    return hands


@numba.njit  # type: ignore[untyped-decorator]
def _is_lead(seen: Array) -> Array:
    is_lead = np.zeros(len(seen), np.bool_)
    for game in range(len(seen)):
        (_, said), (_, heard) = master.own_play(seen[game]), master.their_play(seen[game])
        is_lead[game] = said == heard == NO_CLAIM
    return is_lead


@numba.njit  # type: ignore[untyped-decorator]
def _is_endgame(seen: Array) -> Array:
    is_endgame = np.zeros(len(seen), np.bool_)
    for game in range(len(seen)):
        is_small = master.stakes_in(seen[game]).pairs <= master.SLOTS
        is_endgame[game] = is_small and master.special_pile_size(seen[game]) == 0
    return is_endgame


@numba.njit  # type: ignore[untyped-decorator]
def _actions_by_choice(masks: Array) -> tuple[Array, Array]:
    """For each of the policy's outputs, return the index of its action, and whether that action is
    legal."""
    actions = np.zeros((len(masks), CHOICES), np.int64)
    legal = np.zeros(actions.shape, np.bool_)
    for game in range(len(masks)):
        for index, action in enumerate(np.flatnonzero(masks[game])):
            choice = index if action < PLAY_COUNT else PLAY_CHOICES + int(action) - PLAY_COUNT
            actions[game, choice], legal[game, choice] = action, True
    return actions, legal


@numba.njit  # type: ignore[untyped-decorator]
def _secrets(mine: Array, theirs: Array) -> Array:
    secrets = np.zeros((len(mine), SECRETS), np.float32)
    for game in range(len(mine)):
        row = secrets[game]
        (their_card, _), (shown, _) = master.own_play(theirs[game]), master.their_play(mine[game])
        for kind in range(KINDS):
            row[kind] = master.copies_held(theirs[game], kind)
        if their_card != NO_CARD and shown == NO_CARD:
            _write_card(row[FACE_DOWN:], their_card, mine[game])
        start = IN_HAND
        for rank in range(BROTHERS):
            if master.is_in_hand(theirs[game], rank):
                _write_card(row[start:], rank, mine[game])
                start += CARD_SIZE
    return secrets


@numba.njit  # type: ignore[untyped-decorator]
def _write_card(row: Array, rank: int, seen_by_me: Array) -> None:
    """Write the features of one of the opponent's brothers. The divisors only bring each number
    near 1."""
    row[IS_THERE] = 1
    row[RANK] = master.scaled_rank(rank)
    row[EXTREMITY] = abs(rank - master.MIDDLE_RANK) / 6 - 1
    start = AGAINST_MINE
    for mine in range(BROTHERS):
        if master.is_in_hand(seen_by_me, mine):
            row[start + IS_OLDER] = np.sign(mine - rank)
            row[start + GAP] = max(-1, min((mine - rank) / 12, 1))
            start += RIVAL_SIZE
