"""Counting cards: what the opponent may hold, and what they would do with it."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple, TypeAlias

from .._enums import OLDER, YOUNGER, Claim, Player, Special
from .._masks import all_brothers, mask_of, ranks_in
from .._piles import all_specials, specials_in, without
from .._view import View

Habit: TypeAlias = tuple[float, ...]


class Habits(NamedTuple):
    """How often a good player plays a brother that they hold, in percent.

    Each row runs from the youngest eighth of the brothers still in the game to the oldest.
    """

    leads: dict[Claim, Habit]
    follows: dict[tuple[Claim, Claim], Habit]  # By the leader's claim, then the follower's.


# Fitted to the bot's own play, mixed with that of a truthful leader. While a lost round earns a
# special, it pays to throw away a young brother.
WITH_SPECIAL_PILE = Habits(
    leads={
        OLDER: (44, 22, 8, 7, 11, 21, 34, 67),
        YOUNGER: (10, 13, 21, 16, 7, 3, 1, 2),
    },
    follows={
        (OLDER, OLDER): (40, 10, 3, 7, 10, 17, 24, 49),
        (OLDER, YOUNGER): (1, 2, 5, 16, 24, 31, 31, 15),
        (YOUNGER, OLDER): (2, 1, 2, 9, 22, 36, 46, 50),
        (YOUNGER, YOUNGER): (13, 39, 42, 8, 1, 1, 1, 1),
    },
)
WITHOUT_SPECIAL_PILE = Habits(
    leads={
        OLDER: (8, 10, 9, 21, 24, 36, 32, 46),
        YOUNGER: (15, 16, 18, 20, 13, 12, 5, 9),
    },
    follows={
        (OLDER, OLDER): (2, 5, 7, 23, 19, 22, 23, 24),
        (OLDER, YOUNGER): (1, 5, 6, 25, 32, 43, 34, 30),
        (YOUNGER, OLDER): (5, 9, 5, 14, 18, 33, 27, 41),
        (YOUNGER, YOUNGER): (47, 33, 22, 17, 11, 11, 4, 6),
    },
)


def habits_in(view: View) -> Habits:
    return WITH_SPECIAL_PILE if view.special_pile_size else WITHOUT_SPECIAL_PILE


def places(view: View) -> dict[int, float]:
    """For each rank not yet won, where it stands among them: near 0 if young, near 1 if old."""
    a, b = view.seats
    left = ranks_in(all_brothers(view.rules) & ~mask_of(a.won + b.won))
    return {rank: (index + 0.5) / len(left) for index, rank in enumerate(left)}


def how_often(habit: Habit, place: float) -> float:
    return habit[int(place * len(habit))]


def their_brothers(view: View, me: Player, left: dict[int, float]) -> dict[int, float]:
    """The chance, for each rank, that the opponent has it in hand, pile or face down."""
    mine, theirs = view.seats[me], view.seats[me.other]
    known = [card._rank for card in theirs.known_cards]
    seen = mask_of(view.hand + mine.known_cards + theirs.known_cards)
    unseen = [rank for rank in left if not seen >> rank & 1]
    share = (len(left) // 2 - len(known)) / max(len(unseen), 1)
    return dict.fromkeys(unseen if share else (), share) | dict.fromkeys(known, 1.0)


def their_specials(view: View, me: Player) -> list[tuple[frozenset[Special], float]]:
    """The kinds of special that the opponent may hold, with the chance of each set."""
    theirs = view.seats[me.other]
    seen = view.specials + view.special_discard + theirs.known_specials
    unseen = specials_in(without(all_specials(view.rules), seen))
    hands = Counter(
        frozenset(theirs.known_specials + drawn)
        for drawn in combinations(unseen, theirs.special_count - len(theirs.known_specials))
    )
    return [(kinds, count / hands.total()) for kinds, count in hands.items()]
