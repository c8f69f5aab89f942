"""A state of the specification as a table: once made of proxies, and once real.

Each part of the proof runs in both. The real run takes an example of the symbolic run's path, and
catches code that behaves otherwise on a proxy, as `is` and `type` would.
"""

import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

import attrs
import z3

import nostra
import state as spec
from nostra._rulebook.legal import open_moves
from nostra._storage.table import Table
from obligations import M, S
from terms import Pair, Pile, Record, Term, each, flat

from .leaves import MEANINGS
from .paths import branch, choose
from .proxies import Brother, Cards, Lazy, Mask, Number, mask_of, total
from .written import agrees

PLAYERS, CLAIMS = [*nostra.Player, None], [None, *nostra.Claim]
MASKS = ["undealt", "of_a", "draw_piles", "hands", "won_piles", "known"]
TURN = {"phase", "turn", "to_act"}


@dataclass(frozen=True, eq=False)
class Play(Record):
    card: Pile
    claim: Term


@cache
def stored(s):
    """What each field of a table holds in this state."""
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
        "turn": z3.If(z3.Or(s.to_act == 1, s.drawer == 1), 1, 0),
        "to_act": s.to_act,
        "round": s.round,
        "leader": s.leader,
        "result": spec.result(s),
    }


class World:
    """Makes the package's values from terms. What the two worlds do alike is here."""

    def __init__(self):
        self.duties = []  # What else must hold on this path.

    def special(self, pile):
        kinds = zip(nostra.Special, pile.counts, strict=True)
        return next((kind for kind, count in kinds if self.truth(count > 0)), None)

    def play(self, seat):
        claim = self.choose(seat.claim, CLAIMS)
        return claim and self.move(nostra.Play, card=self.card(seat.card), claim=claim)

    def rule_makers(self):
        r, window, heat = S.rules, list(nostra.SpecialWindow), list(nostra.DeadHeat)
        makers = {
            "special_window": lambda: window[self.truth(r.sealed)],
            "dead_heat": lambda: heat[self.truth(r.printed_age)],
            "max_rounds": lambda: (
                self.number(r.max_rounds) if self.truth(r.max_rounds > 0) else None
            ),
        }
        for kind, count in zip(nostra.Special, r.specials.counts, strict=True):
            makers[f"{kind}_cards"] = lambda count=count: self.number(count)
        # Every other rule has the same name in the specification.
        for name in attrs.fields_dict(nostra.Rules).keys() - makers.keys():
            term = getattr(r, name)
            makers[name] = lambda t=term: self.truth(t) if z3.is_bool(t) else self.number(t)
        return makers

    def makers(self):
        fields, seats = stored(S), (S.seats.a, S.seats.b)

        def result():
            if reason := self.choose(S.ending, [None, *nostra.EndReason]):
                scores = tuple(self.number(seat.score) for seat in seats)
                winner = self.choose(S.winner, PLAYERS)
                return nostra.Result(winner, scores, reason, self.truth(S.timed_out))
            return None

        return {
            **{name: lambda name=name: self.mask(fields[name]) for name in MASKS},
            **{
                n: lambda n=n: self.choose(fields[n], PLAYERS) for n in ("turn", "to_act", "leader")
            },
            "rules": lambda: self.rules,
            "special_pile": lambda: self.specials(S.special_pile),
            "special_discard": lambda: self.specials(S.special_discard),
            "specials": lambda: tuple(self.specials(seat.specials) for seat in seats),
            "known_specials": lambda: tuple(self.specials(seat.known_specials) for seat in seats),
            "plays": lambda: tuple(map(self.play, seats)),
            "played_specials": lambda: tuple(self.special(seat.special) for seat in seats),
            "phase": lambda: self.choose(S.phase, [*nostra.Phase, None]),
            "round": lambda: self.number(S.round),
            "result": result,
        }

    def any_move(self, kind):
        """The move of this kind whose arguments are `M`."""
        makers = {
            "card": lambda: self.card(M.card),
            "claim": lambda: self.choose(M.claim, CLAIMS),
            "special": lambda: self.special(M.special),
            "player": lambda: self.choose(M.player, PLAYERS),
            "timeout": lambda: self.truth(M.timeout),
            **dict.fromkeys(["pips", "a"], lambda: self.number(M.pips)),
            "b": lambda: self.number(M.pips_b),
        }
        return self.move(kind, **{name: makers[name]() for name in attrs.fields_dict(kind)})

    def is_table_of(self, table, s, but=()):
        """That the table holds the state."""
        before, now = stored(S), self.written_to(table)
        claims = [z3.BoolVal(now.get("rules", self.rules) is self.rules)]
        for name, right in stored(s).items():
            if name in but:
                continue
            if name not in now:
                claims.append(unchanged(before[name], right) if name in table.makers else False)
            elif name in MASKS:
                claims.append(mask_of(right) == getattr(now[name], "term", now[name]))
            else:
                claims.append(agrees(opened(now[name]), right, name))
        return z3.And(claims)


