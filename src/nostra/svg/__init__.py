"""Pictures of cards and of the table, as SVG text.

A picture brings its own background and a title for screen readers. It has no ids, style sheets,
scripts or outside fonts, so any number can stand inline in one page. The look may improve between
releases.
"""

from collections.abc import Iterable

from .._values.cards import Card
from .._values.checks import instance, member, wrong_type
from .._values.enums import Special
from .._values.views import View
from ..text._phrases import Voice
from . import _faces, _layout
from ._markup import document

__all__ = ["card", "table"]


def card(card_or_special_or_none: Card | Special | str | None, *, language: str = "en") -> str:
    """A brother, a special, or for ``None`` the back of a card. The picture is 100 by 140."""
    say, face = Voice(language), card_or_special_or_none
    if isinstance(face, str):
        face = member("a card that is given as a string", face, Special)
    elif face is not None and not isinstance(face, Card):
        raise wrong_type("the card", "a Card, a Special or None", face)
    size = _faces.WIDTH, _faces.HEIGHT
    return document(size, say, _faces.title(face, say), _faces.draw(face, say))


def table(view: View, *, language: str = "en", names: Iterable[str] = ("A", "B")) -> str:
    """The table as the viewer sees it, with their own side at the bottom.

    Names are escaped, and a long one is shortened to fit.
    """
    return _layout.draw(instance("view", view, View), Voice(language, names))
