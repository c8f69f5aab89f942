"""A world converts the specification's Z3 terms into the Python values that the package uses. For
example, it builds a `Table` from a state of the specification.

The world `Symbolic` builds these values from proxies, which are objects that wrap Z3 terms. The
world `Real` builds ordinary values for one concrete example.

We never convert the package's values back into terms. Instead, a contract builds the expected
value, and the module `comparing` compares it with the value that the code produced.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import attrs
import z3

import nostra
from nostra._formulas import events
from nostra._formulas import state as spec
from nostra._formulas.knowledge import observe
from nostra._formulas.terms import NOBODY, A, B, Pair, Pile, Record, Term, each, flat
from nostra._prover.obligations import M, S, holds_in
from nostra._storage.table import Table

from . import material
from .material import BY_AGE, BY_KIND, STORED, TICKETS, single, tickets_in
from .paths import FailedError, ImpossibleError, OutdatedError, UnfollowedError
from .proxies import HOST, Brother, Lot, Luck, Mask, Number, Perhaps, Proxy, Sorted, mask_of

PLAYER_FIELDS = (
    "viewer",
    "leader",
    "to_act",
    "turn",
    "drawer",
    "winner",
    "older",
    "player",
    "clinched",
)
# These fields hold an enum. For each field, this translates the specification's integers to the
# enum's members.
WORDS = dict.fromkeys(PLAYER_FIELDS, material.PLAYERS) | {
    "claim": material.CLAIMS,
    "claims": material.CLAIMS,
    "phase": material.PHASES,
    "verdict": material.VERDICTS,
    "reason": material.ENDINGS,
}
MASKS = "undealt", "of_a", "draw_piles", "hands", "won_piles", "known"
STORED_SPECIALS = "special_pile", "special_discard", "specials", "known_specials"


@dataclass(frozen=True, eq=False)
class Play(Record):
    card: Pile
    claim: Term


@cache
def stored(s):
    """Describe how a `Table` stores this state. Return a formula for each of the table's fields."""
    a, b = s.seats.a, s.seats.b
    return {
        "undealt": s.undealt,
        "of_a": a.draw_pile + a.hand + a.card + a.won,
        "draw_piles": a.draw_pile + b.draw_pile,
        "hands": a.hand + b.hand,
        "won_piles": a.won + b.won,
        "known": a.known_cards + b.known_cards,
        "special_pile": s.special_pile,
        "special_discard": s.special_discard,
        "specials": Pair(a.specials, b.specials),
        "known_specials": Pair(a.known_specials, b.known_specials),
        "plays": each(lambda player: Play(s.seats[player].card, s.seats[player].claim)),
        "played_specials": Pair(a.special, b.special),
        "phase": s.phase,
        "turn": z3.If(z3.Or(s.to_act == B, s.drawer == B), B, A),
        "to_act": s.to_act,
        "round": s.round,
        "leader": s.leader,
        "result": spec.result(s),
        "tickets": s,
    }


observed, heard = cache(observe), cache(events.heard)


@dataclass(frozen=True, eq=False)
class Later:
    """This is a lazy field. Its value is built only when the code reads it, so that unread fields
    add no paths."""

    make: Callable
    term: object

    def value(self):
        if isinstance(self.term, Pair):
            return self.make(self.term.a), self.make(self.term.b)
        return self.make(self.term)


@dataclass(frozen=True, eq=False)
class Duty:
    """A duty is a formula that Z3 must prove for one run of the code."""

    name: str
    claim: Term
    # These values are for the failure report. For a comparison, the tuple holds the actual and the
    # expected value. If an error stopped the proof, it holds that error. Otherwise it is empty.
    values: tuple
    # These are the package's source lines that had been executed when this proof obligation was
    # recorded.
    lines: tuple
    arguments: dict  # These are the arguments of the function call whose contract we are proving.


