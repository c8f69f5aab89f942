"""How each move changes the table, in the order of the rulebook.

Every step edits the move's private copy of the table, and has a legal move in hand. If someone
is listening, it also appends what happened to `log`, secrets included.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

from . import _events as events
from ._cards import Card
from ._checks import wrong_type
from ._enums import (
    AGE_ROLL,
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
    Claim,
    EndReason,
    Player,
    Special,
)
from ._legality import fault_of, not_a_move, refusal
from ._moves import Deal, Draw, DrawSpecial, Forfeit, Move, Pass, Play, PlaySpecial, Roll, RollOff
from ._piles import EMPTY, put, special_rank, take
from ._result import Result
from ._state import State
from ._table import Table
from ._verdict import Effect, judge

Log: TypeAlias = list[events.Event] | None


def apply(state: State, move: Move) -> State:
    """The state after the move, or an :class:`IllegalMoveError`. The given state never changes."""
    if not isinstance(state, State):
        raise wrong_type("state", "a State", state)
    return State(after(state._table, move, None))


def after(table: Table, move: Move, log: Log) -> Table:
    """Check the move, and make it on a copy of the table."""
    step = _STEPS.get(type(move))
    if step is None:
        raise not_a_move("move", move)
    if reason := fault_of(table, move):
        raise refusal(reason, table, move)
    table = table.copy()
    step(table, move, log)
    return table


# Set-up and drawing


def _deal(table: Table, move: Deal, log: Log) -> None:
    a, b = table.sides
    table.undealt = take(table.undealt, move.card._rank)
    a.draw_pile = put(a.draw_pile, move.card._rank)
    # S1: once A has half of the brothers, B has the rest.
    if len(a.draw_pile) == table.rules.brothers:
        b.draw_pile, table.undealt = table.undealt, EMPTY
        if log is not None:
            log.append(events.Dealt())
        _fill_hands(table, log)


def _fill_hands(table: Table, log: Log) -> None:
    # S3, V4: A draws first, and nothing is drawn from an empty pile.
    for player in PLAYERS:
        side = table.sides[player]
        if side.draw_pile and len(side.hand) < table.rules.hand_size:
            table.phase, table.drawer = DRAW, player
            return
    table.drawer = None
    if table.leader is None:
        table.phase = OPENING_ROLL
    else:
        _start_round(table, table.leader, log)


def _draw(table: Table, move: Draw, log: Log) -> None:
    player = cast(Player, table.drawer)
    side = table.sides[player]
    side.draw_pile = take(side.draw_pile, move.card._rank)
    side.hand = put(side.hand, move.card._rank)
    if log is not None:
        log.append(events.CardDrawn(player, move.card))
    _fill_hands(table, log)


def _draw_special(table: Table, move: DrawSpecial, log: Log) -> None:
    player = cast(Player, table.drawer)
    side, rank = table.sides[player], special_rank(move.special)
    table.special_pile = take(table.special_pile, rank)
    side.specials = put(side.specials, rank)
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
    table.phase = LEAD
    table.leader = table.to_act = leader
    if log is not None:
        log.append(events.RoundStarted(table.round, leader))


def _play(table: Table, move: Play, log: Log) -> None:
    # R1, R2
    player = cast(Player, table.to_act)
    side = table.sides[player]
    side.hand = take(side.hand, move.card._rank)
    side.card, side.claim = move.card, move.claim
    if log is not None:
        log.append(events.CardPlayed(player, move.claim, move.card))
    if table.phase is LEAD:
        table.phase, table.to_act = FOLLOW, OTHER[player]
    else:
        _reveal(table, log)
        # R4: the leader is asked first.
        _ask(table, (OTHER[player], player), log)


def _reveal(table: Table, log: Log) -> None:
    # R3
    a, b = table.sides
    card_a, card_b = cast(Card, a.card), cast(Card, b.card)
    # K4: a brother is known only until it is revealed.
    a.known_cards = take(a.known_cards, card_a._rank)
    b.known_cards = take(b.known_cards, card_b._rank)
    if log is not None:
        log.append(events.Revealed((card_a, card_b)))


def _ask(table: Table, players: tuple[Player, ...], log: Log) -> None:
    """Ask the first of the players who could play a special, or close the window."""
    for player in players:
        side = table.sides[player]
        # R4: one special each, and a player without any is never asked.
        if side.specials and side.special is None:
            table.phase, table.to_act = SPECIAL, player
            return
    _close_window(table, log)


def _answer(table: Table, move: PlaySpecial | Pass, log: Log) -> None:
    player = cast(Player, table.to_act)
    side, other = table.sides[player], OTHER[player]
    if type(move) is PlaySpecial:
        side.specials = take(side.specials, special_rank(move.special))
        side.special = move.special
    sealed = table.is_sealed()
    if not sealed:
        _show_answer(table, player, log)
    # R4: the follower is asked after the leader, who may then answer an open special.
    ask_other = player is table.leader or (side.special is not None and not sealed)
    _ask(table, (other,) if ask_other else (), log)


def _show_answer(table: Table, player: Player, log: Log) -> None:
    side = table.sides[player]
    if side.special is not None:
        # K4: a special played in public is one known copy less.
        side.known_specials = take(side.known_specials, special_rank(side.special))
        if log is not None:
            log.append(events.SpecialPlayed(player, side.special))
    elif log is not None:
        log.append(events.Passed(player))


def _close_window(table: Table, log: Log) -> None:
    if table.is_sealed():
        leader = cast(Player, table.leader)
        for player in leader, OTHER[leader]:
            if table.sides[player].special or table.sides[player].specials:
                _show_answer(table, player, log)
    table.to_act = None
    a, b = table.sides
    # R5
    if a.special and b.special:
        table.phase = CONTEST
    elif a.special or b.special:
        _use_special(table, A if a.special else B, log)
    else:
        _end_round(table, None, log)


def _settle_contest(table: Table, winner: Player, log: Log) -> None:
    loser = table.sides[OTHER[winner]]
    special = cast(Special, loser.special)
    # R5, K4: the loser takes their special back, for all to see.
    loser.special = None
    loser.specials = put(loser.specials, special_rank(special))
    loser.known_specials = put(loser.known_specials, special_rank(special))
    if log is not None:
        log.append(events.SpecialReturned(OTHER[winner], special))
    _use_special(table, winner, log)


def _use_special(table: Table, player: Player, log: Log) -> None:
    if table.sides[player].special is SWAP:
        _end_round(table, Effect(player, SWAP), log)
    else:
        # R7: a fresh roll, after any contest.
        table.phase = AGE_ROLL


def _roll(table: Table, move: Roll, log: Log) -> None:
    player = A if table.sides[A].special else B
    _end_round(table, Effect(player, cast(Special, table.sides[player].special), move.pips), log)


# The verdict


def _end_round(table: Table, effect: Effect | None, log: Log) -> None:
    a, b = table.sides
    claims = cast(Claim, a.claim), cast(Claim, b.claim)
    judged = judge(table.rules, (cast(Card, a.card), cast(Card, b.card)), claims, effect)
    for side, won, returned in zip(table.sides, judged.won, judged.returned, strict=True):
        side.card = side.claim = side.special = None
        for card in won:
            # E2: printed ages count.
            side.won, side.score = put(side.won, card._rank), side.score + card.age
        for card in returned:
            # V3, K4
            side.draw_pile = put(side.draw_pile, card._rank)
            side.known_cards = put(side.known_cards, card._rank)
    if effect:
        # R6
        table.special_discard = put(table.special_discard, special_rank(effect.special))
    if log is not None:
        log.extend(events.of_verdict(table.round, judged, claims, effect, table.scores()))

    if reason := ending(table, table.round):
        # E2, E3: the higher score wins, and equal scores are a drawn game.
        winner = A if a.score > b.score else B if b.score > a.score else None
        _end_game(table, winner, reason, log)
        return
    # V4
    table.round += 1
    table.leader = OTHER[cast(Player, table.leader)]
    # V2: the other player draws a special, if there is one.
    if judged.winner is not None and table.special_pile:
        table.phase, table.drawer = DRAW_SPECIAL, OTHER[judged.winner]
    else:
        _fill_hands(table, log)


# The end


def ending(table: Table, rounds_played: int) -> EndReason | None:
    """Why the game is over after that many verdicts, if it is."""
    rules, (a, b) = table.rules, table.sides
    # E1
    if len(a.won) + len(b.won) == 2 * rules.brothers:
        return EndReason.LAST_CARD
    if rules.end_at_majority and table.clinched() is not None:
        return EndReason.MAJORITY
    if rules.max_rounds is not None and rounds_played >= rules.max_rounds:
        return EndReason.ROUND_LIMIT
    return None


def _forfeit(table: Table, move: Forfeit, log: Log) -> None:
    # E4: what lies on the table goes back, and what is known stays.
    for side in table.sides:
        if side.card is not None:
            side.hand = put(side.hand, side.card._rank)
        if side.special is not None:
            side.specials = put(side.specials, special_rank(side.special))
        side.card = side.claim = side.special = None
    _end_game(table, OTHER[move.player], EndReason.FORFEIT, log)


def _end_game(table: Table, winner: Player | None, reason: EndReason, log: Log) -> None:
    table.phase, table.to_act, table.drawer = OVER, None, None
    table.result = Result(winner, table.scores(), reason)
    if log is not None:
        log.append(events.GameEnded(table.result))


_STEPS: dict[type, Callable[[Table, Any, Log], None]] = {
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
