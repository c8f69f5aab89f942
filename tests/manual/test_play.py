"""The package in a browser: the manual's Play page, and the guide's."""

import re
import shutil
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from nostra import Game
from nostra.json import load_game, load_tags, save_game

from ..examples.pages import KNOWS_ALL, SKIPS, TOO_SMALL, forfeit, new_page, out_of_view
from ..support import ROOT, faults_of_access, python, static_site

PYODIDE = ROOT / "docs/node_modules/pyodide"
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not PYODIDE.exists(), reason="needs npm install in docs/"),
]
SLOWLY = {"timeout": 120_000}


def test_a_whole_game_is_played_in_the_manual_and_no_request_leaves_it(browser, manual):
    context, asked = browser.new_context(viewport={"width": 390, "height": 720}), []
    context.add_init_script(SKIPS + KNOWS_ALL)
    context.on("request", lambda request: asked.append(request.url))
    page = context.new_page()
    with static_site(manual) as url:
        for name in "index", "rules/en":
            page.goto(f"{url}/{name}.html")
            expect(page.locator("article a[href$='play.html']")).to_have_count(1)
        assert not any("/table/" in address for address in asked)
        page.click("article a[href$='play.html']")
        page.locator("[name=opponent]").select_option("master", **SLOWLY)
        page.click("summary")
        page.select_option("[name=max_rounds]", "3")
        page.check("[name=special_window]")
        page.get_by_role("button", name="New game").click()
        page.wait_for_selector("#board:not(.telling)", **SLOWLY)
        page.keyboard.press("h")
        expect(page.locator("#status")).to_contain_text("rough guess", **SLOWLY)
        expect(page.locator("#stand-in")).to_be_visible()
        assert out_of_view(page) == page.evaluate(TOO_SMALL) == faults_of_access(page) == []

        page.get_by_role("link", name="Deutsch").click()
        expect(page.locator("#status")).to_contain_text("Runde 1", **SLOWLY)
        page.click(".brand")
        page.click("article a[href$='play.html']")
        expect(page.locator("#status")).to_contain_text("Runde 1", **SLOWLY)
        while not page.locator("#rematch").count():
            make_a_move(page)
        game = stored_game(page)
        assert game.is_over is True
        assert game.rules.special_window == "sealed"
        assert load_tags(page.evaluate("localStorage['nostra-game']"))["level"] == "master"
        page.click("#rematch")
        expect(page.locator("#status")).to_contain_text("Runde 1", **SLOWLY)
        forfeit(page)
        with page.expect_download() as download:
            page.click("[data-get=save]")
        assert load_game(download.value.path().read_bytes()) == stored_game(page)
    assert [address for address in asked if not address.startswith((url, "data:"))] == []


@pytest.fixture
def solo(browser, manual):
    """The Play page, with a game of seed 7 as release 0.2 stored it."""
    page = new_page(browser)
    kept = save_game(Game.new(seed=7), tags={"level": "easy", "version": "3", "link": "3"})
    with static_site(manual) as url:
        page.goto(f"{url}/index.html")
        page.evaluate("(kept) => localStorage.setItem('nostra-game', kept)", kept)
        page.goto(f"{url}/table/en.html")
        page.wait_for_selector(".hand", **SLOWLY)
        yield page


def stored_game(page):
    return load_game(page.evaluate("localStorage['nostra-game']"))


def make_a_move(page):
    step = page.get_attribute("#board", "data-step")
    if page.locator("#older").count():
        page.click(".hand label")
    page.locator("[name=choice]").last.click()
    expect(page.locator("#board")).not_to_have_attribute("data-step", step, **SLOWLY)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return int(page.get_attribute("#board", "data-step"))


def test_playing_on_replaces_the_finished_game_only_when_confirmed(solo):
    def ask_to_play_on():
        solo.click("#review")
        solo.click("#on", **SLOWLY)
        solo.click("#play-on")
        expect(solo.locator("h1")).to_contain_text("the finished game and its review are lost")

    make_a_move(solo)
    forfeit(solo)
    ask_to_play_on()
    assert solo.evaluate(TOO_SMALL) == faults_of_access(solo) == []
    with solo.expect_download() as download:
        solo.click("[data-get=save]")
    assert load_game(download.value.path().read_bytes()) == stored_game(solo)
    solo.get_by_role("button", name="Back to your game").click()
    ask_to_play_on()
    assert stored_game(solo).is_over
    solo.click("#abandon")
    expect(solo.locator("#board")).to_have_attribute("data-step", "0")
    assert stored_game(solo).state == Game.new(seed=7).state


def test_a_new_game_replaces_a_running_one_only_when_confirmed(solo):
    def ask_for_a_new_game():
        solo.click("[data-open=lobby]")
        solo.select_option("[name=opponent]", "master")
        solo.get_by_role("button", name="New game").click()
        expect(solo.locator("h1")).to_contain_text("Your game is not over.")

    ask_for_a_new_game()
    solo.get_by_role("button", name="Back to your game").click()
    solo.wait_for_selector(".hand")
    assert stored_game(solo) == Game.new(seed=7)
    ask_for_a_new_game()
    solo.click("#abandon")
    solo.wait_for_selector(".hand", **SLOWLY)
    assert stored_game(solo).seed != 7
    assert load_tags(solo.evaluate("localStorage['nostra-game']"))["level"] == "master"


