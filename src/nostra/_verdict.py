"""Who was right, and who gets which brother. Nothing else in the package judges a round."""

from typing import NamedTuple, TypeAlias

from attrs import define

from ._cards import Card, seniority
from ._enums import (
    BOTH_RIGHT,
    BOTH_WRONG,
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


@define
class Judgement:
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
    cards = owned = played
    ages = played[0].age, played[1].age
    if effect is not None and effect.special is SWAP:
        # R8: the brothers change sides and the claims stay.
        cards, ages = played[::-1], ages[::-1]
        owned = cards if rules.swap_changes_owner else played
    elif effect is not None:
        ages = _changed(rules, ages, effect)

    older = _older(rules, cards, ages)
    (claim_a, claim_b), (own_a, own_b) = claims, owned
    a_right = older is not None and (claim_a is OLDER) == (older is A)
    b_right = older is not None and (claim_b is OLDER) == (older is B)

    # V1: each wins their own brother.
    if a_right and b_right:
        return Judgement(BOTH_RIGHT, None, cards, ages, older, ((own_a,), (own_b,)), _NOTHING)
    # V2: the one who is right wins both.
    both = (own_a, own_b) if own_a._rank < own_b._rank else (own_b, own_a)
    if a_right:
        return Judgement(ONE_RIGHT, A, cards, ages, older, (both, ()), _NOTHING)
    if b_right:
        return Judgement(ONE_RIGHT, B, cards, ages, older, ((), both), _NOTHING)
    # V3: each shuffles their own brother back.
    return Judgement(BOTH_WRONG, None, cards, ages, older, _NOTHING, ((own_a,), (own_b,)))


def _changed(rules: Rules, ages: tuple[int, int], effect: Effect) -> tuple[int, int]:
    # R7: the roll changes the age of the player's own brother.
    age = ages[effect.player] + (effect.pips if effect.special is PLUS else -effect.pips)
    if rules.clamp_ages:
        age = min(max(age, 1), rules.brothers)
    return (age, ages[B]) if effect.player is A else (ages[A], age)


def _older(rules: Rules, cards: tuple[Card, Card], ages: tuple[int, int]) -> Player | None:
    (card_a, card_b), (age_a, age_b) = cards, ages
    # R9: the robes matter only at equal ages.
    lead = age_a - age_b or seniority(age_a, card_a.robe) - seniority(age_b, card_b.robe)
    # R10: in a dead heat neither is older, unless the printed ages decide.
    if lead == 0 and rules.dead_heat is DeadHeat.PRINTED_AGE:
        lead = card_a.age - card_b.age
    return A if lead > 0 else B if lead < 0 else None
