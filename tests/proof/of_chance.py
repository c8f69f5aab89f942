"""These contracts cover draws and rolls: `sample_chance`, and the loops in `advance` and
`settle_chance`.

In each, `w` builds the package's values from Z3 terms. `s` stands for any valid state, and `M` for
any move.
"""

from dataclasses import dataclass
from functools import cache
from itertools import count
from random import Random

import attrs
import z3

import nostra
from nostra._formulas import actions as do
from nostra._formulas import refusals
from nostra._formulas import state as spec
from nostra._formulas.terms import NOBODY
from nostra._game import seeds
from nostra._prover.obligations import S, holds_in, step_of

from . import loops
from .contracts import Call, contract
from .leaves import lot, size_of
from .material import REASONS, WELL_FORMED, tickets_in
from .of_rulebook import STEP_CONTRACTS, copy, open_moves, whole_move
from .of_states import (
    EACH_KIND,
    action_of,
    at_rest,
    moving,
    refusal_of,
    refused,
)
from .paths import ForbiddenError
from .proxies import Run


@dataclass
class Chance:
    """This describes all the draws and rolls that happen before a player acts again."""

    after: spec.State
    moves: list
    events: list
    # `chance_in` may model the first draw or roll explicitly, and leave only the later ones
    # unknown. This then holds that first move's class, the function that defines the move in the
    # specification, and the state after the move. Otherwise it is empty.
    first: tuple = ()


def is_due(s):
    return z3.And(s.to_act == NOBODY, s.phase != spec.OVER)


def chance_in(w, s, place):
    """Describe the draws and rolls that follow the state `s`, until a player acts or the game ends.
    `place` is the number of moves made so far.

    If `s` is `S`, the symbolic state at which the proof starts, we model the first draw or roll
    explicitly. All later draws and rolls, and all those after any other state, are treated as an
    unknown sequence. About the state after that sequence we assume only that the invariant holds,
    and that no verdict, draw or roll is still due.
    """
    if not w.truth(is_due(s)):
        return Chance(s, [], [])
    if s is not S:
        after, moves, events = unknown_chance(s, str(z3.simplify(place)))
        w.know(holds_in(after), after.phase != spec.VERDICT, z3.Not(is_due(after)))
        return Chance(after, [moves], [events])
    kind, action = any_ticket(w)
    next_state, told = whole_move(w, action, s)
    rest = chance_in(w, next_state, place + 1)
    moves, events = [w.move(kind), *rest.moves], [*w.told(told), *rest.events]
    return Chance(rest.after, moves, events, first=(kind, action, next_state))


def any_ticket(w):
    """Assume that the symbolic move `M` is a legal draw or roll. Theorem T6 proves that one exists.

    Return the move's class, and its function in the specification.
    """
    is_open = {
        (kind, action): z3.And(WELL_FORMED[kind], step_of(action, S).guard)
        for kind, action in STEP_CONTRACTS
        if action in do.BY_CHANCE
    }
    w.assume(z3.Or(*is_open.values()))
    return next(ticket for ticket, claim in is_open.items() if w.truth(claim))


_UNKNOWNS = count()


@cache
def unknown_chance(s, place):
    name = f"chance {next(_UNKNOWNS)}"
    return spec.any_state(name), Run(f"moves of {name}"), Run(f"events of {name}")


@attrs.define
class Numbers:
    """This replaces `Random.random`. It returns the given numbers, and stops the proof if asked for
    more."""

    left: list

    def __call__(self):
        return self.left.pop(0) if self.left else misuse()


def misuse(*_):
    raise ForbiddenError("it takes more from the dice than a number for each move")


class OwnRandom(Random):
    """The package checks a subclass of `Random` with different code, so we prove the contracts for
    a subclass too."""


SOURCES = Random, OwnRandom


def dice(source, numbers=()):
    rng = source(0)
    rng.random = Numbers(list(numbers))
    rng.seed = rng.setstate = rng.getstate = rng.getrandbits = misuse
    return rng


def dice_for(w, s, chance, source):
    return dice(source, [w.luck(tickets_in(s), chance.moves[0])] if chance.first else [])


