"""A curve gives a position's win probability at each distance from the round limit.

The lead changes in every round, so the same position can return only after two rounds. We call two
rounds a *lap*, and a curve has one value for each number of full laps that are left. The value can
change quickly near the limit, but it usually settles after a few laps. For example, the curve
`(0, 0.5, 0.75, 0.75, ...)` has 0 with no full lap left, 0.5 with one, and 0.75 with two or more. We
need to calculate only its first three values, which we call its *head*.
"""

from collections.abc import Callable
from itertools import islice
from typing import TypeAlias

from attrs import frozen

from .budget import WORK_OF_A_CURVE, WORK_OF_A_CURVES_VALUE, WorkBudget


@frozen(eq=False)
class Curve:
    """A curve holds one win probability for each number of laps left.

    Curves are compared by identity, which is quick. `Curves` makes equal curves identical.
    """

    values: tuple[float, ...]
    head: int  # This is the length of the head. All the later values repeat its last one.

    def at(self, rounds: int) -> float:
        """Return the win probability when this many rounds are left."""
        return self.values[min(rounds // 2, len(self.values) - 1)]


Formula: TypeAlias = tuple[Callable[..., float], *tuple[Curve, ...]]


class Curves(dict[Formula, Curve]):
    """This dictionary applies a function to curves, value by value, and caches the result.

    For example, `curves[max, a, b]` is the curve that always has the higher value of `a` and `b`.
    Many positions have the same curve, so most look-ups find a cached result.
    """

    def __init__(self, budget: WorkBudget, horizon: int) -> None:
        self.budget, self.laps = budget, horizon // 2 + 1
        self.by_head: dict[tuple[float, ...], Curve] = {}

    def __missing__(self, formula: Formula) -> Curve:
        function, *curves = formula
        head = max([curve.head for curve in curves])
        self.budget.spend(WORK_OF_A_CURVE + head * WORK_OF_A_CURVES_VALUE)
        values = map(function, *[curve.values for curve in curves])
        self[formula] = curve = self.of(list(islice(values, head)))
        return curve

    def of(self, values: list[float]) -> Curve:
        """Return the curve that starts with these values, and then repeats the last of them. The
        caller must not use the list again."""
        while len(values) > 1 and values[-2] == values[-1]:
            values.pop()
        head = tuple(values)
        if (curve := self.by_head.get(head)) is None:
            tail = head[-1:] * (self.laps - len(head))
            curve = self.by_head[head] = Curve(head + tail, len(head))
        return curve

    def constant(self, value: float) -> Curve:
        return self.by_head.get((value,)) or self.of([value])
