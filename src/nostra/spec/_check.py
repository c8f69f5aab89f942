"""This module decides a user's claim. It tries a proof first, and then looks for a game."""

import threading
import time
from collections.abc import Callable, Iterable
from typing import overload

from .._values.checks import duration, instance, items
from .._values.rules import Rules
from ._answers import Proved, Refuted, Undecided
from ._claims import Statement, statement_of
from ._explanations import explanation
from ._induction import first_gap
from ._notation import Formula
from ._records import State
from ._search import Search

# Z3 counts its time limit in milliseconds, which must fit into 32 bits.
MAX_SECONDS = 1_000_000
# Z3 crashes if two threads use it at the same time.
_ONE_AT_A_TIME = threading.RLock()


# With a union of the two forms, mypy would not know the type of a lambda's parameters.
@overload
def check(
    claim: Callable[[State], Formula],
    *,
    rules: Rules | None = None,
    given: Iterable[Callable[[State], Formula]] = (),
    seconds: float = 60,
) -> Proved | Refuted | Undecided: ...
@overload
def check(
    claim: Callable[[State, State], Formula],
    *,
    rules: Rules | None = None,
    given: Iterable[Callable[[State], Formula]] = (),
    seconds: float = 60,
) -> Proved | Refuted | Undecided: ...
def check(
    claim: Callable[[State], Formula] | Callable[[State, State], Formula],
    *,
    rules: Rules | None = None,
    given: Iterable[Callable[[State], Formula]] = (),
    seconds: float = 60,
) -> Proved | Refuted | Undecided:
    """Decide whether a claim is true throughout every game.

    The games are all those that :func:`nostra.apply` can play from :func:`nostra.initial_state`.
    Moves of chance and forfeits count as moves.

    :param claim: a function that takes one state, or the two states before and after a move, and
        returns a formula.
    :param rules: the house rules of the games. By default, the claim must be true under all house
        rules.
    :param given: further claims about one state, which may help the proof. They are never assumed,
        but are proved along with ``claim``.
    :param seconds: roughly how long to try. Up to half of that time goes to the proof, and the rest
        to the search for a game that breaks the claim.
    :return: :class:`Proved`, :class:`Refuted` or :class:`Undecided`.
    :raises TypeError: if a claim returns no formula, or applies ``and``, ``or``, ``not`` or ``if``
        to one.
    :raises InvalidValueError: unless ``seconds`` is above 0, and at most a million.
    """
    if rules is not None:
        instance("rules", rules, Rules)
    duration("seconds", seconds, MAX_SECONDS)
    with _ONE_AT_A_TIME:
        return _decide(statement_of("the claim", claim), _helpers(given), rules, seconds)


def _helpers(given: Iterable[Callable[[State], Formula]]) -> list[Statement]:
    helpers = []
    for index, claim in enumerate(items("given", given, "a list of claims")):
        name = getattr(claim, "__name__", "")
        label = f"given[{index}] ({name})" if name.isidentifier() else f"given[{index}]"
        helpers.append(statement_of(label, claim))
        if helpers[-1].is_about_a_move:
            raise TypeError(f"{label} must take one state, but it takes two")
    return helpers


def _decide(
    claim: Statement, helpers: list[Statement], rules: Rules | None, seconds: float
) -> Proved | Refuted | Undecided:
    began = time.monotonic()
    # The helpers come first, so that a wrong one is reported even if the claim's proof fails too.
    gap = first_gap([*helpers, claim], rules, deadline=began + seconds / 2)
    if gap is None:
        return Proved()
    refuted = Search(claim, deadline=began + seconds).refute(rules, gap.round_limit)
    return Undecided(explanation(gap, claim)) if refuted is None else refuted
