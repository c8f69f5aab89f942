"""This module lists the proof obligations, which are the questions that we put to the solver."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from z3 import And, Not, Or, substitute

from .._formulas import theorems
from .._formulas.actions import (
    ACTIONS,
    BY_CHANCE,
    BY_PLAYERS,
    MOVES,
    Action,
    Step,
    after_whole_move,
    follow,
    next_state,
)
from .._formulas.invariant import LEMMAS, at_rest, invariant
from .._formulas.knowledge import alike
from .._formulas.lines import reached, stall
from .._formulas.state import Move, State, any_state, initial
from .._formulas.terms import NOBODY, A, B, Term, flat, free, same

S, M = any_state("s"), free("m", Move())
TWIN, TWIN_MOVE = any_state("t"), free("n", Move())


@dataclass(frozen=True, eq=False)
class Obligation:
    """A proof obligation. This is one statement that Z3 must check. Its ``claim`` must follow from
    the assumptions in ``given``. If ``possible`` is true, the claim only has to be consistent with
    those assumptions."""

    name: str
    given: Term
    claim: Term
    states: dict[str, State] = field(default_factory=dict)  # A counterexample prints these states.
    action: Action | None = None
    viewer: int | None = None
    possible: bool = False

    @property
    def question(self) -> Term:
        """The solver has to say whether this formula can be true. We expect the answer yes if
        ``possible`` is true, and otherwise no."""
        return And(self.given, self.claim if self.possible else Not(self.claim))

    def __str__(self) -> str:
        return f"{self.name} over {self.action.__name__}" if self.action else self.name


@cache
def step_of(action: Action, s: State = S, m: Move = M) -> Step:
    return action(s, m)


@cache
def holds_in(s: State) -> Term:
    return invariant(s)


def of_step(action: Action, name: str, claim: Term) -> Obligation:
    step = step_of(action)
    given = And(holds_in(S), step.guard)
    return Obligation(name, given, claim, {"before": S, "after": step.after}, action)


def induction(theorem: str) -> Iterator[Obligation]:
    """Induction. We prove that each lemma holds at the start, and that every move preserves it.
    From the lemmas, we then prove the theorems about one state, and the theorems about one move."""
    for lemma in (lemma for lemma, part_of in LEMMAS.items() if part_of == theorem):
        yield Obligation(lemma.__name__, initial(S), lemma(S), {"start": S})
        for action in ACTIONS:
            yield of_step(action, lemma.__name__, lemma(step_of(action).after))
    for fact in (fact for fact, part_of in theorems.OF_A_STATE.items() if part_of == theorem):
        yield Obligation(fact.__name__, holds_in(S), fact(S), {"state": S})
    for law in (law for law, part_of in theorems.OF_A_STEP.items() if part_of == theorem):
        for action in ACTIONS:
            yield of_step(action, law.__name__, law(S, M, step_of(action).after))


def whole_moves() -> Iterator[Obligation]:
    """`nostra.spec.check` relies on the lemma `at_rest`, which is true only after a whole move."""
    yield Obligation("at_rest", initial(S), at_rest(S), {"start": S})
    for action in MOVES:
        yield of_step(action, "at_rest", at_rest(after_whole_move(action, S, M)))


def movers() -> Iterator[Obligation]:
    menu: theorems.Menu = {}
    for action, moves in ACTIONS.items():
        step = step_of(action)
        bindings = [
            [
                pair
                for name, value in move.items()
                for pair in zip(flat(getattr(M, name)), flat(value), strict=True)
            ]
            for move in moves
        ]
        listed = Or([And([variable == value for variable, value in move]) for move in bindings])
        yield of_step(action, "only_listed_moves", listed)
        guard, weight, out_of = flat((step.guard, step.weight, step.out_of))
        menu[action] = [
            (substitute(guard, move), substitute(weight, move), substitute(out_of, move))
            for move in bindings
        ]
    yield Obligation("one_mover", holds_in(S), theorems.one_mover(S, menu), {"state": S})


def secrets(viewer: int) -> Iterator[Obligation]:
    given = And(holds_in(S), holds_in(TWIN))
    states = {"state": S, "twin": TWIN}
    yield Obligation(
        "secrets_do_not_show",
        given,
        theorems.secrets_do_not_show(S, TWIN, viewer),
        states,
        None,
        viewer,
    )
    for action in BY_PLAYERS:
        claim = theorems.secrets_allow_nothing(
            S, TWIN, step_of(action), step_of(action, TWIN), viewer
        )
        yield Obligation("secrets_allow_nothing", given, claim, states, action, viewer)
    for action in ACTIONS:
        step, twin = step_of(action), step_of(action, TWIN, TWIN_MOVE)
        shown = states | {"after": step.after, "twin after": twin.after}
        for law in theorems.secrets_are_not_told, theorems.secrets_stay:
            claim = law(S, TWIN, M, TWIN_MOVE, step, twin, viewer)
            yield Obligation(law.__name__, given, claim, shown, action, viewer)
    for action in BY_CHANCE:
        steps = step_of(action), step_of(action, TWIN)
        claim = theorems.secrets_keep_the_odds(S, TWIN, *steps, viewer)
        yield Obligation("secrets_keep_the_odds", given, claim, states, action, viewer)


def witnesses() -> Iterator[Obligation]:
    """The theorems are not vacuous. These obligations show that an initial state exists, that a
    game can reach every kind of move, and that two valid states can differ only in hidden cards."""
    yield Obligation("some_start", True, initial(S), possible=True)
    for action in ACTIONS:
        yield Obligation("enabled", True, reached(action), action=action, possible=True)
    yield Obligation("some_step", initial(S), next_state(S, M, TWIN), possible=True)
    differ = And(alike(S, TWIN, A), Not(same(S.seats[B].hand, TWIN.seats[B].hand)))
    yield Obligation("some_secret", And(holds_in(S), holds_in(TWIN)), differ, possible=True)


def obligations(theorem: str) -> Iterator[Obligation]:
    yield from induction(theorem)
    if theorem == "T6":
        yield from movers()
    if theorem == "T10":
        for viewer in A, B, NOBODY:
            yield from secrets(viewer)
    if theorem == "T11":
        yield of_step(follow, "may_copy", theorems.may_copy(S, M))
    if theorem == "Lemmas":
        yield from whole_moves()
    if theorem == "Enabled":
        yield from witnesses()
    if theorem == "Stall":
        yield Obligation("stall", True, stall())


TITLES = {
    "T1": "every card is in exactly one place",
    "T2": "the points add up to the total",
    "T3": "the lead alternates",
    "T4": "both players have equally many brothers and full hands",
    "T5": "won piles and the discard grow, the special pile shrinks",
    "T6": "one mover at a time, and probabilities that sum to 1",
    "T7": "equal claims give one right",
    "T8": "two brothers a verdict, until all are won",
    "T9": "a clinched game is won",
    "T10": "secrets never show",
    "T11": "every round ends, and one player cannot stall alone",
    "Lemmas": "the table and the phase fit, and memory is true",
    "Enabled": "a standard game reaches every action",
    "Stall": "both players can be wrong for ever",
}
