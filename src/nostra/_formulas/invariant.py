"""These lemmas hold in every state that a game can reach.

Together they form the invariant, which is inductive: if it holds before a move, it holds after it.
"""

from collections.abc import Callable

from z3 import And, If, Implies, Not, Or

from .state import (
    AGE_ROLL,
    BOTH_WRONG,
    CONTEST,
    DEAL,
    DRAW,
    DRAW_SPECIAL,
    FOLLOW,
    FORFEIT,
    LAST_CARD,
    LEAD,
    NO_BROTHERS,
    NO_SPECIALS,
    NONE,
    OLDER,
    OPENING_ROLL,
    OVER,
    SPECIAL,
    SWAP,
    VERDICT,
    YOUNGER,
    Seat,
    State,
    age,
    allowed,
    deck,
    sealed_now,
)
from .terms import NOBODY, A, B, Pile, Term, among, between, both, flat, other, pick, same
from .verdict import must_draw
from .window import has_played, has_specials


def brothers_left(seat: Seat) -> Term:
    return seat.draw_pile.size + seat.hand.size + seat.card.size


def brothers_won(s: State) -> Term:
    return s.seats[A].won.size + s.seats[B].won.size


def all_brothers(s: State) -> Pile:
    a, b = (seat.draw_pile + seat.hand + seat.card + seat.won for seat in (s.seats[A], s.seats[B]))
    return s.undealt + a + b


def conserved(s: State) -> Term:
    """T1 Card conservation. Every brother is in exactly one place, and no special appears or
    disappears."""
    a, b = (seat.specials + seat.special for seat in (s.seats[A], s.seats[B]))
    return And(
        *[count >= 0 for count in flat((s.seats, s.undealt, s.special_pile, s.special_discard))],
        same(all_brothers(s), deck(s.rules)),
        same(s.special_pile + a + b + s.special_discard, s.rules.specials),
    )


def scored(s: State) -> Term:
    """T2 Scores. A player's score is the sum of the printed ages that they have won."""
    return both(lambda player: s.seats[player].score == s.seats[player].won.total(age))


def in_turn(s: State) -> Term:
    """T3 Turns. The leader plays first, then the follower."""
    return And(
        Implies(s.phase == LEAD, s.to_act == s.leader),
        Implies(s.phase == FOLLOW, s.to_act == other(s.leader)),
    )


def balanced(s: State) -> Term:
    """T4 Balanced hands. From the deal until the end, both players have the same number of brothers
    left. Except while cards are being drawn, each player has a full hand or an empty draw pile. A
    brother on the table counts as part of the hand here."""

    def hand_fits(seat: Seat) -> Term:
        held = seat.hand.size + seat.card.size
        full = Or(held == s.rules.hand_size, seat.draw_pile.size == 0)
        return And(held <= s.rules.hand_size, Or(full, among(s.phase, DRAW, DRAW_SPECIAL)))

    a, b = brothers_left(s.seats[A]), brothers_left(s.seats[B])
    playing = And(s.undealt.size == 0, a == b, a >= 1, both(lambda p: hand_fits(s.seats[p])))
    dealing = And(
        a == s.seats[A].draw_pile.size, a < s.rules.brothers, b == 0, brothers_won(s) == 0
    )
    return If(s.phase == DEAL, dealing, Or(s.phase == OVER, playing))


