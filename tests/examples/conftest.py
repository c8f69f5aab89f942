"""A web table on a free port of this computer."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from starlette.testclient import TestClient

from examples.web_table.app import make_app
from examples.web_table.store import Store
from nostra.json import load_game

from ..support import ROOT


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

    def game(self):
        with closing(sqlite3.connect(self.database)) as database:
            ((text,),) = database.execute("SELECT game FROM tables")
        return load_game(text)


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "games.sqlite")
    running.start()
    yield running
    running.kill()


@contextmanager
def site_of(database):
    """Gives a new browser each time."""
    with closing(Store(database)) as store:
        app = make_app(store)
        yield lambda **options: TestClient(app, **options)


@pytest.fixture
def site(tmp_path):
    with site_of(tmp_path / "games") as new_browser:
        yield new_browser


def links_in(page):
    return re.findall(r'value="http://testserver([^"]+)"', page.text)
