"""This module builds the input of the master's networks, which is a vector `x` of features.

The features are computed from two vectors. `seen` is the viewer's observation. `unseen` counts the
unseen cards, with a number for each brother and then for each kind of special. Several features are
divided by a constant only to bring them near 1. The trained weights depend on those constants, so
do not change them.

Training compiles this file with Numba, so it uses only plain loops over numbers.
"""

from math import sqrt, tanh
from typing import Any, NamedTuple, TypeAlias

from ... import _encoding as at
from ..._encoding import BROTHERS, KINDS, Layout
from ..._values.cards import DECK, MAX_AGE
from ..._values.enums import CLAIMS
from ..._values.rules import MAX_COPIES, MAX_SPECIALS, STANDARD

Numbers: TypeAlias = Any  # This is a list during play, and a NumPy array during training.

SLOTS = STANDARD.hand_size
_AGES = tuple(card.age for card in DECK)
MIDDLE_RANK = (BROTHERS - 1) / 2
_TOTAL_POINTS = STANDARD.total_points
_CLAIMS = len(CLAIMS)

# These features describe one brother in hand. The last three each have two numbers: one for the
# opponent's brothers who are younger than him, and one for those who are older.
_YOUNGER_RIVAL, _OLDER_RIVAL = range(2)
_slot = Layout()
_IS_THERE = _slot.add()
_RANK = _slot.add()
_IS_KNOWN = _slot.add()
_WEIGHT = _slot.add()
_EDGE = _slot.add()
_STAKES = _slot.add(2)
_CLOSENESS = _slot.add(2)
_NEIGHBOURS = _slot.add(2)
_SLOT_SIZE = _slot.size

# These features describe one of the eight oldest brothers that nobody has won.
_elder = Layout()
_SHARE_OF_POINTS = _elder.add()
_IS_THEIRS = _elder.add()
_IS_IN_HAND = _elder.add()
_ELDER_SIZE = _elder.size

_FEW_PAIRS, _ELDERS = 5, 8
# `_write_ways_to_win` writes one feature for each number of brothers that the viewer might still
# win. It covers the numbers from half of the remaining brothers minus `_MOST_AHEAD` to half of them
# plus `_MOST_AHEAD`.
_MOST_AHEAD = _ELDERS // 2 - 1
_row = Layout()
_I_LEAD = _row.add()
_THEIR_CLAIM = _row.add(_CLAIMS)
_PAIRS_IF_FEW = _row.add(_FEW_PAIRS)
_PAIRS = _row.add()
_LEAD = _row.add()
_LEAD_IN_SWINGS = _row.add()
_LEAD_IN_POINTS_LEFT = _row.add()
_MEAN_AGE = _row.add()
_THEY_HOLD_ONE = _row.add()
_THEY_HOLD_TWO = _row.add()
_THEIR_SPECIAL_COUNT = _row.add()
_PILE_HAS_ONE = _row.add()
_PILE_SIZE = _row.add()
_I_HOLD_ONE = _row.add(KINDS)
_I_HOLD_TWO = _row.add(KINDS)
_THEIR_SPECIALS = _row.add(KINDS)
_NEXT_SPECIAL = _row.add(KINDS)
_MY_KNOWN_SPECIALS = _row.add(KINDS)
_THEIR_BROTHERS = _row.add(BROTHERS)
_MY_DRAW_PILE = _row.add(MAX_AGE)
_MY_HAND = _row.add(SLOTS * _SLOT_SIZE)
_OLDEST_LEFT = _row.add(_ELDERS * _ELDER_SIZE)
_WAYS_TO_WIN = _row.add(2 * _MOST_AHEAD + 1)
FEATURES = _row.size


class Stakes(NamedTuple):
    """The stakes say how far the viewer is ahead, and how much is still to be won."""

    lead: float  # This is the viewer's score minus the opponent's.
    pairs: float  # This is half the number of brothers that nobody has won.
    points: float  # This is the sum of those brothers' ages.
    # This is the sum of the squares of those brothers' ages. Its square root is a rough measure of
    # how much the difference between the scores can still change.
    squares: float


def write_features(seen: Numbers, unseen: Numbers, x: Numbers) -> None:
    """Compute the neural network's input features, and write them into `x`.

    `seen` is the viewer's encoded observation, and `unseen` counts the cards that the viewer has
    not seen. The caller must fill `x` with zeros first.
    """
    stakes = stakes_in(seen)
    their_backs = stakes.pairs - _total(seen, at.OTHER_SEAT + at.CARD, BROTHERS)
    _write_round(seen, x)
    _write_stakes(stakes, x)
    _write_my_specials(seen, x)
    _write_their_specials(seen, unseen, x)
    _write_hidden_brothers(seen, unseen, their_backs, x)
    _write_my_hand(seen, stakes, their_backs, x)
    _write_oldest_left(seen, stakes, x)
    if 2 * stakes.pairs <= _ELDERS:
        _write_ways_to_win(seen, stakes, x)


