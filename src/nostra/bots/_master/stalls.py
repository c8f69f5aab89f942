"""This module works out the value of a stall, in which both players keep being wrong.

When both are wrong, the same cards come back and the other player leads. After two such rounds the
position is exactly the same again. We call those two rounds a lap.

A stall is solved backwards. We start from `afterwards`, which is the leader's win probability if
the stall outlasts all its laps. Then we add one lap at a time in front of it.

For example, suppose that the best play wins one lap in ten for the leader, and otherwise repeats
the position. If `afterwards` is 0.5, then one lap is worth 0.55, two laps are worth 0.595, and the
value approaches 1 as more laps are added.
"""

from typing import NamedTuple, TypeAlias

from .margins import SETTLED
from .matrix import Matrix, best_value

Range: TypeAlias = tuple[float, float]

_CLOSE = 0.01


class RoundValues(NamedTuple):
    """This holds what each pair of plays is worth to the leader, once the specials have been chosen
    well.

    If a pair of plays makes both players wrong, its value depends on `if_repeated`. That is the
    leader's win probability when the same cards are played again. So we store a range for each
    pair: its value if `if_repeated` is 0, and its value if that is 1. In between, we clamp
    `if_repeated` to the range.

    `windows` is indexed by the leader's claim, the leader's brother and the follower's play.
    """

    windows: list[list[list[Range]]]

    def games(self, if_repeated: float) -> list[Matrix]:
        return [
            [
                [
                    low if if_repeated < low else high if if_repeated > high else if_repeated
                    for low, high in row
                ]
                for row in rows
            ]
            for rows in self.windows
        ]

    def value(self, if_repeated: float) -> float:
        return best_value(self.games(if_repeated))


class Stall(NamedTuple):
    """A stall alternates between two rounds. Its values are for the player who leads the first."""

    first: RoundValues
    second: RoundValues

    def gain(self, afterwards: float) -> float:
        """Take the win probability after a lap. Return how much higher the win probability is
        before that lap."""
        return (
            self.first.value(if_repeated=1 - self.second.value(if_repeated=1 - afterwards))
            - afterwards
        )

    def value(self, laps: int, afterwards: float) -> float:
        """Return the win probability with `laps` laps still to play, given the win probability
        after the last one."""
        chance, gain, done = afterwards, self.gain(afterwards), 0
        while done < laps and abs(gain) > SETTLED:
            # After many laps, each further lap gains about the same. So we take several in one
            # stride.
            stride = min(max(done // 4, 1), laps - done)
            next_gain = self.gain(chance + stride * gain)
            # If the gain has fallen this fast, the stride may have overshot. We take a single lap
            # instead.
            if stride > 1 and next_gain / gain < 0.5:
                stride, next_gain = 1, self.gain(chance + gain)
            chance, gain, done = chance + stride * gain, next_gain, done + stride
        return chance

    def always_comes_to(self, chance: float, laps: int) -> bool:
        """Return whether the stall's value is within `_CLOSE` of `chance`, whatever happens after
        its last lap.

        That is so if the laps would push a lower value up, and a higher value down.
        """
        below, above = chance - _CLOSE, chance + _CLOSE
        rises = below < 0 or laps * self.gain(below) > _CLOSE
        return rises and (above > 1 or laps * self.gain(above) < -_CLOSE)
