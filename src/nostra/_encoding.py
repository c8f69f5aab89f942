"""This module encodes views, actions and results as numbers, for machine learning."""

from typing import SupportsIndex, TypeAlias

from ._rulebook.knowledge import unseen_brothers, unseen_specials
from ._values.cards import DECK, MAX_AGE, rank_of
from ._values.checks import between, wrong_type
from ._values.enums import OTHER, PLAYERS, A, Claim, Phase, Special
from ._values.moves import ACTIONS, Action
from ._values.result import Result
from ._values.rules import MAX_COPIES, MAX_SPECIALS
from ._values.views import SeatView, View

Row: TypeAlias = "list[float] | memoryview[float]"


class Layout:
    """A layout assigns consecutive ranges of indexes to the parts of a vector."""

    size = 0

    def add(self, size: int = 1) -> int:
        """Add a part of this size, and return its first index."""
        start = self.size
        self.size += size
        return start


BROTHERS, KINDS = len(DECK), len(Special)
# In the observation vector, the sections `LEADER` and `TO_ACT` each hold two flags: one for the
# viewer, and then one for the opponent. These constants are the offsets of the two flags.
THE_VIEWER, THE_OPPONENT = range(2)

_seat = Layout()
HAND_SIZE = _seat.add()
DRAW_PILE_SIZE = _seat.add()
SPECIAL_COUNT = _seat.add()
SCORE = _seat.add()
WON = _seat.add(BROTHERS)
KNOWN_CARDS = _seat.add(BROTHERS)
KNOWN_SPECIALS = _seat.add(KINDS)
CLAIM = _seat.add(len(Claim))
CARD = _seat.add(BROTHERS)
SPECIAL = _seat.add(KINDS)

_row = Layout()
VIEWER = _row.add(len(PLAYERS))
PHASE = _row.add(len(Phase))
LEADER = _row.add(len(PLAYERS))
TO_ACT = _row.add(len(PLAYERS))
ROUND = _row.add()
HAND = _row.add(BROTHERS)
SPECIALS = _row.add(KINDS)
SPECIAL_PILE_SIZE = _row.add()
SPECIAL_DISCARD = _row.add(KINDS)
OWN_SEAT = _row.add(_seat.size)
OTHER_SEAT = _row.add(_seat.size)
SIZE = _row.size

NUMBERS = {action: number for number, action in enumerate(ACTIONS)}
_INDEX = {word: index for kind in (Phase, Claim, Special) for index, word in enumerate(kind)}


def action_of(number: SupportsIndex) -> Action:
    return ACTIONS[between("action", number, 0, len(ACTIONS) - 1)]


def rewards(result: Result | None) -> list[float]:
    if result is None or result.winner is None:
        return [0.0, 0.0]
    return [1.0 if player is result.winner else -1.0 for player in PLAYERS]


def encode(view: View) -> list[float]:
    """Turn a view into the :ref:`observation <observation>` that a neural network reads.

    :param view: any view. The observation lists the viewer's seat before the opponent's, and for a
        spectator it lists A's seat first.
    :return: 216 numbers from 0 to 1.

    >>> len(encode(Game.new().view(Player.A)))
    216
    """
    row = [0.0] * SIZE
    fill(row, view)
    return row


def count_unseen(view: View) -> list[int]:
    """Count the cards whose place the viewer does not know. There is a count for each brother, and
    then for each kind of special."""
    counts = [0] * (BROTHERS + KINDS)
    for card in unseen_brothers(view):
        counts[rank_of(card)] += 1
    for special in unseen_specials(view):
        counts[BROTHERS + _INDEX[special]] += 1
    return counts


def fill(row: Row, view: View) -> None:
    """Write the observation into a row of zeros. Writing straight into an array's memory saves a
    copy."""
    if type(view) is not View:
        raise wrong_type("view", "a View", view)
    me, rules = view.viewer or A, view.rules
    if view.viewer is not None:
        row[VIEWER + me] = 1.0
    row[PHASE + _INDEX[view.phase]] = 1.0
    if view.leader is not None:
        row[LEADER + (THE_VIEWER if view.leader is me else THE_OPPONENT)] = 1.0
    if view.to_act is not None:
        row[TO_ACT + (THE_VIEWER if view.to_act is me else THE_OPPONENT)] = 1.0
    row[ROUND] = view.round / rules.max_rounds if rules.max_rounds else 0.0
    for card in view.hand:
        row[HAND + rank_of(card)] = 1.0
    for special in view.specials:
        row[SPECIALS + _INDEX[special]] += 1 / MAX_COPIES
    row[SPECIAL_PILE_SIZE] = view.special_pile_size / MAX_SPECIALS
    for special in view.special_discard:
        row[SPECIAL_DISCARD + _INDEX[special]] += 1 / MAX_COPIES
    _fill_seat(row, OWN_SEAT, view.seats[me], rules.total_points)
    _fill_seat(row, OTHER_SEAT, view.seats[OTHER[me]], rules.total_points)


def _fill_seat(row: Row, start: int, seat: SeatView, total_points: int) -> None:
    row[start + HAND_SIZE] = seat.hand_size / MAX_AGE
    row[start + DRAW_PILE_SIZE] = seat.draw_pile_size / MAX_AGE
    row[start + SPECIAL_COUNT] = seat.special_count / MAX_SPECIALS
    row[start + SCORE] = seat.score / total_points
    for card in seat.won:
        row[start + WON + rank_of(card)] = 1.0
    for card in seat.known_cards:
        row[start + KNOWN_CARDS + rank_of(card)] = 1.0
    for special in seat.known_specials:
        row[start + KNOWN_SPECIALS + _INDEX[special]] += 1 / MAX_COPIES
    if seat.claim is not None:
        row[start + CLAIM + _INDEX[seat.claim]] = 1.0
    if seat.card is not None:
        row[start + CARD + rank_of(seat.card)] = 1.0
    if seat.special is not None:
        row[start + SPECIAL + _INDEX[seat.special]] = 1.0
