"""T1 to T10, checked after every move of whole games under random house rules."""

from collections import Counter
from random import Random

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import nostra
from nostra import EndReason, Forfeit, Phase, Player, RoundEnded, Verdict, testing

from ..support import VIEWERS, A, B, moves_at

SET_UP = {
    "rules": testing.rules(),
    "seed": st.integers(0, 2**32),
    "forfeit_at": st.integers(0, 400),
}

reached = Counter()


def brothers(state):
    piles = [state.undealt]
    for seat in state.seats:
        piles += [seat.draw_pile, seat.hand, seat.won, [seat.card] if seat.card else []]
    return [card for pile in piles for card in pile]


def brothers_won(state):
    return sum(len(seat.won) for seat in state.seats)


class WholeGames(RuleBasedStateMachine):
    @initialize(**SET_UP)
    def first_game(self, rules, seed, forfeit_at):
        self.before = self.state = nostra.initial_state(rules)
        self.move = self.verdict = None
        self.moves, self.seen = [], {viewer: set() for viewer in VIEWERS}
        self.rng, self.moves_to_forfeit = Random(seed), forfeit_at

    @precondition(lambda self: self.state.is_over)
    @rule(**SET_UP)
    def next_game(self, rules, seed, forfeit_at):
        self.first_game(rules, seed, forfeit_at)

    @precondition(lambda self: self.state.to_act)
    @rule(data=st.data())
    def player_acts(self, data):
        self.make(data.draw(st.sampled_from(nostra.legal_actions(self.state))))

    @precondition(lambda self: not self.state.to_act and not self.state.is_over)
    @rule()
    def chance_moves(self):
        self.make(nostra.sample_chance(self.state, self.rng))

    def make(self, move):
        self.moves_to_forfeit -= 1
        self.move = move if self.moves_to_forfeit else Forfeit(self.rng.choice([A, B]))
        self.before, self.state = self.state, nostra.apply(self.state, self.move)
        events = nostra.events_of(self.before, self.move, None)
        self.verdict = next((event for event in events if isinstance(event, RoundEnded)), None)
        self.moves.append(self.move)
        for viewer, seen in self.seen.items():
            seen.update(self.state.seats[viewer].hand if viewer else ())
            if self.before.phase is Phase.FOLLOW and isinstance(self.move, nostra.Play):
                seen.update([self.move.card, self.before.seats[self.before.leader].card])
        self.note_rare_places()

    def note_rare_places(self):
        state, verdict = self.state, self.verdict
        reached[state.phase] += 1
        if verdict:
            reached[verdict.verdict] += 1
            reached["dead heat"] += verdict.older is None
            spent = verdict.winner and not state.special_pile and state.special_discard
            reached["empty special pile"] += bool(spent)
        if state.result:
            reached[state.result.reason] += 1
            reached["drawn game"] += state.result.winner is None

    @invariant()
    def t1_card_conservation(self):
        state, rules = self.state, self.state.rules
        assert sorted(brothers(state)) == list(rules.deck)
        specials = Counter(state.special_pile + state.special_discard)
        for seat in state.seats:
            specials.update([*seat.specials, *([seat.special] if seat.special else [])])
        assert specials == Counter(
            plus=rules.plus_cards, minus=rules.minus_cards, swap=rules.swap_cards
        )

    @invariant()
    def t2_points_total_156(self):
        state = self.state
        total = 156 if state.rules.brothers == 12 else 2 * sum(range(state.rules.brothers + 1))
        assert sum(card.age for card in brothers(state)) == state.rules.total_points == total
        assert all(seat.score == sum(card.age for card in seat.won) for seat in state.seats)
        if state.result and state.result.reason is EndReason.LAST_CARD:
            assert sum(state.result.scores) == total

    @invariant()
    def t3_turn_alternation(self):
        before, state = self.before, self.state
        if self.verdict and not state.is_over:
            assert state.round == before.round + 1
            assert state.leader == before.leader.other
        elif before.leader:
            assert state.round == before.round
            assert state.leader == before.leader
        if state.phase is Phase.LEAD:
            assert state.to_act is state.leader
        if state.phase is Phase.FOLLOW:
            assert before.phase == Phase.LEAD
            assert state.to_act == state.leader.other

    @invariant()
    def t4_equal_brothers_and_full_hands(self):
        if self.state.phase is Phase.LEAD:
            (left,) = {len(seat.hand + seat.draw_pile) for seat in self.state.seats}
            assert left >= 1
            for seat in self.state.seats:
                assert len(seat.hand) == min(left, self.state.rules.hand_size)

    @invariant()
    def t5_piles_only_grow_or_shrink(self):
        before, state = self.before, self.state
        for player in Player:
            assert set(before.seats[player].won) <= set(state.seats[player].won)
        assert Counter(before.special_discard) <= Counter(state.special_discard)
        assert Counter(before.special_pile) >= Counter(state.special_pile)

    @invariant()
    def t6_exactly_one_mover(self):
        state = self.state
        outcomes = nostra.chance_outcomes(state)
        movers = [outcomes, *(nostra.view_of(state, player).legal_actions for player in Player)]
        assert sum(map(bool, movers)) == (0 if state.is_over else 1)
        if outcomes:
            assert sum(probability for _, probability in outcomes) == 1

    @invariant()
    def t7_equal_claims_give_one_right(self):
        if verdict := self.verdict:
            equal = verdict.claims[A] is verdict.claims[B]
            assert (verdict.verdict is Verdict.ONE_RIGHT) == (equal and verdict.older is not None)

    @invariant()
    def t8_two_brothers_a_verdict(self):
        state = self.state
        scoring = self.verdict and self.verdict.verdict is not Verdict.BOTH_WRONG
        assert brothers_won(state) - brothers_won(self.before) == (2 if scoring else 0)
        last_card = bool(state.result) and state.result.reason is EndReason.LAST_CARD
        assert last_card == (brothers_won(state) == len(state.rules.deck))

    @invariant()
    def t9_clinched_wins(self):
        state = self.state
        for player in Player:
            assert (state.clinched is player) == (
                state.seats[player].score > state.rules.total_points / 2
            )
        assert self.before.clinched in (None, state.clinched)
        if state.clinched and state.result and self.move != Forfeit(state.clinched):
            assert state.result.winner is state.clinched

    @invariant()
    def t10_other_secrets_look_the_same(self):
        # The twin comes from the moves, so that it owes nothing to a view.
        viewer = self.rng.choice(VIEWERS)
        unseen = [card for card in self.state.rules.deck if card not in self.seen[viewer]]
        renamed = dict(zip(unseen, self.rng.sample(unseen, len(unseen)), strict=True))
        twin = nostra.initial_state(self.state.rules)
        for move in self.moves:
            if getattr(move, "card", None) in renamed:
                move = attrs.evolve(move, card=renamed[move.card])
            twin = nostra.apply(twin, move)
        assert nostra.view_of(twin, viewer) == nostra.view_of(self.state, viewer)


def test_t10_fails_if_the_face_down_brother_leaks(monkeypatch):
    monkeypatch.setattr("nostra._rulebook.knowledge.FOLLOW", None)
    games = WholeGames()
    games.first_game(nostra.STANDARD, seed=0, forfeit_at=0)
    while games.state.phase is not Phase.FOLLOW:
        games.t10_other_secrets_look_the_same()
        games.make(moves_at(games.state)[0])
    with pytest.raises(AssertionError):
        any(games.t10_other_secrets_look_the_same() for _ in range(9))


def test_the_theorems_hold_after_every_move():
    # Each example checks ten theorems 200 times, so it gets a share of the profile's number.
    examples = settings().max_examples // 6
    run_state_machine_as_test(
        WholeGames, settings=settings(stateful_step_count=200, max_examples=examples)
    )


@pytest.mark.slow
def test_theorems_hold_in_games_that_reach_every_rare_place():
    reached.clear()
    examples = max(settings().max_examples, 100)
    run_state_machine_as_test(
        WholeGames, settings=settings(stateful_step_count=200, max_examples=examples)
    )
    places = [*Phase, *Verdict, *EndReason, "dead heat", "empty special pile", "drawn game"]
    assert [place for place in places if not reached[place]] == []
