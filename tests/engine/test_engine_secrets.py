"""No answer of the engine that is meant for one player tells them the other's cards."""

import pytest

from nostra import Game
from nostra.bots import LEVELS
from nostra.engine import Engine
from nostra.engine._host import METHODS

from ..support import A, B
from .test_engine import BUNDLE, ask

FOR_THE_PLAYER_TO_ACT = [("hint", {}), ("evaluate", {})]
FOR_THE_PLAYER_TO_ACT += [("bot", {"level": level}) for level in LEVELS]


@pytest.fixture
def engine():
    """A has led in game 1, so B is to act."""
    engine = Engine()
    ask(engine, "new", seed=7)
    action = Game.new(seed=7).view(A).legal_actions[0]
    assert ask(engine, "play", game=1, player=A, action=str(action))["result"]["to_act"] == B
    return engine


@pytest.mark.parametrize("viewer", [A, None])
@pytest.mark.parametrize(("method", "params"), FOR_THE_PLAYER_TO_ACT)
def test_advice_is_refused_to_a_viewer_who_is_not_to_act(engine, method, params, viewer):
    error = ask(engine, method, game=1, viewer=viewer, **params)["error"]
    assert (error["code"], error["data"]) == (1, {"reason": "not_your_turn"})


@pytest.mark.parametrize(("method", "params"), FOR_THE_PLAYER_TO_ACT)
def test_advice_is_refused_once_the_game_is_over(engine, method, params):
    ask(engine, "forfeit", game=1, player=A)
    error = ask(engine, method, game=1, viewer=B, **params)["error"]
    assert error["data"] == {"reason": "game_over"}


def test_each_method_that_reads_a_game_needs_a_viewer_or_is_listed_here():
    tells_no_card = {"at", "undo", "play", "forfeit", "close", "rounds_of", "recap", "verdict_svg"}
    for_the_host = {"open_view", "actions", "format_state", "save", "review", "report"}
    shapes = {name: BUNDLE["$defs"][method.params.__name__] for name, method in METHODS.items()}
    without_a_viewer = {
        name
        for name, shape in shapes.items()
        if "game" in shape["properties"] and "viewer" not in shape["required"]
    }
    assert without_a_viewer == tells_no_card | for_the_host
