"""These are the tolerances of the solver and the look-ahead, from the largest to the smallest."""

# Apart from its horizon, the solver has only these two approximations. Each applies once to each
# position. A game passes through at most nine different sets of cards in an endgame, because there
# are only three pairs of brothers and six specials to use up. So the errors add up to less than one
# percentage point.
#
# A curve's head ends where all the later values are within this distance of the last one.
CLOSE_ENOUGH = 9e-4
# The solver stops counting the rounds of a stall when its value can change by less than this.
SETTLED = 2e-4

# Win probabilities are rounded to this many digits for the user. That hides the effects of the two
# tie-breakers below.
SHOWN_DIGITS = 8

# If both players are wrong, the round is repeated with the same cards. We give that outcome a
# penalty of this size, so that among equally good plays the master prefers one that brings the game
# closer to its end.
IMPATIENCE = 1e-9
# This breaks any remaining ties in favour of plays that do well against a random opponent. Each
# play's value gets a bonus of `SLIP` times its average value against a random reply.
SLIP = 1e-11

# We round values to this many decimals, to remove floating-point errors. Otherwise a sure win might
# not be exactly 1, and equal values might look different to the two players.
KEPT_DIGITS = 14
TINY = 10**-KEPT_DIGITS
