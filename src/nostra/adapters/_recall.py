"""This module encodes one viewer's information state as a tensor for OpenSpiel.

The tensor starts with the current observation. Next comes the viewer's first hand, in the order in
which it was drawn. Then there is a block for the set-up and one for each round. Within a block, the
viewer's flags come before the opponent's.
"""

from collections.abc import Iterator

from .._encoding import BROTHERS, KINDS, SIZE, Layout, Row, fill
from .._rulebook.knowledge import seen_by
from .._values import events
from .._values.cards import Card, rank_of
from .._values.enums import CLAIMS, PLAYERS, SPECIALS, A, Player
from .._values.moves import Pass, PlaySpecial
from .._values.rules import MAX_FACES, Rules
from .._values.views import View
from ._memory import Memory, own_moves

_side = Layout()
_DRAWN = _side.add(BROTHERS)
_SPECIAL_DRAWN = _side.add(KINDS)
_CARD = _side.add(BROTHERS)
_CLAIM = _side.add(len(CLAIMS))
_PASSED = _side.add()
_SPECIAL = _side.add(KINDS)
_ROLL_OFF = _side.add(MAX_FACES)
_ROLL = _side.add(MAX_FACES)
_ROUND_SIZE = len(PLAYERS) * _side.size


def tensor_size(rules: Rules) -> int:
    return _set_up_at(rules) + _ROUND_SIZE * (1 + (rules.max_rounds or 0))


def _set_up_at(rules: Rules) -> int:
    first_hand = min(rules.hand_size, rules.brothers)
    return SIZE + first_hand * BROTHERS


def write_tensor(row: Row, memory: Memory, view: View) -> None:
    fill(row, view)
    me, next_draw = view.viewer or A, SIZE
    round_at = set_up_at = _set_up_at(view.rules)
    for event in _remembered(memory, view.viewer):
        match event:
            case events.RoundStarted():
                round_at += _ROUND_SIZE
            case events.CardDrawn(_, Card() as card) if round_at == set_up_at:
                row[next_draw + rank_of(card)] = 1.0
                next_draw += BROTHERS
            case _:
                for player, flag in _flags(event):
                    side_at = round_at if player is me else round_at + _side.size
                    row[side_at + flag] = 1.0


def _remembered(memory: Memory, viewer: Player | None) -> Iterator[events.Event]:
    for link in memory.oldest_first():
        # A sealed choice causes no event until it is shown, but the player who made it knows it.
        for move in own_moves(link, viewer):
            if viewer and isinstance(move, PlaySpecial):
                yield events.SpecialPlayed(viewer, move.special)
            elif viewer and isinstance(move, Pass):
                yield events.Passed(viewer)
        for event in link.events:
            yield seen_by(viewer, event)


def _flags(event: events.Event) -> Iterator[tuple[Player, int]]:
    """Yield the entries of the information-state tensor that this event sets to 1. Each is given as
    a player and an offset within that player's part of the round's block.

    We do not encode event fields that follow from the other fields, such as the winner of a
    roll-off.
    """
    match event:
        case events.CardDrawn(player, card) if card:
            yield player, _DRAWN + rank_of(card)
        case events.SpecialDrawn(player, special) if special:
            yield player, _SPECIAL_DRAWN + SPECIALS.index(special)
        case events.CardPlayed(player, claim, card):
            yield player, _CLAIM + CLAIMS.index(claim)
            if card:
                yield player, _CARD + rank_of(card)
        case events.Revealed(cards):
            for player in PLAYERS:
                yield player, _CARD + rank_of(cards[player])
        case events.SpecialPlayed(player, special):
            yield player, _SPECIAL + SPECIALS.index(special)
        case events.Passed(player):
            yield player, _PASSED
        case events.RolledOff(_, rolls):
            for player in PLAYERS:
                yield player, _ROLL_OFF + rolls[player] - 1
        case events.AgeChanged(player, _, pips):
            yield player, _ROLL + pips - 1
