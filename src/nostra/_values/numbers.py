"""The kinds of number in a view, an event or advice, with their bounds under any house rules."""

from typing import Annotated, TypeAlias

from .cards import MAX_AGE
from .checks import Between
from .rules import LAST_ROUND, MAX_FACES, MAX_SPECIALS, STANDARD

RoundNumber: TypeAlias = Annotated[int, Between(1, LAST_ROUND)]
Pips: TypeAlias = Annotated[int, Between(1, MAX_FACES)]
# As compared: after any plus or minus.
Age: TypeAlias = Annotated[int, Between(1 - MAX_FACES, MAX_AGE + MAX_FACES)]
Score: TypeAlias = Annotated[int, Between(0, STANDARD.total_points)]
BrotherCount: TypeAlias = Annotated[int, Between(0, MAX_AGE)]
SpecialCount: TypeAlias = Annotated[int, Between(0, MAX_SPECIALS)]
EventCount: TypeAlias = Annotated[int, Between(0, 2**53 - 1)]  # As far as JavaScript is exact.
Share: TypeAlias = Annotated[float, Between(0, 1)]  # A chance, or a frequency.
