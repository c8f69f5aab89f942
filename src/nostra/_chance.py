"""What chance can do: a line of equally likely tickets, each standing for a move."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import floor
from random import Random

from ._checks import check_rng, instance, wrong_type
from ._enums import AGE_ROLL, CONTEST, DEAL, DRAW, DRAW_SPECIAL, OPENING_ROLL, OVER, Reason
from ._errors import IllegalMoveError
from ._masks import ranks_in
from ._moves import DEALS, DRAWS, ROLL_OFFS, ROLLS, SPECIAL_DRAWS, Chance
from ._rules import MAX_FACES
from ._state import State
from ._table import Table

_ROLL_OFF_TICKETS = {
    faces: [index for index, move in enumerate(ROLL_OFFS) if max(move.a, move.b) <= faces]
    for faces in range(2, MAX_FACES + 1)
}


def lottery(table: Table) -> tuple[Sequence[int], Sequence[Chance]]:
    """The tickets in order, and the moves that they index. No tickets unless chance is to move."""
    phase = table.phase
    # S3, V4
    if phase is DRAW and table.drawer is not None:
        return ranks_in(table.draw_piles & table.owned[table.drawer]), DRAWS
    # S1
    if phase is DEAL:
        return ranks_in(table.undealt), DEALS
    # V2
    if phase is DRAW_SPECIAL:
        return table.special_pile, SPECIAL_DRAWS
    # R7
    if phase is AGE_ROLL:
        return range(table.rules.die_faces), ROLLS
    # M3: each unequal pair is equally likely.
    if phase is OPENING_ROLL or phase is CONTEST:
        return _ROLL_OFF_TICKETS[table.rules.die_faces], ROLL_OFFS
    return (), ()


def chance_outcomes(state: State) -> tuple[tuple[Chance, Fraction], ...]:
    """Each move that chance can make, in order, with its probability.

    Empty unless chance is to move. A forced draw is still a move.
    """
    tickets, moves = lottery(instance("state", state, State)._table)
    counts = Counter(tickets).items()
    return tuple((moves[ticket], Fraction(count, len(tickets))) for ticket, count in counts)


def sample_chance(state: State, rng: Random) -> Chance:
    """Draw one of the :func:`chance_outcomes`, or raise :class:`IllegalMoveError` if none."""
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    if type(rng) is not Random:  # Spares the usual case a call.
        check_rng(rng)
    tickets, moves = lottery(state._table)
    if not tickets:
        reason = Reason.GAME_OVER if state.phase is OVER else Reason.WRONG_PHASE
        raise IllegalMoveError(f"chance has no move in phase {state.phase}", reason)
    # Three times as fast as rng.choice, and uneven by less than one part in 10¹⁴.
    return moves[tickets[floor(rng.random() * len(tickets))]]
