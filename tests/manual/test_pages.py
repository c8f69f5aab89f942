"""The built manual, in a browser."""

import re
from urllib.parse import urljoin

import pytest

from ..support import ROOT, RULE_IDS, faults_of_access, python

pytestmark = pytest.mark.slow
OVERFLOWING = """() =>
  [document.documentElement, ...document.querySelectorAll("article, article *")]
  .filter((e) => e instanceof HTMLElement && !e.matches(".copybtn"))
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

    whole = sheets()
    page.eval_on_selector(summary, "section => section.remove()")
    assert whole == sheets() + 1


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_rule_leads_to_its_formula_and_its_code_and_back(manual, language):
    rules = (manual / f"rules/{language}.html").read_text("utf-8")
    for rule in (rule for rule in RULE_IDS if rule[0] != "T"):
        onward = re.search(rf'id="{rule.lower()}".*?<p class="onward">(.*?)</p>', rules, re.S)[1]
        links = [urljoin("rules/", link).split("#") for link in re.findall('href="(.*?)"', onward)]
        assert {file for file, _ in links} >= {"spec/rules.html", "spec/code.html"}
        for file, anchor in links:
            piece = re.search(rf'id="{anchor}">.*?</p>', (manual / file).read_text("utf-8"), re.S)[
                0
            ]
            assert f'rules/en.html#{rule.lower()}"' in piece


def test_signatures_name_only_what_a_reader_can_look_up(manual):
    reference = "".join(
        (manual / f"reference/{page}.html").read_text("utf-8") for page in ("api", "modules")
    )
    assert re.findall(r"SupportsIndex|Between\b|attr_dict|&lt;function", reference) == []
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
