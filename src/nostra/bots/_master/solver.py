"""The solver finds the leader's win probability in an endgame, if both players play their best.

In an endgame each player can work out the other's cards, so the only secret is which brother the
leader put face down. For each of the leader's two claims, a round is therefore a matrix game. Its
rows are the leader's brothers, and its columns are the follower's brothers with their claims. With
two brothers each, for example, there are two games of 2 rows and 4 columns. The leader picks the
claim whose game has the higher value.

Each entry is the value of the special window after those two plays. Almost every outcome of that
window wins brothers or spends a special. That gives a smaller endgame, which is solved by recursion
and cached.

The exception is a round in which both players are wrong and no special is spent. It leads to the
same cards with the other player leading, so plain recursion would never end. We call the leader's
win probability in that case `if_repeated`, and work out a round as a function of it. There are then
three cases:

- If the round's value does not depend on `if_repeated`, we are done.
- If the round limit is near, the repeated position has one round fewer left, so recursion ends.
- Otherwise the players may repeat the round many times, and `stalls` works out the value.

The verdicts come from `_rulebook`, but the change of the lead (rule V4) is copied here: the next
position is the old one with the two seats exchanged. The benchmark `copied_rules` shows that making
real moves would be far slower. `tests/bots/test_copies.py` checks the copy against `_rulebook`.
"""

from functools import lru_cache
from typing import TypeAlias

from ..._rulebook.verdict import Judgement
from ..._values.enums import CLAIMS, PLAYERS, Pair
from ..._values.moves import Play
from ..._values.rules import Rules
from .._duels import Duel, Duels, duels_under
from .._window import value_of_window
from .margins import KEPT_DIGITS
from .packing import Position, brothers_in, packed_seat, parts_of, position_of, score_in, spendings
from .results import EVEN, share_if_decided, share_on_points
from .stalls import Range, RoundValues, Stall

# If at most this many rounds remain before the round limit, the solver counts them down exactly. If
# more remain, it tracks only whether their number is odd or even: `_one_less` turns 15 into 14, and
# 14 back into 15. This constant must be odd, or else the alternating count could drop to it and
# start the exact countdown too early.
_NEAR_THE_LIMIT = 13
_MOST_POSITIONS = 100_000

# A `Change` is an integer that encodes the effect of a verdict on a packed position. Take the
# position that would follow if both players were wrong and took their own brothers back. Adding the
# `Change` to it gives the position after the actual verdict.
Change: TypeAlias = int


class Solver(dict[Position, float]):
    """This dictionary maps each position to the leader's win probability. A position is solved and
    cached the first time that it is looked up."""

    def __init__(self, rules: Rules, has_limit: bool) -> None:
        self.rules, self.has_limit = rules, has_limit
        self.duels = duels_under(rules, _change)
        self.round_before = lru_cache(256)(self._round_before)

    def chance(self, position: Position) -> float:
        """Return the leader's win probability in this position.

        To limit the memory, we first clear the cache if it is full and does not hold this position.
        Solving an endgame caches all the positions that can follow from it, so playing that endgame
        to its end never clears the cache.
        """
        if position not in self and len(self) > _MOST_POSITIONS:
            self.clear()
        return self[position]

    def __missing__(self, position: Position) -> float:
        self[position] = chance = round(self._value(position), KEPT_DIGITS)
        return chance

    def _value(self, position: Position) -> float:
        leader, follower, rounds = parts_of(position)
        scores = score_in(leader), score_in(follower)
        if (share := share_if_decided(self.rules, scores, is_over=rounds == 0)) is not None:
            return share
        # Nobody has to play a special, so a player who surely wins without one also wins with it.
        for _, poorer in spendings(leader):
            if self[position_of(poorer, follower, rounds)] == 1:
                return 1.0
        for _, poorer in spendings(follower):
            if self[position_of(leader, poorer, rounds)] == 0:
                return 0.0

        repeat = position_of(follower, leader, _one_less(rounds))
        now = self.round_before(repeat)
        least = now.value(if_repeated=0.0)
        if least == 1 or least == now.value(if_repeated=1.0):
            return least
        if rounds <= _NEAR_THE_LIMIT:
            return now.value(if_repeated=1 - self[repeat])

        stall = Stall(now, self.round_before(position))
        if not self.has_limit:
            return stall.value(laps=rounds // 2, afterwards=EVEN)
        chance = stall.value(laps=rounds // 2, afterwards=share_on_points(scores))
        if stall.always_comes_to(chance, laps=rounds // 2):
            return chance
        # Both players may keep being wrong until the round limit. Just before the limit, a few
        # points can be enough to win the game. So we solve the last two or three rounds exactly.
        last = 2 + rounds % 2
        return stall.value(
            (rounds - last) // 2, afterwards=self[position_of(leader, follower, last)]
        )

    def _round_before(self, repeat: Position) -> RoundValues:
        """Return the leader's win probability for each pair of plays in a round.

        The argument is not the round's own position. `repeat` is the position that would follow if
        both players were wrong and spent no special: it has the same cards, the other player leads,
        and one round fewer is left.
        """
        follower, leader, rounds = parts_of(repeat)
        by_me = [(kind, position_of(follower, seat, rounds)) for kind, seat in spendings(leader)]
        by_them = [(kind, position_of(seat, leader, rounds)) for kind, seat in spendings(follower)]

        # The solver spends most of its time in this function, so it uses plain loops.
        def window(duel: Duel[Change]) -> Range:
            mine, theirs = 0.0, 1.0
            for kind, spent in by_me:
                chance = 1.0
                for change, odds in duel.mine[kind]:
                    chance -= odds * self[spent + change]
                if chance > mine:
                    mine = chance
            for kind, spent in by_them:
                chance = 1.0
                for change, odds in duel.theirs[kind]:
                    chance -= odds * self[spent + change]
                if chance < theirs:
                    theirs = chance
            ((change, _),) = duel.plain
            if not change:
                return value_of_window(0.0, mine, theirs), value_of_window(1.0, mine, theirs)
            chance = value_of_window(1 - self[repeat + change], mine, theirs)
            return chance, chance

        duels = _duels_of(self.duels, brothers_in(leader), brothers_in(follower))
        return RoundValues([[list(map(window, row)) for row in rows] for rows in duels])


def _one_less(rounds: int) -> int:
    """Return the number of rounds left after one more round, as the solver counts them.

    Far from the limit, the count only alternates, as in 21, 20, 21, 20. That keeps the number of
    positions small, and still tells us who will lead the last round.
    """
    return rounds - 1 if rounds <= _NEAR_THE_LIMIT or rounds % 2 else rounds + 1


def _change(judged: Judgement, plays: Pair[Play]) -> Change:
    leader, follower = (
        packed_seat(judged.returned[seat], judged.won[seat], ())
        - packed_seat([plays[seat].card], (), ())
        for seat in PLAYERS
    )
    # V4: the lead changes, so the follower's seat now comes first.
    return position_of(follower, leader, 0)


@lru_cache(1024)
def _duels_of(
    duel: Duels[Change], mine: tuple[int, ...], theirs: tuple[int, ...]
) -> list[list[list[Duel[Change]]]]:
    """Return the `Duel` for every pair of plays in a round. Like `RoundValues.windows`, the nested
    lists are indexed by the leader's claim, the leader's brother and the follower's play."""
    plays = [(rank, claim) for rank in theirs for claim in CLAIMS]
    return [[[duel(rank, claim, *play) for play in plays] for rank in mine] for claim in CLAIMS]
