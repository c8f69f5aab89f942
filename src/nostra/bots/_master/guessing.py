"""This module estimates an endgame that is too large to solve.

It solves only the current round. By the time that the solver gives up, it has finished many of the
positions that can follow the round. A neural network estimates the others.
"""

from collections import Counter
from functools import lru_cache

from attrs import evolve

from ..._api.transitions import initial_state
from ..._api.view import view_of
from ..._positions.start import Start, state_from
from ..._values.cards import DECK
from ..._values.enums import A, B
from ..._values.rules import STANDARD, Rules
from .curves import Curve
from .network import chance_between_rounds
from .packing import PackedSeat, Position, brothers_in, parts_of, repeated, score_in, specials_in
from .results import share_if_decided
from .solver import Solution, Solver


def guess_at(position: Position, rules: Rules, solved: dict[Position, float]) -> Solution:
    """Estimate this position. `solved` has the follower's win probability in those of the next
    positions that the solver could finish."""
    guesser = _Guesser([position], rules, horizon=None)
    guesser.update({each: guesser.curves.constant(chance) for each, chance in solved.items()})
    repeat = repeated(position)
    return Solution({position: guesser.windows(position)}, {repeat: guesser[repeat]})


class _Guesser(Solver):
    """This solver asks the network for a position's value, instead of looking further ahead."""

    def __missing__(self, position: Position) -> Curve:
        leader, follower, _ = parts_of(position)
        scores = score_in(follower), score_in(leader)
        share = share_if_decided(self.rules, scores, is_over=False)
        return self.curves.constant(_chance_of(follower, leader) if share is None else share)


@lru_cache(4096)
def _chance_of(follower: PackedSeat, leader: PackedSeat) -> float:
    """Estimate the follower's win probability. The follower is player A here."""
    mine, theirs = (tuple(DECK[rank] for rank in brothers_in(seat)) for seat in (follower, leader))
    specials = specials_in(follower), specials_in(leader)
    spent = Counter(initial_state().special_pile) - Counter(specials[A] + specials[B])
    # The network was trained on positions just before the draw. So if the hand is full, we take one
    # brother out of it, and mark him as known to tell the network that he will be drawn.
    kept, drawn = mine[: STANDARD.hand_size - 1], mine[STANDARD.hand_size - 1 :]
    start = Start(
        hands=(mine, theirs),
        draw_piles=((), ()),
        # The network reads only the scores, and not who has won which brother.
        won=(tuple(card for card in DECK if card not in mine + theirs), ()),
        leader=B,
        specials=specials,
        special_discard=tuple(spent.elements()),
        known_cards=(drawn, ()),
    )
    view = view_of(state_from(start, STANDARD), A)
    a, b = view.seats
    seats = evolve(a, score=score_in(follower)), evolve(b, score=score_in(leader))
    return chance_between_rounds(evolve(view, hand=kept, seats=seats))
