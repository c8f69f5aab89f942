"""This module models the functions that the proof cannot execute symbolically.

The proof runs the code on proxies, which hold a Z3 term in place of a real value. Lookup tables,
caches and Python's built-ins cannot handle proxies, and we call such functions *leaves*. Each leaf
gets a *meaning*, which is a formula that replaces it whenever an argument is a proxy.

The module `trials` tests that the package's tables and caches agree with their meanings. We trust
Python's built-ins without testing them. We also trust `shown`, which only formats a number.
"""

import operator
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import attrs
import z3

import nostra
from nostra import Deal, Draw, DrawSpecial, Pass, Play, PlaySpecial, Roll, RollOff
from nostra._api import transitions
from nostra._formulas import state as spec
from nostra._formulas.terms import Pile, between
from nostra._game import history, seeds
from nostra._rulebook import knowledge
from nostra._storage import brothers, shared, specials, tickets
from nostra._values import checks

from .contracts import Call, contract
from .material import BY_AGE, BY_KIND, DECK, KINDS, PLAYERS, STORED, TICKETS, tickets_in
from .paths import UnfollowedError
from .proxies import Mask, Members, Number, Proxy, Run, Sorted, total

MEANINGS = {}


def means(function):
    def register(meaning):
        MEANINGS[function] = meaning
        return meaning

    return register


def has_proxy(value):
    if type(value) in (tuple, list):
        return any(map(has_proxy, value))
    if isinstance(value, Proxy):
        return True
    return isinstance(value, nostra.Move) and has_proxy(attrs.astuple(value, recurse=False))


def stand_in(function):
    def instead(*arguments):
        return (MEANINGS[function] if has_proxy(arguments) else function)(*arguments)

    return instead


# These lookup tables take a bit mask of brothers. Those in `SUMS` count the brothers or add their
# ages. Those in `LINES` list the cards, or the moves with those cards.

SUMS = {brothers.count: lambda card: 1, brothers.ages_in: spec.age}
LINES = {
    brothers.cards_in: (BY_AGE, lambda card: [DECK[card]]),
    tickets.plays_from: (TICKETS, lambda card: [Play(DECK[card], claim) for claim in nostra.Claim]),
    tickets.deals_from: (TICKETS, lambda card: [Deal(DECK[card])]),
    tickets.draws_from: (TICKETS, lambda card: [Draw(DECK[card])]),
}


def pile_of(mask):
    return Proxy.world.pile_of(mask.term) if type(mask) is Mask else mask.refuse()


@cache
def lined_up(table, pile):
    order, items = LINES[table]
    counts = {item: count for card, count in enumerate(pile.counts) for item in items(card)}
    return line(order, counts)


def line(order, counts):
    return Sorted(order, Pile(tuple(counts.get(member, 0) for member in order.members)))


for table, term in SUMS.items():
    means(table)(lambda mask, term=term: Number(total(pile_of(mask), term)))
for table in LINES:
    means(table)(lambda mask, table=table: lined_up(table, pile_of(mask)))


# The argument of these lookup tables is a pile of specials, or the die's number of faces. The proof
# checks that each call uses one of the inputs listed here.

COPIES, DIE_FACES = range(5), range(2, spec.FACES + 1)
PILES = [STORED.filled(counts) for counts in product(COPIES, repeat=spec.KINDS)]
INPUTS = {
    specials.plus_one: (PILES, KINDS),
    specials.less_one: (PILES, KINDS),
    specials.specials_in: (PILES,),
    tickets.one_or_pass: (PILES,),
    tickets.special_draws_from: (PILES,),
    tickets.rolls_of: (DIE_FACES,),
    tickets.roll_offs_of: (DIE_FACES,),
}


def tried(term, values):
    Proxy.world.require("an input that was tried", between(values[0], term, values[-1]))
    return term


def held_in(stored):
    if type(stored) is not Sorted or stored.order is not STORED:
        raise UnfollowedError("these are no stored specials")
    for count in stored.term.counts:
        tried(count, COPIES)
    return stored.term


def one(kind):
    if type(kind) is not nostra.Special:
        raise UnfollowedError("this is no special")
    return BY_KIND.pile_of((kind,))


@means(specials.plus_one)
def plus_one(stored, kind):
    return Sorted(STORED, held_in(stored) + one(kind))


@means(specials.less_one)
def less_one(stored, kind):
    is_run = type(kind) is Members and kind.order is BY_KIND
    return Sorted(STORED, held_in(stored).less(kind.term if is_run else one(kind)))


@means(specials.specials_in)
def specials_in(stored):
    return Sorted(BY_KIND, held_in(stored))


@means(tickets.one_or_pass)
def one_or_pass(stored):
    held = zip(KINDS, held_in(stored).counts, strict=True)
    return line(TICKETS, {PlaySpecial(kind): z3.If(n > 0, 1, 0) for kind, n in held} | {Pass(): 1})


