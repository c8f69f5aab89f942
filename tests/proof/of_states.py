"""These contracts cover the public functions that make one move in a `State`, or inspect a `State`.

In each contract, the parameter `w` is the "world", an object that builds the package's values from
Z3 terms. `s` is a symbolic state that stands for any valid state, and `M` is a symbolic move that
stands for any move.
"""

from itertools import product

import z3

import nostra
from nostra._api import transitions
from nostra._formulas import actions as do
from nostra._formulas import refusals
from nostra._formulas import state as spec
from nostra._formulas.terms import NOBODY, A, B
from nostra._prover.obligations import step_of

from .contracts import Call, contract
from .leaves import odds_of
from .material import ACTIONS_OF, PLAYERS, REASONS, WELL_FORMED
from .of_rulebook import STEP_CONTRACTS, copy, first_state, open_moves, view_at, whole_move
from .worlds import observed

EACH_KIND = [(kind,) for kind in ACTIONS_OF]
EITHER = False, True


def passed(viewer, as_number):
    """Convert a viewer to one of the forms that the API accepts: a `Player`, a plain number or
    None."""
    return viewer if as_number and viewer != NOBODY else PLAYERS[viewer]


def at_rest(w, s):
    w.given(s.phase != spec.VERDICT)


def action_of(w, s, kind):
    """Return the function in `_formulas/actions.py` that allows the move `M`, or None if the move
    is illegal."""
    w.given(WELL_FORMED[kind])
    return next((action for action in ACTIONS_OF[kind] if w.truth(step_of(action, s).guard)), None)


def refusal_of(s, kind):
    is_allowed = z3.Or([step_of(action, s).guard for action in ACTIONS_OF[kind]])
    return refusals.refusal(s, ACTIONS_OF[kind], is_allowed)


def refused(w, s, reason, kind):
    """Return the `IllegalMoveError` that the code should raise for this reason, or None if the move
    is legal.

    We build the error with the package's own function, so `trials.refusals` tests its message
    separately.
    """
    reason = w.word(REASONS, reason)
    return reason and transitions.refusal(reason, w.table(s), w.move(kind))


# These contracts cover making one move.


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


# These contracts cover looking at a state.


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


@contract("states", nostra.open_view, product(PLAYERS), as_number=EITHER)
def open_view(w, s, viewer, as_number):
    call = view_of.call_in(w, s, viewer, as_number)
    secrets = {name: property_of(w, s, name) for name in ("seats", "special_pile")}
    call.returns = w.whole(nostra.OpenView, view=call.returns, **secrets)
    return call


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
