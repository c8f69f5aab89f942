"""What the web table does with requests that its own pages would not send."""

import html
import mimetypes
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from http.client import HTTPConnection
from itertools import combinations
from urllib.parse import urlencode

import pytest

from examples.web_table.pages import WORDS, told_apart
from examples.web_table.store import Store
from examples.web_table.table import loaded, saved
from nostra import Game, Play, Rules, parse_state, position
from nostra.bots import LEVELS, play_game, random_bot
from nostra.json import load_game

from ..support import POSIX, ROOT, A, stalled
from .conftest import games_of, handover_of, links_in, site_of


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
    seat = seat.removesuffix("?deal")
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
        *((f"{path}/{what}", None, 403) for path in (seat, watch) for what in ("save", "review")),
        (f"{watch}/hint", None, 403),
        (f"{watch}/handover", {"a": "b"}, 403),
        ("/seat/guess", {"a": "b"}, 410),
        (f"{seat}/rematch", {"a": "b"}, 403),
        (f"{seat}/play-on", {"step": "0"}, 403),
        (f"{seat}/cancel", {"a": "b"}, 409),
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
    (link,) = {visit.headers["location"].removesuffix("?deal") for visit in visits}
    assert link != seat
    assert request(server, invitation, {"name": "Eve"}, Cookie=cookie_of("e")).status == 410
    assert "Bo" in request(server, seat).text


def test_every_word_is_in_both_languages():
    assert {tuple(phrase) for phrase in WORDS.values()} == {("en", "de")}


@POSIX
def test_only_its_owner_can_read_the_database(site, tmp_path):
    site().post("/")
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_the_table_starts_where_chmod_is_refused(tmp_path, without_chmod):
    with site_of(tmp_path / "games") as site:
        assert 'id="board"' in site().post("/").text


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


def test_a_move_is_kept_if_the_guest_changes_device_while_it_is_made(site, monkeypatch):
    table = (host := site()).post("/")
    invitation, _ = links_in(table)
    seat = (guest := site()).post(invitation).url.path
    handovers, advance = links_in(guest.post(f"{seat}/handover")), Store.advance

    def with_a_handover(*arguments):
        while handovers:
            site().post(handovers.pop())
        return advance(*arguments)

    monkeypatch.setattr(Store, "advance", with_a_handover)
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
def test_half_a_form_does_nothing_and_holds_up_no_shutdown(own_server):
    seat, _ = new_table(own_server, "easy")
    half_a_form(own_server, seat).close()
    with half_a_form(own_server, seat):
        own_server.process.send_signal(signal.SIGTERM)
        own_server.process.wait(20)
    assert "ERROR" not in own_server.news()
    assert not own_server.game().is_over


@POSIX
def test_a_process_pool_that_never_closes_holds_up_no_shutdown():
    script = """
import runpy, time
from examples.web_table.thinking import Thinkers
Thinkers.close = lambda _: time.sleep(300)
runpy.run_module("examples.web_table")"""
    command = [sys.executable, "-c", script, "--port", "0", "--database", ":memory:"]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True) as server:
        assert any("running on" in line for line in server.stderr)
        server.terminate()
        assert server.wait(60) == 1


def test_the_host_is_warned_of_their_own_invitation_and_a_late_guest_of_the_end(site, tmp_path):
    host = site()
    table = host.post("/", data={"name": "Ann\u00a0\u0645\u200c\u0646\x1b\u202e"})
    invitation, watch = links_in(table)
    assert "Ann\u00a0\u0645\u200c\u0646</bdi>" in site().get(watch).text
    assert site().get(invitation).text.count("The standard rules.") == 1
    for visit in host.get(invitation), host.post(invitation):
        assert "your own invitation" in visit.text
    assert host.get(f"{table.url.path}/hint").status_code == 403
    assert table.url.path in host.get("/").text
    assert table.url.path not in site().get("/").text
    # An earlier release let the host give up before the guest had come.
    with closing(sqlite3.connect(tmp_path / "games")) as database, database:
        database.execute("UPDATE tables SET game = ?", [saved(Game.new().forfeit(A))])
    late = site().post(invitation)
    assert late.status_code == 410
    assert "it was forfeited" in late.text
    assert f"{table.url.path}#review" in host.get("/").text
    assert invitation not in links_in(host.post(f"{table.url.path}/rematch"))


