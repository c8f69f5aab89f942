"""The web table in Chromium."""

import re
import signal
import sqlite3
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

import nostra
from nostra import Game, Play
from nostra.bots import report
from nostra.json import load_game, save_game
from nostra.text import describe

from ..support import VIEWERS, A, B, after, faults_of_access, puzzle, static_site

pytestmark = pytest.mark.slow

NAMES = ("<b>Ann</b>", "Jörg")
LANGUAGES = {A: "en", B: "de", None: "en"}
PHONE = {"viewport": {"width": 375, "height": 667}, "locale": "de-DE"}
CARD = re.compile(r"\b(?:(N|K|Noble |King |Adel |König )(\d+))\b(?![\w-])")
OUT_OF_VIEW = """() =>
  [...document.querySelectorAll("#status, .near svg, .near button:not([hidden]), .duel svg")]
  .filter((e) => {
    const { left, right, top, bottom } = e.getBoundingClientRect();
    const shown = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top < 0 || bottom > innerHeight || right > innerWidth
      || !e.parentElement.contains(shown);
  }).map((e) => e.outerHTML.slice(0, 80))"""
expect.set_options(timeout=20_000)


def new_page(browser, *, skips=True, **options):
    context = browser.new_context(**{"locale": "en-GB"} | options)
    if skips:
        context.add_init_script(
            'setInterval(() => document.querySelector(".telling .middle")?.click(), 10)'
        )
    return context.new_page()


def start(page, server, opponent="friend"):
    page.goto(server.url)
    page.fill("[name=name]", NAMES[A])
    page.select_option("[name=opponent]", opponent)
    page.click("button")
    page.wait_for_selector("#board")


def start_at(page, server, game, opponent="friend"):
    start(page, server, opponent)
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute("UPDATE tables SET game = ?, version = version + 1", [save_game(game)])
    page.reload()


def wait_for(page, step):
    expect(page.locator("#board")).to_have_attribute("data-step", str(step))
    expect(page.locator("form[inert]")).to_have_count(0)


def click(page, action):
    if action != nostra.Pass():
        page.click(f"label:has([value={str(action).partition(':')[0]}])")
    choice = action.claim if isinstance(action, Play) else "pass" if action == nostra.Pass() else ""
    page.locator(f"button[value='{choice}']").dblclick()


def press(page, action, view):
    if isinstance(action, Play):
        keys = str(view.hand.index(action.card) + 1), {"older": "a", "younger": "j"}[action.claim]
    else:
        keys = "p" if action == nostra.Pass() else f"{view.legal_actions.index(action) + 1}s"
    for key in keys:
        page.keyboard.press(key)


def cards_named(text):
    without_links = re.sub(r"(/table/|/join/|browser=|data-game=.)[\w-]+", "", text)
    return {
        nostra.Card(int(age), "king" if robe[0] == "K" else "noble")
        for robe, age in CARD.findall(without_links)
    }


def seen_by(game, viewer):
    return cards_named(" ".join(map(describe, game.events(viewer))))


