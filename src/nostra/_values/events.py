"""Events report what happens in a game, in enough detail that a front end needs no rules of its
own."""

from typing import TypeAlias, final

from attrs import frozen

from .cards import Card
from .enums import Claim, Phase, Player, Special, Verdict
from .fields import as_declared
from .numbers import Age, Pips, RoundNumber, Score
from .result import Result


@final
@frozen
class Dealt:
    """The deal is complete (rule S1)."""


@final
@frozen(field_transformer=as_declared)
class CardDrawn:
    """A player drew a brother (rules S3 and V4)."""

    player: Player
    card: Card | None
    """This is the brother that was drawn. It is ``None`` for every viewer except that player."""


@final
@frozen(field_transformer=as_declared)
class SpecialDrawn:
    """The round's loser drew a special (rule V2)."""

    player: Player
    special: Special | None
    """This is the special that was drawn. It is ``None`` for every viewer except that player."""


@final
@frozen(field_transformer=as_declared)
class RolledOff:
    """A roll-off chose the first leader (rule S4), or decided whose special counts (rule R5)."""

    phase: Phase
    """This is ``OPENING_ROLL`` if the roll-off chose the first leader, and ``CONTEST`` if it
    decided whose special counts."""
    rolls: tuple[Pips, Pips]
    winner: Player


@final
@frozen(field_transformer=as_declared)
class RoundStarted:
    """A new round began, and its leader is about to play."""

    round: RoundNumber
    leader: Player


@final
@frozen(field_transformer=as_declared)
class CardPlayed:
    """A player put a brother face down and made a claim (rules R1 and R2)."""

    player: Player
    claim: Claim
    card: Card | None
    """This is the brother that was played. It is ``None`` for every viewer except that player."""


@final
@frozen
class Revealed:
    """Both brothers were turned up (rule R3)."""

    cards: tuple[Card, Card]


@final
@frozen(field_transformer=as_declared)
class SpecialPlayed:
    """A player played a special (rule R4).

    A sealed choice is reported only once all the choices have been made.
    """

    player: Player
    special: Special


@final
@frozen(field_transformer=as_declared)
class Passed:
    """A player chose to play no special (rule R4).

    Under the house rule ``special_window="sealed"``, the players choose in secret, so this event is
    delayed until all the choices have been made.
    """

    player: Player


@final
@frozen(field_transformer=as_declared)
class SpecialReturned:
    """Both players played a special, and this player lost the roll-off and took theirs back (rule
    R5)."""

    player: Player
    special: Special


@final
@frozen(field_transformer=as_declared)
class AgeChanged:
    """A plus or minus took effect (rule R7)."""

    player: Player
    special: Special
    pips: Pips
    age: Age
    """This is the new age of that player's brother."""


@final
@frozen(field_transformer=as_declared)
class Swapped:
    """This player's swap exchanged the two brothers on the table (rule R8)."""

    player: Player


@final
@frozen(field_transformer=as_declared)
class RoundEnded:
    """The claims were judged, and the round ended (rules V1 to V3)."""

    round: RoundNumber
    verdict: Verdict
    winner: Player | None
    """This is the player who was right, if only one was. Otherwise it is ``None``."""
    cards: tuple[Card, Card]
    """These are the brothers on A's side and on B's side, after any swap."""
    claims: tuple[Claim, Claim]
    ages: tuple[Age, Age]
    """These are the ages that were compared, after any plus or minus."""
    older: Player | None
    """This is the player whose brother counted as older, or ``None`` if neither did."""
    won: tuple[tuple[Card, ...], tuple[Card, ...]]
    """These are the brothers that each player won in this round."""
    returned: tuple[tuple[Card, ...], tuple[Card, ...]]
    """These are the brothers that each player shuffled back into their draw pile."""
    scores: tuple[Score, Score]
    """These are both players' total scores after this round."""


@final
@frozen
class GameEnded:
    """The game is over."""

    result: Result


Event: TypeAlias = (
    Dealt
    | CardDrawn
    | SpecialDrawn
    | RolledOff
    | RoundStarted
    | CardPlayed
    | Revealed
    | SpecialPlayed
    | Passed
    | SpecialReturned
    | AgeChanged
    | Swapped
    | RoundEnded
    | GameEnded
)
