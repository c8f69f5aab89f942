"""This module defines each kind of move. A definition gives the precondition under which the move
is legal, and the state after the move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

from z3 import And, If, Not, Or

from .events import Event, choices, event, onwards, outcome
from .state import (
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
    NONE,
    OLDER,
    OPENING_ROLL,
    OVER,
    SPECIAL,
    VERDICT,
    YOUNGER,
    Move,
    Seat,
    State,
    asking,
    brother,
    for_both,
    for_one,
    special,
    waiting,
)
from .terms import PLAYERS, A, B, Pair, Pile, Term, among, between, other, pick, same
from .verdict import clear_table, face_off, next_round, refill, settle, share_out, who_is_older
from .window import answer, asks_again, open_window, take_back, take_effect


@dataclass(frozen=True, eq=False)
class Step:
    """A step. Each function below describes its kind of move by returning a ``Step``. The move is
    allowed if the ``guard`` is true. It then leads to the state ``after``, and produces the
    ``events``. If it is a move of chance, its probability is ``weight / out_of``."""

    guard: Term
    after: State
    events: tuple[Event, ...]
    weight: Term = 0
    out_of: Term = 0


def deal(s: State, m: Move) -> Step:
    """S1 Deal. The brothers are dealt to A one by one, face down. When A has half of them, B gets
    the rest."""
    t = for_one(s, A, lambda seat: seat.but(draw_pile=seat.draw_pile + m.card))
    rest = s.undealt - m.card
    done = rest.size == s.rules.brothers
    dealt = for_one(t, B, lambda seat: seat.but(draw_pile=rest)).but(undealt=NO_BROTHERS)
    return Step(
        guard=And(s.phase == DEAL, s.undealt.holds(m.card)),
        after=pick(done, refill(dealt), t.but(undealt=rest)),
        events=(event("Dealt", done),),
        weight=s.undealt.copies_of(m.card),
        out_of=s.undealt.size,
    )


def draw(s: State, m: Move) -> Step:
    """S3, V4 Draw. A player draws a brother, who can be any card in their draw pile. Only that
    player sees which card it is."""

    def take(seat: Seat) -> Seat:
        return seat.but(draw_pile=seat.draw_pile - m.card, hand=seat.hand + m.card)

    pile, t = s.seats[s.drawer].draw_pile, refill(for_one(s, s.drawer, take))
    return Step(
        guard=And(s.phase == DRAW, pile.holds(m.card)),
        after=t,
        events=(event("CardDrawn", player=s.drawer, card=m.card, secret="card"), *onwards(t)),
        weight=pile.copies_of(m.card),
        out_of=pile.size,
    )


def higher(m: Move) -> Term:
    return If(m.pips > m.pips_b, A, B)


def roll_off(s: State, m: Move, phase: int, t: State, *then: Event) -> Step:
    """M3 Roll-off. Each unequal pair of numbers is equally likely, and the higher number wins."""
    faces, rolls = s.rules.die_faces, Pair(m.pips, m.pips_b)
    on_the_die = And(between(1, m.pips, faces), between(1, m.pips_b, faces))
    return Step(
        guard=And(s.phase == phase, on_the_die, m.pips != m.pips_b),
        after=t,
        events=(event("RolledOff", phase=phase, rolls=rolls, winner=higher(m)), *then),
        weight=1,
        out_of=faces * (faces - 1),
    )


def opening_roll(s: State, m: Move) -> Step:
    """S4 First leader. The winner of a roll-off leads round 1."""
    t = asking(s, higher(m), LEAD).but(leader=higher(m))
    return roll_off(s, m, OPENING_ROLL, t, *onwards(t))


def put_down(s: State, m: Move) -> Step:
    """R1, R2 Playing a brother. The player puts any brother from their hand face down, and makes
    either claim."""

    def lay(seat: Seat) -> Seat:
        return seat.but(hand=seat.hand - m.card, card=m.card, claim=m.claim)

    return Step(
        guard=And(s.seats[s.to_act].hand.holds(m.card), among(m.claim, OLDER, YOUNGER)),
        after=for_one(s, s.to_act, lay),
        events=(event("CardPlayed", player=s.to_act, claim=m.claim, card=m.card, secret="card"),),
    )


def lead(s: State, m: Move) -> Step:
    """R1 Lead. Everybody hears the leader's claim, but the brother stays face down."""
    played = put_down(s, m)
    return Step(
        guard=And(s.phase == LEAD, played.guard),
        after=asking(played.after, other(s.to_act), FOLLOW),
        events=played.events,
    )


def follow(s: State, m: Move) -> Step:
    """R2, R3, K4 Follow and reveal. The follower plays, and both brothers are turned up. If either
    brother was among his player's publicly known cards, he is removed from them."""
    played = put_down(s, m)
    t = for_both(
        played.after, lambda seat, _: seat.but(known_cards=seat.known_cards.less(seat.card))
    )
    return Step(
        guard=And(s.phase == FOLLOW, played.guard),
        after=open_window(t),
        events=(*played.events, event("Revealed", cards=Pair(t.seats[A].card, t.seats[B].card))),
    )


