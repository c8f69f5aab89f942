"""This module walks through a formula."""

from collections.abc import Iterator
from graphlib import TopologicalSorter

from .._formulas.terms import Term


def subterms(formula: Term) -> Iterator[tuple[Term, list[Term]]]:
    """Yield each term of the formula with its arguments, after all those arguments.

    A formula often uses one term in many places. We yield such a term only once, since the formula
    would be exponentially larger if it were written out in full.
    """
    found: dict[int, tuple[Term, list[Term]]] = {}
    order: TopologicalSorter[int] = TopologicalSorter()
    pending = [formula]
    while pending:
        term = pending.pop()
        if term.get_id() not in found:
            arguments = term.children()
            found[term.get_id()] = term, arguments
            order.add(term.get_id(), *(argument.get_id() for argument in arguments))
            pending += arguments
    return (found[key] for key in order.static_order())
