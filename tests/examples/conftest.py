"""A web table on a free port of this computer."""

import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest
from starlette.testclient import TestClient

from examples.web_table.app import make_app
from examples.web_table.store import Store
from nostra.json import load_game, save_game

from ..support import ROOT, started_browser


class Server:
    def __init__(self, database):
        self.database, self.port = database, 0
        self.log, self.read_so_far = Path(database).with_suffix(".log"), 0

    def start(self):
        flags = ["--port", str(self.port), "--database", self.database]
        with self.log.open("a") as log:
            command = [sys.executable, "-m", "examples.web_table", *flags]
            self.process = subprocess.Popen(command, cwd=ROOT, stderr=log)
        logged = ""
        while not (address := re.search(r"http://127\.0\.0\.1:(\d+)\s", logged)):
            assert self.process.poll() is None, "the server did not start on localhost"
            time.sleep(0.02)
            logged += self.news()
        self.url, self.port = address[0].strip(), int(address[1])

    def news(self):
        """Return what the server has logged since the last call."""
        logged = self.log.read_bytes()[self.read_so_far :]
        self.read_so_far += len(logged)
        return logged.decode(errors="replace")

    def kill(self):
        self.process.kill()
        self.process.wait()
        assert "Traceback" not in self.news()

    def clear(self):
        for (table,) in self.run("SELECT name FROM sqlite_master WHERE type = 'table'"):
            self.run(f"DELETE FROM {table}")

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


@contextmanager
def server_in(folder):
    running = Server(folder / "games.sqlite")
    running.start()
    yield running
    running.kill()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with server_in(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """This server has an empty database. Its process is shared with other tests."""
    shared_server.clear()
    yield shared_server
    assert "Traceback" not in shared_server.news()


@pytest.fixture
def own_server(tmp_path):
    """This server is for a test that stops it."""
    with server_in(tmp_path) as running:
        yield running


@pytest.fixture(params=["chromium", "firefox"], scope="module")
def shared_browser(request):
    with started_browser(request.param) as launched:
        yield launched


@pytest.fixture
def browser(shared_browser):
    yield shared_browser
    for context in shared_browser.contexts:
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


def has_seat(browser, address):
    page = browser.get(address)
    assert 'id="board"' in page.text
    return "You are watching" not in page.text


def games_of(browser):
    return re.findall(r'<li><a href="(/table/[^"]+)', browser.get("/").text)


def handover_of(browser, address):
    (link,) = links_in(browser.post(f"{address}/handover"))
    return link
