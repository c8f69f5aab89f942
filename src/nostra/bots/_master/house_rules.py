"""This module lists the house rules that each of the master's methods can handle.

A method is used only if every rule outside its list has its standard value. So a new house rule
gets only rough advice, until somebody has checked it and listed it here.
"""

from ..._values.rules import Rules, changed_rules

# The neural networks were trained on the standard game, but we still use them if only these house
# rules differ from it. These rules change only how a round is decided or when the game ends. The
# module `lookahead` takes them into account, because it calls `_rulebook` to decide the current
# round.
FAMILIAR = frozenset(
    {
        "special_window",
        "dead_heat",
        "swap_changes_owner",
        "clamp_ages",
        "end_at_majority",
        "max_rounds",
    }
)
# The endgame solver and the module `certainty` are correct under these rules. They take each
# verdict from `_rulebook`, but assume the usual special window, change of the lead and scoring.
SOLVABLE = FAMILIAR | {
    "plus_cards",
    "minus_cards",
    "swap_cards",
    "brothers",
    "hand_size",
    "die_faces",
}


def has_only(listed: frozenset[str], rules: Rules) -> bool:
    """Return whether these rules differ from the standard game only in the listed names."""
    return listed.issuperset(changed_rules(rules))
