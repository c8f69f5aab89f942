"""Language files, and saying "you"."""

import json
import pickle
import re
import tomllib
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given

import nostra
from nostra import Game, ParseError, svg, testing
from nostra.bots import play_game, random_bot
from nostra.text import brief, describe, language_source, parse_action, read_language, recap, render

from ..support import ROOT, A, B, command

SOURCES = {"en": language_source(), "de": language_source("de")}
SOURCES["fr"] = (ROOT / "examples/french.toml").read_text("utf-8")
PLACEHOLDER = r"\{\w+\}"


def entries(source):
    document = tomllib.loads(source)
    del document["code"], document["direction"]
    return {f"{name}.{key}": text for name in document for key, text in document[name].items()}


def made_up():
    """English, with no Latin letter left."""
    runes = {code: 0x4E00 + code for code in range(65, 123) if chr(code).isalpha()}
    lines = []
    for key, text in entries(SOURCES["en"]).items():
        if isinstance(text, str):
            parts = re.split(f"({PLACEHOLDER})", text)
            text = "".join(part if n % 2 else part.translate(runes) for n, part in enumerate(parts))
            lines.append(f"{key} = {json.dumps(text)}")
    return "\n".join(lines)


@pytest.mark.parametrize("code", SOURCES)
def test_each_language_is_whole_and_reads_what_it_says(code):
    english, texts, language = (
        entries(SOURCES["en"]),
        entries(SOURCES[code]),
        read_language(SOURCES[code]),
    )
    assert language.code == code
    assert list(texts) == list(english)
    for key, text in texts.items():
        blanks = set(re.findall(PLACEHOLDER, str(text)))
        assert blanks == set(re.findall(PLACEHOLDER, str(english[key]))), key
        if "{name}" in blanks:
            assert "{name}" not in texts[f"{key}_you"]
    help = texts["command.rules"].splitlines()
    assert len(help) <= 22
    assert max(map(len, help)) < 80
    for action in nostra.ACTIONS:
        assert parse_action(describe(action, language=language), language=language) == action
    assert {pickle.loads(pickle.dumps(language))} == {read_language(SOURCES[code])}


@pytest.mark.parametrize(
    ("code", "spoken", "ages"),
    [
        ("en", "King {} older.", "one two three four five six seven eight nine ten eleven twelve"),
        ("de", "König {}, älter", "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf"),
        ("fr", "Roi {} aîné", "un deux trois quatre cinq six sept huit neuf dix onze douze"),
    ],
)
def test_each_age_is_read_as_dictation_writes_it(code, spoken, ages):
    language = read_language(SOURCES[code])
    for spelling in str.lower, str.upper:
        said = [spoken.format(spelling(age)) for age in ages.split()]
        actions = [str(parse_action(each, language=language)) for each in said]
        assert actions == [f"K{age}:older" for age in range(1, 13)]


@pytest.mark.parametrize(
    "age", ["thirteen", "seventeen", "sixty", "twenty-one", "one two", "achtzehn", "seven 7"]
)
def test_a_longer_number_is_not_mistaken_for_an_age(age):
    with pytest.raises(ParseError):
        parse_action(f"King {age} older")


def test_a_languages_own_word_comes_before_an_english_age():
    language = read_language('typed.older = ["ten"]')
    assert str(parse_action("King seven ten", language=language)) == "K7:older"


MADE_UP = read_language(made_up())


