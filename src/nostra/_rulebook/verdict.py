"""Who was right, who gets which brother, and what comes next."""

from typing import TypeAlias

from attrs import define

from .._storage.shared import new_round_ended
from .._storage.table import Table
from .._values.cards import Card, by_age
from .._values.enums import (
    BOTH_RIGHT,
    BOTH_WRONG,
    DRAW_SPECIAL,
    KING,
    OLDER,
    ONE_RIGHT,
    A,
    B,
    Claim,
    DeadHeat,
    Pair,
    Player,
    Verdict,
)
from .._values.events import RoundEnded
from .._values.moves import Play
from .._values.rules import Rules
from .ending import end_on_points, ending, scores
from .setup import fill_hands
from .specials import Effect, report, take_effect

Shares: TypeAlias = Pair[tuple[Card, ...]]
NOTHING: Shares = ((), ())


@define
class Judgement:
    """The fields mean what they do in `RoundEnded`."""

    cards: Pair[Card]
    claims: Pair[Claim]
    ages: Pair[int]
    older: Player | None
    verdict: Verdict
    winner: Player | None
    loser: Player | None  # Who is due a special.
    won: Shares
    returned: Shares


def judge(rules: Rules, plays: Pair[Play], effect: Effect | None) -> Judgement:
    """How a round ends. Nothing else in the package judges one."""
    a, b = plays
    cards = owned = a.card, b.card
    ages = a.card.age, b.card.age
    if effect is not None:
        cards, ages, owned = take_effect(rules, cards, effect)
    older = who_is_older(rules, cards, ages)
    # R1, R10: a claim is about the player's own brother, so in a dead heat it is wrong.
    a_is_right = older is (A if a.claim is OLDER else B)
    b_is_right = older is (B if b.claim is OLDER else A)
    verdict, winner, loser, won, returned = share_out(owned, a_is_right, b_is_right)
    return Judgement(cards, (a.claim, b.claim), ages, older, verdict, winner, loser, won, returned)


def who_is_older(rules: Rules, cards: Pair[Card], ages: Pair[int]) -> Player | None:
    (a, b), (age_a, age_b) = cards, ages
    # R9: the higher age is the older. At equal ages, the king is.
    if age_a != age_b:
        return A if age_a > age_b else B
    if not is_dead_heat(cards, ages):
        return A if a.robe is KING else B
    # R10: in a dead heat neither is older, unless by house rule the printed ages decide.
    if rules.dead_heat is DeadHeat.PRINTED_AGE:
        return A if a.age > b.age else B
    return None


def is_dead_heat(cards: Pair[Card], ages: Pair[int]) -> bool:
    # R10: in a dead heat, both brothers have the same age and the same robe.
    return ages[A] == ages[B] and cards[A].robe is cards[B].robe


def share_out(
    owned: Pair[Card], a_is_right: bool, b_is_right: bool
) -> tuple[Verdict, Player | None, Player | None, Shares, Shares]:
    """The verdict, its winner and loser, the brothers won and those shuffled back."""
    a, b = owned
    # V1: if both are right, each wins their own brother.
    if a_is_right and b_is_right:
        return BOTH_RIGHT, None, None, ((a,), (b,)), NOTHING
    # V2: who alone is right wins both, and the other is due a special.
    if a_is_right:
        return ONE_RIGHT, A, B, (owned, ()), NOTHING
    if b_is_right:
        return ONE_RIGHT, B, A, ((), owned), NOTHING
    # V3: if both are wrong, each shuffles their own brother back.
    return BOTH_WRONG, None, None, NOTHING, ((a,), (b,))


def end_round(table: Table, effect: Effect | None) -> None:
    judged = judge(table.rules, table.both_plays(), effect)
    if effect is not None:
        table.line_up(judged.cards)
        # R6: the special that counts is spent for good.
        table.discard(effect.special)
        table.tell(report, effect, judged.ages)
    if judged.verdict is BOTH_WRONG:
        (a,), (b,) = judged.returned
        table.shuffle_back(a, b)
        # K4: everyone has seen where they went.
        table.remember(a, b)
    else:
        table.win(*judged.won)
    table.clear()
    table.tell(verdict_at, table, judged)
    next_round(table, judged.loser)


def next_round(table: Table, loser: Player | None) -> None:
    if reason := ending(table, table.round):
        end_on_points(table, reason)
        return
    # V4: whatever the verdict, the lead changes and both draw a brother.
    table.round += 1
    table.leader = B if table.leader is A else A
    # V2: first the loser draws a special, if one is left.
    if loser is not None and table.special_pile:
        table.wait_for(DRAW_SPECIAL, loser)
    else:
        fill_hands(table)


def verdict_at(table: Table, judged: Judgement) -> RoundEnded:
    return round_ended(judged, table.round, scores(table))


def round_ended(judged: Judgement, round: int, totals: Pair[int]) -> RoundEnded:
    return new_round_ended(
        round=round,
        verdict=judged.verdict,
        winner=judged.winner,
        cards=judged.cards,
        claims=judged.claims,
        ages=judged.ages,
        older=judged.older,
        won=(by_age(judged.won[A]), by_age(judged.won[B])),
        returned=judged.returned,
        scores=totals,
    )
