"""What the heuristic cares about in a verdict. Here it sits in A's seat."""

from typing import NamedTuple

from .._rulebook.verdict import Judgement
from .._values.enums import A, Pair
from .._values.moves import Play


class Net(NamedTuple):
    """The points and the specials are the bot's less the opponent's."""

    points: int
    specials_drawn: int
    # The edge is how much more the bot's brother is worth than the opponent's. It loses none if
    # each takes their own back, one if the brothers are won, and two if they change owners.
    edge_lost: int
    are_won: bool


def net_of(judged: Judgement, plays: Pair[Play]) -> Net:
    mine, theirs = (sum([card.age for card in won]) for won in judged.won)
    return Net(mine - theirs, _specials_drawn(judged), _edge_lost(judged, plays), any(judged.won))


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
