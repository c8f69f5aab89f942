"""A web table on a free port of this computer."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.request import urlopen

import pytest
from playwright.sync_api import sync_playwright
from starlette.testclient import TestClient

from examples.web_table.app import make_app
from examples.web_table.store import Store
from nostra.json import load_game, save_game

from ..support import ROOT

# With no screen it would report no mouse.
FIREFOX = {"ui.allPointerCapabilities": 6, "ui.primaryPointerCapabilities": 6}


class Server:
    def __init__(self, database):
        self.database, self.port = database, 0

    def start(self):
        flags = ["--port", str(self.port), "--database", self.database]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "examples.web_table", *flags],
            cwd=ROOT,
            stderr=subprocess.PIPE,
            text=True,
        )
        for line in self.process.stderr:
            if address := re.search(r"http://127\.0\.0\.1:(\d+)", line):
                self.url, self.port = address[0], int(address[1])
                return
        raise AssertionError("the server did not start on localhost")

    def kill(self):
        self.process.kill()
        assert "Traceback" not in self.process.communicate()[1]

    def run(self, query, *values):
        with closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(query, values).fetchall()

    def game(self):
        """That of the latest table."""
        return load_game(self.run("SELECT game FROM tables ORDER BY rowid DESC")[0][0])

    def seat_a_guest(self):
        """At the latest table, from a browser that the test does not need again."""
        ((invitation,), *_) = self.run("SELECT invitation FROM tables ORDER BY rowid DESC")
        urlopen(f"{self.url}/join/{invitation}", b"").close()

    def lay(self, game):
        """Put the game on the latest table."""
        latest = "rowid = (SELECT max(rowid) FROM tables)"
        self.run(
            f"UPDATE tables SET game = ?, version = version + 1 WHERE {latest}", save_game(game)
        )


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "games.sqlite")
    running.start()
    yield running
    running.kill()


@pytest.fixture(params=["chromium", "firefox"], scope="module")
def started_browser(request):
    """Playwright drives a stock Firefox over WebDriver BiDi."""
    names = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}
    program = next(filter(None, map(shutil.which, names[request.param])), None)
    if not program:
        pytest.skip(f"needs {request.param} on the PATH")
    with sync_playwright() as playwright:
        if request.param == "firefox":
            options = {"channel": "moz-firefox", "firefox_user_prefs": FIREFOX}
        else:
            options = {"args": ["--disable-background-networking"]}
        launched = getattr(playwright, request.param).launch(executable_path=program, **options)
        yield launched
        launched.close()


@pytest.fixture
def browser(started_browser):
    yield started_browser
    for context in started_browser.contexts:
        context.close()


@contextmanager
def site_of(database):
    """Gives a new browser each time."""
    with closing(Store(database)) as store:
        app = make_app(store)
        yield lambda **options: TestClient(app, **options)
        app.state.thinkers.close()


@pytest.fixture
def site(tmp_path):
    with site_of(tmp_path / "games") as new_browser:
        yield new_browser


def links_in(page):
    return re.findall(r'value="http://testserver([^"]+)"', page.text)
