"""Pictures are well-formed, self-contained and titled, and show what the view shows."""

import re
from collections import Counter
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import nostra
from nostra import STANDARD, Card, Game, Special, svg, testing
from nostra.text import describe

from ..support import VIEWERS, A, moves, puzzle

FACES = [*STANDARD.deck, *Special, None]
VIEW = Game.new(seed=7).view(A)
SHAPES = {"svg", "title", "desc", "g", "rect", "circle", "path", "text"}


def parsed(picture):
    root = ElementTree.fromstring(picture.encode())
    assert {
        element.tag.removeprefix("{http://www.w3.org/2000/svg}") for element in root.iter()
    } <= SHAPES
    assert not {"id", "style", "href"} & {key for element in root.iter() for key in element.attrib}
    assert root.get("role") == "img"
    assert bool(root.findtext("{*}title"))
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
    backs = svg.card(None, language=language), svg.special_back(language=language)
    face_down = [parsed(back).findtext("{*}title") for back in backs]
    assert Counter(title for title in titles if title not in face_down) == Counter(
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


def test_wrong_arguments_are_named():
    assert svg.card("swap") == svg.card(Special.SWAP)
    with pytest.raises(nostra.InvalidValueError, match="'plus', 'minus' or 'swap', not 'K13'"):
        svg.card("K13")
    assert svg.card("k7") == svg.card(Card(7, "king"))
    with pytest.raises(nostra.InvalidValueError, match="felt must be a colour"):
        svg.Theme(felt="url(x)")
    with pytest.raises(nostra.InvalidValueError, match="no round is finished"):
        svg.verdict(Game.new().events(A))
    with pytest.raises(nostra.InvalidValueError, match="well-formed"):
        svg.card(None, theme=svg.Theme(art=lambda card: "<g>"))
    with pytest.raises(TypeError, match="a Card, a Special or None, not int"):
        svg.card(7)
    with pytest.raises(TypeError, match="view must be a View, not State"):
        svg.table(nostra.initial_state())


def marked(picture, name):
    return [e.get(f"data-{name}") for e in parsed(picture).iterfind(f".//*[@data-{name}]")]


@given(testing.states(), st.sampled_from(VIEWERS))
def test_art_and_data_card_name_just_the_cards_that_are_face_up(state, viewer):
    view, asked = nostra.view_of(state, viewer), []
    picture = svg.table(view, theme=svg.Theme(art=asked.append))
    assert picture == svg.table(view)
    assert Counter(marked(picture, "card")) == Counter(str(face) for face in asked if face)
    seen = {*view.hand, *view.specials, *view.special_discard, None}
    assert set(asked) <= seen.union(*({*seat.won, seat.card, seat.special} for seat in view.seats))
    opened = marked(svg.table(nostra.open_view(state, viewer)), "card")
    dealt = set(state.rules.deck) - set(state.undealt)
    assert sorted(token for token in opened if token[0] in "NK") == sorted(map(str, dealt))


SPOTS = ["box", "special_pile", "special_discard"]
SPOTS += [f"{place}:{player}" for place in nostra.Place if place not in SPOTS for player in (0, 1)]


def at_each_spot(picture):
    spots = parsed(picture).findall(".//*[@data-spot]")
    assert sorted(spot.get("data-spot") for spot in spots) == sorted(SPOTS)
    return {spot.get("data-spot"): texts(spot, "title") for spot in spots}


@given(testing.states(), st.sampled_from(VIEWERS))
def test_each_spot_is_marked_once_and_holds_its_cards(state, viewer):
    lying = {"special_pile": state.special_pile}
    for player, seat in enumerate(state.seats):
        piles = {
            "table": [seat.card],
            "special_table": [seat.special],
            **attrs.asdict(seat, recurse=False),
        }
        lying |= {f"{place}:{player}": piles[place] for place in nostra.Place if place in piles}
    drawn = at_each_spot(svg.table(nostra.open_view(state, viewer)))
    for spot, cards in lying.items():
        face_up = [title for title in drawn[spot] if title != "Face-down card"]
        assert sorted(face_up) == sorted(describe(card) for card in cards if card)


def test_no_card_lies_on_top_of_an_open_draw_pile():
    drawn = at_each_spot(svg.table(nostra.open_view(puzzle())))
    assert drawn["draw_pile:0"] == ["Face-down card", "Noble 3"]


@pytest.mark.parametrize("you", VIEWERS)
def test_a_verdict_has_the_sides_of_the_table(you):
    root = parsed(svg.verdict(CONTEST, names=("Ann", "Bo"), you=you))
    at = {text.text: float(text.get("x")) for text in root.iterfind(".//{*}text")}
    left, right = {A: ("Bo", "You"), None: ("Ann", "Bo")}.get(you, ("Ann", "You"))
    assert at[left] < at[right]
    assert ("<" if you is A else ">") in marked(svg.verdict(CONTEST, you=you), "figures")


def test_a_special_that_lies_face_down_has_its_own_back():
    drawn = at_each_spot(svg.table(nostra.view_of(puzzle(("plus", "swap")), None)))
    assert drawn["specials:0"] == drawn["special_pile"] == ["Face-down special"]
    assert drawn["draw_pile:0"] == ["Face-down card"]


def test_a_back_that_art_gives_serves_for_a_special_too():
    theme = svg.Theme(art=lambda card: None if card else '<circle r="99"/>')
    assert '<circle r="99"/>' in svg.special_back(theme=theme)


def test_a_theme_names_every_colour():
    names = [name for name in attrs.fields_dict(svg.Theme) if name != "art"]
    theme = svg.Theme(**{name: f"#0000{number:02}" for number, name in enumerate(names)})
    pictures = [svg.card(face, theme=theme) for face in FACES]
    pictures += [svg.table(VIEW, theme=theme), svg.verdict(CONTEST, theme=theme)]
    assert set(re.findall(r"#\w{6}", "".join(pictures))) == {getattr(theme, name) for name in names}


@pytest.mark.parametrize(
    ("prolog", "size", "move"),
    [
        ('<?xml version="1.0"?>\n', 'viewBox="10 0 50 70"', "scale(2 2) translate(-10 0)"),
        ("<!-- a > b -->", 'viewBox="0,0,1e2,1.4e2"', "scale(1 1) translate(0 0)"),
        ('<!DOCTYPE svg [<!ENTITY a "b">]>', 'width="1in" height="100%"', "scale(1.0417 1)"),
    ],
)
def test_a_whole_document_of_art_is_fitted_without_nesting(prolog, size, move):
    art = f'{prolog}<svg xmlns="http://www.w3.org/2000/svg" {size} fill="red"><rect/></svg>'
    root = parsed(svg.card("K7", theme=svg.Theme(art=lambda card: art)))
    assert root.find("{*}g/{*}g").get("transform").startswith(move)
    assert root.find(".//{*}svg") is None
    assert root.find(".//{*}g[@fill='red']/{*}rect").attrib == {}


def test_art_may_link_an_image():
    picture = svg.card("K7", theme=svg.Theme(art=lambda card: '<image xlink:href="a.png"/>'))
    assert list(ElementTree.fromstring(picture).find(".//{*}image").attrib.values()) == ["a.png"]


CONTEST = Game.replay(
    moves("K2:older K3:older plus swap rolloff:6-2 roll:4"), start=puzzle(("plus", "swap"))
).events(None)


def test_a_verdict_shows_the_real_rolls_and_ages():
    picture = svg.verdict(CONTEST)
    assert marked(picture, "pips") == ["6", "2", "4"]
    assert marked(picture, "card") == ["K2", "plus", "K3", "swap", "K2", "K3"]
    assert "2 = 6 6 3 > ✓" in " ".join(marked(picture, "figures"))
    assert marked(svg.card("plus"), "pips") == []


@pytest.mark.parametrize("answer", ["swap", "pass"])
def test_a_verdict_is_the_same_if_its_events_start_after_the_reveal(answer):
    start = puzzle(("swap", ""))
    log = Game.replay(moves(f"K2:older K3:older {answer}"), start=start).events(None)
    reveal = list(map(type, log)).index(nostra.Revealed)
    assert marked(svg.verdict(log), "card")[0] == "K2"
    assert svg.verdict(log[reveal + 1 :]) == svg.verdict(log)


def drawn_with(art):
    return svg.card("K7", theme=svg.Theme(art=lambda _: art))


@pytest.mark.parametrize("form", ["{}", '<svg viewBox="0 0 100 140">{}</svg>'])
def test_art_may_nest_100_deep(form):
    assert drawn_with(form.format("<g>" * 100 + "</g>" * 100)).count("<g") > 100
    for depth in 101, 1100, 50_000:
        with pytest.raises(nostra.InvalidValueError, match="100 deep"):
            drawn_with(form.format("<g>" * depth + "</g>" * depth))


def test_art_may_have_500000_characters():
    assert len(drawn_with("<g/>" * 125_000)) > 500_000
    entity = f'<!DOCTYPE svg [<!ENTITY e "{"<g/>" * 1000}">]><svg>{"&e;" * 200}</svg>'
    for art in "<g/>" * 125_001, entity:
        with pytest.raises(nostra.InvalidValueError, match="500000 characters"):
            drawn_with(art)


def test_a_chart_runs_from_left_to_right_with_a_at_the_top():
    root = parsed(svg.chart([0.5, 1, 0], marks=[2, 1, 0], names=("<Ann>", "Ben")))
    dots = [(float(dot.get("cx")), float(dot.get("cy"))) for dot in root.iterfind("{*}circle")]
    (first, middle), (second, top), (third, bottom) = dots
    heights = {text.text: float(text.get("y")) for text in root.iterfind("{*}text")}
    assert second - first == third - second > 0
    assert middle - top == bottom - middle > 0
    assert heights["<Ann>"] < top < bottom < heights["Ben"]


def test_a_chart_marks_just_the_steps_that_it_is_given():
    root = parsed(svg.chart(iter([0.5, 0.2, 0.7, 1]), marks=iter([2])))
    assert [dot.get("data-step") for dot in root.iterfind("{*}circle")] == ["2"]


def test_a_chart_of_one_chance_follows_the_theme_and_the_language():
    picture = svg.chart([0.5], language="de", you=A, theme=svg.Theme(felt="#010203"))
    assert parsed(picture).findtext("{*}title").startswith("Deine Gewinnchance")
    assert "#010203" in picture


@pytest.mark.parametrize(
    ("chances", "marks", "error", "why"),
    [
        ([], [], nostra.InvalidValueError, "at least one probability"),
        ([50], [], nostra.InvalidValueError, "each chance must be from 0 to 1"),
        ([-0.1], [], nostra.InvalidValueError, "each chance must be from 0 to 1"),
        ([float("nan")], [], nostra.InvalidValueError, "each chance must be from 0 to 1"),
        (["0.5"], [], TypeError, "each chance must be a number"),
        (None, [], TypeError, "chances must be a list of numbers"),
        ([0.5], [1], nostra.InvalidValueError, "each mark must be from 0 to 0"),
    ],
)
def test_a_chart_refuses_what_it_cannot_draw(chances, marks, error, why):
    with pytest.raises(error, match=why):
        svg.chart(chances, marks=marks)
