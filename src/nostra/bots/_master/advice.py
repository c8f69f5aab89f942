"""This module produces the master's advice and moves.

It evaluates a player's legal actions with the endgame solver, the neural networks or the heuristic
bot, depending on the position and the house rules.
"""

from random import Random
from typing import NamedTuple

from ..._rulebook.knowledge import pairs_left
from ..._values.advice import Advice, Basis, favourite
from ..._values.enums import SPECIAL
from ..._values.moves import Action
from ..._values.rules import changed_rules
from ..._values.views import View
from .. import _heuristic as heuristic
from .._match import choices, legal_for_a_bot, stalls
from .certainty import certain_shares
from .endgame import is_deadlock, is_endgame, solved_plays
from .lookahead import chances_of_answers
from .margins import SHOWN_DIGITS
from .network import chances_of_plays, weights_of_plays
from .results import as_a_guess

# The neural networks were trained on the standard game, but we still use them if only these house
# rules differ from it. These rules change only how a round is decided or when the game ends. The
# module `lookahead` takes them into account, because it calls `_rulebook` to decide the current
# round.
_FAMILIAR = {
    "special_window",
    "dead_heat",
    "swap_changes_owner",
    "clamp_ages",
    "end_at_majority",
    "max_rounds",
}


def master_bot(view: View, rng: Random) -> Action:
    """Choose an action as the master, which is the strongest bot.

    It calculates the best play in an endgame, and uses neural networks before that. It mostly
    follows :func:`heuristic_bot` once a player has clinched the game, and wherever the advice of
    :func:`evaluate` is ``ROUGH``.

    :param view: the view of the player who is to act.
    :param rng: the bot's only source of random numbers.
    :return: one of the view's legal actions.
    :raises IllegalMoveError: if the viewer is not to act.
    """
    actions, advice = choices(view, rng), evaluate(view)
    if not all(_moving_on(view)) and _is_solved(view) and is_deadlock(view):
        # With optimal play, both players would be wrong in every round, and the game would never
        # end. So the follower departs from the optimal strategy and makes the same claim as the
        # leader, which is sure to bring the game closer to its end (theorem T11). Among those
        # plays, it picks the one with the highest win probability.
        moving_on = [each for each in advice if not stalls(view, each.action)]
        return max(moving_on, key=lambda each: each.chance).action
    return rng.choices(actions, [each.frequency for each in advice])[0]


def hint(view: View) -> Advice:
    """Recommend one action to a player.

    This picks one piece of advice from :func:`evaluate`. A review never calls the hint a mistake.

    :param view: the view of the player who is to act.
    :return: the advice for the action that the master plays most often here.
    :raises IllegalMoveError: if the viewer is not to act.

    >>> view = Game.new(seed=7).view(Player.A)
    >>> hint(view).action in view.legal_actions
    True
    """
    return favourite(evaluate(view))


def evaluate(view: View) -> tuple[Advice, ...]:
    """Return the master's advice on every legal action.

    The result depends only on the view, and involves no randomness. For a single recommendation,
    use :func:`hint`.

    :param view: the view of the player who is to act.
    :return: one piece of advice for each of the view's legal actions, in the same order.
    :raises IllegalMoveError: if the viewer is not to act.

    >>> advice = evaluate(Game.new(seed=7).view(Player.A))
    >>> len(advice), round(sum(each.frequency for each in advice), 6)
    (6, 1.0)
    """
    actions = legal_for_a_bot(view)
    chances, weights, basis = _solved(view) if _is_solved(view) else _estimated(view)
    chances = [round(chance, SHOWN_DIGITS) for chance in chances]
    return tuple(
        Advice(action, chance, weight / sum(weights), Basis.EXACT if chance in (0, 1) else basis)
        for action, chance, weight in zip(actions, chances, weights, strict=True)
    )


class _Opinion(NamedTuple):
    """An opinion has a win probability and a weight for each legal action, in the same order."""

    chances: list[float]
    weights: list[float]
    basis: Basis


def _is_solved(view: View) -> bool:
    """Return whether to evaluate this view with the exact endgame solver.

    We use the solver in any small enough endgame, unless a player already has more than half of all
    points. The winner is then certain, so we use the medium bot instead, which still tries to win
    points.
    """
    return view.clinched is None and is_endgame(view)


def _was_trained_for(view: View) -> bool:
    """Return whether the networks were trained on positions like this one.

    They were not trained on clinched games, or on games that a round limit ends early.
    """
    limit, last_round = view.rules.max_rounds, view.round + pairs_left(view) - 1
    is_cut_short = limit is not None and limit < last_round
    is_familiar = _FAMILIAR.issuperset(changed_rules(view.rules))
    return is_familiar and view.clinched is None and not is_cut_short


def _solved(view: View) -> _Opinion:
    if view.phase is SPECIAL:
        return _looking_ahead(view, Basis.EXACT)
    return _Opinion(*solved_plays(view), Basis.EXACT)


def _estimated(view: View) -> _Opinion:
    if not _was_trained_for(view):
        guesses = [as_a_guess((1 + value) / 2) for value in heuristic.values_of(view)]
        opinion = _Opinion(guesses, heuristic.weights_of(view), Basis.ROUGH)
    elif view.phase is SPECIAL:
        return _looking_ahead(view, Basis.MASTER)
    else:
        opinion = _Opinion(chances_of_plays(view), weights_of_plays(view), Basis.MASTER)

    shares = zip(certain_shares(view), opinion.chances, strict=True)
    chances = [guess if share is None else share for share, guess in shares]
    winning, not_losing = [chance == 1 for chance in chances], [chance > 0 for chance in chances]
    return _preferring(opinion._replace(chances=chances), winning, not_losing, _moving_on(view))


def _looking_ahead(view: View, basis: Basis) -> _Opinion:
    chances = chances_of_answers(view)
    return _Opinion(chances, _only_the_best(chances), basis)


def _moving_on(view: View) -> list[bool]:
    return [not stalls(view, action) for action in view.legal_actions]


def _preferring(opinion: _Opinion, *wishes: list[bool]) -> _Opinion:
    """Set the weight of every action that is not preferred to zero.

    Each item of `wishes` is a filter: a list with one boolean for each action, which is true if the
    action is preferred. The filters are applied in order. A filter is skipped if it would rule out
    all the remaining actions.
    """
    kept = list(range(len(opinion.chances)))
    for wish in wishes:
        kept = [index for index in kept if wish[index]] or kept
    weights = [weight if index in kept else 0.0 for index, weight in enumerate(opinion.weights)]
    if not any(weights):
        weights[max(kept, key=opinion.chances.__getitem__)] = 1.0
    return opinion._replace(weights=weights)


def _only_the_best(chances: list[float]) -> list[float]:
    """Give all the weight to the best action. A tie goes to the later action, so a pass beats an
    equally good special."""
    _, best = max((chance, index) for index, chance in enumerate(chances))
    return [1.0 if index == best else 0.0 for index in range(len(chances))]
