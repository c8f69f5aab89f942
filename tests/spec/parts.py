"""What is proved of the code. Each part runs real functions in a world, and gives the claim that
they did what the specification says.

Paths would multiply through a whole move, so it is cut in three: up to `end_round`, from there to
`next_round`, and the rest. Likewise `take_effect`, `who_is_older` and `seat_view` are proved by
themselves, and then replaced by what they were proved to do.
"""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from unittest.mock import patch

import attrs
import z3
from z3 import And, Not, Or

import actions as do
import events
import invariant
import nostra
import state as spec
import verdict as judging
from knowledge import observe
from nostra._api import transitions
from nostra._rulebook import knowledge, legal, specials, verdict, window
from nostra._storage.shared import new_seat_view
from nostra._storage.table import Table
from obligations import M, S, holds_in, step_of
from terms import NOBODY, A, B, Pair, among, between, flat, same

from . import leaves
from .proxies import Number, Tickets
from .worlds import PLAYERS, TURN, Real, stored
from .written import agrees, equal, written_fields


@dataclass
class Job:
    given: object
    body: Callable
    states: tuple = (S,)  # Those whose piles the code will count.
    move: type | None = None
    piles: tuple = ()  # Any others that it will count.


def single(pile):
    return And(*[count >= 0 for count in pile.counts], pile.size == 1)


# Each kind of move: its actions, and what its constructor guarantees.
KINDS = {
    nostra.Deal: ([do.deal], single(M.card)),
    nostra.Draw: ([do.draw], single(M.card)),
    nostra.DrawSpecial: ([do.draw_special], single(M.special)),
    nostra.Play: ([do.lead, do.follow], And(single(M.card), among(M.claim, 1, 2))),
    nostra.PlaySpecial: ([do.choose], single(M.special)),
    nostra.Pass: ([do.choose], same(M.special, spec.NO_SPECIALS)),
    nostra.Roll: ([do.age_roll], between(1, M.pips, 6)),
    nostra.RollOff: (
        [do.opening_roll, do.contest],
        And(between(1, M.pips, 6), between(1, M.pips_b, 6), M.pips != M.pips_b),
    ),
    nostra.Forfeit: ([do.forfeit], among(M.player, A, B)),
}
AT_REST = And(holds_in(S), S.phase != spec.VERDICT)
AT_THE_VERDICT = And(
    holds_in(S), Or(And(S.phase == spec.VERDICT, M.pips == 0), step_of(do.age_roll).guard)
)


def facts():
    """What can be tried on every input."""
    yield "every kind of move is known", set(nostra.Move.__args__) == set(legal.STEPS) == set(KINDS)
    known = {*stored(S), "rules", "tickets", "log"}
    yield "every field of a table is known", set(attrs.fields_dict(Table)) == known
    told = {event.name for action in do.ACTIONS for event in step_of(action).events}
    yield "every event is known", {kind.__name__ for kind in nostra.Event.__args__} == told
    yield from leaves.check()


# Comparing


@cache
def heard(told, viewer):
    facts = events.heard(told, viewer)
    return facts, flat(tuple(facts.values()))


def is_log_of(world, log, expected):
    """That the log has these events, and each viewer hears of them what they should."""
    due, claims = [told for told in expected if world.truth(*flat(told.when))], []
    if [type(event).__name__ for event in log] != [told.name for told in due]:
        return z3.BoolVal(False)
    for event, told in zip(log, due, strict=True):
        for number, viewer in enumerate(PLAYERS):
            facts, terms = heard(told, number)
            seen = knowledge.seen_by(viewer, event)
            if told.secret or number == 0 or seen is not event:
                claims.append(equal(written_fields(seen, facts), terms))
        for share in getattr(event, "won", ()):
            claims.append(share == tuple(sorted(share, key=lambda card: card._rank)))
    return And(claims)


@contextmanager
def cut(world, module, name):
    """Stop at a function. Yields a list that gets its arguments; nothing may happen after it."""
    calls = []

    def snapshot(table):
        return {
            key: id(value) for key, value in world.written_to(table).items() if key != "tickets"
        }, len(table.log)

    with patch.object(module, name, lambda table, x: calls.append((x, table, snapshot(table)))):
        arguments = []
        yield arguments
    arguments += [argument for argument, _, _ in calls]
    world.duties += [len(calls) <= 1, *(then == snapshot(table) for _, table, then in calls)]


