"""No claim that `spec.check` proves is false in a real game, and its refutations are real.

We generate each claim in two forms: in the notation of `nostra.spec`, and as plain Python that
reads the package's public values. The second form shares no code with `check`, so it can judge it.
"""

import operator
from collections import Counter
from itertools import pairwise
from random import Random
from typing import NamedTuple

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st

import nostra
from nostra import Card, Rules, Special, spec, testing
from nostra._formulas.actions import MOVES, after_whole_move
from nostra._formulas.terms import flat
from nostra._prover.obligations import M
from nostra.spec._claims import AFTER, BEFORE, statement_of
from nostra.spec._margin import Margin
from nostra.spec._numbers import numbers_of

from ..support import moves_at
from . import tie
from .compiler import compiled

K2 = Card.parse("K2")


class Moment(NamedTuple):
    state: nostra.State
    ended: nostra.RoundEnded | None = None


def moments_of(rules, moves):
    moments = [Moment(nostra.initial_state(rules))]
    for move in moves:
        events = nostra.events_of(moments[-1].state, move, None)
        ended = [event for event in events if isinstance(event, nostra.RoundEnded)]
        moments.append(Moment(nostra.apply(moments[-1].state, move), *ended))
    return moments


@attrs.frozen(repr=False)
class Part:
    """A part of a claim. Both functions take a tuple of the one or two states of the claim."""

    text: str
    symbolic: object
    real: object

    def __repr__(self):
        return self.text


def of_state(text, real):
    """Return a part about one state. Its text is Python code in which the state is called `s`."""
    return Part(
        text, lambda s: eval(text, {"s": s, "K2": K2, "Special": Special} | vars(spec)), real
    )


def of_seat(p):
    def part(text, real):
        return of_state(f"s.seats[{p}].{text}", lambda m: real(m.state.seats[p]))

    numbers = [
        part("score", lambda seat: seat.score),
        part("hand.size", lambda seat: len(seat.hand)),
        part("draw_pile.size", lambda seat: len(seat.draw_pile)),
        part("known_cards.size", lambda seat: len(seat.known_cards)),
        part("known_specials.size", lambda seat: len(seat.known_specials)),
        part("specials.copies_of(Special.SWAP)", lambda seat: seat.specials.count(Special.SWAP)),
        part("hand.total(lambda c: c.age)", lambda seat: sum(card.age for card in seat.hand)),
    ]
    formulas = [
        part("won.holds(K2)", lambda seat: K2 in seat.won),
        part("card.holds(K2)", lambda seat: seat.card == K2),
        part("special.holds(Special.PLUS)", lambda seat: seat.special is Special.PLUS),
        part("claim == OLDER", lambda seat: seat.claim is nostra.Claim.OLDER),
        part(
            f"known_cards.within(s.seats[{p}].hand + s.undealt - s.seats[A].won)",
            lambda seat: set(seat.known_cards) <= set(seat.hand),
        ),
        part(f"hand.holds(s.seats[{p}].known_cards)", is_one_known_card_in_hand),
    ]
    return numbers, formulas


def is_one_known_card_in_hand(seat):
    return len(seat.known_cards) == 1 and seat.known_cards[0] in seat.hand


def score_of(state, player):
    return 0 if player is None else state.seats[player].score


def is_word(field, word, read):
    return of_state(
        f"s.{field} == {word.name if word is not None else 'NOBODY'}", lambda m: read(m) is word
    )


