"""The table: all there is to know about a position, and the verbs that move its cards.

A move copies the table, edits the copy and wraps it in a new `State`. From then on, nothing
writes to it. Every field is immutable, so the copy is shallow. No verb knows a rule.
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
    turn: Player = A  # Who acts or draws; A if nobody does.
    to_act: Player | None = None
    round: int = 1
    leader: Player | None = None
    result: Result | None = None

    # Where each brother is, and whose he is: A's hand is `hands & of_a`.
    of_a: Brothers = 0
    draw_piles: Brothers = 0
    hands: Brothers = 0
    won_piles: Brothers = 0
    known: Brothers = 0

    specials: Pair[Specials] = (NO_SPECIALS, NO_SPECIALS)
    known_specials: Pair[Specials] = (NO_SPECIALS, NO_SPECIALS)

    # What lies in front of each player.
    plays: Pair[Play | None] = _NEITHER
    played_specials: Pair[Special | None] = _NEITHER

    # The moves that are open, noted once after each move.
    tickets: Tickets = field(default=NO_TICKETS, eq=False)
    # Only while a move is made, and only if someone listens.
    log: list[Event] | None = field(default=None, eq=False)

    def copy(self) -> "Table":
        # The hottest code there is. Calling __init__ would double its cost.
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
        """Build the event only if someone listens."""
        if self.log is not None:
            self.log.append(SHARED_EVENTS.get(kind, kind)(*facts))

    # Whose move it is

    def ask(self, player: Player, phase: Phase) -> None:
        self.phase = phase
        self.turn = self.to_act = player

    def wait_for(self, phase: Phase, drawer: Player = A) -> None:
        self.phase, self.turn, self.to_act = phase, drawer, None

    # Looking at brothers

    def hand(self, player: Player) -> Brothers:
        return self.hands & (self.of_a if player is A else ~self.of_a)

    def draw_pile(self, player: Player) -> Brothers:
        return self.draw_piles & (self.of_a if player is A else ~self.of_a)

    def won(self, player: Player) -> Brothers:
        return self.won_piles & (self.of_a if player is A else ~self.of_a)

    def known_cards(self, player: Player) -> Brothers:
        return self.known & (self.of_a if player is A else ~self.of_a)

    def both_plays(self) -> Pair[Play]:
        """Only once both players have put a brother down."""
        return self.plays  # type: ignore[return-value]

    # Moving brothers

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
        """These brothers now lie in front of A and B. Only a table that is watched need know."""

    def clear(self) -> None:
        """Once each card in front of the players has been put somewhere."""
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

    # Moving specials

    def both_specials(self) -> Pair[Special]:
        """Only in a contest."""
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

    # What everyone has seen

    def remember(self, one: Card, other: Card) -> None:
        self.known |= one._bit | other._bit

    def turn_up(self, one: Card, other: Card) -> None:
        """What is in sight need not be remembered."""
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
        """Give a player undealt brothers, to start from a position."""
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
