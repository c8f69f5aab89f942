"""Which moves are allowed. Asking and doing share these checks."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ._chance import lottery
from ._checks import wrong_type
from ._enums import DEAL, DRAW, OVER, SPECIAL, Phase, Player, Reason
from ._errors import IllegalMoveError
from ._masks import Mask, ranks_in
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
    RollOff,
)
from ._piles import Pile, special_rank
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
    player = table.to_act
    if player is None:
        return ()
    if table.phase is SPECIAL:
        return _window_actions(table.specials[player])
    return _plays(table.hands & table.owned[player])


@lru_cache(4096)  # The standard game has 2,324 hands.
def _plays(hand: Mask) -> tuple[Action, ...]:
    return tuple([play for rank in ranks_in(hand) for play in PLAYS[rank]])


@lru_cache(128)
def _window_actions(specials: Pile) -> tuple[Action, ...]:
    return (*[SPECIAL_PLAYS[rank] for rank in dict.fromkeys(specials)], PASS)


def not_a_move(name: str, value: object) -> TypeError:
    return wrong_type(name, "a move such as Play(card, claim) or parse_move(token)", value)


def turn_fault(phase: Phase, to_act: Player | None, player: Player | None) -> Reason | None:
    """Why this player may do nothing now."""
    if phase is OVER:
        return Reason.GAME_OVER
    return Reason.NOT_YOUR_TURN if player is None or player is not to_act else None


# One guard for each kind of move. It gives what is wrong with the move, whoever makes it.


def _play(table: Table, move: Play) -> Reason | None:
    if table.to_act is None or table.phase is SPECIAL:
        return _untimely(table)
    # R1, R2: a brother from hand, with either claim.
    in_hand = move.card._bit & table.hands & table.owned[table.to_act]
    return None if in_hand else Reason.CARD_NOT_IN_HAND


def _play_special(table: Table, move: PlaySpecial) -> Reason | None:
    if table.to_act is None or table.phase is not SPECIAL:
        return _untimely(table)
    # R4: a special that the player holds.
    held = special_rank(move.special) in table.specials[table.to_act]
    return None if held else Reason.SPECIAL_NOT_HELD


def _pass(table: Table, move: Pass) -> Reason | None:
    return None if table.phase is SPECIAL else _untimely(table)


def _deal(table: Table, move: Deal) -> Reason | None:
    if table.phase is not DEAL:
        return _untimely(table)
    return None if move.card._bit & table.undealt else Reason.IMPOSSIBLE_CHANCE


def _draw(table: Table, move: Draw) -> Reason | None:
    if table.drawer is None or table.phase is not DRAW:
        return _untimely(table)
    in_pile = move.card._bit & table.draw_piles & table.owned[table.drawer]
    return None if in_pile else Reason.IMPOSSIBLE_CHANCE


def _other_chance(table: Table, move: DrawSpecial | Roll | RollOff) -> Reason | None:
    tickets, moves = lottery(table)
    if not moves or type(move) is not type(moves[0]):
        return _untimely(table)
    return None if _ticket(move) in tickets else Reason.IMPOSSIBLE_CHANCE


def _ticket(move: DrawSpecial | Roll | RollOff) -> int:
    if type(move) is DrawSpecial:
        return special_rank(move.special)
    return move.pips - 1 if type(move) is Roll else ROLL_OFFS.index(move)


def _forfeit(table: Table, move: Forfeit) -> Reason | None:
    # E4: at any time before the end.
    return Reason.GAME_OVER if table.phase is OVER else None


def _untimely(table: Table) -> Reason:
    return Reason.GAME_OVER if table.phase is OVER else Reason.WRONG_PHASE


GUARDS: dict[type, Callable[[Table, Any], Reason | None]] = {
    Play: _play,
    PlaySpecial: _play_special,
    Pass: _pass,
    Deal: _deal,
    Draw: _draw,
    DrawSpecial: _other_chance,
    Roll: _other_chance,
    RollOff: _other_chance,
    Forfeit: _forfeit,
}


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
