"""The hard bot simulates the end of the game many times before it moves."""

from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import SupportsIndex, TypeAlias, final

from attrs import field, frozen

from .._api.state import State
from .._api.transitions import advance, legal_actions
from .._api.view import view_of
from .._positions.rewinding import rewind
from .._positions.sampling import sample_state
from .._rulebook.knowledge import pairs_left
from .._values.checks import between
from .._values.enums import FOLLOW, A, Player
from .._values.moves import Action
from .._values.views import View
from ._bot import choices, stalls
from ._heuristic import heuristic_bot, weights_of

# The search starts when each player has this many brothers left. Before that, the results of the
# simulated games are mostly noise.
HORIZON = 4
# After each batch of this many samples, the worse half of the actions is dropped, until two are
# left.
CULL_EVERY = 40
# A simulated game is cut off after this many rounds, in case the players stall.
PLAYOUT_ROUNDS = 8
# A win scores 1. The winning margin adds a little, and each round costs a little. Otherwise a bot
# that could win at any time might put it off for ever.
WORTH_OF_MARGIN, COST_OF_ROUND = 0.01, 0.02
# The search samples random guesses at the hidden cards (determinizations). When the bot is the
# follower, each sample includes a guess at the leader's face-down brother. We weight the sample by
# the probability that the medium bot would have made that play as the leader. We add `DOUBT` to
# each weight, since the real opponent may play differently.
DOUBT = 0.05

Policy: TypeAlias = Callable[[State], list[float]]


def _iterations(value: SupportsIndex) -> int:
    return between("iterations", value, 1)


@final
@frozen(kw_only=True)
class SearchBot:
    """This is the hard bot, which tries out its actions in simulated games near the end of a game.

    It plays like :func:`heuristic_bot` until each player has four brothers left. From then on, it
    plays each action out in many sampled states, and picks the action that does best.
    """

    iterations: int = field(default=200, converter=_iterations)
    """This is the number of states to sample for one move. Actions that do badly in the first
    samples are not tried in the rest."""

    def __call__(self, view: View, rng: Random) -> Action:
        actions = choices(view, rng)
        is_endgame = pairs_left(view) <= HORIZON
        if not is_endgame or view.clinched or any(stalls(view, each) for each in actions):
            return heuristic_bot(view, rng)
        me, policy = view.viewer or A, _remembered_heuristic()
        chance_of_lead = cache(partial(_chance_of_lead, policy=policy))
        totals = dict.fromkeys(actions, 0.0)
        for done in range(1, self.iterations + 1):
            guess, luck = sample_state(view, rng), rng.getrandbits(32)
            weight = DOUBT + chance_of_lead(guess) if view.phase is FOLLOW else 1
            for action in actions:
                # Each action gets the same draws and rolls, so that luck does not affect the
                # comparison.
                end = _played_out(guess, action, policy, Random(luck))
                rounds = _verdicts(end) - (view.round - 1)
                totals[action] += weight * (_value(end, me) - COST_OF_ROUND * rounds)
            if done % CULL_EVERY == 0 and len(actions) > 2:
                ranked = sorted(actions, key=totals.__getitem__, reverse=True)
                actions = tuple(ranked[: (len(ranked) + 1) // 2])
        return max(actions, key=totals.__getitem__)


def _remembered_heuristic() -> Policy:
    """Return the medium bot's policy with a fresh cache, since simulations often reach the same
    states."""
    by_view = cache(weights_of)
    return cache(lambda state: by_view(view_of(state, state.to_act)))


def _chance_of_lead(state: State, policy: Policy) -> float:
    """Return the probability that the medium bot would have chosen the leader's brother and claim
    in this state."""
    before, (lead,) = rewind(state)
    weights = policy(before)
    return weights[legal_actions(before).index(lead)] / sum(weights)


def _played_out(state: State, action: Action, policy: Policy, rng: Random) -> State:
    state = advance(state, action, rng)
    last_round = state.round + PLAYOUT_ROUNDS
    while not state.is_over and state.clinched is None and state.round < last_round:
        state = advance(state, rng.choices(legal_actions(state), policy(state))[0], rng)
    return state


def _verdicts(state: State) -> int:
    """Return the number of finished rounds. The round number does not go up when the game ends."""
    return state.round if state.is_over else state.round - 1


def _value(state: State, me: Player) -> float:
    scores = [seat.score for seat in state.seats]
    winner = state.result.winner if state.result else state.clinched
    margin = WORTH_OF_MARGIN * ((scores[me] - scores[me.other]) / state.rules.total_points)
    if winner is None:
        return margin
    return margin + 1 if winner is me else margin - 1
