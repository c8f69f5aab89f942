"""What follows from the invariant: of one state, of one step, and of two states side by side."""

from collections.abc import Callable
from typing import TypeAlias

from z3 import And, If, Implies, Not, Or, Sum

from actions import BY_CHANCE, BY_PLAYERS, Action, Step
from invariant import all_brothers, brothers_left, brothers_won
from knowledge import alike, look_alike, observe
from state import (
    BOTH_RIGHT,
    FOLLOW,
    FORFEIT,
    LAST_CARD,
    LEAD,
    NONE,
    ONE_RIGHT,
    OVER,
    VERDICT,
    Move,
    State,
    age,
    to_act,
)
from terms import NOBODY, A, B, Term, among, both, other, same
from verdict import clinched

# The guard, weight and denominator of every move of each action.
Menu: TypeAlias = dict[Action, list[tuple[Term, Term, Term]]]


def total_points(s: State) -> Term:
    """T2 The total. The ages sum to 156 for twelve brothers; after the last card the scores do."""
    total = s.rules.brothers * (s.rules.brothers + 1)
    return And(
        all_brothers(s).total(age) == total,
        Implies(s.ending == LAST_CARD, s.seats[A].score + s.seats[B].score == total),
    )


def lead_alternates(s: State, m: Move, t: State) -> Term:
    """T3 Turn alternation. A verdict that does not end the game changes the round and the lead,
    and nothing else does. The follower plays only just after the leader."""
    return And(
        If(
            And(t.verdict != NONE, t.phase != OVER),
            And(t.round == s.round + 1, t.leader == other(s.leader)),
            And(t.round == s.round, Or(s.leader == NOBODY, t.leader == s.leader)),
        ),
        Implies(t.phase == FOLLOW, s.phase == LEAD),
    )


def hands_are_full(s: State) -> Term:
    """T4 Hands. When the leader is to play, both have equally many brothers left, at least one,
    and each hand is full or holds them all."""
    left, size = brothers_left(s.seats[A]), s.rules.hand_size
    full = both(lambda player: s.seats[player].hand.size == If(left < size, left, size))
    return Implies(s.phase == LEAD, And(left == brothers_left(s.seats[B]), left >= 1, full))


def piles_are_monotone(s: State, m: Move, t: State) -> Term:
    """T5 Piles. Won piles and the special discard only grow. The special pile only shrinks."""
    return And(
        both(lambda player: s.seats[player].won.within(t.seats[player].won)),
        s.special_discard.within(t.special_discard),
        t.special_pile.within(s.special_pile),
    )


def one_mover(s: State, menu: Menu) -> Term:
    """T6 One mover. Until the end exactly one kind of move is open, forfeits aside. It is a
    player's just if one is to act, and chance's weights make up the whole."""
    is_open = {
        action: Or([guard for guard, _, _ in menu[action]]) for action in BY_PLAYERS + BY_CHANCE
    }

    def adds_up(action: Action) -> Term:
        total = Sum([If(guard, weight, 0) for guard, weight, _ in menu[action]])
        return And(
            [
                Implies(guard, And(weight > 0, out_of == total))
                for guard, weight, out_of in menu[action]
            ]
        )

    return And(
        Sum([If(kind, 1, 0) for kind in is_open.values()])
        == If(among(s.phase, VERDICT, OVER), 0, 1),
        Or([is_open[action] for action in BY_PLAYERS]) == among(to_act(s), A, B),
        *map(adds_up, BY_CHANCE),
    )


def equal_claims_give_one_right(s: State, m: Move, t: State) -> Term:
    """T7 Claims. Outside a dead heat equal claims give "one right". Different claims never do."""
    expected = And(s.seats[A].claim == s.seats[B].claim, Not(t.dead_heat))
    return Implies(t.verdict != NONE, (t.verdict == ONE_RIGHT) == expected)


def two_brothers_a_verdict(s: State, m: Move, t: State) -> Term:
    """T8 Progress. Each verdict but "both wrong" wins two brothers, and nothing else wins any."""
    return brothers_won(t) == brothers_won(s) + If(among(t.verdict, BOTH_RIGHT, ONE_RIGHT), 2, 0)


def clinched_wins(s: State, m: Move, t: State) -> Term:
    """T9 Clinched. It lasts, and it wins any game that ends without that player's forfeit."""

    def holds_for(player: int) -> Term:
        gives_up = And(t.ending == FORFEIT, m.player == player)
        return And(
            Implies(clinched(s, player), clinched(t, player)),
            Implies(And(clinched(t, player), t.phase == OVER, Not(gives_up)), t.winner == player),
        )

    return both(holds_for)


def secrets_do_not_show(s: State, t: State, viewer: Term) -> Term:
    """T10 Secrets. States that are alike for a viewer look the same to that viewer."""
    return Implies(alike(s, t, viewer), same(observe(s, viewer), observe(t, viewer)))


def secrets_allow_nothing(s: State, t: State, step: Step, twin: Step, viewer: Term) -> Term:
    """T10 Legal actions. What a player may do tells them no secret either."""
    return Implies(And(alike(s, t, viewer), viewer == to_act(s)), step.guard == twin.guard)


def secrets_stay(s: State, t: State, step: Step, twin: Step, viewer: Term) -> Term:
    """T10 Secrets stay. The same visible move keeps two states alike."""
    same_move = And(step.guard, twin.guard, look_alike(s, step, twin, viewer))
    return Implies(And(alike(s, t, viewer), same_move), alike(step.after, twin.after, viewer))


OF_A_STATE: dict[Callable[[State], Term], str] = {total_points: "T2", hands_are_full: "T4"}
OF_A_STEP: dict[Callable[[State, Move, State], Term], str] = {
    lead_alternates: "T3",
    piles_are_monotone: "T5",
    equal_claims_give_one_right: "T7",
    two_brothers_a_verdict: "T8",
    clinched_wins: "T9",
}
