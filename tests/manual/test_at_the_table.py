"""The page "At the table", on a phone."""

import json
import re
import shlex
from itertools import count
from random import Random

import pytest
from playwright.sync_api import expect

from examples.score_pad.sitting import NONE, Sitting, as_text, from_text
from nostra import Game, Pad, Player, Rules

from ..api.test_pad import random_rounds
from ..support import ROOT, command, faults_of_access, static_site

SLOWLY = {"timeout": 120_000}


def enter(sitting, entry):
    """Answer each question as the round went. Gives the taps too."""
    taps = []
    while question := sitting.question():
        play, special = entry["plays"][question.player], entry["specials"][question.player]
        answers = {"brother": play.card, "claim": play.claim, "special": special or NONE}
        answers |= {"contest": int(entry["counts"] or 0), "roll": entry["pips"]}
        taps.append(str(answers[question.about]))
        assert taps[-1] in question.answers
        sitting = from_text(as_text(sitting.after(taps[-1])))
    return sitting, taps


@pytest.mark.parametrize("seed", range(8))
def test_any_game_can_be_entered_in_at_most_eight_taps_a_round(seed):
    first = Game.new(seed=seed, rules=Rules(plus_cards=1 + seed % 2))
    sitting = Sitting(Pad.new(first.to_act, rules=first.rules), ("", ""))
    for entry, game, _ in random_rounds(first, Random(seed)):
        sitting, taps = enter(sitting, entry)
        assert sitting.pad.view == game.view(None)
        assert len(taps) <= 8
        sitting = sitting.after("next")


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


@pytest.fixture
def phone(browser, manual):
    if not (manual / "table/pyodide").exists():
        pytest.skip("needs npm install in docs/")
    page = browser.new_page(viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True)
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
    return page.eval_on_selector_all("[name=tap]", "all => all.map((each) => each.value)")


def fits_the_phone(page):
    boxes = [button.bounding_box() for button in page.locator(".sheet form button").all()]
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert all(box["y"] + box["height"] <= 568 for box in boxes)
    assert all(min(box["width"], box["height"]) >= 44 for box in boxes)
    assert faults_of_access(page) == []


def game_with_every_question():
    games = (Game.new(seed=seed) for seed in count())
    played = (list(random_rounds(game, Random(0))) for game in games if game.to_act is Player.A)
    return next(rounds for rounds in played if any(e["counts"] and e["pips"] for e, *_ in rounds))


@pytest.mark.slow
def test_a_whole_game_is_scored_on_a_small_phone(phone):
    tap(phone, 0, name="leader")
    sitting, seen = Sitting(Pad.new(Player.A), ("", "")), set()
    for entry, game, _ in game_with_every_question():
        sitting, taps = enter(sitting, entry)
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
            sitting = sitting.after("next")
    assert len(seen) == 5
    expect(phone.locator("h1")).to_contain_text("All brothers are won.")


@pytest.mark.slow
def test_the_pad_undoes_survives_a_reload_speaks_german_and_asks_before_a_new_game(phone):
    tap(phone, 0, name="leader")
    tap(phone, "K7", "older", "N9", "older", "next")
    expect(phone.locator("h1")).to_have_text("Which brother did \u2068Bo\u2069 play?")
    assert len(set(offered(phone)) - {"K7", "N9"}) == len(offered(phone)) == 22
    phone.dblclick("[value=N1]")
    expect(phone.locator("h1")).to_have_text("What did \u2068Bo\u2069 claim?")
    tap(phone, "older")
    assert "N1" not in offered(phone)

    phone.get_by_role("link", name="Deutsch").click()
    expect(phone.locator("h1")).to_have_text(
        "Welchen Bruder hat \u2068<i>Ann\u2069 gespielt?", **SLOWLY
    )
    phone.click("[name=new]")
    expect(phone.locator("h1")).to_contain_text("ersetzt das alte")
    phone.get_by_role("button", name="Zurück zum Spiel").click()
    expect(phone.locator(".score")).to_have_text(["0", "16"])
    tap(phone, *["yes"] * 4, name="undo")
    expect(phone.locator(".score")).to_have_text(["0", "0"])
    assert offered(phone) == ["older", "younger"]


@pytest.mark.slow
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


@pytest.mark.slow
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
