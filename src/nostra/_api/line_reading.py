"""From a position line to a plain record. Whether its cards can lie so is checked later."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from attrs import fields_dict, frozen

from .._values.cards import Card
from .._values.checks import between, shown
from .._values.enums import Claim, Pair, Player, Special
from .._values.errors import NostraError, ParseError
from .._values.moves import Move, parse_move
from .._values.rules import LAST_ROUND, STANDARD, Rules
from .line_writing import NOTHING
from .sides import Side

_T = TypeVar("_T")

PARTS = ("round", "A's cards", "B's cards", "special discard", "actions", "house rules")
_BROTHER, _SPECIAL, _CLAIM = "[nk][0-9]+", "|".join(Special), "|".join(Claim)
_SWITCHES = {"true": True, "false": False}


@frozen
class Line:
    round: int
    leader: Player
    sides: Pair[Side]
    discard: list[Special]
    actions: list[Move]
    rules: Rules


def split_line(text: str) -> dict[str, str]:
    """Its parts by name, in lower case. The last may be missing."""
    line = text.replace("\ufeff", " ").strip()
    parts = line.lower().split("_")
    if not line.isascii() or len(parts) not in (len(PARTS) - 1, len(PARTS)):
        expected = ", ".join(PARTS)
        raise ParseError(f"{shown(text)} is not a position: expected {expected}, joined by _")
    return dict(zip(PARTS, parts, strict=False))


def read_line(parts: dict[str, str]) -> Line:
    def read(name: str, reader: Callable[[str], _T]) -> _T:
        with blaming(name):
            return reader(parts[name])

    round, leader = read("round", _round)
    return Line(
        round=round,
        leader=leader,
        sides=(read("A's cards", _side), read("B's cards", _side)),
        discard=read("special discard", _specials),
        actions=read("actions", _actions),
        rules=read("house rules", _rules) if "house rules" in parts else STANDARD,
    )


@contextmanager
def blaming(part: str) -> Iterator[None]:
    try:
        yield
    except (NostraError, TypeError) as error:
        raise ParseError(f"{part}: {error}") from None


def _round(part: str) -> tuple[int, Player]:
    if not (found := re.fullmatch("r([0-9]+)([ab])", part)):
        raise ParseError(f"expected R, its number and the leader, such as R1A, not {shown(part)}")
    number, leader = found.groups()
    return between("its number", int(number), 1, LAST_ROUND), Player[leader.upper()]


def _side(part: str) -> Side:
    piles = part.split(".")
    if len(piles) != 4:
        raise ParseError(
            "expected hand, draw pile, won pile and specials, joined by dots, as in N1K7.N2.0.Plus"
        )
    hand, draw_pile, won, specials = piles
    return Side(
        hand=_brothers(hand),
        draw_pile=_brothers(draw_pile),
        won=_brothers(won),
        specials=_specials(specials),
        known_cards=_brothers(_known_in(hand)) + _brothers(_known_in(draw_pile)),
        known_specials=_specials(_known_in(specials)),
    )


def _known_in(pile: str) -> str:
    _, _, known = pile.partition("-")
    return known or NOTHING


def _brothers(pile: str) -> list[Card]:
    return [Card.parse(token) for token in _tokens(pile, _BROTHER)]


def _specials(pile: str) -> list[Special]:
    return [Special(token) for token in _tokens(pile, _SPECIAL)]


def _tokens(pile: str, token: str) -> list[str]:
    if not pile or not re.fullmatch(f"{NOTHING}|({token})*(-({token})+)?", pile):
        raise ParseError(f"{shown(pile)} is not a pile such as N1K7, PlusSwap or {NOTHING}")
    return re.findall(token, pile)


def _actions(part: str) -> list[Move]:
    if part == NOTHING:
        return []
    # A line has no colon before the claim.
    return [parse_move(re.sub(f"({_CLAIM})$", r":\1", word)) for word in part.split(".")]


def _rules(part: str) -> Rules:
    return Rules(**dict(map(_setting, part.replace("-", "_").split("."))))


def _setting(text: str) -> tuple[str, Any]:
    for name in fields_dict(Rules):
        if text.startswith(f"{name}_"):
            word = text.removeprefix(f"{name}_")
            return name, int(word) if word.isdecimal() else _SWITCHES.get(word, word)
    raise ParseError(f"{shown(text)} is not a rule and its value, such as hand-size-2")
