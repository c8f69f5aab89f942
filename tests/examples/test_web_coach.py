"""Hints and reviews at the web table, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from nostra import Game, Rules, rounds_of
from nostra.bots import hint, play_game, random_bot, report
from nostra.text import describe

from ..support import A, B, faults_of_access
from .pages import (
    PHONE,
    TOO_SMALL,
    click,
    join,
    new_page,
    out_of_view,
    seated,
    start_at,
    wait_for,
)

pytestmark = pytest.mark.slow
GAME = play_game((random_bot, random_bot), seed=2)
LAST_MOVE = max(step for step, (player, _) in enumerate(GAME.actions) if player is A)


def test_a_hint_is_one_move_marked_on_the_table_with_its_chance_and_basis(browser, server):
    page = new_page(browser, viewport=PHONE["viewport"])
    for game, basis in (
        (Game.new(seed=7), "an estimate"),
        (GAME.at(LAST_MOVE), "exact"),
        (Game.new(seed=7, rules=Rules(die_faces=3)), "a rough guess"),
    ):
        start_at(page, server, game, "easy")
        page.keyboard.press("h")
        best = hint(game.view(A))
        said = f"Hint: {describe(best.action)}. Chance to win: {best.chance:.0%} ({basis})."
        expect(page.locator("#status")).to_have_text(said)
        marked = page.eval_on_selector_all(".hinted", "all => all.map((each) => each.value)")
        assert ":".join(marked) == str(best.action)
        assert out_of_view(page) == faults_of_access(page) == []


def reviewing(browser, server, viewer, **screen):
    host = new_page(browser, **screen)
    start_at(host, server, Game.new())
    page = host if viewer is A else new_page(browser, **screen)
    if viewer is B:
        join(page, host.input_value("#invitation"))
    server.lay(GAME)
    page.reload()
    seated(page)
    page.click("#review")
    page.wait_for_selector("#summary")
    return page


def is_at(page, step):
    expect(page.locator(".review")).to_have_attribute("data-at", str(step))


@pytest.mark.parametrize("viewer", [A, B])
def test_a_review_opens_with_ones_own_mistakes_and_plays_on_from_one(browser, server, viewer):
    page, judged = reviewing(browser, server, viewer), report(GAME)
    mistakes = judged.mistakes[viewer]
    rounds = len(rounds_of(GAME.events(None)))
    errors, luck = (round(100 * both[viewer] / rounds) for both in (judged.errors, judged.luck))
    expect(page.locator("#summary > p")).to_contain_text("this many percentage points")
    expect(page.locator(".changes li")).to_contain_text(
        [f"−{errors} through moves", f"{luck} through luck".replace("-", "−")]
    )
    expect(page.locator("#summary h3")).to_contain_text("The mistakes")
    assert page.locator(".review circle[data-step]").count() == len(mistakes) > 1
    expect(page.locator(".mistakes button")).to_contain_text(
        [f"% chance to win. The better move “{describe(each.hint.action)}”" for each in mistakes]
    )
    assert faults_of_access(page) == []
    page.click(".mistakes button")
    is_at(page, step := mistakes[0].step)
    assert page.locator(".open [data-card^=K], .open [data-card^=N]").count() == 24
    page.click("#play-on")
    wait_for(page, step)
    expect(page.locator(".far bdi")).to_have_text("Computer")
    assert server.game().state == GAME.at(step).state
    assert server.game().seed != GAME.seed
    click(page, mistakes[0].hint.action)
    expect(page.locator("#board")).not_to_have_attribute("data-step", str(step))
    assert server.game().to_act in (viewer, None)


def test_no_key_is_lost_in_a_review_and_it_keeps_its_place_and_focus(browser, server):
    page = reviewing(browser, server, A)
    for key, times, step in ("ArrowRight", 10, 9), ("ArrowLeft", 2, 7):
        for _ in range(times):
            page.keyboard.press(key)
        is_at(page, step)
    expect(page.locator(".keys")).to_be_visible()
    page.keyboard.press("Escape")
    page.click("#review")
    expect(page.locator(".review")).to_be_visible()
    is_at(page, 7)
    page.reload()
    is_at(page, 7)
    page.click("#overview")
    page.wait_for_selector("#summary")
    page.reload()
    page.wait_for_selector("#summary")
    steps = sorted(each.step for each in report(GAME).mistakes[A])
    page.focus("#next_mistake")
    for step in *steps, steps[0]:
        page.keyboard.press("Enter")
        is_at(page, step)
        expect(page.locator("#next_mistake")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("#"))


def test_on_a_phone_the_next_mistake_is_in_view_with_its_buttons(browser, server):
    page = reviewing(browser, server, A, **PHONE)
    page.evaluate("extra.scrollTo(0, 999)")
    page.click("#next_mistake")
    expect(page.locator("#remark h2")).to_have_text("Du: ein Fehler")
    assert out_of_view(page, "#remark > *, dialog nav button") == []
    assert page.evaluate(TOO_SMALL) == faults_of_access(page) == []
