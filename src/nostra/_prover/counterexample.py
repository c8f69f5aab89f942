"""This module describes a counterexample from the solver in the words of the game."""

from collections.abc import Iterator
from dataclasses import fields

from z3 import is_bool, is_true

from .._formulas.actions import ACTIONS
from .._formulas.state import ANY_RULES, BROTHERS, Rules, Seat, State, age, kings
from .._formulas.terms import PLAYERS, Pile, Term, mapped
from .obligations import TWIN_MOVE, M, Obligation

CARDS = [f"{'NK'[kings(card)]}{age(card)}" for card in range(BROTHERS)]
SPECIALS = ["plus", "minus", "swap"]
NAMES = ["A", "B", "nobody"]
CLAIMS = ["none", "older", "younger"]
PHASES = [
    "deal",
    "draw",
    "opening_roll",
    "lead",
    "follow",
    "special",
    "contest",
    "age_roll",
    "draw_special",
    "over",
    "verdict",
]
ENDINGS = ["none", "last_card", "majority", "round_limit", "forfeit"]
VERDICTS = ["none", "both_right", "one_right", "both_wrong"]
# For each field whose number stands for a word, this lists the words in the order of their numbers.
WORDS = {
    **dict.fromkeys(["leader", "to_act", "drawer", "winner", "player"], NAMES),
    "claim": CLAIMS,
    "phase": PHASES,
    "ending": ENDINGS,
    "verdict": VERDICTS,
}


def explain(obligation: Obligation, model: Term) -> Iterator[str]:
    def value(term: Term) -> int:
        found = model.eval(term, model_completion=True)
        return is_true(found) if is_bool(found) else int(found.as_long())

    if obligation.states:
        yield f"rules: {_record(mapped(value, ANY_RULES))}"
    if obligation.viewer is not None:
        yield f"viewer: {['A', 'B', 'a spectator'][obligation.viewer]}"
    if action := obligation.action:
        moves = {"move": M} | (
            {"twin's move": TWIN_MOVE} if "twin after" in obligation.states else {}
        )
        for label, move in moves.items():
            arguments = (
                _word(name, mapped(value, getattr(move, name))) or "pass"
                for name in ACTIONS[action][0]
            )
            yield f"{label}: {action.__name__} {' '.join(arguments)}"
    for label, symbolic in obligation.states.items():
        state = mapped(value, symbolic)
        yield f"{label}: {_record(state)}"
        for player in PLAYERS:
            yield f"  {NAMES[player]}: {_record(state.seats[player])}"


def _record(record: Rules | Seat | State) -> str:
    parts = ((field.name, getattr(record, field.name)) for field in fields(record))
    words = ((name, _word(name, part)) for name, part in parts if isinstance(part, int | Pile))
    return ", ".join(f"{name} {word}" for name, word in words if word not in ("", "none"))


def _word(name: str, value: int | Pile) -> str:
    if isinstance(value, Pile):
        cards = CARDS if len(value.counts) == BROTHERS else SPECIALS
        counted = zip(cards, value.counts, strict=True)
        return " ".join(card if n == 1 else f"{n}x{card}" for card, n in counted if n)
    return dict(enumerate(WORDS.get(name, []))).get(value, str(value))
