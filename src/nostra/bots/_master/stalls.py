"""Rounds of an endgame that come again if both players are wrong, and what they are worth."""

from typing import NamedTuple, TypeAlias

from .margins import SETTLED
from .matrix import Matrix, best_value

Range: TypeAlias = tuple[float, float]

_CLOSE = 0.01


class RoundValues(NamedTuple):
    """By the leader's claim, the leader's brother and the follower's play: what the window is worth
    to the leader if `again` is 0, and if it is 1. In between, it follows `again`."""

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
    """In a lap each player leads once. Chances are those of the first."""

    first: RoundValues
    second: RoundValues

    def gain(self, afterwards: float) -> float:
        """What one more lap adds to the chance after it."""
        return (
            self.first.value(if_repeated=1 - self.second.value(if_repeated=1 - afterwards))
            - afterwards
        )

    def value(self, laps: int, afterwards: float) -> float:
        """Worked back from the chance after the last lap."""
        chance, gain, done = afterwards, self.gain(afterwards), 0
        while done < laps and abs(gain) > SETTLED:
            # Far from the end one lap is much like the next, and stands for several.
            stride = min(max(done // 4, 1), laps - done)
            next_gain = self.gain(chance + stride * gain)
            if stride > 1 and next_gain / gain < 0.5:  # Not here: it might leap past its goal.
                stride, next_gain = 1, self.gain(chance + gain)
            chance, gain, done = chance + stride * gain, next_gain, done + stride
        return chance

    def always_comes_to(self, chance: float, laps: int) -> bool:
        """Whether that many laps draw it there from either seat, whatever comes after them."""
        below, above = chance - _CLOSE, chance + _CLOSE
        rises = below < 0 or laps * self.gain(below) > _CLOSE
        return rises and (above > 1 or laps * self.gain(above) < -_CLOSE)
