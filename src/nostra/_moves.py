"""The moves, and their tokens."""

from itertools import permutations
from typing import SupportsIndex, TypeAlias, final

from attrs import field, frozen

from ._cards import DECK, Card
from ._checks import as_player, between, instance, member, shown
from ._enums import Claim, Player, Special
from ._errors import InvalidValueError, ParseError
from ._rules import MAX_FACES


def _card(value: Card) -> Card:
    return instance("card", value, Card)


def _claim(value: Claim | str) -> Claim:
    return member("claim", value, Claim)


def _special(value: Special | str) -> Special:
    return member("special", value, Special)


def _pips(value: SupportsIndex) -> int:
    return between("a die's number", value, 1, MAX_FACES)


class _Move:
    __slots__ = ()
    __match_args__: tuple[str, ...]

    def __repr__(self) -> str:
        values = (repr(getattr(self, name)) for name in self.__match_args__)
        return f"{type(self).__name__}({', '.join(values)})"


@final
@frozen(repr=False)
class Play(_Move):
    """Play a brother face down with a claim (R1, R2). Token: ``K7:older``."""

    card: Card = field(converter=_card)
    claim: Claim = field(converter=_claim)

    def __str__(self) -> str:
        return f"{self.card}:{self.claim}"


@final
@frozen(repr=False)
class PlaySpecial(_Move):
    """Play a special (R4). Token: ``plus``."""

    special: Special = field(converter=_special)

    def __str__(self) -> str:
        return str(self.special)


@final
@frozen(repr=False)
class Pass(_Move):
    """Play no special (R4). Token: ``pass``."""

    def __str__(self) -> str:
        return "pass"


@final
@frozen(repr=False)
class Deal(_Move):
    """Chance deals a brother to A (S1). Token: ``deal:N3``."""

    card: Card = field(converter=_card)

    def __str__(self) -> str:
        return f"deal:{self.card}"


@final
@frozen(repr=False)
class Draw(_Move):
    """Chance draws a brother for the drawer (S3, V4). Token: ``draw:N3``."""

    card: Card = field(converter=_card)

    def __str__(self) -> str:
        return f"draw:{self.card}"


@final
@frozen(repr=False)
class DrawSpecial(_Move):
    """Chance draws a special for the round's loser (V2). Token: ``draw:swap``."""

    special: Special = field(converter=_special)

    def __str__(self) -> str:
        return f"draw:{self.special}"


@final
@frozen(repr=False)
class RollOff(_Move):
    """The deciding pair of a roll-off, A's number first (S4, R5). Token: ``rolloff:6-2``."""

    a: int = field(converter=_pips)
    b: int = field(converter=_pips)

    def __attrs_post_init__(self) -> None:
        # M3: a tie is rolled again, so it is never a move.
        if self.a == self.b:
            raise InvalidValueError(f"a roll-off needs two different numbers, not {self.a} twice")

    def __str__(self) -> str:
        return f"rolloff:{self.a}-{self.b}"


@final
@frozen(repr=False)
class Roll(_Move):
    """The roll for a plus or minus (R7). Token: ``roll:4``."""

    pips: int = field(converter=_pips)

    def __str__(self) -> str:
        return f"roll:{self.pips}"


@final
@frozen(repr=False)
class Forfeit(_Move):
    """A player gives up or is timed out (E4). Token: ``forfeit:A``."""

    player: Player = field(converter=as_player)

    def __str__(self) -> str:
        return f"forfeit:{self.player}"


Action: TypeAlias = Play | PlaySpecial | Pass
Chance: TypeAlias = Deal | Draw | DrawSpecial | RollOff | Roll
Move: TypeAlias = Action | Chance | Forfeit

# Every move is built once and shared.
_FACES = range(1, MAX_FACES + 1)
PLAYS = tuple(tuple(Play(card, claim) for claim in Claim) for card in DECK)
SPECIAL_PLAYS = tuple(map(PlaySpecial, Special))
PASS = Pass()
DEALS = tuple(map(Deal, DECK))
DRAWS = tuple(map(Draw, DECK))
SPECIAL_DRAWS = tuple(map(DrawSpecial, Special))
ROLL_OFFS = tuple(RollOff(a, b) for a, b in permutations(_FACES, 2))
ROLLS = tuple(map(Roll, _FACES))

ACTIONS: tuple[Action, ...] = (*(play for plays in PLAYS for play in plays), *SPECIAL_PLAYS, PASS)
CHANCES: tuple[Chance, ...] = (*DEALS, *DRAWS, *SPECIAL_DRAWS, *ROLL_OFFS, *ROLLS)
MOVES: tuple[Move, ...] = (*ACTIONS, *CHANCES, *map(Forfeit, Player))

_BY_TOKEN = {str(move).lower(): move for move in MOVES}


def parse_move(text: str) -> Move:
    """Read the token that ``str(move)`` gives, in any letter case and with spaces around it."""
    move = _BY_TOKEN.get(instance("text", text, str).strip().lower())
    if move is None:
        raise ParseError(f"{shown(text)} is not a move such as K7:older, plus, pass or draw:N3")
    return move
