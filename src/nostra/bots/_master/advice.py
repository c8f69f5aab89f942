"""This module produces the master's advice and moves.

It evaluates a player's legal actions with the endgame solver, the neural networks or the heuristic
bot, depending on the position and the house rules.
"""

from random import Random
from statistics import fmean
from typing import NamedTuple

from ..._rulebook.knowledge import pairs_left
from ..._values.advice import Advice, Basis, favourite
from ..._values.enums import SPECIAL
from ..._values.moves import Action
from ..._values.rules import UNATTENDED_ROUNDS
from ..._values.views import View
from .. import _heuristic as heuristic
from .._bot import choices, legal_for_a_bot, stalls
from .._window import values_against_each_secret, values_of_answers
from .certainty import certain_shares
from .endgame import guessed_round, is_endgame, looks_far_enough, solved_plays, solved_round
from .house_rules import FAMILIAR, has_only
from .lookahead import Lookahead
from .margins import SHOWN_DIGITS
from .matrix import Matrix
from .network import chances_of_plays, weights_of_plays
from .results import EVEN, as_a_guess

# Some estimates assume that the opponent usually chooses as the master does, but sometimes picks at
# random. This is how often they pick at random.
_STRAYING = 0.1


def master_bot(view: View, rng: Random) -> Action:
    """Choose an action as the master, which is the strongest bot.

    It calculates the best play in an endgame, and uses neural networks before that. It mostly
    follows :func:`heuristic_bot` once a player has clinched the game, and wherever the advice of
    :func:`evaluate` is ``ROUGH``. It departs from that advice only to end a game that has no round
    limit and has lasted more than 200 rounds.

    :param view: the view of the player who is to act.
    :param rng: the bot's only source of random numbers.
    :return: one of the view's legal actions.
    :raises IllegalMoveError: if the viewer is not to act.
    """
    actions, advice = choices(view, rng), evaluate(view)
    moving_on = [each for each in advice if not stalls(view, each.action, UNATTENDED_ROUNDS)]
    is_ahead = any(each.basis is Basis.EXACT and each.chance > EVEN for each in advice)
    if len(moving_on) < len(advice) and not view.clinched and not is_ahead:
        # The game has no round limit, and has lasted longer than the usual limit. So the follower
        # makes the same claim as the leader, which is sure to end the game (theorem T11). A master
        # who is ahead can keep to its advice, because an endless stall would count only as a draw.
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
    opinion = _solved(view) or _estimated(view)
    return tuple(opinion.advice_on(action, index) for index, action in enumerate(actions))


class _Opinion(NamedTuple):
    """An opinion has a win probability and a weight for each legal action, in the same order."""

    chances: list[float]
    weights: list[float]
    basis: Basis
    # If the opponent has already made a secret choice, this has each action's win probability
    # against each choice that they could have made.
    against_each: Matrix | None = None

    def advice_on(self, action: Action, index: int) -> Advice:
        """Return the advice on one action.

        A win probability of 0 or 1 is a promise, so it must hold whatever the opponent has secretly
        chosen. If it holds only against the master's own choices, we give an estimate instead.
        """
        chance = round(self.chances[index], SHOWN_DIGITS)
        frequency = self.weights[index] / sum(self.weights)
        if chance not in (0, 1):
            return Advice(action, chance, frequency, self.basis)
        at_random = fmean(self.against_each[index]) if self.against_each else chance
        if round(at_random, SHOWN_DIGITS) == chance:
            return Advice(action, chance, frequency, Basis.EXACT)
        estimate = as_a_guess(chance + _STRAYING * (at_random - chance))
        return Advice(action, round(estimate, SHOWN_DIGITS), frequency, Basis.MASTER)


def _was_trained_for(view: View) -> bool:
    """Return whether the networks were trained on positions like this one.

    They were not trained on clinched games, or on games that a round limit ends early.
    """
    limit, last_round = view.rules.max_rounds, view.round + pairs_left(view) - 1
    is_cut_short = limit is not None and limit < last_round
    return has_only(FAMILIAR, view.rules) and view.clinched is None and not is_cut_short


def _solved(view: View) -> _Opinion | None:
    """Return the endgame solver's opinion, or None if the solver cannot judge this view.

    We do not use the solver once a player has more than half of all points. The winner is then
    certain, so we use the medium bot instead, which still tries to win points.
    """
    if view.clinched is not None or (solution := solved_round(view)) is None:
        return None
    basis = Basis.EXACT if looks_far_enough(view, solution) else Basis.MASTER
    if view.phase is SPECIAL:
        return _looking_ahead(view, basis)
    chances, mix, against_each = solved_plays(view, solution)
    return _Opinion(chances, mix, basis, against_each)


def _estimated(view: View) -> _Opinion:
    if not _was_trained_for(view):
        guesses = [as_a_guess((1 + value) / 2) for value in heuristic.values_of(view)]
        opinion = _Opinion(guesses, heuristic.weights_of(view), Basis.ROUGH)
    elif view.phase is SPECIAL:
        return _looking_ahead(view, Basis.MASTER)
    elif is_endgame(view):
        chances, mix, against_each = solved_plays(view, guessed_round(view))
        return _Opinion(chances, mix, Basis.MASTER, against_each)
    else:
        opinion = _Opinion(chances_of_plays(view), weights_of_plays(view), Basis.MASTER)

    shares = zip(certain_shares(view), opinion.chances, strict=True)
    chances = [guess if share is None else share for share, guess in shares]
    winning, not_losing = [chance == 1 for chance in chances], [chance > 0 for chance in chances]
    return _preferring(opinion._replace(chances=chances), winning, not_losing)


def _looking_ahead(view: View, basis: Basis) -> _Opinion:
    ahead = Lookahead(view)
    chances = values_of_answers(view, ahead.plain, ahead.mine, ahead.theirs)
    against_each = values_against_each_secret(view, ahead.plain, ahead.mine, ahead.theirs)
    return _Opinion(chances, _only_the_best(chances), basis, against_each)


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
