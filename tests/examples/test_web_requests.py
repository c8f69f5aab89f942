"""What the web table does with requests that its own pages would not send."""

import re
import shutil
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from examples.web_table.pages import WORDS
from examples.web_table.store import Store
from nostra.bots import LEVELS
from nostra.json import load_game

from ..support import POSIX, A
from .conftest import links_in


def cookie_of(letter):
    return f"nostra-browser={letter * 32}"


def request(server, path, form=None, **headers):
    """From one browser, unless the headers name another."""
    headers = {"Cookie": cookie_of("a")} | headers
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
        (f"{watch}/handover", {"a": "b"}, 403),
        ("/seat/guess", {"a": "b"}, 410),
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
    cookie = cookie_of("b")
    visits = [request(server, invitation, form, Cookie=cookie) for form in ({"name": "Bo"},) * 2]
    visits.append(request(server, invitation, Cookie=cookie))
    (link,) = {visit.headers["location"] for visit in visits}
    assert link != seat
    assert request(server, invitation, {"name": "Eve"}, Cookie=cookie_of("e")).status == 410
    assert "Bo" in request(server, seat).text


def test_every_word_is_in_both_languages():
    assert {tuple(phrase) for phrase in WORDS.values()} == {("en", "de")}


@POSIX
def test_only_its_owner_can_read_the_database(site, tmp_path):
    site().post("/")
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_a_copy_of_the_one_file_holds_every_answered_move(server, tmp_path):
    seat, _ = new_table(server, "easy")
    request(server, seat, {"forfeit": "yes"})
    with closing(sqlite3.connect(shutil.copy(server.database, tmp_path / "copy"))) as copy:
        ((text,),) = copy.execute("SELECT game FROM tables")
    assert load_game(text).is_over


def test_a_move_is_not_answered_while_another_program_locks_the_file(site, tmp_path):
    seat = (browser := site()).post("/", data={"opponent": "easy"}).url
    with closing(sqlite3.connect(tmp_path / "games", isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM tables").fetchall()
        assert browser.post(seat, data={"forfeit": "yes"}).status_code == 503
        assert 'id="move"' in browser.get(seat).text
    assert "You forfeit" in browser.post(seat, data={"forfeit": "yes"}).text


def test_a_move_is_kept_if_the_guest_arrives_while_it_is_made(site, monkeypatch):
    table = (host := site()).post("/")
    invitation, _ = links_in(table)
    guests, advance = [site()], Store.advance

    def with_a_guest(*arguments):
        while guests:
            guests.pop().post(invitation)
        return advance(*arguments)

    monkeypatch.setattr(Store, "advance", with_a_guest)
    assert "You forfeit" in host.post(table.url, data={"forfeit": "yes"}).text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://testserver:8001"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://testserver"}, 303),
        ({"Origin": "https://proxy.test", "Sec-Fetch-Site": "same-origin"}, 303),
    ],
)
def test_only_a_form_of_our_own_origin_is_taken(site, headers, status):
    table = (host := site()).post("/")
    invitation, _ = links_in(table)
    for browser, path in (host, "/"), (site(), invitation), (host, table.url):
        answer = browser.post(
            path, data={"forfeit": "yes"}, headers=headers, follow_redirects=False
        )
        assert answer.status_code == status
        assert ("set-cookie" in answer.headers) == (status == 303)
    assert ("You forfeit" in host.get(table.url).text) == (status == 303)


def test_the_cookie_is_secure_just_under_https(server):
    plain = request(server, "/").headers["set-cookie"]
    proxied = request(server, "/", **{"X-Forwarded-Proto": "https"}).headers["set-cookie"]
    assert "Secure" not in plain
    assert {"Secure", "HttpOnly", "SameSite=lax"} <= set(proxied.split("; "))


def half_a_form(server, path):
    connection = socket.create_connection(("127.0.0.1", server.port))
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nCookie: {cookie_of('a')}\r\nContent-Length: 99"
    connection.sendall(f"{head}\r\n\r\nforfeit=yes".encode())
    request(server, "/")  # By now the server has begun to read it.
    return connection


@POSIX
def test_half_a_form_does_nothing_and_holds_up_no_shutdown(server):
    seat, _ = new_table(server, "easy")
    half_a_form(server, seat).close()
    with half_a_form(server, seat):
        server.process.send_signal(signal.SIGTERM)
        server.process.wait(20)
    assert "ERROR" not in server.process.stderr.read()
    assert not server.game().is_over


def test_the_host_is_warned_of_their_own_invitation_and_a_late_guest_of_the_end(site):
    host = site()
    table = host.post("/", data={"name": "Ann\u00a0\u0645\u200c\u0646\x1b\u202e"})
    invitation, watch = links_in(table)
    assert "Ann\u00a0\u0645\u200c\u0646</bdi>" in site().get(watch).text
    assert "Round limit: 200" in table.text
    for visit in host.get(invitation), host.post(invitation):
        assert "your own invitation" in visit.text
    assert host.get(f"{table.url.path}/hint").status_code == 403
    assert table.url.path in host.get("/").text
    assert table.url.path not in site().get("/").text
    host.post(table.url, data={"forfeit": "yes"})
    late = site().post(invitation)
    assert late.status_code == 410
    assert "it was given up" in late.text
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
