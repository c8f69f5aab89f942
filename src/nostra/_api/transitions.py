"""These functions list the moves of a state, and make them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import floor
from random import Random

from .._rulebook.legal import STEPS, open_moves, why_not_open
from .._rulebook.setup import new_table
from .._storage.table import Table
from .._values.checks import check_rng, instance, wrong_type
from .._values.enums import OVER, Player, Reason
from .._values.errors import IllegalMoveError
from .._values.events import Event
from .._values.moves import Action, Chance, Forfeit, Move, Play
from .._values.rules import STANDARD, Rules
from .state import State, state_at


def initial_state(rules: Rules = STANDARD) -> State:
    """Return the state of a game before any card is dealt.

    :param rules: the house rules.
    :return: a state in phase ``DEAL``.
    """
    return first_state(new_table(instance("rules", rules, Rules)))


def legal_actions(state: State) -> tuple[Action, ...]:
    """Return the actions that are open to the player whose turn it is.

    :param state: any state.
    :return: the actions, in the order of :data:`ACTIONS`. The tuple is empty if no player is to
        act.
    """
    if type(state) is not State:
        raise wrong_type("state", "a State", state)
    table = state._table
    return () if table.to_act is None else table.tickets


def chance_outcomes(state: State) -> tuple[tuple[Chance, Fraction], ...]:
    """Return the draws or rolls that can come next, with their probabilities.

    Drawing the only card of a pile is still a move, and has probability 1.

    :param state: any state.
    :return: pairs of a move and its probability. The tuple is empty unless chance moves next.
    """
    table = instance("state", state, State)._table
    tickets = Counter(table.tickets if table.to_act is None else ())
    return tuple((move, Fraction(n, tickets.total())) for move, n in tickets.items())


def sample_chance(state: State, rng: Random) -> Chance:
    """Pick one of the :func:`chance_outcomes` at random, according to their probabilities.

    :param state: a state in which chance is to move.
    :param rng: the random number generator to use.
    :return: the move. Pass it to :func:`apply` to make it.
    :raises IllegalMoveError: if the next move is not a deal, a draw or a roll.
    """
    if type(state) is not State:
        raise wrong_type("state", "a State", state)
    if type(rng) is not Random:  # Testing the type first saves a function call in the usual case.
        check_rng(rng)
    table = state._table
    tickets = table.tickets
    if table.to_act is not None or not tickets:
        reason = Reason.GAME_OVER if table.phase is OVER else Reason.WRONG_PHASE
        raise IllegalMoveError(f"chance has no move in phase {table.phase}", reason)
    # This is three times as fast as `rng.choice`. It favours some items, but by less than one part
    # in 10¹⁴.
    move: Chance = tickets[floor(rng.random() * len(tickets))]
    return move


def apply(state: State, move: Move) -> State:
    """Make exactly one move, of a player or of chance, and return the new state.

    This uses no randomness, so the new state may be waiting for a draw or a roll. To have those
    made for you, use :func:`advance`.

    :param state: the state before the move. It never changes.
    :param move: one of :func:`legal_actions` or :func:`chance_outcomes`, or a :class:`Forfeit`.
    :return: the state after the move.
    :raises IllegalMoveError: if the rules do not allow the move now.

    >>> apply(initial_state(Rules(brothers=1)), parse_move("deal:K1"))
    <State round 1, draw, 0:0>
    """
    if type(state) is not State:
        raise wrong_type("state", "a State", state)
    table = state._table.copy()
    carry_out(table, move)
    return state_at(table)


def advance(state: State, move: Move | None, rng: Random) -> State:
    """Make a move, and then make at random all the draws and rolls that follow it.

    Unlike :func:`apply`, this never stops at a move of chance. It is the fastest way to play a game
    out.

    :param state: the state before the move. It never changes.
    :param move: as for :func:`apply`. Pass ``None`` to make only the moves of chance, such as the
        deal.
    :param rng: the random number generator to use.
    :return: a state in which a player is to act, or the game is over.
    :raises IllegalMoveError: if the rules do not allow the move now.

    >>> rng = Random(7)
    >>> state = advance(initial_state(), None, rng)
    >>> while not state.is_over:
    ...     state = advance(state, rng.choice(legal_actions(state)), rng)
    >>> sum(seat.score for seat in state.seats)
    156
    """
    if type(state) is not State:
        raise wrong_type("state", "a State", state)
    if type(rng) is not Random:
        check_rng(rng)
    table = state._table.copy()
    if move is not None:
        carry_out(table, move)
    while table.to_act is None and (tickets := table.tickets):
        chance = tickets[floor(rng.random() * len(tickets))]
        STEPS[type(chance)][table.phase](table, chance)
        table.tickets = open_moves(table)
    return state_at(table)


def turns(state: State, moves: Iterable[Move]) -> Iterator[tuple[State, Player, Action]]:
    """Replay the moves. For each action of a player, yield the state before it, the player and the
    action."""
    for move in moves:
        if state.to_act is not None and isinstance(move, Action):
            yield state, state.to_act, move
        state = apply(state, move)


def apply_and_tell(state: State, move: Move) -> tuple[State, list[Event]]:
    """Make a move, and return the new state with the move's events. The events include secrets."""
    table = state._table.copy()
    table.log = log = list[Event]()
    carry_out(table, move)
    table.log = None
    return state_at(table), log


def carry_out(table: Table, move: Move) -> None:
    """Check the move, and make it by changing the table in place. The table must be a fresh
    copy."""
    steps = STEPS.get(type(move))
    if steps is None:
        raise not_a_move("move", move)
    if move not in table.tickets and not _is_forfeit_in_time(table, move):
        raise refusal(why_not_open(table.phase, move), table, move)
    steps[table.phase](table, move)
    table.tickets = open_moves(table)


def _is_forfeit_in_time(table: Table, move: Move) -> bool:
    return type(move) is Forfeit and table.phase in STEPS[Forfeit]


def first_state(table: Table) -> State:
    """Wrap a newly built table in a state, after filling in its legal moves."""
    table.tickets = open_moves(table)
    return state_at(table)


def not_a_move(name: str, value: object) -> TypeError:
    return wrong_type(name, "a move such as Play(card, claim) or parse_move(token)", value)


def refusal(reason: Reason, table: Table, move: Move) -> IllegalMoveError:
    """Build the error for an illegal move. The message tells the mover nothing that they do not
    know."""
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
