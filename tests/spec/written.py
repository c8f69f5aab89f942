"""The package's values, real or proxies, written as the specification's numbers."""

from dataclasses import fields
from enum import StrEnum
from functools import cache

import attrs
import z3

import nostra
from counterexample import CARDS, CLAIMS, ENDINGS, PHASES, SPECIALS, VERDICTS
from state import BROTHERS
from terms import NOBODY, Pair, Pile, Record, flat

from .proxies import Proxy

PLAYERS = {"viewer", "leader", "to_act", "drawer", "winner", "clinched", "older", "player"}
WORDS = {
    nostra.Claim: CLAIMS,
    nostra.Phase: PHASES,
    nostra.EndReason: ENDINGS,
    nostra.Verdict: VERDICTS,
}
# A view passes these on from the table, and they are compared with the table's.
PASSED_ON = {"rules", "legal_actions"}

terms_of = cache(flat)


def written(value, shape, name=""):
    """The value as a flat list that lines up with `flat(shape)`."""
    if isinstance(shape, Pile):
        if isinstance(value, Proxy):
            return terms_of(value.term)
        cards = value if isinstance(value, tuple) else () if value is None else (value,)
        return counted(cards, shape)
    if isinstance(shape, Pair):
        a, b = (None, None) if value is None else value
        return [*written(a, shape.a, name), *written(b, shape.b, name)]
    if isinstance(shape, Record):
        return written_fields(
            value, {field.name: getattr(shape, field.name) for field in fields(shape)}
        )
    if value is None:
        return [NOBODY if name in PLAYERS else 0]
    if isinstance(value, StrEnum):
        return [WORDS[type(value)].index(value)]
    return [value.term if isinstance(value, Proxy) else int(value)]


def written_fields(value, shapes):
    if value is not None and (
        strangers := (set(attrs.fields_dict(type(value))) - PASSED_ON) ^ set(shapes)
    ):
        raise TypeError(f"{type(value).__name__} and the specification differ in {strangers}")
    return [
        number
        for name, shape in shapes.items()
        for number in written(None if value is None else getattr(value, name), shape, name)
    ]


def counted(cards, shape):
    if cards and isinstance(cards[0], Proxy):
        return terms_of(sum((card.term for card in cards[1:]), cards[0].term))
    names, tokens = CARDS if len(shape.counts) == BROTHERS else SPECIALS, list(map(str, cards))
    if tokens != sorted(tokens, key=names.index):
        raise ValueError(f"{tokens} is not sorted")
    return [tokens.count(name) for name in names]


def equal(numbers, terms):
    """That the two lists are equal, as one term."""
    pairs = zip(numbers, terms, strict=True)
    differing = ((x, y) for x, y in pairs if not (z3.is_expr(x) and x.eq(y)))
    return z3.And(
        [y == (bool(x) if z3.is_bool(y) and not z3.is_expr(x) else x) for x, y in differing]
    )


def agrees(value, shape, name=""):
    return equal(written(value, shape, name), flat(shape) if z3.is_expr(shape) else terms_of(shape))
