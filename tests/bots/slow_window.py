"""This module values a special window by making every move of it with `nostra.apply`."""

import nostra
from nostra import AgeChanged, Phase, RoundEnded, Special, Swapped

from .second_solver import value_of


def value_by_the_rulebook(state, me, values):
    """Return the window's value to `me`, if both play their best and know each other's specials.

    `values` gives the value of each pair of a player and a special that counts, and that of None.
    """
    if state.to_act is None:
        outcomes = nostra.chance_outcomes(state)
        return sum(odds * value_after(state, move, me, values) for move, odds in outcomes)
    actions, best = nostra.legal_actions(state), max if state.to_act is me else min
    replying = [nostra.apply(state, action) for action in actions]
    if not is_hidden(replying):
        return best(value_after(state, action, me, values) for action in actions)
    rows = [
        [value_after(later, reply, me, values) for reply in nostra.legal_actions(later)]
        for later in replying
    ]
    if state.to_act is me:
        return value_of(rows)
    return 1 - value_of([[1 - entry for entry in row] for row in rows])


def is_hidden(states):
    """Return whether the player who acts next cannot tell these states apart."""
    views = {nostra.view_of(state, state.to_act) for state in states}
    return len(views) == 1 and states[0].phase is Phase.SPECIAL


def value_after(state, move, me, values):
    for event in nostra.events_of(state, move, None):
        match event:
            case AgeChanged(player, special):
                return values[player, special]
            case Swapped(player):
                return values[player, Special.SWAP]
            case RoundEnded():
                return values[None]
    return value_by_the_rulebook(nostra.apply(state, move), me, values)
