"""The web table tells a player what has happened, and leaves them a way to go on."""

import re

import pytest
from playwright.sync_api import expect

from nostra import Game, parse_move

from ..support import A, faults_of_access
from .pages import (
    PHONE,
    TOO_SMALL,
    forfeit,
    join,
    new_page,
    out_of_view,
    seated,
    start,
    start_at,
    wait_for,
)

pytestmark = pytest.mark.slow


def says(page, selector, words):
    """Wait for these words, which may have the marks that isolate a name between them."""
    pattern = re.compile("\\W*".join(map(re.escape, words.split())))
    expect(page.locator(selector)).to_contain_text(pattern)


def fits_a_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.evaluate(TOO_SMALL) == faults_of_access(page) == []


@pytest.fixture
def finished(browser, server):
    """Ann has forfeited a game against Bo, whose phone is in German."""
    ann, bo = new_page(browser), new_page(browser, **PHONE)
    start(ann, server, name="Ann")
    join(bo, ann.input_value("#invitation"), "Bo")
    forfeit(ann)
    expect(bo.locator("#rematch")).to_be_visible()
    return ann, bo


def test_a_friend_with_the_address_bars_link_needs_the_invitation_and_hears_of_a_cancel(
    browser, server
):
    host, friend = new_page(browser), new_page(browser, **PHONE)
    start(host, server, name="Ann")
    friend.goto(host.url)
    says(friend, ".notice", "Zum Mitspielen brauchst du die Einladung.")
    assert host.input_value("#invitation")[-32:] not in friend.content()
    fits_a_phone(friend)
    host.click("#cancel")
    says(friend, "h1", "Ann hat dieses Spiel abgesagt.")
    expect(friend.locator("#board")).to_have_count(0)


def test_a_withdrawn_rematch_is_announced(finished):
    ann, bo = finished
    place = bo.locator("#ended").bounding_box()
    ann.click("#rematch")
    says(bo, ".goal", "Ann möchte eine Revanche.")
    assert out_of_view(bo, ".goal, #rematch, #decline") == []
    assert bo.locator("#ended").bounding_box() == pytest.approx(place, abs=5)
    fits_a_phone(bo)
    ann.wait_for_selector("#cancel")
    seated(ann)
    ann.click("#cancel")
    says(bo, ".goal", "Ann hat das Angebot einer Revanche zurückgezogen.")
    expect(bo.locator("#rematch")).to_have_text("Revanche")


def test_a_declined_rematch_is_announced(finished):
    ann, bo = finished
    ann.click("#rematch")
    bo.click("#decline")
    says(ann, "h1", "Bo has declined the rematch.")
    expect(bo.locator("#rematch")).to_have_text("Revanche")
    ann.get_by_role("link", name="To the front page").click()
    says(ann, "#games", "Bo has declined the rematch.")


def test_a_handover_link_warns_the_opponent(finished):
    ann, bo = finished
    ann.click("[data-get=handover]")
    bo.goto(ann.input_value("#handover"))
    says(bo, "h1", "Dieser Link ist für deinen Gegner Ann")
    fits_a_phone(bo)
    bo.get_by_role("link", name="Zurück zu deinem Spiel").click()
    expect(bo.locator(".far bdi")).to_have_text("Ann")


def test_an_offered_rematch_can_be_played_on_the_device_that_the_seat_moves_to(browser, finished):
    ann, bo = finished
    table = ann.url
    ann.click("#rematch")
    ann.wait_for_selector("#cancel")
    seated(ann)
    ann.goto(table)
    seated(ann)
    ann.click("[data-get=handover]")
    (tablet := new_page(browser)).goto(ann.input_value("#handover"))
    tablet.get_by_role("button", name="Play here").click()
    seated(tablet)
    for page in tablet, bo:
        page.click("[name=accept]")
    wait_for(tablet, 0)
    expect(tablet.locator(".hand label")).to_have_count(3)


# While `fault` is set, a button's request fails. It is either not sent, or its answer is lost.
UNRELIABLE = """const fetchAsEver = fetch;
window.fetch = async (url, options) => {
  const fault = !url.includes("/board") && window.fault;
  const response = fault === "offline" || await fetchAsEver(url, options);
  if (fault) throw new TypeError("Failed to fetch");
  return response;
};"""


def press_without_a_connection(page, button, fault):
    expect(page.locator(button)).to_be_visible()
    seated(page)
    page.evaluate("(fault) => { window.fault = fault; }", fault)
    page.click(button)
    # The review would hide a warning that lies outside its dialog.
    says(page, "dialog #alert" if page.is_visible("dialog") else "#alert", "Trying again…")
    page.evaluate("window.fault = null")


@pytest.mark.parametrize("fault", ["offline", "lost answer"])
def test_every_button_tries_again_and_does_its_job_once(browser, server, fault):
    (page := new_page(browser)).add_init_script(UNRELIABLE)
    start_at(page, server, Game.new(seed=7), "easy")
    press_without_a_connection(page, "#hint", fault)
    expect(page.locator("#status")).to_contain_text("Hint:")
    press_without_a_connection(page, "[data-get=handover]", fault)
    expect(page.locator("#handover")).to_be_visible()
    page.keyboard.press("Escape")
    server.lay(finished := Game.new(seed=7).play(A, parse_move("K5:older")).forfeit(A))
    for button in "#review", "#on", "#play-on":
        press_without_a_connection(page, button, fault)
    expect(page.locator("#move")).to_be_visible()
    server.lay(finished)
    press_without_a_connection(page, "#rematch", fault)
    expect(page.locator("#move")).to_be_visible()
    assert server.run("SELECT count(*) FROM tables") == [(3,)]
