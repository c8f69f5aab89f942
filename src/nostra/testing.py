"""This module has Hypothesis strategies for your tests. It needs ``pip install ".[testing]"``."""

from itertools import accumulate
from random import Random
from typing import Any, TypeVar

from attrs import Attribute, fields

from ._api.state import State
from ._api.transitions import apply, initial_state
from ._game.game import Game
from ._game.seeds import SEED_BITS
from ._values.checks import Between, instance, wrong_type
from ._values.enums import LEAD, Phase, Player
from ._values.extras import needs_extra
from ._values.rules import STANDARD, Rules

with needs_extra("testing"):
    from hypothesis import strategies as st

__all__ = ["games", "rules", "states"]

_T = TypeVar("_T")
_ONE_IN_FIVE = st.sampled_from([False] * 4 + [True])


def rules() -> st.SearchStrategy[Rules]:
    """Generate sets of rules, from the standard game to any combination of house rules.

    :return: a Hypothesis strategy.
    """
    house_rules = st.builds(Rules, **{rule.name: _values_of(rule) for rule in fields(Rules)})
    return _ONE_IN_FIVE.flatmap(lambda plain: st.just(STANDARD) if plain else house_rules)


def _values_of(rule: "Attribute[Any]") -> st.SearchStrategy[Any]:
    if isinstance(rule.validator, Between):
        return st.integers(rule.validator.low, rule.validator.high)
    if rule.default is None:
        # The round limit is kept low, so that games can reach it.
        return st.none() | st.integers(1, 30)
    return st.from_type(type(rule.default))


def games(
    *, rules: Rules | st.SearchStrategy[Rules] | None = None, finished: bool = False
) -> st.SearchStrategy[Game]:
    """Generate randomly played games, stopped at any step.

    Some of them start from a position, and some end with a forfeit.

    :param rules: one set of rules, or a strategy that generates rules. The default is
        :func:`rules`.
    :param finished: whether to generate only games that are over.
    :return: a Hypothesis strategy.
    """
    return _games(_as_strategy(rules), instance("finished", finished, bool))


def states(*, rules: Rules | st.SearchStrategy[Rules] | None = None) -> st.SearchStrategy[State]:
    """Generate states that a game can reach, in every phase.

    That includes the phases in which chance moves, and the end of the game.

    :param rules: as for :func:`games`.
    :return: a Hypothesis strategy.
    """
    return games(rules=rules, finished=True).map(_states_by_phase).flatmap(_one_of).flatmap(_one_of)


def _as_strategy(given: Rules | st.SearchStrategy[Rules] | None) -> st.SearchStrategy[Rules]:
    if given is None:
        return rules()
    if isinstance(given, Rules):
        return st.just(given)
    if not isinstance(given, st.SearchStrategy):
        raise wrong_type("rules", "a Rules or a strategy", given)
    return given


@st.composite
def _games(draw: st.DrawFn, rules: st.SearchStrategy[Rules], finished: bool) -> Game:
    seed = draw(st.integers(0, 2**SEED_BITS - 1))
    rng = Random(draw(st.integers(0, 2**32)))
    steps = _played_out(Game.new(seed=seed, rules=draw(rules)), rng)
    if draw(_ONE_IN_FIVE):
        start = draw(_one_of([game for game in steps if game.state.phase is LEAD])).state
        steps = _played_out(Game.new(seed=seed, start=start), rng)
    if draw(_ONE_IN_FIVE):
        return draw(_one_of(steps[:-1])).forfeit(draw(st.sampled_from(Player)))
    return steps[-1] if finished else draw(_one_of(steps))


def _one_of(steps: list[_T]) -> st.SearchStrategy[_T]:
    # Hypothesis shrinks this choice towards the start of the game.
    return st.integers(0, len(steps) - 1).map(steps.__getitem__)


def _played_out(game: Game, rng: Random) -> list[Game]:
    steps = [game]
    while (player := game.to_act) is not None:
        game = game.play(player, rng.choice(game.view(player).legal_actions))
        steps.append(game)
    return steps


def _states_by_phase(game: Game) -> list[list[State]]:
    # We pick the phase first, so that a rare phase such as a contest is as likely as a common one.
    by_phase: dict[Phase, list[State]] = {}
    for state in accumulate(game.moves, apply, initial=game.start or initial_state(game.rules)):
        by_phase.setdefault(state.phase, []).append(state)
    return list(by_phase.values())
