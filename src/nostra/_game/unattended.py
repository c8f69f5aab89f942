"""A game that nobody attends, such as one between bots, gets a round limit so that it must end."""

from typing import SupportsIndex

from .._api.state import State
from .._positions.start import under
from .._values.rules import UNATTENDED, Rules, with_round_limit
from .game import Game


def unattended_game(seed: SupportsIndex | None, rules: Rules, start: State | None) -> Game:
    """Start a game as `Game.new` does, but with a round limit if it would have none. A `start`
    brings its own rules, so `rules` must then be either those or the default `UNATTENDED`."""
    if start is None:
        return Game.new(seed=seed, rules=with_round_limit(rules))
    # This call only checks the arguments.
    Game.new(rules=None if rules == UNATTENDED else rules, start=start)
    limited = with_round_limit(start.rules, first_round=start.round)
    return Game.new(seed=seed, start=under(limited, start))
