"""These aliases say which range each kind of number can have, under any house rules.

The JSON readers enforce the ranges, and the schemas document them.
"""

from typing import Annotated, TypeAlias

from .cards import MAX_AGE
from .checks import Between
from .rules import LAST_ROUND, MAX_FACES, MAX_SPECIALS, STANDARD

RoundNumber: TypeAlias = Annotated[int, Between(1, LAST_ROUND)]
Pips: TypeAlias = Annotated[int, Between(1, MAX_FACES)]
# This is an age after any plus or minus, so it can lie outside 1 to 12.
Age: TypeAlias = Annotated[int, Between(1 - MAX_FACES, MAX_AGE + MAX_FACES)]
Score: TypeAlias = Annotated[int, Between(0, STANDARD.total_points)]
BrotherCount: TypeAlias = Annotated[int, Between(0, MAX_AGE)]
SpecialCount: TypeAlias = Annotated[int, Between(0, MAX_SPECIALS)]
# The upper bound is the largest integer that JavaScript holds exactly.
EventCount: TypeAlias = Annotated[int, Between(0, 2**53 - 1)]
Share: TypeAlias = Annotated[float, Between(0, 1)]  # A share is a probability.
