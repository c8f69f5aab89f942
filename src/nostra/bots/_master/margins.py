"""These are the tolerances of the solver and the look-ahead, from the largest to the smallest."""

# We stop working out a stall once one more lap changes its value by less than this.
SETTLED = 1e-5

# Win probabilities are rounded to this many digits for the user. That hides the effects of the two
# tie-breakers below.
SHOWN_DIGITS = 8

# We change the value of a repeated round by this much, to break ties in favour of ending the game.
IMPATIENCE = 1e-9
# This breaks any remaining ties. It is the weight that a play gets for doing well against a random
# reply.
SLIP = 1e-11

# We round values to this many decimals, to remove floating-point errors. Otherwise a sure win might
# not be exactly 1, and equal values might look different to the two players.
KEPT_DIGITS = 14
TINY = 10**-KEPT_DIGITS
