"""This module turns a seed into draws and rolls.

The same seed must give the same game in every release, so the algorithm must never change.
"""

from hashlib import sha256
from typing import SupportsIndex

from .._rulebook.legal import STEPS, open_moves
from .._storage.table import Table
from .._values.checks import integer, shown
from .._values.errors import InvalidValueError
from .._values.moves import Move

SEED_BITS = 256


def as_seed(value: SupportsIndex) -> int:
    seed = integer("seed", value)
    if not 0 <= seed < 2**SEED_BITS:
        raise InvalidValueError(f"seed must be from 0 to 2**{SEED_BITS} - 1, not {shown(seed)}")
    return seed


def lot(seed: int, moves_so_far: int) -> int:
    return int.from_bytes(sha256(b"nostra:%d:%d" % (seed, moves_so_far)).digest())


def settle_chance(table: Table, seed: int, moves_so_far: int) -> list[Move]:
    """Make the draws and rolls that come next, as the seed decides them, and return those moves."""
    made: list[Move] = []
    while table.to_act is None and (tickets := table.tickets):
        move = tickets[lot(seed, moves_so_far + len(made)) % len(tickets)]
        made.append(move)
        STEPS[type(move)][table.phase](table, move)
        table.tickets = open_moves(table)
    return made