class World:
    """This base class has what the symbolic and the real world have in common."""

    def __init__(self):
        self.duties = []
        self.known = {holds_in(S).get_id(): holds_in(S)}
        # Some fields of the objects that we build are computed only when the code reads them. This
        # maps the `id()` of each such object to a pair: the object, and those fields by name.
        self.later = {}
        # These are candidate piles from the specification. `find_pile` searches them for one that
        # holds the same brothers as a given bit mask.
        self.likely = []
        # These are the inner calls that we expect the code to make. For each of them we use the
        # called function's contract instead of running that function.
        self.to_make = []
        self.written_to, self.arguments = [], {}
        # This lists the source lines that have been executed in the packages named by
        # `contracts.CORE`, each as a file name and a line number.
        self.lines = []
        self.makers = {name: partial(self.word, words) for name, words in WORDS.items()}
        self.makers |= {"card": self.card, "cards": self.card, "special": self.special}
        self.makers |= {"result": self.result, "seats": self.seat_view}
        self.rules = self.house_rules(S.rules)

    def require(self, name, claim, values=()):
        if claim is not True and (claim is False or claim.get_id() not in self.known):
            self.duties.append(Duty(name, claim, values, tuple(self.lines), self.arguments))
        if claim is False:
            raise FailedError

    def know(self, *claims):
        """Accept these claims as proved elsewhere, so that they are not sent to the solver."""
        self.known |= {claim.get_id(): claim for claim in claims}

    def try_early(self, claim):
        """Try to prove a claim now, to avoid proving it again on each path that branches off
        later."""

    # These methods build simple values.

    def word(self, words, term):
        return words[self.integer(term)]

    def player(self, term):
        return self.word(material.PLAYERS, term)

    def plain(self, term):
        if isinstance(term, Pile):
            return self.sorted(BY_AGE if len(term.counts) == spec.BROTHERS else BY_KIND, term)
        return self.truth(term) if isinstance(term, bool) or z3.is_bool(term) else self.number(term)

    def card(self, pile):
        if not self.truth(pile.size > 0):
            return None
        self.require("a single brother", single(pile))
        return self.brother(pile)

    def special(self, pile):
        for kind, count in zip(material.KINDS, pile.counts, strict=True):
            if self.truth(count > 0):
                self.require("a single special", single(pile))
                return kind
        return None

    def stored_specials(self, pile):
        return self.sorted(STORED, pile)

    def tickets(self, s):
        return self.sorted(TICKETS, tickets_in(s))

    def field(self, name, term):
        """Wrap `term` as the value of a field in a view, an event or a move. The Python value is
        built only when the code reads that field, and `name` determines which type it gets."""
        return Later(self.makers.get(name, self.plain), term)

    def fields(self, terms):
        return {name: self.field(name, term) for name, term in terms.items()}

    def value(self, name, term):
        return self.field(name, term).value()

    # These methods build records. They bypass the package's converters, so a field holds exactly
    # what we put there.

    def whole(self, kind, **fields):
        if strangers := set(fields) ^ set(attrs.fields_dict(kind)):
            raise OutdatedError(f"{kind.__name__} and the proof differ in {sorted(strangers)}")
        record = object.__new__(kind)
        for name, field in fields.items():
            if field is not HIDDEN:
                object.__setattr__(record, name, field.value() if type(field) is Later else field)
        return record

    def house_rules(self, rules):
        # Most house rules have the same name in the specification. `RENAMED_RULES` lists the
        # exceptions.
        terms = {name: term for name, term in vars(rules).items() if name not in RENAMED_RULES}
        terms |= {
            f"{kind}_cards": rules.specials.counts[n] for n, kind in material.SPECIALS.items()
        }
        return self.record(
            nostra.Rules,
            **{name: Later(self.plain, term) for name, term in terms.items()},
            special_window=Later(self.special_window, rules.sealed),
            dead_heat=Later(self.dead_heat, rules.printed_age),
            max_rounds=Later(self.round_limit, rules.max_rounds),
        )

    def special_window(self, is_sealed):
        return nostra.SpecialWindow("sealed" if self.truth(is_sealed) else "open")

    def dead_heat(self, by_printed_age):
        return nostra.DeadHeat("printed_age" if self.truth(by_printed_age) else "both_wrong")

    def round_limit(self, rounds):
        return self.number(rounds) if self.truth(rounds != 0) else None

    def result(self, result):
        if self.truth(result.reason == spec.NONE):
            return None
        return self.whole(nostra.Result, **self.fields(vars(result)))

    def move(self, kind, m=M):
        terms = vars(m) | {"a": m.pips, "b": m.pips_b}
        values = {name: self.value(name, terms[name]) for name in attrs.fields_dict(kind)}
        is_real = not any(type(value) in (Number, Brother) for value in values.values())
        # Moves are interned, so equal moves must be the same object. If no field is symbolic, we
        # therefore call the move's constructor, which returns that shared object.
        return kind(**values) if is_real else self.whole(kind, **values)

    def play(self, play):
        return None if self.truth(play.claim == spec.NONE) else self.move(nostra.Play, _move(play))

    def event(self, event, viewer=HOST):
        facts = event.facts if viewer == HOST else heard(event, viewer)
        return self.whole(getattr(nostra, event.name), **self.fields(facts))

    def seat_view(self, seat):
        return self.record(nostra.SeatView, **self.fields(vars(seat)))

    def view(self, s, viewer):
        fields = self.fields(vars(observed(s, viewer)))
        actions = Later(self.actions, _Asked(s, viewer))
        return self.record(nostra.View, **fields, rules=self.rules, legal_actions=actions)

    def actions(self, asked):
        is_to_act = asked.viewer != NOBODY and self.truth(asked.s.to_act == asked.viewer)
        return self.tickets(asked.s) if is_to_act else ()

    def table(self, s, hiding=()):
        """Build the table of a state. The proof fails if the code reads a field that is listed in
        `hiding`."""
        self.likely[:0] = piles_in(s)
        makers = dict.fromkeys(MASKS, self.mask)
        makers |= dict.fromkeys(STORED_SPECIALS, self.stored_specials)
        makers |= {"plays": self.play, "played_specials": self.special, "tickets": self.tickets}
        fields = {
            name: Later(makers[name], term) if name in makers else self.field(name, term)
            for name, term in stored(s).items()
        }
        fields |= {"rules": self.rules, "log": None} | dict.fromkeys(hiding, HIDDEN)
        return self.record(Table, **fields)

    def state(self, s):
        self.require("the invariant", holds_in(s))
        self.require("a move that is complete", s.phase != spec.VERDICT)
        return self.whole(nostra.State, _table=self.table(s))