@given(testing.games(finished=True))
def test_no_text_bypasses_the_file(game):
    for you in None, A, B:
        voice = {"language": MADE_UP, "names": ("甲", "乙"), "you": you}
        words = [*nostra.Phase, *nostra.Verdict, *nostra.Claim, *nostra.Reason, "K7"]
        said = [describe(thing, **voice) for thing in (*game.events(A), game.rules, *words)]
        middle = game.at(game.step // 2)
        pictures = [svg.card(None, language=MADE_UP)]
        for view in middle.view(A), nostra.open_view(middle.state), game.view(None):
            said += render(view, **voice), brief(view, **voice)
            pictures.append(svg.table(view, **voice))
        if any(isinstance(event, nostra.RoundEnded) for event in middle.events(A)):
            pictures.append(svg.verdict(middle.events(A), **voice))
            said.append(recap(middle.events(A), **voice))
        said += [
            text for picture in pictures for text in ElementTree.fromstring(picture).itertext()
        ]
        assert re.findall("[A-Za-z]+", " ".join(said)) == []


def test_no_text_of_the_command_bypasses_the_file(tmp_path):
    (file := tmp_path / "made up.toml").write_text(made_up(), "utf-8")
    run = command(
        "play --seed 7 --rule clamp_ages=true --language",
        file,
        typed="?\n99\n€\n7k\n" + "1\n" * 200,
    )
    assert run.returncode == 0
    assert re.findall("[A-Za-z]+", run.stdout) == ["k"]


@given(testing.games(finished=True))
def test_the_player_who_is_addressed_is_never_named(game):
    for language in "en", "de":
        voice = {"language": language, "names": ("Ann", "Bo"), "you": B}
        said = [describe(event, **voice) for event in game.events(B)]
        assert "Bo" not in re.findall(
            r"\w+", " ".join([*said, render(game.at(0).view(B), **voice)])
        )


def test_a_result_addresses_the_player_who_reads_it():
    result = Game.new().forfeit(A).result
    assert describe(result, you=B) == "A forfeits. You win the game."
    assert describe(result, you=0, language="de") == "Du gibst auf. B gewinnt das Spiel."


@pytest.mark.parametrize("tag", ["de-DE", "de_AT", "DE", "de_CH.UTF-8"])
def test_a_tag_finds_its_language(tag):
    assert describe("older", language=tag) == "älter"


def test_rules_are_told_where_they_differ():
    assert describe(nostra.STANDARD) == "The standard rules."
    assert describe(nostra.Rules(hand_size=2, clamp_ages=True)).endswith("ages. Hand size: 2.")
    assert {f"rules.{name}" for name in attrs.fields_dict(nostra.Rules)} < set(
        entries(SOURCES["en"])
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('events.passd = "x"', "unknown key 'events.passd'; did you mean 'events.passed'"),
        (
            'events.passed = "{nom}"',
            r"events.passed: unknown placeholder '\{nom\}'; it takes \{name\}",
        ),
        *(
            (f'events.passed = "{{{p}}}"', "events.passed: unknown")
            for p in ("name.a", "name[0]", "name!r", "name:>9", "", "0")
        ),
        ('events.passed = "{"', "events.passed: a brace"),
        ("events.passed = 1", "events.passed: expected a text"),
        ("events.passed.x = 1", "events.passed: expected a text"),
        ('typed.older = "m"', "typed.older: expected a list"),
        ('typed.ages = ["uno"]', "typed.ages: expected one word for each age from 1 to 12, not 1"),
        (
            f"typed.ages = {list('abcdefghijla')}",
            r"typed.ages \(age 12\): 'a' already stands for typed.ages \(age 1\)",
        ),
        (f"typed.ages = {list('abcdefghijlm')}\ntyped.older = ['m']", "'m' already stands for"),
        ('typed.older = ["1"]', "typed.older: a word"),
        (
            'typed.older = ["M"]\ntyped.younger = ["m"]',
            "typed.younger: 'm' already stands for typed.older",
        ),
        ('actions.older = "mayor"\ntyped.younger = ["mayor"]', "actions.older: 'mayor' already"),
        ('short.noble = "R"\nshort.king = "r"', "short.king: 'r' already stands for short.noble"),
        ("events.passed = ", "not TOML"),
        ('direction = "up"', "direction: expected ltr or rtl, not 'up'"),
        *((f'code = "{code}"', "code: expected a language tag") for code in ("not a tag <b>", "")),
        (
            'cards.brother = "{robe}{robe}{robe}{robe}"',
            r"cards.brother: \{robe\} may appear at most 3 times",
        ),
        pytest.param("a = " + "[" * 9999, "nested too deeply", id="deep"),
        pytest.param("a." * 9999 + "a = 1", "more than 100 dots", id="dotted"),
        pytest.param("#" * 200_001, "longer than", id="long"),
        ('cards.king = "é"'.encode("cp1252"), "byte 14: not utf-8"),
    ],
)
def test_a_bad_file_names_its_fault(source, message):
    with pytest.raises(ParseError, match=message):
        read_language(source)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_reads_as_windows_saves_it(encoding):
    saved = SOURCES["fr"].replace("\n", "\r\n").encode(encoding)
    assert read_language(saved) == read_language(SOURCES["fr"])


def test_a_languages_texts_stay_text_and_the_rest_is_english():
    language = read_language('cards.king = "<b>&\\u001b[2J\\n"')
    assert describe("K7", language=language) == "<b>&\ufffd[2J  7"
    assert describe("N7", language=language) == "Noble 7"
    assert ElementTree.fromstring(svg.card("K7", language=language)).find(".//{*}b") is None


