"""A seat at the web table belongs to a browser, and none is ever lost."""

import re
import sqlite3
from contextlib import closing

import pytest

from nostra import Game, Player
from nostra.json import save_game

from .conftest import games_of, handover_of, has_seat, links_in, site_of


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


def text_of(page):
    """Return the page's HTML without the marks that isolate names."""
    return re.sub("[\u2068\u2069]", "", page.text)


def test_every_new_link_has_only_letters_and_digits(site):
    for _ in range(40):
        table = (host := site()).post("/")
        for link in *links_in(table), handover_of(host, table.url.path):
            assert re.fullmatch("/(join|table|seat)/[A-Za-z0-9]{32}", link)


def test_a_handover_link_in_the_opponents_browser_needs_a_second_click(seated):
    (host, address), (guest, _) = seated
    link = handover_of(host, address)
    for page in guest.get(link), guest.post(link):
        assert "This link is for your opponent Player 1." in text_of(page)
    assert has_seat(host, address)
    assert has_seat(guest, guest.post(link, data={"anyway": "yes"}).url)


def test_an_opponent_who_has_not_come_to_the_rematch_is_warned_and_led_to_their_game(seated):
    (host, address), (guest, guests_address) = seated
    host.post(address, data={"forfeit": "yes"})
    next_address = host.post(f"{address}/rematch").url.path
    link = handover_of(host, next_address)
    for page in guest.post(link), guest.get(next_address), guest.get(address):
        assert f'href="{guests_address}">Back to your game' in page.text
    assert has_seat(host, next_address)


def test_accepting_a_withdrawn_rematch_offers_no_new_one(seated):
    (host, address), (guest, guests_address) = seated
    host.post(address, data={"forfeit": "yes"})
    host.post(f"{host.post(f'{address}/rematch').url.path}/cancel")
    assert "has withdrawn" in guest.post(f"{guests_address}/rematch", data={"accept": "yes"}).text
    assert games_of(guest) == [guests_address]


def test_a_handover_link_in_its_own_browser_leads_to_the_game_and_still_works(site, seated):
    (host, address), _ = seated
    link = handover_of(host, address)
    assert host.get(link).url.path == site().post(link).url.path == address


@pytest.mark.parametrize("cause", ["an hour passes", "the game ends", "a rematch is offered"])
def test_a_handover_link_expires(site, seated, tmp_path, cause):
    (host, address), (guest, guests_address) = seated
    if cause == "a rematch is offered":
        guest.post(guests_address, data={"forfeit": "yes"})
    link = handover_of(host, address)
    assert site().get(link).status_code == 200
    if cause == "an hour passes":
        run(tmp_path, "UPDATE holders SET handover_ends = datetime(handover_ends, '-1 hour')")
    elif cause == "the game ends":
        guest.post(guests_address, data={"forfeit": "yes"})
    else:
        host.post(f"{address}/rematch")
    assert site().get(link).status_code == site().post(link).status_code == 410
    assert has_seat(host, address)


@pytest.mark.parametrize("is_accepted", [False, True])
def test_an_offered_rematch_moves_with_the_seat(site, seated, is_accepted):
    (host, address), (guest, guests_address) = seated
    host.post(address, data={"forfeit": "yes"})
    next_address = host.post(f"{address}/rematch").url.path
    link = handover_of(host, address)
    if is_accepted:
        guest.post(f"{guests_address}/rematch")
    (phone := site()).post(link)
    assert has_seat(phone, phone.post(f"{address}/rematch").url)
    assert [games_of(phone), games_of(host)] == [[next_address, address], []]


def test_a_finished_games_seat_does_not_take_a_rematch_from_a_third_browser(site, seated):
    (host, address), _ = seated
    host.post(address, data={"forfeit": "yes"})
    next_address = host.post(f"{address}/rematch").url.path
    (phone := site()).post(handover_of(host, next_address))
    site().post(handover_of(host, address))
    assert has_seat(phone, next_address)


def test_a_seat_can_move_back(site, seated):
    (host, address), _ = seated
    (phone := site()).post(handover_of(host, address))
    host.post(handover_of(phone, address))
    assert [has_seat(each, address) for each in (host, phone)] == [True, False]


@pytest.mark.parametrize("way", ["cancel", "decline"])
def test_a_rematch_that_was_called_off_can_be_offered_again(seated, way):
    (host, address), (guest, guests_address) = seated
    host.post(address, data={"forfeit": "yes"})
    first = host.post(f"{address}/rematch").url.path
    host.post(f"{first}/cancel") if way == "cancel" else guest.post(f"{guests_address}/decline")
    assert host.get(first).status_code == 410
    assert games_of(host) == [address]
    guest.post(f"{guests_address}/rematch")
    second = host.post(f"{address}/rematch")
    assert second.url.path != first
    assert 'name="card"' in second.text


def test_a_rematch_that_has_begun_cannot_be_declined(seated):
    (host, address), (guest, guests_address) = seated
    host.post(address, data={"forfeit": "yes"})
    next_address = host.post(f"{address}/rematch").url.path
    host.post(f"{address}/decline")
    guest.post(f"{guests_address}/rematch")
    guest.post(f"{guests_address}/decline")
    assert has_seat(host, next_address)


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


def run(folder, query, *values):
    with closing(sqlite3.connect(folder / "games")) as database, database:
        database.execute(query, values)


def lay(game, folder):
    """Put the game on the latest table, with no other change."""
    query = "UPDATE tables SET game = ? WHERE rowid = (SELECT max(rowid) FROM tables)"
    run(folder, query, save_game(game))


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