# These functions read the observation. The training code uses them too, for features of its own.


def own_play(seen: Numbers) -> tuple[int, int]:
    """Return the rank of the viewer's brother on the table, and the index of their claim."""
    return _play_of(seen, at.OWN_SEAT)


def their_play(seen: Numbers) -> tuple[int, int]:
    return _play_of(seen, at.OTHER_SEAT)


def _play_of(seen: Numbers, seat: int) -> tuple[int, int]:
    return _index_in(seen, seat + at.CARD, BROTHERS), _index_in(seen, seat + at.CLAIM, _CLAIMS)


def their_special(seen: Numbers) -> int:
    """Return the kind of the opponent's special on the table, as an index."""
    return _index_in(seen, at.OTHER_SEAT + at.SPECIAL, KINDS)


def _index_in(seen: Numbers, start: int, count: int) -> int:
    """Return the index of the flag that is set in this part of the observation, or `count` if none
    is."""
    for index in range(count):
        if seen[start + index]:
            return index
    return count


def put_back(seen: Numbers, unseen: Numbers, rank: int) -> None:
    """Change both vectors as if the viewer had not drawn this brother yet."""
    seen[at.HAND + rank] = 0
    unseen[rank] = not seen[at.OWN_SEAT + at.KNOWN_CARDS + rank]


def is_in_hand(seen: Numbers, rank: int) -> bool:
    return bool(seen[at.HAND + rank])


def copies_held(seen: Numbers, kind: int) -> float:
    return float(MAX_COPIES * seen[at.SPECIALS + kind])


def special_pile_size(seen: Numbers) -> int:
    size: int = round(MAX_SPECIALS * seen[at.SPECIAL_PILE_SIZE])
    return size


def _copies_known(seen: Numbers, seat: int, kind: int) -> float:
    return float(MAX_COPIES * seen[seat + at.KNOWN_SPECIALS + kind])


def _is_won(seen: Numbers, rank: int) -> bool:
    return bool(seen[at.OWN_SEAT + at.WON + rank] + seen[at.OTHER_SEAT + at.WON + rank])


def stakes_in(seen: Numbers) -> Stakes:
    left = points = squares = 0.0
    for rank in range(BROTHERS):
        if not _is_won(seen, rank):
            left += 1
            points += _AGES[rank]
            squares += _AGES[rank] ** 2
    lead = round(_TOTAL_POINTS * (seen[at.OWN_SEAT + at.SCORE] - seen[at.OTHER_SEAT + at.SCORE]))
    return Stakes(float(lead), left / 2, points, squares)


def scaled_rank(rank: int) -> float:
    return (rank - MIDDLE_RANK) / 7


# Each of these functions writes one group of features.


def _write_round(seen: Numbers, x: Numbers) -> None:
    x[_I_LEAD] = seen[at.LEADER + at.THE_VIEWER]
    for claim in range(_CLAIMS):
        x[_THEIR_CLAIM + claim] = seen[at.OTHER_SEAT + at.CLAIM + claim]


def _write_stakes(stakes: Stakes, x: Numbers) -> None:
    lead, pairs, points, squares = stakes
    x[_PAIRS_IF_FEW + min(int(pairs), _FEW_PAIRS) - 1] = 1.0
    x[_PAIRS] = pairs / 6 - 1
    x[_LEAD] = lead / 30
    x[_LEAD_IN_SWINGS] = 2 * tanh(lead / sqrt(squares))
    x[_LEAD_IN_POINTS_LEFT] = lead / points
    x[_MEAN_AGE] = points / (2 * pairs) / 3 - 2


def _write_my_specials(seen: Numbers, x: Numbers) -> None:
    for kind in range(KINDS):
        x[_I_HOLD_ONE + kind] = copies_held(seen, kind) >= 1
        x[_I_HOLD_TWO + kind] = copies_held(seen, kind) >= 2
        x[_MY_KNOWN_SPECIALS + kind] = _copies_known(seen, at.OWN_SEAT, kind)


def _write_their_specials(seen: Numbers, unseen: Numbers, x: Numbers) -> None:
    """Write the features that describe the opponent's specials and the special pile. Each special
    that the viewer cannot see is in one of those two places."""
    held = round(MAX_SPECIALS * seen[at.OTHER_SEAT + at.SPECIAL_COUNT])
    in_pile = special_pile_size(seen)
    x[_THEY_HOLD_ONE] = held >= 1
    x[_THEY_HOLD_TWO] = held >= 2
    x[_THEIR_SPECIAL_COUNT] = held / 3
    x[_PILE_HAS_ONE] = in_pile >= 1
    x[_PILE_SIZE] = in_pile / 4

    all_unseen = _total(unseen, BROTHERS, KINDS)
    for kind in range(KINDS):
        chance = unseen[BROTHERS + kind] / max(all_unseen, 1.0)
        known = _copies_known(seen, at.OTHER_SEAT, kind)
        x[_THEIR_SPECIALS + kind] = known + chance * (all_unseen - in_pile)
        x[_NEXT_SPECIAL + kind] = chance if in_pile else 0.0


