"""These contracts cover the methods of `Game`.

In each, `w` builds the package's values from Z3 terms. `s` stands for any valid state, and `M` for
any move.
"""

from itertools import product

import z3

import nostra
from nostra import Game
from nostra._formulas import refusals
from nostra._formulas import state as spec
from nostra._formulas.terms import A, B
from nostra._game import history
from nostra._prover.obligations import M
from nostra._rulebook import knowledge
from nostra._values import checks

from .contracts import Call, contract
from .leaves import LATEST, events_since, size_of
from .material import ACTIONS_OF, PLAYERS, WELL_FORMED
from .of_chance import PLACE, SEED, chance_in, is_due, settle_chance
from .of_rulebook import copy, first_state, view_at, whole_move
from .of_states import (
    EITHER,
    action_of,
    at_rest,
    initial_state,
    moving,
    passed,
    property_of,
    reason_for_action,
    refused,
)
from .proxies import Run

STEP, EVENT_COUNT, SINCE = z3.Ints("step events since")
NAMES_STEP, NAMED_STEP = z3.Bool("names a step"), z3.Int("named step")
IS_STALE = z3.And(NAMES_STEP, NAMED_STEP != STEP)
STARTS = None, Run("start")


def game(w, s, past, step, start):
    w.require("a game that waits for no chance", z3.Not(is_due(s)))
    table, seed, step = w.state(s)._table, w.number(SEED), w.number(step)
    return w.whole(Game, _seed=seed, _start=start, _table=table, _history=past, _step=step)


def any_past(w):
    links = {name: Run(f"old {name}") for name in ("earlier", "moves", "events")}
    counts = {"move_count": w.number(PLACE), "event_count": w.number(EVENT_COUNT)}
    return w.whole(history.History, **links, **counts, watched=Run("old watched table"))


def any_game(w, s, start):
    at_rest(w, s)
    w.given(z3.Not(is_due(s)))
    return game(w, s, any_past(w), STEP, start)


def extended(w, past, counts, moves, events):
    move_count, event_count = counts
    return w.whole(
        history.History,
        earlier=past,
        moves=tuple(moves),
        events=tuple(events),
        move_count=w.number(move_count + size_of(moves)),
        event_count=w.number(event_count + size_of(events)),
        watched=None,
    )


def out_of_range(name, most, value):
    return nostra.InvalidValueError(f"{name} must be from 0 to {most}, not {checks.shown(value)}")


@contract("games", Game.new)
def new(w, s):
    """This is the contract for a call of `Game.new` that passes `seed` but not `start`."""
    arguments = {"seed": w.number(SEED), "rules": w.rules}
    if not w.truth(z3.And(SEED >= 0, SEED < 2**256)):
        return Call(arguments, raises=out_of_range("seed", "2**256 - 1", arguments["seed"]))
    first, none = first_state(s.rules), z3.IntVal(0)
    chance = chance_in(w, first, none)
    no_past = history.History(None, (), (), 0, 0)
    past = extended(w, no_past, (0, 0), chance.moves, chance.events)
    return Call(
        arguments,
        returns=game(w, chance.after, past, step=0, start=None),
        makes=[initial_state.at(s), copy.at(first), settle_chance.at(first, so_far=none)],
    )


def move_in_game(w, s, kind, arguments, reason, step):
    if w.truth(NAMES_STEP):
        arguments["step"] = w.number(NAMED_STEP)
    if error := refused(w, s, reason, kind):
        return Call(arguments, raises=error, makes=moving(s, kind))
    moved, told = whole_move(w, action_of(w, s, kind), s)
    chance = chance_in(w, moved, PLACE + 1)
    moves, events = [w.move(kind), *chance.moves], [*w.told(told), *chance.events]
    past = extended(w, any_past(w), (PLACE, EVENT_COUNT), moves, events)
    return Call(
        arguments,
        returns=game(w, chance.after, past, step, arguments["self"]._start),
        makes=[*moving(s, kind), settle_chance.at(moved, so_far=PLACE + 1)],
    )


@contract("games", Game.play, product((A, B), ACTIONS_OF), as_number=EITHER, start=STARTS)
def play(w, s, player, kind, as_number, start):
    w.given(WELL_FORMED[kind])
    arguments = {
        "self": any_game(w, s, start),
        "player": passed(player, as_number),
        "action": w.move(kind),
    }
    reason = reason_for_action(s, player, kind, IS_STALE)
    return move_in_game(w, s, kind, arguments, reason, STEP + 1)


@contract("games", Game.forfeit, product((A, B)), as_number=EITHER, start=STARTS)
def forfeit(w, s, player, as_number, start):
    w.given(M.player == player)
    arguments = {"self": any_game(w, s, start), "player": passed(player, as_number)}
    if w.truth(z3.Or(M.timeout, z3.Bool("names timeout"))):
        arguments["timeout"] = w.truth(M.timeout)
    reason = refusals.refusal_by_host(s, IS_STALE, spec.NONE)
    return move_in_game(w, s, nostra.Forfeit, arguments, reason, STEP)


@contract("games", Game.view, product(PLAYERS), as_number=EITHER, start=STARTS)
def view(w, s, viewer, as_number, start):
    return Call(
        {"self": any_game(w, s, start), "viewer": passed(viewer, as_number)},
        returns=w.view(s, viewer),
        makes=[view_at.at(s, viewer)],
    )


def reading_the_log(w, s, arguments, hear):
    w.given(EVENT_COUNT >= 0)
    since = SINCE if w.truth(z3.Bool("names since")) else 0
    if since is SINCE:
        arguments["since"] = w.number(SINCE)
    if not w.truth(z3.And(since >= 0, since <= EVENT_COUNT)):
        error = out_of_range("since", checks.shown(w.number(EVENT_COUNT)), arguments["since"])
        return Call(arguments, raises=error)
    makes = [events_since.at(s, past=any_past(w), event_count=EVENT_COUNT, skipped=since)]
    return Call(arguments, returns=tuple(map(hear, LATEST)), makes=makes)


@contract("games", Game.events, product(PLAYERS), as_number=EITHER, start=STARTS)
def events(w, s, viewer, as_number, start):
    arguments = {"self": any_game(w, s, start), "viewer": passed(viewer, as_number)}
    return reading_the_log(w, s, arguments, lambda event: knowledge.seen_by(PLAYERS[viewer], event))


@contract("games", Game.open_events, start=STARTS)
def open_events(w, s, start):
    return reading_the_log(w, s, {"self": any_game(w, s, start)}, lambda event: event)


def read_game(game, name):
    return getattr(game, name)


@contract(
    "games",
    read_game,
    product(["to_act", "is_over", "result", "rules", "state", "step", "seed", "start"]),
    start=STARTS,
)
def game_property(w, s, name, start):
    it = any_game(w, s, start)
    own = {"state": w.state(s), "step": w.number(STEP), "seed": w.number(SEED), "start": start}
    return Call({"game": it, "name": name}, own[name] if name in own else property_of(w, s, name))
