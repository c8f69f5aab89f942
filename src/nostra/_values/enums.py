"""This module defines the game's enums."""

from enum import IntEnum, StrEnum, auto
from typing import TypeAlias, TypeVar

_T = TypeVar("_T")
# A pair always holds A's value first, and then B's.
Pair: TypeAlias = tuple[_T, _T]


class Player(IntEnum):
    """A player is A or B. You can use one as the index into any pair of values.

    Both members are truthy, although ``Player.A`` equals 0.
    """

    A = 0
    """Player A comes first in every pair that has one item for each player, such as the scores. A
    also draws first."""
    B = 1
    """This is the player whose value comes second in every pair."""

    @property
    def other(self) -> "Player":
        """This is the player's opponent."""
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
    """Each age appears on two cards, which differ in their robe (rule M1)."""

    NOBLE = auto()
    """A noble counts as younger than a king of the same age (rule R9)."""
    KING = auto()
    """A king counts as older than a noble of the same age (rule R9)."""


class Claim(Word):
    """A claim is what a player says about the brother that they play (rule R1)."""

    OLDER = auto()
    """The player claims that their brother is older than the opponent's."""
    YOUNGER = auto()
    """The player claims that their brother is younger than the opponent's."""


class Special(Word):
    """There are three kinds of special card (rule M2)."""

    PLUS = auto()
    """A plus adds a roll of the die to the age of its player's brother (rule R7)."""
    MINUS = auto()
    """A minus subtracts a roll of the die from the age of its player's brother (rule R7)."""
    SWAP = auto()
    """A swap exchanges the two brothers on the table (rule R8)."""


class SpecialWindow(Word):
    """This house rule says whether specials are played openly or chosen in secret (rule R4)."""

    OPEN = auto()
    """A special is played face up, and the opponent may answer it."""
    SEALED = auto()
    """Each player chooses once, in secret, and both choices are then shown together."""


class DeadHeat(Word):
    """This house rule says what happens if both brothers end up with the same age and robe (rule
    R10)."""

    BOTH_WRONG = auto()
    """Neither brother is older, so both claims are wrong."""
    PRINTED_AGE = auto()
    """The brother with the higher printed age counts as older."""


class Phase(Word):
    """The phase says which kind of move comes next.

    A player acts in ``LEAD``, ``FOLLOW`` and ``SPECIAL``. In every other phase except ``OVER``, the
    next move is a deal, a draw or a roll.
    """

    DEAL = auto()
    """Chance deals a brother to A (rule S1)."""
    DRAW = auto()
    """Chance draws a brother for the player named by :attr:`State.drawer` (rules S3 and V4)."""
    OPENING_ROLL = auto()
    """A roll-off chooses the first leader (rule S4)."""
    LEAD = auto()
    """The leader plays a brother (rule R1)."""
    FOLLOW = auto()
    """The follower plays a brother (rule R2)."""
    SPECIAL = auto()
    """A player plays a special or passes (rule R4)."""
    CONTEST = auto()
    """A roll-off chooses whose special counts (rule R5)."""
    AGE_ROLL = auto()
    """The die is rolled for a plus or minus (rule R7)."""
    DRAW_SPECIAL = auto()
    """Chance draws a special for the round's loser (rule V2)."""
    OVER = auto()
    """The game has ended, so no move comes next."""


class Verdict(Word):
    """The verdict of a round says how many of the two claims were right (rules V1 to V3)."""

    BOTH_RIGHT = auto()
    """Each player wins their own brother (rule V1)."""
    ONE_RIGHT = auto()
    """The player who was right wins both brothers (rule V2)."""
    BOTH_WRONG = auto()
    """Each player shuffles their brother back into their draw pile (rule V3)."""


class EndReason(Word):
    """An end reason says why a game ended."""

    LAST_CARD = auto()
    """All the brothers have been won (rule E1)."""
    MAJORITY = auto()
    """Under the house rule ``end_at_majority``, a player has won more than half of all points."""
    ROUND_LIMIT = auto()
    """The last round that ``max_rounds`` allows has been played."""
    FORFEIT = auto()
    """A player gave up or ran out of time (rule E4)."""


class Reason(Word):
    """A reason says why a move is illegal. If several apply, the first in this list is given."""

    GAME_OVER = auto()
    """The game has ended."""
    STALE = auto()
    """The ``step`` that was passed with the move is not the game's :attr:`Game.step`, usually
    because somebody has moved since."""
    NOT_YOUR_TURN = auto()
    """It is not this viewer's turn."""
    WRONG_PHASE = auto()
    """This kind of move is not allowed now. For example, the leader cannot pass."""
    CARD_NOT_IN_HAND = auto()
    """The player does not hold that brother."""
    SPECIAL_NOT_HELD = auto()
    """The player holds no special of that kind."""
    IMPOSSIBLE_CHANCE = auto()
    """This move of chance cannot happen. The card is not in the pile from which it would be dealt
    or drawn, or the die cannot give that roll."""


class PadReason(Word):
    """A pad reason says why a round with real cards cannot have happened as you described it."""

    GAME_OVER = auto()
    """The game has ended."""
    NOT_IN_GAME = auto()
    """The card does not exist under these house rules."""
    PLAYED_BY_BOTH = auto()
    """Both players are said to have played the card, but only one copy is available."""
    ALREADY_WON = auto()
    """The brother was won in an earlier round."""
    WITH_OTHER_PLAYER = auto()
    """The opponent must have this brother. That follows from the brothers that everybody saw being
    shuffled back (rule K4)."""
    SPECIAL_NOT_HELD = auto()
    """The player cannot be holding a special of that kind."""
    NEEDS_CONTEST = auto()
    """Both players played a special, but the winner of the roll-off was not passed as ``counts``
    (rule R5)."""
    NO_CONTEST = auto()
    """The argument ``counts`` names the winner of a roll-off, but at most one player played a
    special."""
    NEEDS_ROLL = auto()
    """A plus or minus takes effect and needs a roll of the die (rule R7), but the rolled number was
    not passed as ``pips``."""
    NO_ROLL = auto()
    """The argument ``pips`` gives a roll of the die, but no plus or minus takes effect in this
    round."""
    NO_SUCH_ROLL = auto()
    """``pips`` is not a number that the die can show."""


# Looking up a member on an enum class is slow in Python 3.11, so the core uses these constants.
A, B = PLAYERS = tuple(Player)
OTHER = (B, A)
NOBLE, KING = Robe
OLDER, YOUNGER = CLAIMS = tuple(Claim)
SPECIALS = tuple(Special)
OPEN, SEALED = SpecialWindow
BOTH_RIGHT, ONE_RIGHT, BOTH_WRONG = Verdict
DEAL, DRAW, OPENING_ROLL, LEAD, FOLLOW, SPECIAL, CONTEST, AGE_ROLL, DRAW_SPECIAL, OVER = Phase
ACTING = (LEAD, FOLLOW, SPECIAL)