def _write_hidden_brothers(seen: Numbers, unseen: Numbers, their_backs: float, x: Numbers) -> None:
    """Write two groups of features into `x`. For each brother, write the probability that the
    opponent has him. For each age, write the expected number of brothers of that age in the
    viewer's draw pile."""
    known_to_be_theirs = at.OTHER_SEAT + at.KNOWN_CARDS
    unknown = their_backs - _total(seen, known_to_be_theirs, BROTHERS)
    theirs = unknown / max(_total(unseen, 0, BROTHERS), 1.0)
    for rank in range(BROTHERS):
        x[_THEIR_BROTHERS + rank] = unseen[rank] * theirs + seen[known_to_be_theirs + rank]
        is_known_in_pile = seen[at.OWN_SEAT + at.KNOWN_CARDS + rank] and not is_in_hand(seen, rank)
        mine = 1.0 if is_known_in_pile else unseen[rank] * (1 - theirs)
        x[_MY_DRAW_PILE + _AGES[rank] - 1] += mine


def _write_my_hand(seen: Numbers, stakes: Stakes, their_backs: float, x: Numbers) -> None:
    slot = _MY_HAND
    for rank in range(BROTHERS):
        if is_in_hand(seen, rank):
            x[slot + _IS_THERE] = 1.0
            x[slot + _RANK] = scaled_rank(rank)
            x[slot + _IS_KNOWN] = seen[at.OWN_SEAT + at.KNOWN_CARDS + rank]
            x[slot + _WEIGHT] = 2 * _AGES[rank] / sqrt(stakes.squares)
            _write_rivals(rank, max(their_backs, 1.0), slot, x)
            slot += _SLOT_SIZE


def _write_rivals(rank: int, their_backs: float, slot: int, x: Numbers) -> None:
    """Compare one brother in hand with those that the opponent may have. This reads the features
    that `_write_hidden_brothers` wrote."""
    for rival in range(BROTHERS):
        chance, gap = x[_THEIR_BROTHERS + rival] / their_backs, abs(rival - rank)
        if rival > rank:
            side = _OLDER_RIVAL
            x[slot + _EDGE] -= chance * 1.5
        else:
            side = _YOUNGER_RIVAL
            x[slot + _EDGE] += chance * 1.5
        x[slot + _STAKES + side] += chance * (_AGES[rank] + _AGES[rival]) / 10
        x[slot + _CLOSENESS + side] += chance * max(0.0, 2 - gap / 6)
        if gap < 4:
            x[slot + _NEIGHBOURS + side] += chance * 3


def _write_oldest_left(seen: Numbers, stakes: Stakes, x: Numbers) -> None:
    start = _OLDEST_LEFT
    for rank in range(BROTHERS - 1, -1, -1):
        if start < _OLDEST_LEFT + _ELDERS * _ELDER_SIZE and not _is_won(seen, rank):
            x[start + _SHARE_OF_POINTS] = 4 * _AGES[rank] / stakes.points
            x[start + _IS_THEIRS] = x[_THEIR_BROTHERS + rank]
            x[start + _IS_IN_HAND] = is_in_hand(seen, rank)
            start += _ELDER_SIZE


def _write_ways_to_win(seen: Numbers, stakes: Stakes, x: Numbers) -> None:
    """Describe how many of the remaining brothers the viewer needs in order to win.

    This goes through every way to share out those brothers, and groups them by how many the viewer
    gets. Each group's feature is the mean result, with 1 for a win and -1 for a loss.
    """
    leads, ahead = [stakes.lead - stakes.points], [-int(stakes.pairs)]
    for rank in range(BROTHERS):
        if not _is_won(seen, rank):
            leads += [lead + 2 * _AGES[rank] for lead in leads]
            ahead += [count + 1 for count in ahead]
    ways = [0] * (2 * _MOST_AHEAD + 1)
    for index in range(len(leads)):
        if abs(ahead[index]) <= _MOST_AHEAD:
            lead, place = leads[index], ahead[index] + _MOST_AHEAD
            ways[place] += 1
            x[_WAYS_TO_WIN + place] += 1 if lead > 0 else -1 if lead < 0 else 0
    for place in range(len(ways)):
        x[_WAYS_TO_WIN + place] /= max(ways[place], 1)


def _total(numbers: Numbers, start: int, count: int) -> float:
    total = 0.0
    for index in range(start, start + count):
        total += numbers[index]
    return total
