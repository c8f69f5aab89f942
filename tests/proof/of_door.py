"""The contracts of what a user calls: the functions on a `State`, and then `Game`."""

from dataclasses import dataclass
from functools import cache
from itertools import count, product
from random import Random

import attrs
import z3

import actions as do
import nostra
import refusals
import state as spec
from nostra import Game
from nostra._api import history, seeds, transitions
from nostra._rulebook import knowledge
from nostra._values import checks
from obligations import M, S, holds_in, step_of
from terms import NOBODY, A, B

from . import loops
from .contracts import Call, contract
from .leaves import LATEST, events_since, lot, odds_of, size_of
from .material import ACTIONS_OF, PLAYERS, REASONS, WELL_FORMED, tickets_in
from .of_rulebook import STEP_CONTRACTS, copy, first_state, open_moves, view_at, whole_move
from .paths import UnfollowedError
from .proxies import Run
from .worlds import observed

EACH_KIND = [(kind,) for kind in ACTIONS_OF]
EITHER = False, True


def passed(viewer, as_number):
    """What a caller may pass for a player or a spectator."""
    return viewer if as_number and viewer != NOBODY else PLAYERS[viewer]


def at_rest(w, s):
    w.given(s.phase != spec.VERDICT)


def action_of(w, s, kind):
    """The action that allows the move `M` of this kind, if one does."""
    w.given(WELL_FORMED[kind])
    return next((action for action in ACTIONS_OF[kind] if w.truth(step_of(action, s).guard)), None)


def refusal_of(s, kind):
    is_allowed = z3.Or([step_of(action, s).guard for action in ACTIONS_OF[kind]])
    return refusals.refusal(s, ACTIONS_OF[kind], is_allowed)


def refused(w, s, reason, kind):
    """The error for a reason, or None if there is no reason. `trials` checks its words."""
    reason = w.word(REASONS, reason)
    return reason and transitions.refusal(reason, w.table(s), w.move(kind))


# One move


@contract("moves", transitions.carry_out, EACH_KIND)
def carry_out(w, s, kind):
    at_rest(w, s)
    action = action_of(w, s, kind)
    arguments = {"table": w.table(s, hiding=["log"]), "move": w.move(kind)}
    if action is None:
        return Call(arguments, raises=refused(w, s, refusal_of(s, kind), kind), tells=[])
    after, told = whole_move(w, action, s)
    return Call(
        arguments,
        becomes=w.table(after, hiding=["log"]),
        tells=w.told(told),
        makes=[STEP_CONTRACTS[kind, action].at(s), open_moves.at(after)],
    )


@contract("moves", nostra.initial_state)
def initial_state(w, s):
    first = first_state(s.rules)
    return Call({"rules": w.rules}, returns=w.state(first), makes=[open_moves.at(first)])


@contract("moves", nostra.apply, EACH_KIND)
def apply(w, s, kind):
    at_rest(w, s)
    action = action_of(w, s, kind)
    call = Call({"state": w.state(s), "move": w.move(kind)}, makes=moving(s, kind))
    if action is None:
        call.raises = refused(w, s, refusal_of(s, kind), kind)
    else:
        after, _ = whole_move(w, action, s)
        call.returns = w.state(after)
    return call


def moving(s, kind):
    return [copy.at(s), carry_out.at(s, kind)]


@contract("moves", transitions.apply_and_tell, EACH_KIND)
def apply_and_tell(w, s, kind):
    call = apply.call_in(w, s, kind)
    if call.raises is None:
        _, told = whole_move(w, action_of(w, s, kind), s)
        call.returns = call.returns, w.told(told)
    return call


@contract("moves", nostra.events_of, EACH_KIND, viewer=PLAYERS, as_number=EITHER)
def events_of(w, s, kind, viewer, as_number):
    at_rest(w, s)
    action = action_of(w, s, kind)
    arguments = {"state": w.state(s), "move": w.move(kind), "viewer": passed(viewer, as_number)}
    call = Call(arguments, makes=moving(s, kind))
    if action is None:
        call.raises = refused(w, s, refusal_of(s, kind), kind)
    else:
        _, told = whole_move(w, action, s)
        call.returns = tuple(w.told(told, viewer))
    return call


# Looking at a state


