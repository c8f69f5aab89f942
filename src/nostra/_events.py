"""What happens in a game, told so that a front end needs no rule of its own."""

from functools import lru_cache
from typing import TypeAlias, final

from attrs import frozen

from ._cards import DECK, Card
from ._enums import SWAP, Claim, Phase, Player, Special, Verdict
from ._result import Result
from ._verdict import Effect, Judgement


@final
@frozen
class Dealt:
    """The deal is complete (S1)."""


@final
@frozen
class CardDrawn:
    """A player drew a brother (S3, V4)."""

    player: Player
    card: Card | None
    """``None`` for everyone but that player."""


@final
@frozen
class SpecialDrawn:
    """The round's loser drew a special (V2)."""

    player: Player
    special: Special | None
    """``None`` for everyone but that player."""


@final
@frozen
class RolledOff:
    """A roll-off chose the first leader (S4) or whose special counts (R5)."""

    phase: Phase
    """``OPENING_ROLL`` or ``CONTEST``."""
    rolls: tuple[int, int]
    winner: Player


@final
@frozen
class RoundStarted:
    """The leader is about to play."""

    round: int
    leader: Player


@final
@frozen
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
@frozen
class SpecialPlayed:
    """A player's special shows (R4). A sealed choice is told when the window closes."""

    player: Player
    special: Special


@final
@frozen
class Passed:
    """A player played no special (R4). A sealed choice is told when the window closes."""

    player: Player


@final
@frozen
class SpecialReturned:
    """A contest's loser took their special back (R5)."""

    player: Player
    special: Special


@final
@frozen
class AgeChanged:
    """A plus or minus took effect (R7)."""

    player: Player
    special: Special
    pips: int
    age: int
    """The new age of that player's brother."""


@final
@frozen
class Swapped:
    """This player's swap took effect (R8)."""

    player: Player


@final
@frozen(slots=False)  # As for a view.
class RoundEnded:
    """The verdict (V1 to V3)."""

    round: int
    verdict: Verdict
    winner: Player | None
    """The player who alone was right."""
    cards: tuple[Card, Card]
    """As compared: after any swap."""
    claims: tuple[Claim, Claim]
    ages: tuple[int, int]
    """As compared: after any plus or minus."""
    older: Player | None
    """Whose brother counted as older; ``None`` in an unbroken dead heat."""
    won: tuple[tuple[Card, ...], tuple[Card, ...]]
    """The brothers that each player won by this verdict."""
    returned: tuple[tuple[Card, ...], tuple[Card, ...]]
    """The brothers that each player shuffled back."""
    scores: tuple[int, int]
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

# Most of a game's events are these, so each is built once and shared. Cards go by their rank.
DRAWN: dict[Player | None, list[Event]] = {
    player: [CardDrawn(player, card) for card in DECK] for player in Player
}
PLAYED = {
    (player, claim): [CardPlayed(player, claim, card) for card in DECK]
    for player in Player
    for claim in Claim
}
REVEALED = [[Revealed((a, b)) for b in DECK] for a in DECK]
round_started = lru_cache(512)(RoundStarted)


def tell_verdict(
    log: list[Event],
    round: int,
    judged: Judgement,
    claims: tuple[Claim, Claim],
    effect: Effect | None,
    scores: tuple[int, int],
) -> None:
    """Tell what the special did, and then the verdict."""
    if effect and effect.special is SWAP:
        log.append(Swapped(effect.player))
    elif effect:
        age = judged.ages[effect.player]
        log.append(AgeChanged(effect.player, effect.special, effect.pips, age))
    ended = RoundEnded(
        round,
        judged.verdict,
        judged.winner,
        judged.cards,
        claims,
        judged.ages,
        judged.older,
        judged.won,
        judged.returned,
        scores,
    )
    log.append(ended)
