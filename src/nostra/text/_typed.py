"""Reading an action as people type it."""

import re
from collections import defaultdict
from functools import lru_cache

from .._values.cards import MAX_AGE, Card
from .._values.checks import instance, shown
from .._values.enums import Claim, Robe, Special
from .._values.errors import ParseError
from .._values.moves import ACTIONS, Action, Play
from ._language import SHIPPED, Language, as_language
from ._narration import tell_action
from ._spelling import as_typed, loose_spellings
from ._voice import Voice

MAX_TYPED = 1000
_BY_TOKEN = {str(action): action for action in ACTIONS}


def parse_action(text: str, *, language: Language | str = "en") -> Action:
    """Read an action as people type it.

    ``K7:older``, ``k7 o``, ``older 7K``, ``A3 jünger``, ``swap`` and ``passen`` all work, and so
    does whatever :func:`describe` or :func:`render` says of an action.

    :param text: at most 1,000 characters.
    :param language: that of the error message. Its words come first, then English and German.
    :return: the action, which may not be legal.
    :raises ParseError: with a hint that you can show to the player.

    >>> parse_action("7k o")
    Play(K7, Claim.OLDER)
    """
    say = Voice(language)
    plain = as_typed(text) if len(instance("text", text, str)) <= MAX_TYPED else ""
    words, pattern = _vocabulary(say.language)
    # Punctuation means nothing, unless the language lists it. A question mark only asks.
    found = [w for w in pattern.findall(plain.removesuffix("?")) if w in words or w.isalnum()]
    found = [word for word in found if words.get(word) != "ignored"]
    meanings = [int(word) if word.isdecimal() else words.get(word, "") for word in found]
    if len(meanings) == 1 and meanings[0] in _BY_TOKEN:
        return _BY_TOKEN[str(meanings[0])]
    # The claim comes first or last, and the robe on either side of the age.
    claims = [str(meanings.pop(at)) for at in (0, -1) if meanings and meanings[at] in list(Claim)]
    robes = [str(word) for word in meanings if word in list(Robe)]
    ages = [word for word in meanings if isinstance(word, int)]
    if (len(ages), len(robes), len(meanings)) != (1, 1, 2) or len(claims) > 1:
        raise ParseError(say("typos.not_an_action", text=shown(text)))
    if not 1 <= ages[0] <= MAX_AGE:
        raise ParseError(say("typos.no_such_age", text=shown(text)))
    if not claims:
        raise ParseError(say("typos.no_claim", text=shown(text)))
    return Play(Card(ages[0], robes[0]), claims[0])


def meaning_of(word: str, language: Language) -> str | None:
    """The key under ``[typed]`` that lists the word."""
    return _vocabulary(language)[0].get(as_typed(word))


@lru_cache(16)
def _vocabulary(language: Language) -> tuple[dict[str, str], re.Pattern[str]]:
    """Each spelling with its meaning. An exact one comes first, and then the language's own."""
    exact: dict[str, str] = {}
    loose: dict[str, str] = {}
    for each in *map(as_language, reversed(SHIPPED)), language:
        listed = [*_printed(Voice(each)), *each._words]
        exact |= {as_typed(word): meaning for word, meaning in listed}
        loose |= _loosely_spelt(listed)
    words = {word: meaning for word, meaning in (loose | exact).items() if _is_a_word(word)}
    longest_first = sorted(words, key=len, reverse=True)
    return words, re.compile("|".join([*map(re.escape, longest_first), r"\d+", "."]))


def _loosely_spelt(listed: list[tuple[str, str]]) -> dict[str, str]:
    """A spelling that two meanings share is left out, and not guessed."""
    meanings: dict[str, set[str]] = defaultdict(set)
    for word, meaning in listed:
        for spelling in loose_spellings(word):
            meanings[spelling].add(meaning)
    return {spelling: found.pop() for spelling, found in meanings.items() if len(found) == 1}


def _is_a_word(spelling: str) -> bool:
    return bool(spelling) and not spelling.isdecimal()


def _printed(say: Voice) -> list[tuple[str, str]]:
    """The words that the language prints, if they are short enough to type."""
    cards = {say(f"{part}.{c}"): str(c) for part in ("cards", "short") for c in (*Robe, *Special)}
    claims = {say(f"actions.{claim}"): str(claim) for claim in Claim}
    actions = {tell_action(action, say): str(action) for action in ACTIONS}
    if len(actions) < len(ACTIONS):  # A text leaves out a placeholder, so several read the same.
        actions = {say("actions.pass"): "pass"}
    printed = actions | cards | claims
    return [(word, meaning) for word, meaning in printed.items() if len(word) <= MAX_TYPED]
