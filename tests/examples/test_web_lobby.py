"""Finding a table and a seat, in a browser."""

import os
import re
import shutil
import socket
import subprocess
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from nostra import Game, parse_move
from nostra.json import load_game

from ..support import A, B, faults_of_access, static_site
from .pages import (
    NAMES,
    PHONE,
    TOO_SMALL,
    click,
    forfeit,
    join,
    new_page,
    seated,
    start,
    start_at,
    wait_for,
)

pytestmark = pytest.mark.slow


def test_the_front_page_tells_games_apart_and_keeps_the_finished_ones(browser, server):
    page = new_page(browser, viewport=PHONE["viewport"], timezone_id="UTC")
    game = Game.new(seed=7)
    for _ in range(2):
        game = game.play(game.to_act, game.view(game.to_act).legal_actions[0])
    start_at(page, server, game, "hard")
    start_at(page, server, Game.new(seed=7).play(A, parse_move("K5:older")), "easy")
    forfeit(page)
    page.click("[data-open=lobby] >> visible=true >> nth=0")
    finished, running = page.locator("#games li").nth(0), page.locator("#games li").nth(1)
    expect(running).to_contain_text(re.compile(r"Computer: hard\s+Round 2 · 0 : 3"))
    expect(running.locator("time")).to_contain_text(f", {datetime.now(UTC).year}")
    expect(finished).to_contain_text("Round 1 · 0 : 0 · You forfeit. Computer wins the game.")
    assert page.evaluate(TOO_SMALL) == faults_of_access(page) == []
    file = finished.get_by_role("link", name="Download").evaluate(
        "(a) => fetch(a).then((r) => r.text())"
    )
    assert load_game(file) == server.game()
    finished.get_by_role("link", name="Review").click()
    page.click("#on")
    page.click("#play-on")
    expect(page.locator("#move")).to_be_visible()
    seated(page)
    page.goto(server.url)
    expect(page.locator("#games li").first).to_contain_text("Played on from round 1")
    expect(page.locator("#games i")).to_have_count(1)


def test_a_double_click_starts_one_game(browser, server):
    (page := new_page(browser)).goto(server.url)
    # The browser may send the form twice before it leaves the page.
    page.evaluate("""async () => {
      const body = new URLSearchParams(new FormData(document.forms[0]));
      await fetch("/", { method: "POST", body });
    }""")
    page.dblclick("form button")
    seated(page)
    assert server.run("SELECT count(*) FROM tables") == [(1,)]
    start(page, server, name="")
    assert server.run("SELECT count(*) FROM tables") == [(2,)]


