"""A game as one record of small numbers, and its rules as another."""

from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias

import numba
import numpy as np
from attrs import asdict, fields_dict
from numpy.typing import NDArray

from .._rulebook.specials import Effect, needs_roll
from .._rulebook.verdict import Judgement, judge
from .._values.cards import DECK, Card
from .._values.enums import CLAIMS, PLAYERS, SPECIALS, Phase
from .._values.moves import PLAYS
from .._values.rules import MAX_FACES, Rules

Record: TypeAlias = Any  # Numba reads a record's fields as attributes.
Array: TypeAlias = NDArray[Any]

BROTHERS, KINDS = len(DECK), len(SPECIALS)
LEAD, FOLLOW, SPECIAL = (list(Phase).index(p) for p in (Phase.LEAD, Phase.FOLLOW, Phase.SPECIAL))
# Numbers in `ACTIONS`: a play is twice its brother's rank, plus its claim.
FIRST_SPECIAL = BROTHERS * len(CLAIMS)
PASS = FIRST_SPECIAL + KINDS
NO_PLAY, NO_SPECIAL = -1, KINDS

# Numba widens a small number before it computes with it. NumPy, which stands in for it under
# NUMBA_DISABLE_JIT, would overflow.
_INT8, _INT16, _INT32 = ("i8", "i8", "i8") if numba.config.DISABLE_JIT else ("i1", "i2", "i4")


def _record(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    return np.dtype((np.record, np.dtype(list(fields), align=True)))


# Brothers are bits by rank, and specials are counted by kind. A pair is indexed by player.
GAME = _record(
    ("luck", "u8"),  # The state of the generator for chance,
    ("whim", "u8"),  # and for random actions, so that asking for those changes no game.
    ("round_number", "i8"),  # NumPy's records have a method `round`.
    ("hand", _INT32, 2),
    ("draw_pile", _INT32, 2),
    ("won", _INT32, 2),
    ("known", _INT32),
    ("score", _INT16, 2),
    ("specials", _INT8, (2, KINDS)),
    ("known_specials", _INT8, (2, KINDS)),
    ("special_pile", _INT8, KINDS),
    ("special_discard", _INT8, KINDS),
    ("play", _INT8, 2),
    ("special", _INT8, 2),
    ("phase", _INT8),
    ("to_act", _INT8),
    ("leader", _INT8),
)
# Where a verdict sends A's brother, in two bits, and then B's; the next two say who lost.
TO_B, SHUFFLED_BACK, NO_LOSER = 1, 2, 2
_RULES = _record(
    *((name, "i8") for name in fields_dict(Rules)),
    ("total_points", "i8"),
    ("copies", "i8", KINDS),
    ("rolls", _INT8, KINDS),
    ("verdicts", _INT8, (2, KINDS + 1, MAX_FACES + 1, FIRST_SPECIAL, FIRST_SPECIAL)),
)


@lru_cache(16)
def written_rules(rules: Rules) -> Array:
    """One record: the house rules as numbers, with a word as 0 if it is the standard's."""
    record = np.zeros(1, _RULES)
    for name, value in asdict(rules).items():
        is_word = isinstance(value, str)
        record[name] = value != fields_dict(Rules)[name].default if is_word else value or 0
    record["total_points"] = rules.total_points
    record["copies"] = [getattr(rules, f"{special}_cards") for special in SPECIALS]
    record["rolls"] = [needs_roll(special) for special in SPECIALS]

    # R7 to R10, V1 to V3: the core judges every round that there can be.
    effects: dict[tuple[int, int, int], Effect | None] = {(0, NO_SPECIAL, 0): None}
    for player, (kind, special) in product(PLAYERS, enumerate(SPECIALS)):
        for pips in range(1, rules.die_faces + 1) if needs_roll(special) else [0]:
            effects[player, kind, pips] = Effect(player, special, pips)
    plays = [play for plays in PLAYS[: len(rules.deck)] for play in plays]
    for index, effect in effects.items():
        record["verdicts"][0][index][: len(plays), : len(plays)] = [
            [_fates(judge(rules, (a, b), effect), a.card, b.card) for b in plays] for a in plays
        ]
    return record


def _fates(judged: Judgement, a: Card, b: Card) -> int:
    back = SHUFFLED_BACK if judged.returned[0] else 0
    to_b = judged.won[1] + judged.returned[1]
    fate_a, fate_b = (back + any(card is each for each in to_b) for card in (a, b))
    return fate_a | fate_b << 2 | (NO_LOSER if judged.loser is None else judged.loser) << 4