HIDDEN = object()
RENAMED_RULES = "sealed", "printed_age", "max_rounds", "specials"


@dataclass(frozen=True, eq=False)
class _Asked(Record):
    s: spec.State
    viewer: int


def _move(play):
    return spec.Move(card=play.card, claim=play.claim)


@cache
def piles_in(s):
    own = ("hand", "draw_pile", "won", "known_cards")
    piles = [getattr(seat, name) for name in own for seat in (s.seats.a, s.seats.b)]
    return [*piles, s.undealt, stored(s)["hands"], stored(s)["draw_piles"]]


class Symbolic(World):
    mask = staticmethod(lambda pile: Mask(mask_of(pile)))
    brother, sorted, luck, lot = Brother, Sorted, Luck, Lot

    def __init__(self, explorer):
        self.explorer, self.truth = explorer, explorer.branch
        super().__init__()

    def assume(self, claim):
        self.explorer.assume(claim)
        self.know(claim)

    def try_early(self, claim):
        if self.explorer.counterexample(claim) is None:
            self.know(claim)

    def integer(self, term):
        return term if isinstance(term, int) else self.explorer.value_of(term)

    def number(self, term):
        return term if isinstance(term, int) else Number(term)

    def told(self, events, viewer=HOST):
        return [Perhaps(event, viewer) for event in events]

    def record(self, kind, **fields):
        later = {name: field for name, field in fields.items() if type(field) is Later}
        record = self.whole(kind, **fields | dict.fromkeys(later, HIDDEN))
        self.put_off(record, later)
        return record

    def put_off(self, record, later):
        object.__setattr__(record, "__class__", _lazy(kind_of(record)))
        self.later[id(record)] = record, later

    def pile_of(self, mask):
        return self.explorer.decide(mask, self.find_pile)

    def find_pile(self, mask):
        """Return a pile that holds the same brothers as the bit mask.

        Counting the brothers in a mask, or adding up their ages, gives a sum with one term for each
        card. The solver is bad at proving that such a sum equals the specification's sum. So we
        look for a pile that the specification already uses, and prove card by card that it matches
        the mask. The code and the specification then use the same sum.
        """
        explorer = self.explorer
        likely = sorted(self.likely, key=lambda pile: (mask.get_id(), pile) not in _FOUND)
        claims = {pile: _holds(mask, pile) for pile in likely}
        for pile, claim in claims.items():
            if explorer.is_known(claim):
                return pile
        for pile, claim in claims.items():
            if explorer.holds_in_example(claim) and explorer.counterexample(claim) is None:
                _FOUND.add((mask.get_id(), pile))
                return pile
        if explorer.counterexample(z3.ULT(mask, 2**spec.BROTHERS)) is not None:
            raise UnfollowedError("a mask has bits that are no brother's")
        bits = [z3.Extract(card, card, mask) == 1 for card in range(spec.BROTHERS)]
        return Pile(tuple(z3.If(bit, 1, 0) for bit in bits))


