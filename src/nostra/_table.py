"""The storage behind a `State`.

A move copies the table, edits the copy and wraps it in a new `State`. From then on, nothing
writes to it. Every field is immutable, so the copy is shallow.
"""

from typing import TypeAlias, TypeVar

from attrs import define

from ._enums import FOLLOW, SEALED, SPECIAL, A, B, Phase, Player, Special
from ._masks import Mask, points_in
from ._moves import Play
from ._piles import EMPTY, Pile, put
from ._result import Result
from ._rules import Rules

_T = TypeVar("_T")
Pair: TypeAlias = tuple[_T, _T]

NEITHER = (None, None)
blank = object.__new__


def changed(pair: Pair[_T], player: Player, value: _T) -> Pair[_T]:
    return (value, pair[1]) if player is A else (pair[0], value)


@define(unsafe_hash=True, weakref_slot=False)
class Table:
    """Everything that there is to know about a position."""

    rules: Rules
    phase: Phase
    special_pile: Pile
    special_discard: Pile = EMPTY
    round: int = 1
    leader: Player | None = None
    to_act: Player | None = None
    drawer: Player | None = None
    result: Result | None = None

    # Where each brother is, and whose he is: A's hand is `hands & owned[A]`.
    owned: Pair[Mask] = (0, 0)
    undealt: Mask = 0
    draw_piles: Mask = 0
    hands: Mask = 0
    won: Mask = 0
    known_cards: Mask = 0

    specials: Pair[Pile] = (EMPTY, EMPTY)
    known_specials: Pair[Pile] = (EMPTY, EMPTY)

    # What lies in front of each player.
    plays: Pair[Play | None] = NEITHER
    played_specials: Pair[Special | None] = NEITHER

    def copy(self) -> "Table":
        # The hottest code there is. Calling __init__ would double its cost.
        new = blank(Table)
        new.rules = self.rules
        new.phase = self.phase
        new.special_pile = self.special_pile
        new.special_discard = self.special_discard
        new.round = self.round
        new.leader = self.leader
        new.to_act = self.to_act
        new.drawer = self.drawer
        new.result = self.result
        new.owned = self.owned
        new.undealt = self.undealt
        new.draw_piles = self.draw_piles
        new.hands = self.hands
        new.won = self.won
        new.known_cards = self.known_cards
        new.specials = self.specials
        new.known_specials = self.known_specials
        new.plays = self.plays
        new.played_specials = self.played_specials
        return new

    def scores(self) -> Pair[int]:
        a, b = self.owned
        return points_in(self.won & a), points_in(self.won & b)

    def is_sealed(self) -> bool:
        """Whether a special that lies on the table now is face down."""
        return self.phase is SPECIAL and self.rules.special_window is SEALED

    def is_revealed(self) -> bool:
        """Whether a brother that lies on the table now is face up."""
        # R3: the follower's brother turns both up.
        return self.phase is not FOLLOW

    def held_specials(self, player: Player) -> Pile:
        """The specials that the others see this player hold."""
        special = self.played_specials[player]
        # K2: a sealed special counts as held until it shows.
        if special is not None and self.is_sealed():
            return put(self.specials[player], special)
        return self.specials[player]


def clincher(rules: Rules, score_a: int, score_b: int) -> Player | None:
    # E2: more than half of all points cannot be caught up.
    total = rules.total_points
    return A if 2 * score_a > total else B if 2 * score_b > total else None
