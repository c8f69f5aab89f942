"""Driving the web table in a browser."""

from playwright.sync_api import expect

import nostra
from nostra import Game, Play, Rules

from ..support import A, B, after, puzzle

NAMES = ("<b>Ann</b>", "Jörg")
PHONE = {"viewport": {"width": 320, "height": 568}, "locale": "de-DE"}
ON_ITS_SIDE = {"viewport": {"width": 844, "height": 340}}
CONTEST = after(puzzle(("plus", "swap"), leader=B), "K3:older K2:older swap")
SKIPS = 'setInterval(() => document.querySelector(".telling .middle")?.click(), 10);'
TIPS = "claim drawn played window contest both_wrong"
KNOWS_ALL = f'location.host && (localStorage["nostra-tips"] = "{TIPS}");'
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((e) => {
  const { left, right, top, bottom } = e.getBoundingClientRect();
  const shown = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return top < 0 || left < 0 || bottom > innerHeight + 0.5 || right > innerWidth
    || !e.parentElement.contains(shown);
}).map((e) => e.outerHTML.slice(0, 80))"""
ON_THE_TABLE = "#status, .hand svg, .duel svg, .claim :not(:empty), .choices button:not([hidden])"
TOO_SMALL = """() => [...document.querySelectorAll("a, button, summary, select, label")]
  .filter((e) => e.checkVisibility())
  .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44)
  .map((e) => e.outerHTML.slice(0, 80))"""
expect.set_options(timeout=20_000)


def new_page(browser, *, skips=True, is_new=False, **options):
    context = browser.new_context(**{"locale": "en-GB"} | options)
    context.add_init_script(SKIPS * skips + KNOWS_ALL * (not is_new) + ";")
    return context.new_page()


def seated(page):
    """Wait until the table's script runs."""
    page.wait_for_selector("#board")
    page.evaluate("import('/static/server.js').then(() => {})")
    page.wait_for_load_state()


def start(page, server, opponent="friend", name=NAMES[A], **rules):
    page.goto(server.url)
    page.fill("[name=name]", name)
    page.select_option("[name=opponent]", opponent)
    for rule, value in rules.items():
        page.evaluate("document.querySelector('details').open = true")
        page.select_option(f"[name={rule}]", str(value))
    page.click("form button")
    seated(page)


def start_at(page, server, game, opponent="friend"):
    """Without the front page, which `start` goes through."""
    form = {"name": NAMES[A], "opponent": opponent}
    started = page.request.post(server.url, form=form, max_redirects=0)
    server.lay(game)
    page.goto(server.url + started.headers["location"].removesuffix("?deal"))
    seated(page)


def join(page, invitation, name=NAMES[B]):
    page.goto(invitation)
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")
    seated(page)


def wait_for(page, step):
    expect(page.locator("#board:not(.telling)")).to_have_attribute("data-step", str(step))
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def click(page, action):
    if isinstance(action, Play):
        page.click(f".hand [data-card={action.card}]")
    page.locator(f"#{action.claim if isinstance(action, Play) else action}").dblclick()


def forfeit(page):
    page.click("#forfeit summary")
    page.click("[name=forfeit]")


def out_of_view(page, selector=ON_THE_TABLE):
    assert page.locator(selector).count()
    return page.evaluate(OUT_OF_VIEW, selector)


def crowded_window(played="K2:older N1:older swap"):
    """A holds every kind of special. By default, A may answer a swap."""
    deck = nostra.STANDARD.deck
    start = nostra.position(
        hands=(deck[:3], deck[3:6]),
        draw_piles=(deck[6:12], deck[12:18]),
        won=(deck[18:20], deck[20:]),
        specials=("plus minus swap", "plus swap"),
        leader=B,
        rules=Rules(max_rounds=200),
    )
    return Game.new(seed=1, start=after(start, played))
