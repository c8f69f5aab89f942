"""A table that is laid for the start of a round, and not reached by moves."""

from collections.abc import Sequence

from .._rulebook.ending import ending
from .._rulebook.setup import new_table, start_round
from .._storage.brothers import brothers_of
from .._storage.specials import specials_but, specials_of
from .._values.enums import PLAYERS, Pair, Player, Special
from .._values.errors import InvalidValueError
from .._values.rules import Rules
from .sides import Side, check_brothers, check_known, check_sizes, check_specials
from .state import State
from .transitions import first_state


def round_start(
    rules: Rules, round: int, leader: Player, sides: Pair[Side], discard: Sequence[Special]
) -> State:
    """The state in which the leader is to play, or an error that names the fault."""
    a, b = sides
    placed = [*a.specials, *b.specials, *discard]
    check_brothers(rules, sides)
    check_specials(rules, placed)

    table = new_table(rules)
    for player, side in zip(PLAYERS, sides, strict=True):
        table.lay_out(
            player,
            hand=brothers_of(side.hand),
            draw_pile=brothers_of(side.draw_pile),
            won=brothers_of(side.won),
            known=brothers_of(side.known_cards),
        )
    table.specials = specials_of(a.specials), specials_of(b.specials)
    table.known_specials = specials_of(a.known_specials), specials_of(b.known_specials)
    table.special_pile = specials_of(specials_but(rules, placed))
    table.special_discard = specials_of(discard)
    table.round = round

    if reason := ending(table, rounds_played=round - 1):
        raise InvalidValueError(f"the game would already be over in this position ({reason})")
    check_sizes(rules, sides)
    check_known(sides)
    start_round(table, leader)
    return first_state(table)


def under(rules: Rules, state: State) -> State:
    """The same cards under rules that differ only in when the game ends."""
    table = state._table.copy()
    table.rules = rules
    return first_state(table)
