"""A seat at the web table belongs to a browser, and none is ever lost."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from nostra import Game, Player
from nostra.json import load_game, save_game

from ..support import ROOT, python
from .conftest import links_in, site_of

# The cookies of the two browsers that played the games of `released_0_2.sqlite`.
ANN = {
    "seats": "UB7jriIWZiHRYFz2R5kcOzUISqKX-FC_.p3BkBWUVDMqdKb5v5o2L2TaX1rHfxt3s"
    ".xsg3GOx7CSW2eP3UpkVAUkHuxxak9t-g.eySTml11ZepacmqyeR_LZ7jwRYpyVbQb"
}
GUEST = {"guest": "dWaFl8O-ALxS-7KH2sgmW4k8jmu0-1xh"}


def has_seat(browser, address):
    page = browser.get(address)
    assert 'id="board"' in page.text
    return "You are watching" not in page.text


def games_of(browser):
    return re.findall(r'<li><a href="(/table/[^"]+)', browser.get("/").text)


def handover_of(browser, address):
    (link,) = links_in(browser.post(f"{address}/handover"))
    return link


@pytest.fixture
def seated(site):
    """Two browsers at a table, each with the address that it shows."""
    host, guest = site(), site()
    table = host.post("/")
    invitation, _ = links_in(table)
    return (host, table.url.path), (guest, guest.post(invitation).url.path)


def test_a_players_address_only_watches_in_any_other_browser(site, seated):
    for (owner, address), (opponent, _) in seated, seated[::-1]:
        for other in site(), opponent:
            assert not has_seat(other, address)
            assert 'name="card"' not in other.get(f"{address}/board").text
            assert other.post(address, data={"forfeit": "yes"}).status_code == 403
            assert other.post(f"{address}/handover").status_code == 403
        assert has_seat(owner, address)


def test_a_link_that_the_player_asks_for_moves_the_seat_once(site, seated):
    (host, address), (guest, guests_address) = seated
    link, phone = handover_of(host, address), site()
    assert "Play here" in site().get(link).text  # A chat program's preview.
    assert has_seat(host, address)
    for _click in range(2):
        assert phone.post(link).url.path == address
    assert site().post(link).status_code == 410
    assert [has_seat(each, address) for each in (phone, host)] == [True, False]
    assert [games_of(each) for each in (phone, host)] == [[address], []]
    assert has_seat(guest, guests_address)


def test_a_newer_link_ends_the_older(site, seated):
    (host, address), _ = seated
    older, newer = handover_of(host, address), handover_of(host, address)
    assert site().post(older).status_code == 410
    assert site().post(newer).url.path == address


def test_a_rematch_seats_each_browser_and_takes_back_no_seat_that_has_moved(site, seated):
    (host, address), (guest, guests_address) = seated
    host.post(address, data={"forfeit": "yes"})
    next_address = host.post(f"{address}/rematch").url.path
    assert has_seat(guest, guest.post(f"{guests_address}/rematch").url.path)
    stranger = site()
    assert not has_seat(stranger, stranger.post(f"{address}/rematch").url.path)
    site().post(handover_of(host, next_address))
    assert not has_seat(host, host.post(f"{address}/rematch").url.path)


@pytest.fixture(params=["invitation", "A offers a rematch", "B offers a rematch"])
def waiting(request, site):
    """A player who waits, their address, and a function that seats the other player."""
    host, guest = site(), site()
    table = host.post("/")
    invitation, _ = links_in(table)
    if request.param == "invitation":
        return host, table.url.path, lambda: guest.post(invitation)
    seats = [(host, table.url.path), (guest, guest.post(invitation).url.path)]
    host.post(table.url, data={"forfeit": "yes"})
    (first, address), (second, other) = seats if request.param[0] == "A" else seats[::-1]
    next_address = first.post(f"{address}/rematch").url.path
    return first, next_address, lambda: second.post(f"{other}/rematch")


def lay(game, folder):
    """Put the game on the latest table, with no other change."""
    with closing(sqlite3.connect(folder / "games")) as database, database:
        query = "UPDATE tables SET game = ? WHERE rowid = (SELECT max(rowid) FROM tables)"
        database.execute(query, [save_game(game)])


def test_until_both_are_seated_no_page_depends_on_the_deal(waiting, tmp_path):
    browser, address, seat_the_other = waiting
    watch = address.rpartition(".")[0]
    ends = "", "?deal", "/board", "/board?told=0&moved=0", "/hint", "/review", "/save"
    paths = ["/", *(table + end for table in (address, watch) for end in ends)]

    def pages_with(game):
        lay(game, tmp_path)
        return [re.sub('name="once" value=".*"', "", browser.get(path).text) for path in paths]

    one, other = Game.new(seed=7), Game.new(seed=1)
    assert one.to_act is not other.to_act
    assert pages_with(one) == pages_with(other)
    seat_the_other()
    assert pages_with(one)[1] != pages_with(other)[1]


@pytest.mark.parametrize("is_forfeit", [False, True])
def test_until_both_are_seated_no_move_is_made(waiting, tmp_path, is_forfeit):
    browser, address, seat_the_other = waiting
    player = Player[address[-1]]
    lay(game := Game.new(seed=7 if player is Player.A else 1), tmp_path)
    move = {"choice": str(game.view(player).legal_actions[0]), "step": 0}
    form = {"forfeit": "yes"} if is_forfeit else move
    refused = browser.post(address, data=form)
    assert refused.status_code == 409
    assert refused.text == "The cards are dealt once both players are seated."
    seat_the_other()
    assert browser.post(address, data=form, follow_redirects=False).status_code == 303


def test_one_browser_can_hold_both_seats(site):
    table = (browser := site()).post("/")
    invitation, _ = links_in(table)
    other = browser.post(invitation, data={"anyway": "yes"})
    assert games_of(browser) == [other.url.path, table.url.path]


def test_the_front_page_lists_any_number_of_games_beside_another_table(site, tmp_path):
    browser = site()
    addresses = [browser.post("/").url.path for _ in range(30)]
    with site_of(tmp_path / "other") as other_site:
        same_browser = other_site(cookies=browser.cookies.jar)
        elsewhere = same_browser.post("/").url.path
        assert games_of(browser) == addresses[::-1]
        assert games_of(same_browser) == [elsewhere]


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
        assert set(copy.execute("SELECT name_a FROM tables")) == {("Anne",)}
