"""In a first game, a tip explains each new thing while it happens."""

import pytest
from playwright.sync_api import expect

from nostra import Game, parse_move

from ..support import B, after, puzzle
from .pages import (
    CONTEST,
    ON_ITS_SIDE,
    PHONE,
    TIPS,
    click,
    crowded_window,
    new_page,
    out_of_view,
    start_at,
)

pytestmark = pytest.mark.slow
# The clock stands still, so a tip counts as read only once its button is pressed.
NO_TIME = "Date.now = () => 0;"
CLOSE_THE_TIP = """() => {
  tips.querySelector("button").click();
  return document.getElementById("status").textContent;
}"""
COVERED_CARDS = """(text) => {
  tips.querySelector("p").textContent = text;
  const tip = tips.getBoundingClientRect();
  return [...document.querySelectorAll(".table .card")].filter((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return left < tip.right && right > tip.left && top < tip.bottom && bottom > tip.top;
  }).length;
}"""


def newcomer(browser, server, game, **screen):
    page = new_page(browser, is_new=True, skips=False, **screen)
    page.add_init_script(NO_TIME)
    start_at(page, server, game, "easy")
    return page


def against(leaders_play):
    return Game.new(seed=1, start=after(puzzle(leader=B), leaders_play))


def skips_to(page, words):
    expect(page.locator("#board.telling")).to_have_count(1)
    page.keyboard.press("x")
    assert words in page.locator("#tips:visible").text_content()


def test_the_bots_first_special_is_explained_when_it_is_drawn_and_no_longer(browser, server):
    page = newcomer(browser, server, against("K3:younger"))
    expect(page.locator("#tips")).to_contain_text("You may bluff.")
    page.click("#tips button")
    click(page, parse_move("N1:younger"))
    skips_to(page, "they draw a special")
    expect(page.locator(".far [data-spot^=specials] .card")).to_have_count(1)
    assert page.evaluate(CLOSE_THE_TIP) == "Computer draws a special."
    expect(page.locator("#board.telling")).to_have_count(0)
    expect(page.locator("#tips")).to_be_hidden()


def test_each_new_thing_in_a_round_is_explained_once(browser, server):
    page = newcomer(browser, server, Game.new(seed=1, start=CONTEST))
    expect(page.locator("#tips")).to_contain_text("You may play one special.")
    page.click("#tips button")
    page.click("#plus")
    for words in "A special was played.", "so they roll off":
        expect(page.locator("#tips")).to_contain_text(words)
        page.click("#tips button")
    start_at(page, server, Game.new(seed=1, start=CONTEST), "easy")
    expect(page.locator("#tips")).to_be_hidden()
    page.click("#plus")
    skips_to(page, "both claims are wrong")  # Only this tip of the round is still new.


def test_a_tip_that_was_not_read_goes_with_its_moment_and_comes_again(browser, server):
    page = newcomer(browser, server, against("K3:younger"))
    click(page, parse_move("N1:older"))
    skips_to(page, "When both claims are wrong")
    page.keyboard.press("x")
    expect(page.locator("#board.telling")).to_have_count(0)
    expect(page.locator("#tips")).to_be_hidden()
    start_at(page, server, against("K3:younger"), "easy")
    click(page, parse_move("N1:older"))
    skips_to(page, "When both claims are wrong")


@pytest.mark.parametrize("screen", [PHONE, {"viewport": PHONE["viewport"]}, ON_ITS_SIDE])
def test_no_tip_covers_a_card_or_pushes_a_button_out_of_view(browser, server, screen):
    page = newcomer(browser, server, crowded_window(), **screen)
    expect(page.locator("#tips")).to_be_visible()
    for name in TIPS.split():
        assert page.evaluate(COVERED_CARDS, page.get_attribute("#tips", f"data-{name}")) == 0
        assert out_of_view(page, "#tips > *, .hand svg, .choices button:not([hidden])") == []