_HOLDS, _FOUND = {}, set()


def _holds(mask, pile):
    if (key := (mask.get_id(), pile)) not in _HOLDS:
        _HOLDS[key] = z3.And(mask == mask_of(pile), _is_a_set(pile)), mask
    return _HOLDS[key][0]


@cache
def _is_a_set(pile):
    return z3.And([z3.And(count >= 0, count <= 1) for count in flat(pile)])


@cache
def _lazy(kind):
    class Lazy(kind):
        __slots__ = ()
        stands_for = kind

        def __getattr__(self, name):
            _, later = Proxy.world.later[id(self)]
            if name not in later:
                raise UnfollowedError(f"it reads {name}, which may hold anything here")
            return later[name].value()

        def __setattr__(self, name, value):
            Proxy.world.written_to.append(self)
            super().__setattr__(name, value)

    return Lazy


def kind_of(value):
    return getattr(type(value), "stands_for", type(value))


class Real(World):
    record = World.whole

    def __init__(self, model):
        self.model, self.values = model, {}
        super().__init__()

    def assume(self, claim):
        self.require("what the example was chosen for", claim)

    def number(self, term):
        if not z3.is_expr(term):
            return term
        if (key := term.get_id()) not in self.values:
            self.values[key] = self.model.eval(term, model_completion=True).py_value(), term
        return self.values[key][0]

    truth = integer = number

    def mask(self, pile):
        return self.number(mask_of(pile))

    def brother(self, pile):
        return material.DECK[self.mask(pile).bit_length() - 1]

    def sorted(self, order, pile):
        if pile not in self.values:
            self.values[pile] = [self.number(count) for count in pile.counts]
        return order.filled(self.values[pile])

    def told(self, events, viewer=HOST):
        return [self.event(event, viewer) for event in events if self.truth(event.when)]

    def luck(self, tickets, move):
        line = self.sorted(TICKETS, tickets)
        return (line.index(move) + 0.5) / len(line)

    def lot(self, tickets, move):
        line = self.sorted(TICKETS, tickets)
        return line.index(move) + 2**200 * len(line)


class Borrowed(Real):
    """This world's example is from a real game, so it may not meet a contract's precondition."""

    def assume(self, claim):
        if not self.truth(claim):
            raise ImpossibleError
