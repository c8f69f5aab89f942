"""The game in words.

Wherever a ``language`` is taken, it is ``"en"``, ``"de"``, a tag such as ``"de-AT"``, or a
:class:`Language`. Names are printed as plain text on one line: control characters become U+FFFD,
and a name is cut at 200 characters. Where a name or the language runs from right to left, the name
stands between U+2068 and U+2069. The wording may improve between releases, so do not parse it.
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
from ._words.advice import tell_advice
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
    """One line about a value of the game.

    :param thing: an event, action or result; a card or its token; a ``Special``, ``Claim``,
        ``Phase``, ``Verdict`` or ``Reason``; an :class:`~nostra.bots.Advice`, which is told with
        its basis; a ``PadError``; or rules, of which those that differ are told.
    :param language: the language to say it in.
    :param names: A's and B's.
    :param you: the player to address as "you".
    :return: plain text.
    :raises InvalidValueError: for a string that names none of those, or an unknown language.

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
    """The table as plain text, with the viewer's own side last.

    :param view: a view, or an open view to show every card.
    :param language: the language of the labels.
    :param names: A's and B's.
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
    """The situation in a few plain sentences, for a chat, a voice or a screen reader.

    :param view: a view, or an open view to tell both hands.
    :param language: the language to say it in.
    :param names: A's and B's.
    :param you: the player to address as "you".
    :return: one line with no token or layout. If the viewer is to act, it ends with their choice.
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
    """A finished round in a few plain sentences: the twin of :func:`nostra.svg.verdict`.

    :param events: any viewer's. Of several rounds, the last that is finished is told.
    :param language: the language to say it in.
    :param names: A's and B's.
    :param you: the player to address as "you".
    :return: one line with no token or layout. It holds no secret.
    :raises InvalidValueError: if no round ends among the events.
    """
    return " ".join(tell_round(last_round(events), Aloud(language, names, you)))
