"""Pictures of cards, the table, a round and a game's chances, and a deck to print, as SVG text.

A picture brings its own background and a title for screen readers. It has no ids, style sheets,
scripts or outside fonts, so any number can stand inline in one page. Each card that is face up has
``data-card`` with its token. Cards, claims, scores and dice are shapes, so they show where text
does not. The look may improve between releases.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import SupportsFloat, SupportsIndex

from .._values.cards import Card
from .._values.checks import between, instance, one_of, share, shown, wrong_type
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
from ._layout import Layout
from ._markup import HEIGHT, WIDTH, document
from ._round import Round
from ._sheets import PAPERS, draw_sheets
from ._theme import Theme

__all__ = ["Theme", "card", "chart", "sheets", "special_back", "table", "verdict"]

_OURS = Theme()


def card(
    card_or_special_or_none: Card | Special | str | None,
    *,
    language: Language | str = "en",
    theme: Theme | None = None,
) -> str:
    """One card.

    :param card_or_special_or_none: a brother, a special, the token of either, or ``None`` for the
        back of a brother.
    :param language: the language on its banner.
    :param theme: other colours or art than ours.
    :return: a picture of 100 by 140.
    :raises InvalidValueError: for a string that is no token.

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
    """The back of a special, which differs from a brother's.

    :param language: the language of its title.
    :param theme: other colours or art than ours. A back that its art gives serves for both.
    :return: a picture of 100 by 140.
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
    """The table as the viewer sees it, with their own side at the bottom.

    The cards of each :class:`~nostra.Spot` lie in one element, whose ``data-spot`` names it.

    :param view: a view, or an open view to show every card.
    :param language: the language of the labels.
    :param names: A's and B's. They are escaped, and a long one is shortened to fit.
    :param you: the player to address as "you".
    :param theme: other colours or art than ours.
    :return: a picture of 600 by 610, or taller for an open view.
    """
    paint = _painter(Voice(language, names, you), theme)
    return Layout(scene_of(view), paint).draw()


def verdict(
    events: Iterable[Event],
    *,
    language: Language | str = "en",
    names: Iterable[str] = ("A", "B"),
    you: SupportsIndex | None = None,
    theme: Theme | None = None,
) -> str:
    """A finished round: brothers, claims, specials, each roll, changed ages, and who got what.

    :param events: any viewer's. Of several rounds, the last that is finished is drawn.
    :param language: the language of the labels.
    :param names: A's and B's.
    :param you: the player to address as "you", who is on the right as in :func:`table`; else B is.
    :param theme: other colours or art than ours.
    :return: a picture 380 wide, and as high as the round needs.
    :raises InvalidValueError: if no round ends among the events.
    """
    paint = _painter(Voice(language, names, you), theme)
    return Round(last_round(events), paint).draw()


def chart(
    chances: Iterable[SupportsFloat],
    *,
    marks: Iterable[SupportsIndex] = (),
    language: Language | str = "en",
    names: Iterable[str] = ("A", "B"),
    you: SupportsIndex | None = None,
    theme: Theme | None = None,
) -> str:
    """A's chances over a game, as a line between A's name and B's.

    :param chances: one for each step, from 0 to 1, such as those of :func:`~nostra.bots.report`.
    :param marks: steps to point out. Each gets a dot with ``data-step``.
    :param language: the language of the labels.
    :param names: A's and B's.
    :param you: the player to address as "you".
    :param theme: other colours than ours.
    :return: a picture of 400 by 200.
    :raises InvalidValueError: for no chances, one outside 0 to 1, or a mark that is no step.

    >>> 'data-step="1"' in chart([0.5, 0.2, 1], marks=[1])
    True
    """
    paint = _painter(Voice(language, names, you), theme)
    for name, given in ("chances", chances), ("marks", marks):
        if not isinstance(given, Iterable):
            raise wrong_type(name, "a list of numbers", given)
    line = [share("each chance", chance) for chance in chances]
    if not line:
        raise InvalidValueError("a chart needs at least one chance")
    steps = {between("each mark", mark, 0, len(line) - 1) for mark in marks}
    return draw_chart(line, sorted(steps), paint)


def sheets(
    *,
    paper: str = "a4",
    rules: Rules = STANDARD,
    language: Language | str = "en",
    theme: Theme | None = None,
) -> tuple[str, ...]:
    """A deck to print, with cards of 63 by 88 mm. Nothing is within a quarter inch of the edge.

    Beside the brothers and specials, it has two claim cards for each player and one for the leader.

    :param paper: ``"a4"`` or ``"letter"``.
    :param rules: they say which cards there are, and go into the summary.
    :param language: the language on the cards and of the summary.
    :param theme: other colours or art than ours.
    :return: pages that are sized in millimetres. Each sheet of faces is followed by its backs, to
        be flipped on the long edge. The last page is a summary of the rules.
    :raises InvalidValueError: for other paper.

    >>> len(sheets())
    9
    """
    paint = _painter(Voice(language), theme)
    size = PAPERS.get(instance("paper", paper, str).strip().lower())
    if size is None:
        raise InvalidValueError(f"paper must be {one_of(PAPERS)}, not {shown(paper)}")
    return tuple(draw_sheets(size, instance("rules", rules, Rules), paint))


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
