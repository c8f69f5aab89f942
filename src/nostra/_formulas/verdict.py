"""These formulas compare the two brothers, and then start the next round or end the game."""

from dataclasses import dataclass

from z3 import And, If, Or

from .state import (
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
    Rules,
    Seat,
    State,
    age,
    asking,
    deck,
    for_both,
    kings,
    waiting,
)
from .terms import NOBODY, A, B, Pair, Pile, Record, Term, each, other, pick


@dataclass(frozen=True, eq=False)
class Duel(Record):
    """A duel. It describes the two brothers after the special has taken effect."""

    cards: Pair[Pile]  # These are the brothers on A's and B's sides, after any swap.
    ages: Pair[Term]
    # These are the brothers that count as A's and B's own, when the cards are won or shuffled back.
    # They differ from `cards` only after a swap, if the house rule `swap_changes_owner` is off.
    owned: Pair[Pile]


def changed_age(s: State, player: int, card: Pile, pips: Term) -> Term:
    """R7 Plus and minus. If a player's plus or minus counts, the die roll is added to or subtracted
    from the age of that player's own brother."""
    played, printed = s.seats[player].special.counts, card.total(age)
    years = If(played[PLUS] > 0, printed + pips, printed - pips)
    clamped = If(years < 1, 1, If(years > s.rules.brothers, s.rules.brothers, years))
    changed = If(s.rules.clamp_ages, clamped, years)
    return If(played[PLUS] + played[MINUS] > 0, changed, printed)


def face_off(s: State, pips: Term) -> Duel:
    """R8 Swap. A swap exchanges the brothers for the comparison. Unless a house rule says
    otherwise, it also exchanges their owners."""
    swap = (s.seats[A].special + s.seats[B].special).counts[SWAP] > 0
    played = each(lambda player: s.seats[player].card)
    cards = pick(swap, Pair(played[B], played[A]), played)
    ages = each(lambda player: changed_age(s, player, cards[player], pips))
    return Duel(cards, ages, owned=pick(s.rules.swap_changes_owner, cards, played))


def who_is_older(rules: Rules, cards: Pair[Pile], ages: Pair[Term]) -> Term:
    """R9, R10 Compare. The age decides first, and then the robe. If both are equal, a house rule
    can let the printed age decide."""

    def higher(numbers: Pair[Term], if_equal: Term) -> Term:
        return If(numbers[A] > numbers[B], A, If(numbers[B] > numbers[A], B, if_equal))

    printed = higher(each(lambda player: cards[player].total(age)), NOBODY)
    robes = each(lambda player: cards[player].total(kings))
    return higher(ages, higher(robes, If(rules.printed_age, printed, NOBODY)))


def is_right(s: State, older: Term, me: int) -> Term:
    """R1, R10 Claims. A claim is about the player's own brother. In a dead heat neither brother is
    older, so both claims are wrong."""
    claim = s.seats[me].claim
    return Or(And(claim == OLDER, older == me), And(claim == YOUNGER, older == other(me)))


@dataclass(frozen=True, eq=False)
class Shares(Record):
    older: Term
    right: Pair[Term]
    loser: Term  # If exactly one player is wrong, this is that player.
    won: Pair[Pile]
    returned: Pair[Pile]


def share_out(s: State, owned: Pair[Pile], older: Term) -> Shares:
    """V1, V2, V3 Who gets the brothers. A player who is right wins their own brother. They also win
    the opponent's brother if the opponent is wrong. If both are wrong, each shuffles their own
    brother back."""
    right = each(lambda player: is_right(s, older, player))

    def won(me: int) -> Pile:
        spoils = pick(right[other(me)], NO_BROTHERS, owned[other(me)])
        return pick(right[me], owned[me] + spoils, NO_BROTHERS)

    returned = each(lambda me: pick(Or(right[A], right[B]), NO_BROTHERS, owned[me]))
    loser = If(right[A] == right[B], NOBODY, If(right[A], B, A))
    return Shares(older, right, loser, each(won), returned)


def verdict_of(shares: Shares) -> Term:
    return If(shares.loser != NOBODY, ONE_RIGHT, If(shares.right[A], BOTH_RIGHT, BOTH_WRONG))


def clear_table(s: State) -> State:
    return for_both(s, lambda seat, _: seat.but(card=NO_BROTHERS, claim=NONE, special=NO_SPECIALS))


def settle(s: State, shares: Shares) -> State:
    """R6, K4, E2 Settling. Won brothers score their printed ages. Brothers who are shuffled back
    become known cards. The special that counted is discarded."""

    def collect(seat: Seat, me: int) -> Seat:
        won, back = shares.won[me], shares.returned[me]
        return seat.but(
            won=seat.won + won,
            score=seat.score + won.total(age),
            draw_pile=seat.draw_pile + back,
            known_cards=seat.known_cards + back,
        )

    return clear_table(for_both(s, collect)).but(
        special_discard=s.special_discard + s.seats[A].special + s.seats[B].special,
        verdict=verdict_of(shares),
        dead_heat=shares.older == NOBODY,
    )


def next_round(s: State, loser: Term) -> State:
    """V2, V4 Next round. Unless the game ends, the other player becomes the leader. If only one
    player was wrong, that player draws a special, provided that one is left."""
    t = s.but(round=s.round + 1, leader=other(s.leader))
    draws_special = And(loser != NOBODY, s.special_pile.size > 0)
    goes_on = pick(draws_special, waiting(t, DRAW_SPECIAL, loser), refill(t))
    return pick(ending(s) != NONE, finish(s), goes_on)


def must_draw(s: State, player: int) -> Term:
    seat = s.seats[player]
    return And(seat.hand.size < s.rules.hand_size, seat.draw_pile.size > 0)


def refill(s: State) -> State:
    """S3, V4 Filling the hands. Player A draws first, and then player B. Each draws until their
    hand is full or their pile is empty. After that, the leader plays. In the first round, a
    roll-off chooses the leader first."""
    ready = asking(s, s.leader, If(s.leader == NOBODY, OPENING_ROLL, LEAD))
    drawing = waiting(s, DRAW, If(must_draw(s, A), A, B))
    return pick(Or(must_draw(s, A), must_draw(s, B)), drawing, ready)


def clinched(s: State, player: int) -> Term:
    """E2 Clinched. The player has more than half of all points."""
    return 2 * s.seats[player].score > deck(s.rules).total(age)


def ending(s: State) -> Term:
    """E1 Last card. The game ends when no brother is left to play. Two house rules can end it
    earlier."""
    left = each(lambda player: s.seats[player].hand.size + s.seats[player].draw_pile.size)
    majority = And(s.rules.end_at_majority, Or(clinched(s, A), clinched(s, B)))
    last_round = s.round == s.rules.max_rounds
    return If(
        And(left[A] == 0, left[B] == 0),
        LAST_CARD,
        If(majority, MAJORITY, If(last_round, ROUND_LIMIT, NONE)),
    )


def finish(s: State) -> State:
    """E2, E3 Score. The player with the higher score wins. If the scores are equal, nobody wins."""
    a, b = s.seats[A].score, s.seats[B].score
    winner = If(a > b, A, If(b > a, B, NOBODY))
    return waiting(s, OVER).but(ending=ending(s), winner=winner)
