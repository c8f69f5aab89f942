"""What the master's networks are shown, worked out from the observation.

Training compiles `write_features` with Numba, so it keeps to loops over numbers.
"""

from math import sqrt, tanh
from typing import Any

from .._api.encoding import (
    BROTHERS,
    CARD,
    CLAIM,
    DISCARD,
    HAND,
    HELD,
    KINDS,
    KNOWN,
    KNOWN_SPECIALS,
    LEADER,
    OTHER,
    OWN,
    PILE,
    PLAYED,
    SIZES,
    WON,
)
from .._api.forecast import endings
from .._values.enums import SPECIALS, A, B, Pair, Special, Verdict
from .._values.moves import PLAYS
from .._values.rules import Rules

# The networks' choices: either claim for each brother in hand, each special, and a pass.
SLOTS = 3
CHOICES = 2 * SLOTS + KINDS + 1
# No special, each of the bot's, and each of the opponent's.
_CASES: list[Pair[Special | None]] = [(None, None)]
_CASES += [(kind, None) for kind in SPECIALS] + [(None, kind) for kind in SPECIALS]
CASES, DUELS = len(_CASES), (2 * BROTHERS) ** 2
_THEIRS, _MINE, _IN_HAND, _ON_TABLE = 39, 63, 75, 108
FEATURES = _ON_TABLE + 2 + 5 * CASES


def odds_of(rules: Rules, index: int) -> list[float]:
    """For two plays and a case: the chances that the bot alone is right, the opponent alone, and
    both; and by how much the bot then outscores the opponent."""
    duel, case = divmod(index, CASES)
    mine, theirs = (PLAYS[play // 2][play % 2] for play in divmod(duel, 2 * BROTHERS))
    odds = [0.0] * 4
    for judged, one_in in endings(rules, (mine, theirs), _CASES[case]):
        if judged.winner is not None:
            odds[judged.winner] += 1 / one_in
        elif judged.verdict is Verdict.BOTH_RIGHT:
            odds[2] += 1 / one_in
            odds[3] = judged.won[A][0].age - judged.won[B][0].age
    return odds


def write_features(seen: Any, odds: Any, x: Any) -> None:
    """Fill `x`, which starts at zero, from the observation. `odds` holds `odds_of` each index."""
    # The brothers: who may have which.
    left = unseen = known = squares = points = 0.0
    my_card = their_card = BROTHERS
    for rank in range(BROTHERS):
        my_card = rank if seen[OWN + CARD + rank] else my_card
        their_card = rank if seen[OTHER + CARD + rank] else their_card
        if not seen[OWN + WON + rank] + seen[OTHER + WON + rank]:
            age = rank // 2 + 1
            left, squares, points = left + 1, squares + age * age, points + age
            known += seen[OTHER + KNOWN + rank]
            placed = seen[HAND + rank] + seen[OWN + KNOWN + rank] + seen[OTHER + KNOWN + rank]
            x[_THEIRS + rank] = 0.0 if placed or rank in (my_card, their_card) else 1.0
            unseen += x[_THEIRS + rank]
    revealed, pairs = their_card < BROTHERS, left / 2
    hidden = max(pairs - revealed, 1.0)
    share = (pairs - revealed - known) / max(unseen, 1.0)
    for rank in range(BROTHERS):
        in_my_pile = seen[OWN + KNOWN + rank] * (1 - seen[HAND + rank])
        x[_MINE + rank // 2] += x[_THEIRS + rank] * (1 - share) + in_my_pile
        x[_THEIRS + rank] = x[_THEIRS + rank] * share + seen[OTHER + KNOWN + rank]

    # The round and the score.
    lead = round(156 * (seen[OWN + SIZES + 3] - seen[OTHER + SIZES + 3]))
    x[0], x[1] = seen[LEADER], revealed
    for claim in range(2):
        x[2 + claim], x[4 + claim] = seen[OWN + CLAIM + claim], seen[OTHER + CLAIM + claim]
    x[5 + min(int(pairs), 5)], x[11] = 1.0, pairs / 6 - 1
    x[12], x[13], x[14] = lead / 30, 2 * tanh(lead / sqrt(squares)), lead / points
    x[15] = points / left / 3 - 2

    # The specials.
    theirs, in_pile = round(12 * seen[OTHER + SIZES + 2]), round(12 * seen[PILE])
    unknown = float(theirs)
    for kind in range(KINDS):
        unknown -= 4 * seen[OTHER + KNOWN_SPECIALS + kind]
    x[16], x[17], x[18], x[19], x[20] = theirs > 0, theirs > 1, theirs / 3, in_pile > 0, in_pile / 4
    for kind in range(KINDS):
        mine, noted = 4 * seen[HELD + kind], 4 * seen[OTHER + KNOWN_SPECIALS + kind]
        out = 2 - mine - noted - 4 * seen[DISCARD + kind] - seen[OTHER + PLAYED + kind]
        each = out / max(unknown + in_pile, 1.0)
        x[21 + kind], x[24 + kind], x[27 + kind] = mine > 0, mine > 1, noted + each * unknown
        x[30 + kind], x[33 + kind] = each * (in_pile > 0), seen[OTHER + PLAYED + kind]
        x[36 + kind] = 4 * seen[OWN + KNOWN_SPECIALS + kind]

    # Each brother in hand, against those that the opponent may have.
    at = _IN_HAND
    for rank in range(BROTHERS):
        if seen[HAND + rank]:
            age = rank // 2 + 1
            x[at], x[at + 1], x[at + 2] = 1.0, (rank - 11.5) / 7, seen[OWN + KNOWN + rank]
            x[at + 3] = 2 * age / sqrt(squares)
            for other in range(BROTHERS):
                chance, above = x[_THEIRS + other] / hidden, other > rank
                x[at + 4] += chance * (-1.5 if above else 1.5)
                x[at + 5 + above] += chance * (age + other // 2 + 1) / 10
                x[at + 7 + above] += chance * max(0.0, 2 - abs(other - rank) / 6)
                x[at + 9 + above] += chance * 3 * (abs(other - rank) < 4)
            at += 11

    # How the round ends under each special.
    if revealed:
        a, b = my_card // 2 + 1, their_card // 2 + 1
        x[_ON_TABLE], x[_ON_TABLE + 1] = a / 6, b / 6
        swing, rest = sqrt(squares), 0.1 + 0.8 * sqrt(max(squares - a * a - b * b, 0.0))
        duel = (2 * my_card + int(x[3])) * 2 * BROTHERS + 2 * their_card + int(x[5])
        for case in range(CASES):
            row, at = odds[duel * CASES + case], _ON_TABLE + 2 + 5 * case
            mine, their, both, margin = row[0], row[1], row[2], row[3]
            x[at], x[at + 1], x[at + 2] = mine, their, both
            x[at + 3] = ((mine - their) * (a + b) + both * margin) / 12
            outlook = mine * tanh((lead + a + b) / rest) + their * tanh((lead - a - b) / rest)
            outlook += both * tanh((lead + margin) / rest)
            x[at + 4] = 2 * (outlook + (1 - mine - their - both) * tanh(lead / swing))
