"""This module records how cards move, so that `Game.movements` can report it for animations.

`_rulebook` moves a card only by calling a method of `Table`, such as `draw` or `put_down`.
`WatchedTable` overrides those methods. Each override moves the card as usual, and then notes a
`Movement` for each of the three viewers: A, B and a spectator. The function `sees`
decides whether that viewer's movement names the card. So no rule is repeated here.

For example, when A leads N3, `_rulebook` calls `put_down`. All three viewers get a movement from
A's hand to A's place on the table, but only A's movement says that the card is N3.

Noting movements is slow, so a game is played on a plain `Table`. Its moves are replayed on a
watched table only if somebody asks for the movements. `history` explains how that work is cached.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias, TypeVarTuple

from attrs import asdict

from .._api.state import state_at
from .._rulebook.knowledge import sees
from .._storage.brothers import cards_in
from .._storage.table import Table
from .._values.cards import Card
from .._values.enums import PLAYERS, A, B, Pair, Player, Special
from .._values.events import Event
from .._values.movements import Movement, Place, Spot
from .._values.moves import Play

_Facts = TypeVarTuple("_Facts")
Viewer: TypeAlias = Player | None
VIEWERS = A, B, None


class WatchedTable(Table):
    def __init__(self, table: Table) -> None:
        super().__init__(**asdict(table, recurse=False))
        self.seen: dict[Viewer, list[Movement]] = {viewer: [] for viewer in VIEWERS}
        self.turned_up: set[Spot] = set()
        self.events_told = 0

    def continued(self) -> "WatchedTable":
        """Return a table on which the cards lie as they do here, with no movements noted yet."""
        new = WatchedTable(self)
        new.turned_up, new.events_told = self.turned_up.copy(), self.events_told
        return new

    def tell(self, kind: Callable[[*_Facts], Event], *facts: *_Facts) -> None:
        self.events_told += 1

    def note(
        self, card: Card | Special, source: Spot, target: Spot, viewers: Iterable[Viewer] = VIEWERS
    ) -> None:
        for viewer in viewers:
            face_up = sees(viewer, target, self.turned_up)
            face = card if face_up or sees(viewer, source, self.turned_up) else None
            self.seen[viewer].append(Movement(source, target, face, face_up, self.events_told))

    def unbox(self) -> None:
        """Record the set-up of the game as card movements. For each card in a pile or a hand, we
        record one movement from the game box (`Place.BOX`) to the place where the card is now."""
        state = state_at(self)
        piles: dict[Spot, Iterable[Card | Special]] = {
            Spot(Place.SPECIAL_PILE): state.special_pile,
            Spot(Place.SPECIAL_DISCARD): state.special_discard,
        }
        for player, seat in zip(PLAYERS, state.seats, strict=True):
            piles[Spot(Place.DRAW_PILE, player)] = seat.draw_pile
            piles[Spot(Place.HAND, player)] = seat.hand
            piles[Spot(Place.WON, player)] = seat.won
            piles[Spot(Place.SPECIALS, player)] = seat.specials
        for spot, cards in piles.items():
            for card in cards:
                self.note(card, Spot(Place.BOX), spot)

    def clear(self) -> None:
        super().clear()
        self.turned_up.clear()

    # These methods handle brothers.

    def in_front(self, card: Card) -> Spot:
        play = self.plays[A]
        return Spot(Place.TABLE, A if play and play.card == card else B)

    def owner(self, card: Card) -> Player:
        return A if card in cards_in(self.of_a) else B

    def deal_to_a(self, card: Card) -> None:
        super().deal_to_a(card)
        self.note(card, Spot(Place.BOX), Spot(Place.DRAW_PILE, A))

    def deal_the_rest_to_b(self) -> None:
        super().deal_the_rest_to_b()
        for card in cards_in(self.draw_pile(B)):
            self.note(card, Spot(Place.BOX), Spot(Place.DRAW_PILE, B))

    def draw(self, card: Card) -> None:
        super().draw(card)
        player = self.owner(card)
        self.note(card, Spot(Place.DRAW_PILE, player), Spot(Place.HAND, player))

    def put_down(self, player: Player, play: Play) -> None:
        super().put_down(player, play)
        self.note(play.card, Spot(Place.HAND, player), Spot(Place.TABLE, player))

    def turn_up(self, one: Card, other: Card) -> None:
        super().turn_up(one, other)
        for card in one, other:
            spot = self.in_front(card)
            self.turned_up.add(spot)
            self.note(card, spot, spot)

    def line_up(self, cards: Pair[Card]) -> None:
        for player, card in zip(PLAYERS, cards, strict=True):
            source, target = self.in_front(card), Spot(Place.TABLE, player)
            if source != target:
                self.note(card, source, target)
        a, b = self.both_plays()
        self.plays = Play(cards[A], a.claim), Play(cards[B], b.claim)

    def win(self, by_a: tuple[Card, ...], by_b: tuple[Card, ...]) -> None:
        super().win(by_a, by_b)
        for card in *by_a, *by_b:
            self.note(card, self.in_front(card), Spot(Place.WON, self.owner(card)))

    def shuffle_back(self, by_a: Card, by_b: Card) -> None:
        super().shuffle_back(by_a, by_b)
        for card in by_a, by_b:
            self.note(card, self.in_front(card), Spot(Place.DRAW_PILE, self.owner(card)))

    def return_to_hand(self, card: Card) -> None:
        super().return_to_hand(card)
        self.note(card, self.in_front(card), Spot(Place.HAND, self.owner(card)))

    # These methods handle specials. When a special is played in secret, we record the movement
    # immediately only for its owner. For the other viewers, `show_special` records it later, when
    # the special is revealed (rule K2).

    def onlookers(self, spot: Spot) -> list[Viewer]:
        return [viewer for viewer in VIEWERS if sees(viewer, spot, self.turned_up)]

    def draw_special(self, player: Player, special: Special) -> None:
        super().draw_special(player, special)
        self.note(special, Spot(Place.SPECIAL_PILE), Spot(Place.SPECIALS, player))

    def put_down_special(self, player: Player, special: Special) -> None:
        super().put_down_special(player, special)
        spot = Spot(Place.SPECIAL_TABLE, player)
        self.note(special, Spot(Place.SPECIALS, player), spot, self.onlookers(spot))

    def show_special(self, player: Player, special: Special) -> None:
        super().show_special(player, special)
        spot = Spot(Place.SPECIAL_TABLE, player)
        others = [viewer for viewer in VIEWERS if viewer not in self.onlookers(spot)]
        self.turned_up.add(spot)
        self.note(special, Spot(Place.SPECIALS, player), spot, others)

    def take_back(self, player: Player, special: Special) -> None:
        super().take_back(player, special)
        spot = Spot(Place.SPECIAL_TABLE, player)
        self.note(special, spot, Spot(Place.SPECIALS, player), self.onlookers(spot))

    def discard(self, special: Special) -> None:
        super().discard(special)
        player = A if self.played_specials[A] is special else B
        self.note(special, Spot(Place.SPECIAL_TABLE, player), Spot(Place.SPECIAL_DISCARD))
