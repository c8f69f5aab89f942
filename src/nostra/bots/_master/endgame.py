"""This module passes a view of an endgame to the solver, and gets win probabilities and mixed
strategies back.

`solver` explains the method, and `stalls` explains rounds that repeat because both players are
wrong.
"""

from functools import lru_cache
from math import isclose
from statistics import fmean
from typing import TypeAlias

from attrs import evolve

from ..._rulebook.knowledge import brothers_left, pairs_left, unseen_specials
from ..._values.enums import CLAIMS, Pair, Special
from ..._values.rules import Rules
from ..._values.views import View
from .._reading import viewer_of
from .margins import IMPATIENCE, SLIP
from .matrix import Matrix, solve
from .packing import PackedSeat, packed_seat, position_of
from .results import EVEN
from .solver import Solver
from .stalls import RoundValues

# Larger endgames would take too long to solve. The standard game has six specials.
_MOST_PAIRS, _MOST_SPECIALS = 3, 6
# The solver's cache key includes the number of rounds left before the round limit. We approximate
# that number by one of these values, which are measured in laps of two rounds. Consecutive rounds
# then often share cache entries, so we solve each position only once. The gaps between the values
# grow, because the exact number matters less when the limit is far away.
_LAPS = (*range(16), 17, 19, 22, 25, 29, 34, 42, 54, 90, 200)
_LEAST_SHARE = 1e-4  # A play with a lower probability than this is dropped from a mixed strategy.

Mix: TypeAlias = list[float]


def is_endgame(view: View) -> bool:
    """Return whether each player can work out the other's cards, and there are few enough to
    solve."""
    pairs, specials = pairs_left(view), len(view.specials) + len(_their_specials(view))
    is_small = pairs <= _MOST_PAIRS and specials <= _MOST_SPECIALS
    return is_small and pairs <= view.rules.hand_size and view.special_pile_size == 0


def chance_before_the_lead(view: View) -> float:
    """Return the viewer's win probability at the start of the round."""
    chance = _solver_for(view).chance(
        position_of(*_packed_seats(view), _rounds_from(view.round, view.rules))
    )
    return chance if view.leader is view.viewer else 1 - chance


def solved_plays(view: View) -> tuple[list[float], Mix]:
    """Return the win probability of each legal play, and the master's mixed strategy over them.

    The win probabilities assume that the opponent plays the master's mixed strategy.
    """
    now, if_repeated = _round_at(view)
    games = now.games(if_repeated)
    leads = [_best_mix(rows) for rows in now.games(if_repeated - IMPATIENCE)]
    follows = [_best_mix(_for_the_follower(rows)) for rows in now.games(if_repeated + IMPATIENCE)]

    heard = view.seats[viewer_of(view).other].claim
    if heard is not None:
        # Above, we solved a separate matrix game for each claim that the leader can make. So we
        # have a mixed strategy over the leader's brothers even if the leader made a claim that the
        # master would never make.
        claim = CLAIMS.index(heard)
        (_, brothers), (_, plays) = leads[claim], follows[claim]
        return _chances(_for_the_follower(games[claim]), brothers), plays

    values = [value for value, _ in leads]
    chances = [_chances(rows, plays) for rows, (_, plays) in zip(games, follows, strict=True)]
    shares = [
        brothers if claim == values.index(max(values)) else [0.0] * len(brothers)
        for claim, (_, brothers) in enumerate(leads)
    ]
    return _by_brother(chances), _by_brother(shares)


def is_deadlock(view: View) -> bool:
    """Return whether the best strategy for both players is to keep making wrong claims, so that the
    game never ends. That can happen only without a round limit."""
    now, if_repeated = _round_at(view)
    return view.rules.max_rounds is None and all(
        isclose(now.value(if_repeated + nudge), EVEN + nudge, abs_tol=0.001)
        for nudge in (-0.01, 0.01)
    )


def _round_at(view: View) -> tuple[RoundValues, float]:
    """Return two things.

    The first is a `RoundValues`, which gives the value of each pair of plays in the current round.
    The second is the win probability that the leader will have if both claims turn out wrong, so
    that the same cards are played again.
    """
    solver, (leader, follower) = _solver_for(view), _packed_seats(view)
    repeat = position_of(follower, leader, _rounds_from(view.round + 1, view.rules))
    if_repeated = 1 - solver.chance(repeat)
    return solver.round_before(repeat), if_repeated


def _best_mix(rows: Matrix) -> tuple[float, Mix]:
    """Return the value of a matrix game, and a mixed strategy of the rows that achieves it."""
    hopes = [fmean(row) for row in rows]
    value, mix = solve(
        [[entry + SLIP * hope for entry in row] for row, hope in zip(rows, hopes, strict=True)]
    )
    if value < 2 * IMPATIENCE:
        # Every strategy loses if the opponent plays perfectly. So we hope for a mistake: we weight
        # each of our plays (a row) by its win probability against an opponent who picks their play
        # (a column) at random.
        mix = [hope + SLIP for hope in hopes]
    kept = [share if share > _LEAST_SHARE * sum(mix) else 0.0 for share in mix]
    return value, [share / sum(kept) for share in kept]


def _for_the_follower(rows: Matrix) -> Matrix:
    return [[1 - entry for entry in column] for column in zip(*rows, strict=True)]


def _chances(rows: Matrix, theirs: Mix) -> list[float]:
    return [fmean(row, theirs) for row in rows]


def _by_brother(by_claim: list[list[float]]) -> list[float]:
    """Reorder numbers that are grouped by claim, so that they match the order of the legal
    actions."""
    return [number for claims in zip(*by_claim, strict=True) for number in claims]


def _packed_seats(view: View) -> Pair[PackedSeat]:
    """Return the leader's and the follower's cards as they were when the round began."""
    me = viewer_of(view)
    own, other = view.seats[me], view.seats[me.other]
    brothers = {*view.hand, *own.known_cards}
    mine = packed_seat(brothers, own.won, view.specials)
    theirs = packed_seat({*brothers_left(view)} - brothers, other.won, _their_specials(view))
    return (mine, theirs) if view.leader is me else (theirs, mine)


def _their_specials(view: View) -> tuple[Special, ...]:
    """Return the opponent's specials. The special pile is empty in an endgame, so the opponent
    holds every unseen special."""
    other = view.seats[viewer_of(view).other]
    shown = (other.special,) if other.special else ()
    return other.known_specials + shown + unseen_specials(view)


def _rounds_from(round: int, rules: Rules) -> int:
    if rules.max_rounds is None:
        return 2 * max(_LAPS)
    laps, odd_round = divmod(rules.max_rounds - round + 1, 2)
    return 2 * min(_LAPS, key=lambda each: abs(each - laps)) + odd_round


def _solver_for(view: View) -> Solver:
    rules = view.rules
    return _solvers(evolve(rules, max_rounds=None), has_limit=rules.max_rounds is not None)


_solvers = lru_cache(4)(Solver)
