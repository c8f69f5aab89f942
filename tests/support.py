"""Helpers that several test files share."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import accumulate
from pathlib import Path

import pytest

import nostra
from nostra import Player, Rules
from nostra.bots import match

ROOT = Path(__file__).parent.parent
A, B = Player
VIEWERS = (A, B, None)
RULE_IDS = {
    f"{letter}{number}"
    for letter, count in {"M": 3, "S": 4, "R": 10, "V": 4, "E": 4, "K": 4, "T": 11}.items()
    for number in range(1, count + 1)
}
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")
ALWAYS_FIRST = "1\n" * 200
# An example, and what the page says that it prints.
BLOCK = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.M | re.S)
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    if "node_modules" not in page.parts and BLOCK.search(page.read_text("utf-8"))
]
# The headless shell comes first, because it runs our tests about 40% faster than all of Chromium.
BROWSERS = {
    "chromium": ["chromium-headless-shell", "chromium", "chromium-browser"],
    "firefox": ["firefox-esr", "firefox"],
}
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"], iframes: false})).violations
  .filter((v) => ["serious", "critical"].includes(v.impact))
  .map((v) => `${v.id}: ${v.nodes[0].html.slice(0, 120)} ${v.nodes[0].failureSummary}`)"""


def moves(tokens):
    return [nostra.parse_move(token) for token in tokens.split()]


def after(state, tokens):
    for move in moves(tokens):
        state = nostra.apply(state, move)
    return state


def tokens(values):
    return " ".join(map(str, values))


def states_of(game):
    """The state before each of the game's moves, and the one after the last."""
    first = game.start or nostra.initial_state(game.rules)
    return list(accumulate(game.moves, nostra.apply, initial=first))


def moves_at(state):
    """Every legal move but the forfeits."""
    return nostra.legal_actions(state) or [move for move, _ in nostra.chance_outcomes(state)]


def puzzle(specials=("", ""), *, rules=None, **changes):
    """Three brothers: A leads with N1 K2 in hand and N3 to draw, B has K1 K3 and N2."""
    arguments = {
        "hands": ("N1 K2", "K1 K3"),
        "draw_piles": ("N3", "N2"),
        "won": ("", ""),
        "leader": A,
    }
    rules = Rules(**{"brothers": 3, "hand_size": 2, **(rules or {})})
    return nostra.position(**arguments | changes, specials=specials, rules=rules)


def stalled(rounds):
    """The moves of a game of one brother in which both players are wrong, round after round."""
    two_rounds = moves("N1:older K1:younger draw:N1 draw:K1 K1:younger N1:older draw:N1 draw:K1")
    return moves("deal:N1 draw:N1 draw:K1 rolloff:2-1") + two_rounds * (rounds // 2)


def always_wrong(view, rng):
    (card,) = view.hand
    return nostra.Play(card, "older" if card.robe == "noble" else "younger")


def score_of(bot, rival, **options):
    """Return the bot's score in a match, in which neither bot may fail."""
    outcome = match((bot, rival), seed=0, **options)
    assert outcome.failures == ()
    return outcome.score


def needs_adapters():
    for module in "numba", "pettingzoo", "pyspiel":
        pytest.importorskip(module, reason='needs pip install ".[batch,openspiel,pettingzoo]"')


def python(*arguments, typed="", env=None, **options):
    """Run another interpreter to its end."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=typed,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        **options,
    )


def command(words, *more, **options):
    """Run the ``nostra`` command to its end."""
    return python("-m", "nostra", *words.split(), *more, **options)


def started(words, *more, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-m", "nostra", *words.split(), *more], **pipes | options
    )


def entrant(*arguments):
    """Return the command of a bot that is a program."""
    return [sys.executable, "-S", str(ROOT / "tests/bots/entrant.py"), *map(str, arguments)]


def calls_noted_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def have_ended(pids):
    """Return whether all these processes end within a few seconds. A zombie has ended."""
    assert pids
    for _ in range(200):
        listing = ["ps", "-o", "stat=", "-p", ",".join(map(str, pids))]
        states = subprocess.run(listing, capture_output=True, text=True).stdout.split()
        if all(state.startswith("Z") for state in states):
            return True
        time.sleep(0.05)
    return False


def wait_for_prompt(process, prompt=b"Your move: "):
    text = b""
    while not text.endswith(prompt):
        letter = process.stdout.read(1)
        assert letter, text
        text += letter


@contextmanager
def static_site(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def started_browser(kind):
    """Start Chromium or Firefox. Playwright drives a stock Firefox over WebDriver BiDi."""
    program = next(filter(None, map(shutil.which, BROWSERS[kind])), None)
    if not program:
        pytest.skip(f"needs {kind} on the PATH")
    from playwright.sync_api import sync_playwright

    if kind == "firefox":
        # Without a screen, Firefox would report that there is no mouse.
        mouse = {"ui.allPointerCapabilities": 6, "ui.primaryPointerCapabilities": 6}
        options = {"channel": "moz-firefox", "firefox_user_prefs": mouse}
    else:
        options = {"args": ["--disable-background-networking"]}
    with sync_playwright() as playwright:
        launched = getattr(playwright, kind).launch(executable_path=program, **options)
        yield launched
        launched.close()


def faults_of_access(page):
    """What axe holds to be serious on a browser's page."""
    axe = ROOT / "docs/node_modules/axe-core/axe.min.js"
    if not axe.exists():
        pytest.skip("needs npm install in docs/")
    page.evaluate(axe.read_text("utf-8"))
    return page.evaluate(SERIOUS)


def blocks_of(page):
    """The Python examples of a page of the manual."""
    return [code for code, _ in BLOCK.findall((ROOT / "docs" / page).read_text("utf-8"))]


def readme_session():
    """The README's session at the Python prompt, as a doctest."""
    blocks = re.findall(
        "^```pycon\n(.*?)^```", (ROOT / "README.md").read_text("utf-8"), re.M | re.S
    )
    return doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "README", None, 0)


ALL_MOVES = [
    *nostra.ACTIONS,
    *(kind(card) for kind in (nostra.Deal, nostra.Draw) for card in nostra.STANDARD.deck),
    *map(nostra.DrawSpecial, nostra.Special),
    *(nostra.RollOff(a, b) for a in range(1, 7) for b in range(1, 7) if a != b),
    *map(nostra.Roll, range(1, 7)),
    *(nostra.Forfeit(player, timeout) for player in Player for timeout in (False, True)),
]
