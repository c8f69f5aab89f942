"""The rules of Nostra, a bluffing card game for two.

`Game` is for front ends: a seed settles every shuffle and roll. `State` and `apply` are for search,
proofs and puzzles: chance is a move like any other.
"""

from ._cards import Card
from ._chance import chance_outcomes, sample_chance
from ._enums import (
    Claim,
    DeadHeat,
    EndReason,
    Phase,
    Player,
    Reason,
    Robe,
    Special,
    SpecialWindow,
    Verdict,
)
from ._errors import IllegalMoveError, InvalidValueError, NostraError, ParseError
from ._events import (
    AgeChanged,
    CardDrawn,
    CardPlayed,
    Dealt,
    Event,
    GameEnded,
    Passed,
    Revealed,
    RolledOff,
    RoundEnded,
    RoundStarted,
    SpecialDrawn,
    SpecialPlayed,
    SpecialReturned,
    Swapped,
)
from ._game import Game
from ._legality import legal_actions
from ._moves import (
    ACTIONS,
    Action,
    Chance,
    Deal,
    Draw,
    DrawSpecial,
    Forfeit,
    Move,
    Pass,
    Play,
    PlaySpecial,
    Roll,
    RollOff,
    parse_move,
)
from ._result import Result
from ._rules import STANDARD, Rules
from ._sampling import sample_state
from ._setup import initial_state, position
from ._state import Seat, State
from ._transitions import apply
from ._view import SeatView, View, events_of, view_of, why_illegal

__all__ = [
    "ACTIONS",
    "STANDARD",
    "Action",
    "AgeChanged",
    "Card",
    "CardDrawn",
    "CardPlayed",
    "Chance",
    "Claim",
    "DeadHeat",
    "Deal",
    "Dealt",
    "Draw",
    "DrawSpecial",
    "EndReason",
    "Event",
    "Forfeit",
    "Game",
    "GameEnded",
    "IllegalMoveError",
    "InvalidValueError",
    "Move",
    "NostraError",
    "ParseError",
    "Pass",
    "Passed",
    "Phase",
    "Play",
    "PlaySpecial",
    "Player",
    "Reason",
    "Result",
    "Revealed",
    "Robe",
    "Roll",
    "RollOff",
    "RolledOff",
    "RoundEnded",
    "RoundStarted",
    "Rules",
    "Seat",
    "SeatView",
    "Special",
    "SpecialDrawn",
    "SpecialPlayed",
    "SpecialReturned",
    "SpecialWindow",
    "State",
    "Swapped",
    "Verdict",
    "View",
    "apply",
    "chance_outcomes",
    "events_of",
    "initial_state",
    "legal_actions",
    "parse_move",
    "position",
    "sample_chance",
    "sample_state",
    "view_of",
    "why_illegal",
]
