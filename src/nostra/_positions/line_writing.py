"""This module writes the parts of a position line."""

from collections.abc import Iterable, Sequence

from .._api.state import State
from .._values.cards import Card
from .._values.enums import A, B, Special
from .._values.moves import Action
from .._values.rules import STANDARD, Rules, changed_rules
from .._values.views import Seat

NOTHING = "0"


def write_parts(start: State, actions: list[Action]) -> list[str]:
    seats = start.seats
    parts = [
        f"R{start.round}{start.leader}",
        _seat(seats[A]),
        _seat(seats[B]),
        _pile(start.special_discard),
        ".".join(map(_word, actions)) or NOTHING,
    ]
    if start.rules != STANDARD:
        parts.append(_rules(start.rules))
    return parts


def _seat(seat: Seat) -> str:
    piles = [
        _pile(seat.hand, seat.known_cards),
        _pile(seat.draw_pile, seat.known_cards),
        _pile(seat.won),
        _pile(seat.specials, seat.known_specials),
    ]
    return ".".join(piles)


def _pile(cards: Sequence[Card | Special], known: Iterable[Card | Special] = ()) -> str:
    """Write a pile. Cards that everybody knows to be there come last, after a hyphen."""
    first, last = list(cards), []
    for card in known:
        if card in first:
            first.remove(card)
            last.append(card)
    written = "".join(map(_word, first))
    if last:
        written += "-" + "".join(map(_word, last))
    return written or NOTHING


def _word(thing: Card | Special | Action) -> str:
    return str(thing).title().replace(":", "")


def _rules(rules: Rules) -> str:
    settings = (f"{name}-{value}" for name, value in changed_rules(rules).items())
    return ".".join(settings).replace("_", "-").lower()
