"""These rules set up the game, and make the draws that come before every round."""

from .._storage.brothers import count, every_brother
from .._storage.specials import every_special
from .._storage.table import Table
from .._values.enums import DEAL, DRAW, LEAD, OPENING_ROLL, A, B, Player
from .._values.events import CardDrawn, Dealt, RolledOff, RoundStarted, SpecialDrawn
from .._values.moves import Deal, Draw, DrawSpecial, RollOff
from .._values.rules import Rules


def new_table(rules: Rules) -> Table:
    # M1, M2, S2: every brother is still to be dealt, and every special lies in the middle.
    return Table(rules, phase=DEAL, undealt=every_brother(rules), special_pile=every_special(rules))


def deal(table: Table, move: Deal) -> None:
    # S1: brothers are dealt to A one by one. Once A has half of them, B gets the rest.
    table.deal_to_a(move.card)
    if count(table.undealt) == table.rules.brothers:
        table.deal_the_rest_to_b()
        table.tell(Dealt)
        fill_hands(table)


def fill_hands(table: Table) -> None:
    full = table.rules.hand_size
    # S3, V4: A draws a full hand, and then B does. Nothing is drawn from an empty pile.
    if count(table.hand(A)) < full and table.draw_pile(A):
        table.wait_for(DRAW, A)
    elif count(table.hand(B)) < full and table.draw_pile(B):
        table.wait_for(DRAW, B)
    elif table.leader is None:
        table.wait_for(OPENING_ROLL)
    else:
        start_round(table, table.leader)


def draw(table: Table, move: Draw) -> None:
    table.draw(move.card)
    table.tell(CardDrawn, table.turn, move.card)
    fill_hands(table)


def draw_special(table: Table, move: DrawSpecial) -> None:
    table.draw_special(table.turn, move.special)
    table.tell(SpecialDrawn, table.turn, move.special)
    fill_hands(table)


def winner_of(move: RollOff) -> Player:
    # M3: the higher number wins. Ties are rolled again, so a `RollOff` never has equal numbers.
    return A if move.a > move.b else B


def roll_off(table: Table, move: RollOff) -> Player:
    winner = winner_of(move)
    table.tell(RolledOff, table.phase, (move.a, move.b), winner)
    return winner


def opening_roll(table: Table, move: RollOff) -> None:
    # S4: a roll-off decides who leads first.
    start_round(table, roll_off(table, move))


def start_round(table: Table, leader: Player) -> None:
    table.leader = leader
    table.ask(leader, LEAD)
    table.tell(RoundStarted, table.round, leader)
