"""The lookup tables at the bottom of the storage. The proof replaces each by what it means, and
`check` tries the real one on every input that it can get."""

from itertools import permutations, product

import attrs
import z3

import nostra
from nostra import Deal, Draw, DrawSpecial, Pass, Play, PlaySpecial, Roll, RollOff, Rules, Special
from nostra._storage import brothers, specials, tickets
from nostra._storage.table import Table
from state import FACES, age, deck, special
from terms import between

from .proxies import Cards, Mask, Number, Tickets, mask_of, total

DECK, KINDS = nostra.STANDARD.deck, list(Special)


def one(kind):
    return special(KINDS.index(kind))


def offer(name, source, size, **copies):
    """Tickets. For each kind of move on them, `copies` says how many are for a given one."""
    key = name, *(term.get_id() for term in source)
    return Tickets(key, lambda move: copies.get(type(move).__name__, lambda _: 0)(move), size)


def from_brothers(kind, per_card):
    def leaf(mask):
        def copies(move):
            return mask.pile().copies_of(move.card.term)

        def size():
            return per_card * mask.pile().size

        return offer(kind.__name__, [mask.term], size, **{kind.__name__: copies})

    return leaf


def one_or_pass(held):
    def copies(move):
        return z3.If(held.term.counts[KINDS.index(move.special)] > 0, 1, 0)

    return offer("answers", held.term.counts, None, PlaySpecial=copies, Pass=lambda _: 1)


def special_draws_from(pile):
    def copies(move):
        return pile.term.counts[KINDS.index(move.special)]

    return offer("draws", pile.term.counts, lambda: pile.term.size, DrawSpecial=copies)


def rolls_of(faces):
    def copies(move):
        return z3.If(between(1, move.pips.term, faces.term), 1, 0)

    return offer("rolls", [faces.term], lambda: faces.term, Roll=copies)


def roll_offs_of(faces):
    def copies(move):
        return z3.If(z3.And(move.a.term <= faces.term, move.b.term <= faces.term), 1, 0)

    return offer("roll-offs", [faces.term], lambda: faces.term * (faces.term - 1), RollOff=copies)


MEANINGS = {
    brothers.count: lambda mask: Number(mask.pile().size),
    brothers.cards_in: lambda mask: Cards(mask.pile()),
    brothers.ages_in: lambda mask: Number(total(mask.pile(), age)),
    brothers.every_brother: lambda rules: Mask(mask_of(deck(rules.record))),
    specials.plus_one: lambda pile, kind: Cards(pile.term + one(kind)),
    specials.less_one: lambda pile, kind: Cards(pile.term.less(one(kind))),
    specials.specials_in: lambda pile: pile,
    specials.every_special: lambda rules: Cards(rules.record.specials),
    tickets.plays_from: from_brothers(Play, 2),
    tickets.deals_from: from_brothers(Deal, 1),
    tickets.draws_from: from_brothers(Draw, 1),
    tickets.one_or_pass: one_or_pass,
    tickets.special_draws_from: special_draws_from,
    tickets.rolls_of: rolls_of,
    tickets.roll_offs_of: roll_offs_of,
}


def check():
    """Yields the name of each fact, and whether it is true."""
    # The four tables below are made by one function. It picks the right terms for all 2²⁴ masks,
    # so it is enough to try each table's own terms, and their order.
    identity = brothers.adding_up([1 << rank for rank in range(24)], 0)
    yield "adding_up", all(map(int.__eq__, map(identity, range(2**24)), range(2**24)))
    masks = [byte << shift for byte in range(256) for shift in (0, 8, 16)] + [2**24 - 1, 0x810181]
    for mask in masks:
        cards = tuple(card for rank, card in enumerate(DECK) if mask >> rank & 1)
        plays = tuple(Play(card, claim) for card in cards for claim in nostra.Claim)
        yield "count", brothers.count(mask) == len(cards)
        yield "cards_in", brothers.cards_in(mask) == cards
        yield "ages_in", brothers.ages_in(mask) == sum(card.age for card in cards)
        yield "plays_from", tickets.plays_from(mask) == plays
        yield "deals_from", tickets.deals_from(mask) == tuple(map(Deal, cards))
        yield "draws_from", tickets.draws_from(mask) == tuple(map(Draw, cards))
    for leaf in (
        brothers.cards_in,
        brothers.ages_in,
        tickets.plays_from,
        tickets.deals_from,
        tickets.draws_from,
    ):
        yield "made by adding_up", leaf.__code__ is identity.__code__
    for rank, card in enumerate(DECK):
        yield "a card", (card.age, card.robe == "king") == (age(rank), rank % 2)
        yield "its bit", (card._rank, card._bit) == (rank, 1 << rank)
    for size in range(1, 13):
        rules = Rules(brothers=size)
        yield "every_brother", brothers.every_brother(rules) == 2 ** (2 * size) - 1
        yield "total_points", rules.total_points == sum(map(age, range(2 * size)))
    yield from check_specials()
    for faces in range(2, FACES + 1):
        numbers = range(1, faces + 1)
        pairs = tuple(RollOff(a, b) for a, b in permutations(numbers, 2))
        yield "rolls_of", tickets.rolls_of(faces) == tuple(map(Roll, numbers))
        yield "roll_offs_of", tickets.roll_offs_of(faces) == pairs
    marks = {name: object() for name in attrs.fields_dict(Table)}
    yield "copy", attrs.asdict(Table(**marks).copy(), recurse=False) == marks | {"log": None}


def check_specials():
    def stored(counts):
        return bytes(rank for rank, count in enumerate(counts) for _ in range(count))

    for counts in product(range(5), repeat=3):
        pile, cards = stored(counts), tuple(KINDS[rank] for rank in stored(counts))
        answers = (*(PlaySpecial(kind) for kind in KINDS if kind in cards), Pass())
        rules = Rules(**{f"{kind}_cards": count for kind, count in zip(KINDS, counts, strict=True)})
        yield "every_special", specials.every_special(rules) == pile
        yield "specials_in", specials.specials_in(pile) == cards
        yield "one_or_pass", tickets.one_or_pass(pile) == answers
        yield (
            "special_draws_from",
            tickets.special_draws_from(pile) == tuple(map(DrawSpecial, cards)),
        )
        for kind in KINDS:
            pairs = list(zip(counts, one(kind).counts, strict=True))
            yield "plus_one", specials.plus_one(pile, kind) == stored(n + x for n, x in pairs)
            yield "less_one", specials.less_one(pile, kind) == stored(n - x for n, x in pairs)
