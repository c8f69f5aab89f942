"""This module draws cards, the table, a round, a chart and a printable deck, all as SVG text.

Each picture has its own background, and a title for screen readers. It uses no ids, style sheets,
scripts or external fonts, so you can put any number of pictures inline in one page.

Each face-up card has its token, such as ``K7`` or ``plus``, in the attribute ``data-card``. The
look of the pictures may change between releases.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import SupportsFloat, SupportsIndex

from .._values.cards import Card
from .._values.checks import between, instance, items, one_of, real, share, shown, wrong_type
from .._values.enums import Special
from .._values.errors import InvalidValueError
from .._values.events import Event
from .._values.rules import STANDARD, Rules
from .._values.views import OpenView, View
from .._words.language import Language
from .._words.rounds import last_round
from .._words.scene import scene_of
from .._words.voice import Voice
from ._chart import draw_chart
from ._faces import Painter
from ._markup import HEIGHT, WIDTH, document
from ._sheets import MAX_OFFSET, PAPERS, draw_sheets
from ._table import TablePicture
from ._theme import Theme
from ._verdict import VerdictPicture

__all__ = ["Theme", "card", "chart", "sheets", "special_back", "table", "verdict"]

_OURS = Theme()


def card(
    card_or_special_or_none: Card | Special | str | None,
    *,
    language: Language | str = "en",
    theme: Theme | None = None,
) -> str:
    """Draw one card.

    :param card_or_special_or_none: a brother, a special, the token of either, or ``None`` for the
        back of a brother.
    :param language: the language of the word on the card.
    :param theme: your own colours or card art.
    :return: a picture of 100 by 140 units.
    :raises InvalidValueError: if a string is not the token of a card.

    >>> 'data-card="K7"' in card("K7")
    True
    """
    paint, face = _painter(Voice(language), theme), card_or_special_or_none
    if isinstance(face, str):
        face = _read(face)
    elif face is not None and not isinstance(face, Card):
        raise wrong_type("the card", "a Card, a Special or None", face)
    return document((WIDTH, HEIGHT), paint.say, paint.say.card(face), paint.face(face))


def special_back(*, language: Language | str = "en", theme: Theme | None = None) -> str:
    """Draw the back of a special, which differs from the back of a brother.

    :param language: the language of its title.
    :param theme: your own colours or card art. If your art has a back, it is used for both kinds of
        card.
    :return: a picture of 100 by 140 units.
    """
    paint = _painter(Voice(language), theme)
    title, back = paint.title(None, is_special=True), paint.face(None, is_special=True)
    return document((WIDTH, HEIGHT), paint.say, title, back)


def table(
    view: View | OpenView,
    *,
    language: Language | str = "en",
    names: Iterable[str] = ("A", "B"),
    you: SupportsIndex | None = None,
    theme: Theme | None = None,
) -> str:
    """Draw the table as a viewer sees it, with the viewer's own side at the bottom.

    The cards of each :class:`~nostra.Spot` are grouped in one element, whose attribute
    ``data-spot`` names that spot.

    :param view: a view, or an open view to show every card.
    :param language: the language of the labels.
    :param names: the names of A and B. They are escaped, and a long name is shortened to fit.
    :param you: the player to address as "you".
    :param theme: your own colours or card art.
    :return: a picture of 600 by 610 units. It is taller for an open view.
    """
    paint = _painter(Voice(language, names, you), theme)
    return TablePicture(scene_of(view), paint).draw()


def verdict(
    events: Iterable[Event],
    *,
    language: Language | str = "en",
    names: Iterable[str] = ("A", "B"),
    you: SupportsIndex | None = None,
    theme: Theme | None = None,
) -> str:
    """Draw a finished round, with its brothers, claims, specials, rolls and outcome.

    :param events: the events of any viewer. If they cover several rounds, the last finished round
        is drawn.
    :param language: the language of the labels.
    :param names: the names of A and B.
    :param you: the player to address as "you". That player is drawn on the right. By default, B is
        on the right.
    :param theme: your own colours or card art.
    :return: a picture that is 380 units wide, and as high as the round needs.
    :raises InvalidValueError: if no round ends among the events.
    """
    paint = _painter(Voice(language, names, you), theme)
    return VerdictPicture(last_round(events), paint).draw()


def chart(
    chances: Iterable[SupportsFloat],
    *,
    marks: Iterable[SupportsIndex] = (),
    language: Language | str = "en",
    names: Iterable[str] = ("A", "B"),
    you: SupportsIndex | None = None,
    theme: Theme | None = None,
) -> str:
    """Draw a line chart of A's win probability over the course of a game.

    :param chances: a probability from 0 to 1 for each step, such as the ``chances`` of a
        :func:`~nostra.bots.report`.
    :param marks: the steps to highlight. Each gets a dot with the attribute ``data-step``.
    :param language: the language of the labels.
    :param names: the names of A and B.
    :param you: the player to address as "you".
    :param theme: your own colours.
    :return: a picture of 400 by 200 units.
    :raises InvalidValueError: if there is no probability, if one lies outside 0 to 1, or if a mark
        is not one of the steps.

    >>> 'data-step="1"' in chart([0.5, 0.2, 1], marks=[1])
    True
    """
    paint = _painter(Voice(language, names, you), theme)
    for name, given in ("chances", chances), ("marks", marks):
        if not isinstance(given, Iterable):
            raise wrong_type(name, "a list of numbers", given)
    line = [share("each chance", chance) for chance in chances]
    if not line:
        raise InvalidValueError("chances must hold at least one probability")
    steps = {between("each mark", mark, 0, len(line) - 1) for mark in marks}
    return draw_chart(line, sorted(steps), paint)


def sheets(
    *,
    paper: str = "a4",
    rules: Rules = STANDARD,
    language: Language | str = "en",
    theme: Theme | None = None,
    fronts_only: bool = False,
    back_offset: Iterable[SupportsFloat] = (0, 0),
) -> tuple[str, ...]:
    """Draw the pages of a deck to print, with cards of 63 by 88 mm.

    Besides the brothers and specials, the deck has two claim cards for each player, and a card that
    marks the leader. Unless you move the backs, nothing is drawn within a quarter of an inch of the
    paper's edge.

    :param paper: ``"a4"`` or ``"letter"``.
    :param rules: the house rules. They decide which cards are printed. The last page also lists
        these rules.
    :param language: the language on the cards and of the summary.
    :param theme: your own colours or card art.
    :param fronts_only: whether to leave out the backs, for cards that go into opaque sleeves.
    :param back_offset: how many millimetres to move the backs to the right and down, as you look at
        them. Use this if your printer shifts them. Negative numbers move them left and up.
    :return: one picture for each page, sized in millimetres. Each page of fronts is followed by its
        backs, for double-sided printing that flips on the long edge. The last page is a summary of
        the rules.
    :raises InvalidValueError: for any other paper, or an offset beyond its :doc:`limit <limits>`.

    >>> len(sheets()), len(sheets(fronts_only=True))
    (9, 5)
    """
    paint = _painter(Voice(language), theme)
    size = PAPERS.get(instance("paper", paper, str).strip().lower())
    if size is None:
        raise InvalidValueError(f"paper must be {one_of(PAPERS)}, not {shown(paper)}")
    offset = [
        real("each back offset", each, -MAX_OFFSET, MAX_OFFSET)
        for each in items("back_offset", back_offset, "a pair of numbers")
    ]
    if len(offset) != 2:
        raise InvalidValueError("back_offset must be a pair of numbers, to the right and down")
    right, down = offset
    pages = draw_sheets(
        size,
        instance("rules", rules, Rules),
        paint,
        fronts_only=instance("fronts_only", fronts_only, bool),
        back_offset=(right, down),
    )
    return tuple(pages)


def _painter(say: Voice, theme: Theme | None) -> Painter:
    return Painter(say, _OURS if theme is None else instance("theme", theme, Theme))


def _read(token: str) -> Card | Special:
    with suppress(ValueError):
        return Special(token.strip().lower())
    with suppress(ValueError):
        return Card.parse(token)
    raise InvalidValueError(
        f"the card must be a token such as 'K7', 'plus', 'minus' or 'swap', not {shown(token)}"
    )
