"""The commands for a game with real cards."""

import pytest

from nostra._cli import main


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status, (out, error) = main(list(map(str, arguments))), capsys.readouterr()
        return status, out + error

    return run


@pytest.mark.parametrize(
    "plays",
    [["K7 older", "N9 younger"], ["k7o", "jünger 9a"], ["King", "7", "older", "N9", "younger"]],
)
def test_judge_reads_plays_as_people_type_them(run, plays):
    assert run("judge", *plays) == (
        0,
        "R1  A plays King 7 and claims older.\n"
        "R1  B plays Noble 9 and claims younger.\n"
        "R9  B's brother is older, 9 to 7.\n"
        "V3  Both are wrong: A shuffles King 7 back, B Noble 9.\n"
        "E2  Points: A 0, B 0.\n",
    )


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("--special-b tausch --special-a pass", "R1 R1 R4 R8 R9 V1 E2"),
        ("--special-a plus --roll 2", "R1 R1 R4 R7 R10 V3 E2"),
        ("--special-a plus --roll 2 --rule dead_heat=printed_age", "R1 R1 R4 R7 R10 V3 E2"),
        ("--special-a plus --special-b swap --counts a --roll 3", "R1 R1 R4 R4 R5 R7 R9 V1 E2"),
        ("--special-a plus --special-b swap --counts b", "R1 R1 R4 R4 R5 R8 R9 V1 E2"),
    ],
)
def test_judge_cites_each_rule_that_it_uses(run, flags, rules):
    _, said = run("judge", "K7 older", "K9 younger", *flags.split())
    assert [line.split()[0] for line in said.splitlines()] == rules.split()
    assert said.startswith("R1  A plays King 7")


def test_judge_says_who_is_due_a_special_in_any_language(run):
    assert "V2  A zieht eine Sonderkarte" in run("judge", "K7 ä", "K9 ä", "--language", "de")[1]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("K7o N9o --special-a plus", "Plus needs a roll of the die. Add --roll"),
        ("K7o N9o --special-a plus --special-b swap", "Add --counts A or --counts B"),
        ("K7o N9o --special-a plus --roll 9", "not on the die"),
        ("K7o N9o --roll 2", "Leave out --roll"),
        ("K7o N9o --counts A", "Leave out --counts"),
        ("K7o K7y", "Only one player can have played King 7."),
        ("K7 N9o", "needs a claim"),
        ("K7o swap", "--special-b"),
        ("K7o N9o --special-a K1o", "is not a special"),
        ("K7o N9o --special-a foo", "plus, minus, swap or none"),
        ("K7 older N13 older", "the ages are 1 to 12"),
        ("K7o", "expected two plays"),
    ],
)
def test_judge_says_what_it_needs(run, arguments, advice):
    status, said = run("judge", *arguments.split())
    assert status == 2
    assert advice in said
    assert len(said.splitlines()) == 1


def test_print_writes_one_page_that_needs_nothing_else(run, tmp_path):
    file = tmp_path / "deck.html"
    run("print", file, "--language", "de", "--paper", "Letter", "--rule", "brothers=3")
    page = file.read_text("utf-8")
    assert page.count("data-card=") == 12
    assert all(part in page for part in ("size: letter", 'lang="de"', "Brüder je Gewand: 3."))
    assert not any(part in page for part in ("src=", "href=", "url(", "<script"))


@pytest.mark.parametrize(
    ("flags", "pages", "advice"),
    [([], 9, "double-sided, flip on the long edge"), (["--fronts-only"], 5, "single-sided")],
)
def test_print_names_the_printers_settings(run, tmp_path, flags, pages, advice):
    run("print", file := tmp_path / "deck.html", *flags)
    page = file.read_text("utf-8")
    assert page.count('mm" height=') == pages
    assert f"actual size (100%), no margins, {advice}." in page


def test_print_replaces_no_file_unasked(run, tmp_path):
    (file := tmp_path / "deck.html").write_text("mine")
    with pytest.raises(SystemExit, match="add --overwrite"):
        run("print", file)
    assert file.read_text() == "mine"
    assert run("print", file, "--overwrite")[0] == 0


def test_print_does_not_pass_a_page_off_as_a_pdf(run, tmp_path):
    with pytest.raises(SystemExit, match="let a browser print that to PDF"):
        run("print", tmp_path / "deck.PDF")
