"""The strongest bot, and its advice."""

from functools import lru_cache
from math import exp, tanh
from random import Random

from .._encoding import count_unseen, encode
from .._rulebook.knowledge import pairs_left
from .._values.advice import Advice
from .._values.enums import SPECIALS
from .._values.moves import Action, Pass, PlaySpecial
from .._values.rules import Rules, changed_rules
from .._values.views import View
from . import _heuristic as heuristic
from ._features import FEATURES, PASS_CHOICE, PLAY_CHOICES, SPECIAL_CHOICES, odds_of, write_features
from ._match import choices, legal_for_a_bot, stalls
from ._network import RARE, networks, run

# The features take these from the core's verdicts, or do not depend on them.
_FAMILIAR = {"max_rounds", "end_at_majority", "dead_heat", "clamp_ages", "swap_changes_owner"}


def master_bot(view: View, rng: Random) -> Action:
    """The strongest bot: a small network that has learnt by playing itself.

    Under house rules that it does not know, it plays as :func:`heuristic_bot`.

    :param view: the view of the player who is to act.
    :param rng: the only source of luck.
    :return: one of the view's legal actions.
    :raises IllegalMoveError: if the viewer is not to act.
    """
    actions = choices(view, rng)
    return rng.choices(actions, _frequencies(view, _features(view)))[0]


def evaluate(view: View) -> tuple[Advice, ...]:
    """A hint. It goes by the view alone, and uses no randomness.

    Where the master plays as :func:`heuristic_bot`, the chances are that bot's rough guesses.

    :param view: the view of the player who is to act.
    :return: advice for each legal action, in their order.
    :raises IllegalMoveError: if the viewer is not to act.

    >>> advice = evaluate(Game.new(seed=7).view(Player.A))
    >>> len(advice), round(sum(each.frequency for each in advice), 6)
    (6, 1.0)
    """
    actions, features = legal_for_a_bot(view), _features(view)
    if view.clinched is not None:
        chances = [1.0 if view.clinched is view.viewer else 0.0] * len(actions)
    elif features is None:
        chances = [min(max((1 + value) / 2, 0.0), 1.0) for value in heuristic.values_of(view)]
    else:
        chances = [(1 + tanh(logit / 2)) / 2 for logit in _outputs("advice", view, features)]
    return tuple(map(Advice, actions, chances, _frequencies(view, features)))


def _frequencies(view: View, features: list[float] | None) -> list[float]:
    if features is None:
        return _shares(heuristic.weights_of(view))
    logits = zip(view.legal_actions, _outputs("policy", view, features), strict=True)
    allowed = {action: logit for action, logit in logits if not stalls(view, action)}
    best = max(allowed.values())
    odds = [exp(allowed[each] - best) if each in allowed else 0.0 for each in view.legal_actions]
    return _shares([max(share - RARE, 0.0) for share in _shares(odds)])


def _shares(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def _outputs(name: str, view: View, features: list[float]) -> list[float]:
    """A network's number for each legal action."""
    outputs = run(networks()[name], features)
    return [outputs[_choice(action, index)] for index, action in enumerate(view.legal_actions)]


def _choice(action: Action, index: int) -> int:
    if isinstance(action, PlaySpecial):
        return SPECIAL_CHOICES + SPECIALS.index(action.special)
    return PASS_CHOICE if isinstance(action, Pass) else PLAY_CHOICES + index


def _was_trained_for(view: View) -> bool:
    """Not once the game is decided, nor where a round limit would cut it short."""
    limit, last_round = view.rules.max_rounds, view.round + pairs_left(view) - 1
    is_cut_short = limit is not None and limit < last_round
    is_familiar = _FAMILIAR.issuperset(changed_rules(view.rules))
    return is_familiar and view.clinched is None and not is_cut_short


def _features(view: View) -> list[float] | None:
    if not _was_trained_for(view):
        return None
    features = [0.0] * FEATURES
    write_features(encode(view), count_unseen(view), _odds_under(view.rules), features)
    return features


class _Odds(dict[int, list[float]]):
    """The table that training works out whole, filled here as it is used."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __missing__(self, index: int) -> list[float]:
        return self.setdefault(index, odds_of(self.rules, index))


_odds_under = lru_cache(8)(_Odds)
