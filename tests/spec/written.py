"""The package's values, written as the specification's numbers."""

from dataclasses import fields
from enum import StrEnum

import attrs

import nostra
from nostra._formulas.state import BROTHERS
from nostra._formulas.terms import NOBODY, Pair, Pile, Record
from nostra._prover.counterexample import CARDS, CLAIMS, ENDINGS, PHASES, SPECIALS, VERDICTS

PLAYERS = {"viewer", "leader", "to_act", "drawer", "winner", "clinched", "older", "player"}
WORDS = {
    nostra.Claim: CLAIMS,
    nostra.Phase: PHASES,
    nostra.EndReason: ENDINGS,
    nostra.Verdict: VERDICTS,
}
# A view passes these on from the table, and they are compared with the table's.
PASSED_ON = {"rules", "legal_actions"}


def written(value, shape, name=""):
    """The value as a flat list that lines up with `flat(shape)`."""
    if isinstance(shape, Pile):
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
    return [int(value)]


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
    names, tokens = CARDS if len(shape.counts) == BROTHERS else SPECIALS, list(map(str, cards))
    if tokens != sorted(tokens, key=names.index):
        raise ValueError(f"{tokens} is not sorted")
    return [tokens.count(name) for name in names]
