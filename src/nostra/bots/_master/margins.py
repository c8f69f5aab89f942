"""The small numbers of the exact parts, from the largest to the smallest."""

# A stall counts as worked out once a lap changes its worth by less.
SETTLED = 1e-5

# Chances are rounded to these for the user, which hides all that follows.
SHOWN_DIGITS = 8

# Of several best moves the master takes one that gets on with the game,
IMPATIENCE = 1e-9
# and then one that gains most from an opponent's slip.
SLIP = 1e-11

# Less is an error of rounding. It must neither keep a certain result from being 0 or 1, nor make
# two players see a tie between sealed specials differently.
KEPT_DIGITS = 14
TINY = 10**-KEPT_DIGITS
