"""What the web table does with requests that its own pages would not send."""

import re
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from starlette.testclient import TestClient

from examples.web_table.app import LEVELS, make_app
from examples.web_table.drawing import WORDS
from examples.web_table.store import Store
from nostra.json import load_game

from ..cli.test_cli import POSIX
from ..support import ROOT, A


def request(server, path, form=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def new_table(server, opponent):
    seat = request(server, "/", {"name": "Ann", "opponent": opponent}).headers["location"]
    links = re.findall(r'value="http://[^/]+([^"]+)"', request(server, seat).text)
    return seat, *links


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_sent_many_times_at_once_is_played_once(server, level):
    seat, _ = new_table(server, level)
    before = server.game()
    form = {"choice": str(before.view(A).legal_actions[0]), "step": before.step}
    with ThreadPoolExecutor() as pool:
        statuses = sorted(pool.map(lambda _: request(server, seat, form).status, range(6)))
    assert statuses == [303] + [409] * 5
    assert server.game().to_act is A


def test_bad_requests_change_nothing(server):
    seat, watch = new_table(server, "easy")
    before = server.game()
    legal = {"choice": str(before.view(A).legal_actions[0]), "step": before.step}
    for path, form, status in [
        (watch, legal, 403),
        (watch, {"forfeit": "yes"}, 403),
        ("/table/guess", legal, 404),
        ("/table/guess/board?version=None", None, 404),
        ("/join/guess", {"name": "Eve"}, 404),
        ("/", {"brothers": "13"}, 400),
        *(
            (f"{path.partition('?')[0]}/{what}", None, 403)
            for path in (seat, watch)
            for what in ("save", "review")
        ),
        (f"{watch}/hint", None, 403),
        (f"{seat.partition('?')[0]}/rematch", {"a": "b"}, 403),
        (seat, legal | {"choice": "pass"}, 409),
        (seat, legal | {"choice": "draw:K1"}, 400),
        (seat, legal | {"step": "x"}, 400),
        (seat, {"choice": legal["choice"]}, 400),
        (seat, legal | {"padding": "x" * 5000}, 413),
    ]:
        assert request(server, path, form).status == status, (path, form)
    assert server.game() == before


def test_an_invitation_gives_one_guest_one_seat(server):
    seat, invitation, watch = new_table(server, "friend")
    assert invitation not in request(server, watch).text
    cookie = request(server, invitation).headers["set-cookie"].partition(";")[0]
    visits = [request(server, invitation, form, Cookie=cookie) for form in ({"name": "Bo"},) * 2]
    visits.append(request(server, invitation, Cookie=cookie))
    (link,) = {visit.headers["location"] for visit in visits}
    assert link != seat
    assert request(server, invitation, {"name": "Eve"}).status == 410
    assert "Bo" in request(server, seat).text


def test_every_word_is_in_both_languages():
    assert {tuple(phrase) for phrase in WORDS.values()} == {("en", "de")}


@pytest.fixture
def site(tmp_path):
    """Gives a new browser each time."""
    shutil.copy(ROOT / "tests/examples/released.sqlite", path := tmp_path / "games")
    with closing(Store(path)) as store:
        app = make_app(store)
        yield lambda: TestClient(app)


def links_in(page):
    return re.findall(r'value="http://testserver([^"]+)"', page.text)


def test_a_database_of_the_released_table_opens_whole(site, tmp_path):
    with closing(
        sqlite3.connect(f"file:{ROOT}/tests/examples/released.sqlite?immutable=1", uri=True)
    ) as old:
        rows = old.execute(
            "SELECT link_a, link_b, link_watch, invitation, game FROM tables"
        ).fetchall()
    assert len(rows) == 4
    for link_a, link_b, watch, invitation, text in rows:
        game = load_game(text)
        for link in filter(None, (link_a, link_b, watch)):
            assert f'data-step="{game.step}"' in site().get(f"/table/{link}").text
        if invitation and not link_b:
            assert 'id="board"' in site().post(f"/join/{invitation}", data={"name": "Bo"}).text
        if link := {0: link_a, 1: link_b}.get(game.to_act):
            form = {"choice": str(game.view(game.to_act).legal_actions[0]), "step": game.step}
            assert site().post(f"/table/{link}", data=form).history[0].status_code == 303


@POSIX
def test_only_its_owner_can_read_the_database(site, tmp_path):
    site().post("/")
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_play_goes_on_while_another_program_reads(site, tmp_path):
    seat = site().post("/", data={"opponent": "easy"}).url
    with closing(sqlite3.connect(tmp_path / "games", isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM tables").fetchall()
        assert "You forfeit" in site().post(seat, data={"forfeit": "yes"}).text


def test_the_host_is_warned_of_their_own_invitation_and_a_late_guest_of_the_end(site):
    host = site()
    table = host.post("/", data={"name": "Ann\u00a0\u0645\u200c\u0646\x1b\u202e"})
    invitation, watch = links_in(table)
    assert (
        "Ann\u00a0\u0645\u200c\u0646</bdi>" in site().get(watch).text,
        "Round limit: 200" in table.text,
    ) == (True, True)
    for visit in host.get(invitation), host.post(invitation):
        assert "your own invitation" in visit.text
    assert host.get(f"{table.url.path}/hint").status_code == 403
    assert (table.url.path in host.get("/").text, table.url.path in site().get("/").text) == (
        True,
        False,
    )
    host.post(table.url, data={"forfeit": "yes"})
    late = site().post(invitation)
    assert (late.status_code, "it was given up" in late.text) == (410, True)
    assert table.url.path not in host.get("/").text
    assert invitation not in links_in(host.post(f"{table.url.path}/rematch"))


@POSIX
def test_a_change_is_pushed_and_open_pages_do_not_hold_up_the_end(server):
    seat, watch = new_table(server, "easy")
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=5)) as connection:
        connection.request("GET", f"{watch}/events")
        stream = connection.getresponse()
        first = stream.read1()
        request(server, seat, {"forfeit": "yes"})
        assert first == stream.read1() == b"retry: 1000\ndata: look\n\n"
        server.process.send_signal(signal.SIGTERM)
        server.process.wait(5)
