"""This module holds the contracts for the functions in `_rulebook/` and the methods of `Table`,
starting with the lowest-level functions.

In each contract, `w` is a `World`, which builds the package's Python values from Z3 terms. `s` is a
symbolic state that stands for any state satisfying the invariant, and `M` is a symbolic move that
stands for any move.
"""

from dataclasses import replace
from functools import cache
from itertools import product

import attrs
import z3

import nostra
from nostra._formulas import actions as do
from nostra._formulas import events, invariant, theorems
from nostra._formulas import knowledge as knowing
from nostra._formulas import state as spec
from nostra._formulas import verdict as judging
from nostra._formulas.terms import NOBODY, A, B, Pair, Pile, among, flat, free
from nostra._prover.obligations import M, S, holds_in, step_of
from nostra._rulebook import ending, knowledge, legal, round, setup, specials, verdict, window
from nostra._storage import brothers
from nostra._storage import specials as stored_specials
from nostra._storage.table import Table

from .contracts import Call, contract
from .material import PLAYERS, WELL_FORMED, single
from .proxies import total
from .worlds import MASKS, WORDS, observed

# The code must not read these fields during a move. The legal moves are out of date then, and the
# log belongs to the caller.
MOVING = "tickets", "log"
# While it judges a round, the code must not read the phase or the turn either. The specification
# has a phase VERDICT, which the package lacks, so the two differ at that moment.
JUDGING = *MOVING, "phase", "turn", "to_act"
VIEWERS = [(viewer,) for viewer in PLAYERS]


def take(w, action, s):
    """Make a move in the specification, and return its `Step`. The first proof shows that the
    invariant still holds."""
    step = step_of(action, s)
    w.require("the invariant", holds_in(s))
    w.require(f"the guard of {action.__name__}", step.guard)
    w.know(holds_in(step.after))
    return step


def whole_move(w, action, s):
    """Return the state and the events after a move, including the verdict if the move completes a
    round."""
    step = take(w, action, s)
    if not w.truth(step.after.phase == spec.VERDICT):
        return step.after, step.events
    judged = take(w, do.verdict, step.after)
    return judged.after, step.events + judged.events


# These contracts cover the cards and the house rules.

ASKED = free("asked", spec.STANDARD)
deck, first_state = cache(spec.deck), cache(spec.start)


@contract("material", nostra.Rules)
def house_rules(w, s):
    """The package accepts the house rules that the specification allows, up to a round limit of
    10¹⁵, and no others."""
    rules = w.house_rules(ASKED)
    arguments = {name: getattr(rules, name) for name in attrs.fields_dict(nostra.Rules)}
    # For "no round limit", the specification uses 0 and the package uses None.
    if w.truth(z3.And(ASKED.max_rounds == 0, z3.Bool("says 0"))):
        arguments["max_rounds"] = 0
    elif w.truth(z3.And(spec.allowed(ASKED), ASKED.max_rounds <= 10**15)):
        return Call(arguments, returns=rules)
    return Call(arguments, raises=nostra.InvalidValueError())


@contract("material", nostra.Rules.total_points.fget, always=True)
def total_points(w, s):
    return Call({"self": w.rules}, returns=w.number(total(deck(s.rules), spec.age)))


@contract("material", brothers.every_brother, always=True)
def every_brother(w, s):
    return Call({"rules": w.rules}, returns=w.mask(deck(s.rules)))


@contract("material", stored_specials.every_special, always=True)
def every_special(w, s):
    return Call({"rules": w.rules}, returns=w.stored_specials(s.rules.specials))


@contract("material", Table.copy)
def copy(w, s):
    w.given(s.phase != spec.VERDICT)
    return Call({"self": w.table(s)}, returns=w.table(s), is_new=True)


def lay_out_both(rules, sides):
    table, undealt = setup.new_table(rules), []
    for player, side in zip(nostra.Player, sides, strict=True):
        table.lay_out(player, *side)
        undealt.append(table.undealt)
    return undealt[A], *(getattr(table, name) for name in MASKS)


