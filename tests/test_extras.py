"""Optional parts say how to install what they lack."""

import importlib
import sys
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nostra import Phase, Rules, testing

from .support import ROOT, python


def test_every_requirement_has_a_lower_bound_for_the_lowest_environment_to_try():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lists = project["dependencies"], *project["optional-dependencies"].values()
    others = [each for listed in lists for each in listed if not each.startswith("nostra[")]
    assert [each for each in others if ">=" not in each.partition(";")[0]] == []


@pytest.mark.parametrize(
    ("module", "needed", "extra"),
    [
        ("nostra.testing", "hypothesis", "testing"),
        ("nostra.adapters.pettingzoo", "numpy", "pettingzoo"),
        ("nostra.adapters.pettingzoo", "pettingzoo", "pettingzoo"),
        ("nostra.adapters.gymnasium", "gymnasium", "gymnasium"),
        ("nostra.adapters.pydantic", "pydantic", "pydantic"),
        ("nostra.batch", "numba", "batch"),
        ("nostra.adapters.openspiel", "pyspiel", "openspiel"),
        ("nostra.spec", "z3", "spec"),
    ],
)
def test_a_missing_extra_names_its_install_command(module, needed, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, needed, None)
    for name in [name for name in sys.modules if name.startswith(module)]:
        monkeypatch.delitem(sys.modules, name)
    with pytest.raises(ImportError, match=rf'pip install "\.\[{extra}\]"'):
        importlib.import_module(module)


def test_nostra_prove_names_the_install_command_of_its_extra():
    script = "import sys; sys.modules['z3'] = None; from nostra._cli import main; main(['prove'])"
    run = python("-c", script)
    assert run.returncode == 1
    (line,) = run.stderr.splitlines()
    assert line.endswith('run: pip install ".[spec]"')


SMALL = Rules(brothers=2)


@given(testing.games(rules=SMALL, finished=True), testing.states(rules=st.just(SMALL)))
def test_strategies_keep_to_their_arguments(game, state):
    assert game.rules == SMALL
    assert game.is_over is True
    assert state.rules == SMALL


def test_strategies_refuse_other_arguments():
    with pytest.raises(TypeError, match="rules must be a Rules or a strategy"):
        testing.games(rules={"brothers": 2})


def test_states_reach_every_phase_and_games_have_starts_and_forfeits():
    phases, kinds = set(), set()

    @settings(max_examples=600)
    @given(testing.states())
    def note_state(state):
        phases.add(state.phase)

    @given(testing.games())
    def note_game(game):
        kinds.update([bool(game.start), game.result.reason if game.result else "running"])

    note_state()
    note_game()
    assert phases == set(Phase)
    assert kinds >= {True, False, "forfeit", "running"}
