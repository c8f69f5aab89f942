"""Games in which one player picks a row and the other a column, neither seeing the other's choice.

An entry is the first player's chance, and so from 0 to 1.
"""

from typing import TypeAlias

Matrix: TypeAlias = list[list[float]]

_TINY = 1e-12  # Anything less is an error of rounding.


def best_value(games: list[Matrix]) -> float:
    """What the first player can make sure of, who may also pick the game."""
    best = max([min(row) for rows in games for row in rows])
    for rows in games:
        # Mostly no mix could do better than the best single row, and there is nothing to solve.
        if len(rows) > 1 and (ceiling := min(map(max, *rows))) > best + _TINY:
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
    """
    width, height = len(rows[0]), len(rows)
    tableau = [
        [*[entry + 1 for entry in row], *[float(slack == index) for slack in range(height)], 1.0]
        for index, row in enumerate(rows)
    ]
    prices = [-1.0] * width + [0.0] * (height + 1)
    basis = list(range(width, width + height))
    while gainful := [column for column, price in enumerate(prices) if price < -_TINY]:
        entering = gainful[0]
        _, _, leaving = min(
            (line[-1] / line[entering], basis[index], index)
            for index, line in enumerate(tableau)
            if line[entering] > _TINY
        )
        pivot = [entry / tableau[leaving][entering] for entry in tableau[leaving]]
        *tableau, prices = [_less(line, line[entering], pivot) for line in (*tableau, prices)]
        tableau[leaving], basis[leaving] = pivot, entering
    *shares, total = prices[width:]
    return 1 / total - 1, [share / total for share in shares]


def _less(line: list[float], times: float, other: list[float]) -> list[float]:
    return [entry - times * each for entry, each in zip(line, other, strict=True)]
