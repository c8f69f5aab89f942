"""This module solves one round as a zero-sum matrix game. Given the leader's win probability after
each pair of plays, it computes the leader's win probability at the start of the round."""

import numba
import numpy as np

from .arrays import Array

TINY, DIGITS = 1e-9, 6
# We solve matrix games with the simplex method, which normally needs only a few pivots. This limit
# stops it if ties make it cycle for ever.
MOST_PIVOTS = 50


@numba.njit  # type: ignore[untyped-decorator]
def value_of_round(windows: Array, if_repeated: float) -> float:
    """Return the round's value. `if_repeated` is the leader's win probability after a round in
    which both players are wrong."""
    games = np.empty(windows.shape[:-1])
    for entry in np.ndindex(games.shape):
        games[entry] = min(max(windows[entry][0], if_repeated), windows[entry][1])
    best = 0.0
    for rows in games:
        ceiling = 1.0
        for row in rows:
            best = max(best, min(row))
        for column in rows.T:
            ceiling = min(ceiling, max(column))
        if ceiling > best + TINY:
            best = max(best, _value(rows))
    return round(best, DIGITS)


@numba.njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _value(rows: Array) -> float:
    """Solve a matrix game with the simplex method, as the master's `matrix` does, but with
    floats."""
    height, width = rows.shape
    tableau = np.zeros((height + 1, width + height + 1))
    for row, column in np.ndindex(height, width):
        tableau[row, column], tableau[-1, column] = 1 + rows[row, column], -1
        tableau[row, width + row] = tableau[row, -1] = 1
    for _ in range(MOST_PIVOTS):
        if min(tableau[-1]) > -TINY:
            break
        entering, leaving, least = tableau[-1].argmin(), 0, np.inf
        for row in range(height):
            ratio = tableau[row, -1] / tableau[row, entering]
            if tableau[row, entering] > TINY and ratio < least:
                leaving, least = row, ratio
        for row in range(height + 1):
            factor = 0 if row == leaving else tableau[row, entering] / tableau[leaving, entering]
            for column in range(width + height + 1):
                tableau[row, column] -= factor * tableau[leaving, column]
    return float(1 / tableau[-1, -1] - 1)
