"""This module judges a game, action by action."""

from collections.abc import Callable, Iterator

from .._api.transitions import initial_state, turns
from .._api.view import view_of
from .._game.game import Game
from .._values.advice import Advice, Basis, Remark, Report, favourite
from .._values.checks import instance, wrong_type
from .._values.enums import PLAYERS, A, EndReason, Player
from ._master import evaluate
from ._master.results import EVEN, SHARE_OF_A

_LEAST_MISTAKE = 0.03
# Estimates are imprecise, so they need a larger gap before an action counts as a mistake.
_LEAST_ESTIMATED_MISTAKE = 0.05


def review(game: Game) -> tuple[Remark, ...]:
    """Judge each action of a game by what its player could know at the time.

    This returns only the remarks. For totals and a list of mistakes as well, use :func:`report`.

    :param game: a game at any step. The remarks name both players' cards.
    :return: a remark for each action, in order.

    >>> game = play_game((random_bot, random_bot), seed=7)
    >>> len(review(game)) == game.step
    True
    """
    return tuple(_remarks(game))


def report(game: Game, *, progress: Callable[[int], object] | None = None) -> Report:
    """Judge each action of a game, and sum up the game as a whole.

    The report holds the remarks of :func:`review`, and adds figures for each player.

    :param game: a game at any step. The report names both players' cards.
    :param progress: a function that is called after each action with the number of actions judged
        so far.
    :return: the remarks, A's win probability over time, and each player's errors, luck and
        mistakes.

    >>> game = play_game((random_bot, master_bot), seed=7)
    >>> report(game).mistakes[Player.B]
    ()
    """
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function or None", progress)
    remarks: list[Remark] = []
    for remark in _remarks(game):
        remarks.append(remark)
        if progress is not None:
            progress(len(remarks))

    chances = (*[_for_a(each.player, _best(each.advice)) for each in remarks], _last_chance(game))
    by_a, by_b = ([each for each in remarks if each.player is player] for player in PLAYERS)
    errors_of_a, errors_of_b = (sum([each.loss for each in own], 0.0) for own in (by_a, by_b))
    luck_of_a = _gain_of_a(game, remarks, chances) + errors_of_a - errors_of_b
    return Report(
        remarks=tuple(remarks),
        chances=chances,
        errors=(errors_of_a, errors_of_b),
        luck=(luck_of_a, 0 - luck_of_a),
        mistakes=(_worst_first(by_a), _worst_first(by_b)),
    )


def _remarks(game: Game) -> Iterator[Remark]:
    first = instance("game", game, Game).start or initial_state(game.rules)
    for step, (state, player, action) in enumerate(turns(first, game.moves)):
        advice = evaluate(view_of(state, player))
        (taken,) = (each for each in advice if each.action == action)
        loss = _best(advice) - taken.chance
        yield Remark(step, player, action, advice, loss, _is_mistake(taken, favourite(advice)))


def _is_mistake(taken: Advice, hint: Advice) -> bool:
    # An action that the master sometimes plays, such as a bluff, is never a mistake.
    if taken.frequency > 0 or Basis.ROUGH in (taken.basis, hint.basis):
        return False
    is_exact = taken.basis is hint.basis is Basis.EXACT
    return hint.chance - taken.chance >= (_LEAST_MISTAKE if is_exact else _LEAST_ESTIMATED_MISTAKE)


def _last_chance(game: Game) -> float:
    if game.result is not None:
        return SHARE_OF_A[game.result.winner]
    view = game.view(game.to_act)
    return _for_a(view.viewer, _best(evaluate(view)))


def _gain_of_a(game: Game, remarks: list[Remark], chances: tuple[float, ...]) -> float:
    """Return how much A's win probability rose over the game, ignoring a forfeit. A game with a
    normal deal starts at 0.5."""
    if not remarks:
        return 0.0
    first = chances[0] if game.start else EVEN
    if game.result and game.result.reason is EndReason.FORFEIT:
        last = remarks[-1]
        return _for_a(last.player, _best(last.advice) - last.loss) - first
    return chances[-1] - first


def _best(advice: tuple[Advice, ...]) -> float:
    return max(each.chance for each in advice)


def _for_a(player: Player | None, chance: float) -> float:
    return chance if player is A else 1 - chance


def _worst_first(remarks: list[Remark]) -> tuple[Remark, ...]:
    mistakes = [remark for remark in remarks if remark.is_mistake]
    return tuple(sorted(mistakes, key=lambda remark: remark.loss, reverse=True))
