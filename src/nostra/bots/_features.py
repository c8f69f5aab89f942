"""What the master's networks are shown: a row `x` of named planes, each with its own function.

They are worked out from three things that the core gives: `seen`, the observation; `unseen`, a
count for each brother and then for each kind of special; and `odds`, a table of `odds_of`. The
divisors only bring each number near 1, and the weights depend on them.

Training compiles this file with Numba, so it keeps to loops over numbers.
"""

from math import sqrt, tanh
from typing import Any, NamedTuple, TypeAlias

from .. import _encoding as at
from .._api.odds import endings
from .._encoding import BROTHERS, KINDS, Layout
from .._values.cards import DECK, MAX_AGE
from .._values.enums import CLAIMS, SPECIALS, A, B, Claim, Pair, Special, Verdict
from .._values.moves import EVERY_PLAY
from .._values.rules import MAX_COPIES, MAX_SPECIALS, STANDARD, Rules

Numbers: TypeAlias = Any  # A list here, and an array in training.

SLOTS = STANDARD.hand_size
NO_CARD = BROTHERS
_AGES = tuple(card.age for card in DECK)
MIDDLE_RANK = (BROTHERS - 1) / 2
_TOTAL_POINTS = STANDARD.total_points
_CLAIMS = len(CLAIMS)
_OLDER, _YOUNGER = CLAIMS.index(Claim.OLDER), CLAIMS.index(Claim.YOUNGER)

# The networks' choices.
_choices = Layout()
PLAY_CHOICES = _choices.add(SLOTS * _CLAIMS)
SPECIAL_CHOICES = _choices.add(KINDS)
PASS_CHOICE = _choices.add()
CHOICES = _choices.size

# No special, each of the bot's, and each of the opponent's.
_CASES: list[Pair[Special | None]] = [(None, None)]
_CASES += [(kind, None) for kind in SPECIALS] + [(None, kind) for kind in SPECIALS]
CASE_COUNT, _PLAY_COUNT = len(_CASES), len(EVERY_PLAY)
ODDS_COUNT = _PLAY_COUNT * _PLAY_COUNT * CASE_COUNT

# For a brother in hand. A pair of numbers has one for either kind of rival.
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

# For a case.
_case = Layout()
_I_AM_RIGHT = _case.add()
_THEY_ARE_RIGHT = _case.add()
_BOTH_ARE_RIGHT = _case.add()
_GAIN = _case.add()
_OUTLOOK = _case.add()
_CASE_SIZE = _case.size

_SWING, _LEAST_SWING = 0.8, 0.1  # As the weights were trained, whatever the heuristic comes to use.
_FEW_PAIRS = 5
_row = Layout()
_I_LEAD = _row.add()
IS_REVEALED = _row.add()
_MY_CLAIM = _row.add(_CLAIMS)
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
_THEY_PLAYED = _row.add(KINDS)
_MY_KNOWN_SPECIALS = _row.add(KINDS)
_THEIR_BROTHERS = _row.add(BROTHERS)
_MY_DRAW_PILE = _row.add(MAX_AGE)
_MY_HAND = _row.add(SLOTS * _SLOT_SIZE)
_MY_AGE = _row.add()
_THEIR_AGE = _row.add()
_ENDINGS = _row.add(CASE_COUNT * _CASE_SIZE)
FEATURES = _row.size


class Stakes(NamedTuple):
    """How the game stands."""

    lead: float  # In points.
    pairs: float  # Of brothers that nobody has won,
    points: float  # the sum of their ages,
    squares: float  # and of the squares. Its root is about how far the score can still swing.


def odds_of(rules: Rules, index: int) -> list[float]:
    """For two plays and a case: the chances that the bot alone is right, the opponent alone, and
    both; and by how much the bot then outscores the opponent."""
    duel, case = divmod(index, CASE_COUNT)
    mine, theirs = divmod(duel, _PLAY_COUNT)
    i_am_right = they_are_right = both_are_right = margin = 0.0
    for judged, chance in endings(rules, (EVERY_PLAY[mine], EVERY_PLAY[theirs]), _CASES[case]):
        if judged.winner is A:
            i_am_right += float(chance)
        elif judged.winner is B:
            they_are_right += float(chance)
        elif judged.verdict is Verdict.BOTH_RIGHT:
            (my_brother,), (their_brother,) = judged.won
            both_are_right += float(chance)
            margin = my_brother.age - their_brother.age
    return [i_am_right, they_are_right, both_are_right, margin]


def write_features(seen: Numbers, unseen: Numbers, odds: Any, x: Numbers) -> None:
    """Fill `x`, which starts at zero."""
    stakes, is_revealed = _stakes(seen), card_of(seen, at.OTHER_SEAT) != NO_CARD
    their_backs = stakes.pairs - 1 if is_revealed else stakes.pairs
    _write_round(seen, is_revealed, x)
    _write_stakes(stakes, x)
    _write_my_specials(seen, x)
    _write_their_specials(seen, unseen, x)
    _write_hidden_brothers(seen, unseen, their_backs, x)
    _write_my_hand(seen, stakes, their_backs, x)
    if is_revealed:
        _write_endings(seen, stakes, odds, x)


