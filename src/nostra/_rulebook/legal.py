"""These rules say which moves are legal.

`open_moves` lists them. We use that list to offer moves, to check a move, and to pick a random draw
or roll.
"""

from collections.abc import Callable
from typing import Any

from .._storage.table import Table
from .._storage.tickets import (
    NO_TICKETS,
    Tickets,
    deals_from,
    draws_from,
    one_or_pass,
    plays_from,
    roll_offs_of,
    rolls_of,
    special_draws_from,
)
from .._values.enums import (
    AGE_ROLL,
    CONTEST,
    DEAL,
    DRAW,
    DRAW_SPECIAL,
    FOLLOW,
    LEAD,
    OPENING_ROLL,
    OVER,
    SPECIAL,
    Phase,
    Player,
    Reason,
)
from .._values.moves import (
    Deal,
    Draw,
    DrawSpecial,
    Forfeit,
    Move,
    Pass,
    Play,
    PlaySpecial,
    Roll,
    RollOff,
)
from . import ending, round, setup, window

# For each kind of move, this lists the phases that allow it, and the function that then makes it.
STEPS: dict[type, dict[Phase, Callable[[Table, Any], None]]] = {
    Deal: {DEAL: setup.deal},
    Draw: {DRAW: setup.draw},
    Play: {LEAD: round.lead, FOLLOW: round.follow},
    PlaySpecial: {SPECIAL: window.play_special},
    Pass: {SPECIAL: window.play_none},
    RollOff: {OPENING_ROLL: setup.opening_roll, CONTEST: window.contest},
    Roll: {AGE_ROLL: window.age_roll},
    DrawSpecial: {DRAW_SPECIAL: setup.draw_special},
    # E4: a player may forfeit at any time before the end.
    Forfeit: {phase: ending.forfeit for phase in Phase if phase is not OVER},
}


def open_moves(table: Table) -> Tickets:
    """Return the legal moves, except forfeits.

    If a pile holds several copies of a card, the move that draws that card is listed once for each
    copy. A uniformly random choice from the result therefore has the right probabilities.
    """
    phase = table.phase
    # S3, V4: any brother of the draw pile may be drawn.
    if phase is DRAW:
        return draws_from(table.draw_pile(table.turn))
    # R1, R2: the player may play any brother from their hand, with either claim.
    if phase is LEAD or phase is FOLLOW:
        return plays_from(table.hand(table.turn))
    # R4: the player may play any special that they hold, or pass.
    if phase is SPECIAL:
        return one_or_pass(table.specials[table.turn])
    # S1: any brother that is left may be dealt next.
    if phase is DEAL:
        return deals_from(table.undealt)
    # V2: any card of the special pile may be drawn.
    if phase is DRAW_SPECIAL:
        return special_draws_from(table.special_pile)
    # R7: the die may show any of its numbers.
    if phase is AGE_ROLL:
        return rolls_of(table.rules.die_faces)
    # M3: a roll-off may end with any two different numbers.
    if phase is OPENING_ROLL or phase is CONTEST:
        return roll_offs_of(table.rules.die_faces)
    return NO_TICKETS


def out_of_turn(phase: Phase, to_act: Player | None, player: Player | None) -> Reason | None:
    """Return the reason why this player may not act now, or None if it is their turn."""
    if phase is OVER:
        return Reason.GAME_OVER
    return Reason.NOT_YOUR_TURN if player is None or player is not to_act else None


def why_not_open(phase: Phase, move: Move) -> Reason:
    """Return the reason for refusing an illegal move. It does not depend on any hidden card."""
    if phase is OVER:
        return Reason.GAME_OVER
    if phase not in STEPS[type(move)] or isinstance(move, Forfeit):
        return Reason.WRONG_PHASE
    if isinstance(move, Play):
        return Reason.CARD_NOT_IN_HAND
    return Reason.SPECIAL_NOT_HELD if isinstance(move, PlaySpecial) else Reason.IMPOSSIBLE_CHANCE
