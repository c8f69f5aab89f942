"""The solver finds the win probabilities in an endgame, if both players play their best.

In an endgame each player can work out the other's cards, so the only secret is which brother the
leader put face down. For each of the leader's two claims, a round is therefore a matrix game. Its
rows are the leader's brothers, and its columns are the follower's brothers with their claims. With
two brothers each, for example, there are two games of 2 rows and 4 columns. The leader picks the
claim whose game has the higher value.

Each entry is the value of the special window after those two plays. Almost every outcome of that
window wins brothers or spends a special. That gives a smaller endgame, which is solved by recursion
and cached. The exception is a round in which both players are wrong and no special is spent. It
leads to the same cards with the other player leading, and `stalls` deals with that.

The value of a position also depends on how many rounds are left before the round limit. We solve a
position for all these numbers at once, up to a greatest number that we call the horizon. The result
is a *curve*, which `curves` explains. So one solution serves every round of a long stall.

The verdicts come from `_rulebook`, but the change of the lead (rule V4) is copied here: the next
position is the old one with the two seats exchanged. The benchmark `copied_rules` shows that making
real moves would be far slower. `tests/bots/test_copies.py` checks the copy against `_rulebook`.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ..._rulebook.verdict import Judgement
from ..._values.enums import CLAIMS, PLAYERS, Pair
from ..._values.moves import Play
from ..._values.rules import Rules
from .._duels import Duel, Duels, Outcomes, duels_under
from .._window import value_of_window
from .budget import WORK_OF_A_CASE, WORK_OF_A_POSITION, TooLargeError, WorkBudget
from .curves import Curve, Curves
from .packing import (
    Position,
    brothers_in,
    packed_seat,
    parts_of,
    position_of,
    repeated,
    score_in,
    size_of,
    spendings,
)
from .results import EVEN, share_if_decided, share_on_points
from .stalls import Stall, Stalls, Windows

# A `Change` is an integer that encodes the effect of a verdict on a packed position. Take the
# position that would follow if both players were wrong and took their own brothers back. Adding the
# `Change` to it gives the position after the actual verdict.
Change: TypeAlias = int


class Solution(NamedTuple):
    """This is what we keep of the solver's work on some starting positions."""

    # These are the windows of each starting position. There are none if the solver gave up.
    windows: dict[Position, Windows]
    # These are the follower's win probabilities in the starting positions, and in the positions one
    # round later. If the solver gave up, the positions that it had not finished are missing.
    curves: dict[Position, Curve]


@lru_cache(16)
def solution_of(starts: frozenset[Position], rules: Rules, horizon: int | None) -> Solution:
    """Solve these positions for up to `horizon` rounds left, or for a game without a round limit if
    that is None."""
    solver = Solver(starts, rules, horizon)
    try:
        windows = {position: solver.solve(position) for position in sorted(starts)}
    except TooLargeError:
        windows = {}
    soon = {position: curve for position, curve in solver.items() if solver.depth(position) <= 1}
    return Solution(windows, soon)


