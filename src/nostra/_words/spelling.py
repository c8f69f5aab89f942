"""This module normalizes the different ways in which people type a word."""

import re
import unicodedata

from .direction import MARKS

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_UNMARKED = str.maketrans(dict.fromkeys(MARKS))
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "þ": "th", "ð": "d"})
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode normalization does not simplify letters such as "ø" or "ł". But a letter's Unicode name
# says which plain letter it is based on.
_MARKED_LETTER = re.compile(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])(?: WITH .+)?")


def as_typed(text: str) -> str:
    """Normalize a text: use lower case and single spaces, write "ä" as "ae", and drop accents and
    direction marks."""
    spelt = unicodedata.normalize("NFKC", text.translate(_UNMARKED)).casefold().translate(_UMLAUTS)
    return " ".join(_without_accents(spelt).split())


def loose_spellings(word: str) -> set[str]:
    """Return the ways in which somebody might type the word if their keyboard has no accented
    letters. For example, "älter" may be typed as "aelter" or "alter"."""
    with_umlauts_spelt_out, with_no_dots = as_typed(word), as_typed(_without_accents(word))
    return {_in_plain_letters(with_umlauts_spelt_out), _in_plain_letters(with_no_dots)}


def _without_accents(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def _in_plain_letters(text: str) -> str:
    return "".join(map(_base_of, text.translate(_LIGATURES)))


def _base_of(letter: str) -> str:
    marked = _MARKED_LETTER.fullmatch(unicodedata.name(letter, ""))
    return marked[1].lower() if marked else letter
