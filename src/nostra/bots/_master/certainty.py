"""This module finds the actions that are certain to win or to lose the game in this round, no
matter which hidden cards the opponent has and how the die falls."""

from collections.abc import Iterator, Sequence
from math import inf, isclose

from ..._rulebook.ending import is_last_round
from ..._rulebook.verdict import Judgement
from ..._values.cards import rank_of
from ..._values.enums import CLAIMS, A, B, Pair
from ..._values.moves import Action, Play
from ..._values.views import View
from .._duels import Duel, Outcomes, duels_under
from .._reading import plays_in, their_brothers, their_specials, viewer_of
from .._window import threats_of, value_of_window, values_against_each_secret, values_of_answers
from .house_rules import SOLVABLE, has_only
from .results import share_if_decided


def certain_shares(view: View) -> list[float | None]:
    """For each legal action, return 1 if it surely wins, 0 if it surely loses, and otherwise
    None."""
    if not has_only(SOLVABLE, view.rules):
        return [None] * len(view.legal_actions)
    if view.clinched is not None:
        return [1.0 if view.clinched is view.viewer else 0.0] * len(view.legal_actions)
    wins, losses = _Proof(view, share=1.0), _Proof(view, share=0.0)
    return [
        1.0 if wins.holds_for(action) else 0.0 if losses.holds_for(action) else None
        for action in view.legal_actions
    ]


class _Proof:
    """This class checks whether an action makes the result of the game certain.

    `share` is the result to prove: 1 for a win, or 0 for a loss. The check looks only as far as the
    end of this round. If the game is still undecided then, it assumes the opposite result, so that
    it never wrongly reports certainty.
    """

    def __init__(self, view: View, share: float) -> None:
        self.view, self.me, self.share = view, viewer_of(view), share
        self.duel = duels_under(view.rules, _points_won)
        self.holdings = their_specials(view, self.me)
        self.rivals = their_brothers(view, self.me)

    def holds_for(self, action: Action) -> bool:
        values = self.of_play(action) if isinstance(action, Play) else self.of_answer(action)
        return all(isclose(value, self.share, abs_tol=1e-9) for value in values)

    def of_play(self, play: Play) -> Iterator[float]:
        heard = self.view.seats[self.me.other].claim
        for rank in self.rivals:
            for claim in (heard,) if heard else CLAIMS:
                duel = self.duel(rank_of(play.card), play.claim, rank, claim)
                yield from self.of_windows(duel)

    def of_windows(self, duel: Duel[Pair[int]]) -> Iterator[float]:
        plain = self.value(duel.plain)
        mine = max([self.value(duel.mine[kind]) for kind in self.view.specials], default=-inf)
        for theirs, _ in threats_of(self.holdings, lambda kind: self.value(duel.theirs[kind])):
            yield value_of_window(plain, mine, theirs)

    def of_answer(self, action: Action) -> Sequence[float]:
        mine, theirs = plays_in(self.view)
        duel = self.duel(rank_of(mine.card), mine.claim, rank_of(theirs.card), theirs.claim)
        window = (
            lambda: self.value(duel.plain),
            lambda kind: self.value(duel.mine[kind]),
            lambda kind: self.value(duel.theirs[kind]),
        )
        index = self.view.legal_actions.index(action)
        if against_each := values_against_each_secret(self.view, *window):
            return against_each[index]
        return [values_of_answers(self.view, *window)[index]]

    def value(self, outcomes: Outcomes[Pair[int]]) -> float:
        view, total = self.view, 0.0
        is_over = is_last_round(view.rules, view.round)
        for (mine, theirs), chance in outcomes:
            scores = view.seats[self.me].score + mine, view.seats[self.me.other].score + theirs
            share = share_if_decided(view.rules, scores, is_over=is_over)
            total += chance * (1 - self.share if share is None else share)
        return total


def _points_won(judged: Judgement, _: Pair[Play]) -> Pair[int]:
    return sum(card.age for card in judged.won[A]), sum(card.age for card in judged.won[B])
