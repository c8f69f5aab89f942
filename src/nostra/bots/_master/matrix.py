"""This module solves zero-sum matrix games.

One player picks a row and the other a column, and neither sees the other's choice. Each entry is
the row player's win probability, from 0 to 1.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import ge, le
from typing import TypeAlias

from .margins import KEPT_DIGITS, TINY

Matrix: TypeAlias = Sequence[Sequence[float]]


def best_value(games: list[Matrix]) -> float:
    """Return the highest value among these games, since the row player may choose which to play."""
    best = max([min(row) for rows in games for row in rows])
    for rows in games:
        # Usually a cheap upper bound shows that no mixed strategy can beat the best single row.
        if len(rows) > 1 and (ceiling := min(map(max, *rows))) > best + TINY:
            best = max(best, _value_of(rows, ceiling))
    return best


def _value_of(rows: Matrix, ceiling: float) -> float:
    """Return the value of a game with two or three rows. `ceiling` is the value of the column
    player's best single column."""
    if len(rows) == 2:
        return _value_of_two(rows, ceiling)
    # The simplex method is slow, so we first leave out the columns and rows that are never better
    # than another.
    columns = _undominated(sorted(zip(*rows, strict=True)), le)
    rows = _undominated(sorted(zip(*columns, strict=True), reverse=True), ge)
    return _value_of_two(rows, ceiling) if len(rows) == 2 else solve(rows)[0]


def _undominated(best_first: Matrix, is_as_good: Callable[[float, float], bool]) -> Matrix:
    kept: list[Sequence[float]] = []
    for line in best_first:
        for other in kept:
            if all(map(is_as_good, other, line)):
                break
        else:
            kept.append(line)
    return kept


def _value_of_two(rows: Matrix, ceiling: float) -> float:
    """Return the value of a zero-sum matrix game with two rows.

    In such a game, the column player has an optimal strategy that mixes at most two columns.
    `ceiling` is the value of their best single column. We also try every pair in which the first
    row pays more in one column, and the second row pays more in the other.
    """
    value, columns = ceiling, list(zip(*rows, strict=True))
    for a, b in columns:
        if a > b:
            for c, d in columns:
                if c < d:
                    # If the row player picks the first row with this probability, both columns have
                    # the same expected payoff.
                    first = (d - b) / ((a - b) + (d - c))
                    value = min(value, b + first * (a - b))
    return value


def solve(rows: Matrix) -> tuple[float, list[float]]:
    """Return the game's value and an equilibrium strategy for the row player.

    This uses the simplex method with Bland's rule. It adds 1 to each entry, and then maximizes the
    sum of the column weights, subject to no row's weighted sum exceeding 1. The maximum is 1 /
    (value + 1), and the dual prices of the rows are proportional to the strategy.

    The games have many exact ties, which floating point would break. So the tableau holds integers,
    with a common denominator `divisor`.
    """
    width, height, one = len(rows[0]), len(rows), 10**KEPT_DIGITS
    tableau = [
        [one + round(entry * one) for entry in row] + [int(n == index) for n in range(height)] + [1]
        for index, row in enumerate(rows)
    ]
    prices, divisor = [-1] * width + [0] * (height + 1), 1
    basis = list(range(width, width + height))
    while gainful := [column for column, price in enumerate(prices) if price < 0]:
        entering = gainful[0]
        _, _, leaving = min(
            (Fraction(line[-1], line[entering]), basis[index], index)
            for index, line in enumerate(tableau)
            if line[entering] > 0
        )
        pivot = tableau[leaving]
        *tableau, prices = [_cleared(line, pivot, entering, divisor) for line in (*tableau, prices)]
        tableau[leaving], basis[leaving], divisor = pivot, entering, pivot[entering]
    *shares, total = prices[width:]
    return divisor / (total * one) - 1, [share / total for share in shares]


def _cleared(line: list[int], pivot: list[int], column: int, divisor: int) -> list[int]:
    """Return the row `line` minus a multiple of the pivot row, so that its entry in `column`
    becomes 0.

    We use integer pivoting, as in the Bareiss algorithm: we multiply `line` by the pivot element
    before subtracting, and divide the result by the previous pivot element, `divisor`. That
    division is always exact.
    """
    keep, take = pivot[column], line[column]
    return [(keep * own - take * other) // divisor for own, other in zip(line, pivot, strict=True)]
