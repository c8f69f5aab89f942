"""This module lists the moves that a hand, a pile or a die allows.

We call the items of such a list tickets, as in a raffle, because a random draw or roll picks one of
them with equal probability. A pile with two pluses and a swap gives two tickets for "draw:plus" and
one for "draw:swap".
"""

from functools import cache
from typing import Any, TypeAlias

from .._values.moves import (
    DEALS,
    DRAWS,
    PASS,
    PLAYS,
    ROLL_OFFS,
    ROLLS,
    SPECIAL_DRAWS,
    SPECIAL_PLAYS,
)
from .brothers import adding_up
from .specials import Specials

# The items are actions if a player is to act, and otherwise moves of chance.
Tickets: TypeAlias = tuple[Any, ...]

NO_TICKETS: Tickets = ()

plays_from = adding_up(PLAYS, NO_TICKETS)
deals_from = adding_up([(move,) for move in DEALS], NO_TICKETS)
draws_from = adding_up([(move,) for move in DRAWS], NO_TICKETS)


@cache
def one_or_pass(specials: Specials) -> Tickets:
    return (*[SPECIAL_PLAYS[rank] for rank in dict.fromkeys(specials)], PASS)


@cache
def special_draws_from(specials: Specials) -> Tickets:
    return tuple([SPECIAL_DRAWS[rank] for rank in specials])


def rolls_of(faces: int) -> Tickets:
    return ROLLS[:faces]


@cache
def roll_offs_of(faces: int) -> Tickets:
    return tuple([move for move in ROLL_OFFS if max(move.a, move.b) <= faces])
