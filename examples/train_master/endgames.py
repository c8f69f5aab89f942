"""This module makes exact training data. It collects endgames that the policy reaches, and solves
them."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import fmean

import numpy as np
from attrs import evolve
from tqdm import tqdm

import nostra
from nostra import Card, Player, State
from nostra.bots._master import features as master
from nostra.bots._master.network import features_of

from .learning import GAMES, Lesson, Network, choose
from .solver import Endgames
from .tables import Tables

PER_FILE = 10_000
# We make variants of each endgame by dealing its brothers again at random. This dictionary maps the
# endgame's hand size to the number of variants that we make.
VARIANTS = {3: 10, 2: 1, 1: 1}
# When we make a variant of an endgame, `SPENT` is the probability that a special is marked as
# already used. `KNOWN` is the probability that a card is marked as known to both players (rule K4).
SPENT, KNOWN = 0.15, 0.2


def solved_endgames(name: str, flags: Namespace, policy: Network) -> Lesson:
    """Return the solved endgames. They are saved in files, so an interrupted run continues where it
    stopped."""
    parts = []
    for first in tqdm(range(0, flags.endgames, PER_FILE), desc="endgames", disable=None):
        count = min(PER_FILE, flags.endgames - first)
        file = flags.checkpoints / f"{name}-{flags.seed}-{first}-{count}.npy"
        if not file.exists():
            rows = rows_for(count, policy, Random(file.name))
            np.save(spare := file.with_suffix(".new.npy"), np.array(rows, np.float16))
            spare.replace(file)
        parts.append(np.load(file))
    table = np.concatenate(parts).astype(np.float32)
    return Lesson(table[:, 1:], np.zeros(len(table), int), table[:, 0])


def rows_for(count: int, policy: Network, rng: Random) -> list[list[float]]:
    rows = []
    for state in islice(endgames_of(policy, rng.getrandbits(62)), count):
        endgames, variants = Endgames(state), VARIANTS[len(state.seats[Player.A].hand)]
        rows += [variant(state, endgames, rng) for _ in range(variants)]
    return rows


def endgames_of(policy: Network, seed: int) -> Iterator[State]:
    tables, rng = Tables(GAMES // 16, seed), np.random.default_rng(seed)
    while True:
        look = tables.look()
        games, _ = tables.between_rounds()
        yield from map(tables.batch.state, games[tables.in_endgame()[games]].tolist())
        choices, _ = choose(policy, look.features, look.legal, rng.random(tables.size, np.float32))
        tables.step(np.asarray(choices))


def variant(state: State, endgames: Endgames, rng: Random) -> list[float]:
    """Redeal the endgame's brothers at random, and return one row of training data.

    The row holds one player's win probability, followed by that player's features. If the player
    has a full hand, we treat one of its brothers as not yet drawn. The features then leave him out,
    and the win probability is the mean over all the brothers that the player could draw.
    """
    me, leader, brothers = rng.choice([*Player]), rng.choice([*Player]), {*endgames.brothers}
    *kept, drawn = rng.sample(endgames.brothers, len(brothers) // 2)
    known = {card for card in endgames.brothers if rng.random() < KNOWN}
    spent = [rng.random() < SPENT for _ in endgames.specials]
    held, gone = endgames.specials_after(spent)

    def hands_with(last: Card) -> tuple[set[Card], set[Card]]:
        mine = {*kept, last}
        return (mine, brothers - mine) if me is Player.A else (brothers - mine, mine)

    def chance_with(last: Card) -> float:
        chance = endgames.chance_of_leader(leader, hands_with(last)[Player.B], spent)
        return chance if leader is me else 1 - chance

    start = nostra.position(
        hands=hands_with(drawn),
        draw_piles=("", ""),
        won=[seat.won for seat in state.seats],
        leader=leader,
        specials=held,
        special_discard=[*state.special_discard, *gone],
        known_cards=[hand & known for hand in hands_with(drawn)],
        known_specials=[[kind for kind in own if rng.random() < KNOWN] for own in held],
    )
    view = nostra.view_of(start, me)
    # If the player has too few brothers left to fill a hand, they did not draw one before this
    # round.
    if len(view.hand) < master.SLOTS:
        return [chance_with(drawn), *features_of(view)]
    draws = [drawn] if drawn in known else sorted(brothers - {*kept} - known)
    return [fmean(map(chance_with, draws)), *features_of(evolve(view, hand=tuple(sorted(kept))))]
