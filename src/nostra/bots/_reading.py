"""This module counts cards: it works out what the opponent may hold, and what they tend to play.

A brother is identified by his rank, which is his index in the deck, from 0 to 23.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple, TypeAlias, cast

from .._rulebook.knowledge import brothers_left, hidden_brothers, unseen_brothers, unseen_specials
from .._values.cards import Card, rank_of
from .._values.enums import OLDER, YOUNGER, Claim, Pair, Player, Special
from .._values.moves import Play
from .._values.views import View

Habit: TypeAlias = tuple[float, ...]
Holdings: TypeAlias = list[tuple[frozenset[Special], float]]


class Habits(NamedTuple):
    """These tables model the opponent's play.

    Each number is the probability, in percent, that an opponent who holds a given brother plays him
    with a given claim. The remaining brothers are divided by age into eight equal groups. A row has
    one number for each group, with the youngest group first.
    """

    leads: dict[Claim, Habit]
    # The key is the leader's claim, and then the follower's.
    follows: dict[tuple[Claim, Claim], Habit]


# These habits apply while the special pile still has cards. We fitted them to a mixture of two
# strategies: the medium bot's, and that of a leader who never bluffs. The youngest brothers are
# often claimed as "older", because the loser of a round draws a special, so it pays to lose a cheap
# brother on purpose.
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
# Near the round limit there is little time to use a special, so players mostly tell the truth.
_OLD, _YOUNG = (1, 1, 2, 4, 14, 28, 45, 70), (50, 38, 26, 14, 5, 2, 1, 1)
NEAR_THE_LIMIT = Habits(
    leads={OLDER: _OLD, YOUNGER: _YOUNG},
    follows={(heard, said): _OLD if said is OLDER else _YOUNG for heard in Claim for said in Claim},
)
NEAR = 4  # The round limit counts as near when it is fewer than this many rounds away.


def viewer_of(view: View) -> Player:
    """Return the view's player. A bot never gets a spectator's view."""
    return cast("Player", view.viewer)


def plays_in(view: View) -> Pair[Play]:
    """Return the viewer's play and then the opponent's. Both brothers must be face up."""
    me = viewer_of(view)
    mine, theirs = (
        Play(cast("Card", seat.card), cast("Claim", seat.claim))
        for seat in (view.seats[me], view.seats[me.other])
    )
    return mine, theirs


def habits_in(view: View) -> Habits:
    limit = view.rules.max_rounds
    if limit is not None and limit - view.round < NEAR:
        return NEAR_THE_LIMIT
    return WITH_SPECIAL_PILE if view.special_pile_size else WITHOUT_SPECIAL_PILE


def places(view: View) -> dict[int, float]:
    """Give each remaining brother a percentile by age, from 0 for the youngest to 1 for the oldest.
    The keys are ranks."""
    left = brothers_left(view)
    return {rank_of(card): (index + 0.5) / len(left) for index, card in enumerate(left)}


def how_often(habit: Habit, place: float) -> float:
    return habit[int(place * len(habit))]


def their_brothers(view: View, me: Player) -> dict[int, float]:
    """Map each rank to the probability that the opponent has that brother among their hidden
    cards."""
    theirs, unseen = view.seats[me.other], unseen_brothers(view)
    unknown = hidden_brothers(view, me.other) - len(theirs.known_cards)
    chances = dict.fromkeys(map(rank_of, unseen), unknown / len(unseen)) if unknown else {}
    return chances | dict.fromkeys(map(rank_of, theirs.known_cards), 1.0)


def their_specials(view: View, me: Player) -> Holdings:
    """Return the probability distribution of the opponent's specials, as a list of pairs.

    Each pair has a set of kinds, such as plus and swap, and the probability that the opponent holds
    exactly those kinds.
    """
    theirs = view.seats[me.other]
    unknown = theirs.special_count - len(theirs.known_specials)
    hands = Counter(
        frozenset(theirs.known_specials + drawn)
        for drawn in combinations(unseen_specials(view), unknown)
    )
    return [(kinds, count / hands.total()) for kinds, count in hands.items()]


def their_kinds(view: View, me: Player) -> list[Special]:
    """Return each kind of special that the opponent may hold."""
    return sorted({kind for kinds, _ in their_specials(view, me) for kind in kinds})