PLAYERS = (*nostra.Player, None)
OPPONENTS = {None: None} | {player: player.other for player in nostra.Player}
NUMBERS = [
    of_state("s.round", lambda m: m.state.round),
    of_state("s.undealt.size", lambda m: len(m.state.undealt)),
    of_state("s.special_pile.size", lambda m: len(m.state.special_pile)),
    of_state("s.special_discard.counts[1]", lambda m: m.state.special_discard.count("minus")),
    of_state("s.rules.brothers", lambda m: m.state.rules.brothers),
    of_state("s.rules.max_rounds", lambda m: m.state.rules.max_rounds or 0),
    of_state("s.rules.specials.counts[0]", lambda m: m.state.rules.plus_cards),
    of_state("s.seats[s.leader].score", lambda m: score_of(m.state, m.state.leader)),
    of_state(
        "s.seats[other(s.to_act)].score", lambda m: score_of(m.state, OPPONENTS[m.state.to_act])
    ),
    *of_seat(0)[0],
    *of_seat(1)[0],
]
FORMULAS = [
    of_state("s.dead_heat", lambda m: m.ended is not None and m.ended.older is None),
    of_state("s.timed_out", lambda m: m.state.is_over and m.state.result.timed_out),
    of_state("s.rules.sealed", lambda m: m.state.rules.special_window == "sealed"),
    of_state("s.rules.printed_age", lambda m: m.state.rules.dead_heat == "printed_age"),
    of_state(
        "s.seats[A].specials == s.seats[B].specials",
        lambda m: m.state.seats[0].specials == m.state.seats[1].specials,
    ),
    *(is_word("phase", word, lambda m: m.state.phase) for word in nostra.Phase),
    *(is_word("verdict", word, lambda m: m.ended and m.ended.verdict) for word in nostra.Verdict),
    *(
        is_word("ending", word, lambda m: m.state.result and m.state.result.reason)
        for word in nostra.EndReason
    ),
    *(is_word("winner", p, lambda m: m.state.result and m.state.result.winner) for p in PLAYERS),
    *(is_word("to_act", player, lambda m: m.state.to_act) for player in PLAYERS),
    *(is_word("drawer", player, lambda m: m.state.drawer) for player in PLAYERS),
    *of_seat(0)[1],
    *of_seat(1)[1],
]


def at(part, index):
    return Part(
        f"[{part} in state {index}]",
        lambda states: part.symbolic(states[index]),
        lambda moments: part.real(moments[index]),
    )


def constant(value):
    return Part(str(value), lambda _: value, lambda _: value)


def applied(symbolic, real, *parts):
    return Part(
        f"{symbolic.__name__}{parts}",
        lambda states: symbolic(*(part.symbolic(states) for part in parts)),
        lambda moments: real(*(part.real(moments) for part in parts)),
    )


def random_number(rng, arity, depth):
    """Return a part that depends on a state, and so is never a plain integer."""
    if depth == 0:
        return at(rng.choice(NUMBERS), rng.randrange(arity))
    a, b = (random_number(rng, arity, rng.randrange(depth)) for _ in range(2))
    small = constant(rng.randint(1, 4))
    function, *parts = rng.choice(
        [
            (operator.add, a, b),
            (operator.add, small, a),
            (operator.sub, a, b),
            (operator.sub, small, a),
            (operator.mul, small, a),
            (operator.floordiv, a, small),
            (operator.mod, a, small),
            (operator.neg, a),
            (abs, a),
            (spec.If, random_formula(rng, arity, 0), a, small),
        ]
    )
    return applied(function, if_else if function is spec.If else function, *parts)


def if_else(condition, then, otherwise):
    return then if condition else otherwise


COMPARISONS = operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt
CONNECTIVES = [
    (spec.And, lambda a, b: a and b, 2),
    (spec.Or, lambda a, b: a or b, 2),
    (spec.Or, lambda a, b, c: a or b or c, 3),
    (spec.Implies, lambda a, b: b or not a, 2),
    (spec.Not, operator.not_, 1),
    (spec.If, if_else, 3),
    (operator.eq, operator.eq, 2),
    (operator.ne, operator.ne, 2),
]


def random_formula(rng, arity, depth):
    if depth > 0:
        symbolic, real, count = rng.choice(CONNECTIVES)
        parts = [random_formula(rng, arity, rng.randrange(depth)) for _ in range(count)]
        return applied(symbolic, real, *parts)
    if rng.random() < 0.5:
        return at(rng.choice(FORMULAS), rng.randrange(arity))
    compare, left = rng.choice(COMPARISONS), random_number(rng, arity, rng.choice([0, 0, 1, 2]))
    right = rng.choice([constant(rng.randrange(5)), random_number(rng, arity, 0)])
    return applied(compare, compare, left, right)


