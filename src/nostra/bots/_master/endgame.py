"""This module passes a view of an endgame to the solver, and gets win probabilities and mixed
strategies back. `solver` explains the method."""

from collections.abc import Collection
from statistics import fmean
from typing import NamedTuple, TypeAlias

from attrs import evolve

from ..._rulebook.knowledge import brothers_left, pairs_left, unseen_specials
from ..._values.enums import CLAIMS, A, Special
from ..._values.views import View
from .._reading import viewer_of
from .guessing import guess_at
from .house_rules import SOLVABLE, has_only
from .margins import IMPATIENCE, SLIP
from .matrix import Matrix, solve
from .packing import Position, packed_seat, position_of, repeated
from .solver import Solution, solution_of

# We do not even try to solve larger endgames. The standard game has six specials.
_MOST_PAIRS, _MOST_SPECIALS = 3, 6
# The solver uses the first of these horizons that reaches the round limit. A short horizon is less
# work. There are only a few, so that the rounds of a stall share their solutions.
_HORIZONS = 1, 2, 3, 16, 200, 400
# If the limit is further away than the last horizon, we use the values at that horizon. They count
# as exact only if they changed by less than this in its second half. The slowest stalls that we
# know change by the same amount again after that.
_STEADY = 0.004
_LEAST_SHARE = 1e-4  # A play with a lower probability than this is dropped from a mixed strategy.

Mix: TypeAlias = list[float]


class SolvedPlays(NamedTuple):
    """Each field has one item for each legal play."""

    # These win probabilities assume that the opponent plays the master's mixed strategy.
    chances: list[float]
    mix: Mix
    # For a follower, this has the win probability against each brother who could lie face down.
    against_each: Matrix | None = None


def is_endgame(view: View) -> bool:
    """Return whether each player can work out the other's cards, and there are few enough to
    try the solver."""
    pairs, specials = pairs_left(view), len(view.specials) + len(_their_specials(view))
    is_small = pairs <= _MOST_PAIRS and specials <= _MOST_SPECIALS
    is_countable = pairs <= view.rules.hand_size and view.special_pile_size == 0
    return is_small and is_countable and has_only(SOLVABLE, view.rules)


def solved_round(view: View) -> Solution | None:
    """Solve the current round, or return None if it is no endgame or is too large."""
    if not is_endgame(view):
        return None
    solution = _try_the_round(view)
    return solution if solution.windows else None


def looks_far_enough(view: View, solution: Solution) -> bool:
    """Return whether the solution's values hold at the view's distance from the round limit."""
    horizon = max(_HORIZONS)
    return _rounds_after(view) < horizon or all(
        abs(curve.at(horizon) - curve.at(horizon // 2)) < _STEADY
        for curve in solution.curves.values()
    )


def guessed_round(view: View) -> Solution:
    """Estimate the current round of an endgame, for rules that the networks were trained for."""
    curves, rounds = _try_the_round(view).curves, _rounds_after(view)
    solved = {position: curve.at(rounds) for position, curve in curves.items()}
    return guess_at(_position_in(view), view.rules, solved)


def chances_after(view: View, next_rounds: Collection[View]) -> dict[View, float]:
    """Return the viewer's win probability in each of these endgames, which can follow the view's
    round. Those that are too much work to solve are left out."""
    positions = {each: _position_in(each) for each in next_rounds}
    if not positions:
        return {}
    solution = _try_the_round(view) if is_endgame(view) else _try(view, positions.values())
    chances = {}
    for each, position in positions.items():
        if position in solution.curves:
            of_the_follower = solution.curves[position].at(_rounds_after(view))
            chances[each] = 1 - of_the_follower if each.leader is view.viewer else of_the_follower
    return chances


def solved_plays(view: View, solution: Solution) -> SolvedPlays:
    """Rate the plays of a viewer who is to lead or to follow."""
    position, rounds = _position_in(view), _rounds_after(view)
    windows = solution.windows[position]
    if_repeated = solution.curves[repeated(position)].at(rounds)
    games = windows.games(rounds, if_repeated)
    leads = [_best_mix(rows) for rows in windows.games(rounds, if_repeated - IMPATIENCE)]
    follows = [
        _best_mix(_for_the_follower(rows))
        for rows in windows.games(rounds, if_repeated + IMPATIENCE)
    ]

    heard = view.seats[viewer_of(view).other].claim
    if heard is not None:
        # Above, we solved a separate matrix game for each claim that the leader can make. So we
        # have a mixed strategy over the leader's brothers even if the leader made a claim that the
        # master would never make.
        claim = CLAIMS.index(heard)
        (_, brothers), (_, plays) = leads[claim], follows[claim]
        against_each = _for_the_follower(games[claim])
        return SolvedPlays(_chances(against_each, brothers), plays, against_each)

    values = [value for value, _ in leads]
    chances = [_chances(rows, plays) for rows, (_, plays) in zip(games, follows, strict=True)]
    shares = [
        brothers if claim == values.index(max(values)) else [0.0] * len(brothers)
        for claim, (_, brothers) in enumerate(leads)
    ]
    return SolvedPlays(_by_brother(chances), _by_brother(shares))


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


def _position_in(view: View) -> Position:
    """Return both players' cards as they were when the round began."""
    me = viewer_of(view)
    own, other = view.seats[me], view.seats[me.other]
    # Between rounds, the only brother in the viewer's draw pile is one that they took back.
    brothers = {card for card in (*view.hand, *own.known_cards, own.card) if card}
    mine = packed_seat(brothers, own.won, view.specials)
    theirs = packed_seat({*brothers_left(view)} - brothers, other.won, _their_specials(view))
    leader, follower = (mine, theirs) if view.leader is me else (theirs, mine)
    rounds_left = 1 + _rounds_after(view)
    return position_of(leader, follower, is_odd=rounds_left % 2 == 1)


def _their_specials(view: View) -> tuple[Special, ...]:
    """Return the opponent's specials. The special pile is empty in an endgame, so the opponent
    holds every unseen special."""
    other = view.seats[viewer_of(view).other]
    shown = (other.special,) if other.special else ()
    return other.known_specials + shown + unseen_specials(view)


def _rounds_after(view: View) -> int:
    """Return how many rounds can follow the current one."""
    if view.rules.max_rounds is None:
        # The curves are constant in such a game. But the solver expects the number to alternate
        # between odd and even from one round to the next, so we let the lead decide it.
        return 1 if view.leader is A else 0
    return view.rules.max_rounds - view.round


def _try_the_round(view: View) -> Solution:
    # We solve the round for both leaders, so that all the rounds of a stall share one solution.
    position = _position_in(view)
    return _try(view, [position, repeated(position)])


def _try(view: View, starts: Collection[Position]) -> Solution:
    horizon = None
    if view.rules.max_rounds is not None:
        horizon = next((each for each in _HORIZONS if each > _rounds_after(view)), max(_HORIZONS))
    return solution_of(frozenset(starts), evolve(view.rules, max_rounds=None), horizon)
