"""These checks refuse piles of cards that no game could have at the start of a round.

The ids T1 and T4 in the comments refer to theorems of the specification.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from .._storage.brothers import brothers_of
from .._storage.specials import every_special, specials_in, specials_of
from .._values.cards import Card
from .._values.enums import PLAYERS, Pair, Player, Special
from .._values.errors import InvalidValueError
from .._values.rules import Rules


def check_brothers(rules: Rules, piles: Iterable[Sequence[Card]]) -> None:
    # T1: every brother is in exactly one place.
    given, deck = [card for pile in piles for card in pile], rules.deck
    if len(given) == len(deck) and brothers_of(given) == brothers_of(deck):
        return
    faults = {"missing": _surplus(deck, given), "too many": _surplus(sorted(given), deck)}
    told = "; ".join(f"{fault}: {cards}" for fault, cards in faults.items() if cards)
    raise InvalidValueError(f"each brother must be in exactly one place ({told})")


def check_specials(rules: Rules, placed: Iterable[Special]) -> None:
    # Theorem T1 says that each special is in exactly one place. We only check for surplus specials.
    # A special cannot be missing, because all those that are not in `placed` go into the special
    # pile.
    in_order = specials_in(specials_of(placed))
    if extra := _surplus(in_order, specials_in(every_special(rules))):
        raise InvalidValueError(f"there are more specials than the rules allow: {extra}")


def check_sizes(
    rules: Rules, hands: Pair[Sequence[Card]], draw_piles: Pair[Sequence[Card]]
) -> None:
    # T4: both players have equally many brothers left, and their hands are as full as possible.
    left_a, left_b = (len(hands[player]) + len(draw_piles[player]) for player in PLAYERS)
    if left_a != left_b:
        raise InvalidValueError(
            f"both players need equally many brothers left, but A has {left_a} and B {left_b}"
        )
    due = min(rules.hand_size, left_a)
    for player, hand in zip(PLAYERS, hands, strict=True):
        if len(hand) != due:
            raise InvalidValueError(f"{player}'s hand must hold {due} brothers, not {len(hand)}")


def check_known(player: Player, known: Sequence[object], held: Sequence[object]) -> None:
    # Rule K4: every card that is listed as publicly known for a player must be among the cards that
    # this player holds.
    if strays := _surplus(known, held):
        raise InvalidValueError(
            f"these cards are given as known, but {player} does not have them: {strays}"
        )


def _surplus(cards: Sequence[object], others: Iterable[object]) -> str:
    """Remove `others` from `cards`, and return the names of the remaining cards as one string, such
    as "N1 K5"."""
    return " ".join(map(str, Counter(cards) - Counter(others))) if cards else ""
