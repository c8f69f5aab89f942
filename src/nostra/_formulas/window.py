"""These formulas describe the special window, which is the time after the reveal when specials may
be played."""

from z3 import And, If, Not, Or

from .state import (
    AGE_ROLL,
    CONTEST,
    NO_SPECIALS,
    SPECIAL,
    SWAP,
    VERDICT,
    Seat,
    State,
    asking,
    for_both,
    for_one,
    waiting,
)
from .terms import A, B, Pile, Term, other, pick


def has_specials(s: State, player: Term) -> Term:
    return If(player == A, s.seats[A].specials.size, s.seats[B].specials.size) > 0


def has_played(s: State, player: Term) -> Term:
    return If(player == A, s.seats[A].special.size, s.seats[B].special.size) > 0


def open_window(s: State) -> State:
    """R4 Opening the window. After the brothers are turned up, the leader is the first to be asked
    whether to play a special. A player who holds no special is skipped."""
    asked = asking(s, If(has_specials(s, s.leader), s.leader, other(s.leader)), SPECIAL)
    return pick(Or(has_specials(s, A), has_specials(s, B)), asked, waiting(s, VERDICT))


def asks_again(s: State, plays: Term) -> Term:
    """R4 Who is asked next. The follower is asked after the leader. Unless specials are sealed, a
    leader who passed may then answer the follower's special."""
    rival = other(s.to_act)
    may_answer = And(Not(s.rules.sealed), plays)
    return And(
        has_specials(s, rival), Not(has_played(s, rival)), Or(s.to_act == s.leader, may_answer)
    )


def answer(s: State, played: Pile) -> State:
    """R4, K4 Playing a special. The special goes on the table. When it is shown, one card of its
    kind is removed from the player's known specials. An open special is shown at once, and a sealed
    one when all choices have been made."""

    def lay(seat: Seat) -> Seat:
        return seat.but(specials=seat.specials - played, special=played)

    def show(seat: Seat) -> Seat:
        return seat.but(known_specials=seat.known_specials.less(seat.special))

    goes_on = asks_again(s, played.size > 0)
    laid = for_one(s, s.to_act, lay)
    if_open = for_one(laid, s.to_act, show)
    if_sealed = pick(goes_on, laid, for_both(laid, lambda seat, _: show(seat)))
    t = pick(s.rules.sealed, if_sealed, if_open)
    return pick(goes_on, asking(t, other(s.to_act), SPECIAL), close_window(t))


def close_window(s: State) -> State:
    """R5 Contest. If both players played a special, a roll-off decides which of the two specials
    takes effect."""
    contest = waiting(s, CONTEST)
    return pick(And(has_played(s, A), has_played(s, B)), contest, take_effect(s))


def take_back(s: State, loser: Term) -> State:
    """R5, K4 Taking back. The loser's special returns to hand, and everyone remembers it."""
    return for_one(
        s,
        loser,
        lambda seat: seat.but(
            specials=seat.specials + seat.special,
            known_specials=seat.known_specials + seat.special,
            special=NO_SPECIALS,
        ),
    )


def take_effect(s: State) -> State:
    """R6, R7 Taking effect. A plus or a minus stays on the table until the die has been rolled for
    it. In every other case, the round is ready to be judged."""
    played = s.seats[A].special + s.seats[B].special
    needs_roll = played.size > played.counts[SWAP]
    return waiting(s, If(needs_roll, AGE_ROLL, VERDICT))
