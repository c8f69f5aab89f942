"""Scripts that run from right to left, in the order that Unicode's algorithm shows them."""

from xml.etree import ElementTree

import pytest
from bidi import get_display
from hypothesis import example, given
from hypothesis import strategies as st

from nostra import Game, Passed, svg
from nostra.bots import play_game, random_bot
from nostra.json import write_game
from nostra.text import brief, describe, parse_action, read_language

from ..support import A, command

START, END = "\u2068", "\u2069"
SARAH, DAVID = "שרה", "דוד"
SCORES = """
aloud.round = ""
aloud.left = ""
turns.lead = ""
events.scores = "ניקוד {name} 12, {other} 34 סוף"
"""
HEBREW = read_language(f'code = "he"\ndirection = "rtl"\n{SCORES}')
SPEAKERS = {
    "English": read_language(SCORES.replace("ניקוד", "Score").replace("סוף", "end")),
    "Hebrew": HEBREW,
    "Hebrew with no direction": read_language(SCORES),
}
VIEW = Game.new(seed=7).view(None)
# Of every class that the algorithm knows. None is in the sentences above.
TRICKY = (
    "xyתבعب٣۴5+$!()[] \u0301\u200d\u200e\u200f\u061c\u202b\u202c\u202e\u2066\u2067\u2068\u2069\n"
)


def around_the_names(language, names):
    shown = get_display(brief(VIEW, language=language, names=names))
    return [letter for letter in shown if letter in "Scorend1234,ניקודסף"]


@pytest.mark.parametrize("language", SPEAKERS)
@given(st.text(TRICKY, max_size=8), st.text(TRICKY, max_size=8))
@example("ת", "ב")
@example("x", "y")
@example(f"{END}\u202eת", "\u200f")
def test_no_name_reorders_the_sentence_around_it(language, one, other):
    speaker = SPEAKERS[language]
    assert around_the_names(speaker, (one, other)) == around_the_names(speaker, ("", ""))


def test_a_name_is_isolated_only_where_it_must_be():
    assert describe(Passed(A), names=("Ann", DAVID)) == "Ann passes."
    assert describe(Passed(A), names=(SARAH, "Bo")) == f"{START}{SARAH}{END} passes."


@pytest.mark.parametrize("name", ["Ann", SARAH])
@pytest.mark.parametrize("word", ["עובר", "passes"])
def test_the_isolates_of_a_language_file_stay(name, word):
    language = read_language(f'events.passed = "{START}{{name}}{END} {word}"')
    assert describe(Passed(A), language=language, names=(name, "")) == f"{START}{name}{END} {word}"


def test_a_sentence_that_is_left_in_english_keeps_its_order():
    shown = get_display(describe(Passed(A), language=HEBREW), base_dir="R")
    assert "".join(filter(str.isascii, shown)) == "A passes."


def test_a_text_ends_just_the_isolates_that_it_starts():
    language = read_language(f'events.passed = "a{END}b\u2067c\u202e"')
    assert describe(Passed(A), language=language) == f"{START}a{END}b\u2067c\ufffd{END}"


def test_a_word_is_read_with_and_without_marks_of_direction():
    language = read_language('cards.king = "\u2067מלך\u2069"')
    for typed in "מלך 7 older", "\u200fמל\u200fך 7 older", describe("K7", language=language) + " o":
        assert str(parse_action(typed, language=language)) == "K7:older"


@pytest.mark.parametrize(("line", "direction"), [("", "ltr"), ('direction = " RTL"', "rtl")])
def test_pictures_and_pages_follow_the_languages_direction(line, direction, tmp_path):
    (file := tmp_path / "language.toml").write_text(line)
    language = read_language(line)
    write_game(Game.new().forfeit(A), tmp_path / "game")
    command("review", tmp_path / "game", "--language", file, "--html", tmp_path / "page")
    assert language.direction == direction
    assert ElementTree.fromstring(svg.table(VIEW, language=language)).get("direction") == direction
    assert f'dir="{direction}"' in (tmp_path / "page").read_text("utf-8")


@pytest.mark.parametrize("language", ["en", HEBREW])
def test_a_name_that_is_cut_or_wrapped_in_a_picture_stays_isolated(language):
    game = play_game((random_bot, random_bot), seed=7).at(2)
    voice = {"language": language, "names": [f"{SARAH} " * 15] * 2}
    for picture in svg.table(game.view(A), **voice), svg.verdict(game.events(A), **voice):
        for line in ElementTree.fromstring(picture).iterfind(".//{*}text"):
            text = line.text or ""
            assert text.count(START) + text.count("\u2066") + text.count("\u2067") == text.count(
                END
            )


def test_a_terminal_that_lacks_the_isolates_prints_nothing_for_them(tmp_path):
    (file := tmp_path / "language.toml").write_text(f'events.dealt = "<{START}a{END}>"', "utf-8")
    assert "<a>" in command("demo --language", file, env={"PYTHONIOENCODING": "cp1252"}).stdout
