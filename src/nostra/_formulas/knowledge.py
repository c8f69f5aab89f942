"""This module specifies what each player or spectator may know.

`observe` builds a viewer's view of a state. `forget` takes a state, and erases the cards that the
viewer cannot know. Theorem T10 proves that a view depends only on the information that `forget`
keeps.
"""

from dataclasses import dataclass

from z3 import And, If, Implies

from .actions import Step
from .events import heard
from .state import (
    FOLLOW,
    NO_BROTHERS,
    NO_SPECIALS,
    OVER,
    Result,
    Seat,
    State,
    for_both,
    result,
    sealed_now,
)
from .terms import NOBODY, PLAYERS, A, B, Pair, Pile, Record, Term, each, flat, pick, same
from .verdict import clinched


@dataclass(frozen=True, eq=False)
class SeatView(Record):
    hand_size: Term
    draw_pile_size: Term
    special_count: Term
    won: Pile
    score: Term
    known_cards: Pile
    known_specials: Pile
    claim: Term
    card: Pile
    special: Pile


@dataclass(frozen=True, eq=False)
class View(Record):
    viewer: Term
    phase: Term
    round: Term
    leader: Term
    to_act: Term
    is_over: Term
    result: Result
    clinched: Term
    hand: Pile
    specials: Pile
    seats: Pair[SeatView]
    special_pile_size: Term
    special_discard: Pile


def observe(s: State, viewer: int) -> View:
    """K1, K2 A view. Every viewer sees the public facts of the game. A player also sees their own
    hand and specials. A spectator is the viewer ``NOBODY``."""
    return View(
        viewer=viewer,
        phase=s.phase,
        round=s.round,
        leader=s.leader,
        to_act=s.to_act,
        is_over=s.phase == OVER,
        result=result(s),
        clinched=If(clinched(s, A), A, If(clinched(s, B), B, NOBODY)),
        hand=NO_BROTHERS if viewer == NOBODY else s.seats[viewer].hand,
        specials=NO_SPECIALS if viewer == NOBODY else s.seats[viewer].specials,
        seats=each(lambda player: observe_seat(s, s.seats[player], mine=viewer == player)),
        special_pile_size=s.special_pile.size,
        special_discard=s.special_discard,
    )


def observe_seat(s: State, seat: Seat, mine: bool) -> SeatView:
    """K1, K2, K4 The view of one seat. Every viewer sees the sizes of the piles, the won pile, the
    known cards and the face-up cards."""
    return SeatView(
        hand_size=seat.hand.size,
        draw_pile_size=seat.draw_pile.size,
        special_count=seat.specials.size + If(sealed_now(s), seat.special.size, 0),
        won=seat.won,
        score=seat.score,
        known_cards=seat.known_cards,
        known_specials=seat.known_specials,
        claim=seat.claim,
        card=seat.card if mine else pick(s.phase == FOLLOW, NO_BROTHERS, seat.card),
        special=seat.special if mine else pick(sealed_now(s), NO_SPECIALS, seat.special),
    )


def forget(s: State, viewer: int) -> State:
    """K2, K3 Secrets. This function erases all that a viewer may not know. It erases the cards in
    the face-down piles, and another player's hand, specials and face-down brother. Only the number
    of cards in each of these places remains. A sealed special counts as still being held."""

    def hide(seat: Seat, player: int) -> Seat:
        own = seat.but(draw_pile=seat.draw_pile.blurred())
        sealed = pick(sealed_now(s), seat.special, NO_SPECIALS)
        anothers = own.but(
            hand=seat.hand.blurred(),
            card=pick(s.phase == FOLLOW, seat.card.blurred(), seat.card),
            specials=(seat.specials + sealed).blurred(),
            special=seat.special - sealed,
        )
        return own if viewer == player else anothers

    return for_both(s, hide).but(undealt=s.undealt.blurred(), special_pile=s.special_pile.blurred())


def face_down(s: State, player: int, viewer: int) -> Pile:
    """K2, K3 Face-down brothers. These are the player's brothers whose faces the viewer cannot
    see."""
    seat = s.seats[player]
    if viewer == player:
        return seat.draw_pile
    return seat.draw_pile + seat.hand + pick(s.phase == FOLLOW, seat.card, NO_BROTHERS)


def unseen_brothers(s: State, viewer: int) -> Pile:
    """K3, K4 Unseen brothers. These are the brothers that are face down for the viewer, and that
    are not known cards."""
    a, b = (face_down(s, player, viewer).less(s.seats[player].known_cards) for player in PLAYERS)
    return s.undealt + a + b


def unseen_specials(s: State, viewer: int) -> Pile:
    """K3, K4 Unseen specials. These are the specials in the special pile and in another player's
    hand. A special that a player took back after a contest does not count, because everybody saw
    it."""
    unseen = s.special_pile
    for seat in (s.seats[player] for player in PLAYERS if player != viewer):
        unseen += seat.specials + pick(sealed_now(s), seat.special, NO_SPECIALS)
        unseen -= seat.known_specials
    return unseen


def alike(s: State, t: State, viewer: int) -> Term:
    """K3 Alike states. Two states are alike for a viewer if they differ only in what that viewer
    cannot know."""
    return same(forget(s, viewer), forget(t, viewer))


def told_alike(step: Step, twin: Step, viewer: int) -> Term:
    """The same events. This formula is true if two moves of the same kind give the viewer the same
    events."""
    agreed = []
    for one, another in zip(step.events, twin.events, strict=True):
        facts, twin_facts = (tuple(heard(told, viewer).values()) for told in (one, another))
        (when,) = flat(one.when)
        agreed += [when == another.when, Implies(when, same(facts, twin_facts))]
    return And(agreed)