def test_a_page_that_is_up_to_date_is_sent_nothing(site):
    table = (browser := site()).post("/", data={"opponent": "easy"})
    version = re.search(r'data-version="(\d+)"', table.text)[1]
    assert browser.get(news := f"{table.url.path}/board?version={version}").status_code == 204
    browser.post(table.url.path, data={"forfeit": "yes"})
    assert "You forfeit" in browser.get(news).text


def test_a_move_costs_the_same_in_round_150_as_in_round_5(server):
    seat, *_ = new_table(server, "friend")
    server.seat_a_guest()
    sizes = []
    for rounds in 4, 150:
        server.lay(Game.replay(stalled(rounds), rules=Rules(brothers=1)))
        seen = dict(re.findall(r' data-(version|told|moved)="(\w+)"', request(server, seat).text))
        request(server, seat, {"choice": "N1:older", "step": 2 * rounds})
        board = request(server, f"{seat}/board?{urlencode(seen)}").text
        assert board.count("<li value") == 1
        sizes.append(len(board))
    assert sizes[1] < 1.01 * sizes[0]


def test_a_game_that_was_just_saved_is_not_played_again():
    game = Game.new()
    assert loaded(saved(game)) is game


def test_scripts_have_their_type_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with site_of(tmp_path / "games") as site:
        assert site().get("/static/table.js").headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr-CH,fr;q=0.9,de;q=0.8", "de"),
        ("en;q=0.5, DE-at", "de"),
        ("de;q=0,fr", "en"),
        ("dea,en-GB;q=0.1", "en"),
        ("q=;;,*", "en"),
    ],
)
def test_the_language_is_the_best_that_the_browser_accepts(site, header, language):
    assert f'<html lang="{language}"' in site().get("/", headers={"Accept-Language": header}).text


@pytest.mark.parametrize("back", ["//elsewhere.test", "javascript:1", "/join/a/../.."])
def test_the_rules_lead_back_only_to_our_own_pages(site, back):
    assert '<a class="button" href="/">' in site().get("/rules", params={"back": back}).text


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (("Ann", "You"), ("Ann", "Player “You”")),
        (("du!", "Youssef"), ("Player “du!”", "Youssef")),
        (("Ann", "ann."), ("Ann 1", "ann. 2")),
    ],
)
def test_names_are_told_apart(given, shown):
    assert told_apart(given, "en") == shown


def test_a_game_cannot_be_cancelled_once_the_guest_has_come(site):
    table = (host := site()).post("/")
    invitation, watch = links_in(table)
    site().post(invitation)
    assert host.post(f"{table.url.path}/cancel").status_code == 409
    assert site().post(f"{watch}/cancel").status_code == 403
    assert host.get(watch).status_code == 200


@pytest.mark.slow
def test_slow_reviews_hold_up_no_other_table(own_server):
    """Fifty are asked for, of 500 rounds each. Another table gets its hint and move first."""
    slow = []
    for seed in range(5):
        slow.append(new_table(own_server, "easy")[0])
        game = Game.new(seed=seed)
        for _ in range(1000):
            game = game.play(game.to_act, wrong_claim(game))
        own_server.lay(game.forfeit(A))
    seat, _ = new_table(own_server, "easy")
    game = own_server.game()
    with ThreadPoolExecutor(50) as pool:
        reviews = [pool.submit(request, own_server, f"{each}/review") for each in slow * 10]
        assert request(own_server, f"{seat}/hint").status == 200
        form = {"choice": str(game.view(A).legal_actions[0]), "step": game.step}
        assert request(own_server, seat, form).status == 303
        assert not all(review.done() for review in reviews)
        own_server.process.terminate()
    own_server.process.wait(20)