def effect_in(world, s, pips):
    for player in nostra.Player:
        if special := world.special(s.seats[player].special):
            return specials.Effect(player, special, world.number(pips))
    return None


def is_effect_of(effect, s, pips):
    played = [effect.special if effect and effect.player is p else None for p in nostra.Player]
    return And(agrees(played, stored(s)["played_specials"]), agrees(effect and effect.pips, pips))


# The parts


def initial():
    start = spec.start(S.rules)

    def body(world):
        table = transitions.new_table(world.rules)
        return world.is_table_of(table, start)

    yield Job(spec.initial(S), body)


def refusals():
    def body(world, kind):
        table = world.table()
        try:
            transitions.carry_out(table, world.any_move(kind))
        except nostra.IllegalMoveError:
            return And(world.is_table_of(table, S), not table.log)
        return z3.BoolVal(False)

    for kind, (actions, well_formed) in KINDS.items():
        illegal = Not(Or([step_of(action).guard for action in actions]))
        yield Job(And(AT_REST, well_formed, illegal), partial(body, kind=kind), move=kind)


def odds():
    def body(world, kind, step):
        tickets, move = world.table().tickets, world.any_move(kind)
        if isinstance(tickets, Tickets):
            return And(step.weight == tickets.copies(move), step.out_of == tickets.size())
        return And(step.weight == tickets.count(move), step.out_of == len(tickets))

    for kind, (actions, well_formed) in KINDS.items():
        for step in (step_of(action) for action in actions if action in do.BY_CHANCE):
            yield Job(
                And(AT_REST, well_formed, step.guard),
                partial(body, kind=kind, step=step),
                move=kind,
            )


def moves():
    def body(world, kind, step):
        table = world.table()
        with cut(world, window, "end_round") as effects:
            transitions.carry_out(table, world.any_move(kind))
        if kind is nostra.Roll:  # All that follows is the verdict.
            return And(
                world.is_table_of(table, S), is_effect_of(*effects, S, M.pips), not table.log
            )
        t, told = step.after, is_log_of(world, table.log, step.events)
        if effects:
            at_cut = And(t.phase == spec.VERDICT, is_effect_of(*effects, t, 0))
            return And(told, at_cut, world.is_table_of(table, t, but=TURN))
        return And(told, world.is_table_of(table, t), table.tickets == legal.open_moves(table))

    for kind, (actions, well_formed) in KINDS.items():
        for step in map(step_of, actions):
            states = (S,) if kind is nostra.Roll else (step.after, S)
            yield Job(
                And(AT_REST, well_formed, step.guard),
                partial(body, kind=kind, step=step),
                states,
                kind,
                (S.undealt - M.card, S.seats.a.draw_pile + M.card),
            )


DUEL = judging.face_off(S, M.pips)
OLDER = z3.Int("older")  # Whoever it is.
SHARES = judging.share_out(S, DUEL.owned, OLDER)
SETTLED = judging.settle(S, SHARES)
PLAYED = Pair(S.seats.a.card, S.seats.b.card)


def both(make, pair):
    return make(pair.a), make(pair.b)


def duel_in(world):
    return both(world.card, DUEL.cards), both(world.number, DUEL.ages), both(world.card, DUEL.owned)


def effects():
    def body(world):
        effect = effect_in(world, S, M.pips)
        cards, ages, owned = specials.take_effect(world.rules, both(world.card, PLAYED), effect)
        return And(agrees(cards, DUEL.cards), agrees(ages, DUEL.ages), agrees(owned, DUEL.owned))

    yield Job(And(AT_THE_VERDICT, (S.seats.a.special + S.seats.b.special).size == 1), body)


def comparison():
    older = judging.who_is_older(S.rules, DUEL.cards, DUEL.ages)

    def body(world):
        cards, ages, _ = duel_in(world)
        return agrees(verdict.who_is_older(world.rules, cards, ages), older, "older")

    yield Job(AT_THE_VERDICT, body)