@contract("states", nostra.legal_actions)
def legal_actions(w, s):
    at_rest(w, s)
    return Call({"state": w.state(s)}, () if w.truth(s.to_act == NOBODY) else w.tickets(s))


@contract("states", nostra.chance_outcomes)
def chance_outcomes(w, s):
    at_rest(w, s)
    call = Call({"state": w.state(s)}, returns=())
    for action in do.BY_CHANCE:
        phase, _ = refusals.WAITS_FOR[action]
        if w.truth(s.phase == phase):
            call.returns = odds_of(w.tickets(s), w.number(step_of(action, s).out_of))
    return call


@contract("states", nostra.view_of, product(PLAYERS), as_number=EITHER)
def view_of(w, s, viewer, as_number):
    at_rest(w, s)
    return Call(
        {"state": w.state(s), "viewer": passed(viewer, as_number)},
        returns=w.view(s, viewer),
        makes=[view_at.at(s, viewer)],
    )


def reason_for_action(s, viewer, kind, is_stale):
    by_a_player = all(action in do.BY_PLAYERS for action in ACTIONS_OF[kind])
    reason = refusal_of(s, kind) if by_a_player else refusals.WRONG_PHASE
    return refusals.refusal_by_host(s, is_stale, refusals.refusal_to(s, viewer, reason))


@contract("states", nostra.why_illegal, product(PLAYERS, ACTIONS_OF))
def why_illegal(w, s, viewer, kind):
    at_rest(w, s)
    w.given(WELL_FORMED[kind])
    reason = w.word(REASONS, reason_for_action(s, viewer, kind, is_stale=False))
    return Call({"view": w.view(s, viewer), "action": w.move(kind)}, returns=reason)


def read_state(state, name):
    return getattr(state, name)


def properties_of(kind):
    return [(name,) for name, value in vars(kind).items() if isinstance(value, property)]


@contract("states", read_state, properties_of(nostra.State))
def state_property(w, s, name):
    at_rest(w, s)
    return Call({"state": w.state(s), "name": name}, returns=property_of(w, s, name))


def property_of(w, s, name):
    if name == "rules":
        return w.rules
    if name == "seats":
        return tuple(w.whole(nostra.Seat, **w.fields(vars(s.seats[p]))) for p in (A, B))
    return w.value(name, (vars(observed(s, NOBODY)) | vars(s))[name])


# Chance


@dataclass
class Chance:
    """All the moves of chance that are due, one after another."""

    after: spec.State
    moves: list
    events: list
    # Of the first move, if it is spelled out: its kind, its action and the state after it.
    first: tuple = ()


def is_due(s):
    return z3.And(s.to_act == NOBODY, s.phase != spec.OVER)


def chance_in(w, s, place):
    """Chance makes the move that the dice point at, and then those that are due after it.

    That is the definition, and the proof unfolds it once, in `S`. In any other state the outcome
    is an unknown, of which only this is taken: it has the invariant, and no more chance is due.
    `place` says which of the dice come next.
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
    """Let `M` be the move that the dice point at. It may be any that is open; T6 says one is."""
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
    """In place of `random`: just these numbers, and then what nothing here may take."""

    left: list

    def __call__(self):
        return self.left.pop(0) if self.left else misuse()


def misuse(*_):
    raise UnfollowedError("it takes more from the dice than a number for each move")


class OwnRandom(Random):
    """The package tells a caller's own class from Python's."""


SOURCES = Random, OwnRandom


def dice(source, numbers=()):
    rng = source(0)
    rng.random = Numbers(list(numbers))
    rng.seed = rng.setstate = rng.getstate = rng.getrandbits = misuse
    return rng


def dice_for(w, s, chance, source):
    return dice(source, [w.luck(tickets_in(s), chance.moves[0])] if chance.first else [])


def one_turn(s, chance):
    """The calls in one turn of a loop, and the state after it."""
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


# A game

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
    return w.whole(
        history.History, **links, move_count=w.number(PLACE), event_count=w.number(EVENT_COUNT)
    )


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
    )


def out_of_range(name, most, value):
    return nostra.InvalidValueError(f"{name} must be from 0 to {most}, not {checks.shown(value)}")


@contract("games", Game.new)
def new(w, s):
    """With a seed, and from the deal."""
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
