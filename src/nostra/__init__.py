"""The rules of Nostra, a bluffing card game for two.

Use `Game` to run a real game: it makes every draw and roll for you, from a seed. Use `State` and
`apply` for search, puzzles and tests: there, you make each draw and roll as a move.
"""

from ._api.forecast import forecast, opponent_may_answer
from ._api.rounds import rounds_of
from ._api.state import State
from ._api.transitions import (
    advance,
    apply,
    chance_outcomes,
    initial_state,
    legal_actions,
    sample_chance,
)
from ._api.view import events_of, open_view, unseen_cards, unseen_specials, view_of, why_illegal
from ._game.game import Game
from ._pad.judging import judge
from ._pad.pad import Pad
from ._positions.notation import format_state, parse_state
from ._positions.position import position
from ._positions.sampling import sample_state
from ._values.cards import Card
from ._values.enums import (
    Claim,
    DeadHeat,
    EndReason,
    PadReason,
    Phase,
    Player,
    Reason,
    Robe,
    Special,
    SpecialWindow,
    Verdict,
)
from ._values.errors import IllegalMoveError, InvalidValueError, NostraError, PadError, ParseError
from ._values.events import (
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
from ._values.movements import Movement, Place, Spot
from ._values.moves import (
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
from ._values.result import Result
from ._values.round import Round
from ._values.rules import STANDARD, Rules
from ._values.views import OpenView, Seat, SeatView, View

__version__ = "0.4.0"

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
    "Movement",
    "NostraError",
    "OpenView",
    "Pad",
    "PadError",
    "PadReason",
    "ParseError",
    "Pass",
    "Passed",
    "Phase",
    "Place",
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
    "Round",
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
    "Spot",
    "State",
    "Swapped",
    "Verdict",
    "View",
    "__version__",
    "advance",
    "apply",
    "chance_outcomes",
    "events_of",
    "forecast",
    "format_state",
    "initial_state",
    "judge",
    "legal_actions",
    "open_view",
    "opponent_may_answer",
    "parse_move",
    "parse_state",
    "position",
    "rounds_of",
    "sample_chance",
    "sample_state",
    "unseen_cards",
    "unseen_specials",
    "view_of",
    "why_illegal",
]
