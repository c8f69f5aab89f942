"""This module writes a real state as the numbers that the specification's variables would have."""

from dataclasses import fields
from functools import lru_cache

from attrs import asdict

from .._api.state import State
from .._formulas import state as formulas
from .._formulas.terms import NOBODY
from .._prover.counterexample import WORDS
from .._values.cards import DECK, Card
from .._values.enums import SPECIALS, DeadHeat, Player, Special, SpecialWindow
from .._values.events import RoundEnded
from .._values.rules import Rules
from .._values.views import Seat


def numbers_of(state: State, ended: RoundEnded | None = None) -> list[int]:
    """Return a number for each term of the specification's `State`, in the order of `flat`.

    If the last move ended a round, `ended` is its event.
    """
    result, (a, b) = state.result, state.seats
    return [
        *numbers_of_rules(state.rules),
        _word("phase", state.phase),
        state.round,
        _player(state.leader),
        _player(state.to_act),
        _player(state.drawer),
        *_seat(a),
        *_seat(b),
        *_brothers(*state.undealt),
        *_specials(*state.special_pile),
        *_specials(*state.special_discard),
        _word("ending", result.reason if result else None),
        _player(result.winner if result else None),
        result is not None and result.timed_out,
        _word("verdict", ended.verdict if ended else None),
        ended is not None and ended.older is None,
    ]


@lru_cache(maxsize=16)
def numbers_of_rules(rules: Rules) -> tuple[int, ...]:
    values = asdict(rules) | {
        "sealed": rules.special_window is SpecialWindow.SEALED,
        "printed_age": rules.dead_heat is DeadHeat.PRINTED_AGE,
        "max_rounds": rules.max_rounds or 0,
    }
    numbers: list[int] = []
    for field in fields(formulas.Rules):
        if field.name == "specials":
            numbers += [values[f"{special}_cards"] for special in SPECIALS]
        else:
            numbers.append(values[field.name])
    return tuple(numbers)


def _seat(seat: Seat) -> list[int]:
    return [
        *_brothers(*seat.draw_pile),
        *_brothers(*seat.hand),
        *_brothers(seat.card),
        *_brothers(*seat.won),
        *_brothers(*seat.known_cards),
        *_specials(*seat.specials),
        *_specials(seat.special),
        *_specials(*seat.known_specials),
        _word("claim", seat.claim),
        seat.score,
    ]


@lru_cache(maxsize=4096)
def _brothers(*cards: Card | None) -> tuple[int, ...]:
    return tuple(map(cards.count, DECK))


def _specials(*specials: Special | None) -> tuple[int, ...]:
    return tuple(map(specials.count, SPECIALS))


def _player(player: Player | None) -> int:
    return NOBODY if player is None else player.value


def _word(field: str, word: str | None) -> int:
    return WORDS[field].index(word or "none")
