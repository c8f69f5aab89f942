"""This module draws numbers, signs and dice as shapes, because some renderers have no fonts."""

from ._markup import box, dot, path, placed
from ._theme import Theme

# Each glyph is a path in a box that is 10 wide and 16 high, with the origin at its top left.
_GLYPHS = {
    "0": "M5 0C-1.5 0-1.5 16 5 16C11.5 16 11.5 0 5 0Z",
    "1": "M1.5 3.5L6 0V16",
    "2": "M.5 3.5C1.5-1.5 9.5-1 9.5 4C9.5 8 3 11.5 .5 16H10",
    "3": "M.8 2C4-2 12 1 8 6Q6.5 7.5 4.2 7.5C11.5 7.5 11 16 4.8 16Q1.8 16 .3 13.8",
    "4": "M7.5 16V0L0 11.5H10.5",
    "5": "M9 0H2L1.2 7.2C12 3 12.5 16 4.8 16Q1.8 16 .3 14",
    "6": "M8.5 1C1-3-3 16 5.2 16C11.5 16 11.5 6 5.2 6Q1.8 6 .6 9.5",
    "7": "M0 0H10L3.5 16",
    "8": "M5 7C-.5 7-.5 0 5 0C10.5 0 10.5 7 5 7C-1.4 7-1.4 16 5 16C11.4 16 11.4 7 5 7Z",
    "9": "M1.5 15C9 19 13 0 4.8 0C-1.5 0-1.5 10 4.8 10Q8.2 10 9.4 6.5",
    "-": "M1 8.5H9",
    "+": "M0 8.5H10M5 3.5V13.5",
    "=": "M0 5.5H10M0 11.5H10",
    "<": "M10 3L0 8.5L10 14",
    ">": "M0 3L10 8.5L0 14",
    "✓": "M-1 9L3.5 14L12 3",
    "✗": "M0 3L10 14M10 3L0 14",
}
_STEP = 14
# Each digit is the place of one pip in a 3 by 3 grid, numbered row by row from 0.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def figures(text: object, x: float, y: float, height: float, colour: str) -> str:
    """Draw a number or a sign, centred on the given point."""
    left = -width_of(text, 16) / 2
    pen = {"stroke_width": 3, "stroke_linecap": "round", "stroke_linejoin": "round"}
    glyphs = (
        placed(left + _STEP * index, -8, 1, path(_GLYPHS[glyph], "none", stroke=colour, **pen))
        for index, glyph in enumerate(str(text))
    )
    return placed(x, y, height / 16, *glyphs, data_figures=text)


def width_of(text: object, height: float) -> float:
    return (len(str(text)) * _STEP - 4) * height / 16


def die(pips: int, x: float, y: float, theme: Theme, *, marked: bool = False) -> str:
    places = (divmod(int(place), 3) for place in _PIPS[pips])
    dots = (dot(8 * column - 8, 8 * row - 8, 2.8, theme.ink) for row, column in places)
    cube = box(-15, -15, 30, 30, rx=6, fill=theme.gold if marked else theme.paper)
    return placed(x, y, 1, cube, *dots, data_pips=pips)
