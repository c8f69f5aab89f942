"""This module parses our one-line position notation, which is like FEN in chess, into a plain
record. The module `notation` describes the format.

Only the syntax is checked here. Missing cards, duplicates and wrong pile sizes are found later.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from attrs import fields_dict, frozen

from .._values.cards import Card
from .._values.checks import between, shown
from .._values.enums import Claim, Pair, Player, Special
from .._values.errors import NostraError, ParseError
from .._values.moves import Move, parse_move
from .._values.rules import LAST_ROUND, STANDARD, Rules
from .line_writing import NOTHING
from .start import Start

_T = TypeVar("_T")

PARTS = ("round", "A's cards", "B's cards", "special discard", "actions", "house rules")
_BROTHER, _SPECIAL, _CLAIM = "[nk][0-9]+", "|".join(Special), "|".join(Claim)


@frozen
class PositionLine:
    start: Start
    actions: list[Move]
    rules: Rules


def split_line(text: str) -> dict[str, str]:
    """Return the line's parts by name, in lower case. The house rules may be missing."""
    line = text.replace("\ufeff", " ").strip()
    parts = line.lower().split("_")
    if not line.isascii() or len(parts) not in (len(PARTS) - 1, len(PARTS)):
        expected = ", ".join(PARTS)
        raise ParseError(f"{shown(text)} is not a position: expected {expected}, joined by _")
    return dict(zip(PARTS, parts, strict=False))


def read_line(parts: dict[str, str]) -> PositionLine:
    def read(name: str, reader: Callable[[str], _T]) -> _T:
        with blaming(name):
            return reader(parts[name])

    def read_both(pile: str, reader: Callable[[str], _T]) -> Pair[_T]:
        def of_a_seat(part: str) -> _T:
            return reader(_piles(part)[pile])

        return read("A's cards", of_a_seat), read("B's cards", of_a_seat)

    round, leader = read("round", _round)
    start = Start(
        round=round,
        leader=leader,
        hands=read_both("hand", _brothers),
        draw_piles=read_both("draw pile", _brothers),
        won=read_both("won pile", _brothers),
        specials=read_both("specials", _specials),
        known_cards=read_both("known brothers", _brothers),
        known_specials=read_both("known specials", _specials),
        special_discard=read("special discard", _specials),
    )
    actions = read("actions", _actions)
    rules = read("house rules", _rules) if "house rules" in parts else STANDARD
    return PositionLine(start, actions, rules)


@contextmanager
def blaming(part: str) -> Iterator[None]:
    try:
        yield
    except NostraError as error:
        raise ParseError(f"{part}: {error}") from None


def _round(part: str) -> tuple[int, Player]:
    if not (found := re.fullmatch("r([0-9]+)([ab])", part)):
        raise ParseError(f"expected R, its number and the leader, such as R1A, not {shown(part)}")
    number, leader = found.groups()
    return between("its number", int(number), 1, LAST_ROUND), Player[leader.upper()]


def _piles(part: str) -> dict[str, str]:
    """Split one player's part of the line into the texts of their piles."""
    piles = part.split(".")
    if len(piles) != 4:
        raise ParseError(
            "expected hand, draw pile, won pile and specials, joined by dots, as in N1K7.N2.0.Plus"
        )
    hand, draw_pile, won, specials = piles
    return {
        "hand": hand,
        "draw pile": draw_pile,
        "won pile": won,
        "specials": specials,
        "known brothers": (_known_in(hand) + _known_in(draw_pile)) or NOTHING,
        "known specials": _known_in(specials) or NOTHING,
    }


def _known_in(pile: str) -> str:
    _, _, known = pile.partition("-")
    return known


def _brothers(pile: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, _tokens(pile, _BROTHER)))


def _specials(pile: str) -> tuple[Special, ...]:
    return tuple(map(Special, _tokens(pile, _SPECIAL)))


def _tokens(pile: str, token: str) -> list[str]:
    if not pile or not re.fullmatch(f"{NOTHING}|({token})*(-({token})+)?", pile):
        raise ParseError(f"{shown(pile)} is not a pile such as N1K7, PlusSwap or {NOTHING}")
    return re.findall(token, pile)


def _actions(part: str) -> list[Move]:
    if part == NOTHING:
        return []
    # The position notation spells a play as `N1Older`, but `parse_move` expects a colon, as in
    # `N1:older`. So we insert the colon before the claim.
    return [parse_move(re.sub(f"({_CLAIM})$", r":\1", word)) for word in part.split(".")]


def _rules(part: str) -> Rules:
    return Rules.parse(*map(_setting, part.replace("-", "_").split(".")))


def _setting(text: str) -> str:
    """Put an equals sign between the rule's name and its value, as `Rules.parse` expects."""
    for name in fields_dict(Rules):
        if text.startswith(f"{name}_"):
            return text.replace(f"{name}_", f"{name}=", 1)
    raise ParseError(f"{shown(text)} is not a rule and its value, such as hand-size-2")
