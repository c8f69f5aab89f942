"""These theorems follow from the invariant. Each is about one state, one move, or a pair of states.

Two states are called *alike* for a viewer if they differ only in cards that the viewer cannot know.
"""

from collections.abc import Callable
from typing import TypeAlias

from z3 import And, If, Implies, Not, Or, Sum

from .actions import BY_CHANCE, BY_PLAYERS, Action, Step, follow, verdict
from .invariant import all_brothers, brothers_left, brothers_won
from .knowledge import alike, observe, told_alike
from .state import (
    AGE_ROLL,
    BOTH_RIGHT,
    CONTEST,
    DEAL,
    DRAW,
    DRAW_SPECIAL,
    FOLLOW,
    FORFEIT,
    LAST_CARD,
    LEAD,
    NONE,
    ONE_RIGHT,
    OPENING_ROLL,
    OVER,
    SPECIAL,
    VERDICT,
    Move,
    State,
    age,
    kings,
)
from .terms import NOBODY, A, B, Term, among, both, other, same
from .verdict import clinched
from .window import has_played

# A menu maps each kind of move to a list with one tuple `(guard, weight, out_of)` for each move of
# that kind. The guard says whether the move is legal. For a move of chance, `weight / out_of` is
# its probability.
Menu: TypeAlias = dict[Action, list[tuple[Term, Term, Term]]]


def total_points(s: State) -> Term:
    """T2 The total. With twelve brothers, all the ages add up to 156. After the last card, the two
    scores add up to the same total."""
    total = s.rules.brothers * (s.rules.brothers + 1)
    return And(
        all_brothers(s).total(age) == total,
        Implies(s.ending == LAST_CARD, s.seats[A].score + s.seats[B].score == total),
    )


def lead_alternates(s: State, m: Move, t: State) -> Term:
    """T3 Turn alternation. After each verdict, the round and the leader change, unless the game is
    over. They never change at any other time. The follower plays only directly after the leader."""
    return And(
        If(
            And(t.verdict != NONE, t.phase != OVER),
            And(t.round == s.round + 1, t.leader == other(s.leader)),
            And(t.round == s.round, Or(s.leader == NOBODY, t.leader == s.leader)),
        ),
        Implies(t.phase == FOLLOW, s.phase == LEAD),
    )


def hands_are_full(s: State) -> Term:
    """T4 Hands. When the leader is to play, both players have the same number of brothers left, and
    at least one. Each hand is full, or holds all of its player's remaining brothers."""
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
    """T6 One mover. Until the end, exactly one kind of move is possible, not counting forfeits. The
    field ``to_act`` names a player if that move is a player's, and otherwise it names nobody. The
    probabilities of the moves of chance add up to 1."""
    is_open = {
        action: Or([guard for guard, _, _ in menu[action]])
        for action in (*BY_PLAYERS, *BY_CHANCE, verdict)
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
        Sum([If(kind, 1, 0) for kind in is_open.values()]) == If(s.phase == OVER, 0, 1),
        Or([is_open[action] for action in BY_PLAYERS]) == among(s.to_act, A, B),
        *map(adds_up, BY_CHANCE),
    )


def equal_claims_give_one_right(s: State, m: Move, t: State) -> Term:
    """T7 Claims. The verdict is "one right" exactly when the claims are equal and the round is not
    a dead heat."""
    expected = And(s.seats[A].claim == s.seats[B].claim, Not(t.dead_heat))
    return Implies(t.verdict != NONE, (t.verdict == ONE_RIGHT) == expected)


def brothers_differ(s: State) -> Term:
    """M1 No twins. Two brothers on the table differ in printed age or in robe."""
    a, b = s.seats[A].card, s.seats[B].card
    differ = Or(a.total(age) != b.total(age), a.total(kings) != b.total(kings))
    return Implies(And(a.size > 0, b.size > 0), differ)


def two_brothers_a_verdict(s: State, m: Move, t: State) -> Term:
    """T8 Progress. Two brothers are won with every verdict except "both wrong". No brother is won
    in any other way."""
    return brothers_won(t) == brothers_won(s) + If(among(t.verdict, BOTH_RIGHT, ONE_RIGHT), 2, 0)


def clinched_wins(s: State, m: Move, t: State) -> Term:
    """T9 Clinched. A player has clinched the game if they have more than half of all points. No
    later move can undo that. They win when the game ends, unless they forfeit."""

    def holds_for(player: int) -> Term:
        gives_up = And(t.ending == FORFEIT, m.player == player)
        return And(
            Implies(clinched(s, player), clinched(t, player)),
            Implies(And(clinched(t, player), t.phase == OVER, Not(gives_up)), t.winner == player),
        )

    return both(holds_for)


def secrets_do_not_show(s: State, t: State, viewer: int) -> Term:
    """T10 Secrets. If two states differ only in what a viewer cannot know, that viewer gets the
    same view of both."""
    return Implies(alike(s, t, viewer), same(observe(s, viewer), observe(t, viewer)))


def secrets_allow_nothing(s: State, t: State, step: Step, twin: Step, viewer: int) -> Term:
    """T10 Legal actions. If two states differ only in what the acting player cannot know, the same
    actions are legal in both."""
    return Implies(And(alike(s, t, viewer), viewer == s.to_act), step.guard == twin.guard)


