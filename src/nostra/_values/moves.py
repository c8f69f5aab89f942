"""This module defines the moves, and their tokens such as `K7:older`."""

import inspect
from itertools import permutations
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, final

from attrs import field, frozen

from .cards import DECK, Card
from .checks import as_player, between, instance, member, shown
from .enums import Claim, Player, Special
from .errors import InvalidValueError, ParseError
from .rules import MAX_FACES


def _card(value: Card) -> Card:
    return instance("card", value, Card)


def _claim(value: Claim | str) -> Claim:
    return member("claim", value, Claim)


def _special(value: Special | str) -> Special:
    return member("special", value, Special)


def _pips(value: SupportsIndex) -> int:
    return between("a die's number", value, 1, MAX_FACES)


def _timeout(value: bool) -> bool:
    return instance("timeout", value, bool)


_BY_TOKEN: dict[str, Any] = {}


class _OneOfEach(type):
    """This metaclass makes equal moves the same object. Searching a tuple of moves then compares
    identities, which is much faster than calling `__eq__`."""

    if not TYPE_CHECKING:

        @property
        def __signature__(cls):
            return inspect.signature(cls.__init__.__get__(cls))

        def __call__(cls, *args, **kwargs):
            move = super().__call__(*args, **kwargs)
            return _BY_TOKEN.setdefault(str(move).lower(), move)


class _Move(metaclass=_OneOfEach):
    __slots__ = ()
    __match_args__: tuple[str, ...]

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), tuple(getattr(self, name) for name in self.__match_args__)

    def __repr__(self) -> str:
        kind, values = self.__reduce__()
        return f"{kind.__name__}({', '.join(map(repr, values))})"


@final
@frozen(eq=False, repr=False)
class Play(_Move):
    """This action plays a brother face down, with a claim (rules R1 and R2).

    Its token looks like ``K7:older``.
    """

    card: Card = field(converter=_card)
    claim: Claim = field(converter=_claim)

    def __str__(self) -> str:
        return f"{self.card}:{self.claim}"


@final
@frozen(eq=False, repr=False)
class PlaySpecial(_Move):
    """This action plays a special (rule R4). Its token is ``plus``, ``minus`` or ``swap``."""

    special: Special = field(converter=_special)

    def __str__(self) -> str:
        return str(self.special)


@final
@frozen(eq=False, repr=False)
class Pass(_Move):
    """This action declines to play a special (rule R4). Its token is ``pass``."""

    def __str__(self) -> str:
        return "pass"


@final
@frozen(eq=False, repr=False)
class Deal(_Move):
    """This move of chance deals a brother to A (rule S1). Its token looks like ``deal:N3``.

    Once A has half of the brothers, B gets the rest.
    """

    card: Card = field(converter=_card)

    def __str__(self) -> str:
        return f"deal:{self.card}"


@final
@frozen(eq=False, repr=False)
class Draw(_Move):
    """This move of chance draws a brother into a player's hand (rules S3 and V4).

    Its token looks like ``draw:N3``.
    """

    card: Card = field(converter=_card)

    def __str__(self) -> str:
        return f"draw:{self.card}"


@final
@frozen(eq=False, repr=False)
class DrawSpecial(_Move):
    """This move of chance draws a special for the loser of a round (rule V2).

    Its token looks like ``draw:swap``.
    """

    special: Special = field(converter=_special)

    def __str__(self) -> str:
        return f"draw:{self.special}"


@final
@frozen(eq=False, repr=False)
class RollOff(_Move):
    """This move of chance gives A's and B's numbers in a roll-off (rules S4 and R5).

    The two numbers differ, because a tie is rolled again. Its token looks like ``rolloff:6-2``.
    """

    a: int = field(converter=_pips)
    b: int = field(converter=_pips)

    def __attrs_post_init__(self) -> None:
        if self.a == self.b:
            raise InvalidValueError(f"a roll-off needs two different numbers, not {self.a} twice")

    def __str__(self) -> str:
        return f"rolloff:{self.a}-{self.b}"


@final
@frozen(eq=False, repr=False)
class Roll(_Move):
    """This move of chance rolls the die for a plus or a minus (rule R7).

    Its token looks like ``roll:4``.
    """

    pips: int = field(converter=_pips)

    def __str__(self) -> str:
        return f"roll:{self.pips}"


@final
@frozen(eq=False, repr=False)
class Forfeit(_Move):
    """With this move, a player resigns or runs out of time, and loses the game (rule E4).

    Its token looks like ``forfeit:A`` or ``timeout:A``.
    """

    player: Player = field(converter=as_player)
    timeout: bool = field(default=False, converter=_timeout)
    """This says whether the player ran out of time, instead of resigning."""

    def __str__(self) -> str:
        return f"{'timeout' if self.timeout else 'forfeit'}:{self.player}"

    def __repr__(self) -> str:
        return f"Forfeit({self.player!r}{', timeout=True' if self.timeout else ''})"


Action: TypeAlias = Play | PlaySpecial | Pass
Chance: TypeAlias = Deal | Draw | DrawSpecial | RollOff | Roll
Move: TypeAlias = Action | Chance | Forfeit

_FACES = range(1, MAX_FACES + 1)
PLAYS = tuple(tuple(Play(card, claim) for claim in Claim) for card in DECK)
EVERY_PLAY = tuple(play for plays in PLAYS for play in plays)
SPECIAL_PLAYS = tuple(map(PlaySpecial, Special))
PASS = Pass()
DEALS = tuple(map(Deal, DECK))
DRAWS = tuple(map(Draw, DECK))
SPECIAL_DRAWS = tuple(map(DrawSpecial, Special))
ROLL_OFFS = tuple(RollOff(a, b) for a, b in permutations(_FACES, 2))
ROLLS = tuple(map(Roll, _FACES))

ACTIONS: tuple[Action, ...] = (*EVERY_PLAY, *SPECIAL_PLAYS, PASS)
CHANCES: tuple[Chance, ...] = (*DEALS, *DRAWS, *SPECIAL_DRAWS, *ROLL_OFFS, *ROLLS)
FORFEITS = tuple(Forfeit(player, timeout) for timeout in (False, True) for player in Player)
MOVES: tuple[Move, ...] = (*ACTIONS, *CHANCES, *FORFEITS)


def parse_move(text: str) -> Move:
    """Read any move from its token, which is the text that ``str(move)`` returns.

    Letter case and surrounding spaces are ignored. To read what a person types, use
    :func:`nostra.text.parse_action`.

    :param text: a :doc:`token <../reference/tokens>`.
    :return: the move that the token names.
    :raises ParseError: for any other text.
    """
    move: Move | None = _BY_TOKEN.get(instance("text", text, str).strip().lower())
    if move is None:
        raise ParseError(f"{shown(text)} is not a move such as K7:older, plus, pass or draw:N3")
    return move
