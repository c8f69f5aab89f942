"""The deck to print, as markup and as the PDF that a browser makes of it."""

from collections import Counter
from statistics import mean
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nostra
from nostra import Card, Rules, Special, svg, testing
from nostra.text import read_language

from ..support import command

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
DOTS = 10  # To a millimetre.


def marked(sheets, name):
    found = (ElementTree.fromstring(sheet).iterfind(f".//*[@data-{name}]") for sheet in sheets)
    return [element.get(f"data-{name}") for each in found for element in each]


@given(testing.rules(), st.sampled_from(list(PAPERS)))
def test_every_card_of_the_rules_is_printed_once(rules, paper):
    sheets = svg.sheets(paper=paper, rules=rules)
    cards = *rules.deck, *nostra.initial_state(rules).special_pile
    assert Counter(marked(sheets, "card")) == Counter(map(str, cards))
    assert sorted(marked(sheets, "claim")) == ["older", "older", "younger", "younger"]
    for root in map(ElementTree.fromstring, sheets):
        assert [root.get("width"), root.get("height")] == [f"{side}mm" for side in PAPERS[paper]]


def cards_by_sheet(rules, kind):
    """The brothers or the specials on each sheet that has any."""
    every = {str(card): card for card in (*rules.deck, *Special)}
    sheets = (
        [every[token] for token in marked([each], "card")] for each in svg.sheets(rules=rules)
    )
    of_that_kind = ([card for card in cards if isinstance(card, kind)] for cards in sheets)
    return [cards for cards in of_that_kind if cards]


@pytest.mark.parametrize("brothers", range(1, 13))
def test_no_sheet_tells_a_brothers_age_or_robe(brothers):
    for cards in cards_by_sheet(Rules(brothers=brothers), Card):
        assert mean(card.age for card in cards) == (brothers + 1) / 2
        assert 2 * sum(card.robe == "king" for card in cards) == len(cards)


