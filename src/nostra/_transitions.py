"""How each move changes the table, in the order of the rulebook.

Every step edits the move's private copy of the table, and has a legal move in hand. If someone
is listening, it also appends what happened to `log`, secrets included.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

from . import _events as events
from ._checks import wrong_type
from ._enums import (
    AGE_ROLL,
    BOTH_WRONG,
    CONTEST,
    DRAW,
    DRAW_SPECIAL,
    FOLLOW,
    LEAD,
    OPENING_ROLL,
    OTHER,
    OVER,
    PLAYERS,
    SPECIAL,
    SWAP,
    A,
    B,
    EndReason,
    Player,
    Special,
)
from ._legality import GUARDS, not_a_move, refusal
from ._masks import mask_of
from ._moves import Deal, Draw, DrawSpecial, Forfeit, Move, Pass, Play, PlaySpecial, Roll, RollOff
from ._piles import gained, lost, put, take
from ._result import Result
from ._state import State
from ._table import NEITHER, Pair, Table, blank, changed, clincher
from ._verdict import Effect, judge

Log: TypeAlias = list[events.Event] | None
_set_table = vars(State)["_table"].__set__


def apply(state: State, move: Move) -> State:
    """The state after the move, or an :class:`IllegalMoveError`. The given state never changes."""
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    table = state._table.copy()
    make(table, move, None)
    # State(table), at a third of the cost.
    after = blank(State)
    _set_table(after, table)
    return after


def make(table: Table, move: Move, log: Log) -> None:
    """Check the move, and make it on a table that nobody else holds."""
    kind = type(move)
    if kind not in GUARDS:
        raise not_a_move("move", move)
    if reason := GUARDS[kind](table, move):
        raise refusal(reason, table, move)
    STEPS[kind](table, move, log)


# Set-up and drawing


def _deal(table: Table, move: Deal, log: Log) -> None:
    table.undealt ^= move.card._bit
    table.draw_piles |= move.card._bit
    table.owned = table.draw_piles, 0
    # S1: once A has half of the brothers, B has the rest.
    if table.draw_piles.bit_count() == table.rules.brothers:
        table.owned = table.draw_piles, table.undealt
        table.draw_piles, table.undealt = table.draw_piles | table.undealt, 0
        if log is not None:
            log.append(events.Dealt())
        _fill_hands(table, log)


def _fill_hands(table: Table, log: Log) -> None:
    # S3, V4: A draws first, and nothing is drawn from an empty pile.
    (a, b), piles, hands, size = table.owned, table.draw_piles, table.hands, table.rules.hand_size
    if piles & a and (hands & a).bit_count() < size:
        table.phase, table.drawer = DRAW, A
    elif piles & b and (hands & b).bit_count() < size:
        table.phase, table.drawer = DRAW, B
    elif table.leader is None:
        table.phase, table.drawer = OPENING_ROLL, None
    else:
        _start_round(table, table.leader, log)


def _draw(table: Table, move: Draw, log: Log) -> None:
    table.draw_piles ^= move.card._bit
    table.hands |= move.card._bit
    if log is not None:
        log.append(events.DRAWN[table.drawer][move.card._rank])
    _fill_hands(table, log)


def _draw_special(table: Table, move: DrawSpecial, log: Log) -> None:
    player = cast(Player, table.drawer)
    table.special_pile = take(table.special_pile, move.special)
    table.specials = gained(table.specials, player, move.special)
    if log is not None:
        log.append(events.SpecialDrawn(player, move.special))
    _fill_hands(table, log)


def _roll_off(table: Table, move: RollOff, log: Log) -> None:
    winner = A if move.a > move.b else B
    if log is not None:
        log.append(events.RolledOff(table.phase, (move.a, move.b), winner))
    if table.phase is OPENING_ROLL:
        # S4
        _start_round(table, winner, log)
    else:
        _settle_contest(table, winner, log)


# A round


def _start_round(table: Table, leader: Player, log: Log) -> None:
    table.phase, table.drawer = LEAD, None
    table.leader = table.to_act = leader
    if log is not None:
        log.append(events.round_started(table.round, leader))


def _play(table: Table, move: Play, log: Log) -> None:
    # R1, R2
    player, other = (A, B) if table.to_act is A else (B, A)
    table.hands ^= move.card._bit
    table.plays = changed(table.plays, player, move)
    if log is not None:
        log.append(events.PLAYED[player, move.claim][move.card._rank])
    if table.phase is LEAD:
        table.phase, table.to_act = FOLLOW, other
    else:
        _reveal(table, log)
        # R4: the leader is asked first.
        _ask(table, (other, player), log)


def _reveal(table: Table, log: Log) -> None:
    # R3
    a, b = cast("Pair[Play]", table.plays)
    # K4: a brother is known only until it is revealed.
    table.known_cards &= ~(a.card._bit | b.card._bit)
    if log is not None:
        log.append(events.REVEALED[a.card._rank][b.card._rank])


def _ask(table: Table, players: tuple[Player, ...], log: Log) -> None:
    """Ask the first of the players who could play a special, or close the window."""
    for player in players:
        # R4: one special each, and a player without any is never asked.
        if table.specials[player] and table.played_specials[player] is None:
            table.phase, table.to_act = SPECIAL, player
            return
    _close_window(table, log)


def _answer(table: Table, move: PlaySpecial | Pass, log: Log) -> None:
    player, other = (A, B) if table.to_act is A else (B, A)
    if type(move) is PlaySpecial:
        table.specials = lost(table.specials, player, move.special)
        table.played_specials = changed(table.played_specials, player, move.special)
    sealed = table.is_sealed()
    if not sealed:
        _show_answer(table, player, log)
    # R4: the follower is asked after the leader, who may then answer an open special.
    ask_other = player is table.leader or (type(move) is PlaySpecial and not sealed)
    _ask(table, (other,) if ask_other else (), log)


def _show_answer(table: Table, player: Player, log: Log) -> None:
    special = table.played_specials[player]
    if special is not None:
        # K4: a special played in public is one known copy less.
        table.known_specials = lost(table.known_specials, player, special)
    if log is not None:
        log.append(events.SpecialPlayed(player, special) if special else events.Passed(player))


def _close_window(table: Table, log: Log) -> None:
    if table.is_sealed():
        leader = cast(Player, table.leader)
        for player in leader, OTHER[leader]:
            if table.held_specials(player):
                _show_answer(table, player, log)
    table.to_act = None
    by_a, by_b = table.played_specials
    # R5
    if by_a and by_b:
        table.phase = CONTEST
    elif by_a or by_b:
        _use_special(table, A if by_a else B, log)
    else:
        _end_round(table, None, log)


def _settle_contest(table: Table, winner: Player, log: Log) -> None:
    loser = OTHER[winner]
    special = cast(Special, table.played_specials[loser])
    # R5, K4: the loser takes their special back, for all to see.
    table.played_specials = changed(table.played_specials, loser, None)
    table.specials = gained(table.specials, loser, special)
    table.known_specials = gained(table.known_specials, loser, special)
    if log is not None:
        log.append(events.SpecialReturned(loser, special))
    _use_special(table, winner, log)


def _use_special(table: Table, player: Player, log: Log) -> None:
    if table.played_specials[player] is SWAP:
        _end_round(table, Effect(player, SWAP), log)
    else:
        # R7: a fresh roll, after any contest.
        table.phase = AGE_ROLL


def _roll(table: Table, move: Roll, log: Log) -> None:
    player = A if table.played_specials[A] else B
    _end_round(table, Effect(player, cast(Special, table.played_specials[player]), move.pips), log)


# The verdict


def _end_round(table: Table, effect: Effect | None, log: Log) -> None:
    by_a, by_b = cast("Pair[Play]", table.plays)
    claims, both = (by_a.claim, by_b.claim), by_a.card._bit | by_b.card._bit
    judged = judge(table.rules, (by_a.card, by_b.card), claims, effect)
    table.plays = table.played_specials = NEITHER
    if judged.verdict is BOTH_WRONG:
        # V3, K4
        table.draw_piles |= both
        table.known_cards |= both
        to_a = mask_of(judged.returned[0])
    else:
        # V1, V2
        table.won |= both
        to_a = mask_of(judged.won[0])
    a, b = table.owned
    table.owned = (a & ~both) | to_a, (b | both) ^ to_a
    if effect is not None:
        # R6
        table.special_discard = put(table.special_discard, effect.special)
    if log is not None:
        events.tell_verdict(log, table.round, judged, claims, effect, table.scores())
    _go_on(table, judged.winner, log)


def _go_on(table: Table, round_winner: Player | None, log: Log) -> None:
    if reason := ending(table, table.round):
        # E2, E3: the higher score wins, and equal scores are a drawn game.
        a, b = table.scores()
        _end_game(table, A if a > b else B if b > a else None, reason, log)
        return
    # V4
    table.round += 1
    table.leader = B if table.leader is A else A
    # V2: the other player draws a special, if there is one.
    if round_winner is not None and table.special_pile:
        table.phase, table.drawer = DRAW_SPECIAL, OTHER[round_winner]
    else:
        _fill_hands(table, log)


# The end


def ending(table: Table, rounds_played: int) -> EndReason | None:
    """Why the game is over after that many verdicts, if it is."""
    rules = table.rules
    # E1
    if not table.hands and not table.draw_piles and table.plays == NEITHER:
        return EndReason.LAST_CARD
    if rules.end_at_majority and clincher(rules, *table.scores()) is not None:
        return EndReason.MAJORITY
    if rules.max_rounds is not None and rounds_played >= rules.max_rounds:
        return EndReason.ROUND_LIMIT
    return None


def _forfeit(table: Table, move: Forfeit, log: Log) -> None:
    # E4: what lies on the table goes back, and what is known stays.
    table.hands |= mask_of(play.card for play in table.plays if play is not None)
    for player, special in zip(PLAYERS, table.played_specials, strict=True):
        if special is not None:
            table.specials = gained(table.specials, player, special)
    table.plays = table.played_specials = NEITHER
    _end_game(table, OTHER[move.player], EndReason.FORFEIT, log)


def _end_game(table: Table, winner: Player | None, reason: EndReason, log: Log) -> None:
    table.phase, table.to_act, table.drawer = OVER, None, None
    table.result = Result(winner, table.scores(), reason)
    if log is not None:
        log.append(events.GameEnded(table.result))


STEPS: dict[type, Callable[[Table, Any, Log], None]] = {
    Deal: _deal,
    Draw: _draw,
    DrawSpecial: _draw_special,
    RollOff: _roll_off,
    Play: _play,
    PlaySpecial: _answer,
    Pass: _answer,
    Roll: _roll,
    Forfeit: _forfeit,
}