def test_two_browsers_play_a_whole_game_and_get_no_secret(browser, server):
    pages = {viewer: new_page(browser, **PHONE if viewer is B else {}) for viewer in VIEWERS}
    start_at(pages[A], server, Game.new(seed=2**100))
    pages[B].goto(pages[A].input_value("#invitation"))
    pages[B].fill("[name=name]", NAMES[B])
    pages[B].keyboard.press("Enter")
    expect(pages[A].locator("#invitation")).to_have_count(0)
    pages[None].goto(pages[A].input_value("#watch"))
    expect(pages[None].locator(".invitation")).to_have_text("You are watching this game.")

    errors, received = [], {viewer: [] for viewer in VIEWERS}
    for viewer, page in pages.items():
        page.wait_for_selector("#board")
        page.on("pageerror", lambda error: errors.append(error))
        page.on("requestfinished", lambda request, to=received[viewer]: to.append(request))
        page.reload()

    rng, game, checked = Random(0), server.game(), set()
    while True:
        for viewer, page in pages.items():
            wait_for(page, game.step)
            responses = [received[viewer].pop().response() for _ in range(len(received[viewer]))]
            sent = page.content() + " ".join(
                f"{response.headers} {response.text()}"
                for response in responses
                if response.status == 200
            )
            # Until it is revealed, a card of the other hand is in none of the viewer's events.
            assert set(game.view(viewer).hand) <= cards_named(sent) <= seen_by(game, viewer)
            assert str(game.seed) not in sent
            for player in {A, B} - {viewer}:
                (cookie,) = pages[player].context.cookies()
                assert cookie["value"] not in sent
            checked.update(response.request.resource_type for response in responses)
        assert pages[B].evaluate("document.documentElement.scrollWidth") <= 375
        assert pages[B].eval_on_selector_all(
            "bdi", "all => all.every((e) => e.scrollWidth <= e.clientWidth)"
        )
        assert pages[B].evaluate(OUT_OF_VIEW) == [], game
        if (player := game.to_act) is None:
            break
        view = game.view(player)
        action = rng.choice(view.legal_actions)
        click(pages[A], action) if player is A else press(pages[B], action, view)
        game = game.play(player, action)
        wait_for(pages[player], game.step)
        assert server.game() == game

    assert errors == []
    assert checked == {"document", "stylesheet", "script", "fetch"}
    for viewer, page in pages.items():
        voice = {"language": LANGUAGES[viewer], "names": NAMES, "you": viewer}
        expect(page.locator("#status")).to_have_text(describe(game.result, **voice))
        expect(page.locator("#log li")).to_have_text(
            [describe(e, **voice) for e in game.events(viewer)]
        )

    with pages[A].expect_download() as download:
        pages[A].click("[data-get=save]")
    assert load_game(download.value.path().read_bytes()) == game
    pages[B].click("[data-get=review]")
    pages[B].click("#mistake")
    expect(pages[B].locator(".review h2")).to_contain_text("ein Fehler")
    expect(pages[B].locator("#summary")).to_contain_text(
        f"Du: Fehler {round(100 * report(game).errors[B])},"
    )
    assert pages[B].locator(".review [data-card^=K], .review [data-card^=N]").count() == 24
    assert faults_of_access(pages[B]) == []
    pages[B].keyboard.press("Escape")
    pages[A].click("#rematch")
    expect(pages[B].locator("#rematch")).to_have_text("Zur Revanche")
    pages[B].click("#rematch")
    for player in A, B:
        wait_for(pages[player], 0)
        expect(pages[player].locator(".far bdi")).to_have_text(NAMES[player.other])
    assert faults_of_access(pages[A]) == []


CONTEST = after(puzzle(("plus", "swap"), leader=B), "K3:older K2:older swap")


def test_a_round_is_told_step_by_step_and_a_tap_skips(browser, server):
    page = new_page(browser, skips=False)
    start_at(page, server, Game.new(seed=1, start=CONTEST))
    expect(page.locator("#forecast")).to_have_text("As it stands: You alone are right")
    page.keyboard.press("1")
    expect(page.locator("[value=plus]")).to_be_checked()
    assert server.game().step == 0
    page.keyboard.press("s")
    expect(page.locator(".caption")).to_contain_text("You play the special Plus.")
    expect(page.locator(".die")).to_have_count(2)
    expect(page.locator(".caption")).to_contain_text("take")
    expect(page.locator("#board")).to_have_attribute("data-step", "0")
    page.click(".middle")
    expect(page.locator("#board")).to_have_attribute("data-step", "1", timeout=1000)


