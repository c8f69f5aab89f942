"""This module plays out a round that an `Entry` describes, by applying one move after another to a
state."""

from .._api.state import State
from .._api.transitions import apply, apply_and_tell, chance_outcomes
from .._positions.rewinding import choice_of
from .._rulebook.setup import winner_of
from .._values.enums import SPECIAL, Player
from .._values.events import Event
from .._values.moves import Chance, Move, Roll, RollOff
from .entry import Entry


def play_round(start: State, entry: Entry) -> tuple[State, list[Event]]:
    """Play the round and the draws after it. Return the new state, and all the events."""
    state, log = start, list[Event]()
    while not state.is_over and (state.round == start.round or state.to_act is None):
        state, events = apply_and_tell(state, _next_move(state, entry))
        log += events
    return state, log


def play_to_the_verdict(start: State, entry: Entry) -> State:
    """Play the round, but stop before anybody draws a card."""
    state = start
    while not state.is_over and state.round == start.round:
        state = apply(state, _next_move(state, entry))
    return state


def _next_move(state: State, entry: Entry) -> Move:
    if state.to_act is None:
        return chance_move(state, entry.counts, entry.pips)
    if state.phase is SPECIAL:
        return choice_of(entry.specials[state.to_act])
    return entry.plays[state.to_act]


def chance_move(state: State, winner: Player | None, pips: int | None) -> Chance:
    """Return the next move of chance. A roll-off must have the given winner, and a roll must show
    `pips`. Any card may be dealt or drawn."""

    def fits(move: Chance) -> bool:
        if isinstance(move, RollOff):
            return winner_of(move) is winner
        return not isinstance(move, Roll) or move.pips == pips

    return next(move for move, _ in chance_outcomes(state) if fits(move))
