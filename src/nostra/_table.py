"""The storage behind a `State`.

A move copies the table, edits the copy and wraps it in a new `State`. From then on, nothing
writes to it.
"""

from attrs import define

from ._cards import Card
from ._enums import FOLLOW, PLAYERS, SEALED, SPECIAL, Claim, Phase, Player, Special
from ._piles import EMPTY, Pile, put, special_rank
from ._result import Result
from ._rules import Rules


@define(unsafe_hash=True, weakref_slot=False)
class Side:
    """One player's half of the table."""

    hand: Pile = EMPTY
    draw_pile: Pile = EMPTY
    won: Pile = EMPTY
    score: int = 0
    specials: Pile = EMPTY
    known_cards: Pile = EMPTY
    known_specials: Pile = EMPTY
    card: Card | None = None
    claim: Claim | None = None
    special: Special | None = None

    def copy(self) -> "Side":
        return Side(
            self.hand,
            self.draw_pile,
            self.won,
            self.score,
            self.specials,
            self.known_cards,
            self.known_specials,
            self.card,
            self.claim,
            self.special,
        )


@define(unsafe_hash=True, weakref_slot=False)
class Table:
    """Everything that there is to know about a position."""

    rules: Rules
    phase: Phase
    sides: tuple[Side, Side]
    special_pile: Pile
    special_discard: Pile = EMPTY
    undealt: Pile = EMPTY
    round: int = 1
    leader: Player | None = None
    to_act: Player | None = None
    drawer: Player | None = None
    result: Result | None = None

    def copy(self) -> "Table":
        a, b = self.sides
        return Table(
            self.rules,
            self.phase,
            (a.copy(), b.copy()),
            self.special_pile,
            self.special_discard,
            self.undealt,
            self.round,
            self.leader,
            self.to_act,
            self.drawer,
            self.result,
        )

    def scores(self) -> tuple[int, int]:
        a, b = self.sides
        return a.score, b.score

    def clinched(self) -> Player | None:
        # E2: more than half of all points cannot be caught up.
        total = self.rules.total_points
        for player in PLAYERS:
            if 2 * self.sides[player].score > total:
                return player
        return None

    def is_sealed(self) -> bool:
        """Whether a special that lies on the table now is face down."""
        return self.phase is SPECIAL and self.rules.special_window is SEALED

    def is_revealed(self) -> bool:
        """Whether a brother that lies on the table now is face up."""
        # R3: the follower's brother turns both up.
        return self.phase is not FOLLOW

    def held_specials(self, player: Player) -> Pile:
        """The specials that the others see this player hold."""
        side = self.sides[player]
        # K2: a sealed special counts as held until it shows.
        if side.special is not None and self.is_sealed():
            return put(side.specials, special_rank(side.special))
        return side.specials
