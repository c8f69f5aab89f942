"""These rules say who knows what. Every view and every event for a viewer is built here.

A viewer is a player, or None for a spectator. A card is *known* if everybody saw it go back to a
player.
"""

from collections.abc import Container

from .._storage.brothers import ages_in, brothers_but, cards_in, count
from .._storage.shared import new_seat_view, new_view
from .._storage.specials import specials_but, specials_in
from .._storage.table import Table
from .._values.cards import Card
from .._values.enums import FOLLOW, OVER, PLAYERS, SEALED, SPECIAL, A, B, Player, Special
from .._values.events import CardDrawn, CardPlayed, Event, SpecialDrawn
from .._values.movements import Place, Spot
from .._values.views import SeatView, View
from .ending import who_has_clinched


def view_at(table: Table, viewer: Player | None) -> View:
    a, b = seat_view(table, A, viewer), seat_view(table, B, viewer)
    return new_view(
        viewer=viewer,
        # K1: everybody knows the rules, the round, the turn, the result and the spent specials.
        rules=table.rules,
        phase=table.phase,
        round=table.round,
        leader=table.leader,
        to_act=table.to_act,
        is_over=table.phase is OVER,
        result=table.result,
        clinched=who_has_clinched(table.rules, a.score, b.score),
        seats=(a, b),
        special_discard=specials_in(table.special_discard),
        # K2: a viewer sees their own cards, and nobody else's.
        hand=() if viewer is None else cards_in(table.hand(viewer)),
        specials=() if viewer is None else specials_in(table.specials[viewer]),
        legal_actions=table.tickets if viewer is table.to_act is not None else (),
        # K3: nobody may look into a face-down pile.
        special_pile_size=len(table.special_pile),
    )


def seat_view(table: Table, player: Player, viewer: Player | None) -> SeatView:
    play, special, won = table.plays[player], table.played_specials[player], table.won(player)
    sealed = special is not None and is_sealed(table)
    return new_seat_view(
        # K1: anyone may count a hand or a pile.
        hand_size=count(table.hand(player)),
        draw_pile_size=count(table.draw_pile(player)),
        # K2: a special that was played face down still counts as held until it is shown.
        special_count=len(table.specials[player]) + sealed,
        won=cards_in(won),
        score=ages_in(won),
        known_cards=cards_in(table.known_cards(player)),
        known_specials=specials_in(table.known_specials[player]),
        claim=None if play is None else play.claim,
        # K2: only its owner sees a card that lies face down.
        card=play.card if play and (player is viewer or table.phase is not FOLLOW) else None,
        special=special if player is viewer or not sealed else None,
    )


def is_sealed(table: Table | View) -> bool:
    """Return whether the players are choosing specials in secret right now."""
    return table.phase is SPECIAL and table.rules.special_window is SEALED


def seen_by(viewer: Player | None, event: Event) -> Event:
    # K2: only its owner sees a card that is drawn or played face down.
    if type(event) is CardDrawn and event.player is not viewer:
        return CardDrawn(event.player, None)
    if type(event) is SpecialDrawn and event.player is not viewer:
        return SpecialDrawn(event.player, None)
    if type(event) is CardPlayed and event.player is not viewer:
        return CardPlayed(event.player, event.claim, None)
    return event


def sees(viewer: Player | None, spot: Spot, turned_up: Container[Spot]) -> bool:
    """Return whether the viewer sees the face of a card that lies on this spot."""
    # K1: everybody sees a card that is turned up, won or spent.
    if spot in turned_up or spot.place in (Place.WON, Place.SPECIAL_DISCARD):
        return True
    # K3: nobody may look into a face-down pile.
    if spot.place in (Place.BOX, Place.DRAW_PILE, Place.SPECIAL_PILE):
        return False
    # K2: a viewer sees their own cards, and nobody else's.
    return spot.player is viewer


def brothers_left(view: View) -> tuple[Card, ...]:
    """Return the brothers that nobody has won yet."""
    a, b = view.seats
    return brothers_but(view.rules, a.won + b.won)


def pairs_left(view: View) -> int:
    """Return half the number of brothers that nobody has won. That is how many each player still
    has."""
    return len(brothers_left(view)) // 2


def lies_face_down(seat: SeatView) -> bool:
    return seat.claim is not None and seat.card is None


def hidden_brothers(view: View, player: Player) -> int:
    """Return how many of the player's brothers are face down for the viewer, counting the draw
    pile, the hand and the table."""
    seat = view.seats[player]
    in_hand = 0 if player is view.viewer else seat.hand_size
    on_the_table = 1 if lies_face_down(seat) else 0
    return seat.draw_pile_size + in_hand + on_the_table


def unseen_brothers(view: View) -> tuple[Card, ...]:
    # K3: the viewer knows where a brother is if they can see his face, or if they saw a player
    # shuffle him back. All the other brothers are unseen.
    placed = list(view.hand)
    for seat in view.seats:
        placed += [*seat.won, *seat.known_cards, *([seat.card] if seat.card else [])]
    return brothers_but(view.rules, placed)


def unseen_specials(view: View) -> tuple[Special, ...]:
    placed = [*view.specials, *view.special_discard]
    for player in PLAYERS:
        seat = view.seats[player]
        placed += [seat.special] if seat.special else []
        placed += [] if player is view.viewer else seat.known_specials
    return specials_but(view.rules, placed)
