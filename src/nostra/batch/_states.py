"""This module converts one game of a batch to an ordinary `State`."""

import numpy as np

from .._api.state import State
from .._positions.rewinding import rewind_seats, within_round
from .._values.cards import DECK, Card
from .._values.enums import CLAIMS, PLAYERS, SPECIALS, A, B, Player, Special
from .._values.rules import Rules
from .._values.views import Seat
from ._layout import NO_PLAY, NO_SPECIAL, Array, Record


def as_state(g: Record, rules: Rules) -> State:
    start, actions = rewind_seats(
        seats=(_seat(g, A), _seat(g, B)),
        rules=rules,
        round=int(g["round_number"]),
        leader=PLAYERS[g["leader"]],
        to_act=PLAYERS[g["to_act"]],
        discard=_specials(g["special_discard"]),
    )
    return within_round(start, actions)


def _seat(g: Record, player: Player) -> Seat:
    play, kind = int(g["play"][player]), g["special"][player]
    card = claim = None
    if play != NO_PLAY:
        rank, claim_index = divmod(play, len(CLAIMS))
        card, claim = DECK[rank], CLAIMS[claim_index]
    hand, draw_pile = _cards(g["hand"][player]), _cards(g["draw_pile"][player])
    own = (*hand, *draw_pile, card)
    return Seat(
        hand=hand,
        draw_pile=draw_pile,
        won=_cards(g["won"][player]),
        score=int(g["score"][player]),
        specials=_specials(g["specials"][player]),
        known_cards=tuple(known for known in _cards(g["known"]) if known in own),
        known_specials=_specials(g["known_specials"][player]),
        card=card,
        claim=claim,
        special=None if kind == NO_SPECIAL else SPECIALS[kind],
    )


def _cards(bits: np.int32) -> tuple[Card, ...]:
    ranks = int(bits)
    return tuple([card for rank, card in enumerate(DECK) if ranks >> rank & 1])


def _specials(counts: Array) -> tuple[Special, ...]:
    return tuple([kind for kind, n in zip(SPECIALS, counts, strict=True) for _ in range(n)])
