"""This module reads language files, which are TOML. The English file defines the valid keys and
placeholders."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from importlib.resources import files
from string import Formatter
from types import MappingProxyType
from typing import Any, Literal, final

from attrs import field, frozen

from .._values.cards import MAX_AGE
from .._values.checks import instance, one_of, shown, suggestion, wrong_type
from .._values.decoding import decoded
from .._values.errors import InvalidValueError, ParseError
from .direction import ISOLATES, LEFT_TO_RIGHT, balanced, isolated, runs_leftward
from .spelling import as_typed

SHIPPED = ("en", "de")
MAX_BYTES, MAX_TEXT, MAX_WORDS, MAX_WORD = 200_000, 4000, 50, 100
# One placeholder may appear at most this many times in one text. Texts are inserted into each
# other, so without a limit the output could become huge.
MAX_REPEATS = 3
# A line of a language file may contain at most this many dots. We limit them because the TOML
# parser takes quadratic time on a long dotted key such as `a.b.c.d`.
_MAX_DOTS = 100
_TYPED = "typed."
_AGES = "typed.ages"
_TAG = re.compile(r"([a-z]+)([-_][a-z0-9]{1,8})*(\.utf-?8)?")
# This matches the shape of a language tag in BCP 47.
_CODE = re.compile("[A-Za-z]{1,8}(-[A-Za-z0-9]{1,8}){0,9}")

# This matches control characters, line breaks, direction overrides, and characters that XML or
# UTF-8 cannot hold.
_NOT_WORDS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff\ufffe\uffff]")
# In text from a user, we also replace Unicode's bidirectional isolate characters. We wrap names in
# a pair of these characters, and another one inside a name could close that pair too early.
_NOT_TEXT = re.compile("|".join([_NOT_WORDS.pattern, *ISOLATES]))


@final
@frozen(cache_hash=True)
class Language:
    """A language holds all the texts that the library shows, and all the words that it reads.

    To get one, call :func:`read_language`.
    """

    code: str
    """This is the language tag, such as ``"fr"``. SVG pictures put it in their ``lang`` attribute,
    so that screen readers know which language to speak."""
    _texts: tuple[tuple[str, str], ...] = field(repr=False)
    # Each pair is a word that players may type, and its meaning.
    _words: tuple[tuple[str, str], ...] = field(repr=False)
    direction: Literal["ltr", "rtl"]
    """This is the direction of writing, in the form that HTML's attribute ``dir`` takes."""

    @cached_property
    def _text_of(self) -> Mapping[str, str]:
        return MappingProxyType(dict(self._texts))

    @cached_property
    def _is_leftward(self) -> bool:
        """This is true if the file declares the direction "rtl", or if any of its texts has
        right-to-left letters."""
        return self.direction == "rtl" or any(runs_leftward(text) for _, text in self._texts)


def read_language(text: str | bytes) -> Language:
    """Read a :doc:`language file <../how-to/languages>`. Any key that it leaves out stays English.

    :param text: the TOML, as a string or as bytes in UTF-8, UTF-16 or UTF-32.
    :return: a language to pass as ``language=``.
    :raises ParseError: if the TOML is invalid, a key or placeholder is unknown, a word that players
        type has two meanings, or the file exceeds one of the :doc:`limits <limits>`. The message
        names the key.

    >>> describe("K7", language=read_language('cards.king = "Roi"'))
    'Roi 7'
    """
    english, given = _english(), dict(_entries(decoded(text, MAX_BYTES, "the limit in bytes")))
    texts = {key: value for key, value in english.items() if isinstance(value, str)}
    words: list[tuple[str, str]] = []
    for key, value in given.items():
        if key not in english:
            raise ParseError(f"unknown key {shown(key, 80)}{suggestion(key, english)}")
        if key == _AGES:
            words += [(word, str(age)) for age, word in enumerate(_checked_ages(value), 1)]
        elif key.startswith(_TYPED):
            words += [(word, key.removeprefix(_TYPED)) for word in _checked_words(key, value)]
        else:
            texts[key] = _checked(key, value, english)
    _check_meanings(texts, words)
    code, direction = _checked_code(texts.pop("code")), _checked_direction(texts.pop("direction"))
    if direction == "rtl":
        texts |= {key: _in_english(text) for key, text in texts.items() if key not in given}
    return Language(code, tuple(texts.items()), tuple(sorted(words)), direction)


def language_source(code: str = "en") -> str:
    """Return the file of a built-in language, as a starting point for a translation.

    :param code: ``"en"`` or ``"de"``, or a tag such as ``"de-AT"``.
    :return: the text of the TOML file.
    :raises InvalidValueError: if the package has no such language.
    """
    return files(__package__).joinpath(f"languages/{_shipped_code(code)}.toml").read_text("utf-8")


def as_language(language: Language | str) -> Language:
    if isinstance(language, Language):
        return language
    if not isinstance(language, str):
        raise wrong_type("language", "a str or a Language", language)
    return _shipped(_shipped_code(language))


def as_text(text: str) -> str:
    return _NOT_TEXT.sub("\ufffd", text)