def test_a_languages_own_shortcut_comes_first():
    french = read_language(SOURCES["fr"])
    typed = ["R7 a", "aine 7R", "K7 older", "r7a?"]
    assert {str(parse_action(text, language=french)) for text in typed} == {"K7:older"}


def test_no_text_of_a_hint_or_a_review_bypasses_the_file(tmp_path):
    (file := tmp_path / "made up.toml").write_text(made_up(), "utf-8")
    game, page = tmp_path / "game", tmp_path / "page"
    told = command(
        "play --seed 7 --language", file, "--save", game, typed="hint\n" + "1\n" * 9
    ).stdout
    told += command("review --open --language", file, game, "--html", page).stdout
    told += re.sub(
        "<style>.*</style>|<[^>]*>|&\\w+;|&#x27;", " ", page.read_text("utf-8"), flags=re.S
    )
    assert set(re.findall("[A-Za-z]+", told)) == {"A"}  # The person has no other name.


def test_two_equal_labels_keep_both_rows():
    language = read_language('table.hand = "Cartes"\ntable.specials = "Cartes"')
    assert "N1 K4 K5" in render(Game.new(seed=7).view(A), language=language)


def test_our_own_code_is_never_taken_for_a_file_nor_a_missing_file_for_a_tag(tmp_path):
    (tmp_path / "de").write_text("no language")
    assert "Startwert" in command("demo --language de", cwd=tmp_path).stdout
    assert "is not en, de or the name of a file" in command("demo --language de_mine.toml").stderr


def test_a_file_comes_before_a_tag_of_its_name(tmp_path):
    assert "Startwert" in command("demo --language de-formal", cwd=tmp_path).stdout
    (tmp_path / "de-formal").write_text('command.seed = "Ihr Wert: {seed}"')
    assert "Ihr Wert" in command("demo --language de-formal", cwd=tmp_path).stdout


@pytest.mark.parametrize(("code", "tag"), [("zh-Hant-TW", "zh-Hant-TW"), (" pt_BR", "pt-BR")])
def test_a_code_is_a_tag(code, tag):
    assert read_language(f'code = "{code}"').code == tag


@pytest.mark.parametrize(
    ("word", "spellings"),
    [
        ("młodszy", "MŁODSZY mlodszy MLODSZY"),
        ("yaşlı", "YAŞLI yasli Yaşlı YASLI"),  # noqa: RUF001
        ("İhtiyar", "ihtiyar İHTİYAR IHTIYAR"),
        ("küçük", "KÜÇÜK kucuk kuecuek"),
        ("küçüğı", "KÜÇÜĞI kucugi"),  # noqa: RUF001
        ("større", "STØRRE storre"),
        ("ældre", "ÆLDRE aeldre"),
        ("mlađi", "MLAĐI mladi"),
        ("âgé", "age agé ÂGÉ"),
    ],
)
@pytest.mark.parametrize("line", ['typed.younger = ["{}"]', 'actions.younger = "{}"'])
def test_a_word_is_read_in_capitals_and_without_accents(line, word, spellings):
    language = read_language(line.format(word))
    for typed in word, *spellings.split():
        assert str(parse_action(f"K7 {typed}", language=language)) == "K7:younger", typed


def test_two_words_that_differ_only_by_a_mark_keep_their_meanings():
    language = read_language('typed.older = ["ł", "łø"]\ntyped.younger = ["l", "lø"]')
    assert str(parse_action("K7 Ł", language=language)) == "K7:older"
    assert str(parse_action("K7 L", language=language)) == "K7:younger"
    language = read_language('typed.older = ["łø"]\ntyped.younger = ["lø"]')
    with pytest.raises(ParseError):
        parse_action("K7 lo", language=language)


def wordiest(keys):
    """Those texts at their longest, with each placeholder as often as it may stand."""
    for key, text in entries(SOURCES["en"]).items():
        if isinstance(text, str):
            blanks = "".join(set(re.findall(PLACEHOLDER, text))) * 3
            filler = key.ljust(4000 - len(blanks), "x") if key.startswith(keys) else key
            yield f'{key} = "{blanks}{filler}"'


def test_no_language_makes_a_sentence_of_500000_characters():
    shares = "events.one_right", "events.both_", "events.is_older", "events.scores"
    language = read_language("\n".join(wordiest(("cards.", "actions.", "results.", *shares))))
    game = play_game((random_bot, random_bot), seed=7)
    things = *game.open_events(), *nostra.ACTIONS
    lengths = [len(describe(each, language=language, names=["n" * 999] * 2)) for each in things]
    assert 300_000 < max(lengths) < 500_000
    assert parse_action("K7 older", language=language) == nostra.parse_move("K7:older")
