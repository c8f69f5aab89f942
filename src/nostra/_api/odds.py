"""This module works out the probability of each way in which the dice can end a round."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from .._rulebook.setup import winner_of
from .._rulebook.specials import Effect, needs_roll
from .._rulebook.verdict import Judgement, judge
from .._storage.tickets import roll_offs_of, rolls_of
from .._values.enums import PLAYERS, Pair, Player, Special
from .._values.moves import Play
from .._values.rules import Rules


def endings(
    rules: Rules, plays: Pair[Play], specials: Pair[Special | None]
) -> Iterator[tuple[Judgement, Fraction]]:
    """Yield each possible outcome with its probability, if exactly these specials are played."""
    for effect, chance in effects(rules.die_faces, specials):
        yield judge(rules, plays, effect), chance


@cache
def effects(faces: int, specials: Pair[Special | None]) -> list[tuple[Effect | None, Fraction]]:
    """List the ways in which these specials can take effect, with the probability of each.

    An effect says whose special counts, and what was rolled for it. It is None if no special was
    played.
    """
    played = {player: special for player in PLAYERS if (special := specials[player])}
    if not played:
        return [(None, Fraction(1))]
    found: list[tuple[Effect | None, Fraction]] = []
    for player, special in played.items():
        counts = chance_in_contest(faces, player) if all(specials) else Fraction(1)
        rolls = [roll.pips for roll in rolls_of(faces)] if needs_roll(special) else [0]
        found += [(Effect(player, special, pips), counts / len(rolls)) for pips in rolls]
    return found


def chance_in_contest(faces: int, player: Player) -> Fraction:
    wins = Counter(map(winner_of, roll_offs_of(faces)))
    return Fraction(wins[player], wins.total())