def one_turn(s, chance):
    """Return the calls that one iteration of a loop makes, and the state after it."""
    kind, action, after = chance.first
    return [STEP_CONTRACTS[kind, action].at(s), open_moves.at(after)], after


@contract("chance", nostra.sample_chance, source=SOURCES)
def sample_chance(w, s, source):
    at_rest(w, s)
    chance = chance_in(w, s, PLACE)
    call = Call({"state": w.state(s), "rng": dice_for(w, s, chance, source)}, spends=["rng"])
    if chance.first:
        call.returns = chance.moves[0]
    else:
        reason = w.word(REASONS, refusals.refusal_by_host(s, False, refusals.WRONG_PHASE))
        words = f"chance has no move in phase {w.value('phase', s.phase)}"
        call.raises = nostra.IllegalMoveError(words, reason)
    return call


PLACE, SEED, MADE = z3.Int("moves so far"), z3.Int("seed"), Run("moves made")
ADVANCE, LOOP_OF_ADVANCE = loops.cut(nostra.advance, "table", "rng")


@contract("chance", loops.go_round, runs=LOOP_OF_ADVANCE, source=SOURCES)
def loop_of_advance(w, s, place=PLACE, source=Random):
    at_rest(w, s)
    chance = chance_in(w, s, place)
    call = Call(
        {"table": w.table(s), "rng": dice_for(w, s, chance, source)},
        returns=w.state(chance.after),
        becomes=w.table(chance.after),
        spends=["rng"],
    )
    if chance.first:
        calls, after = one_turn(s, chance)
        call.makes = [*calls, loop_of_advance.at(after, place=place + 1)]
    return call


@contract("chance", nostra.advance, [(None,), *EACH_KIND], runs=ADVANCE, source=SOURCES)
def advance(w, s, kind, source):
    at_rest(w, s)
    action = kind and action_of(w, s, kind)
    arguments = {"state": w.state(s), "move": kind and w.move(kind), "rng": dice(source)}
    makes = moving(s, kind) if kind else [copy.at(s)]
    if kind and action is None:
        return Call(arguments, raises=refused(w, s, refusal_of(s, kind), kind), makes=makes)
    moved, _ = whole_move(w, action, s) if kind else (s, ())
    chance = chance_in(w, moved, PLACE)
    return Call(
        arguments | {"rng": dice_for(w, moved, chance, source)},
        returns=w.state(chance.after),
        spends=["rng"],
        makes=[*makes, loop_of_advance.at(moved)],
    )


SETTLE, LOOP_OF_SETTLE = loops.cut(seeds.settle_chance, "table", "seed", "moves_so_far", "made")


@contract("chance", loops.go_round, runs=LOOP_OF_SETTLE)
def loop_of_settle(w, s, so_far=PLACE, made=(MADE,)):
    at_rest(w, s)
    place = so_far + size_of(made)
    chance = chance_in(w, s, place)
    call = Call(
        {
            "table": w.table(s, hiding=["log"]),
            "seed": w.number(SEED),
            "moves_so_far": w.number(so_far),
            "made": list(made),
        },
        returns=[*made, *chance.moves],
        becomes=w.table(chance.after, hiding=["log"]),
        tells=chance.events,
        spends=["made"],
    )
    if chance.first:
        calls, after = one_turn(s, chance)
        move = chance.moves[0]
        call.makes = [
            lot.at(s, seed=SEED, place=place, move=move),
            *calls,
            loop_of_settle.at(after, so_far=so_far, made=(*made, move)),
        ]
    return call


@contract("chance", seeds.settle_chance, runs=SETTLE)
def settle_chance(w, s, so_far=PLACE):
    at_rest(w, s)
    chance = chance_in(w, s, so_far)
    table = w.table(s, hiding=["log"])
    return Call(
        {"table": table, "seed": w.number(SEED), "moves_so_far": w.number(so_far)},
        returns=chance.moves,
        becomes=w.table(chance.after, hiding=["log"]),
        tells=chance.events,
        makes=[loop_of_settle.at(s, so_far=so_far, made=())],
    )
