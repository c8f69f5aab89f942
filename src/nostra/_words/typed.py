"""This module reads an action that a person has typed."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import TypeAlias

from .._values.cards import MAX_AGE, Card
from .._values.checks import instance, shown
from .._values.enums import Claim, Robe, Special
from .._values.errors import ParseError
from .._values.moves import ACTIONS, Action, Play
from .language import SHIPPED, Language, as_language
from .narration import tell_action
from .spelling import as_typed, loose_spellings
from .voice import Voice

# Each typed word is translated to a meaning. That is a name such as "king", a whole action such as
# "K7:older", or an age such as 7.
Meaning: TypeAlias = str | int

MAX_TYPED = 1000
_BY_TOKEN = {str(action): action for action in ACTIONS}


def parse_action(text: str, *, language: Language | str = "en") -> Action:
    """Read an action that a person has typed or dictated.

    ``K7:older``, ``k7 o``, ``older 7K``, ``King seven older``, ``swap`` and ``passen`` all work. So
    does any text that :func:`describe` or :func:`render` shows for an action.

    :param text: what the person typed.
    :param language: the player's language, which is also used for error messages. English and
        German words are understood too, unless they mean something else in this language.
    :return: the action. It is not checked against any game, so it may be illegal.
    :raises ParseError: if the text is not an action. You can show the message to the player.

    >>> parse_action("7k o")
    Play(K7, Claim.OLDER)
    """
    say = Voice(language)
    meanings = _meanings(instance("text", text, str), say.language)
    match meanings:
        case [str(token)] if token in _BY_TOKEN:
            return _BY_TOKEN[token]
    claim, brother = _without_claim(meanings)
    match brother:
        case [str(robe), int(age)] | [int(age), str(robe)] if robe in list(Robe):
            if not 1 <= age <= MAX_AGE:
                raise ParseError(say("typos.no_such_age", text=shown(text)))
            if claim is None:
                raise ParseError(say("typos.no_claim", text=shown(text)))
            return Play(Card(age, robe), claim)
    raise ParseError(say("typos.not_an_action", text=shown(text)))


def _meanings(text: str, language: Language) -> list[Meaning]:
    if len(text) > MAX_TYPED:
        return []
    words, pattern = _vocabulary(language)
    meanings: list[Meaning] = []
    # We ignore punctuation unless the language lists it as a word. A final question mark is always
    # ignored.
    for word in pattern.findall(as_typed(text).removesuffix("?")):
        meaning = words.get(word, word)
        if meaning.isdecimal():  # This is an age, which was typed in digits or as a word.
            meanings.append(int(meaning))
        elif word in words or word.isalnum():
            meanings.append(words.get(word, "unknown"))
    return [meaning for meaning in meanings if meaning != "ignored"]


def _without_claim(meanings: list[Meaning]) -> tuple[Claim | None, list[Meaning]]:
    """Split the words into the claim, which comes first or last, and the rest."""
    match meanings:
        case [str(claim), *rest] if claim in list(Claim):
            return Claim(claim), rest
        case [*rest, str(claim)] if claim in list(Claim):
            return Claim(claim), rest
    return None, meanings


def meaning_of(word: str, language: Language) -> str | None:
    """Return what a typed word means in this language, such as "quit", or None if the word is
    unknown."""
    words, _ = _vocabulary(language)
    return words.get(as_typed(word))


@lru_cache(16)
def _vocabulary(language: Language) -> tuple[dict[str, str], re.Pattern[str]]:
    """Return the meaning of each spelling, and a pattern that splits a text into those spellings.

    We also accept loose spellings, such as "o" for "ø". If a spelling has several meanings, an
    exact match wins over a loose one. After that, the given language wins over English and German.
    """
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
    """Map each loose spelling to its meaning, leaving out those that could mean two things."""
    meanings: dict[str, set[str]] = defaultdict(set)
    for word, meaning in listed:
        for spelling in loose_spellings(word):
            meanings[spelling].add(meaning)
    unambiguous = {}
    for spelling, found in meanings.items():
        if len(found) == 1:
            (unambiguous[spelling],) = found
    return unambiguous


def _is_a_word(spelling: str) -> bool:
    return bool(spelling) and not spelling.isdecimal()


def _printed(say: Voice) -> list[tuple[str, str]]:
    """Return the words that this language prints for cards and actions, each with its meaning."""
    cards = {say(f"{part}.{c}"): str(c) for part in ("cards", "short") for c in (*Robe, *Special)}
    claims = {say(f"actions.{claim}"): str(claim) for claim in Claim}
    actions = {tell_action(action, say): str(action) for action in ACTIONS}
    # If a translation leaves out the placeholder `{card}` or `{claim}`, different plays get the
    # same text, so we could not tell which play a person meant by it. In that case we drop the
    # texts of all the actions except the one for passing.
    if len(actions) < len(ACTIONS):
        actions = {say("actions.pass"): "pass"}
    printed = actions | cards | claims
    return [(word, meaning) for word, meaning in printed.items() if len(word) <= MAX_TYPED]
