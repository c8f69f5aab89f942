"""This module chooses which special to play after the reveal, in the so-called special window.

The caller says how good the round would be for the bot with each special, on any scale. The
opponent wants that value to be low. `plain` is the value if no special counts. `mine` is the value
if the bot's special counts, and `theirs` if the opponent's does. Some functions take `mine` and
`theirs` for every kind of special, and others only for each player's best one.
"""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from .._api.odds import chance_in_contest
from .._rulebook.knowledge import is_sealed
from .._rulebook.window import opponent_may_reply
from .._values.enums import Player, Special
from .._values.rules import STANDARD
from .._values.views import View
from ._reading import Holdings, their_kinds, their_specials, viewer_of

# R5: the probability of winning a roll-off is the same for any die and for either player.
_WINS_A_CONTEST = float(chance_in_contest(STANDARD.die_faces, Player.A))

Value: TypeAlias = Callable[[Special], float]


def threats_of(holdings: Holdings, theirs: Value) -> list[tuple[float, float]]:
    """Return a pair for each set of specials that the opponent may hold.

    The first item is the round's value to the bot if the opponent's most harmful special counts, or
    infinity if the set is empty. The second is the probability that the opponent holds that set.
    """
    value = {kind: theirs(kind) for kind in {kind for kinds, _ in holdings for kind in kinds}}
    return [(min(map(value.__getitem__, kinds), default=inf), chance) for kinds, chance in holdings]


def value_of_window(plain: float, mine: float, theirs: float) -> float:
    """Return the round's value to the bot before anybody has chosen a special, if both players
    choose optimally.

    `plain` is the value if no special takes effect. `mine` is the value if the bot's best special
    takes effect, and `theirs` is the value if the opponent's best special does. The formula is the
    same no matter who leads, and whether specials are open or sealed.

    This is a copy of rules R4 and R5. It runs in the bots' innermost loop, and the benchmark
    `copied_rules` shows that asking `_rulebook` is far slower. `tests/bots/test_copies.py` checks
    that the two agree.
    """
    if mine > theirs:
        return _contested(mine, theirs)
    return mine if mine > plain else theirs if theirs < plain else plain


def values_of_answers(
    view: View, plain: Callable[[], float], mine: Value, theirs: Value
) -> list[float]:
    """Return the value of playing each kind of special in hand, followed by that of passing."""
    me, own = viewer_of(view), [mine(kind) for kind in dict.fromkeys(view.specials)]
    if (shown := view.seats[me.other].special) is not None:
        return _against(theirs(shown), own)
    totals, with_none = [0.0] * (len(own) + 1), plain()
    for threat, chance in threats_of(their_specials(view, me), theirs):
        for index, value in enumerate(_before_their_answer(view, with_none, own, threat)):
            totals[index] += chance * value
    return totals


def values_against_each_secret(
    view: View, plain: Callable[[], float], mine: Value, theirs: Value
) -> list[tuple[float, ...]] | None:
    """For each legal action, return its value against each choice that the opponent may have
    sealed. Return None if the opponent has made no such choice."""
    if not is_sealed(view) or view.leader is view.viewer:
        return None
    own = [mine(kind) for kind in dict.fromkeys(view.specials)]
    by_choice = [_against(theirs(kind), own) for kind in their_kinds(view, viewer_of(view))]
    return list(zip([*own, plain()], *by_choice, strict=True))


def _before_their_answer(view: View, plain: float, mine: list[float], theirs: float) -> list[float]:
    """Return the value of each action, if the opponent has not shown a special yet."""
    if is_sealed(view):
        # Choices are sealed, so the opponent cannot react to ours. We assume that they play their
        # special only if it is worse for us than the best that we could get against a pass.
        return _against(theirs, mine) if theirs < max(plain, *mine) else [*mine, plain]

    is_leader = view.leader is view.viewer
    playing, passing = mine, plain
    if opponent_may_reply(view.rules, is_leader, has_played=True):
        playing = [_contested(each, theirs) if theirs < each else each for each in mine]
    if opponent_may_reply(view.rules, is_leader, has_played=False):
        is_asked_again = opponent_may_reply(view.rules, not is_leader, has_played=True)
        passing = min(plain, max(_against(theirs, mine)) if is_asked_again else theirs)
    return [*playing, passing]


def _against(theirs: float, mine: list[float]) -> list[float]:
    return [*[_contested(each, theirs) for each in mine], theirs]


def _contested(mine: float, theirs: float) -> float:
    return _WINS_A_CONTEST * mine + (1 - _WINS_A_CONTEST) * theirs
