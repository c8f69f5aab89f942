"""The game's closed sets of words."""

from enum import IntEnum, StrEnum, auto
from typing import TypeAlias, TypeVar

_T = TypeVar("_T")
# A's and then B's.
Pair: TypeAlias = tuple[_T, _T]


class Player(IntEnum):
    """One of the two players, and the index into every pair. Both are truthy."""

    A = 0
    B = 1

    @property
    def other(self) -> "Player":
        """The opponent."""
        return OTHER[self]

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)

    def __repr__(self) -> str:
        return f"Player.{self.name}"


class _Word(StrEnum):
    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Robe(_Word):
    """The two versions of each brother (M1)."""

    NOBLE = auto()
    KING = auto()


class Claim(_Word):
    """What a player says of their own brother (R1)."""

    OLDER = auto()
    YOUNGER = auto()


class Special(_Word):
    """The three kinds of special card (M2)."""

    PLUS = auto()
    MINUS = auto()
    SWAP = auto()


class SpecialWindow(_Word):
    """Whether specials are played face up or chosen in secret (R4)."""

    OPEN = auto()
    SEALED = auto()


class DeadHeat(_Word):
    """What happens at equal ages in equal robes (R10)."""

    BOTH_WRONG = auto()
    PRINTED_AGE = auto()


class Phase(_Word):
    """What the game waits for. A player acts in ``LEAD``, ``FOLLOW`` and ``SPECIAL``."""

    DEAL = auto()
    DRAW = auto()
    OPENING_ROLL = auto()
    LEAD = auto()
    FOLLOW = auto()
    SPECIAL = auto()
    CONTEST = auto()
    AGE_ROLL = auto()
    DRAW_SPECIAL = auto()
    OVER = auto()


class Verdict(_Word):
    """How many claims were true (V1 to V3)."""

    BOTH_RIGHT = auto()
    ONE_RIGHT = auto()
    BOTH_WRONG = auto()


class EndReason(_Word):
    """Why a game ended."""

    LAST_CARD = auto()
    MAJORITY = auto()
    ROUND_LIMIT = auto()
    FORFEIT = auto()


class Reason(_Word):
    """Why a move is illegal. The first that fits is given."""

    GAME_OVER = auto()
    STALE = auto()
    NOT_YOUR_TURN = auto()
    WRONG_PHASE = auto()
    CARD_NOT_IN_HAND = auto()
    SPECIAL_NOT_HELD = auto()
    IMPOSSIBLE_CHANCE = auto()


# Reading a member from its class is slow on Python 3.11, so the core uses these names.
A, B = PLAYERS = tuple(Player)
OTHER = (B, A)
NOBLE, KING = Robe
OLDER, YOUNGER = CLAIMS = tuple(Claim)
SPECIALS = tuple(Special)
OPEN, SEALED = SpecialWindow
BOTH_RIGHT, ONE_RIGHT, BOTH_WRONG = Verdict
DEAL, DRAW, OPENING_ROLL, LEAD, FOLLOW, SPECIAL, CONTEST, AGE_ROLL, DRAW_SPECIAL, OVER = Phase
ACTING = (LEAD, FOLLOW, SPECIAL)
