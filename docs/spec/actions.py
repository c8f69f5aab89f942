"""One guarded action for each kind of move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

from z3 import And, If, Not, Or

from state import (
    AGE_ROLL,
    BROTHERS,
    CONTEST,
    DEAL,
    DRAW,
    DRAW_SPECIAL,
    FACES,
    FOLLOW,
    FORFEIT,
    KINDS,
    LEAD,
    NO_BROTHERS,
    NO_SPECIALS,
    OLDER,
    OPENING_ROLL,
    OVER,
    SPECIAL,
    VERDICT,
    YOUNGER,
    Move,
    State,
    brother,
    for_both,
    for_one,
    special,
)
from terms import NOBODY, PLAYERS, A, B, Pile, Record, Term, among, between, other, pick, same
from verdict import clear_table, judge, refill
from window import answer, asks_again, open_window, take_back, take_effect


@dataclass(frozen=True, eq=False)
class Step(Record):
    """A step. A move is allowed if its ``guard`` holds, and leads to ``after``. Chance picks it
    with probability ``weight / out_of``. Everyone sees the kind of move and what it ``shows``;
    the player whose turn it is also sees what it ``confides``."""

    guard: Term
    after: State
    weight: Term = 0
    out_of: Term = 0
    shows: tuple[Term | Pile, ...] = ()
    confides: tuple[Term | Pile, ...] = ()


def deal(s: State, m: Move) -> Step:
    """S1 Deal. Brothers go to A one by one, unseen. When A has half of them, B has the rest."""
    t = for_one(s, A, lambda seat: seat.but(draw_pile=seat.draw_pile + m.card))
    rest = s.undealt - m.card
    dealt = for_one(t, B, lambda seat: seat.but(draw_pile=rest)).but(undealt=NO_BROTHERS)
    return Step(
        guard=And(s.phase == DEAL, s.undealt.holds(m.card)),
        after=pick(rest.size == s.rules.brothers, refill(dealt), t.but(undealt=rest)),
        weight=s.undealt.copies_of(m.card),
        out_of=s.undealt.size,
    )


def draw(s: State, m: Move) -> Step:
    """S3, V4 Draw. Any brother of the draw pile comes to hand, and only its owner sees which."""
    pile = s.seats[s.turn].draw_pile
    t = for_one(
        s, s.turn, lambda seat: seat.but(draw_pile=seat.draw_pile - m.card, hand=seat.hand + m.card)
    )
    return Step(
        guard=And(s.phase == DRAW, pile.holds(m.card)),
        after=refill(t),
        weight=pile.copies_of(m.card),
        out_of=pile.size,
        confides=(m.card,),
    )


def roll_off(s: State, m: Move, phase: int, won_by: Callable[[Term], State]) -> Step:
    """M3 Roll-off. Each unequal pair of numbers is equally likely, and the higher number wins."""
    faces = s.rules.die_faces
    return Step(
        guard=And(
            s.phase == phase,
            between(1, m.pips, faces),
            between(1, m.pips_b, faces),
            m.pips != m.pips_b,
        ),
        after=won_by(If(m.pips > m.pips_b, A, B)),
        weight=1,
        out_of=faces * (faces - 1),
        shows=(m.pips, m.pips_b),
    )


def opening_roll(s: State, m: Move) -> Step:
    """S4 First leader. The winner of a roll-off leads round 1."""
    return roll_off(
        s, m, OPENING_ROLL, lambda winner: s.but(phase=LEAD, leader=winner, turn=winner)
    )


def put_down(s: State, m: Move) -> tuple[Term, State]:
    """R1, R2 Playing a brother. Any brother from hand goes on the table, with either claim."""
    may = And(s.seats[s.turn].hand.holds(m.card), among(m.claim, OLDER, YOUNGER))
    return may, for_one(
        s, s.turn, lambda seat: seat.but(hand=seat.hand - m.card, card=m.card, claim=m.claim)
    )


def lead(s: State, m: Move) -> Step:
    """R1 Lead. The claim is heard, and the brother stays face down."""
    may, t = put_down(s, m)
    return Step(
        guard=And(s.phase == LEAD, may),
        after=t.but(phase=FOLLOW, turn=other(s.turn)),
        shows=(m.claim,),
        confides=(m.card,),
    )


def follow(s: State, m: Move) -> Step:
    """R2, R3, K4 Follow and reveal. Both brothers are turned up, and stop being known cards."""
    may, t = put_down(s, m)
    t = for_both(t, lambda seat, _: seat.but(known_cards=seat.known_cards.less(seat.card)))
    return Step(
        guard=And(s.phase == FOLLOW, may),
        after=open_window(t),
        shows=(m.claim, m.card, s.seats[s.leader].card),
    )


def choose(s: State, m: Move) -> Step:
    """R4 Choose. The player plays a special that they hold, or passes. A sealed choice shows
    only when the window closes."""
    passes = same(m.special, NO_SPECIALS)
    hidden = And(s.rules.sealed, asks_again(s, Not(passes)))
    earlier = s.seats[other(s.turn)].special
    return Step(
        guard=And(s.phase == SPECIAL, Or(passes, s.seats[s.turn].specials.holds(m.special))),
        after=answer(s, m.special),
        shows=pick(hidden, (NO_SPECIALS, NO_SPECIALS), (m.special, earlier)),
        confides=(m.special,),
    )


def contest(s: State, m: Move) -> Step:
    """R5 Contest. The special of the roll-off's winner counts, even if it harms them."""
    return roll_off(s, m, CONTEST, lambda winner: take_effect(take_back(s, other(winner))))


