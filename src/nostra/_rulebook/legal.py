"""Which moves are open. Listing, checking and drawing a move all go by `open_moves`."""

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

# Each kind of move, the phases in which it is made, and the step that carries it out.
STEPS: dict[type, dict[Phase, Callable[[Table, Any], None]]] = {
    Deal: {DEAL: setup.deal},
    Draw: {DRAW: setup.draw},
    Play: {LEAD: round.lead, FOLLOW: round.follow},
    PlaySpecial: {SPECIAL: window.play_special},
    Pass: {SPECIAL: window.play_none},
    RollOff: {OPENING_ROLL: setup.opening_roll, CONTEST: window.contest},
    Roll: {AGE_ROLL: window.age_roll},
    DrawSpecial: {DRAW_SPECIAL: setup.draw_special},
    # E4: at any time before the end.
    Forfeit: {phase: ending.forfeit for phase in Phase if phase is not OVER},
}


def open_moves(table: Table) -> Tickets:
    """Forfeits aside. If chance is to move, every ticket is equally likely."""
    phase = table.phase
    # S3, V4: any brother of the draw pile.
    if phase is DRAW:
        return draws_from(table.draw_pile(table.turn))
    # R1, R2: any brother from hand, with either claim.
    if phase is LEAD or phase is FOLLOW:
        return plays_from(table.hand(table.turn))
    # R4: a special that the player holds, or none.
    if phase is SPECIAL:
        return one_or_pass(table.specials[table.turn])
    # S1: any brother not yet dealt.
    if phase is DEAL:
        return deals_from(table.undealt)
    # V2: any card of the special pile.
    if phase is DRAW_SPECIAL:
        return special_draws_from(table.special_pile)
    # R7: any number on the die.
    if phase is AGE_ROLL:
        return rolls_of(table.rules.die_faces)
    # M3: any two different numbers.
    if phase is OPENING_ROLL or phase is CONTEST:
        return roll_offs_of(table.rules.die_faces)
    return NO_TICKETS


def out_of_turn(phase: Phase, to_act: Player | None, player: Player | None) -> Reason | None:
    """Why this player may take no action now."""
    if phase is OVER:
        return Reason.GAME_OVER
    return Reason.NOT_YOUR_TURN if player is None or player is not to_act else None


def why_not_open(phase: Phase, move: Move) -> Reason:
    """The reason to give for a move that is not open. It needs no secret."""
    if phase is OVER:
        return Reason.GAME_OVER
    if phase not in STEPS[type(move)] or isinstance(move, Forfeit):
        return Reason.WRONG_PHASE
    if isinstance(move, Play):
        return Reason.CARD_NOT_IN_HAND
    return Reason.SPECIAL_NOT_HELD if isinstance(move, PlaySpecial) else Reason.IMPOSSIBLE_CHANCE
