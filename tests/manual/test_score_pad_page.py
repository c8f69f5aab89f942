"""The manual's score pad works on a small phone."""

import json
from itertools import count
from random import Random

import pytest
from playwright.sync_api import expect

from examples.score_pad.sitting import Sheet
from nostra import Game, Pad, Player

from ..api.test_pad import random_rounds
from ..examples.test_score_pad import THREE_ROUNDS, Phone, enter
from ..support import faults_of_access, static_site

pytestmark = pytest.mark.slow
SLOWLY = {"timeout": 120_000}
OVERFLOWING = """(all) => all
  .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)
  .map((e) => e.textContent)"""


@pytest.fixture
def phone(browser, manual):
    if not (manual / "table/pyodide").exists():
        pytest.skip("needs npm install in docs/")
    size = {"width": 320, "height": 568}
    page = browser.new_context(viewport=size, has_touch=True, is_mobile=True).new_page()
    with static_site(manual) as url:
        page.goto(f"{url}/at-the-table.html")
        page.get_by_role("link", name="Open the score pad").click()
        page.locator("[name=name_a]").fill("<i>Ann", **SLOWLY)
        page.fill("[name=name_b]", "Bo")
        yield page


def tap(page, *answers, name="tap"):
    for answer in answers:
        seen = page.input_value("[name=seen]")
        page.click(f"button[name={name}][value='{answer}']")
        expect(page.locator("[name=seen]")).not_to_have_value(seen)


def offered(page):
    return page.eval_on_selector_all(".answers button", "all => all.map((each) => each.value)")


def boxes_of(page, selector):
    return [each.bounding_box() for each in page.locator(selector).all()]


def fits_the_phone(page):
    answers, controls = boxes_of(page, ".answers > *"), boxes_of(page, ".controls > *")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert all(box["y"] + box["height"] <= controls[0]["y"] for box in answers)
    assert all(box["y"] + box["height"] <= 568 for box in controls)
    assert all(min(box["width"], box["height"]) >= 44 for box in answers + controls)
    assert page.eval_on_selector_all(".answers > *, .controls > *", OVERFLOWING) == []
    assert faults_of_access(page) == []


def game_with_every_question():
    games = (Game.new(seed=seed) for seed in count())
    played = (list(random_rounds(game, Random(0))) for game in games if game.to_act is Player.A)
    return next(rounds for rounds in played if any(e["counts"] and e["pips"] for e, *_ in rounds))


def test_a_whole_game_is_scored_on_a_small_phone(phone):
    tap(phone, 0, name="leader")
    sheet, seen = Sheet(Pad.new(Player.A)), set()
    for entry, game, _ in game_with_every_question():
        sheet, taps = enter(sheet, entry)
        for answer in taps:
            if (kind := phone.get_attribute(".answers", "data-about")) not in seen:
                seen.add(kind)
                fits_the_phone(phone)
            tap(phone, answer)
        expect(phone.locator(".score")).to_have_text([str(s.score) for s in game.state.seats])
        expect(phone.locator(".verdict > svg")).to_be_visible()
        if "counts" in entry or game.is_over:
            fits_the_phone(phone)
        if not game.is_over:
            name = ("<i>Ann", "Bo")[game.to_act]
            expect(phone.locator("h1")).to_contain_text(f"{name} leads.")
            tap(phone, "next")
            sheet = sheet.next_round()
    assert len(seen) == 5
    expect(phone.locator("h1")).to_contain_text("All brothers are won.")


def test_the_pad_undoes_survives_a_reload_speaks_german_and_asks_before_a_new_game(phone):
    tap(phone, 0, name="leader")
    tap(phone, "K7", "older", "N9", "older", "next")
    expect(phone.locator("h1")).to_have_text("Which brother did Bo play?")
    assert len(set(offered(phone)) - {"K7", "N9"}) == len(offered(phone)) == 22
    phone.dblclick("[value=N1]")
    expect(phone.locator("h1")).to_have_text("What did Bo claim?")
    tap(phone, "older")
    assert "N1" not in offered(phone)

    phone.get_by_role("link", name="Deutsch").click()
    expect(phone.locator("h1")).to_have_text("Welchen Bruder hat <i>Ann gespielt?", **SLOWLY)
    phone.click("[name=new]")
    expect(phone.locator("h1")).to_contain_text("ersetzt das alte")
    phone.get_by_role("button", name="Zurück zum Spiel").click()
    expect(phone.locator(".score")).to_have_text(["0", "16"])
    tap(phone, *["yes"] * 4, name="undo")
    expect(phone.locator(".score")).to_have_text(["0", "0"])
    assert offered(phone) == ["older", "younger"]


def test_the_house_rules_show_and_stay_for_the_next_game(phone):
    phone.click("summary")
    phone.select_option("[name=brothers]", "3")
    phone.check("[name=clamp_ages]")
    tap(phone, 0, name="leader")
    expect(phone.locator(".sheet")).to_contain_text("Brothers in each robe: 3.")
    assert len(offered(phone)) == 6
    phone.click("[name=new]")
    expect(phone.locator("[name=brothers]")).to_have_value("3")
    expect(phone.locator("[name=clamp_ages]")).to_be_checked()


