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
        assert page.count('<figure class="round">') == 10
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
    assert ["json-schema.org" in built(link) for link in links] == [True] * 11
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
