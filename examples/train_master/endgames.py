"""A lesson with no noise in it: endgames, each with the chance that the master's solver gives."""

from argparse import Namespace
from random import Random
from statistics import fmean

import numpy as np
from attrs import evolve
from tqdm import tqdm

import nostra
from nostra import Card, Phase, Player, State
from nostra.bots import UNATTENDED, heuristic_bot
from nostra.bots._master import features as master
from nostra.bots._master.endgame import chance_before_the_lead, is_endgame
from nostra.bots._master.network import features_of

from .learning import Lesson

A, B = Player
PER_FILE = 100  # Games.
# Endgames with the same brothers share most of the solver's work, so each gives many.
VARIANTS = {3: 60, 2: 8, 1: 2}
SPENT, KNOWN = 0.2, 0.2  # How likely a special is to be gone in a variant, and a card to be known.


def solved_endgames(flags: Namespace) -> Lesson:
    """It goes on from the files that are there."""
    parts = []
    for first in tqdm(range(0, flags.endgames, PER_FILE), desc="endgames", disable=None):
        games = range(first, min(first + PER_FILE, flags.endgames))
        file = flags.checkpoints / f"endgames-{flags.seed}-{games.start}-{games.stop}.npy"
        if not file.exists():
            rows = [row for game in games for row in rows_of(Random(f"{flags.seed}:{game}"))]
            np.save(spare := file.with_suffix(".new.npy"), np.array(rows, np.float16))
            spare.replace(file)
        parts.append(np.load(file))
    table = np.concatenate(parts).astype(np.float32)
    return Lesson(table[:, 1:], np.zeros(len(table), int), table[:, 0])


def rows_of(rng: Random) -> list[list[float]]:
    """From the next game that gets to an endgame: a chance and the features, for each variant."""
    endgames: dict[int, State] = {}
    while not endgames:
        state = nostra.advance(nostra.initial_state(UNATTENDED), None, rng)
        while state.to_act is not None and state.clinched is None:
            view = nostra.view_of(state, state.to_act)
            if state.phase is Phase.LEAD and is_endgame(view):
                endgames.setdefault(len(view.hand), state)
            state = nostra.advance(state, heuristic_bot(view, rng), rng)
    return [variant(state, rng) for n, state in endgames.items() for _ in range(VARIANTS[n])]


def variant(state: State, rng: Random) -> list[float]:
    """Its brothers dealt anew, as one player sees that before the draw. Here that player is A."""
    mine, theirs = rng.sample(state.seats, 2)
    brothers, count = rng.sample(mine.hand + theirs.hand, 2 * len(mine.hand)), len(mine.hand)
    known = {card for card in brothers if rng.random() < KNOWN}
    held = [[kind for kind in seat.specials if rng.random() > SPENT] for seat in (mine, theirs)]
    discard = [*nostra.Special] * 2
    for kind in held[A] + held[B]:
        discard.remove(kind)
    known_specials = [[kind for kind in own if rng.random() < KNOWN] for own in held]
    leader, (*kept, drawn) = rng.choice(list(Player)), brothers[:count]

    def view_with(last: Card) -> nostra.View:
        hands = {*kept, last}, {*brothers} - {*kept, last}
        start = nostra.position(
            hands=hands,
            draw_piles=("", ""),
            won=(mine.won, theirs.won),
            leader=leader,
            specials=held,
            special_discard=discard,
            known_cards=[hand & known for hand in hands],
            known_specials=known_specials,
        )
        return nostra.view_of(start, A)

    view = view_with(drawn)
    if count < master.SLOTS:  # There was nothing to draw.
        return [chance_before_the_lead(view), *features_of(view)]
    draws = [drawn] if drawn in known else sorted({*brothers} - {*kept} - known)
    chance = fmean(chance_before_the_lead(view_with(card)) for card in draws)
    return [chance, *features_of(evolve(view, hand=tuple(sorted(kept))))]
