"""Which moves are allowed. Asking and doing share these checks."""

from functools import lru_cache

from ._chance import lottery
from ._checks import wrong_type
from ._enums import OVER, SPECIAL, Phase, Player, Reason
from ._errors import IllegalMoveError
from ._moves import (
    PASS,
    PLAYS,
    ROLL_OFFS,
    SPECIAL_PLAYS,
    Action,
    Deal,
    Draw,
    DrawSpecial,
    Forfeit,
    Move,
    Pass,
    Play,
    PlaySpecial,
    Roll,
)
from ._piles import CACHE_SIZE, Pile, special_rank
from ._state import State
from ._table import Table


def legal_actions(state: State) -> tuple[Action, ...]:
    """The actions open to ``state.to_act``, in the order of :data:`ACTIONS`.

    Empty when chance moves or the game is over.
    """
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    return actions_at(state._table)


def actions_at(table: Table) -> tuple[Action, ...]:
    if table.to_act is None:
        return ()
    side = table.sides[table.to_act]
    return _window_actions(side.specials) if table.phase is SPECIAL else _plays(side.hand)


@lru_cache(CACHE_SIZE)
def _plays(hand: Pile) -> tuple[Action, ...]:
    return tuple([play for rank in hand for play in PLAYS[rank]])


@lru_cache(CACHE_SIZE)
def _window_actions(specials: Pile) -> tuple[Action, ...]:
    return (*[SPECIAL_PLAYS[rank] for rank in dict.fromkeys(specials)], PASS)


def not_a_move(name: str, value: object) -> TypeError:
    return wrong_type(name, "a move such as Play(card, claim) or parse_move(token)", value)


def fault_of(table: Table, move: Move) -> Reason | None:
    """What is wrong with the move, whoever makes it."""
    if table.phase is OVER:
        return Reason.GAME_OVER
    # E4: at any time before the end.
    if type(move) is Forfeit:
        return None
    if table.to_act is not None:
        side = table.sides[table.to_act]
        return action_fault(table.phase, side.hand, side.specials, move)
    tickets, moves = lottery(table)
    if type(move) is not type(moves[0]):
        return Reason.WRONG_PHASE
    return None if _ticket(move) in tickets else Reason.IMPOSSIBLE_CHANCE


def turn_fault(phase: Phase, to_act: Player | None, player: Player | None) -> Reason | None:
    """Why this player may do nothing now."""
    if phase is OVER:
        return Reason.GAME_OVER
    return Reason.NOT_YOUR_TURN if player is None or player is not to_act else None


def action_fault(phase: Phase, hand: Pile, specials: Pile, move: Move) -> Reason | None:
    """What is wrong with the move, for a player who is to act and holds these cards."""
    if phase is SPECIAL:
        # R4: a special that the player holds, or none.
        if type(move) is PlaySpecial:
            return None if special_rank(move.special) in specials else Reason.SPECIAL_NOT_HELD
        return None if type(move) is Pass else Reason.WRONG_PHASE
    # R1, R2: a brother from hand, with either claim.
    if type(move) is Play:
        return None if move.card._rank in hand else Reason.CARD_NOT_IN_HAND
    return Reason.WRONG_PHASE


def _ticket(move: Move) -> int:
    if type(move) is Draw or type(move) is Deal:
        return move.card._rank
    if type(move) is DrawSpecial:
        return special_rank(move.special)
    if type(move) is Roll:
        return move.pips - 1
    return ROLL_OFFS.index(move)


def refusal(reason: Reason, table: Table, move: Move) -> IllegalMoveError:
    """The error for a fault. It tells the mover only what they know already."""
    subject = move.card if isinstance(move, Play) else move
    messages = {
        Reason.GAME_OVER: "the game is over",
        Reason.STALE: f"{move} was meant for another step of the game",
        Reason.NOT_YOUR_TURN: f"it is {table.to_act}'s turn",
        Reason.WRONG_PHASE: f"{move} cannot be played in phase {table.phase}",
        Reason.CARD_NOT_IN_HAND: f"{subject} is not in {table.to_act}'s hand",
        Reason.SPECIAL_NOT_HELD: f"{table.to_act} holds no {move}",
        Reason.IMPOSSIBLE_CHANCE: f"{move} cannot come up here",
    }
    if reason is Reason.WRONG_PHASE and isinstance(move, Forfeit):
        return IllegalMoveError(f"{move} is not an action: call Game.forfeit", reason)
    return IllegalMoveError(messages[reason], reason)
