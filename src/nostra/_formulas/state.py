"""This module defines the cards, the house rules, a state, and the state in which a game starts."""

from collections.abc import Callable
from dataclasses import dataclass

from z3 import And, If, IntVal

from .terms import (
    NOBODY,
    A,
    Pair,
    Pile,
    Record,
    Term,
    between,
    each,
    free,
    pick,
    same,
)

BROTHERS, KINDS, FACES = 24, 3, 6
PLUS, MINUS, SWAP = range(KINDS)
NONE = 0  # This stands for no claim, no verdict or no ending.
OLDER, YOUNGER = 1, 2
BOTH_RIGHT, ONE_RIGHT, BOTH_WRONG = 1, 2, 3
LAST_CARD, MAJORITY, ROUND_LIMIT, FORFEIT = 1, 2, 3, 4
DEAL, DRAW, OPENING_ROLL, LEAD, FOLLOW, SPECIAL, CONTEST, AGE_ROLL, DRAW_SPECIAL, OVER = range(10)
VERDICT = 10  # This phase occurs only in the middle of a move, so no player ever sees it.

NO_BROTHERS, NO_SPECIALS = (Pile((IntVal(0),) * cards) for cards in (BROTHERS, KINDS))
TWO_OF_EACH = Pile((2, 2, 2))


def age(card: int) -> int:
    """M1 Brothers. The cards are numbered 0 to 23: `N1`, `K1`, `N2` and so on up to `K12`."""
    return card // 2 + 1


def kings(card: int) -> int:
    return card % 2


def brother(card: int) -> Pile:
    return Pile(tuple(int(card == each) for each in range(BROTHERS)))


def special(kind: int) -> Pile:
    return Pile(tuple(int(kind == each) for each in range(KINDS)))


@dataclass(frozen=True, eq=False)
class Rules(Record):
    """House rules. The proof treats each of them as an unknown, so it covers every combination."""

    sealed: Term = False
    printed_age: Term = False
    swap_changes_owner: Term = True
    clamp_ages: Term = False
    end_at_majority: Term = False
    max_rounds: Term = 0  # The value 0 means that there is no limit.
    specials: Pile = TWO_OF_EACH
    brothers: Term = 12
    hand_size: Term = 3
    die_faces: Term = 6


STANDARD = Rules()
ANY_RULES = free("rules", STANDARD)


def allowed(rules: Rules) -> Term:
    """M1, M2, M3 Material. A game has up to twelve ages, up to four specials of each kind, and a
    die with up to six faces."""
    return And(
        between(1, rules.brothers, 12),
        *[between(0, copies, 4) for copies in rules.specials.counts],
        between(2, rules.die_faces, FACES),
        between(1, rules.hand_size, 12),
        rules.max_rounds >= 0,
    )


def deck(rules: Rules) -> Pile:
    """M1 Deck. Each age of the game comes once as a noble and once as a king."""
    return Pile(tuple(If(age(card) <= rules.brothers, 1, 0) for card in range(BROTHERS)))


@dataclass(frozen=True, eq=False)
class Seat(Record):
    """A seat. It holds one player's cards, and records which of them everybody knows about."""

    draw_pile: Pile
    hand: Pile
    card: Pile  # This pile holds the player's brother on the table, if there is one.
    won: Pile
    known_cards: Pile
    specials: Pile
    special: Pile  # This pile holds their special on the table, if there is one.
    known_specials: Pile
    claim: Term
    score: Term


@dataclass(frozen=True, eq=False)
class State(Record):
    """The state. This record holds the whole state of a game. If the latest move ended a round, the
    fields ``verdict`` and ``dead_heat`` record who was right, and whether neither brother was
    older. We keep these two fields because theorems T7 and T8 refer to them."""

    rules: Rules
    phase: Term
    round: Term
    leader: Term
    to_act: Term
    drawer: Term  # This player gets the next card that is dealt or drawn.
    seats: Pair[Seat]
    undealt: Pile
    special_pile: Pile
    special_discard: Pile
    ending: Term
    winner: Term
    timed_out: Term
    verdict: Term = NONE
    dead_heat: Term = False


@dataclass(frozen=True, eq=False)
class Move(Record):
    """A move. This record has a field for every argument that any kind of move needs. Each kind of
    move uses some of the fields, and ignores the rest. A card is written as a pile of one."""

    card: Pile = NO_BROTHERS
    claim: Term = NONE
    special: Pile = NO_SPECIALS
    pips: Term = 0
    pips_b: Term = 0  # This is B's number in a roll-off.
    player: Term = NOBODY
    timeout: Term = False


@dataclass(frozen=True, eq=False)
class Result(Record):
    winner: Term
    scores: Pair[Term]
    reason: Term
    timed_out: Term


def result(s: State) -> Result:
    scores = each(lambda player: If(s.phase == OVER, s.seats[player].score, 0))
    return Result(s.winner, scores, s.ending, s.timed_out)


def start(rules: Rules) -> State:
    """S1, S2 The initial state. No brother has been dealt yet, and all the specials lie in the
    special pile."""
    seat = Seat(
        **dict.fromkeys(["draw_pile", "hand", "card", "won", "known_cards"], NO_BROTHERS),
        **dict.fromkeys(["specials", "special", "known_specials"], NO_SPECIALS),
        claim=NONE,
        score=0,
    )
    return State(
        rules,
        phase=DEAL,
        round=1,
        leader=NOBODY,
        to_act=NOBODY,
        drawer=A,
        seats=Pair(seat, seat),
        undealt=deck(rules),
        special_pile=rules.specials,
        special_discard=NO_SPECIALS,
        ending=NONE,
        winner=NOBODY,
        timed_out=False,
    )


def initial(s: State) -> Term:
    """The start of a game. A state is an initial state if its house rules are allowed, and it
    equals the state that ``start`` builds for those rules."""
    return And(allowed(s.rules), same(s, start(s.rules)))


def any_state(name: str) -> State:
    """Any state. This function returns a symbolic state, in which the cards, the turn and the house
    rules are all Z3 variables. Every call uses the same variables for the house rules, so any two
    of these states have the same house rules."""
    return free(name, start(STANDARD)).but(rules=ANY_RULES, verdict=NONE, dead_heat=False)


def for_both(s: State, change: Callable[[Seat, int], Seat]) -> State:
    return s.but(seats=each(lambda player: change(s.seats[player], player)))


def for_one(s: State, player: Term, change: Callable[[Seat], Seat]) -> State:
    return for_both(s, lambda seat, each: pick(player == each, change(seat), seat))


def asking(s: State, player: Term, phase: Term) -> State:
    return s.but(phase=phase, to_act=player, drawer=NOBODY)


def waiting(s: State, phase: Term, drawer: Term = NOBODY) -> State:
    return s.but(phase=phase, to_act=NOBODY, drawer=drawer)


def sealed_now(s: State) -> Term:
    return And(s.rules.sealed, s.phase == SPECIAL)
