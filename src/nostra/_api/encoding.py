"""The game in numbers: the observation, the numbers of actions, and the reward."""

from itertools import accumulate
from typing import SupportsIndex

from .._values.cards import DECK, MAX_AGE, rank_of
from .._values.checks import between, wrong_type
from .._values.enums import CLAIMS, PLAYERS, SPECIALS, A, Phase, Special
from .._values.moves import ACTIONS, Action
from .._values.result import Result
from .._values.rules import MAX_COPIES
from .._values.views import View


def _offsets(sizes: dict[str, int]) -> list[int]:
    return list(accumulate(sizes.values(), initial=0))[:-1]


BROTHERS, KINDS = len(DECK), len(SPECIALS)
MAX_SPECIALS = MAX_COPIES * KINDS
SEAT_PARTS = {"sizes": 4, "won": BROTHERS, "known_cards": BROTHERS, "known_specials": KINDS}
SEAT_PARTS |= {"claim": len(CLAIMS), "card": BROTHERS, "special": KINDS}
PARTS = {"viewer": 2, "phase": len(Phase), "leader": 2, "to_act": 2, "round": 1, "hand": BROTHERS}
PARTS |= {"specials": KINDS, "special_pile_size": 1, "special_discard": KINDS}
PARTS |= dict.fromkeys(["own_seat", "other_seat"], sum(SEAT_PARTS.values()))
SIZE = sum(PARTS.values())
VIEWER, PHASE, LEADER, TO_ACT, ROUND, HAND, HELD, PILE, DISCARD, OWN, OTHER = _offsets(PARTS)
SIZES, WON, KNOWN, KNOWN_SPECIALS, CLAIM, CARD, PLAYED = _offsets(SEAT_PARTS)

NUMBERS = {action: number for number, action in enumerate(ACTIONS)}
_INDEX = {word: index for kind in (Phase, CLAIMS, SPECIALS) for index, word in enumerate(kind)}


def action_of(number: SupportsIndex) -> Action:
    return ACTIONS[between("action", number, 0, len(ACTIONS) - 1)]


def rewards(result: Result | None) -> list[float]:
    winner = result.winner if result else None
    return [0.0 if winner is None else 1.0 if winner is player else -1.0 for player in PLAYERS]


def encode(view: View) -> list[float]:
    """A view as the :ref:`observation <observation>` that the adapters and batches give.

    :param view: any viewer's. A spectator has A's seat first.
    :return: 216 numbers from 0 to 1.

    >>> len(encode(Game.new().view(Player.A)))
    216
    """
    row = [0.0] * SIZE
    fill(row, view)
    return row


def fill(row: "list[float] | memoryview[float]", view: View) -> None:
    """Write the numbers that are not 0. Into an array's memory, that is quicker than a copy."""
    if type(view) is not View:
        raise wrong_type("view", "a View", view)
    me, rules = view.viewer or A, view.rules
    if view.viewer is not None:
        row[VIEWER + me] = 1.0
    row[PHASE + _INDEX[view.phase]] = 1.0
    if view.leader is not None:
        row[LEADER + (view.leader is not me)] = 1.0
    if view.to_act is not None:
        row[TO_ACT + (view.to_act is not me)] = 1.0
    row[ROUND] = view.round / rules.max_rounds if rules.max_rounds else 0.0
    row[PILE] = view.special_pile_size / MAX_SPECIALS
    for card in view.hand:
        row[HAND + rank_of(card)] = 1.0
    piles: list[tuple[int, tuple[Special, ...]]] = [
        (HELD, view.specials),
        (DISCARD, view.special_discard),
    ]
    for at, seat in (OWN, view.seats[me]), (OTHER, view.seats[1 - me]):
        row[at + SIZES] = seat.hand_size / MAX_AGE
        row[at + SIZES + 1] = seat.draw_pile_size / MAX_AGE
        row[at + SIZES + 2] = seat.special_count / MAX_SPECIALS
        row[at + SIZES + 3] = seat.score / rules.total_points
        for card in seat.won:
            row[at + WON + rank_of(card)] = 1.0
        for card in seat.known_cards:
            row[at + KNOWN + rank_of(card)] = 1.0
        piles.append((at + KNOWN_SPECIALS, seat.known_specials))
        if seat.claim is not None:
            row[at + CLAIM + _INDEX[seat.claim]] = 1.0
        if seat.card is not None:
            row[at + CARD + rank_of(seat.card)] = 1.0
        if seat.special is not None:
            row[at + PLAYED + _INDEX[seat.special]] = 1.0
    for at, specials in piles:
        for special in specials:
            row[at + _INDEX[special]] += 1 / MAX_COPIES
