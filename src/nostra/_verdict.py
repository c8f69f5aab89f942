"""Who was right, and who gets which brother. Nothing else in the package judges a round."""

from typing import NamedTuple, TypeAlias

from ._cards import Card, seniority
from ._enums import (
    BOTH_RIGHT,
    BOTH_WRONG,
    MINUS,
    OLDER,
    ONE_RIGHT,
    PLUS,
    SWAP,
    A,
    B,
    Claim,
    DeadHeat,
    Player,
    Special,
    Verdict,
)
from ._rules import Rules

Shares: TypeAlias = tuple[tuple[Card, ...], tuple[Card, ...]]
_NOTHING: Shares = ((), ())


class Effect(NamedTuple):
    """The special that counts in a round, with its roll if it has one."""

    player: Player
    special: Special
    pips: int = 0


class Judgement(NamedTuple):
    """The fields mean what they do in `RoundEnded`."""

    verdict: Verdict
    winner: Player | None
    cards: tuple[Card, Card]
    ages: tuple[int, int]
    older: Player | None
    won: Shares
    returned: Shares


def judge(
    rules: Rules, played: tuple[Card, Card], claims: tuple[Claim, Claim], effect: Effect | None
) -> Judgement:
    # R8: the brothers change sides and the claims stay.
    cards = played[::-1] if effect and effect.special is SWAP else played
    own_a, own_b = cards if rules.swap_changes_owner else played

    ages = _age(rules, A, cards[A], effect), _age(rules, B, cards[B], effect)
    older = _older(rules, cards, ages)
    a_right = older is not None and (claims[A] is OLDER) == (older is A)
    b_right = older is not None and (claims[B] is OLDER) == (older is B)

    # V1: each wins their own brother.
    if a_right and b_right:
        return Judgement(BOTH_RIGHT, None, cards, ages, older, ((own_a,), (own_b,)), _NOTHING)
    # V2: the one who is right wins both.
    both = played if played[A]._rank < played[B]._rank else played[::-1]
    if a_right:
        return Judgement(ONE_RIGHT, A, cards, ages, older, (both, ()), _NOTHING)
    if b_right:
        return Judgement(ONE_RIGHT, B, cards, ages, older, ((), both), _NOTHING)
    # V3: each shuffles their own brother back.
    return Judgement(BOTH_WRONG, None, cards, ages, older, _NOTHING, ((own_a,), (own_b,)))


def _age(rules: Rules, player: Player, card: Card, effect: Effect | None) -> int:
    if effect is None or effect.player is not player:
        return card.age
    # R7: the roll changes the age of the player's own brother.
    age = card.age + {PLUS: effect.pips, MINUS: -effect.pips, SWAP: 0}[effect.special]
    return min(max(age, 1), rules.brothers) if rules.clamp_ages else age


def _older(rules: Rules, cards: tuple[Card, Card], ages: tuple[int, int]) -> Player | None:
    # R9
    lead = seniority(ages[A], cards[A].robe) - seniority(ages[B], cards[B].robe)
    # R10: in a dead heat neither is older, unless the printed ages decide.
    if lead == 0 and rules.dead_heat is DeadHeat.PRINTED_AGE:
        lead = cards[A].age - cards[B].age
    return A if lead > 0 else B if lead < 0 else None
