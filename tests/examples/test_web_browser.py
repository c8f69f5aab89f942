"""The web table in Chromium."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

import nostra
from nostra import Play
from nostra.text import describe

from ..support import VIEWERS, A, B

pytestmark = pytest.mark.slow

NAMES = ("<b>Ann</b>", "Jörg")
LANGUAGES = {A: "en", B: "de", None: "en"}
PHONE = {"viewport": {"width": 360, "height": 740}, "locale": "de-DE"}
CARD = re.compile(r"\b(?:(N|K|Noble |King |Adel |König )(\d+))\b(?![\w-])")
expect.set_options(timeout=20_000)


def start(page, server, opponent="friend"):
    page.goto(server.url)
    page.fill("[name=name]", NAMES[A])
    page.select_option("[name=opponent]", opponent)
    page.click("button")
    page.wait_for_selector("#board")


def wait_for(page, step):
    expect(page.locator("#board")).to_have_attribute("data-step", str(step))


def click(page, action):
    if isinstance(action, Play):
        page.click(f"label:has([value={action.card}])")
    page.locator(f"button[value={str(action).rpartition(':')[2]}]").first.dblclick()


def press(page, action, view):
    if isinstance(action, Play):
        page.keyboard.press(str(view.hand.index(action.card) + 1))
        page.keyboard.press({"older": "a", "younger": "j"}[action.claim])
    elif isinstance(action, nostra.PlaySpecial):
        page.keyboard.press(str(view.specials.index(action.special) + 1))
    else:
        page.keyboard.press("p")


def cards_named(text):
    without_links = re.sub(r"/(table|join)/[\w-]+", "", text)
    return {
        nostra.Card(int(age), "king" if robe[0] == "K" else "noble")
        for robe, age in CARD.findall(without_links)
    }


def seen_by(game, viewer):
    return cards_named(" ".join(map(describe, game.events(viewer))))


def test_two_browsers_play_a_whole_game_and_get_no_secret(browser, server):
    pages = {
        viewer: browser.new_context(**PHONE if viewer is B else {}).new_page() for viewer in VIEWERS
    }
    start(pages[A], server)
    invitation = pages[A].input_value("#invitation")
    pages[B].goto(invitation)
    pages[B].fill("[name=name]", NAMES[B])
    pages[B].keyboard.press("Enter")
    expect(pages[A].locator("#invitation")).to_have_count(0)
    pages[None].goto(pages[A].input_value("#watch"))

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
                assert re.search(r"table/([\w-]+)", pages[player].url)[1] not in sent
            checked.update(response.request.resource_type for response in responses)
        assert pages[B].evaluate("document.documentElement.scrollWidth") <= 360
        if (player := game.to_act) is None:
            break
        view = game.view(player)
        action = rng.choice(view.legal_actions)
        click(pages[A], action) if player is A else press(pages[B], action, view)
        game = game.play(player, action)
        wait_for(pages[player], game.step)
        assert server.game() == game

    assert (errors, checked) == ([], {"document", "stylesheet", "script", "fetch"})
    for viewer, page in pages.items():
        told = describe(game.result, language=LANGUAGES[viewer], names=NAMES)
        expect(page.locator("#status")).to_have_text(told)


def test_a_second_tab_a_reload_and_a_restart_lose_nothing(browser, server):
    context = browser.new_context(locale="en-GB")
    page, tab = context.new_page(), context.new_page()
    start(page, server, "easy")
    tab.goto(page.url)
    before = server.game()

    server.kill()
    expect(tab.locator("#alert")).to_contain_text("No connection")
    server.start()
    page.reload()
    # With the keys that work on any page.
    for key in "Tab", "Tab", "Tab", "Tab", "ArrowRight", "Enter", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#board")).not_to_have_attribute("data-step", str(before.step))
    game = server.game()
    assert game.moves[len(before.moves)] == Play(before.view(A).hand[1], "older")
    wait_for(tab, game.step)
    news = game.events(A, since=len(before.events(A)))
    told = " ".join(describe(event, names=(NAMES[A], "Computer")) for event in news)
    expect(tab.locator("#news")).to_have_text(told)
    expect(tab.locator("#alert")).to_be_empty()

    tab.click("summary")
    tab.click("[name=forfeit]")
    expect(page.locator("#status")).to_contain_text(f"{NAMES[A]} forfeits.")