def choose(s: State, m: Move) -> Step:
    """R4 Choose. The player plays a special that they hold, or passes."""
    passes, t = same(m.special, NO_SPECIALS), answer(s, m.special)
    return Step(
        guard=And(s.phase == SPECIAL, Or(passes, s.seats[s.to_act].specials.holds(m.special))),
        after=t,
        events=choices(s, t, closes=Not(asks_again(s, Not(passes)))),
    )


def contest(s: State, m: Move) -> Step:
    """R5 Contest. The special of the player who wins the roll-off counts, even if it harms that
    player."""
    loser = other(higher(m))
    returned = event("SpecialReturned", player=loser, special=s.seats[loser].special)
    return roll_off(s, m, CONTEST, take_effect(take_back(s, loser)), returned)


def judge(s: State, pips: Term) -> tuple[State, tuple[Event, ...]]:
    """The end of a round. The special takes effect, the claims are judged, and play goes on."""
    duel = face_off(s, pips)
    shares = share_out(s, duel.owned, who_is_older(s.rules, duel.cards, duel.ages))
    settled = settle(s, shares)
    t = next_round(settled, shares.loser)
    return t, (*outcome(s, pips, duel, shares, settled), *onwards(t))


def age_roll(s: State, m: Move) -> Step:
    """R7 Roll. The die is rolled for a plus or a minus, and each number is equally likely."""
    guard = And(s.phase == AGE_ROLL, between(1, m.pips, s.rules.die_faces))
    return Step(guard, *judge(s, m.pips), weight=1, out_of=s.rules.die_faces)


def verdict(s: State, m: Move) -> Step:
    """Verdict. If no roll is needed, the round is judged at once. This step is not a move by a
    player or by chance. It happens automatically, as the last part of the preceding move."""
    return Step(s.phase == VERDICT, *judge(s, pips=0))


def draw_special(s: State, m: Move) -> Step:
    """V2 Draw a special. Each card of the pile is equally likely. Only the player who draws sees
    which card it is."""
    given = for_one(s, s.drawer, lambda seat: seat.but(specials=seat.specials + m.special))
    t = refill(given.but(special_pile=s.special_pile - m.special))
    drawn = event("SpecialDrawn", player=s.drawer, special=m.special, secret="special")
    return Step(
        guard=And(s.phase == DRAW_SPECIAL, s.special_pile.holds(m.special)),
        after=t,
        events=(drawn, *onwards(t)),
        weight=s.special_pile.copies_of(m.special),
        out_of=s.special_pile.size,
    )


def forfeit(s: State, m: Move) -> Step:
    """E4 Forfeit. A player may forfeit at any time before the game ends. Each card on the table
    goes back to the hand of the player who played it, without being shown."""

    def pick_up(seat: Seat, _: int) -> Seat:
        return seat.but(hand=seat.hand + seat.card, specials=seat.specials + seat.special)

    over = waiting(clear_table(for_both(s, pick_up)), OVER)
    t = over.but(ending=FORFEIT, winner=other(m.player), timed_out=m.timeout)
    return Step(And(s.phase != OVER, s.phase != VERDICT, among(m.player, A, B)), t, onwards(t))


Action: TypeAlias = Callable[[State, Move], Step]
Arguments: TypeAlias = dict[str, int | Pile]


def _all(**ranges: Sequence[int | Pile]) -> list[Arguments]:
    return [dict(zip(ranges, values, strict=True)) for values in product(*ranges.values())]


_CARDS = [brother(card) for card in range(BROTHERS)]
_SPECIALS = [special(kind) for kind in range(KINDS)]
_PIPS = range(1, FACES + 1)

# This lists every possible set of arguments for each kind of move. The proof of T6 shows that no
# other arguments are ever legal.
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
    forfeit: _all(player=PLAYERS, timeout=(False, True)),
}
BY_PLAYERS: tuple[Action, ...] = (lead, follow, choose)
BY_CHANCE: tuple[Action, ...] = (deal, draw, opening_roll, contest, age_roll, draw_special)
MOVES: tuple[Action, ...] = (*BY_PLAYERS, *BY_CHANCE, forfeit)


def after_whole_move(action: Action, s: State, m: Move) -> State:
    """A whole move. The package's ``apply`` makes one step of a kind in ``MOVES``. If the round is
    then ready to be judged, it also makes the ``verdict`` step. This function returns the state
    after both, in which ``verdict`` and ``dead_heat`` describe this move and no earlier one."""
    t = action(s.but(verdict=NONE, dead_heat=False), m).after
    judged = verdict(t, m)
    return pick(judged.guard, judged.after, t)


def next_state(s: State, m: Move, t: State) -> Term:
    """The next state. This formula is true if the move `m` leads from `s` to `t`. A game is a
    sequence of states that begins with an initial state, and in which some move leads from each
    state to the next. Every theorem is about such sequences."""
    steps = [action(s, m) for action in ACTIONS]
    return Or([And(step.guard, same(t, step.after)) for step in steps])