def age_roll(s: State, m: Move) -> Step:
    """R7 Roll. Each number is equally likely."""
    return Step(
        guard=And(s.phase == AGE_ROLL, between(1, m.pips, s.rules.die_faces)),
        after=judge(s, m.pips),
        weight=1,
        out_of=s.rules.die_faces,
        shows=(m.pips,),
    )


def verdict(s: State, m: Move) -> Step:
    """V1, V2, V3 Verdict. Without a roll to wait for, the round is judged. This step is nobody's
    move: it completes the move before it."""
    return Step(guard=s.phase == VERDICT, after=judge(s, pips=0))


def draw_special(s: State, m: Move) -> Step:
    """V2 Draw a special. Each card of the pile is equally likely, and only its owner sees it."""
    t = for_one(s, s.turn, lambda seat: seat.but(specials=seat.specials + m.special))
    return Step(
        guard=And(s.phase == DRAW_SPECIAL, s.special_pile.holds(m.special)),
        after=refill(t.but(special_pile=s.special_pile - m.special)),
        weight=s.special_pile.copies_of(m.special),
        out_of=s.special_pile.size,
        confides=(m.special,),
    )


def forfeit(s: State, m: Move) -> Step:
    """E4 Forfeit. At any time before the end. What lies on the table goes back, unseen."""
    t = for_both(
        s,
        lambda seat, _: seat.but(hand=seat.hand + seat.card, specials=seat.specials + seat.special),
    )
    return Step(
        guard=And(s.phase != OVER, s.phase != VERDICT, among(m.player, A, B)),
        after=clear_table(t).but(phase=OVER, turn=NOBODY, ending=FORFEIT, winner=other(m.player)),
        shows=(m.player,),
    )


Action: TypeAlias = Callable[[State, Move], Step]
Arguments: TypeAlias = dict[str, int | Pile]


def _all(**ranges: Sequence[int | Pile]) -> list[Arguments]:
    return [dict(zip(ranges, values, strict=True)) for values in product(*ranges.values())]


_CARDS = [brother(card) for card in range(BROTHERS)]
_SPECIALS = [special(kind) for kind in range(KINDS)]
_PIPS = range(1, FACES + 1)

# Each action with all its arguments. T6 proves that no guard lets any others through.
ACTIONS: dict[Action, list[Arguments]] = {
    deal: _all(card=_CARDS),
    draw: _all(card=_CARDS),
    opening_roll: _all(pips=_PIPS, pips_b=_PIPS),
    lead: _all(card=_CARDS, claim=(OLDER, YOUNGER)),
    follow: _all(card=_CARDS, claim=(OLDER, YOUNGER)),
    choose: _all(special=[*_SPECIALS, NO_SPECIALS]),
    contest: _all(pips=_PIPS, pips_b=_PIPS),
    age_roll: _all(pips=_PIPS),
    verdict: _all(),
    draw_special: _all(special=_SPECIALS),
    forfeit: _all(player=PLAYERS),
}
BY_PLAYERS: tuple[Action, ...] = (lead, follow, choose)
BY_CHANCE: tuple[Action, ...] = (deal, draw, opening_roll, contest, age_roll, draw_special)
