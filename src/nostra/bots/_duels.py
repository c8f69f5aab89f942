"""This module caches the possible outcomes of each duel. A duel is the two plays of a round: the
bot's brother and claim, and the opponent's brother and claim.

When we ask `_rulebook` to judge a duel, we always treat the bot as player A, even if it is really
player B.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from attrs import evolve

from .._api.odds import endings
from .._rulebook.verdict import Judgement
from .._values.cards import DECK
from .._values.enums import SPECIALS, Claim, Pair, Special
from .._values.moves import Play
from .._values.rules import Rules

# A gist is the part of a verdict that a bot cares about. Verdicts with the same gist count as one
# outcome.
Gist = TypeVar("Gist")
Outcomes: TypeAlias = tuple[tuple[Gist, float], ...]


class Duel(NamedTuple, Generic[Gist]):
    """This holds the possible outcomes of a round, given both players' brothers and claims.

    `plain` holds the outcomes when no special takes effect. `mine` holds them for each special that
    the bot could use, and `theirs` for each special that the opponent could use.
    """

    plain: Outcomes[Gist]
    mine: dict[Special, Outcomes[Gist]]
    theirs: dict[Special, Outcomes[Gist]]


Duels: TypeAlias = Callable[[int, Claim, int, Claim], Duel[Gist]]


def duels_under(rules: Rules, gist_of: Callable[[Judgement, Pair[Play]], Gist]) -> Duels[Gist]:
    """Return a cached function that gives the possible outcomes of a round between two brothers, as
    a `Duel`.

    The returned function takes the deck index of the bot's brother and the bot's claim, followed by
    the same two values for the opponent.
    """
    return _table(evolve(rules, max_rounds=None), gist_of)


@lru_cache(16)
def _table(rules: Rules, gist_of: Callable[[Judgement, Pair[Play]], Gist]) -> Duels[Gist]:
    @cache
    def duel(mine: int, my_claim: Claim, theirs: int, their_claim: Claim) -> Duel[Gist]:
        plays = Play(DECK[mine], my_claim), Play(DECK[theirs], their_claim)

        def under(specials: Pair[Special | None]) -> Outcomes[Gist]:
            chances: dict[Gist, float] = defaultdict(float)
            for judged, chance in endings(rules, plays, specials):
                chances[gist_of(judged, plays)] += float(chance)
            return tuple(chances.items())

        return Duel(
            plain=under((None, None)),
            mine={special: under((special, None)) for special in SPECIALS},
            theirs={special: under((None, special)) for special in SPECIALS},
        )

    return duel
