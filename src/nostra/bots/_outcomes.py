"""How a round can end, as the core judges it. Here the bot sits in A's seat."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from .._api.odds import endings
from .._rulebook.verdict import Judgement
from .._values.cards import DECK
from .._values.enums import SPECIALS, A, Claim, Pair, Special
from .._values.moves import Play
from .._values.rules import Rules


class Outcome(NamedTuple):
    """The points and the specials are the bot's less the opponent's."""

    chance: float
    points: int
    specials_drawn: int
    # The edge is how much more the bot's brother is worth than the opponent's. It loses none if
    # each takes their own back, one if the brothers are won, and two if they change owners.
    edge_lost: int
    are_won: bool


Outcomes: TypeAlias = tuple[Outcome, ...]
_Net: TypeAlias = tuple[int, int, int, bool]  # An outcome without its chance.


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
        plays = Play(DECK[mine], my_claim), Play(DECK[theirs], their_claim)

        def under(specials: Pair[Special | None]) -> Outcomes:
            chances: dict[_Net, float] = defaultdict(float)
            for judged, chance in endings(rules, plays, specials):
                chances[_net(judged, plays)] += float(chance)
            return tuple(Outcome(chance, *net) for net, chance in chances.items())

        return Duel(
            plain=under((None, None)),
            mine={special: under((special, None)) for special in SPECIALS},
            theirs={special: under((None, special)) for special in SPECIALS},
        )

    return duel


def _net(judged: Judgement, plays: Pair[Play]) -> _Net:
    mine, theirs = (sum([card.age for card in won]) for won in judged.won)
    return mine - theirs, _specials_drawn(judged), _edge_lost(judged, plays), any(judged.won)


def _specials_drawn(judged: Judgement) -> int:
    if judged.loser is None:
        return 0
    return 1 if judged.loser is A else -1


def _edge_lost(judged: Judgement, plays: Pair[Play]) -> int:
    if any(judged.won):
        return 1
    if plays[A].card in judged.returned[A]:
        return 0
    return 2
