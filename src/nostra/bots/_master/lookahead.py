"""This module judges the choice of a special by the positions that can follow the round.

Both brothers are face up by now, so the outcome depends only on which special counts, and on its
roll. For each outcome, `_rulebook` plays the round on a state whose hidden cards are made up. Only
the viewer's view of the new state is used, so the made-up cards have no effect on the result.
"""

from collections import Counter
from random import Random
from statistics import fmean
from typing import TypeVar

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
from .._reading import plays_in, viewer_of
from .._window import values_of_answers
from .endgame import chance_before_the_lead, is_endgame
from .margins import IMPATIENCE, KEPT_DIGITS
from .network import chance_between_rounds
from .results import EVEN, share_if_decided

_T = TypeVar("_T")


def chances_of_answers(view: View) -> list[float]:
    """Return the viewer's win probability after each of their legal actions."""
    me = viewer_of(view)
    return values_of_answers(
        view,
        plain=lambda: _chance_if(view, me, None),
        mine=lambda special: _chance_if(view, me, special),
        theirs=lambda special: _chance_if(view, me.other, special),
    )


def _chance_if(view: View, player: Player, special: Special | None) -> float:
    """Return the viewer's win probability if this player's special counts, or if none does."""
    total = 0.0
    # Many rolls lead to the same verdict and winner, and so to the same positions after the round.
    # We cache the win probability of each such outcome, so that it is computed only once.
    chances: dict[tuple[Verdict, Player | None], float] = {}
    for effect, odds in effects(view.rules.die_faces, _by_seat(player, special, None)):
        judged = judge(view.rules, _plays(view), effect)
        if (outcome := (judged.verdict, judged.winner)) not in chances:
            is_repeat = judged.verdict is BOTH_WRONG and effect is None
            chances[outcome] = _chance_after(view, effect, is_repeat)
        total += float(odds) * chances[outcome]
    return round(total, KEPT_DIGITS)


def _chance_after(view: View, effect: Effect | None, is_repeat: bool) -> float:
    me, views = viewer_of(view), views_after(view, effect)
    after = next(iter(views))
    scores = after.seats[me].score, after.seats[me.other].score
    if (share := share_if_decided(view.rules, scores, is_over=after.is_over)) is not None:
        return share

    has_nothing_to_draw = view.seats[me].draw_pile_size == 0
    chances = [
        chance_before_the_lead(each)
        if has_nothing_to_draw and is_endgame(each)
        else chance_between_rounds(each)
        for each in views
    ]
    chance = fmean(chances, views.values())
    # To break ties, we pull the value very slightly towards 0.5, and twice as far for a repeated
    # round. The player who is ahead then prefers to move on, and the other prefers to repeat.
    return chance + (2 * IMPATIENCE if is_repeat else IMPATIENCE) * (EVEN - chance)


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
