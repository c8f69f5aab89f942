"""From the comparison of two brothers to the next round, or to the end."""

from z3 import And, If, Not, Or

from state import (
    BOTH_RIGHT,
    BOTH_WRONG,
    DRAW,
    DRAW_SPECIAL,
    LAST_CARD,
    LEAD,
    MAJORITY,
    MINUS,
    NO_BROTHERS,
    NO_SPECIALS,
    NONE,
    OLDER,
    ONE_RIGHT,
    OPENING_ROLL,
    OVER,
    PLUS,
    ROUND_LIMIT,
    SWAP,
    YOUNGER,
    Seat,
    State,
    age,
    deck,
    for_both,
    kings,
)
from terms import NOBODY, A, B, Pair, Pile, Term, each, other, pick


def changed_age(s: State, player: int, card: Pile, pips: Term) -> Term:
    """R7 Plus and minus. The roll changes the age of its player's own brother."""
    played = s.seats[player].special.counts
    years = card.total(age) + If(played[PLUS] > 0, pips, If(played[MINUS] > 0, -pips, 0))
    clamped = If(years < 1, 1, If(years > s.rules.brothers, s.rules.brothers, years))
    return If(s.rules.clamp_ages, clamped, years)


def swapped(s: State) -> tuple[Pair[Pile], Pair[Pile]]:
    """R8 Swap. The brothers are compared on the other side, and as a rule they stay there."""
    swap = (s.seats[A].special + s.seats[B].special).counts[SWAP] > 0
    played = each(lambda player: s.seats[player].card)
    compared = pick(swap, Pair(played[B], played[A]), played)
    owned = pick(s.rules.swap_changes_owner, compared, played)
    return compared, owned


def is_older(s: State, cards: Pair[Pile], ages: Pair[Term], me: int) -> Term:
    """R9, R10 Compare. Age decides, then the robe, then by house rule the printed age."""
    mine, theirs = cards[me], cards[other(me)]
    return If(
        ages[me] != ages[other(me)],
        ages[me] > ages[other(me)],
        If(
            mine.total(kings) != theirs.total(kings),
            mine.total(kings) > theirs.total(kings),
            And(s.rules.printed_age, mine.total(age) > theirs.total(age)),
        ),
    )


def is_right(s: State, older: Pair[Term], me: int) -> Term:
    """R1, R10 Claims. A claim is about one's own brother, so in a dead heat it is wrong."""
    claim = s.seats[me].claim
    return Or(And(claim == OLDER, older[me]), And(claim == YOUNGER, older[other(me)]))


def share_out(seat: Seat, me: int, owned: Pair[Pile], right: Pair[Term]) -> Seat:
    """V1, V2, V3, K4, E2 Shares. Who is right wins their own brother, and that of a player who
    is wrong. If both are wrong, each shuffles their own back in public. Printed ages score."""
    you = other(me)
    gain = pick(right[me], owned[me] + pick(right[you], NO_BROTHERS, owned[you]), NO_BROTHERS)
    back = pick(Or(right[me], right[you]), NO_BROTHERS, owned[me])
    return seat.but(
        won=seat.won + gain,
        score=seat.score + gain.total(age),
        draw_pile=seat.draw_pile + back,
        known_cards=seat.known_cards + back,
    )


def clear_table(s: State) -> State:
    return for_both(s, lambda seat, _: seat.but(card=NO_BROTHERS, claim=NONE, special=NO_SPECIALS))


def judge(s: State, pips: Term) -> State:
    """R6 The verdict. The special that counts takes effect and is spent, and the claims are
    judged."""
    cards, owned = swapped(s)
    ages = each(lambda player: changed_age(s, player, cards[player], pips))
    older = each(lambda player: is_older(s, cards, ages, player))
    right = each(lambda player: is_right(s, older, player))
    s = for_both(s, lambda seat, player: share_out(seat, player, owned, right))
    s = clear_table(s).but(
        special_discard=s.special_discard + s.seats[A].special + s.seats[B].special,
        verdict=If(right[A] != right[B], ONE_RIGHT, If(right[A], BOTH_RIGHT, BOTH_WRONG)),
        dead_heat=Not(Or(older[A], older[B])),
    )
    return pick(ending(s) != NONE, finish(s), next_round(s, loser=If(right[A], B, A)))


def next_round(s: State, loser: Term) -> State:
    """V2, V4 Next round. The lead changes. A lone loser draws a special, if one is left."""
    s = s.but(round=s.round + 1, leader=other(s.leader))
    draws_special = And(s.verdict == ONE_RIGHT, s.special_pile.size > 0)
    return pick(draws_special, s.but(phase=DRAW_SPECIAL, turn=loser), refill(s))


def must_draw(s: State, player: int) -> Term:
    seat = s.seats[player]
    return And(seat.hand.size < s.rules.hand_size, seat.draw_pile.size > 0)


def refill(s: State) -> State:
    """S3, V4 Hands. A draws up to the hand size while there is a pile, then B. Then the leader
    plays, once there is one."""
    ready = s.but(phase=If(s.leader == NOBODY, OPENING_ROLL, LEAD), turn=s.leader)
    drawing = s.but(phase=DRAW, turn=If(must_draw(s, A), A, B))
    return pick(Or(must_draw(s, A), must_draw(s, B)), drawing, ready)


def clinched(s: State, player: int) -> Term:
    """E2 Clinched. The player has more than half of all points."""
    return 2 * s.seats[player].score > deck(s.rules).total(age)


def ending(s: State) -> Term:
    """E1 Last card. The game ends when no brother is left to play, or by a house rule."""
    left = each(lambda player: s.seats[player].hand.size + s.seats[player].draw_pile.size)
    majority = And(s.rules.end_at_majority, Or(clinched(s, A), clinched(s, B)))
    last_round = s.round == s.rules.max_rounds
    return If(
        And(left[A] == 0, left[B] == 0),
        LAST_CARD,
        If(majority, MAJORITY, If(last_round, ROUND_LIMIT, NONE)),
    )


def finish(s: State) -> State:
    """E2, E3 Score. The higher score wins, and equal scores have no winner."""
    a, b = s.seats[A].score, s.seats[B].score
    winner = If(a > b, A, If(b > a, B, NOBODY))
    return s.but(phase=OVER, turn=NOBODY, ending=ending(s), winner=winner)
