"""What an endgame is worth to its leader, with best play by both.

Each can count all that the other holds, so only the face-down brother is secret. The leader picks a
claim. Then the leader's brothers against the follower's plays are a matrix game, whose entries are
special windows, whose outcomes are smaller endgames. Only "both wrong" with no special leads back
to the same cards, with the other player to lead: the chance after that is called `again`.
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

# With more rounds left, two more or fewer hardly matter, and only a stall counts them. It is odd,
# so that `_one_less` stays above it.
_NEAR_THE_LIMIT = 13
_MOST_POSITIONS = 100_000

Change: TypeAlias = int  # What a verdict adds to the position that "both wrong" would lead to.


class Solver(dict[Position, float]):
    """The leader's chance at the start of a round, worked out when it is first looked up."""

    def __init__(self, rules: Rules, has_limit: bool) -> None:
        self.rules, self.has_limit = rules, has_limit
        self.duels = duels_under(rules, _change)
        self.round_before = lru_cache(256)(self._round_before)

    def chance(self, position: Position) -> float:
        """Makes room only for a new endgame, so that one that is being played is solved once."""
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
        # Nobody has to play a special, so who is sure to win without one is sure to win with it.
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
        # Both may wait for the last rounds, in which it can pay to snatch a few points.
        last = 2 + rounds % 2
        return stall.value(
            (rounds - last) // 2, afterwards=self[position_of(leader, follower, last)]
        )

    def _round_before(self, repeat: Position) -> RoundValues:
        """The round that leads to this position if both are wrong."""
        follower, leader, rounds = parts_of(repeat)
        by_me = [(kind, position_of(follower, seat, rounds)) for kind, seat in spendings(leader)]
        by_them = [(kind, position_of(seat, leader, rounds)) for kind, seat in spendings(follower)]

        # Most of the time goes here, so it keeps to plain loops.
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
    """Far from the limit it only goes to and fro, which keeps track of who leads the last round."""
    return rounds - 1 if rounds <= _NEAR_THE_LIMIT or rounds % 2 else rounds + 1


def _change(judged: Judgement, plays: Pair[Play]) -> Change:
    leader, follower = (
        packed_seat(judged.returned[seat], judged.won[seat], ())
        - packed_seat([plays[seat].card], (), ())
        for seat in PLAYERS
    )
    return position_of(follower, leader, 0)  # V4: the lead changes.


@lru_cache(1024)
def _duels_of(
    duel: Duels[Change], mine: tuple[int, ...], theirs: tuple[int, ...]
) -> list[list[list[Duel[Change]]]]:
    """In the order of a `RoundValues`."""
    plays = [(rank, claim) for rank in theirs for claim in CLAIMS]
    return [[[duel(rank, claim, *play) for play in plays] for rank in mine] for claim in CLAIMS]