def test_with_reduced_motion_the_verdict_stands_still_and_one_can_give_up_meanwhile(
    browser, server
):
    page = new_page(browser, skips=False, reduced_motion="reduce")
    start_at(page, server, Game.new(seed=1, start=CONTEST))
    page.click("#give-up summary")
    page.keyboard.press("p")
    expect(page.locator(".telling .caption")).to_contain_text("You are right and win", timeout=1400)
    page.click("[name=forfeit]")
    expect(page.locator("#status")).to_contain_text("You forfeit.")


def test_what_is_open_stays_when_the_opponent_moves(browser, server):
    host, guest, game = new_page(browser), new_page(browser), Game.new(seed=7)
    while game.step < 20 or game.to_act is A:
        game = game.play(game.to_act, game.view(game.to_act).legal_actions[0])
    start_at(host, server, game)
    host.click("#give-up summary")
    host.evaluate("log.scrollTop = 30")
    guest.goto(host.input_value("#invitation"))
    guest.fill("[name=name]", "Bert")
    guest.click("button")
    click(guest, game.view(B).legal_actions[0])
    wait_for(host, game.step + 1)
    assert host.evaluate("[log.scrollTop, document.getElementById('give-up').open]") == [30, True]


@pytest.mark.parametrize("fault", ["down", "hangs"])
def test_a_move_is_pending_until_the_server_is_back(browser, server, fault):
    page = new_page(browser)
    start_at(page, server, game := Game.new(seed=7))
    server.kill() if fault == "down" else server.process.send_signal(signal.SIGSTOP)
    click(page, action := game.view(A).legal_actions[0])
    expect(page.locator("#alert")).to_contain_text("Your move")
    expect(page.locator("#move")).to_have_attribute("inert", "")
    server.start() if fault == "down" else server.process.send_signal(signal.SIGCONT)
    wait_for(page, 1)
    expect(page.locator("#alert")).to_be_empty()
    assert server.game() == game.play(A, action)

    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute("DELETE FROM tables")
    page.click("#give-up summary")
    page.click("[name=forfeit]")
    expect(page.locator("#alert")).to_have_text("There is no table at this link.")


def test_a_second_tab_a_reload_and_a_restart_lose_nothing(browser, server):
    page = new_page(browser)
    tab = page.context.new_page()
    start(page, server, "easy")
    tab.goto(server.url)
    tab.click("#running a")
    tab.wait_for_selector("#board")
    before = server.game()

    server.kill()
    expect(tab.locator("#alert")).to_contain_text("No connection")
    server.start()
    page.reload()
    page.keyboard.press("h")
    expect(page.locator(".advice li")).to_have_count(6)
    page.reload()
    # With the keys that work on any page.
    for key in "Tab", "Tab", "Tab", "Tab", "ArrowRight", "Enter", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#board")).not_to_have_attribute("data-step", str(before.step))
    game = server.game()
    assert game.moves[len(before.moves)] == Play(before.view(A).hand[1], "older")
    wait_for(tab, game.step)
    news = game.events(A, since=len(before.events(A)))
    told = " ".join(describe(event, names=(NAMES[A], "Computer"), you=A) for event in news)
    expect(tab.locator("#news")).to_have_text(told)
    expect(tab.locator("#alert")).to_be_empty()

    tab.click("#give-up summary")
    tab.click("[name=forfeit]")
    expect(page.locator("#status")).to_contain_text("You forfeit.")


def test_a_seat_moves_to_a_phone_and_the_old_page_only_watches(browser, server):
    desk, phone = new_page(browser), new_page(browser, **PHONE)
    start(desk, server, "easy")
    phone.goto(desk.url)
    expect(phone.locator(".invitation")).to_contain_text("You are watching")
    expect(phone.locator(".hand")).to_have_count(0)
    desk.click("[data-get=handover]")
    link = desk.input_value("#handover")
    assert faults_of_access(desk) == []
    phone.goto(link)
    phone.get_by_role("button", name="Hier weiterspielen").dblclick()
    expect(phone.locator(".hand label")).to_have_count(3)
    expect(desk.locator(".invitation")).to_contain_text("You are watching")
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
