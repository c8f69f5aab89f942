"""This module looks for a real game that breaks a claim, by playing many games.

Z3 is too slow to find whole games, so we use hill climbing instead. We play a random game, and note
the move at which the claim came closest to being false, as `_margin` measures it. The moves up to
that point are the *plan*. Then we forget a few moves of the plan, and play again. Wherever the plan
has no legal move, we pick one at random. If the new game comes at least as close, it replaces the
old one. If many games in a row bring no progress, we start afresh.

Once a game breaks the claim, we use the same method to simplify it. First we try to do without each
of its house rules, and then with fewer moves.

The random numbers have a fixed seed, and the effort is counted in games. So the result is the same
on every run, unless the time runs out.
"""

import time
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from math import inf
from random import Random
from typing import Any, TypeAlias

from attrs import Attribute, evolve, fields, frozen

from .._api.state import State
from .._api.transitions import apply_and_tell, chance_outcomes, initial_state, legal_actions
from .._formulas.terms import flat
from .._values.checks import Between
from .._values.enums import Phase, Player
from .._values.events import RoundEnded
from .._values.moves import FORFEITS, Move
from .._values.rules import STANDARD, Rules, changed_rules
from ._answers import Refuted
from ._claims import AFTER, BEFORE, Statement
from ._margin import Margin
from ._numbers import numbers_of

# A turn says where in a game a move is made. For example, `(1, DRAW, A, 2)` is A's third draw in
# round 1. Unlike a move's index, it stays the same if an earlier round gets longer.
Turn: TypeAlias = tuple[int, Phase, Player | None, int]
Plan: TypeAlias = dict[Turn, Move]

_PATIENCE = 400  # We give up a climb after this many games in a row without progress.
_FORFEIT_RATE = 0.01
_LAST_FEW_MOVES = 12


@frozen
class _Attempt:
    rules: Rules
    plan: Plan
    margin: float

    @property
    def breaks_claim(self) -> bool:
        return self.margin < 0


class Search:
    def __init__(self, claim: Statement, deadline: float) -> None:
        self._margin = Margin(claim.formula, flat((BEFORE, AFTER)))
        self._is_about_a_move = claim.is_about_a_move
        self._deadline = deadline
        self._rng = Random(0)

    def refute(self, rules: Rules | None, round_limit: int | None) -> Refuted | None:
        """Search until the deadline. If `rules` is None, any house rules will do.

        There are too many round limits to try them all, so `round_limit` suggests one.
        """
        choices = {rule.name: _values_of(rule, round_limit) for rule in fields(Rules)}
        varies_rules = False
        while time.monotonic() < self._deadline:
            found = self._climb(rules or STANDARD, {}, choices=choices if varies_rules else None)
            if found.breaks_claim:
                found = self._shortened(found if rules else self._nearer_to_standard(found))
                return Refuted(found.rules, found.plan.values())
            # A standard game is the easiest to understand, so every other climb keeps to its rules.
            varies_rules = rules is None and not varies_rules
        return None

    def _nearer_to_standard(self, found: _Attempt) -> _Attempt:
        for name in changed_rules(found.rules):
            attempt = self._climb(
                evolve(found.rules, **{name: getattr(STANDARD, name)}), found.plan
            )
            if attempt.breaks_claim:
                found = attempt
        return found

    def _shortened(self, found: _Attempt) -> _Attempt:
        while found.plan:
            attempt = self._climb(found.rules, found.plan, max_moves=len(found.plan) - 1)
            if not attempt.breaks_claim:
                break
            found = attempt
        return found

    def _climb(
        self,
        rules: Rules,
        plan: Plan,
        *,
        max_moves: float = inf,
        choices: dict[str, Sequence[object]] | None = None,
    ) -> _Attempt:
        """Vary the plan, and the house rules if there are `choices`. Return the best attempt."""
        best, in_vain = self._play(rules, plan, max_moves), 0
        while not best.breaks_claim and in_vain < _PATIENCE and time.monotonic() < self._deadline:
            rules = self._varied_rules(best.rules, choices) if choices else best.rules
            attempt = self._play(rules, self._varied_plan(best.plan), max_moves)
            in_vain = 0 if attempt.margin < best.margin else in_vain + 1
            if attempt.margin <= best.margin:
                best = attempt
        return best

    def _varied_rules(self, rules: Rules, choices: dict[str, Sequence[Any]]) -> Rules:
        name = self._rng.choice(list(choices))
        return evolve(rules, **{name: self._rng.choice(choices[name])})

    def _varied_plan(self, plan: Plan) -> Plan:
        """Forget a run of moves. We favour late runs, since they disturb less of the plan."""
        if not plan:
            return plan
        reach = self._rng.choice([len(plan), min(len(plan), _LAST_FEW_MOVES)])
        first = len(plan) - self._rng.randint(1, reach)
        forgotten = list(plan)[first : first + self._rng.choice([1, 2, 4, len(plan)])]
        return {turn: move for turn, move in plan.items() if turn not in forgotten}

    def _play(self, rules: Rules, plan: Plan, max_moves: float) -> _Attempt:
        """Play one game, and return its moves up to the one with the lowest margin."""
        state, made, seen = initial_state(rules), Plan(), Counter[object]()
        before = numbers_of(state)
        best = _Attempt(rules, {}, inf if self._is_about_a_move else self._margin(before + before))
        while not (state.is_over or best.breaks_claim) and len(made) < max_moves:
            kind = state.round, state.phase, state.drawer if state.to_act is None else state.to_act
            turn = *kind, seen[kind]
            seen[kind] += 1
            made[turn] = self._move(state, plan.get(turn))
            state, events = apply_and_tell(state, made[turn])
            ended = next((event for event in events if isinstance(event, RoundEnded)), None)
            after = numbers_of(state, ended)
            margin = self._margin((before if self._is_about_a_move else after) + after)
            if margin < best.margin:
                best = _Attempt(rules, dict(made), margin)
            before = after
        return best

    def _move(self, state: State, planned: Move | None) -> Move:
        legal: Sequence[Move] = legal_actions(state) or [move for move, _ in chance_outcomes(state)]
        if planned is not None and (planned in legal or planned in FORFEITS):
            return planned
        return self._rng.choice(FORFEITS if self._rng.random() < _FORFEIT_RATE else legal)


def _values_of(rule: "Attribute[Any]", round_limit: int | None) -> Sequence[object]:
    if isinstance(rule.validator, Between):
        return range(rule.validator.low, rule.validator.high + 1)
    if isinstance(rule.default, Enum):
        return list(type(rule.default))
    if isinstance(rule.default, bool):
        return [False, True]
    return [None, round_limit, 1, 2, 5, 12]