def as_claim(part, arity):
    return (lambda s: part.symbolic([s])) if arity == 1 else (lambda s, t: part.symbolic([s, t]))


def cases_in(moments, arity):
    return [(moment,) for moment in moments] if arity == 1 else list(pairwise(moments))


def random_game(rng, rules):
    state, moves = nostra.initial_state(rules), []
    while not state.is_over:
        forfeit = nostra.Forfeit(rng.randrange(2), timeout=rng.random() < 0.5)
        moves.append(forfeit if rng.random() < 0.005 else rng.choice(moves_at(state)))
        state = nostra.apply(state, moves[-1])
    return moments_of(rules, moves)


def is_true_in(games, part, arity):
    return all(part.real(case) for game in games for case in cases_in(game, arity))


RULES = [
    nostra.STANDARD,
    Rules(brothers=2, hand_size=1, special_window="sealed", max_rounds=4),
    Rules(brothers=4, dead_heat="printed_age", end_at_majority=True, plus_cards=4, swap_cards=0),
    Rules(brothers=3, clamp_ages=True, swap_changes_owner=False, die_faces=2, hand_size=5),
]


def test_a_proved_claim_holds_in_random_games_and_a_refuting_game_breaks_its_claim():
    rng, answers = Random(0), Counter()
    games = [random_game(rng, rules) for _ in range(25) for rules in RULES]
    while answers.total() < settings().max_examples // 2:
        arity, rules = rng.choice([1, 2]), rng.choice([None, *RULES])
        part = random_formula(rng, arity, depth=2)
        played = [game for game in games if rules in (None, game[0].state.rules)]
        # Most random claims fail at once. The ones that last for a game are the harder test.
        if not is_true_in(played[:1], part, arity):
            continue
        answer = spec.check(as_claim(part, arity), rules=rules, seconds=2)
        answers[type(answer)] += 1
        if isinstance(answer, spec.Proved):
            assert is_true_in(played, part, arity), part
        if isinstance(answer, spec.Refuted):
            moments = moments_of(answer.rules, answer.moves)
            assert not part.real(moments[-arity:]), part
            assert answer.state == moments[-1].state
            assert rules in (None, answer.rules)
    assert answers[spec.Proved] >= 3
    assert answers[spec.Refuted] >= 3


FROM_THE_DEAL = testing.games(finished=True).filter(lambda game: game.start is None)


@given(FROM_THE_DEAL, st.integers())
def test_a_margin_is_positive_exactly_where_its_claim_is_true(game, seed):
    rng, moments = Random(seed), moments_of(game.rules, game.moves)
    numbers = [numbers_of(*moment) for moment in moments]
    for _ in range(5):
        part = random_formula(rng, arity=2, depth=3)
        margin = Margin(statement_of("", as_claim(part, 2)).formula, VARIABLES)
        for case, (before, after) in zip(pairwise(moments), pairwise(numbers), strict=True):
            sign = 1 if part.real(case) else -1
            assert sign * margin(before + after) > 0, part


VARIABLES = flat((BEFORE, AFTER))
WHOLE_MOVES = {
    action: compiled((action(BEFORE, M).guard, after_whole_move(action, BEFORE, M)), s=BEFORE, m=M)
    for action in MOVES
}


@given(FROM_THE_DEAL)
def test_a_whole_move_of_the_specification_is_a_move_of_apply(game):
    numbers = [numbers_of(*moment) for moment in moments_of(game.rules, game.moves)]
    for move, (before, after) in zip(game.moves, pairwise(numbers), strict=True):
        m, actions = tie.MOVES[move]
        results = [WHOLE_MOVES[action](before, m) for action in actions]
        assert [state for is_legal, *state in results if is_legal] == [after]
