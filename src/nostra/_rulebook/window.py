"""These rules cover the special window, which is the time after the reveal when specials may be
played.

Normally a special is played face up. Under the house rule "sealed", both players choose in secret.
"""

from .._storage.table import Table
from .._values.enums import (
    AGE_ROLL,
    CONTEST,
    OTHER,
    SEALED,
    SPECIAL,
    A,
    B,
    Player,
)
from .._values.events import Passed, SpecialPlayed, SpecialReturned
from .._values.moves import Pass, PlaySpecial, Roll, RollOff
from .._values.rules import Rules
from .setup import roll_off
from .specials import Effect, needs_roll
from .verdict import end_round


def open_window(table: Table, leader: Player, follower: Player) -> None:
    # R4: the leader is asked first, then the follower. A player without a special is never asked.
    if table.specials[leader]:
        table.ask(leader, SPECIAL)
    elif table.specials[follower]:
        table.ask(follower, SPECIAL)
    else:
        end_round(table, None)


def play_special(table: Table, move: PlaySpecial) -> None:
    table.put_down_special(table.turn, move.special)
    answered(table, has_played=True)


def play_none(table: Table, move: Pass) -> None:
    answered(table, has_played=False)


def opponent_may_reply(rules: Rules, is_leader: bool, has_played: bool) -> bool:
    """Return whether the opponent may reply to a player's choice. The caller checks that the
    opponent has a special to reply with."""
    # R4: the follower is asked after the leader. A special that lies face up may be answered, even
    # by a leader who has passed.
    return is_leader or (has_played and rules.special_window is not SEALED)


def answered(table: Table, has_played: bool) -> None:
    player, other = table.turn, OTHER[table.turn]
    sealed = table.rules.special_window is SEALED
    if not sealed:
        show_choice(table, player)
    # R4: each player may play at most one special.
    could_play = table.specials[other] and table.played_specials[other] is None
    if could_play and opponent_may_reply(table.rules, player is table.leader, has_played):
        table.ask(other, SPECIAL)
        return
    if sealed:
        # R4: the sealed choices are revealed now, the leader's first. If `other` made a choice at
        # all, they made it before `player`, and so are the leader.
        if table.specials[other] or table.played_specials[other]:
            show_choice(table, other)
        show_choice(table, player)
    close_window(table)


def show_choice(table: Table, player: Player) -> None:
    special = table.played_specials[player]
    if special is None:
        table.tell(Passed, player)
    else:
        # K4: if everybody knew that the player held a special of this kind, we remove one such card
        # from the player's known specials.
        table.show_special(player, special)
        table.tell(SpecialPlayed, player, special)


def close_window(table: Table) -> None:
    by_a, by_b = table.played_specials
    # R5: if both played a special, a roll-off decides whose counts.
    if by_a and by_b:
        table.wait_for(CONTEST)
    else:
        use_special(table)


def contest(table: Table, move: RollOff) -> None:
    loser = OTHER[roll_off(table, move)]
    special = table.both_specials()[loser]
    # R5, K4: the loser takes their special back, and everybody now knows that they hold it.
    table.take_back(loser, special)
    table.remember_special(loser, special)
    table.tell(SpecialReturned, loser, special)
    use_special(table)


def use_special(table: Table) -> None:
    effect = effect_at(table, pips=0)
    if effect and needs_roll(effect.special):
        # R7: the die is rolled anew for the special, even if there was a roll-off.
        table.wait_for(AGE_ROLL)
    else:
        end_round(table, effect)


def age_roll(table: Table, move: Roll) -> None:
    end_round(table, effect_at(table, move.pips))


def effect_at(table: Table, pips: int) -> Effect | None:
    """Return the effect of the one special that is left on the table, or None if there is none."""
    by_a, by_b = table.played_specials
    return Effect(A, by_a, pips) if by_a else Effect(B, by_b, pips) if by_b else None
