"""Who knows what. `observe` lists what is shown and `forget` what is secret; T10 joins the two."""

from dataclasses import dataclass

from z3 import And, If, Implies

from actions import Step
from state import FOLLOW, NO_BROTHERS, NO_SPECIALS, Seat, State, for_both, sealed_now, to_act
from terms import NOBODY, A, B, Pair, Pile, Record, Term, each, pick, same
from verdict import clinched


@dataclass(frozen=True, eq=False)
class Observation(Record):
    public: tuple[Term | Pile, ...]
    seats: Pair[tuple[Term | Pile, ...]]
    own: tuple[Pile, Pile]


def observe(s: State, viewer: Term) -> Observation:
    """K1, K2 Observation. Everyone sees the course of the game. A player also sees their own hand
    and specials; a spectator is the viewer ``NOBODY``."""
    ahead = If(clinched(s, A), A, If(clinched(s, B), B, NOBODY))
    seat = pick(viewer == A, s.seats[A], s.seats[B])
    return Observation(
        public=(
            s.phase,
            s.round,
            s.leader,
            to_act(s),
            s.ending,
            s.winner,
            ahead,
            s.special_pile.size,
            s.special_discard,
        ),
        seats=each(lambda player: observe_seat(s, s.seats[player], mine=viewer == player)),
        own=pick(viewer == NOBODY, (NO_BROTHERS, NO_SPECIALS), (seat.hand, seat.specials)),
    )


def observe_seat(s: State, seat: Seat, mine: Term) -> tuple[Term | Pile, ...]:
    """K1, K2, K4 A seat, observed. Sizes, the won pile, what is remembered and what is face up."""
    sealed = pick(sealed_now(s), seat.special, NO_SPECIALS)
    face_down = pick(s.phase == FOLLOW, seat.card, NO_BROTHERS)
    return (
        seat.hand.size,
        seat.draw_pile.size,
        seat.specials.size + sealed.size,
        seat.won,
        seat.score,
        seat.known_cards,
        seat.known_specials,
        seat.claim,
        pick(mine, seat.card, seat.card - face_down),
        pick(mine, seat.special, seat.special - sealed),
    )


def forget(s: State, viewer: Term) -> State:
    """K2, K3 Secrets. Of the face-down piles, and of another player's hand, specials and
    face-down brother, only the size is known. A sealed special counts as held."""

    def hide(seat: Seat, player: int) -> Seat:
        seat = seat.but(draw_pile=seat.draw_pile.blurred())
        sealed = pick(sealed_now(s), seat.special, NO_SPECIALS)
        hidden = seat.but(
            hand=seat.hand.blurred(),
            card=pick(s.phase == FOLLOW, seat.card.blurred(), seat.card),
            specials=(seat.specials + sealed).blurred(),
            special=seat.special - sealed,
        )
        return pick(viewer == player, seat, hidden)

    return for_both(s, hide).but(undealt=s.undealt.blurred(), special_pile=s.special_pile.blurred())


def alike(s: State, t: State, viewer: Term) -> Term:
    """Alike. The two states differ only in what the viewer cannot know."""
    return same(forget(s, viewer), forget(t, viewer))


def look_alike(s: State, step: Step, twin: Step, viewer: Term) -> Term:
    """The same visible move. Two moves of one kind that tell the viewer the same."""
    return And(
        same(step.shows, twin.shows), Implies(viewer == s.turn, same(step.confides, twin.confides))
    )
