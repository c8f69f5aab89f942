"""This module defines the NumPy records that store one game, and one set of house rules."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeAlias

import numba
import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from .._api.odds import effects
from .._encoding import KINDS
from .._rulebook.specials import Effect, needs_roll
from .._rulebook.verdict import Judgement, judge
from .._values.cards import Card
from .._values.enums import SEALED, SPECIALS, Phase, Player
from .._values.moves import EVERY_PLAY
from .._values.rules import MAX_FACES, Rules

# Compiled code reads a record's fields as attributes, which mypy cannot check.
Record: TypeAlias = Any
Array: TypeAlias = NDArray[Any]

A, B = map(int, Player)  # Compiled code uses plain integers in place of enums.
LEAD, FOLLOW, SPECIAL = (list(Phase).index(p) for p in (Phase.LEAD, Phase.FOLLOW, Phase.SPECIAL))
# An action is represented by its index in `ACTIONS`. For an action that plays a brother, the index
# is twice the brother's rank, plus 1 if the claim is "younger".
FIRST_SPECIAL = len(EVERY_PLAY)
PASS = FIRST_SPECIAL + KINDS
# These mean "none". Each is one more than the last valid index.
NO_PLAY, NO_SPECIAL = FIRST_SPECIAL, KINDS

# Numba promotes small integer types to 64 bits before doing arithmetic, but plain NumPy does not,
# and would overflow. The code runs on plain NumPy if NUMBA_DISABLE_JIT is set, so in that case we
# store 64-bit integers.
_INT8, _INT16, _INT32 = ("i8", "i8", "i8") if numba.config.DISABLE_JIT else ("i1", "i2", "i4")


def _record(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    return np.dtype((np.record, np.dtype(list(fields), align=True)))


# A set of brothers is a bit mask, and a set of specials is a count for each kind. A dimension of
# size 2 is indexed by player.
GAME = _record(
    ("luck", "u8"),  # This is the state of the random number generator for draws and rolls.
    # Random actions have their own generator, so that asking for them does not change the game.
    ("whim", "u8"),
    ("round_number", "i8"),  # The name `round` is taken by a method of NumPy's records.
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
# A verdict is packed into six bits. Bits 0 and 1 say what happens to the brother that A played (his
# "fate"), bits 2 and 3 say the same for B's brother, and bits 4 and 5 name the loser. In a fate,
# the flag `TO_B` means that the brother goes to B instead of A. The flag `SHUFFLED_BACK` means that
# he goes into that player's draw pile instead of being won.
FATE_BITS, LOSER_BITS = 2, 4
TO_B, SHUFFLED_BACK = 1, 2
NO_LOSER = 2
# These house rules are copied into the record unchanged.
_NUMBERS = "brothers", "hand_size", "die_faces", "max_rounds", "end_at_majority", "total_points"
_RULES = _record(
    *((name, "i8") for name in _NUMBERS),
    ("is_sealed", "i8"),
    ("copies", "i8", KINDS),
    ("rolls", _INT8, KINDS),
    ("verdicts", _INT8, (2, KINDS + 1, MAX_FACES + 1, FIRST_SPECIAL, FIRST_SPECIAL)),
)


def written_rules(rules: Rules) -> Array:
    """Return an array with one record that holds the house rules. They must have a round limit."""
    record = np.zeros(1, _RULES)
    for name in _NUMBERS:
        record[name] = getattr(rules, name)
    record["is_sealed"] = rules.special_window is SEALED
    record["copies"] = [getattr(rules, f"{special}_cards") for special in SPECIALS]
    record["rolls"] = [needs_roll(special) for special in SPECIALS]
    # Batches that start in different rounds can have different round limits. They share the
    # verdicts, which take long to work out.
    record["verdicts"] = _every_verdict(evolve(rules, max_rounds=None))
    return record


@lru_cache(16)
def _every_verdict(rules: Rules) -> Array:
    # R7 to R10, V1 to V3: `_rulebook` judges every possible round in advance, for a lookup table.
    plays = [play for play in EVERY_PLAY if play.card in rules.deck]
    verdicts = np.zeros((), _RULES["verdicts"])
    for effect in _every_effect(rules):
        verdicts[_place_of(effect)][: len(plays), : len(plays)] = [
            [_verdict(judge(rules, (a, b), effect), a.card, b.card) for b in plays] for a in plays
        ]
    return verdicts


def _every_effect(rules: Rules) -> Iterator[Effect | None]:
    yield None
    for special in SPECIALS:
        for effect, _ in effects(rules.die_faces, (special, special)):
            yield effect


def _place_of(effect: Effect | None) -> tuple[int, int, int]:
    if effect is None:
        return A, NO_SPECIAL, 0
    return effect.player, SPECIALS.index(effect.special), effect.pips


def _verdict(judged: Judgement, a: Card, b: Card) -> int:
    loser = NO_LOSER if judged.loser is None else judged.loser
    return _fate(judged, a) | _fate(judged, b) << FATE_BITS | loser << LOSER_BITS


def _fate(judged: Judgement, card: Card) -> int:
    fate = 0
    if any(judged.returned):
        fate |= SHUFFLED_BACK
    if card in judged.won[B] + judged.returned[B]:
        fate |= TO_B
    return fate