@contract("material", lay_out_both)
def lay_out(w, s):
    """For any state at the start of a round, calling `Table.lay_out` with each player's cards must
    give the table the bit masks that represent that state."""
    w.given(s.phase == spec.LEAD)
    sides = tuple(
        tuple(map(w.mask, (seat.hand, seat.draw_pile, seat.won, seat.known_cards)))
        for seat in (s.seats.a, s.seats.b)
    )
    table = w.table(s, hiding=MOVING)
    of_b = w.mask(s.seats.b.hand + s.seats.b.draw_pile + s.seats.b.won)
    masks = of_b, *(getattr(table, name) for name in MASKS)
    return Call({"rules": w.rules, "sides": sides}, returns=masks)


# These contracts cover the verdict. After a plus or minus, the specification judges the round
# inside `do.age_roll`. Otherwise it does so in `do.verdict`.

ROUND_ENDS = [(do.verdict,), (do.age_roll,)]


class RoundEnd:
    """This holds the specification's formulas for the end of a round."""

    def __init__(self, s, action):
        self.pips = M.pips if action is do.age_roll else 0
        self.played = Pair(s.seats.a.card, s.seats.b.card)
        self.has_special = (s.seats.a.special + s.seats.b.special).size > 0
        self.duel = judging.face_off(s, self.pips)
        self.older = judging.who_is_older(s.rules, self.duel.cards, self.duel.ages)
        self.shares = judging.share_out(s, self.duel.owned, self.older)
        self.verdict = judging.verdict_of(self.shares)
        self.settled = judging.settle(s, self.shares)


round_of = cache(RoundEnd)
BROTHERS_DIFFER = theorems.brothers_differ(S)


def at_the_verdict(w, s, action):
    w.given(step_of(action, s).guard)
    if s is S:
        # The first proof shows that the two brothers differ in age or robe. Assuming it here saves
        # the solver time.
        w.assume(BROTHERS_DIFFER)
    return round_of(s, action)


def effect(w, s, pips):
    for player in A, B:
        if special := w.special(s.seats[player].special):
            pips = w.number(pips)
            return w.whole(specials.Effect, player=PLAYERS[player], special=special, pips=pips)
    return None


@contract("verdicts", specials.take_effect, ROUND_ENDS)
def take_effect(w, s, action):
    r = at_the_verdict(w, s, action)
    w.given(r.has_special)
    cards, owned = w.value("cards", r.duel.cards), w.value("cards", r.duel.owned)
    return Call(
        {"rules": w.rules, "played": w.value("cards", r.played), "effect": effect(w, s, r.pips)},
        returns=(cards, w.value("ages", r.duel.ages), owned),
    )


@contract("verdicts", verdict.who_is_older, ROUND_ENDS)
def who_is_older(w, s, action):
    r = at_the_verdict(w, s, action)
    cards, ages = w.value("cards", r.duel.cards), w.value("ages", r.duel.ages)
    return Call({"rules": w.rules, "cards": cards, "ages": ages}, returns=w.player(r.older))


@contract("verdicts", verdict.judge, ROUND_ENDS)
def judge(w, s, action):
    r = at_the_verdict(w, s, action)
    plays, owned = w.table(s, hiding=JUDGING).plays, w.value("cards", r.duel.owned)
    older, right = w.player(r.older), w.value("right", r.shares.right)
    loser = w.player(r.shares.loser)
    judgement = w.whole(
        verdict.Judgement,
        **w.fields({"cards": r.duel.cards, "ages": r.duel.ages, "verdict": r.verdict}),
        claims=tuple(play.claim for play in plays),
        older=older,
        winner=loser and loser.other,
        loser=loser,
        won=tuple(((owned[p],) if all(right) else owned) if right[p] else () for p in (A, B)),
        returned=tuple(() if any(right) else (card,) for card in owned),
    )
    return Call(
        {"rules": w.rules, "plays": plays, "effect": effect(w, s, r.pips)},
        returns=judgement,
        makes=[take_effect.at(s, action), who_is_older.at(s, action)],
    )


