"""How a round can end, as the core judges it. Here the bot sits in A's seat."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from .._cards import DECK, Card
from .._enums import SPECIALS, SWAP, A, B, Claim, Player, Special
from .._rules import Rules
from .._verdict import Effect, Judgement, judge


class Outcome(NamedTuple):
    """Each number is the bot's share less the opponent's."""

    chance: float
    points: int
    specials_drawn: int
    keeps: int  # 1 if each takes back the brother they played, -1 if the other's, 0 if neither.


Outcomes: TypeAlias = tuple[Outcome, ...]


class Duel(NamedTuple):
    """Two revealed brothers and their claims, under each special that could count."""

    plain: Outcomes
    mine: dict[Special, Outcomes]
    theirs: dict[Special, Outcomes]


Duels: TypeAlias = Callable[[int, Claim, int, Claim], Duel]


@lru_cache(8)
def duels_under(rules: Rules) -> Duels:
    """A table by the ranks and claims of both brothers, filled as it is used: 2,304 at most."""

    @cache
    def duel(mine: int, my_claim: Claim, theirs: int, their_claim: Claim) -> Duel:
        cards, claims = (DECK[mine], DECK[theirs]), (my_claim, their_claim)

        def under(effects: list[Effect] | list[None]) -> Outcomes:
            counts = Counter(_net(judge(rules, cards, claims, each), cards) for each in effects)
            return tuple(Outcome(count / len(effects), *net) for net, count in counts.items())

        def by(player: Player, special: Special) -> Outcomes:
            rolls = [0] if special is SWAP else range(1, rules.die_faces + 1)
            return under([Effect(player, special, pips) for pips in rolls])

        own, other = ({special: by(player, special) for special in SPECIALS} for player in (A, B))
        return Duel(under([None]), own, other)

    return duel


def _net(judged: Judgement, played: tuple[Card, Card]) -> tuple[int, int, int]:
    mine, theirs = (sum([card.age for card in won]) for won in judged.won)
    drawn = (judged.winner is B) - (judged.winner is A)
    return (
        mine - theirs,
        drawn,
        (played[A] in judged.returned[A]) - (played[B] in judged.returned[A]),
    )
