"""The page "At the table" offers a deck to print and a referee."""

import re
import shlex

import pytest
from playwright.sync_api import expect

from ..support import ROOT, command


def test_the_referee_says_what_the_page_shows():
    line, said = re.search(
        r"```console\n\$ nostra (.*?)\n(.*?)```",
        (ROOT / "docs/at-the-table.md").read_text("utf-8"),
        re.S,
    ).groups()
    assert command("", *shlex.split(line)).stdout == said


@pytest.mark.slow
def test_the_manual_offers_the_deck_in_both_languages(manual):
    links = re.findall(r'href="(deck/[^"]+)"', (manual / "at-the-table.html").read_text("utf-8"))
    decks = [(manual / link).read_text("utf-8") for link in links]
    assert [(deck.count("data-card="), "König" in deck) for deck in decks] == [
        *[(30, False)] * 4,
        *[(30, True)] * 4,
    ]
    assert [deck.count('mm" height=') for deck in decks] == [9, 9, 5, 5] * 2


@pytest.mark.slow
def test_the_deck_has_a_print_button_and_a_link_back_which_are_not_printed(browser, manual):
    page = browser.new_page(viewport={"width": 320, "height": 568})
    page.goto((manual / "deck/de-a4.html").as_uri())
    page.evaluate("() => { window.print = () => (window.hasPrinted = true); }")
    page.get_by_role("button", name="Drucken").click()
    assert page.evaluate("[hasPrinted, document.documentElement.scrollWidth]") == [True, 320]
    page.emulate_media(media="print")
    expect(page.locator("a, button, p").filter(visible=True)).to_have_count(0)
    page.emulate_media(media="screen")
    page.get_by_role("link", name="Nostra").click()
    expect(page.locator("h1")).to_contain_text("At the table")
