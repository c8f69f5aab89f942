"""Pictures are well-formed, self-contained and titled, and show what the view shows."""

from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import nostra
from nostra import STANDARD, Card, Game, Special, svg, testing
from nostra.text import describe

from ..support import VIEWERS, A

FACES = [*STANDARD.deck, *Special, None]
VIEW = Game.new(seed=7).view(A)
SHAPES = {"svg", "title", "desc", "g", "rect", "circle", "path", "text"}


def parsed(picture):
    root = ElementTree.fromstring(picture.encode())
    assert {
        element.tag.removeprefix("{http://www.w3.org/2000/svg}") for element in root.iter()
    } <= SHAPES
    assert not {"id", "style", "href"} & {key for element in root.iter() for key in element.attrib}
    assert (root.get("role"), bool(root.findtext("{*}title"))) == ("img", True)
    return root


def texts(root, name):
    return [element.text for element in root.iterfind(f".//{{*}}{name}")]


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_card_has_its_own_picture_and_title(language):
    pictures = [svg.card(face, language=language) for face in FACES]
    titles = [parsed(picture).findtext("{*}title") for picture in pictures]
    assert titles[:-1] == [describe(face, language=language) for face in FACES[:-1]]
    assert len(set(titles)) == len(FACES)


def test_the_robes_differ_in_shape():
    noble, king = (
        {path.get("d") for path in parsed(svg.card(Card(7, robe))).iterfind(".//{*}path")}
        for robe in nostra.Robe
    )
    assert min(len(noble - king), len(king - noble)) > 3


@given(testing.states(), st.sampled_from(VIEWERS), st.sampled_from(["en", "de"]))
def test_the_table_shows_the_cards_of_the_view_and_no_others(state, viewer, language):
    view = nostra.view_of(state, viewer)
    face_up = [*view.hand, *view.specials, max(view.special_discard, default=None)]
    for seat in view.seats:
        face_up += [seat.card, seat.special, max(seat.won, default=None)]
    _, *titles = texts(parsed(svg.table(view, language=language)), "title")
    back = parsed(svg.card(None, language=language)).findtext("{*}title")
    assert Counter(title for title in titles if title != back) == Counter(
        describe(face, language=language) for face in face_up if face
    )


@given(st.text(st.characters(), max_size=300))
@example('</text><script>alert("&")</script>')
@example("\0\ud800\uffff]]>{a}")
def test_any_name_stays_text(name):
    plain = [element.tag for element in parsed(svg.table(VIEW)).iter()]
    assert [element.tag for element in parsed(svg.table(VIEW, names=(name, name))).iter()] == plain


def test_a_long_name_is_shortened_and_a_short_one_is_not():
    shown = texts(parsed(svg.table(VIEW, names=("W" * 10**6, "Anne & <Marie>"))), "text")
    assert "Anne & <Marie>" in shown
    assert "W" * 14 + "…" in shown


def test_jupyter_gets_pictures():
    assert VIEW._repr_svg_() == svg.table(VIEW)
    assert VIEW.hand[0]._repr_svg_() == svg.card(VIEW.hand[0])


def test_wrong_arguments_are_named():
    assert svg.card("swap") == svg.card(Special.SWAP)
    with pytest.raises(nostra.InvalidValueError, match="'plus', 'minus' or 'swap', not 'K7'"):
        svg.card("K7")
    with pytest.raises(TypeError, match="a Card, a Special or None, not int"):
        svg.card(7)
    with pytest.raises(TypeError, match="view must be a View, not State"):
        svg.table(nostra.initial_state())