def test_the_language_and_the_name_are_remembered(browser, server):
    (page := new_page(browser)).goto(server.url)
    page.click("text=Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    start(page, server)
    page.goto(server.url)
    expect(page.get_by_label("Dein Name")).to_have_value(NAMES[A])
    page.click("text=Die Regeln")
    page.click(".lobby .button")
    expect(page).to_have_url(f"{server.url}/")


def test_a_host_waits_in_plain_words_and_can_copy_the_invitation_or_cancel(browser, server):
    host, guest = new_page(browser), new_page(browser, viewport=PHONE["viewport"])
    start(host, server, hand_size=2)
    expect(host.locator(".notice")).to_contain_text("Nobody has taken the other seat yet.")
    expect(host.locator(".warning")).to_contain_text("works only on this computer")
    host.evaluate("addEventListener('copy', () => (window.copied = document.activeElement.value))")
    host.click("[data-copied]")
    expect(host.locator("[data-copied]")).to_have_text("Copied")
    invitation = host.input_value("#invitation")
    assert host.evaluate("copied") == invitation
    assert faults_of_access(host) == []
    expect(host.locator("#forfeit")).to_have_count(0)

    guest.goto(invitation)
    expect(guest.locator("#house")).to_have_text("Hand size: 2.")
    assert guest.evaluate(TOO_SMALL) == faults_of_access(guest) == []
    guest.click("text=The rules")
    guest.click(".lobby .button")
    expect(guest).to_have_url(invitation)
    host.click("#cancel")
    expect(host).to_have_url(f"{server.url}/")
    expect(host.locator("#games")).to_have_count(0)
    expect(host.get_by_label("Your name")).to_have_value(NAMES[A])
    guest.reload()
    expect(guest.locator("h1")).to_contain_text(re.compile("Ann.* has cancelled this game"))


def test_a_used_invitation_leads_the_host_back_and_a_rematch_is_told_to_both(browser, server):
    host, guest = new_page(browser), new_page(browser)
    start(host, server, name="Ann")
    table, invitation = host.url.removesuffix("?deal"), host.input_value("#invitation")
    join(guest, invitation, "Bo")
    host.goto(invitation)
    expect(host).to_have_url(table)
    seated(host)
    forfeit(host)
    host.click("#rematch")
    expect(host.locator(".notice")).to_contain_text(
        re.compile("Bo. has not come to the rematch yet")
    )
    expect(guest.locator(".goal")).to_contain_text(re.compile("Ann. wants a rematch"))
    assert guest.title().startswith("Rematch?")
    guest.goto(server.url)
    expect(guest.locator("#games")).to_contain_text("wants a rematch")
    guest.get_by_role("button", name="Accept").click()
    for page, other in (guest, "Ann"), (host, "Bo"):
        wait_for(page, 0)
        expect(page.locator(".far bdi")).to_have_text(other)
        expect(page.locator(".notice")).to_be_hidden()


@pytest.mark.parametrize(
    ("names", "result"),
    [
        (("Ann", "You"), "Ann forfeits. Player “You” wins the game."),
        (("Ann", "Ann"), "Ann 1 forfeits. Ann 2 wins the game."),
    ],
)
def test_sentences_stay_clear_whatever_the_names(browser, server, names, result):
    host, guest, watcher = (new_page(browser) for _ in range(3))
    start(host, server, name=names[A])
    join(guest, host.input_value("#invitation"), names[B])
    watcher.goto(host.input_value("#watch"))
    forfeit(host)
    expect(watcher.locator("#status")).to_have_text(result)


def test_a_seat_moves_to_a_phone_and_the_old_page_only_watches(browser, server):
    desk, phone = new_page(browser), new_page(browser, **PHONE)
    start(desk, server, "easy")
    phone.goto(desk.url)
    expect(phone.locator(".notice")).to_contain_text("Du schaust")
    expect(phone.locator(".hand")).to_have_count(0)
    desk.click("[data-get=handover]")
    link = desk.input_value("#handover")
    assert faults_of_access(desk) == []
    phone.goto(link)
    expect(phone.locator("h1")).to_contain_text(re.compile("Platz von .<b>Ann</b>. im Spiel"))
    phone.get_by_role("button", name="Hier weiterspielen").dblclick()
    expect(phone.locator(".hand label")).to_have_count(3)
    expect(desk.locator(".notice")).to_contain_text("Your seat has moved to another browser.")
    expect(desk.locator(".hand")).to_have_count(0)


def test_a_form_on_a_page_at_another_port_is_refused(browser, server, tmp_path):
    start(page := new_page(browser), server)
    address = page.url
    form = f'<form method="post" action="{address}"><button name="forfeit">Win</button></form>'
    (folder := tmp_path / "other").mkdir()
    (folder / "index.html").write_text(form)
    with static_site(folder) as url:
        page.goto(url)
        page.click("button")
    expect(page.locator("body")).to_have_text("This form is from another site.")
    page.goto(address)
    expect(page.locator("#move")).to_have_count(1)


@pytest.fixture
def proxy(server, tmp_path):
    """The HTTPS address of Caddy in front of the server, with a certificate of its own."""
    if not shutil.which("caddy"):
        pytest.skip("needs Caddy on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"https://nostra.localhost:{free.getsockname()[1]}"
    settings = ["admin off", "skip_install_trust", "auto_https disable_redirects"]
    site = ["bind 127.0.0.1", "tls internal", f"reverse_proxy 127.0.0.1:{server.port}"]
    (tmp_path / "Caddyfile").write_text(
        "\n".join(["{", *settings, "}", f"{address} {{", *site, "}"])
    )
    folders = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    with subprocess.Popen(
        ["caddy", "run"], cwd=tmp_path, env=os.environ | folders, stderr=subprocess.PIPE, text=True
    ) as caddy:
        assert any("certificate obtained" in line for line in caddy.stderr)
        yield address
        caddy.kill()


def test_a_game_behind_a_proxy_with_https_has_the_public_address(
    browser, server, proxy, monkeypatch
):
    host, guest = (new_page(browser, ignore_https_errors=True) for _ in range(2))
    monkeypatch.setattr(server, "url", proxy)
    start(host, server)
    game = server.game()
    assert host.input_value("#invitation").startswith(f"{proxy}/join/")
    assert host.input_value("#watch").startswith(f"{proxy}/table/")
    join(guest, host.input_value("#invitation"))
    for _ in range(3):
        wait_for(page := (host, guest)[game.to_act], game.step)
        click(page, action := game.view(game.to_act).legal_actions[0])
        game = game.play(game.to_act, action)
    wait_for(host, 3)
    assert [cookie["secure"] for cookie in guest.context.cookies()] == [True]
