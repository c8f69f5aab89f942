"""Games in which one player picks a row and the other a column, neither seeing the other's choice.

An entry is the first player's chance, and so from 0 to 1.
"""

from fractions import Fraction
from typing import TypeAlias

from .margins import KEPT_DIGITS, TINY

Matrix: TypeAlias = list[list[float]]


def best_value(games: list[Matrix]) -> float:
    """What the first player can make sure of, who may also pick the game."""
    best = max([min(row) for rows in games for row in rows])
    for rows in games:
        # Mostly no mix could do better than the best single row, and there is nothing to solve.
        if len(rows) > 1 and (ceiling := min(map(max, *rows))) > best + TINY:
            value = _value_of_two(rows, ceiling) if len(rows) == 2 else solve(rows)[0]
            best = max(best, value)
    return best


def _value_of_two(rows: Matrix, ceiling: float) -> float:
    """Against two rows, two columns are enough: one that favours each."""
    value, columns = ceiling, list(zip(*rows, strict=True))
    for a, b in columns:
        if a > b:
            for c, d in columns:
                if c < d:
                    first = (d - b) / ((a - b) + (d - c))  # The mix that makes them equal.
                    value = min(value, b + first * (a - b))
    return value


def solve(rows: Matrix) -> tuple[float, list[float]]:
    """The value and a best mix of the rows, by the simplex method with Bland's rule.

    With 1 added to each entry, it maximises the sum of weights on the columns such that no row
    comes to more than 1. That sum is the inverse of the value, and the rows' prices are their mix.
    Ties abound, so it works in whole numbers over a common `divisor`, where none is lost.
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
    """With 0 in that column. The division leaves no remainder."""
    keep, take = pivot[column], line[column]
    return [(keep * own - take * other) // divisor for own, other in zip(line, pivot, strict=True)]
