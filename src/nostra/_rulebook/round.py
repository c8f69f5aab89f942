"""Each round begins with two brothers that are played face down, and then turned up."""

from .._storage.table import Table
from .._values.enums import FOLLOW, OTHER
from .._values.events import CardPlayed, Revealed
from .._values.moves import Play
from .window import open_window


def lead(table: Table, move: Play) -> None:
    # R1: the leader plays a brother face down, with a claim.
    leader = table.turn
    table.put_down(leader, move)
    table.tell(CardPlayed, leader, move.claim, move.card)
    table.ask(OTHER[leader], FOLLOW)


def follow(table: Table, move: Play) -> None:
    # R2: the follower also plays a brother face down, with a claim.
    follower = table.turn
    table.put_down(follower, move)
    table.tell(CardPlayed, follower, move.claim, move.card)
    # R3, K4: both brothers are turned up together. If one was in his player's list of known cards,
    # he now leaves that list.
    a, b = table.both_plays()
    table.turn_up(a.card, b.card)
    table.tell(Revealed, (a.card, b.card))
    open_window(table, OTHER[follower], follower)
