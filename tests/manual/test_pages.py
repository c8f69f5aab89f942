"""The built manual, in a browser."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from ..support import ROOT, RULE_IDS, faults_of_access, python, static_site

pytestmark = pytest.mark.slow
OVERFLOWING = """() =>
  [document.documentElement, ...document.querySelectorAll("article, article *")]
  .filter((e) => e instanceof HTMLElement && !e.matches(".copybtn") && !e.closest("pre"))
  .filter((e) => {
    const clips = e === document.documentElement || getComputedStyle(e).overflowX !== "visible";
    return (clips && e.clientWidth > 1 && e.scrollWidth > e.clientWidth + 1)
      || e.getBoundingClientRect().right > innerWidth + 1;
  }).map((e) => e.outerHTML.slice(0, 120))"""


def faults_of(page):
    return page.evaluate(OVERFLOWING) + faults_of_access(page)


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1100, "dark")])
def test_no_page_is_clipped_or_has_a_serious_fault_of_access(browser, manual, width, scheme):
    page, faults = (
        browser.new_page(viewport={"width": width, "height": 740}, color_scheme=scheme),
        {},
    )
    for source in sorted(
        set(ROOT.glob("docs/**/*.md")) - set(ROOT.glob("docs/node_modules/**/*.md"))
    ):
        page.goto((manual / source.relative_to(ROOT / "docs")).with_suffix(".html").as_uri())
        faults[source.name] = faults_of(page)[:3]
    assert {name: found for name, found in faults.items() if found} == {}


def test_a_page_that_is_clipped_or_hard_to_access_is_noticed(browser):
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.set_content('<article><div style="overflow: hidden">' + "x" * 99 + "</div><img src=x>")
    found = " ".join(faults_of(page))
    assert "overflow: hidden" in found
    assert "image-alt" in found


@pytest.mark.parametrize(("language", "summary"), [("en", "#summary"), ("de", "#kurzregel")])
def test_the_summary_prints_on_one_sheet(browser, manual, language, summary):
    page = browser.new_page()
    page.goto((manual / f"rules/{language}.html").as_uri())

    def sheets():
        margin = dict.fromkeys(["top", "bottom", "left", "right"], "15mm")
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4", margin=margin)))

    breaks = (
        "section => [getComputedStyle(section).breakBefore, getComputedStyle(section).breakAfter]"
    )
    page.emulate_media(media="print")
    assert page.eval_on_selector(summary, breaks) == ["page", "page"]
    page.eval_on_selector(summary, "section => section.parentNode.replaceChildren(section)")
    page.eval_on_selector(summary, "section => section.style.breakBefore = 'auto'")
    assert sheets() == 1


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_rule_leads_to_its_formula_and_its_code_and_back(manual, language):
    rules = (manual / f"rules/{language}.html").read_text("utf-8")
    for rule in (rule for rule in RULE_IDS if rule[0] != "T"):
        onward = re.search(rf'id="{rule.lower()}".*?<p class="onward">(.*?)</p>', rules, re.S)[1]
        formulas_and_code = re.findall(r'href="([^"]*#\w+-[^"]*)"', onward)
        links = [urljoin("rules/", link).split("#") for link in formulas_and_code]
        assert {file for file, _ in links} >= {"spec/rules.html", "spec/code.html"}
        for file, anchor in links:
            piece = re.search(rf'id="{anchor}">.*?</p>', (manual / file).read_text("utf-8"), re.S)[
                0
            ]
            assert f'rules/en.html#{rule.lower()}"' in piece


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_rule_leads_to_its_theorems_and_back(manual, language):
    def onward(page, id):
        text = (manual / page).read_text("utf-8")
        links = re.search(rf'id="{id.lower()}".*?<p class="onward">(.*?)</p>', text, re.S)[1]
        return re.findall(r'href="(.*?)"', links)

    there, back = set(), set()
    for id in RULE_IDS:
        if id[0] == "T":
            links = onward("spec/theorems.html", id)
            back |= {(link.partition("#")[2], id.lower()) for link in links if "rules/en" in link}
        else:
            links = onward(f"rules/{language}.html", id)
            assert "../spec/index.html" in links
            there |= {
                (id.lower(), link.partition("#")[2]) for link in links if re.search(r"#t\d+$", link)
            }
    assert there == back
    assert {id.upper() for pair in there for id in pair} == RULE_IDS


def test_the_german_page_has_a_german_frame_and_table(browser, manual):
    (page := browser.new_page()).goto((manual / "rules/de.html").as_uri())
    words = page.text_content("body")
    assert re.findall("Next|Previous|On this page|Back to top|Made with", words) == []
    assert "Auf dieser Seite" in words
    page.click("text=gegen den Computer")
    assert page.get_attribute("html", "lang") == "de"


USUAL_TERMS = [
    *("imperfect information", "information set", "determinization", "equilibrium"),
    *("reinforcement learning", "action mask", "win probability", "serialization"),
    *("localization", "multiplayer", "resign", "atomic", "reproducible"),
    *("formal verification", "mutation testing", "compatibility"),
]
FIRST_HITS = {"saved game": "reference/saved-games.html", "Karten drucken": "rules/de.html"}


def test_a_search_finds_the_usual_terms_and_shows_an_excerpt_without_an_error(browser, manual):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    with static_site(manual) as url:
        for words in *USUAL_TERMS, *FIRST_HITS:
            page.goto(f"{url}/search.html?q={words}")
            expect(page.locator(".search-summary")).to_contain_text("Search finished")
            expect(page.locator(".search .context").first).not_to_be_empty()
            page.wait_for_load_state("networkidle")
            if words in FIRST_HITS:
                first = page.locator(".search li").first
                expect(first.locator("a")).to_have_attribute("href", re.compile(FIRST_HITS[words]))
                expect(first.locator(".context")).not_to_be_empty()
    assert errors == []


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_labels_of_the_set_up_can_be_read_on_a_small_phone(browser, manual, language):
    page = browser.new_page(viewport={"width": 320, "height": 568})
    page.goto((manual / f"rules/{language}.html").as_uri())
    size = "(all) => all.map((e) => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a)"
    assert min(page.eval_on_selector_all(".set-up .label", size)) >= 12


def test_the_protocol_brackets_a_union_inside_a_list(manual):
    text = re.sub("<[^>]+>", "", (manual / "reference/protocol.html").read_text("utf-8"))
    assert "playable: [(Card | Special)[], (Card | Special)[]]" in text


def test_on_a_phone_code_scrolls_the_diagram_is_legible_and_the_contents_close(browser, manual):
    page = browser.new_page(viewport={"width": 390, "height": 740}, reduced_motion="reduce")
    page.goto((manual / "tutorial.html").as_uri())
    scrolls = """(blocks) => blocks.filter((pre) => pre.scrollWidth > pre.clientWidth)
        .map((pre) => (pre.scrollLeft = 1) === pre.scrollLeft)"""
    assert set(page.eval_on_selector_all("pre", scrolls)) == {True}
    page.click(".toc-header-icon")
    page.click(".toc-tree >> text=Make a move")
    assert not page.is_checked("#__toc")

    page.goto((manual / "reference/phases.html").as_uri())
    assert page.eval_on_selector(".phases", "svg => 14 * svg.getScreenCTM().a") >= 13
    page.goto((manual / "reference/api.html").as_uri())
    assert page.locator("dl.method dl.field-list li").first.bounding_box()["width"] > 0.7 * 390


def test_the_sidebar_shows_a_page_from_its_lower_half(browser, manual):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto((manual / "contributing.html").as_uri())
    expect(page.locator(".current-page > a")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_targeted_name_can_be_read(browser, manual, scheme):
    page = browser.new_page(color_scheme=scheme)
    page.goto(f"{(manual / 'reference/api.html').as_uri()}#nostra.Game.play")
    page.eval_on_selector(
        "dt:target", "name => name.closest('article').replaceChildren(name.parentNode)"
    )
    page.eval_on_selector(
        "dt", "name => name.style.background = 'var(--color-highlight-on-target)'"
    )
    assert faults_of_access(page) == []


def test_signatures_name_only_what_a_reader_can_look_up(manual):
    reference = "".join(
        (manual / f"reference/{page}.html").read_text("utf-8") for page in ("api", "modules")
    )
    assert (
        re.findall(r"SupportsIndex|Between\b|attr_dict|&lt;function|dtype|>_[A-Z]\w", reference)
        == []
    )
    assert 'href="../rules/en.html#r8"' in reference


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("See R11.", "no rule or theorem R11"),
        ("## R11 New\n", "no piece under a formulas directive names R11"),
    ],
)
def test_a_missing_link_fails_the_build(page, message, tmp_path):
    (tmp_path / "index.md").write_text(f"# Title\n\n{page}")
    run = python(
        "-m",
        "sphinx",
        "-q",
        "-c",
        ROOT / "docs",
        "-D",
        "html_static_path=",
        tmp_path,
        tmp_path / "out",
    )
    assert message in run.stderr, run.stderr
    assert run.returncode != 0, run.stderr