def secrets_are_not_told(
    s: State, t: State, m: Move, n: Move, step: Step, twin: Step, viewer: int
) -> Term:
    """T10 Events. Take two states that give the viewer the same view, and make one move in each,
    with the same die rolls. If the two resulting states also give the viewer the same view, then
    the viewer gets the same events from both moves."""
    before = same(observe(s, viewer), observe(t, viewer))
    after = same(observe(step.after, viewer), observe(twin.after, viewer))
    dice = And(m.pips == n.pips, m.pips_b == n.pips_b)
    return Implies(And(step.guard, twin.guard, before, after, dice), told_alike(step, twin, viewer))


def secrets_stay(s: State, t: State, m: Move, n: Move, step: Step, twin: Step, viewer: int) -> Term:
    """T10 Secrets stay secret. Take two states that the viewer cannot tell apart, and make one move
    in each. If the viewer gets the same events from both moves, they cannot tell the new states
    apart either. Choosing a special in secret (the house rule "sealed") causes no event, but the
    chooser knows their own choice. So if it is the viewer's turn, we also assume that they choose
    the same special in both states."""
    own_choice = Implies(s.to_act == viewer, same(m.special, n.special))
    same_move = And(step.guard, twin.guard, told_alike(step, twin, viewer), own_choice)
    return Implies(And(alike(s, t, viewer), same_move), alike(step.after, twin.after, viewer))


def secrets_keep_the_odds(s: State, t: State, step: Step, twin: Step, viewer: int) -> Term:
    """T10 Odds. Take two states that the viewer cannot tell apart. The next draw or roll has the
    same number of equally likely outcomes in both, and each roll has the same probability in
    both."""
    is_roll = among(s.phase, OPENING_ROLL, CONTEST, AGE_ROLL)
    same_roll = Implies(is_roll, And(twin.guard, step.weight == twin.weight))
    return Implies(And(alike(s, t, viewer), step.guard), And(step.out_of == twin.out_of, same_roll))


def clock(s: State) -> Term:
    """T11 The clock. This countdown is an upper bound on the number of moves that can still be
    made before the next verdict."""
    answering = If(s.to_act != s.leader, 6, If(has_played(s, other(s.leader)), 5, 7))
    drawing = 40 - s.seats[A].hand.size - s.seats[B].hand.size
    ticks = {DEAL: 50 + s.undealt.size, DRAW_SPECIAL: 41, DRAW: drawing, OPENING_ROLL: 10}
    ticks |= {LEAD: 9, FOLLOW: 8, SPECIAL: answering, CONTEST: 4, AGE_ROLL: 3, VERDICT: 2}
    return Sum([If(s.phase == phase, left, 0) for phase, left in ticks.items()])


def rounds_end(s: State, m: Move, t: State) -> Term:
    """T11 Every round ends. Each move either leads to a verdict or lowers ``clock``, which is an
    upper bound on the number of moves before the next verdict."""
    return Or(t.verdict != NONE, And(clock(t) >= 0, clock(t) < clock(s)))


def fuel(s: State) -> Term:
    """T11 Fuel. The fuel is a number that never grows, with which we prove that the follower can
    end the game. It counts 1 for each brother that has not been won, and 2 for each special that
    has not been discarded."""
    unspent = s.rules.specials.size - s.special_discard.size
    return 2 * s.rules.brothers - brothers_won(s) + 2 * unspent


def fuel_is_left(s: State) -> Term:
    """T11 The range of the fuel. The fuel starts at the number of brother cards plus twice the
    number of specials, and never exceeds that. It is at least 2 until the game is over."""
    full = 2 * (s.rules.brothers + s.rules.specials.size)
    return And(fuel(s) <= full, Implies(s.phase != OVER, fuel(s) >= 2))


def copying_burns_fuel(s: State, m: Move, t: State) -> Term:
    """T11 Copying the claim. No move increases the fuel. If the follower makes the same claim as
    the leader, the claims stay equal until the verdict, which lowers the fuel by at least 2. That
    is because either both brothers are won, or a special has caused a dead heat and is
    discarded."""

    def copied(state: State) -> Term:
        return And(state.seats[A].claim == state.seats[B].claim, state.seats[A].claim != NONE)

    burns = If(t.verdict != NONE, fuel(t) <= fuel(s) - 2, Or(t.phase == OVER, copied(t)))
    return And(fuel(t) <= fuel(s), Implies(copied(s), burns))


def may_copy(s: State, m: Move) -> Term:
    """T11 The follower may copy. With any brother, the follower may make the same claim as the
    leader."""
    step = follow(s, m.but(claim=s.seats[s.leader].claim))
    a, b = step.after.seats[A].claim, step.after.seats[B].claim
    return Implies(follow(s, m).guard, And(step.guard, a == b, a != NONE))


OF_A_STATE: dict[Callable[[State], Term], str] = {
    total_points: "T2",
    hands_are_full: "T4",
    fuel_is_left: "T11",
    brothers_differ: "Lemmas",
}
OF_A_STEP: dict[Callable[[State, Move, State], Term], str] = {
    lead_alternates: "T3",
    piles_are_monotone: "T5",
    equal_claims_give_one_right: "T7",
    two_brothers_a_verdict: "T8",
    clinched_wins: "T9",
    rounds_end: "T11",
    copying_burns_fuel: "T11",
}
