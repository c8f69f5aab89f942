"""Pictures in the renderers that front ends use."""

import io
from functools import partial

import attrs
import numpy as np
import pytest
from matplotlib.image import imread

from nostra import STANDARD, Claim, Game, Play, svg
from nostra.text import read_language

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:pkg_resources", "ignore:Deprecated call to `pkg_resources"),
]
VIEW = Game.new(seed=7).view(0)
NAME_CORNER = np.s_[50:80, 20:200]


def imported(name):
    return pytest.importorskip(name, reason='needs pip install ".[renderers]"')


def with_pygame(picture):
    pygame = imported("pygame")
    surface = pygame.image.load(io.BytesIO(picture.encode()), "picture.svg")
    return pygame.surfarray.array3d(surface).swapaxes(0, 1) / 255


def with_resvg(picture):
    png = imported("resvg_py").svg_to_bytes(svg_string=picture)
    return imread(io.BytesIO(bytes(png)))[..., :3]


def with_qt(picture):
    gui, qt_svg = imported("PySide6.QtGui"), imported("PySide6.QtSvg")
    _ = gui.QGuiApplication.instance() or gui.QGuiApplication(["", "-platform", "offscreen"])
    renderer = qt_svg.QSvgRenderer(picture.encode())
    image = gui.QImage(renderer.defaultSize(), gui.QImage.Format.Format_RGBX8888)
    image.fill(0)
    with gui.QPainter(image) as painter:
        renderer.render(painter)
    return np.array(image.bits()).reshape(image.height(), image.width(), 4)[..., :3] / 255


def with_chromium(page, direction, picture):
    page.set_content(f"<body dir={direction}>{picture}")
    return imread(io.BytesIO(page.locator("body > svg").screenshot()))[..., :3]


@pytest.fixture(params=["pygame", "resvg", "qt", "ltr", "rtl"])
def draw(request):
    if request.param in ("ltr", "rtl"):
        return partial(with_chromium, request.getfixturevalue("browser").new_page(), request.param)
    return globals()[f"with_{request.param}"]


def test_the_table_has_its_size_and_names_and_each_card_its_age_and_robe(draw):
    named, nameless = (draw(svg.table(VIEW, names=n)) for n in (("Mira", "Tomas"), ("", "")))
    assert named.shape == (610, 600, 3)
    # pygame draws no text.
    assert (abs(named - nameless)[NAME_CORNER].sum() > 100) == (draw is not with_pygame)
    corners = {draw(svg.card(card))[5:50, 4:34].round(1).tobytes() for card in STANDARD.deck}
    assert len(corners) == 24


def test_claims_scores_and_backs_show_with_no_text(draw):
    wordless = read_language('actions.claim = ""')
    led = [Game.new(seed=7).play(0, Play(VIEW.hand[0], claim)).view(1) for claim in Claim]
    scored = [
        attrs.evolve(VIEW, seats=[attrs.evolve(VIEW.seats[0], score=n)] * 2) for n in (68, 86)
    ]
    pairs = [[svg.table(view, language=wordless) for view in views] for views in (led, scored)]
    for one, other in *pairs, (svg.card(None), svg.special_back()):
        assert abs(draw(one) - draw(other)).sum() > 50


def test_in_hebrew_a_name_stands_at_the_right_of_its_side(draw):
    hebrew = read_language('direction = "rtl"')
    named, nameless = (draw(svg.table(VIEW, names=(n, n), language=hebrew)) for n in ("שרה", ""))
    (columns,) = abs(named - nameless)[50:80].sum(axis=(0, 2)).nonzero()
    assert (len(columns) > 20) == (draw is not with_pygame)
    assert all(500 < column < 578 for column in columns)


def test_a_chart_fills_the_field_up_to_the_chance(draw):
    low, high = draw(svg.chart([0.1, 0.1])), draw(svg.chart([0.9, 0.9]))
    assert low.shape == (200, 400, 3)
    assert (high - low)[60:90, 100:300, 0].min() > 0.1
