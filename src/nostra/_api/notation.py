"""A state as one line: the start of its round, and the actions since."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from attrs import fields

from .._values.cards import Card
from .._values.checks import between, instance, shown
from .._values.enums import Claim, Player, Special
from .._values.errors import InvalidValueError, NostraError, ParseError
from .._values.moves import Move, parse_move
from .._values.rules import LAST_ROUND, Rules, changed_rules
from .._values.views import Seat
from .sides import Side, rewind, round_start
from .state import State
from .transitions import apply

_T = TypeVar("_T")

MAX_LENGTH = 1000
_PARTS = ("round", "A's cards", "B's cards", "special discard", "actions", "house rules")
_NONE = "0"
_BROTHER, _SPECIAL = "[nk][0-9]+", "|".join(Special)
_WORDS = {"true": True, "false": False}


def format_state(state: State) -> str:
    """Name a position. The line holds every secret, and needs no quoting in a URL or a shell.

    :param state: a state in which a player is to act.
    :return: its one :doc:`line <../reference/positions>`.
    :raises InvalidValueError: if no player is to act.

    >>> format_state(Game.new(seed=7, rules=Rules(brothers=2)).state)
    'R1B_N1N2.0.0.0_K1K2.0.0.0_0_0_brothers-2'
    """
    if instance("state", state, State).to_act is None:
        raise InvalidValueError(f"a player must be to act, but the phase is {state.phase}")
    start, actions = rewind(state)
    parts = [
        f"R{start.round}{start.leader}",
        *map(_seat, start.seats),
        _pile(start.special_discard),
        ".".join(str(action).title().replace(":", "") for action in actions) or _NONE,
    ]
    rules = [f"{name}-{value}" for name, value in changed_rules(state.rules).items()]
    return "_".join([*parts, ".".join(rules).replace("_", "-").lower()]).rstrip("_")


def _seat(seat: Seat) -> str:
    return ".".join(
        [
            _pile(seat.hand, seat.known_cards),
            _pile(seat.draw_pile, seat.known_cards),
            _pile(seat.won),
            _pile(seat.specials, seat.known_specials),
        ]
    )


def _pile(cards: Sequence[Card | Special], known: Iterable[Card | Special] = ()) -> str:
    """The cards that everyone remembers come last, after a hyphen."""
    unknown, last = [str(card).title() for card in cards], ""
    for token in (str(card).title() for card in known):
        if token in unknown:
            unknown.remove(token)
            last += token
    return "".join(unknown) + (last and f"-{last}") or _NONE


def parse_state(text: str) -> State:
    """Read what :func:`format_state` wrote, in any letter case and with spaces around it.

    :param text: at most 1,000 characters.
    :return: a state in which a player is to act.
    :raises ParseError: if the text is not the line of a position. The message names the part.

    >>> parse_state("R1A_N1.0.0.0_K1.0.0.0_0_N1Older_brothers-1")
    <State round 1, follow, B to act, 0:0>
    """
    if len(instance("text", text, str)) > MAX_LENGTH:
        raise ParseError(f"a position has at most {MAX_LENGTH} characters")
    parts = text.replace("\ufeff", " ").strip().lower().split("_")
    if not text.replace("\ufeff", " ").strip().isascii() or len(parts) not in (5, 6):
        expected = ", ".join(_PARTS)
        raise ParseError(f"{shown(text)} is not a position: expected {expected}, joined by _")

    def read(index: int, reader: Callable[[str], _T]) -> _T:
        try:
            return reader(parts[index])
        except (NostraError, TypeError) as error:
            raise ParseError(f"{_PARTS[index]}: {error}") from None

    round, leader = read(0, _read_round)
    sides = read(1, _read_side), read(2, _read_side)
    discard, _ = read(3, lambda part: _read_pile(part, _SPECIAL, Special))
    rules = read(5, _read_rules) if parts[5:] else Rules()
    try:
        start = round_start(rules, round, leader, sides, discard)
    except InvalidValueError as error:
        raise ParseError(f"the cards: {error}") from None
    state = read(4, lambda part: within_round(start, map(_read_action, _split(part))))
    written = [*format_state(state).split("_"), ""]
    for name, given, right in zip(_PARTS, parts, written, strict=False):
        if given != right.lower():
            raise ParseError(f"{name}: " + (f"write this as {right}" if right else "leave it out"))
    return state


def within_round(start: State, moves: Iterable[Move]) -> State:
    """The state after moves that must leave a player to act in the same round."""
    state = start
    for move in moves:
        state = apply(state, move)
        if state.to_act is None or state.round != start.round:
            raise InvalidValueError(f"after {move} no player is left to act in this round")
    return state


def _split(part: str) -> list[str]:
    return [] if part == _NONE else part.split(".")


def _read_round(part: str) -> tuple[int, Player]:
    if not (found := re.fullmatch("r([0-9]+)([ab])", part)):
        raise ParseError(f"expected R, its number and the leader, such as R1A, not {shown(part)}")
    return between("its number", int(found[1]), 1, LAST_ROUND), Player[found[2].upper()]


def _read_side(part: str) -> Side:
    if len(piles := part.split(".")) != 4:
        raise ParseError("expected hand, draw pile, won pile and specials, joined by dots")
    (hand, in_hand), (pile, in_pile), (won, _) = (
        _read_pile(each, _BROTHER, Card.parse) for each in piles[:3]
    )
    specials, known_specials = _read_pile(piles[3], _SPECIAL, Special)
    return Side(hand, pile, won, specials, in_hand + in_pile, known_specials)


def _read_pile(part: str, token: str, read: Callable[[str], _T]) -> tuple[list[_T], list[_T]]:
    """All its cards, and those that are known."""
    if not part or not re.fullmatch(f"{_NONE}|({token})*(-({token})+)?", part):
        raise ParseError(f"{shown(part)} is not a pile such as N1K7, PlusSwap or {_NONE}")
    cards, known = (list(map(read, re.findall(token, p))) for p in (part, part.partition("-")[2]))
    return cards, known


def _read_action(word: str) -> Move:
    return parse_move(re.sub(f"({'|'.join(Claim)})$", r":\1", word))


def _read_rules(part: str) -> Rules:
    changed: dict[str, Any] = {}
    for setting in part.replace("-", "_").split("."):
        name = next((f.name for f in fields(Rules) if setting.startswith(f"{f.name}_")), None)
        if name is None:
            raise ParseError(f"{shown(setting)} is not a rule and its value, such as hand-size-2")
        word = setting.removeprefix(f"{name}_")
        changed[name] = int(word) if word.isdecimal() else _WORDS.get(word, word)
    return Rules(**changed)