def between_rounds(s):
    """All that `next_round` relies on."""
    empty = flat(tuple((seat.claim, seat.card, seat.special) for seat in (s.seats.a, s.seats.b)))
    return And(
        spec.allowed(s.rules),
        invariant.conserved(s),
        invariant.scored(s),
        among(s.phase, spec.AGE_ROLL, spec.VERDICT),
        among(s.leader, A, B),
        And(s.to_act == NOBODY, s.drawer == NOBODY),
        And(s.ending == spec.NONE, s.winner == NOBODY, Not(s.timed_out)),
        And(s.round >= 1, Or(s.rules.max_rounds == 0, s.round <= s.rules.max_rounds)),
        *[term == 0 for term in empty],
    )


def verdicts():
    told = events.outcome(S, M.pips, DUEL, SHARES, SETTLED)

    def body(world):
        def take_effect(rules, played, given):
            world.duties += [rules is world.rules, given is effect, agrees(played, PLAYED)]
            return duel_in(world)

        def who_is_older(rules, cards, ages):
            world.duties += [
                rules is world.rules,
                agrees(cards, DUEL.cards),
                agrees(ages, DUEL.ages),
            ]
            return world.choose(OLDER, PLAYERS)

        table, effect = world.table(unreadable=TURN), effect_in(world, S, M.pips)
        with (
            patch.dict(vars(verdict), take_effect=take_effect, who_is_older=who_is_older),
            cut(world, verdict, "next_round") as losers,
        ):
            verdict.end_round(table, effect)
        return And(
            world.is_table_of(table, SETTLED, but=TURN),
            is_log_of(world, table.log, told),
            agrees(*losers, SHARES.loser, "player"),
        )

    given = And(AT_THE_VERDICT, between(A, OLDER, NOBODY))
    for older in A, B, NOBODY:
        yield Job(
            And(given, older == OLDER), body, (), None, (SETTLED.seats.a.won, SETTLED.seats.b.won)
        )
    yield Job(given, lambda world: between_rounds(SETTLED))


def next_rounds():
    t = judging.next_round(S, M.player)
    told = events.onwards(t)

    def body(world):
        table = world.table(unreadable=TURN)
        verdict.next_round(table, world.choose(M.player, PLAYERS))
        return And(world.is_table_of(table, t), is_log_of(world, table.log, told))

    yield Job(And(between_rounds(S), between(A, M.player, NOBODY)), body)


def views():
    def seat(world, player, viewer, right):
        table = world.table()
        shown = knowledge.seat_view(table, player, viewer)
        return And(agrees(shown, right), world.is_table_of(table, S))

    def whole(world, viewer, right):
        def seat_view(given, player, seer):
            world.duties += [given is table, seer is viewer]
            return seats[player]

        table, real = world.table(), isinstance(world, Real)
        seats = None if real else both(as_proxies, right.seats)
        with patch.dict(vars(knowledge), {} if real else {"seat_view": seat_view}):
            view = knowledge.view_at(table, viewer)
        actions = table.tickets if viewer is not None and viewer is table.to_act else ()
        passed_on = view.rules is world.rules and view.legal_actions == actions
        return And(agrees(view, right), world.is_table_of(table, S), passed_on)

    for number, viewer in enumerate(PLAYERS):
        right = observe(S, number)
        yield Job(AT_REST, partial(whole, viewer=viewer, right=right))
        for player in nostra.Player:
            yield Job(
                AT_REST, partial(seat, player=player, viewer=viewer, right=right.seats[player])
            )


def as_proxies(seat):
    return new_seat_view(
        **{name: Number(getattr(seat, name)) for name in attrs.fields_dict(nostra.SeatView)}
    )


PARTS = {
    "initial": (initial, "a new table is the initial state"),
    "refusals": (refusals, "an illegal move is refused, and changes nothing"),
    "odds": (odds, "chance has the right odds"),
    "moves": (moves, "a legal move gives the right state and events, up to the verdict"),
    "effects": (effects, "a special has the right effect"),
    "comparison": (comparison, "the right brother is the older"),
    "verdicts": (verdicts, "a verdict moves the right cards, and tells so"),
    "next_rounds": (next_rounds, "the right round follows, or the right result"),
    "views": (views, "A, B and a spectator see just what they may"),
}
