"""What the manual lists is what the package has."""

import html
import re
from itertools import accumulate, pairwise

import attrs
import pytest

import nostra
from nostra import Phase, RoundEnded, Rules, _encoding
from nostra.bots import play_game, random_bot

from ..released import fields_of, public_names
from ..support import ROOT, RULE_IDS, states_of

RULES = {rule for rule in RULE_IDS if rule[0] != "T"}


def source(page):
    return (ROOT / "docs" / page).read_text("utf-8")


@pytest.fixture
def built(manual):
    return lambda page: (manual / page).read_text("utf-8")


@pytest.mark.slow
def test_the_built_manual_has_every_rule_name_and_schema(built):
    for language in "en", "de":
        page = built(f"rules/{language}.html")
        anchors = set(re.findall(r'id="([^"]+)"', page))
        assert anchors >= RULES | {rule.lower() for rule in RULES}
        assert anchors >= set(re.findall(r'href="#([^"]+)"', page))
        assert f'lang="{language}"' in re.search("<html[^>]*>", page)[0]
        assert page.count('<figure class="round">') == 11
    # The worked rounds show what their rules say.
    story = html.unescape(built("rules/en.html"))
    for outcome in (
        "Both are right",
        "Both are wrong",
        "Dead heat:",
        "king is older",
        "takes the special",
    ):
        assert outcome in " ".join(re.findall("<figcaption>(.*?)</figcaption>", story))

    reference = built("reference/api.html") + built("reference/modules.html")
    public = set()
    for name, _, value in public_names():
        public.update([name], (f"{name}.{field}" for field in fields_of(value)))
    assert public - set(re.findall(r'id="([^"]+)"', reference)) == set()
    links = re.findall(r'download href="\.\./([^"]+)"', built("reference/json.html"))
    assert ["json-schema.org" in built(link) for link in links] == [True] * 13
    assert (
        set(re.findall(r"\w+", built("spec/rules.html") + built("spec/theorems.html"))) >= RULE_IDS
    )


def test_both_rules_pages_have_the_same_rulings_each_with_its_reason():
    outlines = []
    for language, why in ("en", "*Why:*"), ("de", "*Grund:*"):
        page = source(f"rules/{language}.md")
        _, *rulings = re.findall(r"(?:^> .*\n)+", page, re.M)
        assert all(why in ruling for ruling in rulings)
        assert set(re.findall(r"`(\w+)`", page)) >= set(attrs.fields_dict(Rules))
        outlines.append(re.findall(r"(?:###|\{round\}) \S+|> \*\*|`\w+`", page))
    assert outlines[0] == outlines[1]


@pytest.mark.parametrize(("language", "summary"), [("en", "Summary"), ("de", "Kurzregel")])
def test_the_summary_comes_first_and_other_pictures_after_the_verdict(language, summary):
    _, first, *others = re.split(r"^## ", source(f"rules/{language}.md"), flags=re.M)
    assert first.startswith(summary)
    assert "{round} set-up plain" in first
    assert "{round}" not in "".join(others).partition("### V2")[0]


def test_the_notation_of_the_formulas_is_defined():
    terms = (ROOT / "src/nostra/_formulas/terms.py").read_text("utf-8")
    defined = re.findall(r"^\s*(?:def|class) ([A-Za-z]\w*)", terms, re.M)
    notation = " ".join(re.findall("`(.*?)`", source("spec/rules.md").partition("## Material")[0]))
    assert {*defined, "NOBODY"} - set(re.findall(r"\w+", notation)) == set()


# Files that a reader makes, or that a command makes for them.
MADE_BY_THE_READER = r"build/|site\b|\.venv/|play\.py|nostra\.ts"


def missing_paths(text, files):
    fence = re.compile(r"^```(\S*)(.*?)^```", re.M | re.S)
    commands = [code for kind, code in fence.findall(text) if kind == "sh"]
    words = " ".join([*commands, *re.findall(r"`([^`]+)`", fence.sub("", text))]).split()
    paths = [
        word
        for word in words
        if re.fullmatch(
            r"[\w./-]*\w(/|\.(py|md|toml|txt|js|ts))|\.ci/\w+|(src|docs|tests|examples)/[\w./-]+",
            word,
        )
    ]
    paths += [
        word.replace(".", "/") for word in words if re.fullmatch(r"(tests|examples)(\.\w+)+", word)
    ]
    return [
        path
        for path in paths
        if not re.match(MADE_BY_THE_READER, path)
        and not re.search(rf"(^|/){re.escape(path.rstrip('/'))}(/|\.py$|$)", files, re.M)
    ]


def test_every_path_that_the_docs_name_exists():
    folders = "src", "docs", "tests", "examples", ".ci"
    found = [
        *ROOT.glob("*.*"),
        *(path for folder in folders for path in (ROOT / folder).rglob("*")),
    ]
    found = [path for path in found if "node_modules" not in path.parts]
    files = "\n".join(path.relative_to(ROOT).as_posix() for path in found)
    # The changelog also names what is gone.
    pages = [path for path in found if path.suffix == ".md" and path.name != "CHANGELOG.md"]
    missing = {page.name: missing_paths(page.read_text("utf-8"), files) for page in pages}
    assert {name: paths for name, paths in missing.items() if paths} == {}
    wrong = "`tests/test_ports.py`, `python -m tests.gone` and `_rulebook/`"
    assert missing_paths(wrong, files) == ["tests/test_ports.py", "tests/gone"]


def test_the_diagram_has_the_ways_between_phases_that_games_take():
    taken = set()
    for seed in range(200):
        game = play_game(
            (random_bot, random_bot), seed=seed, rules=Rules(brothers=5 + seed % 2 * 7)
        )
        for (before, after), move in zip(pairwise(states_of(game)), game.moves, strict=True):
            judged = any(isinstance(e, RoundEnded) for e in nostra.events_of(before, move, None))
            taken.update(pairwise([before.phase, *["verdict"] * judged, after.phase]))
    drawn = re.findall(r'data-edge="(\w+) (\w+)"', source("reference/phases.svg"))
    assert set(drawn) == taken
    assert {phase for edge in drawn for phase in edge} == {*Phase, "verdict"}


def test_the_observation_is_as_documented():
    documented = re.findall(r"^\| `(\w+)` \| (\d+) \|", source("how-to/research.md"), re.M)
    starts = [getattr(_encoding, name.upper()) for name, _ in documented]
    ends = accumulate(int(size) for _, size in documented)
    assert [*starts, _encoding.SIZE] == [0, *ends]