def opened(value):
    """Real specials are stored as bytes."""
    if isinstance(value, bytes):
        return tuple(list(nostra.Special)[rank] for rank in value)
    return tuple(map(opened, value)) if isinstance(value, tuple) else value


def unchanged(before, after):
    pairs = () if before is after else zip(flat(before), flat(after), strict=True)
    return z3.And([x == y for x, y in pairs if not x.eq(y)])


class Symbolic(World):
    truth, choose = staticmethod(branch), staticmethod(choose)
    number, card, specials = Number, Brother, Cards
    # The table's own verbs, on fields that are read lazily.
    LazyTable = type(
        "LazyTable",
        (Lazy,),
        {n: f for n, f in vars(Table).items() if type(f) is type(opened) and n[:2] != "__"},
    )

    def __init__(self):
        super().__init__()
        self.rules = Lazy(
            **self.rule_makers(),
            total_points=lambda: Number(total(deck(), spec.age)),
            record=lambda: S.rules,
        )

    def mask(self, pile):
        return Mask(mask_of(pile))

    def move(self, kind, **arguments):
        move = object.__new__(kind)  # Its converters would refuse a proxy.
        for name, value in arguments.items():
            object.__setattr__(move, name, value)
        return move

    def table(self, unreadable=()):
        makers = {name: make for name, make in self.makers().items() if name not in unreadable}
        table = self.LazyTable(**makers, tickets=lambda: open_moves(self.LazyTable(**makers)))
        table.log = []
        return table

    def written_to(self, table):
        return attrs.asdict(table, recurse=False) if isinstance(table, Table) else vars(table)

    @staticmethod
    @contextmanager
    def installed():
        """Put each leaf's meaning wherever the core has imported the leaf."""
        core = [
            m
            for name, m in sys.modules.items()
            if name.startswith(("nostra._rulebook.", "nostra._storage.table"))
        ]
        meanings = {id(leaf): meaning for leaf, meaning in MEANINGS.items()}
        with ExitStack() as stack:
            for module in core:
                changed = {n: meanings[id(v)] for n, v in vars(module).items() if id(v) in meanings}
                changed["len"] = lambda x: Number(x.term.size) if isinstance(x, Cards) else len(x)
                stack.enter_context(patch.dict(vars(module), changed, SHARED_EVENTS={}))
            yield


@cache
def deck():
    return spec.deck(S.rules)


class Real(World):
    def __init__(self, model):
        super().__init__()
        self.model = model
        self.rules = nostra.Rules(**{name: make() for name, make in self.rule_makers().items()})

    def number(self, term):
        return self.model.eval(term, model_completion=True).py_value()

    truth = number

    def choose(self, term, values):
        return values[self.number(term)]

    def mask(self, pile):
        return self.number(mask_of(pile))

    def card(self, pile):
        return nostra.STANDARD.deck[self.mask(pile).bit_length() - 1]

    def specials(self, pile):
        return bytes(
            rank for rank, count in enumerate(pile.counts) for _ in range(self.number(count))
        )

    def move(self, kind, **arguments):
        return kind(**arguments)

    def table(self, unreadable=()):
        table = Table(**{name: make() for name, make in self.makers().items()}, log=[])
        table.tickets = open_moves(table)
        return table

    def written_to(self, table):
        return attrs.asdict(table, recurse=False)
