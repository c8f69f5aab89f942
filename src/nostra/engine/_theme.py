"""This module builds a `Theme` from the strings in a request."""

from attrs import fields_dict

from nostra import STANDARD, Card, InvalidValueError, Special
from nostra.svg import Theme

from .._values.checks import shown, suggestion

_COLOURS = [name for name in fields_dict(Theme) if name != "art"]
_FACES: dict[str, Card | Special | None] = {
    str(face).lower(): face for face in (*STANDARD.deck, *Special)
}
_FACES["back"] = None


def theme_of(colours: dict[str, str] | None, art: dict[str, str] | None) -> Theme:
    colours = colours or {}
    for name in colours:
        if name not in _COLOURS:
            hint = suggestion(name, _COLOURS)
            raise InvalidValueError(f"theme: unknown colour {shown(name)}{hint}")
    return Theme(**colours, art=_by_face(art or {}).get)


def _by_face(art: dict[str, str]) -> dict[Card | Special | None, str]:
    by_face: dict[Card | Special | None, str] = {}
    for key, markup in art.items():
        token = key.strip().lower()
        if token not in _FACES:
            raise InvalidValueError(
                f"art: {shown(key)} is not a card such as 'K7', 'plus' or 'back'"
            )
        if _FACES[token] in by_face:
            raise InvalidValueError(f"art: {shown(key)} names the same card as an earlier key")
        by_face[_FACES[token]] = markup
    return by_face
