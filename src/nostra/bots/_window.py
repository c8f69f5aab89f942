"""The special window, for a player who knows what each special would be worth if it counted.

Throughout, `plain` is the worth to me of no special, `mine` that of my best one, and `theirs` that
of the opponent's best one, which is the lowest.
"""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from .._api.odds import chance_in_contest
from .._values.enums import SEALED, Player, Special
from .._values.rules import STANDARD
from .._values.views import View
from ._reading import Holdings, their_specials, viewer_of

# R5: it is the same for any die and either seat.
_WINS_A_CONTEST = float(chance_in_contest(STANDARD.die_faces, Player.A))

Worth: TypeAlias = Callable[[Special], float]


def threats_of(holdings: Holdings, theirs: Worth) -> list[tuple[float, float]]:
    """`theirs` for each set of specials that the opponent may hold, with its chance."""
    worth = {kind: theirs(kind) for kind in {kind for kinds, _ in holdings for kind in kinds}}
    return [(min(map(worth.__getitem__, kinds), default=inf), chance) for kinds, chance in holdings]


def worth_of_window(plain: float, mine: float, theirs: float) -> float:
    """If both play well. It is the same whoever leads, and whether specials are open or sealed."""
    if mine > theirs:
        return _contested(mine, theirs)
    return mine if mine > plain else theirs if theirs < plain else plain


def worth_of_answers(view: View, plain: float, mine: Worth, theirs: Worth) -> list[float]:
    """For each legal action of the viewer: each kind of special in hand, and then a pass."""
    me, own = viewer_of(view), [mine(kind) for kind in dict.fromkeys(view.specials)]
    if (shown := view.seats[me.other].special) is not None:
        return _against(theirs(shown), own)
    totals = [0.0] * (len(own) + 1)
    for threat, chance in threats_of(their_specials(view, me), theirs):
        for index, worth in enumerate(_before_their_answer(view, plain, own, threat)):
            totals[index] += chance * worth
    return totals


def _before_their_answer(view: View, plain: float, mine: list[float], theirs: float) -> list[float]:
    if view.rules.special_window is SEALED:
        # They choose blind, and play their special if it beats what I could make of a pass.
        return _against(theirs, mine) if theirs < max(plain, *mine) else [*mine, plain]
    playing = [_contested(each, theirs) if theirs < each else each for each in mine]
    if view.leader is view.viewer:
        # R4: they may still play a special, and then I am asked again.
        return [*playing, min(plain, max(_against(theirs, mine)))]
    return [*playing, plain]


def _against(theirs: float, mine: list[float]) -> list[float]:
    return [*[_contested(each, theirs) for each in mine], theirs]


def _contested(mine: float, theirs: float) -> float:
    return _WINS_A_CONTEST * mine + (1 - _WINS_A_CONTEST) * theirs
