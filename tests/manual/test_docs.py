"""Every Python example in the README and the manual runs, and prints what the page says."""

import doctest
import re
from random import Random

import pytest

from ..support import BLOCK, PAGES, ROOT, blocks_of, command, needs_adapters, python, readme_session

# A player who always makes the same claim can be wrong for ever.
TYPED = "\n".join(Random(0).choices("12", k=2000))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_examples_of_a_page_run_in_order(page, tmp_path):
    blocks = BLOCK.findall(page.read_text("utf-8"))
    if any(re.search(r"nostra.batch|nostra.adapters(?!.pydantic)", code) for code, _ in blocks):
        needs_adapters()
    (tmp_path / "page.py").write_text(
        "\nprint('<end>')\n".join(code for code, _ in blocks), "utf-8"
    )
    run = python("-W", "error", "page.py", cwd=tmp_path, typed=TYPED)
    assert run.stderr == ""
    assert run.returncode == 0
    for (_, promised), printed in zip(blocks, run.stdout.split("<end>\n"), strict=True):
        assert promised in ("", printed)
    for picture in tmp_path.glob("*.svg"):
        shown = ROOT / "docs/_static" / picture.name
        assert shown.read_bytes() == picture.read_bytes(), f"copy {picture} to {shown}"


def test_the_refuting_game_of_the_guide_to_proofs_replays_as_shown(tmp_path):
    guide = (ROOT / "docs/how-to/prove.md").read_text("utf-8")
    words, shown = re.search(r"\$ nostra (.*?)\n\.\.\.\n(.*?)^\.\.\.", guide, re.M | re.S).groups()
    python("-c", "".join(blocks_of("how-to/prove.md")[:5]), cwd=tmp_path)
    assert shown in command(words, cwd=tmp_path).stdout


def test_the_readmes_session_prints_what_it_shows():
    runner = doctest.DocTestRunner()
    failed, tried = runner.run(readme_session())
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize(
    "page",
    ["README.md", *(f"docs/how-to/{name}.md" for name in ("host", "fastapi", "engine", "browser"))],
)
def test_no_example_that_hosts_a_game_has_a_seed(page):
    text = (ROOT / page).read_text("utf-8")
    blocks = re.findall("^```(?:python|html)\n(.*?)^```", text, re.M | re.S)
    assert blocks
    # The deal that players can check makes a secret one, which test_host.py tries.
    assert "seed" not in "".join(blocks).replace("seed=int.from_bytes(mixed)", "")


@pytest.mark.parametrize(
    "secret",
    [*(f"state.seats[viewer.other].{name}" for name in ("card", "hand", "specials")), "moves"],
)
def test_the_guides_leak_test_fails_for_a_page_that_leaks(secret, tmp_path):
    leak = f"return viewer and game.{secret}"
    script = "".join(blocks_of("how-to/test.md")).replace(
        "return status_line(game.view(viewer))", leak
    )
    assert "AssertionError" in python("-c", script, cwd=tmp_path).stderr


@pytest.mark.parametrize(
    "typed", ["", "x\nq\n", " Q\n1\n", "1\n" * 200], ids=["nothing", "quit", "Q", "always 1"]
)
def test_the_tutorials_game_ends_and_its_last_blocks_stand_alone(typed, tmp_path):
    *_, game, picture = blocks_of("tutorial.md")
    run = python("-c", game, typed=typed)
    assert run.stderr == ""
    assert " the game" in run.stdout.splitlines()[-1].lower()
    assert ("You forfeit" in run.stdout) == (len(typed) < 9)
    assert run.stdout.count("Type one of the numbers.") == typed.count("x")
    assert len(re.findall(r"Round 1\b", run.stdout)) == 1
    assert python("-c", picture, cwd=tmp_path).stderr == ""


def test_the_tutorials_blocks_can_be_pasted_at_the_prompt(tmp_path):
    *first, game, picture = blocks_of("tutorial.md")
    run = python("-q", "-i", typed="".join([*first, picture, game, "q\n"]), cwd=tmp_path)
    assert "Error" not in run.stderr
    assert "You forfeit" in run.stdout
    assert (tmp_path / "table.svg").exists()