# Reading the observation


def card_of(seen: Numbers, seat: int) -> int:
    """The rank of the brother that the viewer sees on the table there."""
    for rank in range(BROTHERS):
        if seen[seat + at.CARD + rank]:
            return rank
    return NO_CARD


def own_card(seen: Numbers) -> int:
    return card_of(seen, at.OWN_SEAT)


def is_in_hand(seen: Numbers, rank: int) -> bool:
    return bool(seen[at.HAND + rank])


def copies_held(seen: Numbers, kind: int) -> float:
    return float(MAX_COPIES * seen[at.SPECIALS + kind])


def _copies_known(seen: Numbers, seat: int, kind: int) -> float:
    return float(MAX_COPIES * seen[seat + at.KNOWN_SPECIALS + kind])


def _play_of(seen: Numbers, seat: int) -> int:
    """Its index in `EVERY_PLAY`."""
    claim = _OLDER if seen[seat + at.CLAIM + _OLDER] else _YOUNGER
    return card_of(seen, seat) * _CLAIMS + claim


def _stakes(seen: Numbers) -> Stakes:
    left = points = squares = 0.0
    for rank in range(BROTHERS):
        if not seen[at.OWN_SEAT + at.WON + rank] and not seen[at.OTHER_SEAT + at.WON + rank]:
            left += 1
            points += _AGES[rank]
            squares += _AGES[rank] ** 2
    lead = round(_TOTAL_POINTS * (seen[at.OWN_SEAT + at.SCORE] - seen[at.OTHER_SEAT + at.SCORE]))
    return Stakes(float(lead), left / 2, points, squares)


def scaled_rank(rank: int) -> float:
    return (rank - MIDDLE_RANK) / 7


# The planes


def _write_round(seen: Numbers, is_revealed: bool, x: Numbers) -> None:
    x[_I_LEAD] = seen[at.LEADER + at.THE_VIEWER]
    x[IS_REVEALED] = is_revealed
    for claim in range(_CLAIMS):
        x[_MY_CLAIM + claim] = seen[at.OWN_SEAT + at.CLAIM + claim]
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
    """And the pile's: an unseen special is in the one or the other."""
    held = round(MAX_SPECIALS * seen[at.OTHER_SEAT + at.SPECIAL_COUNT])
    in_pile = round(MAX_SPECIALS * seen[at.SPECIAL_PILE_SIZE])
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
        x[_THEY_PLAYED + kind] = seen[at.OTHER_SEAT + at.SPECIAL + kind]


def _write_hidden_brothers(seen: Numbers, unseen: Numbers, their_backs: float, x: Numbers) -> None:
    """The chance that the opponent has each brother, and how many of each age I may draw."""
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
    """A brother in hand, against each that the opponent may have. That plane is written by now."""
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


def _write_endings(seen: Numbers, stakes: Stakes, odds: Any, x: Numbers) -> None:
    """How the round ends under each special."""
    my_age, their_age = _AGES[card_of(seen, at.OWN_SEAT)], _AGES[card_of(seen, at.OTHER_SEAT)]
    x[_MY_AGE] = my_age / 6
    x[_THEIR_AGE] = their_age / 6

    lead, both_ages = stakes.lead, my_age + their_age
    swing_now = sqrt(stakes.squares)
    squares_after = max(stakes.squares - my_age**2 - their_age**2, 0.0)
    swing_after = _LEAST_SWING + _SWING * sqrt(squares_after)
    duel = _play_of(seen, at.OWN_SEAT) * _PLAY_COUNT + _play_of(seen, at.OTHER_SEAT)
    for case in range(CASE_COUNT):
        mine, theirs, both, margin = odds[duel * CASE_COUNT + case]
        neither = 1 - mine - theirs - both
        start = _ENDINGS + case * _CASE_SIZE
        x[start + _I_AM_RIGHT] = mine
        x[start + _THEY_ARE_RIGHT] = theirs
        x[start + _BOTH_ARE_RIGHT] = both
        x[start + _GAIN] = ((mine - theirs) * both_ages + both * margin) / 12
        x[start + _OUTLOOK] = 2 * (
            mine * tanh((lead + both_ages) / swing_after)
            + theirs * tanh((lead - both_ages) / swing_after)
            + both * tanh((lead + margin) / swing_after)
            + neither * tanh(lead / swing_now)
        )


def _total(numbers: Numbers, start: int, count: int) -> float:
    total = 0.0
    for index in range(start, start + count):
        total += numbers[index]
    return total