@cache
def between_rounds(s):
    """Return the precondition of `next_round`."""
    on_the_table = flat(
        tuple((seat.claim, seat.card, seat.special) for seat in vars(s.seats).values())
    )
    return z3.And(
        invariant.conserved(s),
        invariant.scored(s),
        z3.And(s.phase != spec.OVER, among(s.leader, A, B)),
        z3.And(s.ending == spec.NONE, s.winner == NOBODY, z3.Not(s.timed_out)),
        z3.And(s.round >= 1, z3.Or(s.rules.max_rounds == 0, s.round <= s.rules.max_rounds)),
        *[term == 0 for term in on_the_table],
    )


SETTLED, LOSER = spec.any_state("settled"), z3.Int("loser")


@contract("verdicts", verdict.next_round)
def next_round(w, s, settled=SETTLED, loser=LOSER):
    w.given(between_rounds(settled))
    w.given(among(loser, *PLAYERS))
    after, onwards = going_on(settled, loser)
    return Call(
        {"table": w.table(settled, hiding=JUDGING), "loser": w.player(loser)},
        becomes=w.table(after, hiding=MOVING),
        tells=w.told(onwards),
    )


@cache
def going_on(settled, loser):
    after = judging.next_round(settled, loser)
    return after, events.onwards(after)


@contract("verdicts", verdict.end_round, ROUND_ENDS)
def end_round(w, s, action):
    r, step = at_the_verdict(w, s, action), step_of(action, s)
    if s is S:
        w.try_early(between_rounds(r.settled))
    return Call(
        {"table": w.table(s, hiding=JUDGING), "effect": effect(w, s, r.pips)},
        becomes=w.table(step.after, hiding=MOVING),
        tells=w.told(step.events),
        makes=[judge.at(s, action), next_round.at(s, settled=r.settled, loser=r.shares.loser)],
        counts=[r.settled.seats.a.won, r.settled.seats.b.won],
    )


# These contracts cover the functions that make each move.


def step_contract(function, kind, action):
    @contract("steps", function)
    def step(w, s):
        w.given(WELL_FORMED[kind])
        w.given(step_of(action, s).guard)
        after, told = whole_move(w, action, s)
        if action is do.age_roll:
            ends_round = end_round.at(s, do.age_roll)
        else:
            ends_round = end_round.at(step_of(action, s).after, do.verdict)
        return Call(
            {"table": w.table(s, hiding=MOVING), "move": w.move(kind)},
            becomes=w.table(after, hiding=MOVING),
            tells=w.told(told),
            makes=[ends_round],
            counts=dealt_piles(s) if action is do.deal else [],
        )

    return step


@cache
def dealt_piles(s):
    return [s.undealt - M.card, s.seats.a.draw_pile + M.card]


STEP_CONTRACTS = {
    (kind, action): step_contract(function, kind, action)
    for function, kind, action in [
        (setup.deal, nostra.Deal, do.deal),
        (setup.draw, nostra.Draw, do.draw),
        (setup.opening_roll, nostra.RollOff, do.opening_roll),
        (round.lead, nostra.Play, do.lead),
        (round.follow, nostra.Play, do.follow),
        (window.play_special, nostra.PlaySpecial, do.choose),
        (window.play_none, nostra.Pass, do.choose),
        (window.contest, nostra.RollOff, do.contest),
        (window.age_roll, nostra.Roll, do.age_roll),
        (setup.draw_special, nostra.DrawSpecial, do.draw_special),
        (ending.forfeit, nostra.Forfeit, do.forfeit),
    ]
}


@contract("steps", legal.open_moves)
def open_moves(w, s):
    w.given(s.phase != spec.VERDICT)
    return Call({"table": w.table(s, hiding=MOVING)}, returns=w.tickets(s))