def test_a_game_that_cannot_be_read_is_not_replaced_unasked(phone):
    kept = json.dumps(
        {"pad": '{"format": "nostra-pad", "version": 9}', "names": ["", ""], "taps": []}
    )
    phone.evaluate("(kept) => localStorage.setItem('nostra-pad', kept)", kept)
    phone.click("[name=leader]")
    expect(phone.locator("h1")).to_contain_text("cannot be read")
    assert phone.evaluate("localStorage['nostra-pad']") == kept
    phone.get_by_role("button", name="Set up a new game").click()
    tap(phone, 0, name="leader")
    assert len(offered(phone)) == 24


@pytest.mark.parametrize("language", ["English", "Deutsch"])
def test_the_controls_stay_still_and_long_names_fit_on_every_screen(phone, language):
    phone.get_by_role("link", name=language).click()
    phone.locator("[name=name_a]").fill("W" * 40, **SLOWLY)
    phone.fill("[name=name_b]", "Bo")
    tap(phone, 0, name="leader")
    controls, tops = boxes_of(phone, ".controls > *"), set()
    for answer in THREE_ROUNDS.split():
        tap(phone, answer)
        assert boxes_of(phone, ".controls > *") == controls
        tops |= {round(box["y"]) for box in boxes_of(phone, ".answers")}
        if answer in ("plus", "minus", "K8", "next"):
            fits_the_phone(phone)
    assert len(tops) == 1
    stall = "K1 older N2 younger next N2 younger K1 older next " * 5
    late = Phone(f"{stall} K12 older N12 younger next").kept
    phone.evaluate("(kept) => localStorage.setItem('nostra-pad', kept)", late)
    phone.reload()
    expect(phone.locator("[data-missing=K12]")).to_contain_text("11", **SLOWLY)
    fits_the_phone(phone)


def test_a_wrong_card_is_explained_and_corrected_and_the_later_rounds_stay(phone):
    tap(phone, 0, name="leader")
    tap(phone, *THREE_ROUNDS.split())
    expect(phone.locator("[data-missing=K7]")).to_have_text("King 7 won in round 1")
    phone.get_by_role("link", name="All rounds").click()
    expect(phone.locator("#rounds li").first).to_be_in_viewport()
    expect(phone.locator("#rounds li").first).to_contain_text("<i>Ann: King 7, older")
    tap(phone, 1, name="correct")
    expect(phone.locator("[aria-current]")).to_have_attribute("value", "K7")
    tap(phone, "K12", "younger", "N9", "younger")
    expect(phone.locator("h1")).to_contain_text("Round 2 no longer fits. King 12 has already")
    fits_the_phone(phone)
    tap(phone, *["yes"] * 4, name="undo")
    tap(phone, "K6", "older", "N9", "older", "next")
    expect(phone.locator(".score")).to_have_text(["23", "25"])
    expect(phone.locator(".so-far")).to_contain_text("Bo: King 8, older")
    assert "K7" in offered(phone)


def twice(page, selector, *, waits):
    """Tap twice in the same place. The second tap may wait until the page has changed."""
    seen, box = page.input_value("[name=seen]"), page.locator(selector).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for clicks in 1, 2:
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        if waits:
            expect(page.locator("[name=seen]")).not_to_have_value(seen)


@pytest.mark.parametrize("waits", [False, True])
def test_a_quick_second_tap_counts_only_on_undo_and_on_no_special(phone, waits):
    tap(phone, 0, name="leader")
    tap(phone, *THREE_ROUNDS.split()[:11])
    twice(phone, "[value=N7]", waits=waits)
    tap(phone, "older", "K10")
    twice(phone, "[value=older]", waits=waits)  # "No special" then appears in this place.
    expect(phone.locator("h1")).to_have_text("Did <i>Ann play a special?")
    twice(phone, "[value=none]", waits=waits)
    expect(phone.locator("h1")).to_contain_text("Bo's brother is older, 10 to 7.")
    twice(phone, "[name=undo]", waits=waits)
    expect(phone.locator("h1")).to_have_text("Did <i>Ann play a special?")


def test_the_screen_stays_on_during_a_game_and_no_longer(phone):
    phone.evaluate("""() => {
      window.locks = [];
      navigator.wakeLock.request = async () => {
        locks.push({ released: false, release() { this.released = true; } });
        return locks.at(-1);
      };
    }""")

    def has_locks(*are_released):
        script = "(wanted) => String(locks.map((lock) => lock.released)) === String(wanted)"
        return phone.wait_for_function(script, arg=are_released).json_value()

    phone.click("summary")
    phone.select_option("[name=brothers]", "1")
    tap(phone, 0, name="leader")
    tap(phone, "N1")
    assert has_locks(False)
    # A browser ends the lock while the page is hidden.
    phone.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    assert has_locks(True, False)
    tap(phone, "younger", "K1", "older")
    assert has_locks(True, True)


def test_only_a_change_of_the_game_in_another_tab_redraws_the_page(phone):
    phone.evaluate("""() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (...all) {
        window.hasAsked = true;
        post.apply(this, all);
      };
      addEventListener("storage", () => setTimeout(() => (window.hasHeard = true)));
    }""")
    (tab := phone.context.new_page()).goto(phone.url)
    tab.evaluate("localStorage.theme = 'dark'")
    phone.wait_for_function("window.hasHeard")
    assert not phone.evaluate("window.hasAsked")
    tap(phone, 0, name="leader")
    expect(tab.locator(".scores bdi")).to_have_text(["<i>Ann", "Bo"], **SLOWLY)
    tap(tab, "K7")
    expect(phone.locator("h1")).to_have_text("What did <i>Ann claim?")
