"""This module converts one game of a batch to an ordinary `State`, and back."""

from collections.abc import Iterable, Sequence

import numpy as np

from .._api.state import State
from .._positions.rewinding import rewind_seats, within_round
from .._values.cards import DECK, Card, rank_of
from .._values.enums import CLAIMS, PLAYERS, SPECIALS, A, B, Phase, Player, Special
from .._values.moves import ACTIONS, Play
from .._values.rules import Rules
from .._values.views import Seat
from ._layout import GAME, NO_PLAY, NO_SPECIAL, Array, Record


def as_games(states: Sequence[State]) -> Array:
    """Return a record for each state, in all of which a player must be to act. The records' random
    number generators are left at 0."""
    games = np.zeros(len(states), GAME)
    for g, state in zip(games, states, strict=True):
        g["round_number"], g["phase"] = state.round, list(Phase).index(state.phase)
        g["leader"], g["to_act"] = state.leader, state.to_act
        g["special_pile"] = _counts(state.special_pile)
        g["special_discard"] = _counts(state.special_discard)
        for player, seat in zip(PLAYERS, state.seats, strict=True):
            _write_seat(g, player, seat)
    return games


def _write_seat(g: Record, player: Player, seat: Seat) -> None:
    g["hand"][player], g["draw_pile"][player] = _bits(seat.hand), _bits(seat.draw_pile)
    g["won"][player], g["score"][player] = _bits(seat.won), seat.score
    g["known"] |= _bits(seat.known_cards)
    g["specials"][player] = _counts(seat.specials)
    g["known_specials"][player] = _counts(seat.known_specials)
    g["play"][player] = NO_PLAY
    if seat.card and seat.claim:
        g["play"][player] = ACTIONS.index(Play(seat.card, seat.claim))
    g["special"][player] = SPECIALS.index(seat.special) if seat.special else NO_SPECIAL


def _bits(cards: Iterable[Card]) -> int:
    return sum([1 << rank_of(card) for card in cards])


def _counts(specials: Sequence[Special]) -> list[int]:
    return [specials.count(kind) for kind in SPECIALS]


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
