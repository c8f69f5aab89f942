"""This module maps the package's cards, enums and moves to their counterparts in the
specification."""

from dataclasses import dataclass
from functools import cache
from itertools import permutations

import z3

import nostra
from nostra import Deal, Draw, DrawSpecial, Forfeit, Pass, Play, PlaySpecial, Roll, RollOff
from nostra._formulas import actions as do
from nostra._formulas import refusals
from nostra._formulas import state as spec
from nostra._formulas.terms import NOBODY, A, B, Pile, among, between, flat, same
from nostra._prover.obligations import M, S, step_of


def numbered(kind, names):
    """Return a dictionary from numbers to an enum's members. A member's number is the constant of
    the same name in the module `names`."""
    return {getattr(names, member.name): member for member in kind}


PLAYERS = {A: nostra.Player.A, B: nostra.Player.B, NOBODY: None}
PHASES = numbered(nostra.Phase, spec)
VERDICTS = numbered(nostra.Verdict, spec)
SPECIALS = numbered(nostra.Special, spec)
CLAIMS = {spec.NONE: None} | numbered(nostra.Claim, spec)
ENDINGS = {spec.NONE: None} | numbered(nostra.EndReason, spec)
REASONS = {spec.NONE: None} | numbered(nostra.Reason, refusals)


@dataclass(frozen=True, eq=False)
class Order:
    """An `Order` describes how the package stores a pile of cards or moves.

    The items are sorted in the order in which `members` lists them, and are kept in a `container`,
    which is either `tuple` or `bytes`.
    """

    members: tuple
    container: type = tuple

    def filled(self, counts):
        pairs = zip(self.members, counts, strict=True)
        return self.container([member for member, count in pairs for _ in range(count)])

    def pile_of(self, real):
        """Convert a concrete (not symbolic) tuple or bytes object to a `Pile` of the specification.
        Return None unless all its items are in `self.members`, and are sorted in the same order."""
        if any(type(item) not in map(type, self.members) for item in real):
            return None
        counts = tuple(real.count(member) for member in self.members)
        return pile_with(counts) if self.filled(counts) == real else None


pile_with = cache(Pile)

# `trials` checks that the package and the specification number the cards in the same way.
DECK = nostra.STANDARD.deck
KINDS = tuple(SPECIALS[kind] for kind in range(spec.KINDS))
FACES = range(1, spec.FACES + 1)

BY_AGE = Order(DECK)
BY_KIND = Order(KINDS)
STORED = Order(tuple(range(spec.KINDS)), bytes)
TICKETS = Order(
    (
        *(Play(card, claim) for card in DECK for claim in ("older", "younger")),
        *map(PlaySpecial, KINDS),
        Pass(),
        *map(Deal, DECK),
        *map(Draw, DECK),
        *map(DrawSpecial, KINDS),
        *(RollOff(a, b) for a, b in permutations(FACES, 2)),
        *map(Roll, FACES),
    )
)


def in_words(value, is_mask=False):
    """Show a value in a report, with cards in place of the bytes and bit masks that store them."""
    if type(value) is tuple:
        return f"({', '.join(in_words(item, is_mask) for item in value)})"
    if type(value) is bytes and max(value, default=0) < len(KINDS):
        return f"[{' '.join(KINDS[kind] for kind in value)}]"
    if is_mask and type(value) is int and 0 <= value < 2 ** len(DECK):
        return f"[{' '.join(str(card) for n, card in enumerate(DECK) if value >> n & 1)}]"
    return repr(getattr(value, "reason", value) if isinstance(value, Exception) else value)


@cache
def single(pile):
    return z3.And(*[count >= 0 for count in flat(pile)], pile.size == 1)


# This maps each class of move to the specification's actions that it can stand for.
ACTIONS_OF = {
    Deal: [do.deal],
    Draw: [do.draw],
    Play: [do.lead, do.follow],
    PlaySpecial: [do.choose],
    Pass: [do.choose],
    RollOff: [do.opening_roll, do.contest],
    Roll: [do.age_roll],
    DrawSpecial: [do.draw_special],
    Forfeit: [do.forfeit],
}
# Each class's constructor guarantees these facts about a move, which is `M` here.
WELL_FORMED = {
    Deal: single(M.card),
    Draw: single(M.card),
    Play: z3.And(single(M.card), among(M.claim, spec.OLDER, spec.YOUNGER)),
    PlaySpecial: single(M.special),
    Pass: same(M.special, spec.NO_SPECIALS),
    RollOff: z3.And(
        between(1, M.pips, spec.FACES), between(1, M.pips_b, spec.FACES), M.pips != M.pips_b
    ),
    Roll: between(1, M.pips, spec.FACES),
    DrawSpecial: single(M.special),
    Forfeit: among(M.player, A, B),
}


def arguments_of(move):
    """Convert a real move to the specification's form."""
    match move:
        case Deal(card) | Draw(card):
            return spec.Move(card=BY_AGE.pile_of((card,)))
        case Play(card, claim):
            return spec.Move(card=BY_AGE.pile_of((card,)), claim=getattr(spec, claim.name))
        case PlaySpecial(special) | DrawSpecial(special):
            return spec.Move(special=BY_KIND.pile_of((special,)))
        case RollOff(a, b):
            return spec.Move(pips=a, pips_b=b)
        case Roll(pips):
            return spec.Move(pips=pips)
        case Forfeit(player, timeout):
            return spec.Move(player=int(player), timeout=timeout)
    return spec.Move()


def with_values(terms, variables, values):
    """Substitute the values for the corresponding variables in each term."""
    pairs = zip(flat(variables), flat(values), strict=True)
    changes = [(x, y) for x, y in pairs if x.decl().kind() == z3.Z3_OP_UNINTERPRETED]
    bundle = z3.Function("bundle", *[term.sort() for term in terms], z3.BoolSort())
    return z3.substitute(bundle(*terms), changes).children()


@cache
def tickets_in(s):
    """Return a `Pile`, used here as a multiset of moves, that says how often each move appears in
    `table.tickets`, the list of legal moves.

    A player's legal action appears once. A draw appears once for each copy of its card in the pile
    that is drawn from.
    """
    if s is not S:
        return Pile(tuple(with_values(tickets_in(S).counts, S, s)))
    return Pile(tuple(map(_tickets_for, TICKETS.members)))


def _tickets_for(move):
    (count,) = with_values([_tickets_for_any(type(move))], M, arguments_of(move))
    return z3.simplify(count)


@cache
def _tickets_for_any(kind):
    steps = [(step_of(action, S), action in do.BY_CHANCE) for action in ACTIONS_OF[kind]]
    return z3.Sum([z3.If(step.guard, step.weight if lucky else 1, 0) for step, lucky in steps])
