"""From a view of an endgame to the solver, and back to chances and the master's mix."""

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

# Any more would take too long. The standard game has no more specials.
_MOST_PAIRS, _MOST_SPECIALS = 3, 6
# The worth of a stall goes with 1 / laps, of two rounds each. So the nearest of these can stand for
# any number, which lets one round use the work of the last.
_LAPS = (*range(16), 17, 19, 22, 25, 29, 34, 42, 54, 90, 200)
_LEAST_SHARE = 1e-4  # Of a mix.

Mix: TypeAlias = list[float]


def is_endgame(view: View) -> bool:
    """Whether each player can count all that the other holds, and that is little enough."""
    pairs, specials = pairs_left(view), len(view.specials) + len(_their_specials(view))
    is_small = pairs <= _MOST_PAIRS and specials <= _MOST_SPECIALS
    return is_small and pairs <= view.rules.hand_size and view.special_pile_size == 0


def chance_before_the_lead(view: View) -> float:
    """The viewer's."""
    chance = _solver_for(view).chance(
        position_of(*_packed_seats(view), _rounds_from(view.round, view.rules))
    )
    return chance if view.leader is view.viewer else 1 - chance


def solved_plays(view: View) -> tuple[list[float], Mix]:
    """For each legal play: its chance against the master's mix, and its share of that mix."""
    now, if_repeated = _round_at(view)
    games = now.games(if_repeated)
    leads = [_best_mix(rows) for rows in now.games(if_repeated - IMPATIENCE)]
    follows = [_best_mix(_for_the_follower(rows)) for rows in now.games(if_repeated + IMPATIENCE)]

    heard = view.seats[viewer_of(view).other].claim
    if heard is not None:
        # Each claim has a game of its own, and so a mix of brothers even if it is never made.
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
    """Whether best play is to be wrong for ever, which only a game with no limit allows."""
    now, if_repeated = _round_at(view)
    return view.rules.max_rounds is None and all(
        isclose(now.value(if_repeated + nudge), EVEN + nudge, abs_tol=0.001)
        for nudge in (-0.01, 0.01)
    )


def _round_at(view: View) -> tuple[RoundValues, float]:
    """And its `again`."""
    solver, (leader, follower) = _solver_for(view), _packed_seats(view)
    repeat = position_of(follower, leader, _rounds_from(view.round + 1, view.rules))
    if_repeated = 1 - solver.chance(repeat)
    return solver.round_before(repeat), if_repeated


def _best_mix(rows: Matrix) -> tuple[float, Mix]:
    """With what it makes sure of."""
    hopes = [fmean(row) for row in rows]
    value, mix = solve(
        [[entry + SLIP * hope for entry in row] for row, hope in zip(rows, hopes, strict=True)]
    )
    if value < 2 * IMPATIENCE:
        # Every mix loses. This one leaves out no hope, so a play that it could beat is not sure.
        mix = [hope + SLIP for hope in hopes]
    kept = [share if share > _LEAST_SHARE * sum(mix) else 0.0 for share in mix]
    return value, [share / sum(kept) for share in kept]


def _for_the_follower(rows: Matrix) -> Matrix:
    return [[1 - entry for entry in column] for column in zip(*rows, strict=True)]


def _chances(rows: Matrix, theirs: Mix) -> list[float]:
    return [fmean(row, theirs) for row in rows]


def _by_brother(by_claim: list[list[float]]) -> list[float]:
    """The order of the legal actions."""
    return [number for claims in zip(*by_claim, strict=True) for number in claims]


def _packed_seats(view: View) -> Pair[PackedSeat]:
    """The leader's and the follower's, as the round began."""
    me = viewer_of(view)
    own, other = view.seats[me], view.seats[me.other]
    brothers = {*view.hand, *own.known_cards}
    mine = packed_seat(brothers, own.won, view.specials)
    theirs = packed_seat({*brothers_left(view)} - brothers, other.won, _their_specials(view))
    return (mine, theirs) if view.leader is me else (theirs, mine)


def _their_specials(view: View) -> tuple[Special, ...]:
    """With the pile empty, nobody else can have the unseen ones."""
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