@means(tickets.special_draws_from)
def special_draws_from(stored):
    return line(TICKETS, dict(zip(map(DrawSpecial, KINDS), held_in(stored).counts, strict=True)))


def on_the_die(kind, faces):
    most = tried(faces.term, DIE_FACES)
    moves = [move for move in TICKETS.members if type(move) is kind]
    return line(TICKETS, {move: z3.If(max(attrs.astuple(move)) <= most, 1, 0) for move in moves})


means(tickets.rolls_of)(lambda faces: on_the_die(Roll, faces))
means(tickets.roll_offs_of)(lambda faces: on_the_die(RollOff, faces))


# A cached event means the same as a newly built one.

for kind, cached in shared.SHARED_EVENTS.items():
    means(cached)(kind)


@means(knowledge.seen_by)
def seen_by(viewer, event):
    """Replace `knowledge.seen_by` during the proof.

    `event` is a `Run`, which is a placeholder for unknown events, so we only record on it which
    viewer the events were filtered for. The contract of `seen_by` proves separately that the real
    function filters each event correctly.
    """
    if not isinstance(event, Run):
        raise UnfollowedError("this is no event")
    (number,) = [number for number, player in PLAYERS.items() if player is viewer]
    return event.heard_by(number)


def real_events(player, card=DECK[0], special=KINDS[0], claim="older"):
    result = nostra.Result(player, (0, 0), "forfeit")
    pair, nothing = (card, DECK[1]), ((), ())
    return [
        *(
            nostra.Dealt(),
            nostra.RolledOff("contest", (2, 1), player),
            nostra.RoundStarted(1, player),
        ),
        *(
            nostra.CardDrawn(player, card),
            nostra.CardPlayed(player, claim, card),
            nostra.Revealed(pair),
        ),
        *(nostra.SpecialDrawn(player, special), nostra.SpecialPlayed(player, special)),
        *(nostra.SpecialReturned(player, special), nostra.Passed(player), nostra.Swapped(player)),
        nostra.AgeChanged(player, special, 1, 2),
        nostra.RoundEnded(
            1, "both_wrong", None, pair, (claim, claim), (1, 1), None, nothing, nothing, (0, 0)
        ),
        nostra.GameEnded(result),
    ]


# This stands for any list of events. It has 1,000 placeholders, so that code which drops part of
# the list gives a different result. It also has a real event of each kind.
LATEST = [Run(f"latest events, part {number}") for number in range(1000)]
LATEST += [event for player in nostra.Player for event in real_events(player)]


@contract("tried", history.History.events_since)
def events_since(w, s, past, event_count, skipped):
    w.given(between(0, skipped, event_count))
    return Call({"self": past, "skipped": w.number(skipped)}, returns=list(LATEST))


@contract("tried", seeds.lot)
def lot(w, s, seed, place, move):
    """`seeds.lot` hashes the seed and the move count to choose a draw or a roll. We assume nothing
    about the hash, so this contract allows it to select any legal move."""
    arguments = {"seed": w.number(seed), "moves_so_far": w.number(place)}
    return Call(arguments, returns=w.lot(tickets_in(s), move))


# The following functions are symbolic replacements for the package's helpers that check arguments
# and build error messages.


@means(checks.member)
def member(name, run, kind):
    return run if type(run) is Members and type(run.order.members[0]) is kind else run.refuse()


@means(transitions.refusal)
def refusal(reason, table, move):
    """Return the `IllegalMoveError` without formatting a message. In place of the message, the
    error holds a tuple of the phase, the player to act and the move."""
    return nostra.IllegalMoveError((table.phase, table.to_act, move), reason)


means(checks.shown)(lambda number: "a number")


# The following functions replace Python's built-ins whenever an argument is symbolic.

means(operator.index)(lambda number: number if type(number) is Number else number.refuse())


def size_of(items):
    return sum(item.size if isinstance(item, Run) else 1 for item in items)


@means(len)
def length(items):
    return Proxy.world.number(items.term.size if type(items) is Sorted else size_of(items))


@means(Counter)
@attrs.frozen
class Tally:
    counted: Sorted

    def items(self):
        return [(member, Copies(member)) for member in self.counted] if self.counted else []

    def total(self):
        return length(self.counted)


class Copies(Run):
    """This is a symbolic stand-in for the counts that a `Counter` of the pile would hold: for each
    distinct item, how many copies of it the pile has."""

    key = property(lambda self: (Copies, self.name.key))


@means(Fraction)
@attrs.frozen
class Share:
    copies: Copies
    out_of: Number


def odds_of(line, out_of):
    """Return each distinct move in `line`, paired with its probability. The probability is the
    number of times that the move occurs in `line`, divided by `out_of`."""
    if type(line) is Sorted:
        return tuple((moves, Share(Copies(moves), out_of)) for moves in line)
    return tuple((move, Fraction(line.count(move), out_of)) for move in dict.fromkeys(line))