def test_a_move_survives_a_reload_before_the_bot_answers(solo):
    solo.evaluate("() => { Worker.prototype.postMessage = () => {}; }")  # It thinks for ever.
    solo.click("label:has([value=K5])")
    solo.click("[value=older]")
    for _ in range(2):
        solo.reload()
        solo.wait_for_selector(".hand", **SLOWLY)
        game = stored_game(solo)
        assert str(game.moves[len(game.at(0).moves)]) == "K5:older"
        assert solo.get_attribute("#board", "data-step") == str(game.step)
        assert "nostra-move" not in solo.evaluate("Object.keys(localStorage)")


@pytest.mark.parametrize("broken", [["setItem"], ["setItem", "getItem", "removeItem"]])
def test_without_storage_play_goes_on_and_says_so(solo, broken):
    solo.evaluate(
        """(names) => {
          window.working = Object.fromEntries(names.map((name) => [name, Storage.prototype[name]]));
          for (const name of names) Storage.prototype[name] = () => { throw new Error("no"); };
        }""",
        broken,
    )
    expect(solo.locator("#unsaved")).to_be_hidden()
    assert 0 < make_a_move(solo) < make_a_move(solo)
    expect(solo.locator("#unsaved")).to_be_visible()
    solo.evaluate("() => { Object.assign(Storage.prototype, working); }")
    assert make_a_move(solo) == stored_game(solo).step
    expect(solo.locator("#unsaved")).to_be_hidden()


def test_the_page_says_so_if_it_cannot_start(browser, manual, tmp_path):
    page = browser.new_page()
    shutil.copytree(manual / "table", tmp_path / "table", ignore=shutil.ignore_patterns("pyodide"))
    with static_site(tmp_path) as url:
        for address in f"{url}/table/en.html", (manual / "table/en.html").as_uri():
            page.goto(address)
            expect(page.locator("h1")).to_contain_text("The game could not start.")


@pytest.mark.parametrize("file", ["pyodide.asm.wasm", "python_stdlib.zip", "python.zip"])
def test_a_failed_download_can_be_tried_again(browser, manual, tmp_path, file):
    shutil.copytree(manual / "table", tmp_path / "table")
    (path,) = tmp_path.rglob(file)
    hidden = path.rename(tmp_path / "hidden")
    with static_site(tmp_path) as url:
        (page := browser.new_page()).goto(f"{url}/table/de.html")
        expect(page.locator("h1")).to_contain_text("konnte nicht starten", **SLOWLY)
        hidden.rename(path)
        page.get_by_role("button", name="Noch einmal versuchen").click()
        expect(page.locator("[name=opponent]")).to_be_visible(**SLOWLY)


def test_a_slow_start_says_that_it_is_still_loading_and_then_shows_the_table(browser, manual):
    page, held = browser.new_page(), []
    page.clock.install()
    page.route("**/worker.js*", lambda route: held.append(route))
    with static_site(manual) as url:
        with page.expect_request("**/worker.js*"):
            page.goto(f"{url}/table/en.html")
        page.clock.fast_forward("10:00")
        expect(page.locator("h1")).to_contain_text("The page is still loading.")
        held.pop().continue_()
        expect(page.locator("[name=opponent]")).to_be_visible(**SLOWLY)


def test_a_review_keeps_its_place_through_a_reload(solo):
    make_a_move(solo)
    forfeit(solo)
    solo.click("#review")
    solo.click("#on", **SLOWLY)
    expect(solo.locator(".review")).to_have_attribute("data-at", "0")
    solo.reload()
    expect(solo.locator(".review")).to_have_attribute("data-at", "0", **SLOWLY)


def test_without_a_local_copy_the_build_uses_the_pinned_version_from_the_cdn(tmp_path):
    script = f"""
import pathlib, types, play
play.LOCAL = pathlib.Path("nowhere")
html = types.SimpleNamespace(format="html")
play._write_table(types.SimpleNamespace(builder=html, outdir={str(tmp_path)!r}), None)"""
    assert python("-c", script, cwd=ROOT / "docs/_ext").stderr == ""
    page = (tmp_path / "table/en.html").read_text("utf-8")
    assert re.search(r'"https://cdn.jsdelivr.net/pyodide/v[\d.]+/full/"', page)


def test_a_dependency_that_is_not_packed_fails_the_build(tmp_path):
    script = f"""
import types, play
packed = play.files
play.files = lambda name: None if name == "cattrs" else packed(name)
html = types.SimpleNamespace(format="html")
play._write_table(types.SimpleNamespace(builder=html, outdir={str(tmp_path)!r}), None)"""
    error = python("-c", script, cwd=ROOT / "docs/_ext").stderr.splitlines()[-1]
    assert re.search("ExtensionError: the Play page needs .*cattrs", error)


def test_the_page_does_not_download_the_specification(manual):
    with ZipFile(manual / "table/python.zip") as archive:
        sources = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    assert "nostra/_rulebook/verdict.py" in sources
    assert [name for name in sources if re.search(rb"(from|import) z3", sources[name])] == []


def test_the_guides_page_draws_a_game_and_a_seed_gives_the_same_there(browser, manual, tmp_path):
    guide = (ROOT / "docs/how-to/browser.md").read_text("utf-8")
    html = re.search("```html\n(.*?)```", guide, re.S)[1]
    (tmp_path / "index.html").write_text(html.replace('"new", {}', '"new", {seed: 7}'), "utf-8")
    shutil.copy(manual / "table/python.zip", tmp_path)
    shutil.copytree(PYODIDE, tmp_path / "pyodide")
    with static_site(tmp_path) as url:
        (page := browser.new_page()).goto(url)
        page.wait_for_selector("svg", **SLOWLY)
    shown = page.eval_on_selector_all(
        "[data-card]", "cards => cards.map((card) => card.dataset.card)"
    )
    assert shown == list(map(str, Game.new(seed=7).view(0).hand))