def table_fits(s: State) -> Term:
    """The table fits the phase. The phase determines which brothers, claims and specials can lie on
    the table."""
    revealed = among(s.phase, SPECIAL, CONTEST, AGE_ROLL, VERDICT)
    specials = s.seats[A].special + s.seats[B].special

    def side_fits(seat: Seat, has_card: Term) -> Term:
        return And(
            seat.card.size == If(has_card, 1, 0),
            If(has_card, among(seat.claim, OLDER, YOUNGER), seat.claim == NONE),
            seat.special.size <= If(revealed, 1, 0),
        )

    return And(
        both(lambda p: side_fits(s.seats[p], Or(revealed, And(s.phase == FOLLOW, s.leader == p)))),
        Implies(s.phase == SPECIAL, And(has_specials(s, s.to_act), Not(has_played(s, s.to_act)))),
        Implies(sealed_now(s), Not(has_played(s, other(s.leader)))),
        Implies(s.phase == CONTEST, specials.size == 2),
        Implies(s.phase == AGE_ROLL, And(specials.size == 1, specials.counts[SWAP] == 0)),
        Implies(
            s.phase == VERDICT, And(specials.size <= 1, specials.counts[SWAP] == specials.size)
        ),
    )


def phase_fits(s: State) -> Term:
    """The turn and the result fit the phase. For example, there is a leader once the set-up is
    over, and a player who must draw has a card to draw."""
    return And(
        allowed(s.rules),
        between(DEAL, s.phase, VERDICT),
        among(s.leader, A, B, NOBODY),
        If(among(s.phase, LEAD, FOLLOW, SPECIAL), among(s.to_act, A, B), s.to_act == NOBODY),
        If(among(s.phase, DEAL, DRAW, DRAW_SPECIAL), among(s.drawer, A, B), s.drawer == NOBODY),
        Implies(among(s.phase, DEAL, OPENING_ROLL), s.leader == NOBODY),
        Implies(s.leader == NOBODY, among(s.phase, DEAL, DRAW, OPENING_ROLL, OVER)),
        Implies(s.phase == DEAL, s.drawer == A),
        both(lambda p: Implies(And(s.phase == DRAW, s.drawer == p), must_draw(s, p))),
        Implies(s.phase == DRAW_SPECIAL, s.special_pile.size > 0),
        s.round >= 1,
        Or(s.rules.max_rounds == 0, s.round <= s.rules.max_rounds),
        If(
            s.phase == OVER,
            between(LAST_CARD, s.ending, FORFEIT),
            And(s.ending == NONE, s.winner == NOBODY),
        ),
        among(s.winner, A, B, NOBODY),
        Implies(s.timed_out, s.ending == FORFEIT),
    )


def remembered(s: State) -> Term:
    """K4 Known cards are right. If a card is known to be with a player, that player really has
    it."""

    def is_true(seat: Seat) -> Term:
        face_down = pick(s.phase == FOLLOW, seat.card, NO_BROTHERS)
        sealed = pick(sealed_now(s), seat.special, NO_SPECIALS)
        return And(
            seat.known_cards.within(seat.draw_pile + seat.hand + face_down),
            seat.known_specials.within(seat.specials + sealed),
        )

    return both(lambda player: is_true(s.seats[player]))


def ends_when_all_are_won(s: State) -> Term:
    """T8 Last card. A game has ended with ``last_card`` exactly when all brothers are won."""
    return (s.ending == LAST_CARD) == (brothers_won(s) == 2 * s.rules.brothers)


# This maps each lemma to the theorem under which its proof is reported.
LEMMAS: dict[Callable[[State], Term], str] = {
    conserved: "T1",
    scored: "T2",
    in_turn: "T3",
    balanced: "T4",
    ends_when_all_are_won: "T8",
    table_fits: "Lemmas",
    phase_fits: "Lemmas",
    remembered: "Lemmas",
}


def invariant(s: State) -> Term:
    return And([lemma(s) for lemma in LEMMAS])


def at_rest(s: State) -> Term:
    """Between whole moves. This lemma is not part of the invariant, because it is false in the
    middle of a move. It holds in every state that ``apply`` returns. No round is then waiting for
    its verdict, and if the move ended in a dead heat, both players were wrong."""
    return And(
        s.phase != VERDICT,
        between(NONE, s.verdict, BOTH_WRONG),
        Implies(s.dead_heat, s.verdict == BOTH_WRONG),
    )