class Solver(dict[Position, Curve]):
    """This dictionary maps each position to the win probability of its follower.

    The follower led the round before, so that round's matrix games can use the value as it is. A
    position is solved and cached the first time that it is looked up.
    """

    def __init__(self, starts: Collection[Position], rules: Rules, horizon: int | None) -> None:
        self.rules, self.horizon, self.has_limit = rules, horizon or 0, horizon is not None
        self.pairs = min(pairs for pairs, _ in map(size_of, starts))
        self.specials = min(specials for _, specials in map(size_of, starts))
        # If the limit is very near, the game ends before it can get to the positions with the
        # fewest cards. We then skip those.
        self.skips_positions = self.has_limit and self.horizon <= max(self.pairs, self.specials)
        self.duels = duels_under(rules, _change)
        self.curves = Curves(WorkBudget(), self.horizon)
        self.stalls = Stalls(self.curves, self.has_limit)
        self.zero, self.one = self.curves.constant(0.0), self.curves.constant(1.0)

    def solve(self, start: Position) -> Windows:
        """Cache the curves of this position and of all that can follow it, and return its
        windows."""
        _ = self[start]
        return self.windows(start)

    def depth(self, position: Position) -> int:
        """Return how many rounds it takes at least to get from the start to this position. A round
        uses up at most one pair of brothers and one special."""
        pairs, specials = size_of(position)
        return max(self.pairs - pairs, self.specials - specials)

    def __missing__(self, position: Position) -> Curve:
        self.curves.budget.spend(WORK_OF_A_POSITION)
        even, odd = sorted((position, repeated(position)))
        self[odd], self[even] = self.both_curves(odd, even)
        return self[position]

    def both_curves(self, odd: Position, even: Position) -> Pair[Curve]:
        """Solve two positions that have the same cards, and differ in who leads."""
        leader, follower, _ = parts_of(odd)
        scores = score_in(leader), score_in(follower)
        is_over = self.skips_positions and self.depth(odd) >= self.horizon
        if (share := share_if_decided(self.rules, scores, is_over=is_over)) is not None:
            return self.curves.constant(1 - share), self.curves.constant(share)
        if self.is_won_with_a_special_to_spare(odd):
            return self.zero, self.one
        if self.is_won_with_a_special_to_spare(even):
            return self.one, self.zero
        if_unbroken = share_on_points(scores) if self.has_limit else EVEN
        return self.stalls[Stall(self.windows(odd), self.windows(even), if_unbroken)]

    def is_won_with_a_special_to_spare(self, position: Position) -> bool:
        """Return whether the leader's cards always win, whoever leads, even with one special fewer.
        Nobody has to play a special, so they then also win with it."""
        if self.skips_positions:
            # With a special fewer the position has a greater `depth`, so the solver would treat it
            # as one round nearer to the limit than it is.
            return False
        leader, follower, is_odd = parts_of(position)
        poorer = (position_of(seat, follower, is_odd) for _, seat in spendings(leader))
        return any(self[each] is self.zero and self[repeated(each)] is self.one for each in poorer)

    def windows(self, position: Position) -> Windows:
        """Return the leader's win probability for each pair of plays in this position."""
        repeat = repeated(position)
        follower, leader, is_odd = parts_of(repeat)
        by_me = [(kind, position_of(follower, seat, is_odd)) for kind, seat in spendings(leader)]
        by_them = [(kind, position_of(seat, leader, is_odd)) for kind, seat in spendings(follower)]
        duels = _duels_of(self.duels, brothers_in(leader), brothers_in(follower))
        curves, zero, one = self.curves, self.zero, self.one
        curves.budget.spend(WORK_OF_A_CASE * len(duels) * (1 + len(by_me) + len(by_them)))

        # The solver spends much of its time here, so we use plain loops and avoid needless steps.
        lows, highs = [], []
        for duel in duels:
            mine, theirs = zero, one
            for kind, spent in by_me:
                chance = self.expected(spent, duel.mine[kind])
                mine = chance if mine is zero else curves[max, mine, chance]
            for kind, spent in by_them:
                chance = self.expected(spent, duel.theirs[kind])
                theirs = chance if theirs is one else curves[min, theirs, chance]
            ((change, _),) = duel.plain
            if change:
                low = high = curves[value_of_window, self[repeat + change], mine, theirs]
            else:
                low = curves[value_of_window, zero, mine, theirs]
                high = curves[value_of_window, one, mine, theirs]
            lows.append(low)
            highs.append(high)
        return Windows(tuple(lows), tuple(highs))

    def expected(self, repeat: Position, outcomes: Outcomes[Change]) -> Curve:
        """Return the mean curve of the positions that these outcomes lead to."""
        change, total = outcomes[0]
        mean = self[repeat + change]
        if len(outcomes) == 1:  # This is by far the most common case.
            return mean
        for change, odds in outcomes[1:]:
            total += odds
            if (curve := self[repeat + change]) is not mean:
                mean = self.curves[_moved_towards, mean, curve, self.curves.constant(odds / total)]
        return mean


def _moved_towards(mean: float, value: float, share: float) -> float:
    return mean + share * (value - mean)


def _change(judged: Judgement, plays: Pair[Play]) -> Change:
    leader, follower = (
        packed_seat(judged.returned[seat], judged.won[seat], ())
        - packed_seat([plays[seat].card], (), ())
        for seat in PLAYERS
    )
    # V4: the lead changes, so the follower's seat now comes first.
    return position_of(follower, leader, is_odd=False)


@lru_cache(1024)
def _duels_of(
    duel: Duels[Change], mine: tuple[int, ...], theirs: tuple[int, ...]
) -> list[Duel[Change]]:
    """Return the `Duel` for every pair of plays in a round, in the order of `stalls.Entries`."""
    plays = [(rank, claim) for rank in theirs for claim in CLAIMS]
    return [duel(rank, claim, *play) for claim in CLAIMS for rank in mine for play in plays]
