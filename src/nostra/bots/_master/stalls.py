"""This module solves the two positions of a stall, in which both players keep being wrong.

When both are wrong and no special is spent, the same cards come back and the other player leads. So
two positions alternate, and each one's value depends on the other's. We solve them together, and
backwards. With no round left, the scores decide. From that we get the value of the last round, then
that of the round before it, and so on.

For example, suppose that in each round A wins the game with a probability of 10%, and otherwise the
round is repeated. If a stall until the limit would be a drawn game, A's win probability is 0.55
with one round left, and 0.595 with two. It approaches 1 as more rounds are added.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import isqrt
from typing import NamedTuple, TypeAlias

from ..._values.enums import Pair
from .budget import WORK_OF_A_LAP, WORK_OF_A_ROUND, WORK_OF_A_STALLS_ENTRY
from .curves import Curve, Curves
from .margins import CLOSE_ENOUGH, KEPT_DIGITS, SETTLED
from .matrix import Matrix, best_value

# These are the leader's win probabilities for each pair of plays in a round. They are ordered by
# the leader's claim, then by the leader's brother, and then by the follower's play.
Entries: TypeAlias = tuple[float, ...]
# A lap has the lowest and the highest entries of its odd position, and then those of its even one.
_Lap: TypeAlias = tuple[Entries, ...]

# Without a round limit, we look this many laps ahead. The slowest stalls that we know are then
# within half a percentage point of their final value.
_ENDLESS_LAPS = 500


class Windows(NamedTuple):
    """This holds the leader's win probability in the special window after each pair of plays.

    If both players end up wrong, the round is repeated. We call the leader's win probability in
    that case `if_repeated`. `lows` holds each window's curve for an `if_repeated` of 0, and `highs`
    for 1. In general, a window's value is `if_repeated`, clamped to that range. The curves count
    the rounds that are left after this one.
    """

    lows: tuple[Curve, ...]
    highs: tuple[Curve, ...]

    def games(self, rounds: int, if_repeated: float) -> list[Matrix]:
        lows, highs = ([curve.at(rounds) for curve in curves] for curves in self)
        return _games_of(_clamped(if_repeated, lows, highs))


class Stall(NamedTuple):
    """A stall has one position with an odd number of rounds left, and one with an even number."""

    odd: Windows
    even: Windows
    # This is the result for the player who leads in `odd`, if the stall is never broken.
    if_unbroken: float


class Stalls(dict[Stall, Pair[Curve]]):
    """This dictionary maps a stall to the follower's win probability in its odd and its even
    position. A stall is solved and cached the first time that it is looked up."""

    def __init__(self, curves: Curves, has_limit: bool) -> None:
        self.curves, self.has_limit = curves, has_limit
        self.by_entries: dict[Entries, float] = {}

    def __missing__(self, stall: Stall) -> Pair[Curve]:
        self.curves.budget.spend(WORK_OF_A_STALLS_ENTRY * len(stall.odd.lows))
        solve = self.up_to_the_limit if self.has_limit else self.without_a_limit
        self[stall] = curves = solve(stall)
        return curves

    def up_to_the_limit(self, stall: Stall) -> Pair[Curve]:
        longest = max([curve.head for curve in chain(*stall.odd, *stall.even)])
        odd: list[float] = []
        even = [stall.if_unbroken]
        for lap in _laps_of(stall):
            in_odd, in_even = self.before(lap, even[-1])
            odd.append(in_odd)
            even.append(in_even)
            # Once the windows have stopped changing, no lap can change the value by more than the
            # lap before it did.
            laps_to_go = self.curves.laps - len(odd)
            if len(odd) >= longest and abs(even[-1] - even[-2]) * laps_to_go < SETTLED:
                break
        return self.shortened(odd), self.shortened(even)

    def without_a_limit(self, stall: Stall) -> Pair[Curve]:
        """Add laps until the values settle. Every round of a game without a limit has all those
        laps still to come, so the curves are constant."""
        lap, chance, done = next(_laps_of(stall)), stall.if_unbroken, 0
        odd, even = self.before(lap, chance)
        while abs(gain := even - chance) * (_ENDLESS_LAPS - done) > SETTLED:
            # After many laps, each lap changes the value by about the same amount. So we
            # extrapolate over several laps at once.
            stride = max(done // 4, 1)
            leap = chance + stride * gain
            leap_odd, leap_even = self.before(lap, leap)
            # If the change per lap has fallen by more than half, we may have overshot. We then
            # advance by a single lap instead.
            if stride > 1 and (leap_even - leap) / gain < 0.5:
                stride, leap = 1, even
                leap_odd, leap_even = self.before(lap, leap)
            chance, odd, even, done = leap, leap_odd, leap_even, done + stride
        return self.curves.constant(odd), self.curves.constant(even)

    def before(self, lap: _Lap, afterwards: float) -> Pair[float]:
        """Return the values of the odd and the even position in this lap. `afterwards` is the value
        of the even position in the lap that is played next."""
        odd_lows, odd_highs, even_lows, even_highs = lap
        self.curves.budget.spend(WORK_OF_A_LAP[len(odd_lows)])
        # Whoever leads in one position follows in the other.
        odd = 1 - self.value(_clamped(afterwards, odd_lows, odd_highs))
        return odd, 1 - self.value(_clamped(odd, even_lows, even_highs))

    def value(self, entries: Entries) -> float:
        """Return the leader's win probability in a round that has these entries."""
        if (value := self.by_entries.get(entries)) is None:
            self.curves.budget.spend(WORK_OF_A_ROUND[len(entries)])
            value = self.by_entries[entries] = round(best_value(_games_of(entries)), KEPT_DIGITS)
        return value

    def shortened(self, values: list[float]) -> Curve:
        """Make a curve with a short head, by cutting off values that are close to the last."""
        while len(values) > 1 and _is_close(values[-2], values[-1]):
            del values[-2]
        return self.curves.of(values)


def _is_close(chance: float, later: float) -> bool:
    # A result that is certain must stay so, and no other result may become so.
    if chance in (0, 1) or later in (0, 1):
        return chance == later
    return abs(chance - later) < CLOSE_ENOUGH


def _laps_of(stall: Stall) -> Iterator[_Lap]:
    """Yield the entries of the last lap before the limit, then of the lap before it, and so on."""
    by_lap = (
        zip(*[curve.values for curve in curves], strict=False)
        for curves in (*stall.odd, *stall.even)
    )
    return zip(*by_lap, strict=False)


def _clamped(chance: float, lows: Sequence[float], highs: Sequence[float]) -> Entries:
    ranges = zip(lows, highs, strict=True)
    return tuple(
        [low if chance < low else high if chance > high else chance for low, high in ranges]
    )


def _games_of(entries: Entries) -> list[Matrix]:
    """Split the entries into a matrix game for each of the leader's two claims."""
    brothers = isqrt(len(entries) // 4)
    plays = 2 * brothers
    rows = [entries[start : start + plays] for start in range(0, len(entries), plays)]
    return [rows[:brothers], rows[brothers:]]
