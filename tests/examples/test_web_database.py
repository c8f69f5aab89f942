"""The web table migrates each released database once, and loses nothing.

The web table of each release wrote its own pinned file. All three wrote to `released_0_1_to_0_3`
in turn, and its JSON file has the links and cookies that their players were left with.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from examples.web_table.store import Store
from nostra.json import load_game

from ..support import ROOT, python
from .conftest import games_of, handover_of, has_seat, links_in, site_of

MIXED = "released_0_1_to_0_3.sqlite"
RELEASED = ["released.sqlite", "released_0_2.sqlite", "released_0_3.sqlite", MIXED]
LEFT_WITH = json.loads((ROOT / "tests/examples" / MIXED).with_suffix(".json").read_text("utf-8"))
LINKS = LEFT_WITH["links"]
# The cookies of the two browsers that played the games of `released_0_2.sqlite`.
ANN = {
    "seats": "UB7jriIWZiHRYFz2R5kcOzUISqKX-FC_.p3BkBWUVDMqdKb5v5o2L2TaX1rHfxt3s"
    ".xsg3GOx7CSW2eP3UpkVAUkHuxxak9t-g.eySTml11ZepacmqyeR_LZ7jwRYpyVbQb"
}
GUEST = {"guest": "dWaFl8O-ALxS-7KH2sgmW4k8jmu0-1xh"}


def released(name, folder):
    """A copy of that database, and its tables."""
    path = shutil.copy(ROOT / "tests/examples" / name, folder)
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT link_a, link_b, link_watch, invitation, game FROM tables"
        return path, database.execute(query).fetchall()


@pytest.mark.parametrize(("name", "size"), [("released.sqlite", 4), ("released_0_2.sqlite", 5)])
def test_a_released_database_opens_whole_and_its_links_take_their_seats(name, size, tmp_path):
    path, rows = released(name, tmp_path)
    assert len(rows) == size
    with site_of(path) as site:
        for link_a, link_b, watch, invitation, text in rows:
            game = load_game(text)
            assert not has_seat(site(), f"/table/{watch}")
            for link in filter(None, (link_a, link_b)):
                page = (browser := site()).get(f"/table/{link}")
                assert f'data-step="{game.step}"' in page.text
                assert link not in f"{page.url} {page.text}"
                assert has_seat(browser, page.url)
                assert not has_seat(site(), page.url)
                assert str(page.url.path) in games_of(browser)
                if game.is_over:
                    assert load_game(browser.get(f"{page.url.path}/save").text) == game
            if invitation and not link_b:
                guest = site()
                assert has_seat(guest, guest.post(f"/join/{invitation}").url)
            if link := {0: link_a, 1: link_b}.get(game.to_act):
                form = {"choice": str(game.view(game.to_act).legal_actions[0]), "step": game.step}
                assert site().post(f"/table/{link}", data=form).history[0].status_code == 303


def test_the_games_of_release_0_3_go_on_even_those_begun_before_the_guest_came(tmp_path):
    path, rows = released("released_0_3.sqlite", tmp_path)
    with site_of(path) as site:
        ann, bo = (site(cookies={"nostra-browser": letter * 32}) for letter in "ab")
        _, (*_, invitation, _), _, (_, _, finished, _, text), _ = rows
        assert games_of(ann) == [f"/table/{watch}.A" for _, _, watch, *_ in reversed(rows)]
        assert load_game(bo.get(f"/table/{finished}.B/save").text) == load_game(text)
        bo.post(f"/join/{invitation}")
        bo.post(f"/table/{finished}.B/rematch")
        for _, _, watch, _, text in rows:
            game = load_game(text)
            assert f'data-told="{len(game.events(None))}"' in ann.get(f"/table/{watch}.A").text
            if (player := game.to_act) is not None:
                form = {"choice": str(game.view(player).legal_actions[0]), "step": game.step}
                answer = (ann, bo)[player].post(f"/table/{watch}.{player}", data=form)
                assert answer.history[0].status_code == 303


def test_the_cookies_of_release_0_2_still_find_their_seats(tmp_path):
    path, rows = released("released_0_2.sqlite", tmp_path)
    _, _, (_, _, watch, invitation, _), _, _ = rows
    with site_of(path) as site:
        watch_links = {link_a: link_watch for link_a, _, link_watch, *_ in rows}
        listed = [f"/table/{watch_links[link]}.A" for link in ANN["seats"].split(".")]
        assert games_of(site(cookies=ANN)) == listed
        assert site(cookies=GUEST).get(f"/join/{invitation}").url.path == f"/table/{watch}.B"


def test_a_released_rematch_seats_the_guest_who_comes_to_it_later(tmp_path):
    path, (*_, (_, link_b, *_), (_, _, next_watch, *_)) = released("released_0_2.sqlite", tmp_path)
    with site_of(path) as site:
        address = (guest := site()).get(f"/table/{link_b}").url.path
        guest.post(f"{address}/rematch")
        assert has_seat(guest, f"/table/{next_watch}.B")


def test_a_released_link_ends_when_its_seat_moves(tmp_path):
    path, ((link, *_), *_) = released("released_0_2.sqlite", tmp_path)
    with site_of(path) as site:
        address = (browser := site()).get(f"/table/{link}").url.path
        site().post(handover_of(browser, address))
        assert site().get(f"/table/{link}").status_code == 404


def test_moves_that_release_0_2_left_in_its_log_go_into_the_one_file(tmp_path):
    path, _ = released("released_0_2.sqlite", tmp_path)
    killed = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("UPDATE tables SET name_a = 'Anne'")
os._exit(0)"""
    python("-c", killed, path)
    assert list(tmp_path.glob("*-wal"))
    with site_of(path), closing(sqlite3.connect(shutil.copy(path, tmp_path / "copy"))) as copy:
        assert set(copy.execute("SELECT name FROM seats WHERE player = 0")) == {("Anne",)}


