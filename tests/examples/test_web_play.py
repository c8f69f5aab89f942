"""Playing at the web table, in a browser."""

import re
import signal
import sqlite3
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

import nostra
from nostra import Game, Play
from nostra.json import load_game
from nostra.text import brief, describe, recap

from ..support import VIEWERS, A, B, after, faults_of_access, puzzle
from .pages import (
    CONTEST,
    NAMES,
    ON_ITS_SIDE,
    PHONE,
    TOO_SMALL,
    click,
    crowded_window,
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

LANGUAGES = {A: "en", B: "de", None: "en"}
CARD = re.compile(r"\b(?:(N|K|Noble |King |Adel |König )(\d+))\b(?![\w-])")
# Every answer that the page's script gets.
LISTEN = """window.answers = [];
const fetchAsEver = fetch;
window.fetch = async (...all) => {
  const response = await fetchAsEver(...all);
  answers.push([...response.headers] + await response.clone().text());
  return response;
};"""
# The table after each step, and the table that the steps land on.
WATCH = """() => {
  window.shown = [];
  window.flights = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...all) { flights++; return animate.apply(this, all); };
  const all = (selector, read) => [...board.querySelectorAll(selector)].map(read);
  const cardsOn = (spot) => {
    const cards = [...spot.children].map((card) => card.dataset.card ?? "?");
    return spot.matches(".pile") ? cards : cards.sort();
  };
  new MutationObserver(() => shown.push({
    isStep: board.matches(".telling"),
    caption: document.getElementById("status").textContent,
    notes: all(".duel [data-note]", (note) => note.textContent).join(),
    spots: Object.fromEntries(all("[data-spot]", (spot) => [spot.dataset.spot, cardsOn(spot)])),
  })).observe(document.querySelector(".table"), { childList: true, subtree: true });
}"""
HURRY = "const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms / 20);"


def press(page, action, view):
    """In German."""
    if isinstance(action, Play):
        keys = str(view.hand.index(action.card) + 1), {"older": "a", "younger": "j"}[action.claim]
    else:
        keys = {"plus": "+", "minus": "-", "swap": "t", "pass": "p"}[str(action)]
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
    errors = []
    for page in pages.values():
        page.add_init_script(HURRY.replace("/ 20", "/ 4") + LISTEN)
        page.on("pageerror", lambda error: errors.append(error))
    start_at(pages[A], server, Game.new(seed=2**100))
    join(pages[B], pages[A].input_value("#invitation"))
    expect(pages[A].locator("#invitation")).to_have_count(0)
    pages[None].goto(pages[A].input_value("#watch"))
    expect(pages[None].locator(".notice")).to_have_text("You are watching this game.")
    # Beside the board, a page has only the deck, which is the same for all.
    assert pages[A].inner_html("#deck") == pages[None].inner_html("#deck")

    rng, game, boards = Random(0), server.game(), 0
    secrets = {player: pages[player].context.cookies()[0]["value"] for player in (A, B)}
    while True:
        for viewer, page in pages.items():
            wait_for(page, game.step)
            sent = page.evaluate("page.innerHTML + answers.splice(0).join(' ')")
            # Until it is revealed, a card of the other hand is in none of the viewer's events.
            assert set(game.view(viewer).hand) <= cards_named(sent) <= seen_by(game, viewer)
            assert str(game.seed) not in sent
            assert not any(secrets[player] in sent for player in {A, B} - {viewer})
            boards += sent.count('id="board"') - 1
        assert pages[B].evaluate("document.documentElement.scrollWidth") <= 320
        assert out_of_view(pages[B]) == [], game
        if (player := game.to_act) is None:
            break
        assert pages[player].title().startswith(("Your turn", "Du bist am Zug")[player])
        assert pages[player.other].title() == "Nostra"
        view = game.view(player)
        action = rng.choice(view.legal_actions)
        click(pages[A], action) if player is A else press(pages[B], action, view)
        game = game.play(player, action)
        wait_for(pages[player], game.step)
        assert server.game() == game

    assert errors == []
    assert boards >= 3 * game.step
    for viewer, page in pages.items():
        voice = {"language": LANGUAGES[viewer], "names": NAMES, "you": viewer}
        expect(page.locator("#status")).to_have_text(describe(game.result, **voice))
        lines = page.locator("#log li").all_text_contents()
        assert lines == [describe(event, **voice) for event in game.events(viewer)]
    assert load_game(pages[A].evaluate("fetch(`${location}/save`).then((r) => r.text())")) == game
    assert faults_of_access(pages[A]) == faults_of_access(pages[B]) == []


def watched(browser, server, game, *, hurry=True, **options):
    page = new_page(browser, skips=False, **options)
    page.add_init_script(HURRY * hurry + ";")
    start_at(page, server, game, "easy")
    page.evaluate(WATCH)
    return page


@pytest.mark.parametrize("rules", [{}, {"special_window": "sealed", "swap_changes_owner": False}])
def test_the_moved_cards_end_as_the_true_table_has_them(browser, server, rules):
    start = puzzle(("plus swap", "minus swap"), rules=rules | {"max_rounds": 4})
    page = watched(browser, server, game := Game.new(seed=3, start=start))
    while not game.is_over:
        click(page, game.view(A).legal_actions[0])
        expect(page.locator("#board")).not_to_have_attribute("data-step", str(game.step))
        wait_for(page, (game := server.game()).step)
        *steps, landed = page.evaluate("shown.splice(0)")
        assert steps[-1]["isStep"]
        assert not landed["isStep"]
        assert steps[-1]["spots"] == landed["spots"]
    assert page.evaluate("flights") == len(game.movements(A)) - len(game.at(0).movements(A))


def test_the_special_that_was_played_last_stays_on_top_of_the_discard(browser, server):
    start = puzzle(("plus", ""), special_discard="swap")
    page = watched(browser, server, Game.new(seed=1, start=after(start, "N1:older K1:older")))
    page.click("#plus")
    expect(page.locator("#board:not(.telling)")).not_to_have_attribute("data-step", "0")
    top = page.locator("[data-spot=special_discard] .card").last
    expect(top).to_have_attribute("data-card", "plus")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_every_step_of_a_contest_shows_and_cards_fly_unless_motion_is_reduced(
    browser, server, motion
):
    page = watched(browser, server, before := Game.new(seed=1, start=CONTEST))
    # Stock Firefox cannot be told to prefer less motion while it runs.
    page.evaluate(
        """(motion) => { window.matchMedia = (query) => ({
          matches: query === "(prefers-reduced-motion)" && motion === "reduce" }); }""",
        motion,
    )
    page.keyboard.press("+")
    expect(page.locator("#board")).not_to_have_attribute("data-step", "0")
    shown, game = page.evaluate("shown"), server.game()
    news = game.events(A, since=len(before.events(A)))
    voice = {"names": (NAMES[A], "Computer"), "you": A}
    captions = [step["caption"] for step in shown if step["isStep"]]
    assert list(dict.fromkeys(captions)) == [describe(event, **voice) for event in news]
    a, b = next(event.rolls for event in news if isinstance(event, nostra.RolledOff))
    assert f",{b},older,,,{a},older," in [step["notes"] for step in shown]
    assert any(re.search("[✓✗]", step["notes"]) and step["spots"]["table:0"] for step in shown)
    assert (page.evaluate("flights") > 0) == (motion != "reduce")
    said = f"{recap(game.events(A), **voice)} {brief(game.view(A), **voice)}"
    expect(page.locator("#news[aria-live]")).to_have_text(said)
    assert (
        page.locator(".felt").get_by_role("img").count()
        == page.locator(".felt [data-card]").count()
    )


@pytest.mark.parametrize("opponent", ["friend", "easy"])
def test_the_deal_is_shown_once_and_a_reload_lands_on_the_true_table(browser, server, opponent):
    start(page := new_page(browser, skips=False), server, opponent)
    if opponent == "friend":
        expect(page.locator("#status")).to_contain_text("once both players are seated")
        assert page.locator(".felt [data-card]").count() == 0
        server.seat_a_guest()
    expect(page.locator("#status")).to_have_text("The brothers are dealt.")
    expect(page.locator("[data-spot=special_pile] .card")).to_have_count(6)
    expect(page.locator("[data-spot='draw_pile:0'] .card")).to_have_count(12)
    page.reload()
    seated(page)
    assert page.locator(".telling").count() == 0
    hand = page.eval_on_selector_all(".hand .card", "all => all.map((each) => each.dataset.card)")
    assert hand == list(map(str, server.game().view(A).hand))


def test_a_lost_connection_in_mid_animation_lands_on_the_true_table(browser, own_server):
    page = watched(browser, own_server, Game.new(seed=1, start=CONTEST), hurry=False)
    page.keyboard.press("p")
    expect(page.locator("#board.telling")).to_have_count(1)
    own_server.kill()
    wait_for(page, own_server.game().step)
    own_server.start()
    expect(page.locator("#alert")).to_be_empty()


@pytest.mark.parametrize("by", ["key", "tap"])
def test_a_card_can_be_picked_while_a_round_is_shown(browser, server, by):
    page = watched(browser, server, Game.new(seed=1, start=CONTEST), hurry=False)
    page.keyboard.press("p")
    if by == "key":
        page.keyboard.press("1")  # Even before the answer has come.
    else:
        expect(page.locator("#status")).to_have_text("You pass.")
        page.click(".hand [data-card=N1]")
    expect(page.locator("#pick-N1")).to_be_checked(timeout=4000)
    assert page.locator(".telling").count() == 0


@pytest.mark.parametrize("key", ["Space", "Enter", "ArrowDown"])
def test_any_key_skips_and_plays_nothing_unseen(browser, server, key):
    # A single card is picked already, so one press of a claim plays it.
    start = puzzle(hands=("N1", "K1"), draw_piles=("K2 N3", "N2 K3"), rules={"hand_size": 1})
    page = watched(browser, server, Game.new(seed=7, start=start), hurry=False)
    page.click("#older")
    expect(page.locator("#board.telling")).to_have_count(1)
    step = server.game().step
    page.keyboard.press(key)
    expect(page.locator("#board.telling")).to_have_count(0, timeout=2000)
    wait_for(page, step)
    assert server.game().step == step


@pytest.mark.parametrize(("specials", "buttons"), [("plus", ".option"), ("", "#older")])
def test_no_button_runs_ahead_of_the_round_that_is_shown(browser, server, specials, buttons):
    start = puzzle((specials, ""), rules={"max_rounds": 1})
    page = watched(browser, server, Game.new(seed=1, start=start), hurry=False)
    click(page, nostra.parse_move("N1:older"))
    expect(page.locator("#board.telling")).to_have_count(1)
    assert not page.locator(buttons).first.is_visible()


def test_keys_are_shown_on_their_controls_and_the_focus_stays(browser, server):
    start_at(page := new_page(browser), server, Game.new(seed=7), "easy")
    for control in page.locator("#board [data-key]").all():
        key = control.evaluate("(e) => e.closest('label, button').querySelector('kbd').textContent")
        assert key.lower() == control.get_attribute("data-key")
    assert out_of_view(page, "kbd") == []
    for key in "2", "y":
        page.keyboard.press(key)
    expect(page.locator("#board:not(.telling)")).not_to_have_attribute("data-step", "0")
    assert server.game().actions[0] == (A, Play(Game.new(seed=7).view(A).hand[1], "younger"))
    assert page.evaluate("document.activeElement.closest('#board') !== null")


def test_a_claim_with_no_card_is_asked_for_one_and_a_special_takes_one_tap(browser, server):
    start_at(page := new_page(browser, **PHONE), server, Game.new(seed=7), "easy")
    page.click("#older")
    expect(page.locator("#alert")).to_have_text("Wähle zuerst einen deiner Brüder.")
    start_at(page, server, Game.new(seed=1, start=CONTEST), "easy")
    page.click("#plus")
    expect(page.locator("#log")).to_contain_text("Du spielst die Sonderkarte Plus")


@pytest.mark.parametrize(
    "screen", [PHONE, ON_ITS_SIDE, {"viewport": {"width": 1024, "height": 640}}]
)
def test_cards_claims_and_the_result_are_in_view(browser, server, screen):
    page = new_page(browser, **screen)
    following = Game.new(seed=1, start=after(puzzle(leader=B), "K1:younger"))
    for game in following, crowded_window(), crowded_window("K2:older N1:older pass"):
        start_at(page, server, game, "easy")
        assert out_of_view(page) == page.evaluate(TOO_SMALL) == faults_of_access(page) == []
    forfeit(page)
    expect(page.locator("#rematch")).to_be_visible()
    assert out_of_view(page) == []


def test_a_limit_of_rounds_changes_the_goal(browser, server):
    start(page := new_page(browser), server, "easy")
    expect(page.locator(".goal")).to_have_text("79 points win.")
    expect(page.locator("#news")).to_contain_text("Round 1. Score")
    start(page, server, "easy", max_rounds=3)
    expect(page.locator("#status")).to_contain_text("Round 1 of 3")
    expect(page.locator("#news")).to_contain_text("Round 1 of 3. Score")
    expect(page.locator(".goal")).to_have_text("Whoever has more points after round 3 wins.")


def test_the_previous_round_has_the_tables_sides_and_german_is_natural(browser, server):
    start_at(page := new_page(browser, locale="de-DE"), server, Game.new(seed=7), "easy")
    expect(page.locator("#previous")).to_be_hidden()
    start_at(page, server, Game.new(seed=1, start=after(puzzle(leader=B), "K3:older")), "easy")
    click(page, nostra.parse_move("N1:younger"))
    page.click("#previous summary")
    expect(page.locator(".before")).to_contain_text("Vorige Runde: Computer hat den älteren Bruder")
    for names in page.locator("figcaption"), page.locator("#previous text"):
        bot, me = (names.get_by_text(name, exact=True) for name in ("Computer", "Du"))
        assert bot.bounding_box()["x"] < me.bounding_box()["x"]


def test_what_is_open_stays_when_the_opponent_moves(browser, server):
    host, guest, game = new_page(browser), new_page(browser), Game.new(seed=7)
    while game.step < 20 or game.to_act is A:
        game = game.play(game.to_act, game.view(game.to_act).legal_actions[0])
    start_at(host, server, game)
    join(guest, host.input_value("#invitation"), "Bert")
    host.click("#previous summary")
    host.evaluate("log.scrollTop = 30")
    click(guest, game.view(B).legal_actions[0])
    wait_for(host, game.step + 1)
    assert host.evaluate("[Math.round(log.scrollTop), previous.open]") == [30, True]
    assert "Player 2" not in host.text_content("#log")


@pytest.mark.parametrize("fault", ["down", "hangs"])
def test_a_move_is_pending_until_the_server_is_back(browser, own_server, fault):
    page = new_page(browser)
    start_at(page, own_server, game := Game.new(seed=7))
    own_server.seat_a_guest()
    page.wait_for_selector("#board:not(.telling) #older")
    own_server.kill() if fault == "down" else own_server.process.send_signal(signal.SIGSTOP)
    click(page, action := game.view(A).legal_actions[0])
    expect(page.locator("#alert")).to_contain_text("Your move")
    expect(page.locator("#move")).to_have_attribute("aria-busy", "true")
    own_server.start() if fault == "down" else own_server.process.send_signal(signal.SIGCONT)
    wait_for(page, 1)
    expect(page.locator("#alert")).to_be_empty()
    assert own_server.game() == game.play(A, action)

    own_server.run("DELETE FROM tables")
    expect(page.locator("#alert")).to_have_text("There is no table at this link.")


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_database_is_named_to_the_player_and_in_the_log(browser, server, lock):
    start_at(page := new_page(browser), server, game := Game.new(seed=7))
    server.seat_a_guest()
    page.wait_for_selector("#board:not(.telling) #older")
    with closing(sqlite3.connect(server.database, isolation_level=None)) as other:
        other.execute(f"BEGIN {lock}")
        click(page, game.view(A).legal_actions[0])
        expect(page.locator("#alert")).to_contain_text(
            "The server cannot save right now. Your move"
        )
        assert "Cannot use the database: database is locked" in server.news()
    wait_for(page, 1)


def test_eight_windows_all_play(browser, server):
    pages = [first := new_page(browser), *(first.context.new_page() for _ in range(7))]
    for page in pages:
        start_at(page, server, Game.new(seed=7))
        server.seat_a_guest()
    for page in pages:
        page.wait_for_selector("#board:not(.telling) #older")
        click(page, Game.new(seed=7).view(A).legal_actions[0])
        wait_for(page, 1)


def test_a_second_tab_a_reload_and_a_restart_lose_nothing(browser, own_server):
    page = new_page(browser)
    tab = page.context.new_page()
    start(page, own_server, "easy")
    tab.goto(own_server.url)
    tab.click("#games a")
    seated(tab)
    before = own_server.game()

    own_server.kill()
    expect(tab.locator("#alert")).to_contain_text("No connection")
    own_server.start()
    page.bring_to_front()
    page.reload()
    seated(page)
    # With the keys that work on any page.
    for key in "Tab", "Tab", "Tab", "Tab", "ArrowRight", "Enter", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#board")).not_to_have_attribute("data-step", str(before.step))
    game = own_server.game()
    assert game.moves[len(before.moves)] == Play(before.view(A).hand[1], "older")
    wait_for(tab, game.step)
    expect(tab.locator("#alert")).to_be_empty()
    forfeit(tab)
    expect(page.locator("#status")).to_contain_text("You forfeit.")
