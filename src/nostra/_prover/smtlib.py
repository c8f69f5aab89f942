"""This module writes a proof obligation in SMT-LIB 2, the standard input language of solvers."""

from z3 import (
    Ast,
    BoolVal,
    Z3_benchmark_to_smtlib_string,
    is_add,
    is_and,
    is_int_value,
    is_mul,
    is_or,
    substitute,
)

from .._formulas.terms import Term
from .obligations import Obligation
from .subterms import subterms


def as_smtlib(obligation: Obligation) -> str:
    """Return a script that asks the obligation's question, and states the expected answer."""
    question = _in_standard_form(obligation.question)
    logic = "QF_LIA" if _is_linear(question) else "QF_NIA"
    status = "sat" if obligation.possible else "unsat"
    no_assumptions = (Ast * 0)()
    script: str = Z3_benchmark_to_smtlib_string(
        question.ctx_ref(), str(obligation), logic, status, "", 0, no_assumptions, question.as_ast()
    )
    return script


def _in_standard_form(formula: Term) -> Term:
    """Remove each `and`, `or` and `+` that has fewer than two arguments, which SMT-LIB forbids.

    Z3's `simplify` would do that too. But it would also do a part of the proof, which the other
    solver is meant to check.
    """
    replacements = [
        (term, arguments[0] if arguments else BoolVal(is_and(term)))
        for term, arguments in subterms(formula)
        if len(arguments) < 2 and (is_and(term) or is_or(term) or is_add(term))
    ]
    # One such term can lie inside another, so we replace the outer ones first.
    for replacement in reversed(replacements):
        formula = substitute(formula, replacement)
    return formula


def _is_linear(formula: Term) -> bool:
    """Say whether the formula never multiplies two unknown numbers."""
    products = (factors for term, factors in subterms(formula) if is_mul(term))
    return all(any(map(is_int_value, factors)) for factors in products)