# These contracts cover who knows what.


@contract("knowledge", knowledge.seat_view, product((A, B), PLAYERS))
def seat_view(w, s, player, viewer):
    w.given(s.phase != spec.VERDICT)
    return Call(
        {"table": w.table(s), "player": PLAYERS[player], "viewer": PLAYERS[viewer]},
        returns=w.seat_view(observed(s, viewer).seats[player]),
    )


@contract("knowledge", knowledge.view_at, VIEWERS)
def view_at(w, s, viewer):
    w.given(s.phase != spec.VERDICT)
    return Call(
        {"table": w.table(s), "viewer": PLAYERS[viewer]},
        returns=w.view(s, viewer),
        makes=[seat_view.at(s, A, viewer), seat_view.at(s, B, viewer)],
    )


def seen_by(event):
    return tuple(knowledge.seen_by(viewer, event) for viewer in PLAYERS.values())


EVENTS = {event.name: event for action in do.ACTIONS for event in step_of(action, S).events}


@contract("knowledge", seen_by, product(EVENTS))
def seen_by_each(w, s, name):
    """This contract says what each viewer sees of a single, arbitrary event of the class `name`.

    Because it is proved for every event, `leaves.seen_by` may treat a whole list of unknown events
    as filtered for a viewer.
    """
    event = any_event(name)
    w.given(has_values(event))
    heard = tuple(w.event(event, viewer) for viewer in PLAYERS)
    return Call({"event": w.event(event)}, returns=heard)


@cache
def any_event(name):
    facts = {field: free(field, fact) for field, fact in EVENTS[name].facts.items()}
    return replace(EVENTS[name], facts=facts)


@cache
def has_values(event):
    return z3.And([is_a_value(field, fact) for field, fact in event.facts.items()])


def is_a_value(field, fact):
    """Return a formula which says that an event's field is in range. For example, a player must be
    A or B."""
    if isinstance(fact, Pair):
        return z3.And(is_a_value(field, fact.a), is_a_value(field, fact.b))
    if isinstance(fact, spec.Result):
        return z3.And([is_a_value(*part) for part in vars(fact).items()])
    if isinstance(fact, Pile):
        is_one = field in ("card", "cards", "special")
        return single(fact) if is_one else z3.And([among(n, 0, 1) for n in fact.counts])
    if field == "player":
        return among(fact, A, B)
    if field in ("claim", "claims"):
        return among(fact, spec.OLDER, spec.YOUNGER)
    return among(fact, *WORDS[field]) if field in WORDS else z3.BoolVal(True)


def of_a_view(function, answer):
    """Make the contract of a function that counts cards in a view."""

    @contract("knowledge", function, VIEWERS)
    def counting(w, s, viewer):
        w.given(s.phase != spec.VERDICT)
        right = answer_in(s, viewer)
        counts = [right] if isinstance(right, Pile) else [in_play(s, viewer)]
        return Call({"view": w.view(s, viewer)}, returns=w.plain(right), counts=counts)

    answer_in = cache(answer)
    return counting


@cache
def in_play(s, viewer):
    return invariant.all_brothers(s) - s.seats.a.won - s.seats.b.won


of_a_view(nostra.unseen_cards, knowing.unseen_brothers)
of_a_view(nostra.unseen_specials, knowing.unseen_specials)
of_a_view(knowledge.brothers_left, in_play)
of_a_view(knowledge.pairs_left, lambda s, viewer: in_play(s, viewer).size / 2)


@contract("knowledge", knowledge.hidden_brothers, product((A, B), PLAYERS))
def hidden_brothers(w, s, player, viewer):
    w.given(s.phase != spec.VERDICT)
    return Call(
        {"view": w.view(s, viewer), "player": PLAYERS[player]},
        returns=w.number(face_down(s, player, viewer).size),
    )


face_down = cache(knowing.face_down)