@pytest.mark.slow
def test_thinking_bots_hold_up_no_other_table(own_server):
    """Each of 60 masters gets another endgame at once. Two other tables make their moves first."""
    deck, thinking = Rules(brothers=4).deck, []
    for hand in combinations(deck[2:], 3):
        for specials in ("plus swap", "minus"), ("plus minus", "swap"), ("minus swap", "plus"):
            hands = hand, [card for card in deck[2:] if card not in hand]
            start = position(
                hands=hands,
                draw_piles=("", ""),
                won=("N1", "K1"),
                specials=specials,
                leader=A,
                rules=Rules(brothers=4, plus_cards=1, minus_cards=1, swap_cards=1, max_rounds=200),
            )
            thinking.append((new_table(own_server, "master")[0], Game.new(start=start)))
            own_server.lay(thinking[-1][1])
    others = [(new_table(own_server, each)[0], own_server.game()) for each in ("easy", "master")]

    def move(seat, game):
        form = {"choice": str(game.view(A).legal_actions[0]), "step": game.step}
        return request(own_server, seat, form).status

    with ThreadPoolExecutor(len(thinking)) as pool:
        moves = [pool.submit(move, *table) for table in thinking]
        assert next(as_completed(moves)).result() == 303
        assert [move(*table) for table in others] == [303, 303]
        assert sum(not each.done() for each in moves) > 40
        own_server.process.terminate()
    own_server.process.wait(20)


def test_the_odds_on_a_button_say_if_the_opponent_can_still_change_them(server):
    seat, _ = new_table(server, "easy")
    line = "R1B_N1.0.0.Swap_K1.0.0.Plus_0_K1Older.N1Older.Pass_brothers-1"
    server.lay(Game.new(start=parse_state(line)))
    swap, passing = re.findall(r"<small>(Right.*?)</small>", request(server, seat).text)
    assert " ".join(swap.split()) == "Right if they pass: you 100%, they 0%"
    assert passing == "Right: you 0%, they 100%"


def test_a_name_is_escaped_once_on_every_page(site, tmp_path):
    name, host, guest = "O'Neil & <Co>", site(), site()
    table = host.post("/", data={"name": name})
    invitation, watch = links_in(table)
    pages = [guest.get(invitation)]
    guests_address = guest.post(invitation, data={"name": "Bo"}).url.path
    with closing(sqlite3.connect(tmp_path / "games")) as database, database:
        game = play_game((random_bot, random_bot), seed=2, rules=Rules(brothers=2))
        database.execute("UPDATE tables SET game = ?", [saved(game)])
    rematch = host.post(f"{table.url.path}/rematch").url.path
    handover = handover_of(host, table.url.path)
    paths = "/", guests_address, handover, watch, f"{watch}/review", f"{watch}/review?step=0"
    pages += [*map(guest.get, paths), site().get(handover)]
    host.post(f"{rematch}/cancel")
    pages += [guest.get(rematch, headers={"Accept": "text/html"}), guest.get(guests_address)]
    for page in pages:
        assert "<Co>" not in page.text
        assert html.unescape(page.text).count(name) == page.text.count("Neil") > 0, page.url


def test_playing_on_twice_with_one_form_starts_one_game(site):
    address = (browser := site()).post("/", data={"opponent": "easy"}).url.path
    browser.post(address, data={"forfeit": "yes"})
    for once in "1", "1", "2":
        browser.post(f"{address}/play-on", data={"step": "0", "once": once})
    assert len(games_of(browser)) == 3


def wrong_claim(game):
    """Both play their youngest and are wrong, so the game goes on."""
    own, other = (game.state.seats[player] for player in (game.to_act, game.to_act.other))
    return Play(own.hand[0], "younger" if own.hand[0] > (other.card or other.hand[0]) else "older")
