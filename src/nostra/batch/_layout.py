"""A game as one record of small numbers, and what it takes to compile functions over those."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias, TypeVar

import numba
import numpy as np
from attrs import asdict, fields_dict
from numba.extending import intrinsic
from numpy.typing import NDArray

from .._rulebook.specials import Effect, needs_roll
from .._rulebook.verdict import Judgement, judge
from .._values.cards import DECK, Card
from .._values.enums import CLAIMS, PLAYERS, SPECIALS, Phase
from .._values.moves import PLAYS
from .._values.rules import MAX_FACES, Rules

Record: TypeAlias = Any  # Numba reads a record's fields as attributes.
Array: TypeAlias = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

BROTHERS, KINDS = len(DECK), len(SPECIALS)
LEAD, FOLLOW, SPECIAL = (list(Phase).index(p) for p in (Phase.LEAD, Phase.FOLLOW, Phase.SPECIAL))
# Numbers in `ACTIONS`: a play is twice its brother's rank, plus its claim.
FIRST_SPECIAL = BROTHERS * len(CLAIMS)
PASS = FIRST_SPECIAL + KINDS
NO_PLAY, NO_SPECIAL = -1, KINDS

# Brothers are bits by rank, and specials are counted by kind. A pair is indexed by player.
GAME = np.dtype(
    [
        ("luck", "u8"),  # The state of the generator for chance,
        ("whim", "u8"),  # and for random actions, so that asking for those changes no game.
        ("round", "i8"),
        ("hand", "i4", 2),
        ("draw_pile", "i4", 2),
        ("won", "i4", 2),
        ("known", "i4"),
        ("score", "i2", 2),
        ("specials", "i1", (2, KINDS)),
        ("known_specials", "i1", (2, KINDS)),
        ("special_pile", "i1", KINDS),
        ("special_discard", "i1", KINDS),
        ("play", "i1", 2),
        ("special", "i1", 2),
        ("phase", "i1"),
        ("to_act", "i1"),
        ("leader", "i1"),
    ],
    align=True,
)
# Where a verdict sends A's brother, in two bits, and then B's; the next two say who lost.
TO_B, SHUFFLED_BACK, NO_LOSER = 1, 2, 2
_RULES = np.dtype(
    [(name, "i8") for name in (*fields_dict(Rules), "total_points")]
    + [("copies", "i8", KINDS), ("rolls", "i1", KINDS)]
    + [("verdicts", "i1", (2, KINDS + 1, MAX_FACES + 1, FIRST_SPECIAL, FIRST_SPECIAL))],
    align=True,
)


def compiled(function: _Function) -> _Function:
    """Numba caches beside the source, or in the user's cache folder if that is read-only."""
    made: _Function
    try:
        made = numba.njit(nogil=True, error_model="numpy", cache=True)(function)
    except RuntimeError:  # There is nowhere to write.
        made = numba.njit(nogil=True, error_model="numpy")(function)
    return made


@intrinsic  # type: ignore[untyped-decorator]
def count(_: object, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, values: builder.ctpop(values[0])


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
