"""This module judges the choice of a special by the positions that can follow the round.

Both brothers are face up by now, so the outcome depends only on which special counts, and on its
roll. For each outcome, `_rulebook` plays the round on a state whose hidden cards are made up. Only
the viewer's view of the new state is used, so the made-up cards have no effect on the result.
"""

from collections import Counter
from fractions import Fraction
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias, TypeVar

from attrs import evolve

from ..._api.odds import effects
from ..._api.state import State
from ..._api.transitions import apply
from ..._api.view import view_of
from ..._pad.entry import Entry
from ..._pad.playing import play_to_the_verdict
from ..._positions.sampling import guess_round
from ..._rulebook.knowledge import unseen_brothers, unseen_specials
from ..._rulebook.specials import Effect
from ..._rulebook.verdict import judge
from ..._values.enums import BOTH_WRONG, DRAW_SPECIAL, A, Pair, Player, Special, Verdict
from ..._values.moves import DrawSpecial, Play
from ..._values.views import View
from .._reading import plays_in, their_kinds, viewer_of
from .endgame import chances_after, is_endgame
from .margins import IMPATIENCE, KEPT_DIGITS
from .network import chance_between_rounds
from .results import EVEN, share_if_decided

_T = TypeVar("_T")
# A case is a player and the special of theirs that counts. It is None if no special counts.
_Case: TypeAlias = tuple[Player, Special] | None


class _Outcome(NamedTuple):
    odds: Fraction
    views: dict[View, int]  # This is the result of `views_after`.
    is_repeat: bool


class Lookahead:
    """This class gives the viewer's win probability if no special counts (`plain`), if one of their
    own does (`mine`), and if one of the opponent's does (`theirs`)."""

    def __init__(self, view: View) -> None:
        self.me = viewer_of(view)
        outcomes = {case: _outcomes_of(view, case) for case in _cases_in(view)}
        views = [each for case in outcomes.values() for end in case for each in end.views]
        # While the viewer has a draw pile, they cannot tell its brothers from the opponent's.
        has_nothing_to_draw = view.seats[self.me].draw_pile_size == 0
        endgames = [each for each in views if is_endgame(each) and self.result_in(each) is None]
        self.solved = chances_after(view, endgames if has_nothing_to_draw else [])
        self.chances = {case: self.mean_chance(ends) for case, ends in outcomes.items()}

    def plain(self) -> float:
        return self.chances[None]

    def mine(self, special: Special) -> float:
        return self.chances[self.me, special]

    def theirs(self, special: Special) -> float:
        return self.chances[self.me.other, special]

    def mean_chance(self, outcomes: list[_Outcome]) -> float:
        total = sum([float(each.odds) * self.chance_after(each) for each in outcomes])
        return round(total, KEPT_DIGITS)

    def chance_after(self, outcome: _Outcome) -> float:
        if (share := self.result_in(next(iter(outcome.views)))) is not None:
            return share
        chances = [
            self.solved[each] if each in self.solved else chance_between_rounds(each)
            for each in outcome.views
        ]
        chance = fmean(chances, outcome.views.values())
        # To break ties, we pull the value very slightly towards 0.5, and twice as far for a
        # repeated round. The player who is ahead then prefers to move on, and the other prefers to
        # repeat.
        return chance + (2 * IMPATIENCE if outcome.is_repeat else IMPATIENCE) * (EVEN - chance)

    def result_in(self, after: View) -> float | None:
        scores = after.seats[self.me].score, after.seats[self.me.other].score
        return share_if_decided(after.rules, scores, is_over=after.is_over)


def _cases_in(view: View) -> list[_Case]:
    me = viewer_of(view)
    mine: list[_Case] = [(me, kind) for kind in dict.fromkeys(view.specials)]
    if (shown := view.seats[me.other].special) is not None:
        return [*mine, (me.other, shown)]
    return [None, *mine, *[(me.other, kind) for kind in their_kinds(view, me)]]


def _outcomes_of(view: View, case: _Case) -> list[_Outcome]:
    """Return each way in which the round can end. Rolls that lead to the same verdict and winner
    count as one outcome."""
    specials = _by_seat(*case, None) if case else (None, None)
    found: dict[tuple[Verdict, Player | None], _Outcome] = {}
    for effect, odds in effects(view.rules.die_faces, specials):
        judged = judge(view.rules, _plays(view), effect)
        if (key := (judged.verdict, judged.winner)) in found:
            found[key] = found[key]._replace(odds=found[key].odds + odds)
        else:
            is_repeat = judged.verdict is BOTH_WRONG and effect is None
            found[key] = _Outcome(odds, views_after(view, effect), is_repeat)
    return list(found.values())


def views_after(view: View, effect: Effect | None) -> dict[View, int]:
    """Return the views that the viewer could have once this round is over, but before new brothers
    are drawn.

    The result maps each view to a weight. Usually there is one view, with weight 1. If the viewer
    draws a special, there is a view for each kind that they might draw, and its weight is the
    number of unseen specials of that kind.
    """
    me, state = viewer_of(view), _play_the_round(view, effect)
    if state.phase is not DRAW_SPECIAL:
        return {view_of(state, me): 1}
    if state.drawer is not me:
        return {view_of(apply(state, DrawSpecial(state.special_pile[0])), me): 1}
    views = {}
    for kind, cards in Counter(unseen_specials(view_of(state, me))).items():
        if kind not in state.special_pile:
            state = _play_the_round(view, effect, in_the_pile=kind)
        views[view_of(apply(state, DrawSpecial(kind)), me)] = cards
    return views


def _play_the_round(view: View, effect: Effect | None, in_the_pile: Special | None = None) -> State:
    """Build a full state that is consistent with the view, and play the current round up to its
    verdict.

    `effect` says which special takes effect, whose it is and what the die shows. If it is None, no
    special takes effect. If `in_the_pile` is given, a special of that kind is left in the special
    pile.
    """
    unseen = list(unseen_specials(view))
    if in_the_pile:
        # The opponent's hidden specials are dealt from `unseen`, and all the specials that are not
        # dealt form the special pile. So removing this one from `unseen` makes sure that it ends up
        # in the pile.
        unseen.remove(in_the_pile)
    entry = Entry(plays=_plays(view))
    if effect:
        # `guess_round` deals the opponent's hidden specials from the end of this list. We sort
        # `effect.special` to the end, so that the opponent holds that special if they are the one
        # who plays it in this outcome.
        unseen.sort(key=lambda kind: kind is effect.special)
        rival = view.seats[effect.player.other].special
        specials = _by_seat(effect.player, effect.special, rival)
        entry = evolve(entry, specials=specials, counts=effect.player, pips=effect.pips)
    start, _ = guess_round(view, list(unseen_brothers(view)), unseen, Random(0))
    return play_to_the_verdict(start, entry)


def _plays(view: View) -> Pair[Play]:
    return _by_seat(viewer_of(view), *plays_in(view))


def _by_seat(player: Player, own: _T, other: _T) -> Pair[_T]:
    """Put this player's value and their opponent's into the usual order, with A's first."""
    return (own, other) if player is A else (other, own)
