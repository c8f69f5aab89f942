"""These rules decide who was right, who gets which brother, and what comes next."""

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
    """A judgement is the outcome of a round. `RoundEnded` documents all its fields but `loser`."""

    cards: Pair[Card]
    claims: Pair[Claim]
    ages: Pair[int]
    older: Player | None
    verdict: Verdict
    winner: Player | None
    loser: Player | None  # This player may draw a special.
    won: Shares
    returned: Shares


def judge(rules: Rules, plays: Pair[Play], effect: Effect | None) -> Judgement:
    """Work out how a round ends. The rest of the package calls this to judge any round."""
    a, b = plays
    cards = owned = a.card, b.card
    ages = a.card.age, b.card.age
    if effect is not None:
        cards, ages, owned = take_effect(rules, cards, effect)
    older = who_is_older(rules, cards, ages)
    # R1, R10: "older" is right if the player's own brother is the older one, and "younger" if the
    # other brother is. In a dead heat neither is older, so both claims are wrong.
    a_is_right = older is (A if a.claim is OLDER else B)
    b_is_right = older is (B if b.claim is OLDER else A)
    verdict, winner, loser, won, returned = share_out(owned, a_is_right, b_is_right)
    return Judgement(cards, (a.claim, b.claim), ages, older, verdict, winner, loser, won, returned)


def who_is_older(rules: Rules, cards: Pair[Card], ages: Pair[int]) -> Player | None:
    (a, b), (age_a, age_b) = cards, ages
    # R9: the brother with the higher age is older. At equal ages, a king is older than a noble.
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
    """Return the verdict, the winner, the loser, the brothers won, and the brothers shuffled
    back."""
    a, b = owned
    # V1: if both are right, each wins their own brother.
    if a_is_right and b_is_right:
        return BOTH_RIGHT, None, None, ((a,), (b,)), NOTHING
    # V2: if only one player is right, they win both brothers, and the other may draw a special.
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
        # R6: the special that counts is discarded, and never comes back.
        table.discard(effect.special)
        table.tell(report, effect, judged.ages)
    if judged.verdict is BOTH_WRONG:
        (a,), (b,) = judged.returned
        table.shuffle_back(a, b)
        # K4: everybody has seen who took which brother, so both are now known cards.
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
    # V4: whatever the verdict, a new round begins and the lead changes.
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
