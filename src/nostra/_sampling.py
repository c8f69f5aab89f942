"""From a view back to a state that could lie behind it."""

from random import Random
from typing import TypeVar

from ._checks import check_rng, instance
from ._drafts import Draft, lay_out
from ._enums import FOLLOW, LEAD, OTHER, PLAYERS, SPECIAL, A, B, Player
from ._errors import InvalidValueError
from ._masks import all_brothers, cards_in, mask_of
from ._piles import EMPTY, all_specials, pile_of, specials_in, without
from ._state import State
from ._table import Pair, Table
from ._view import View, view_at

_T = TypeVar("_T")

ACTING = (LEAD, FOLLOW, SPECIAL)


def sample_state(view: View, rng: Random) -> State:
    """A random state that gives exactly this view, in which a player must be to act.

    Unknown cards are spread uniformly and a sealed choice is uniform over its legal actions, so
    this is a consistent guess and not the true odds.
    """
    instance("view", view, View)
    check_rng(rng)
    if view.phase not in ACTING:
        raise InvalidValueError(
            f"a player must be to act in the view, but its phase is {view.phase}"
        )
    if view.to_act is None or view.leader is None:
        raise InvalidValueError(f"a view in phase {view.phase} needs a leader and a player to act")
    table = Table(view.rules, view.phase, EMPTY, pile_of(view.special_discard), view.round)
    table.leader, table.to_act = view.leader, view.to_act
    drafts = _visible(view, A), _visible(view, B)
    _guess_brothers(drafts, view, rng)
    _guess_specials(drafts, view, rng)
    if table.is_sealed() and view.leader not in (view.to_act, view.viewer):
        _guess_sealed_choice(drafts[view.leader], rng)

    # A view may have come from a file, so the guess must prove that it is a position.
    lay_out(table, *drafts)
    if not _fits_phase(table, drafts, view.leader, view.to_act):
        why = f"the turn or the cards on the table do not fit phase {view.phase}"
        raise InvalidValueError(f"no state gives this view: {why}")
    if (implied := view_at(table, view.viewer)) != view:
        why = f"{_first_difference(view, implied)} is out of order or does not fit the rest"
        raise InvalidValueError(f"no state gives this view: {why}")
    return State(table)


def _first_difference(view: View, implied: View) -> str:
    parts = [
        (f"seats[{int(player)}].", view.seats[player], implied.seats[player]) for player in PLAYERS
    ]
    return next(
        prefix + name
        for prefix, given, right in [*parts, ("", view, implied)]
        for name, value in vars(given).items()
        if value != getattr(right, name)
    )


def _visible(view: View, player: Player) -> Draft:
    seat, own = view.seats[player], player is view.viewer
    return Draft(
        hand=list(view.hand if own else ()),
        draw_pile=[],
        won=list(seat.won),
        specials=list(view.specials if own else seat.known_specials),
        known_cards=list(seat.known_cards),
        known_specials=list(seat.known_specials),
        card=seat.card,
        claim=seat.claim,
        special=seat.special,
    )


def _top_up(cards: list[_T], size: int, unseen: list[_T]) -> None:
    """Add as many of the unseen cards as it takes to reach the size."""
    while unseen and len(cards) < size:
        cards.append(unseen.pop())


def _guess_brothers(drafts: Pair[Draft], view: View, rng: Random) -> None:
    a, b = drafts
    seen = mask_of(a.brothers() + b.brothers())
    known = mask_of(a.known_cards + b.known_cards)
    unseen = list(cards_in(all_brothers(view.rules) & ~seen & ~known))
    rng.shuffle(unseen)
    for player, draft, seat in zip(PLAYERS, drafts, view.seats, strict=True):
        face_down = seat.claim is not None and seat.card is None
        in_hand = 0 if player is view.viewer else seat.hand_size
        hidden = list(cards_in(mask_of(draft.known_cards) & ~seen))
        _top_up(hidden, face_down + in_hand + seat.draw_pile_size, unseen)
        rng.shuffle(hidden)
        if face_down and hidden:
            draft.card = hidden.pop()
        draft.hand += hidden[:in_hand]
        draft.draw_pile = hidden[in_hand:]


def _guess_specials(drafts: Pair[Draft], view: View, rng: Random) -> None:
    a, b = drafts
    seen = [*a.specials, *b.specials, a.special, b.special, *view.special_discard]
    unseen = list(specials_in(without(all_specials(view.rules), seen)))
    rng.shuffle(unseen)
    for player in PLAYERS:
        if player is not view.viewer:
            _top_up(drafts[player].specials, view.seats[player].special_count, unseen)


def _guess_sealed_choice(draft: Draft, rng: Random) -> None:
    draft.special = rng.choice([*sorted(set(draft.specials)), None])
    if draft.special is not None:
        draft.specials.remove(draft.special)


def _fits_phase(table: Table, drafts: Pair[Draft], leader: Player, to_act: Player) -> bool:
    """Whether the right player is to act, and the right things lie on the table."""
    first, second, asked = drafts[leader], drafts[OTHER[leader]], drafts[to_act]
    if any((draft.card is None) != (draft.claim is None) for draft in drafts):
        return False
    if table.phase is SPECIAL:
        may_answer = second.special is None or not table.is_sealed()
        return (
            bool(first.card and second.card and asked.specials and may_answer) and not asked.special
        )
    if first.special or second.special or second.card:
        return False
    if table.phase is FOLLOW:
        return first.card is not None and to_act is not leader
    return first.card is None and to_act is leader
