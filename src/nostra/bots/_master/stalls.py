"""This module works out the value of a stall, in which both players keep being wrong.

When both are wrong, the same cards come back and the other player leads. After two such rounds the
position is exactly the same again. We call those two rounds a lap.

We solve a stall backwards, over a given number of laps, such as the number that is left before the
round limit. We start from `afterwards`, which is the leader's win probability if the players are
still stalling after the last lap. From that we compute the win probability one lap earlier, and so
on.

For example, suppose that in each lap the leader wins the game with a probability of 10%, and
otherwise the position repeats. If `afterwards` is 0.5, the leader's win probability is 0.55 with
one lap left, and 0.595 with two. It approaches 1 as more laps are added.
"""

from typing import NamedTuple, TypeAlias

from .margins import SETTLED
from .matrix import Matrix, best_value

Range: TypeAlias = tuple[float, float]

_CLOSE = 0.01


class RoundValues(NamedTuple):
    """This holds the leader's win probability for each pair of plays, if both players then use
    their specials optimally.

    If both players end up wrong, they take their brothers back and the round is repeated. The
    argument `if_repeated` is the leader's win probability in that case.

    For each pair of plays we store a range `(low, high)`. These are the pair's values when
    `if_repeated` is 0 and when it is 1. In general, the pair's value is `if_repeated`, clamped to
    that range. `windows` holds the ranges, indexed by the leader's claim, the leader's brother and
    the follower's play.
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
    """A stall is a run of rounds in which both players are wrong.

    The same cards come back each time and the leader changes, so two positions alternate. The
    methods return win probabilities for the player who leads in the round `first`.
    """

    first: RoundValues
    second: RoundValues

    def gain(self, afterwards: float) -> float:
        """Return how much one more lap adds to the leader's win probability, if that probability is
        `afterwards` when the lap is over."""
        return (
            self.first.value(if_repeated=1 - self.second.value(if_repeated=1 - afterwards))
            - afterwards
        )

    def value(self, laps: int, afterwards: float) -> float:
        """Return the leader's win probability if the stall can last for `laps` more laps.

        `afterwards` is their win probability if the players are still stalling after all those
        laps.
        """
        chance, gain, done = afterwards, self.gain(afterwards), 0
        while done < laps and abs(gain) > SETTLED:
            # A lap is two repeated rounds. After many laps, each further lap changes the win
            # probability by about the same amount. So we extrapolate linearly over `stride` laps at
            # once.
            stride = min(max(done // 4, 1), laps - done)
            next_gain = self.gain(chance + stride * gain)
            # If the change per lap has fallen by more than half, the extrapolation may have
            # overshot. We then advance by a single lap instead.
            if stride > 1 and next_gain / gain < 0.5:
                stride, next_gain = 1, self.gain(chance + gain)
            chance, gain, done = chance + stride * gain, next_gain, done + stride
        return chance

    def always_comes_to(self, chance: float, laps: int) -> bool:
        """Return whether the leader's win probability is within `_CLOSE` of `chance`, whatever
        happens after the last lap.

        That is so if `chance` is an attracting fixed point. Working backwards through the laps must
        raise a slightly lower probability, and must lower a slightly higher one.
        """
        below, above = chance - _CLOSE, chance + _CLOSE
        rises = below < 0 or laps * self.gain(below) > _CLOSE
        return rises and (above > 1 or laps * self.gain(above) < -_CLOSE)
