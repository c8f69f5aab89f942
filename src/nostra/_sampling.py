"""From a view back to a state that could lie behind it."""

from random import Random

from ._cards import DECK
from ._checks import instance, wrong_type
from ._enums import FOLLOW, LEAD, OTHER, PLAYERS, SPECIAL, SPECIALS, Player
from ._errors import InvalidValueError
from ._piles import Pile, card_pile, pile_of, special_pile, take, without
from ._setup import all_brothers, all_specials, check_table, points
from ._state import State
from ._table import Side, Table
from ._view import SeatView, View, view_at

ACTING = (LEAD, FOLLOW, SPECIAL)


def sample_state(view: View, rng: Random) -> State:
    """A random state that gives exactly this view, in which a player must be to act.

    Unknown cards are spread uniformly and a sealed choice is uniform over its legal actions, so
    this is a consistent guess and not the true odds.
    """
    instance("view", view, View)
    if not isinstance(rng, Random):
        raise wrong_type("rng", "a random.Random", rng)
    if view.phase not in ACTING:
        raise InvalidValueError(
            f"a player must be to act in the view, but its phase is {view.phase}"
        )
    if view.to_act is None or view.leader is None:
        raise InvalidValueError(f"a view in phase {view.phase} needs a leader and a player to act")
    a, b = map(_visible_side, view.seats)
    table = Table(view.rules, view.phase, (a, b), b"", special_pile(view.special_discard))
    table.round, table.leader, table.to_act = view.round, view.leader, view.to_act
    if view.viewer is not None:
        own = table.sides[view.viewer]
        own.hand, own.specials = card_pile(view.hand), special_pile(view.specials)
    _guess_brothers(table, view, rng)
    _guess_specials(table, view, rng)

    # A view may have come from a file, so the guess must prove that it is a position.
    check_table(table)
    if not _fits_phase(table, view.leader, view.to_act) or view_at(table, view.viewer) != view:
        raise InvalidValueError("no state gives this view")
    return State(table)


def _visible_side(seat: SeatView) -> Side:
    won = card_pile(seat.won)
    return Side(
        won=won,
        score=points(won),
        known_cards=card_pile(seat.known_cards),
        known_specials=special_pile(seat.known_specials),
        card=seat.card,
        claim=seat.claim,
        special=seat.special,
    )


def _shuffled(pile: Pile, rng: Random) -> list[int]:
    ranks = list(pile)
    rng.shuffle(ranks)
    return ranks


def _top_up(known: Pile, size: int, unseen: list[int]) -> Pile:
    """What is known, and as many of the unseen cards as it takes to reach the size."""
    missing = max(size - len(known), 0)
    drawn = unseen[:missing]
    del unseen[:missing]
    return pile_of([*known, *drawn])


def _guess_brothers(table: Table, view: View, rng: Random) -> None:
    seen = [side.hand + side.won + card_pile([side.card]) for side in table.sides]
    known = [without(table.sides[player].known_cards, seen[player]) for player in PLAYERS]
    unseen = _shuffled(without(all_brothers(view.rules), b"".join(seen + known)), rng)
    for player, side, seat in zip(PLAYERS, table.sides, view.seats, strict=True):
        face_down = seat.claim is not None and seat.card is None
        in_hand = 0 if player is view.viewer else seat.hand_size
        size = face_down + in_hand + seat.draw_pile_size
        hidden = _shuffled(_top_up(known[player], size, unseen), rng)
        if face_down and hidden:
            side.card = DECK[hidden.pop()]
        side.hand += pile_of(hidden[:in_hand])
        side.draw_pile = pile_of(hidden[in_hand:])


def _guess_specials(table: Table, view: View, rng: Random) -> None:
    others = [player for player in PLAYERS if player is not view.viewer]
    for player in others:
        table.sides[player].specials = table.sides[player].known_specials
    seen = [side.specials + special_pile([side.special]) for side in table.sides]
    unseen = _shuffled(
        without(all_specials(view.rules), b"".join(seen) + table.special_discard), rng
    )
    for player in others:
        side = table.sides[player]
        side.specials = _top_up(side.specials, view.seats[player].special_count, unseen)
        if table.is_sealed() and player is table.leader and player is not table.to_act:
            sealed = rng.choice([*sorted(set(side.specials)), None])
            if sealed is not None:
                side.special, side.specials = SPECIALS[sealed], take(side.specials, sealed)
    table.special_pile = pile_of(unseen)


def _fits_phase(table: Table, leader: Player, to_act: Player) -> bool:
    """Whether the right player is to act, and the right things lie on the table."""
    first, second = table.sides[leader], table.sides[OTHER[leader]]
    if any((side.card is None) != (side.claim is None) for side in table.sides):
        return False
    if table.phase is SPECIAL:
        asked = table.sides[to_act]
        may_answer = second.special is None or not table.is_sealed()
        return (
            bool(first.card and second.card and asked.specials and may_answer) and not asked.special
        )
    if first.special or second.special or second.card:
        return False
    if table.phase is FOLLOW:
        return first.card is not None and to_act is not leader
    return first.card is None and to_act is leader
