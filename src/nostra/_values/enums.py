"""The game's closed sets of words."""

from enum import IntEnum, StrEnum, auto
from typing import TypeAlias, TypeVar

_T = TypeVar("_T")
# A's and then B's.
Pair: TypeAlias = tuple[_T, _T]


class Player(IntEnum):
    """One of the two players, and the index into every pair. Both are truthy."""

    A = 0
    """The first of every pair, who also draws first."""
    B = 1
    """The second of every pair."""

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


class Word(StrEnum):
    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Robe(Word):
    """The two versions of each brother (M1)."""

    NOBLE = auto()
    """The younger at equal ages (R9)."""
    KING = auto()
    """The older at equal ages (R9)."""


class Claim(Word):
    """What a player says of their own brother (R1)."""

    OLDER = auto()
    """Their brother is older than the other."""
    YOUNGER = auto()
    """Their brother is younger than the other."""


class Special(Word):
    """The three kinds of special card (M2)."""

    PLUS = auto()
    """Adds a roll to the age of its player's brother (R7)."""
    MINUS = auto()
    """Takes a roll from the age of its player's brother (R7)."""
    SWAP = auto()
    """The brothers change sides (R8)."""


class SpecialWindow(Word):
    """Whether specials are played face up or chosen in secret (R4)."""

    OPEN = auto()
    """Face up, and the other player may answer."""
    SEALED = auto()
    """Each chooses once, and the choices show together."""


class DeadHeat(Word):
    """What happens at equal ages in equal robes (R10)."""

    BOTH_WRONG = auto()
    """Neither brother is older, so no claim is true."""
    PRINTED_AGE = auto()
    """The higher printed age is the older."""


class Phase(Word):
    """What the game waits for. A player acts in ``LEAD``, ``FOLLOW`` and ``SPECIAL``."""

    DEAL = auto()
    """Chance deals a brother to A (S1)."""
    DRAW = auto()
    """Chance draws a brother for the drawer (S3, V4)."""
    OPENING_ROLL = auto()
    """A roll-off chooses the first leader (S4)."""
    LEAD = auto()
    """The leader plays a brother (R1)."""
    FOLLOW = auto()
    """The follower plays a brother (R2)."""
    SPECIAL = auto()
    """A player plays a special or passes (R4)."""
    CONTEST = auto()
    """A roll-off chooses whose special counts (R5)."""
    AGE_ROLL = auto()
    """The die is rolled for a plus or minus (R7)."""
    DRAW_SPECIAL = auto()
    """Chance draws a special for the round's loser (V2)."""
    OVER = auto()
    """Nothing: the game has a result."""


class Verdict(Word):
    """How many claims were true (V1 to V3)."""

    BOTH_RIGHT = auto()
    """Each wins their own brother (V1)."""
    ONE_RIGHT = auto()
    """That player wins both brothers (V2)."""
    BOTH_WRONG = auto()
    """Each shuffles their brother back (V3)."""


class EndReason(Word):
    """Why a game ended."""

    LAST_CARD = auto()
    """All brothers are won (E1)."""
    MAJORITY = auto()
    """A player has clinched a game under ``end_at_majority``."""
    ROUND_LIMIT = auto()
    """The round of ``max_rounds`` is over."""
    FORFEIT = auto()
    """A player gave up or ran out of time (E4)."""


class Reason(Word):
    """Why a move is illegal. The first that fits is given."""

    GAME_OVER = auto()
    """The game has ended."""
    STALE = auto()
    """The move was meant for another ``step`` of the game."""
    NOT_YOUR_TURN = auto()
    """The other player is to act."""
    WRONG_PHASE = auto()
    """This kind of move is not made now, such as a pass in place of a lead."""
    CARD_NOT_IN_HAND = auto()
    """The player does not hold that brother."""
    SPECIAL_NOT_HELD = auto()
    """The player holds no special of that kind."""
    IMPOSSIBLE_CHANCE = auto()
    """The card is not in that pile, or the number is not on the die."""


class PadReason(Word):
    """Why a round with real cards cannot have happened as it was told."""

    GAME_OVER = auto()
    """The game has ended."""
    NOT_IN_GAME = auto()
    """These rules have no such card."""
    PLAYED_BY_BOTH = auto()
    """Only one such card is there to play."""
    ALREADY_WON = auto()
    """The brother lies in a won pile."""
    WITH_OTHER_PLAYER = auto()
    """The brother is known to be with the other player, or all of this player's are known (K4)."""
    SPECIAL_NOT_HELD = auto()
    """The player holds no special, or none that can be of that kind."""
    NEEDS_CONTEST = auto()
    """Both played a special, and ``counts`` is missing (R5)."""
    NO_CONTEST = auto()
    """``counts`` is given, though not both played a special."""
    NEEDS_ROLL = auto()
    """A plus or minus counts, and ``pips`` is missing (R7)."""
    NO_ROLL = auto()
    """``pips`` is given, though no plus or minus counts."""
    NO_SUCH_ROLL = auto()
    """``pips`` is not on the die."""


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