def _shipped_code(tag: str) -> str:
    found = _TAG.fullmatch(instance("language", tag, str)[:99].strip().lower())
    code = found[1] if found else ""
    if code not in SHIPPED:
        raise InvalidValueError(
            f"language must be {one_of(SHIPPED)}, not {shown(tag)}; for another, use read_language"
        )
    return code


@cache
def _shipped(code: str) -> Language:
    return read_language(language_source(code))


@cache
def _english() -> dict[str, Any]:
    return dict(_entries(language_source("en")))


def _entries(source: str) -> Iterator[tuple[str, Any]]:
    lines = re.split("\r\n?|\n", source)
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MAX_DOTS:
            raise ParseError(f"line {number} has more than {_MAX_DOTS} dots")
    try:
        document = tomllib.loads("\n".join(lines))
    except ValueError as error:
        raise ParseError(f"not TOML: {as_text(str(error))[:200]}") from None
    except RecursionError:
        raise ParseError("not a language: it is nested too deeply") from None
    for name, section in document.items():
        if isinstance(section, dict):
            yield from ((f"{name}.{key}", value) for key, value in section.items())
        else:
            yield name, section


def _checked(key: str, text: object, english: Mapping[str, Any]) -> str:
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise ParseError(f"{key}: expected a text in quotes, of up to {MAX_TEXT} characters")
    known = _placeholders(key, english[key.removesuffix("_you")])
    for placeholder, repeats in Counter(_placeholders(key, text)).items():
        if placeholder not in known:
            allowed = " ".join(dict.fromkeys(known)) or "none"
            raise ParseError(f"{key}: unknown placeholder {shown(placeholder)}; it takes {allowed}")
        if repeats > MAX_REPEATS:
            raise ParseError(
                f"{key}: {placeholder} may appear at most {MAX_REPEATS} times, not {repeats}"
            )
    lines = [balanced(_NOT_WORDS.sub("\ufffd", line)) for line in text.split("\n")]
    return "\n".join(lines) if "\n" in english[key] else " ".join(lines)


def _in_english(text: str) -> str:
    """Mark an English fallback text as left-to-right. In a right-to-left language, its full stop
    would otherwise appear at the wrong end."""
    lines = (isolated(line, LEFT_TO_RIGHT) if "." in line else line for line in text.split("\n"))
    return "\n".join(lines)


def _checked_code(text: str) -> str:
    code = text.strip().replace("_", "-")
    if not _CODE.fullmatch(code):
        raise ParseError(f"code: expected a language tag such as fr or pt-BR, not {shown(text)}")
    return code


def _checked_direction(text: str) -> Literal["ltr", "rtl"]:
    match text.strip().lower():
        case "ltr":
            return "ltr"
        case "rtl":
            return "rtl"
    raise ParseError(f"direction: expected ltr or rtl, not {shown(text)}")


def _placeholders(key: str, text: str) -> list[str]:
    """List the text's placeholders exactly as they are written.

    A placeholder such as `{name.x}` or `{name:9}` thus differs from `{name}`, and is refused as
    unknown.
    """
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        raise ParseError(f"{key}: a brace is not closed; write {{{{ or }}}} for a brace") from None
    placeholders = []
    for _, name, spec, conversion in parts:
        if name is not None:
            name += f"!{conversion}" if conversion else ""
            name += f":{spec}" if spec else ""
            placeholders.append("{" + name + "}")
    return placeholders


def _checked_words(key: str, listed: object) -> list[str]:
    if not isinstance(listed, list) or len(listed) > MAX_WORDS:
        raise ParseError(f"{key}: expected a list of up to {MAX_WORDS} words in quotes")
    for word in listed:
        plain = as_typed(word) if isinstance(word, str) and len(word) <= MAX_WORD else ""
        if not plain or plain.isdecimal():
            raise ParseError(
                f"{key}: a word must have 1 to {MAX_WORD} characters, and must not be a number"
            )
    return listed


def _checked_ages(listed: object) -> list[str]:
    words = _checked_words(_AGES, listed)
    if len(words) != MAX_AGE:
        why = f"expected one word for each age from 1 to {MAX_AGE}, not {len(words)} words"
        raise ParseError(f"{_AGES}: {why}")
    return words


def _check_meanings(texts: Mapping[str, str], words: list[tuple[str, str]]) -> None:
    """Raise an error if a word that players can type has two meanings.

    We also check the printed names of cards and actions, because players type what they see.
    """
    keys: dict[str, str] = {}
    for word, meaning in words:
        key = f"{_AGES} (age {meaning})" if meaning.isdecimal() else _TYPED + meaning
        earlier = keys.setdefault(as_typed(word), key)
        if earlier != key:
            raise ParseError(f"{key}: {shown(word)} already stands for {earlier}")
    for key, text in texts.items():
        section, _, meaning = key.partition(".")
        if section in ("cards", "short", "actions") and _TYPED + meaning in _english():
            earlier = keys.setdefault(as_typed(text), key)
            _, _, earlier_meaning = earlier.partition(".")
            if earlier_meaning != meaning:
                raise ParseError(f"{key}: {shown(text)} already stands for {earlier}")
