"""This module tries to prove a user's claim, on top of the specification's invariant.

`nostra prove` shows that the invariant and the lemma `at_rest` hold in every state that `apply`
returns. So a claim that follows from those two is true.

Otherwise we use induction. We show that the claim is true at the start of a game, and that no move
can make it false. For the second step, we may assume that the claim and all its helpers were true
before the move. That is sound because we prove each of them in the same way.
"""

import time
from functools import cache

from attrs import frozen
from z3 import And

from .._formulas.actions import MOVES, Action, after_whole_move
from .._formulas.invariant import at_rest
from .._formulas.state import ANY_RULES, State, initial
from .._formulas.terms import Term, flat
from .._prover.obligations import M, Obligation, S, holds_in, step_of
from .._prover.solving import ProofFailure, failure_of
from .._values.rules import MAX_ROUND, Rules
from ._claims import BEFORE, Statement
from ._numbers import numbers_of_rules


@frozen(eq=False)
class Gap:
    """A gap is the place at which a proof has failed."""

    statement: Statement
    obligation: Obligation
    failure: ProofFailure

    @property
    def round_limit(self) -> int | None:
        """This is the round limit in Z3's example, if it has one that the package allows."""
        if self.failure.model is None:
            return None
        limit: int = self.failure.model.eval(ANY_RULES.max_rounds, model_completion=True).as_long()
        return limit if 1 <= limit <= MAX_ROUND else None


def first_gap(statements: list[Statement], rules: Rules | None, deadline: float) -> Gap | None:
    """Try to prove all the statements together. Return None if that succeeds."""

    def attempt(obligation: Obligation) -> ProofFailure | None:
        return failure_of(obligation, seconds=deadline - time.monotonic())

    house_rules = _being(rules)
    known = And(house_rules, holds_in(S), at_rest(BEFORE))
    facts = [each.at(BEFORE) for each in statements if not each.is_about_a_move]
    for statement in statements:
        if statement.is_about_a_move:
            obligations = _moves(statement, And(known, *facts))
        elif attempt(Obligation(statement.name, known, statement.at(BEFORE))) is None:
            continue
        else:
            obligations = [_start(statement, house_rules), *_moves(statement, And(known, *facts))]
        for obligation in obligations:
            if failure := attempt(obligation):
                return Gap(statement, obligation, failure)
    return None


def _being(rules: Rules | None) -> Term:
    """Return a formula which says that these are the house rules. None allows any."""
    if rules is None:
        return True
    pairs = zip(flat(ANY_RULES), numbers_of_rules(rules), strict=True)
    return And([variable == number for variable, number in pairs])


def _start(statement: Statement, house_rules: Term) -> Obligation:
    known = And(house_rules, initial(BEFORE))
    return Obligation(statement.name, known, statement.at(BEFORE), {"start": BEFORE})


def _moves(statement: Statement, known: Term) -> list[Obligation]:
    obligations = []
    for action in MOVES:
        after, legal = _after(action), And(known, step_of(action).guard)
        claim = statement.over(BEFORE, after) if statement.is_about_a_move else statement.at(after)
        states = {"before": BEFORE, "after": after}
        obligations.append(Obligation(statement.name, legal, claim, states, action))
    return obligations


@cache
def _after(action: Action) -> State:
    return after_whole_move(action, BEFORE, M)
