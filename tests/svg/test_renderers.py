"""Pictures in the renderers that front ends use."""

import io
from functools import partial

import numpy as np
import pytest
from matplotlib.image import imread

from nostra import STANDARD, Game, svg

pytestmark = pytest.mark.slow
VIEW = Game.new(seed=7).view(0)
NAME_CORNER = np.s_[50:80, 20:200]


def imported(name):
    return pytest.importorskip(name, reason='needs pip install ".[renderers]"')


def with_pygame(picture):
    pygame = imported("pygame")
    surface = pygame.image.load(io.BytesIO(picture.encode()), "picture.svg")
    return pygame.surfarray.array3d(surface).swapaxes(0, 1) / 255


def with_resvg(picture):
    png = imported("resvg_py").svg_to_bytes(svg_string=picture, sans_serif_family="DejaVu Sans")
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


@pytest.mark.filterwarnings("ignore:pkg_resources", "ignore:Deprecated call to `pkg_resources")
def test_the_table_has_its_size_and_names_and_each_card_its_age_and_robe(draw):
    named, nameless = (draw(svg.table(VIEW, names=n)) for n in (("Mira", "Tomas"), ("", "")))
    assert named.shape == (610, 600, 3)
    # pygame draws no text.
    assert (abs(named - nameless)[NAME_CORNER].sum() > 100) == (draw is not with_pygame)
    corners = {draw(svg.card(card))[5:50, 4:34].round(1).tobytes() for card in STANDARD.deck}
    assert len(corners) == 24


@pytest.mark.filterwarnings("ignore:pkg_resources", "ignore:Deprecated call to `pkg_resources")
def test_a_chart_fills_the_field_up_to_the_chance(draw):
    low, high = draw(svg.chart([0.1, 0.1])), draw(svg.chart([0.9, 0.9]))
    assert low.shape == (200, 400, 3)
    assert (high - low)[60:90, 100:300, 0].min() > 0.1
