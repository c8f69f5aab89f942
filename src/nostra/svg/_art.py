"""This module fits a user's own card art into the box of a card."""

import re
from xml.etree import ElementTree

from .._values.checks import instance
from .._values.errors import InvalidValueError
from ._markup import HEIGHT, WIDTH, tag

# The custom SVG art for one card may have at most this many characters. We limit it because a
# picture of the table contains about thirty copies of the art for a card's back.
MAX_LENGTH = 500_000
MAX_DEPTH = 100

_SVG, _XLINK = "{http://www.w3.org/2000/svg}", "http://www.w3.org/1999/xlink"
_OF_A_DOCUMENT = {"x", "y", "width", "height", "viewBox", "preserveAspectRatio", "version"}
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "mm": 96 / 25.4, "cm": 96 / 2.54}


def fitted(art: str) -> str:
    """Return the art as plain shapes that fit a card.

    A whole `svg` element is unwrapped and scaled, since not every renderer can draw one `svg`
    inside another.
    """
    _check_length(instance("what art gives", art, str))
    markup = art.lstrip("\ufeff \t\r\n")
    links = {"xmlns:xlink": _XLINK} if "xlink" in markup else {}
    if "<svg" not in markup:
        _parsed(tag("g", markup, **links))
        return tag("g", markup, **links) if links else markup
    root = _parsed(markup)
    try:
        x, y, width, height = _box(root)
        move = f"scale({WIDTH / width:.5g} {HEIGHT / height:.5g}) translate({0 - x:g} {0 - y:g})"
    except (ValueError, ZeroDivisionError) as error:
        raise InvalidValueError(
            f"the art for a card must be well-formed SVG with a size: {error}"
        ) from None
    for element in root.iter():
        element.tag = element.tag.removeprefix(_SVG)
        element.attrib = {k.replace(f"{{{_XLINK}}}", "xlink:"): v for k, v in element.items()}
    root.tag, root.attrib = "g", {k: v for k, v in root.items() if k not in _OF_A_DOCUMENT}
    shapes = ElementTree.tostring(root, "unicode")
    # We check the length again, because parsing has expanded any XML entities.
    _check_length(shapes)
    return tag("g", shapes, transform=move, **links)


def _check_length(markup: str) -> None:
    if len(markup) > MAX_LENGTH:
        raise InvalidValueError(
            f"the art for a card may have at most {MAX_LENGTH} characters, not {len(markup)}"
        )


def _parsed(markup: str) -> ElementTree.Element:
    try:
        root = ElementTree.fromstring(markup)
    except (ElementTree.ParseError, ValueError) as error:
        raise InvalidValueError(f"the art for a card must be well-formed SVG: {error}") from None
    level = list(root)
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise InvalidValueError(
            f"the art for a card may nest its elements at most {MAX_DEPTH} deep"
        )
    return root


def _box(root: ElementTree.Element) -> list[float]:
    if box := root.get("viewBox"):
        return [float(number) for number in box.replace(",", " ").split()]
    return [0, 0, _length(root.get("width", ""), WIDTH), _length(root.get("height", ""), HEIGHT)]


def _length(text: str, otherwise: float) -> float:
    found = re.fullmatch(f"([-+.0-9eE]+)({'|'.join(_PIXELS)})", text.strip())
    return float(found[1]) * _PIXELS[found[2]] if found else otherwise
