"""These are the tolerances of the solver and the look-ahead, from the largest to the smallest."""

# We stop working out a stall once one more lap changes its value by less than this.
SETTLED = 1e-5

# Win probabilities are rounded to this many digits for the user. That hides the effects of the two
# tie-breakers below.
SHOWN_DIGITS = 8

# Among equally good moves, the master prefers one that brings the end of the game closer.
IMPATIENCE = 1e-9
# If moves are still tied, it prefers the one that gains most if the opponent makes a mistake.
SLIP = 1e-11

# Digits beyond these are rounding errors, and are dropped. Otherwise a certain result might not be
# exactly 0 or 1, and two players might break a tie between sealed specials differently.
KEPT_DIGITS = 14
TINY = 10**-KEPT_DIGITS