def test_each_sheet_of_the_standard_deck_has_young_middling_and_old_brothers():
    for cards in cards_by_sheet(Rules(), Card):
        assert {(card.age - 1) // 3 for card in cards} == {0, 1, 2, 3}


@pytest.mark.parametrize("counts", [(2, 2, 2), (3, 3, 3), (4, 1, 0), (4, 4, 1)])
def test_up_to_nine_specials_lie_on_one_sheet(counts):
    rules = Rules(plus_cards=counts[0], minus_cards=counts[1], swap_cards=counts[2])
    assert cards_by_sheet(rules, Special) == [list(nostra.initial_state(rules).special_pile)]


@pytest.mark.parametrize("counts", [(4, 4, 4), (4, 2, 4), (3, 4, 3), (4, 4, 3)])
def test_more_specials_are_shared_evenly_between_two_sheets(counts):
    rules = Rules(plus_cards=counts[0], minus_cards=counts[1], swap_cards=counts[2])
    one, other = cards_by_sheet(rules, Special)
    assert [abs(one.count(kind) - other.count(kind)) for kind in Special] == [n % 2 for n in counts]


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_summary_is_whole_and_has_the_house_rules(language):
    rules = Rules(brothers=5, hand_size=2, clamp_ages=True)
    *_, summary = svg.sheets(rules=rules, language=language)
    text = " ".join(ElementTree.fromstring(summary).itertext())
    assert "…" not in text
    assert " 30 " in text
    assert nostra.text.describe(rules, language=language) in text


def test_a_languages_words_stay_text_and_a_long_summary_still_fits():
    language = read_language(f'summary.about = "{"<b> & " * 600}"\nactions.older = "<i>"')
    *_, summary = map(ElementTree.fromstring, svg.sheets(language=language))
    (scaled,) = summary.findall("{*}g/{*}g")
    lowest = max(float(line.get("y")) for line in scaled.iterfind("{*}text"))
    assert lowest * float(scaled.get("transform")[6:-1]) <= 297 - 2 * 16


def test_other_paper_is_refused():
    with pytest.raises(nostra.InvalidValueError, match="paper must be 'a4' or 'letter', not 'a5'"):
        svg.sheets(paper="a5")


def test_the_fronts_alone_are_the_same_pages_without_the_backs():
    assert svg.sheets(fronts_only=True) == svg.sheets()[::2]


@pytest.mark.parametrize(
    ("offset", "error", "words"),
    [
        ((7.1, 0), nostra.InvalidValueError, "must be from -7 to 7, not '7.1'"),
        ((0, float("nan")), nostra.InvalidValueError, "must be from -7 to 7"),
        ((1, 2, 3), nostra.InvalidValueError, "back_offset must be a pair of numbers"),
        (2, TypeError, "back_offset must be a pair of numbers, not int"),
        (("1", "2"), TypeError, "must be a number, not str"),
    ],
)
def test_an_impossible_offset_is_refused(offset, error, words):
    with pytest.raises(error, match=words):
        svg.sheets(back_offset=offset)


def pages_printed(browser, file, *flags):
    """Print the deck to a PDF, and return each page in shades of grey."""
    import pypdfium2

    command("print", file, *flags)
    (page := browser.new_page()).goto(file.as_uri())
    pdf = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    drawn = [each.render(scale=DOTS * 25.4 / 72, grayscale=True).to_numpy() for each in pdf]
    pages = [np.squeeze(each).copy() for each in drawn]
    pdf.close()
    return pages


@pytest.fixture(params=PAPERS)
def printed(request, browser, tmp_path):
    """Give the paper's size, and the printed pages."""
    pages = pages_printed(browser, tmp_path / "deck.html", "--paper", request.param)
    return PAPERS[request.param], pages


def extent(is_inked):
    """Left, right, top and bottom, in millimetres."""
    rows, columns = is_inked.nonzero()
    return np.array([columns.min(), columns.max() + 1, rows.min(), rows.max() + 1]) / DOTS


@pytest.mark.slow
def test_a_browser_prints_nine_pages_of_true_size_within_the_margins(printed):
    (width, height), pages = printed
    assert len(pages) == 9
    for page in pages:
        assert np.array(page.shape) / DOTS == pytest.approx((height, width), abs=0.5)
        left, right, top, bottom = extent(page < 250)
        assert min(left, top, width - right, height - bottom) > 6.2
    # The first backs have no crop marks, and three cards in each row and column.
    left, right, top, bottom = extent(pages[1] < 250)
    assert ((right - left) / 3, (bottom - top) / 3) == pytest.approx((63, 88), abs=0.1)
    # The crop marks above the first faces are a card apart.
    (marks,) = (pages[0][round((top - 0.8) * DOTS)] < 128).nonzero()
    cuts = marks[np.diff(marks, prepend=0) > DOTS] / DOTS
    assert np.diff(cuts) == pytest.approx([63] * 3, abs=0.15)


@pytest.mark.slow
def test_an_offset_moves_the_backs_by_those_millimetres_and_nothing_else(browser, tmp_path):
    plain = pages_printed(browser, tmp_path / "plain.html")
    moved = pages_printed(browser, tmp_path / "moved.html", "--back-offset", "-2", "1.5")
    assert np.array_equal(plain[::2], moved[::2])
    for before, after in zip(plain[1::2], moved[1::2], strict=True):
        shift = extent(after < 250) - extent(before < 250)
        assert shift == pytest.approx([-2, -2, 1.5, 1.5], abs=0.15)


@pytest.mark.slow
def test_each_back_lies_behind_a_card_of_its_kind(printed):
    (width, height), pages = printed
    left, top = (width - 189) / 2, (height - 264) / 2
    kinds = [marked([sheet], "card") for sheet in svg.sheets()[:8:2]]
    for cards, backs in zip(kinds, pages[1::2], strict=True):
        turned_over = backs[:, : round(width * DOTS)][:, ::-1]
        for index, token in enumerate(cards):
            x, y = left + index % 3 * 63, top + index // 3 * 88
            back = turned_over[round(y * DOTS) :, round(x * DOTS) :][: 88 * DOTS, : 63 * DOTS]
            # A back's field is 3.15 mm from each edge. A brother's is dark, and a special's light.
            across, down = extent(back[300:400, 15:-15] < 215), extent(back[15:-15, 300:400] < 215)
            field = np.array([*across[:2], *down[2:]]) + 1.5
            assert field == pytest.approx([3.15, 59.85, 3.15, 84.85], abs=0.3)
            assert (np.median(back) < 100) == (token[0] in "NK")


@pytest.mark.slow
def test_in_black_and_white_each_brother_differs_in_the_corner_that_a_fan_shows(printed):
    (width, height), pages = printed
    left, top, corners = (width - 189) / 2, (height - 264) / 2, []
    for sheet, page in zip(svg.sheets()[:6:2], pages[:6:2], strict=True):
        for index, token in enumerate(marked([sheet], "card")):
            x, y = round((left + index % 3 * 63) * DOTS), round((top + index // 3 * 88) * DOTS)
            if token[0] in "NK":
                corners.append(page[y + 20 : y + 32 * DOTS, x + 20 : x + 20 * DOTS] < 128)
    # By at least five square millimetres.
    differences = [(one != other).sum() for n, one in enumerate(corners) for other in corners[:n]]
    assert min(differences) > 5 * DOTS**2
