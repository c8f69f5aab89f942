"""This module summarizes a round's verdict as the few numbers that the medium bot uses. Its
functions always treat the bot as player A, and the opponent as player B."""

from typing import NamedTuple

from .._rulebook.verdict import Judgement
from .._values.enums import A, Pair
from .._values.moves import Play


class Net(NamedTuple):
    """This is the net result of a round. Points and specials are the bot's, minus the
    opponent's."""

    points: int
    specials_drawn: int
    # The bot's "edge" is the value of keeping its brother for later rounds, minus the same value
    # for the opponent's brother. The round costs the bot `edge_lost * edge`. The factor is 0 if
    # both players take their own brothers back, because the edge remains. It is 1 if the brothers
    # are won, because the edge disappears. It is 2 if each player takes back the other's brother,
    # because the edge is reversed.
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