def dump_of(path, query=None):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall() if query else list(database.iterdump())


@pytest.mark.parametrize("name", RELEASED)
def test_a_migrated_database_has_the_schema_of_a_new_one_and_every_game(name, tmp_path):
    path, rows = released(name, tmp_path)
    for each in path, tmp_path / "new":
        Store(each).close()
    for query in "SELECT sql FROM sqlite_master ORDER BY name", "PRAGMA user_version":
        assert dump_of(path, query) == dump_of(tmp_path / "new", query)
    assert dump_of(path, "PRAGMA user_version") == [(4,)]
    assert dump_of(path, "PRAGMA foreign_key_check") == []
    games = [(watch, game) for _, _, watch, _, game in rows]
    assert dump_of(path, "SELECT link, game FROM tables ORDER BY rowid") == games
    migrated = Path(path).read_bytes()
    Store(path).close()
    assert Path(path).read_bytes() == migrated


# With so small a cache, SQLite writes to the file long before the transaction ends.
KILLED_AT = """
import os, sqlite3, sys
from examples.web_table.store import Store

def connect(*arguments, connect=sqlite3.connect, **options):
    database = connect(*arguments, **options)
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(lambda sql: sys.argv[2] in sql and os._exit(9))
    return database

sqlite3.connect = connect
Store(sys.argv[1])"""


@pytest.mark.parametrize("name", RELEASED)
@pytest.mark.parametrize("statement", ["INSERT INTO holders", "COMMIT"])
def test_a_migration_that_is_killed_changes_nothing_and_runs_again(name, statement, tmp_path):
    path, rows = released(name, tmp_path)
    before = dump_of(path)
    assert python("-c", KILLED_AT, path, statement, cwd=ROOT).returncode == 9
    assert list(tmp_path.glob("*-journal"))
    assert (dump_of(path), dump_of(path, "PRAGMA user_version")) == (before, [(0,)])
    with site_of(path) as site:
        assert all(site().get(f"/table/{watch}").is_success for _, _, watch, *_ in rows)


def test_a_database_of_a_later_release_is_refused_and_left_alone(tmp_path):
    Store(path := tmp_path / "games").close()
    dump_of(path, "PRAGMA user_version = 5")
    before = path.read_bytes()
    run = python("-m", "examples.web_table", "--database", path, cwd=ROOT)
    assert run.stderr == f"Cannot use {path}: it comes from a later release of the web table\n"
    assert path.read_bytes() == before


def test_a_new_table_gets_no_secret_link_for_its_seats(site, tmp_path):
    invitation, _ = links_in(site().post("/"))
    site().post(invitation)
    assert dump_of(tmp_path / "games", "SELECT * FROM old_links") == []


def test_no_query_needs_a_newer_sqlite_than_debian_11_has():
    files = [*ROOT.glob("examples/web_table/*.py"), *ROOT.glob("examples/web_table/sql/*")]
    newer = re.compile("RETURNING|STRICT|DROP COLUMN|RIGHT JOIN|FULL JOIN|unixepoch|->>")
    assert [file.name for file in files if newer.search(file.read_text("utf-8"))] == []


@pytest.fixture
def browser_of(tmp_path):
    """Give the browser of a player of the mixed database, or a new one for any other name."""
    with site_of(released(MIXED, tmp_path)[0]) as site:
        yield lambda name: site(cookies=LEFT_WITH["cookies"].get(name))


def test_each_player_of_three_releases_still_has_their_seat_and_name(browser_of):
    for label, link in LINKS.items():
        name = label.partition(": ")[2]
        if name in LEFT_WITH["cookies"] and label != "0.1 moved: Ann":
            page = (browser := browser_of(name)).get(link)
            assert has_seat(browser, page.url), label
            assert f'value="{name.replace("phone", "Ann")}"' in browser.get("/").text
    assert browser_of("Ann").get(LINKS["0.1 moved: Ann"]).status_code == 404


def test_a_guest_cookie_of_release_0_1_leads_from_the_invitation_to_the_seat(browser_of):
    invitation = LINKS["0.1 running: invitation"]
    assert browser_of("Bo").get(invitation).url.path.endswith(".B")
    assert browser_of("stranger").get(invitation).status_code == 410


def test_only_the_seats_that_were_free_are_free(browser_of):
    assert browser_of("guest").post(LINKS["0.1 open: invitation"]).url.path.endswith(".B")
    assert browser_of("guest").post(LINKS["0.1 given up: invitation"]).status_code == 410
    assert 'name="card"' in browser_of("Cy").get(LINKS["0.2 rematch: Cy"]).text
    assert "has not come to the rematch" in browser_of("Flo").get(LINKS["0.3 rematch: Flo"]).text
    assert "wants a rematch" in browser_of("Ed").get(LINKS["0.3 finished: Ed"]).text


def test_a_bot_keeps_its_seat_in_a_game_that_was_played_on(browser_of):
    page = browser_of("Flo").get(LINKS["0.3 played on: Flo"])
    assert re.findall(r"<h2>\s*<bdi>(\w+)", page.text) == ["Computer", "You"]
    assert 'id="hint"' in page.text


def test_a_released_handover_link_works_unless_its_game_has_ended(browser_of):
    moved = browser_of("tablet").post(LINKS["0.3 running: handover"])
    assert moved.url.path == LINKS["0.3 running: Ed"]
    assert browser_of("tablet").post(LINKS["0.3 finished: handover"]).status_code == 410
