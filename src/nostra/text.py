"""This module describes the game in words, and reads the moves that people type.

An argument ``language`` is ``"en"``, ``"de"``, a tag such as ``"de-AT"``, or a :class:`Language`. A
player's name is always printed as plain text on one line: control characters are replaced with
U+FFFD, and a very long name is shortened. See :doc:`../how-to/languages` for names that are written
from right to left.

The wording may change between releases, so do not parse it.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import SupportsIndex

from ._values.advice import Advice
from ._values.cards import Card
from ._values.checks import shown, wrong_type
from ._values.enums import Claim, Phase, Reason, Special, Verdict
from ._values.errors import InvalidValueError, PadError, ParseError
from ._values.events import Event
from ._values.moves import Action
from ._values.result import Result
from ._values.rules import Rules
from ._values.views import OpenView, View
from ._words.advice import percent, tell_advice
from ._words.aloud import Aloud, tell_round, tell_scene
from ._words.language import Language, language_source, read_language
from ._words.lines import as_lines
from ._words.narration import tell, tell_action, tell_result, tell_rules
from ._words.rounds import last_round
from ._words.ruling import tell_refusal
from ._words.scene import scene_of
from ._words.typed import parse_action
from ._words.voice import Voice

__all__ = [
    "Language",
    "brief",
    "describe",
    "language_source",
    "parse_action",
    "percent",
    "read_language",
    "recap",
    "render",
]

_SECTIONS = {
    "cards": Special,
    "reasons": Reason,
    "actions": Claim,
    "phases": Phase,
    "verdicts": Verdict,
}
_KEYS = {str(word): f"{section}.{word}" for section, kind in _SECTIONS.items() for word in kind}
_THINGS = (
    "an event, action, card, special, result, reason, claim, phase, verdict, advice, "
    "PadError or rules"
)


def describe(
    thing: Event | Action | Card | Result | Rules | Advice | PadError | str,
    *,
    language: Language | str = "en",
    names: Iterable[str] = ("A", "B"),
    you: SupportsIndex | None = None,
) -> str:
    """Describe an event, an action or another value of the game in one line.

    :param thing: an event, action or result; a card or its token; a ``Special``, ``Claim``,
        ``Phase``, ``Verdict`` or ``Reason``; an :class:`~nostra.bots.Advice`; a ``PadError``; or a
        set of rules. For rules, the line lists those that differ from the standard game.
    :param language: the language to say it in.
    :param names: the names of A and B.
    :param you: the player to address as "you".
    :return: plain text.
    :raises InvalidValueError: if a string names none of these things, or the language is unknown.

    >>> describe(Passed(Player.A), language="de", you=Player.A)
    'Du passt.'
    """
    say = Voice(language, names, you)
    if isinstance(thing, str):
        if thing in _KEYS:
            return say(_KEYS[thing])
        with suppress(ParseError):
            return say.card(Card.parse(thing))
        raise InvalidValueError(f"thing must be {_THINGS}, not {shown(thing)}")
    if isinstance(thing, Event):
        return tell(thing, say)
    if isinstance(thing, Action):
        return tell_action(thing, say)
    if isinstance(thing, Card):
        return say.card(thing)
    if isinstance(thing, Result):
        return tell_result(thing, say)
    if isinstance(thing, Rules):
        return tell_rules(thing, say)
    if isinstance(thing, Advice):
        return tell_advice(thing, say)
    if isinstance(thing, PadError):
        return tell_refusal(thing, say)
    raise wrong_type("thing", _THINGS, thing)


def render(
    view: View | OpenView,
    *,
    language: Language | str = "en",
    names: Iterable[str] = ("A", "B"),
    you: SupportsIndex | None = None,
) -> str:
    """Lay out the table as plain text for a terminal, with the viewer's own side last.

    :param view: a view, or an open view to show every card.
    :param language: the language of the labels.
    :param names: the names of A and B.
    :param you: the player to address as "you".
    :return: a few lines, with no line break at the end.
    :raises InvalidValueError: for an unknown language.
    """
    say = Voice(language, names, you)
    return "\n".join(as_lines(scene_of(view), say))


def brief(
    view: View | OpenView,
    *,
    language: Language | str = "en",
    names: Iterable[str] = ("A", "B"),
    you: SupportsIndex | None = None,
) -> str:
    """Describe the current situation in a few sentences, for a chat, a voice or a screen reader.

    Unlike :func:`render`, this uses no tokens and no layout.

    :param view: a view, or an open view to describe both hands.
    :param language: the language to say it in.
    :param names: the names of A and B.
    :param you: the player to address as "you".
    :return: one line of text. If it is the viewer's turn, the line ends by saying what they can do.
    :raises InvalidValueError: for an unknown language.

    >>> print(brief(Game.new(seed=7).view(None), names=("Ann", "Bo")))
    Round 1. Score: Ann 0, Bo 0. 24 brothers are still to be won. Ann leads.
    """
    return " ".join(tell_scene(scene_of(view), Aloud(language, names, you)))


def recap(
    events: Iterable[Event],
    *,
    language: Language | str = "en",
    names: Iterable[str] = ("A", "B"),
    you: SupportsIndex | None = None,
) -> str:
    """Describe a finished round in a few sentences.

    To draw the same round as a picture, use :func:`nostra.svg.verdict`.

    :param events: the events of any viewer. If they cover several rounds, the last finished round
        is described.
    :param language: the language to say it in.
    :param names: the names of A and B.
    :param you: the player to address as "you".
    :return: one line of text, which holds no secret.
    :raises InvalidValueError: if no round ends among the events.
    """
    return " ".join(tell_round(last_round(events), Aloud(language, names, you)))
