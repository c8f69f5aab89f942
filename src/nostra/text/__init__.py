"""The game in words, in English (``"en"``) and German (``"de"``).

Names are printed as plain text on one line: control characters become U+FFFD, and a name is cut
at 200 characters. The wording may improve between releases, so do not parse it.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from .._values.cards import MAX_AGE, Card
from .._values.checks import instance, shown, wrong_type
from .._values.enums import B, Claim, Player, Reason, Robe, Special
from .._values.errors import InvalidValueError, ParseError
from .._values.events import Event
from .._values.moves import Action, Pass, Play, PlaySpecial
from .._values.result import Result
from .._values.views import View
from . import _phrases as phrases
from ._narration import standing, tell, tell_result, tell_status
from ._phrases import Phrase, Voice

__all__ = ["describe", "parse_action", "render"]


def describe(
    thing: Event | Action | Card | Special | Result | Reason | str,
    *,
    language: str = "en",
    names: Iterable[str] = ("A", "B"),
) -> str:
    """One line about an event, action, card, special, result or reason."""
    say = Voice(language, names)
    expected = "an event, action, card, special, result or reason"
    match thing:
        case Play(card, claim):
            return f"{say.card(card)}: {say(phrases.CLAIMS[claim])}"
        case PlaySpecial(special):
            return say.card(special)
        case Pass():
            return say(phrases.PASS)
        case Card():
            return say.card(thing)
        case Result():
            return tell_result(thing, say)
        case str() if thing in phrases.SPECIALS:
            return say.card(Special(thing))
        case str() if thing in phrases.REASONS:
            return say(phrases.REASONS[Reason(thing)])
        case str():
            raise InvalidValueError(f"thing must be {expected}, not {shown(thing)}")
    if not isinstance(thing, Event):
        raise wrong_type("thing", expected, thing)
    return tell(thing, say)


def render(view: View, *, language: str = "en", names: Iterable[str] = ("A", "B")) -> str:
    """The table as a few lines of plain text, with the viewer's own side last."""
    say = Voice(language, names)
    near = instance("view", view, View).viewer or B
    discard = say.tokens(view.special_discard)
    return "\n".join(
        [
            f"{say(phrases.ROUND, round=view.round)}. {tell_status(view, say)}",
            f"{say(phrases.SPECIAL_PILE)}: {view.special_pile_size}"
            f"   {say(phrases.SPECIAL_DISCARD)}: {discard or '-'}",
            *_side(view, near.other, say),
            *_side(view, near, say),
        ]
    )


def _side(view: View, player: Player, say: Voice) -> Iterator[str]:
    seat, own = view.seats[player], player is view.viewer
    table = []
    if seat.claim is not None:
        table += [say.token(seat.card) if seat.card else "?", say.claim(seat.claim)]
    if seat.special is not None:
        table.append(say.token(seat.special))
    rows = {
        phrases.POINTS: f"{seat.score}" + (f"  ({say.tokens(seat.won)})" if seat.won else ""),
        phrases.DRAW_PILE: str(seat.draw_pile_size),
        phrases.KNOWN: say.tokens((*seat.known_cards, *seat.known_specials)),
        phrases.HAND: say.tokens(view.hand) if own else " ".join("?" * seat.hand_size),
        phrases.HELD: say.tokens(view.specials) if own else " ".join("?" * seat.special_count),
        phrases.TABLE: " ".join(table),
    }
    width = max(len(say(label)) for label in rows)
    notes = ", ".join(standing(view, player, say))
    yield say.names[player] + (f" ({notes})" if notes else "")
    yield from (f"  {say(label):{width}}  {text}" for label, text in rows.items() if text)


def _plain(text: str) -> str:
    """Lower case, with no punctuation and with umlauts spelt out."""
    lower = unicodedata.normalize("NFKC", text).lower()
    spelt = lower.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"}))
    return " ".join(re.findall(r"[^\W_]+", spelt))


def _spellings(phrase: Phrase) -> set[str]:
    """The word in each language, and its initial."""
    return {_plain(spelling) for word in phrase for spelling in (word, word[0])}


_MAX_TYPED = 1000
_ROBES: dict[str, Robe] = {
    spelling: robe for robe, phrase in phrases.ROBES.items() for spelling in _spellings(phrase)
}
_CLAIMS: dict[str, Claim] = {
    spelling: claim for claim, phrase in phrases.CLAIMS.items() for spelling in _spellings(phrase)
}
_WORDS: dict[str, Action] = {
    _plain(word): PlaySpecial(special)
    for special, phrase in phrases.SPECIALS.items()
    for word in phrase
} | dict.fromkeys(map(_plain, phrases.PASS), Pass())
_ROBE, _CLAIM = "|".join(_ROBES), "|".join(_CLAIMS)
_BROTHER = f"(?:(?P<robe>{_ROBE}) ?(?P<age>[0-9]+)|(?P<age2>[0-9]+) ?(?P<robe2>{_ROBE}))"
_PLAYS = (
    re.compile(f"{_BROTHER} ?(?P<claim>{_CLAIM})?"),
    re.compile(f"(?P<claim>{_CLAIM}) ?{_BROTHER}"),
)


def parse_action(text: str, *, language: str = "en") -> Action:
    """Read an action as people type it, in either language, or raise :class:`~nostra.ParseError`.

    ``K7:older``, ``k7 o``, ``7K older``, ``A3 jünger``, ``swap``, ``tausch`` and ``passen`` all
    work, and so does whatever :func:`describe` says of an action. ``language`` is that of the
    error message.
    """
    say = Voice(language)
    plain = _plain(text) if len(instance("text", text, str)) <= _MAX_TYPED else ""
    if plain in _WORDS:
        return _WORDS[plain]
    play = _PLAYS[0].fullmatch(plain) or _PLAYS[1].fullmatch(plain)
    if play is None:
        raise ParseError(say(phrases.NOT_AN_ACTION, text=shown(text)))
    age, robe, claim = (
        int(play["age"] or play["age2"]),
        play["robe"] or play["robe2"],
        play["claim"],
    )
    if not 1 <= age <= MAX_AGE:
        raise ParseError(say(phrases.NO_SUCH_AGE, text=shown(text)))
    if claim is None:
        raise ParseError(say(phrases.NO_CLAIM, text=shown(text)))
    return Play(Card(age, _ROBES[robe]), _CLAIMS[claim])
