"""A `Table` holds everything about one position, and has the methods that move its cards.

A move copies the table, changes the copy, and wraps it in a new `State`. From then on, nothing
writes to that table. Every field but the log is immutable, so a shallow copy is enough. The methods
only move cards, and enforce no rule.
"""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from attrs import define, field

from .._values.cards import Card
from .._values.enums import DEAL, A, Pair, Phase, Player, Special
from .._values.events import Event
from .._values.moves import Play
from .._values.result import Result
from .._values.rules import Rules
from .._values.secret import Secret
from .brothers import Brothers
from .shared import SHARED_EVENTS
from .specials import NO_SPECIALS, Specials, less_one, plus_one
from .tickets import NO_TICKETS, Tickets

_Facts = TypeVarTuple("_Facts")
_T = TypeVar("_T")
_NEITHER = (None, None)
_unfilled = object.__new__


@define(unsafe_hash=True, repr=False, weakref_slot=False)
class Table(Secret):
    rules: Rules
    undealt: Brothers
    special_pile: Specials
    special_discard: Specials = NO_SPECIALS

    phase: Phase = DEAL
    # When a player must choose an action, both `turn` and `to_act` are that player. At any other
    # time `to_act` is None, and `turn` is the player who gets the next card, or A if no card is
    # being dealt or drawn.
    turn: Player = A
    to_act: Player | None = None
    round: int = 1
    leader: Player | None = None
    result: Result | None = None

    # `of_a` marks the brothers that A owns. The other masks cover both players, so A's hand is
    # `hands & of_a`.
    of_a: Brothers = 0
    draw_piles: Brothers = 0
    hands: Brothers = 0
    won_piles: Brothers = 0
    known: Brothers = 0

    specials: Pair[Specials] = (NO_SPECIALS, NO_SPECIALS)
    known_specials: Pair[Specials] = (NO_SPECIALS, NO_SPECIALS)

    # These fields hold the cards that each player has played in this round.
    plays: Pair[Play | None] = _NEITHER
    played_specials: Pair[Special | None] = _NEITHER

    # This field caches the legal moves. It is updated after each move.
    tickets: Tickets = field(default=NO_TICKETS, eq=False)
    # This list collects the events while a move is made. It is None if the caller does not want
    # them.
    log: list[Event] | None = field(default=None, eq=False)

    def copy(self) -> "Table":
        # This runs for every move, and calling `__init__` would double its cost.
        new = _unfilled(Table)
        new.rules = self.rules
        new.undealt = self.undealt
        new.special_pile = self.special_pile
        new.special_discard = self.special_discard
        new.phase = self.phase
        new.turn = self.turn
        new.to_act = self.to_act
        new.round = self.round
        new.leader = self.leader
        new.result = self.result
        new.of_a = self.of_a
        new.draw_piles = self.draw_piles
        new.hands = self.hands
        new.won_piles = self.won_piles
        new.known = self.known
        new.specials = self.specials
        new.known_specials = self.known_specials
        new.plays = self.plays
        new.played_specials = self.played_specials
        new.tickets = self.tickets
        new.log = None
        return new

    def tell(self, kind: Callable[[*_Facts], Event], *facts: *_Facts) -> None:
        """Add an event to the log. If there is no log, the event is not even built."""
        if self.log is not None:
            self.log.append(SHARED_EVENTS.get(kind, kind)(*facts))

    # These methods set whose move it is.

    def ask(self, player: Player, phase: Phase) -> None:
        self.phase = phase
        self.turn = self.to_act = player

    def wait_for(self, phase: Phase, drawer: Player = A) -> None:
        self.phase, self.turn, self.to_act = phase, drawer, None

    # These methods look up brothers.

    def hand(self, player: Player) -> Brothers:
        return self.hands & (self.of_a if player is A else ~self.of_a)

    def draw_pile(self, player: Player) -> Brothers:
        return self.draw_piles & (self.of_a if player is A else ~self.of_a)

    def won(self, player: Player) -> Brothers:
        return self.won_piles & (self.of_a if player is A else ~self.of_a)

    def known_cards(self, player: Player) -> Brothers:
        return self.known & (self.of_a if player is A else ~self.of_a)

    def both_plays(self) -> Pair[Play]:
        """Return both plays. Call this only after both players have put down a brother."""
        return self.plays  # type: ignore[return-value]

    # These methods move brothers.

    def deal_to_a(self, card: Card) -> None:
        self.undealt ^= card._bit
        self.draw_piles |= card._bit
        self.of_a |= card._bit

    def deal_the_rest_to_b(self) -> None:
        self.draw_piles |= self.undealt
        self.undealt = 0

    def draw(self, card: Card) -> None:
        self.draw_piles ^= card._bit
        self.hands |= card._bit

    def put_down(self, player: Player, play: Play) -> None:
        self.hands ^= play.card._bit
        a, b = self.plays
        self.plays = (play, b) if player is A else (a, play)

    def line_up(self, cards: Pair[Card]) -> None:
        """Do nothing. `_rulebook` calls this hook after a special, so that `WatchedTable` can
        record a swap."""

    def clear(self) -> None:
        """Forget this round's plays. Call this after the played cards have been put somewhere
        else."""
        self.plays = self.played_specials = _NEITHER

    def win(self, by_a: tuple[Card, ...], by_b: tuple[Card, ...]) -> None:
        for card in by_a:
            self.won_piles |= card._bit
            self.of_a |= card._bit
        for card in by_b:
            self.won_piles |= card._bit
            self.of_a &= ~card._bit

    def shuffle_back(self, by_a: Card, by_b: Card) -> None:
        self.draw_piles |= by_a._bit | by_b._bit
        self.of_a = (self.of_a | by_a._bit) & ~by_b._bit

    def return_to_hand(self, card: Card) -> None:
        self.hands |= card._bit

    # These methods look up and move specials.

    def both_specials(self) -> Pair[Special]:
        """Return both played specials. Call this only if both players have played one."""
        return self.played_specials  # type: ignore[return-value]

    def draw_special(self, player: Player, special: Special) -> None:
        self.special_pile = less_one(self.special_pile, special)
        self.specials = _with(self.specials, player, plus_one(self.specials[player], special))

    def put_down_special(self, player: Player, special: Special) -> None:
        self.specials = _with(self.specials, player, less_one(self.specials[player], special))
        self.played_specials = _with(self.played_specials, player, special)

    def take_back(self, player: Player, special: Special) -> None:
        self.played_specials = _with(self.played_specials, player, None)
        self.specials = _with(self.specials, player, plus_one(self.specials[player], special))

    def discard(self, special: Special) -> None:
        self.special_discard = plus_one(self.special_discard, special)

    # These methods keep track of the cards that everybody knows a player to have.

    def remember(self, one: Card, other: Card) -> None:
        self.known |= one._bit | other._bit

    def turn_up(self, one: Card, other: Card) -> None:
        """Remove these two brothers from `known`, because they now lie face up. `known` marks only
        hidden brothers whose owner everybody knows (rule K4)."""
        self.known &= ~(one._bit | other._bit)

    def remember_special(self, player: Player, special: Special) -> None:
        known = self.known_specials
        self.known_specials = _with(known, player, plus_one(known[player], special))

    def show_special(self, player: Player, special: Special) -> None:
        known = self.known_specials
        self.known_specials = _with(known, player, less_one(known[player], special))

    def lay_out(
        self, player: Player, hand: Brothers, draw_pile: Brothers, won: Brothers, known: Brothers
    ) -> None:
        """Put undealt brothers straight into a player's piles, to start from a given position."""
        self.undealt &= ~(hand | draw_pile | won)
        if player is A:
            self.of_a |= hand | draw_pile | won
        self.hands |= hand
        self.draw_piles |= draw_pile
        self.won_piles |= won
        self.known |= known


def _with(pair: Pair[_T], player: Player, value: _T) -> Pair[_T]:
    a, b = pair
    return (value, b) if player is A else (a, value)
