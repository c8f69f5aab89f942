"""This module reduces a verdict to what the medium bot cares about. The bot is in A's seat here."""

from typing import NamedTuple

from .._rulebook.verdict import Judgement
from .._values.enums import A, Pair
from .._values.moves import Play


class Net(NamedTuple):
    """This is the net result of a round. Points and specials are the bot's, minus the
    opponent's."""

    points: int
    specials_drawn: int
    # The edge is the future value of the bot's brother, minus that of the opponent's. This field is
    # the multiple of the edge that the bot loses. It is 0 if both take their brothers back, 1 if
    # the brothers are won, and 2 if the players exchange them.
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
