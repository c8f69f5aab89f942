"""What happens in a game, told so that a front end needs no rule of its own."""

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
    """The deal is complete (S1)."""


@final
@frozen(field_transformer=as_declared)
class CardDrawn:
    """A player drew a brother (S3, V4)."""

    player: Player
    card: Card | None
    """``None`` for everyone but that player."""


@final
@frozen(field_transformer=as_declared)
class SpecialDrawn:
    """The round's loser drew a special (V2)."""

    player: Player
    special: Special | None
    """``None`` for everyone but that player."""


@final
@frozen(field_transformer=as_declared)
class RolledOff:
    """A roll-off chose the first leader (S4) or whose special counts (R5)."""

    phase: Phase
    """``OPENING_ROLL`` or ``CONTEST``."""
    rolls: tuple[Pips, Pips]
    winner: Player


@final
@frozen(field_transformer=as_declared)
class RoundStarted:
    """The leader is about to play."""

    round: RoundNumber
    leader: Player


@final
@frozen(field_transformer=as_declared)
class CardPlayed:
    """A player put a brother face down and made a claim (R1, R2)."""

    player: Player
    claim: Claim
    card: Card | None
    """``None`` for everyone but that player."""


@final
@frozen
class Revealed:
    """Both brothers were turned up (R3)."""

    cards: tuple[Card, Card]


@final
@frozen(field_transformer=as_declared)
class SpecialPlayed:
    """A player's special shows (R4). A sealed choice is told when the window closes."""

    player: Player
    special: Special


@final
@frozen(field_transformer=as_declared)
class Passed:
    """A player played no special (R4). A sealed choice is told when the window closes."""

    player: Player


@final
@frozen(field_transformer=as_declared)
class SpecialReturned:
    """A contest's loser took their special back (R5)."""

    player: Player
    special: Special


@final
@frozen(field_transformer=as_declared)
class AgeChanged:
    """A plus or minus took effect (R7)."""

    player: Player
    special: Special
    pips: Pips
    age: Age
    """The new age of that player's brother."""


@final
@frozen(field_transformer=as_declared)
class Swapped:
    """This player's swap took effect (R8)."""

    player: Player


@final
@frozen(field_transformer=as_declared)
class RoundEnded:
    """The verdict (V1 to V3)."""

    round: RoundNumber
    verdict: Verdict
    winner: Player | None
    """The player who alone was right."""
    cards: tuple[Card, Card]
    """As compared: after any swap."""
    claims: tuple[Claim, Claim]
    ages: tuple[Age, Age]
    """As compared: after any plus or minus."""
    older: Player | None
    """Whose brother counted as older; ``None`` in an unbroken dead heat."""
    won: tuple[tuple[Card, ...], tuple[Card, ...]]
    """The brothers that each player won by this verdict."""
    returned: tuple[tuple[Card, ...], tuple[Card, ...]]
    """The brothers that each player shuffled back."""
    scores: tuple[Score, Score]
    """The totals after this verdict."""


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
