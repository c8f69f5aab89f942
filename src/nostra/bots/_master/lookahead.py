"""The special window, judged by the positions that it can lead to. Pairs here are mine first."""

from collections import Counter
from statistics import fmean

from attrs import evolve

from ..._api.odds import endings
from ..._rulebook.knowledge import unseen_specials
from ..._rulebook.verdict import Judgement
from ..._values.enums import BOTH_WRONG, DRAW, A, B, Pair, Player, Special, Verdict
from ..._values.views import SeatView, View
from .._reading import plays_in, viewer_of
from .._window import worth_of_answers
from .endgame import chance_before_the_lead, is_endgame
from .margins import IMPATIENCE, KEPT_DIGITS
from .network import chance_between_rounds
from .results import EVEN, share_if_decided


def chances_of_answers(view: View) -> list[float]:
    """For each legal action."""
    return worth_of_answers(
        view,
        plain=_chance_if(view, (None, None)),
        mine=lambda special: _chance_if(view, (special, None)),
        theirs=lambda special: _chance_if(view, (None, special)),
    )


def _chance_if(view: View, counts: Pair[Special | None]) -> float:
    """If that special counts, or none."""
    total = 0.0
    chances: dict[tuple[Verdict, Player | None], float] = {}  # Most rolls come to the same.
    for judged, odds in endings(view.rules, plays_in(view), counts):
        if (outcome := (judged.verdict, judged.winner)) not in chances:
            chances[outcome] = _chance_after(view, counts, judged)
        total += float(odds) * chances[outcome]
    return round(total, KEPT_DIGITS)


def _chance_after(view: View, counts: Pair[Special | None], judged: Judgement) -> float:
    me, after = viewer_of(view), view_after(view, counts, judged)
    scores = after.seats[me].score, after.seats[me.other].score
    share = share_if_decided(view.rules, scores, is_over=view.round == view.rules.max_rounds)
    if share is not None:
        return share

    has_nothing_to_draw = view.seats[me].draw_pile_size == 0
    draws = with_special_drawn(after, judged.loser)
    chances = [
        chance_before_the_lead(each)
        if has_nothing_to_draw and is_endgame(each)
        else chance_between_rounds(each)
        for each in draws
    ]
    chance = fmean(chances, draws.values())
    is_repeat = judged.verdict is BOTH_WRONG and not any(counts)
    # Other things being equal, who is ahead would rather end the game, and the other go on.
    return chance + (2 * IMPATIENCE if is_repeat else IMPATIENCE) * (EVEN - chance)


def view_after(view: View, counts: Pair[Special | None], judged: Judgement) -> View:
    """What the viewer would know after that verdict, before anyone draws."""
    me = viewer_of(view)
    own = _seat_after(view.seats[me], counts[A], judged, A)
    other = _seat_after(view.seats[me.other], counts[B], judged, B)
    return evolve(
        view,
        phase=DRAW,
        round=view.round + 1,
        leader=me.other if view.leader is me else me,
        to_act=None,
        legal_actions=(),
        specials=_without(view.specials, counts[A]),
        seats=(own, other) if me is A else (other, own),
        special_discard=(*view.special_discard, *filter(None, counts)),
    )


def _seat_after(seat: SeatView, spent: Special | None, judged: Judgement, side: Player) -> SeatView:
    shown = (seat.special,) if seat.special else ()  # R5: it goes back, unless it is spent.
    return evolve(
        seat,
        draw_pile_size=seat.draw_pile_size + len(judged.returned[side]),
        special_count=seat.special_count + len(shown) - (1 if spent else 0),
        won=seat.won + judged.won[side],
        score=seat.score + sum(card.age for card in judged.won[side]),
        known_cards=seat.known_cards + judged.returned[side],
        known_specials=_without(seat.known_specials + shown, spent),
        claim=None,
        card=None,
        special=None,
    )


def with_special_drawn(view: View, loser: Player | None) -> dict[View, int]:
    """V2: each view that the loser's draw can give, and in how many ways."""
    if loser is None or view.special_pile_size == 0:
        return {view: 1}
    drawer = viewer_of(view) if loser is A else viewer_of(view).other
    a, b = (
        evolve(seat, special_count=seat.special_count + 1) if seat is view.seats[drawer] else seat
        for seat in view.seats
    )
    drawn = evolve(view, seats=(a, b), special_pile_size=view.special_pile_size - 1)
    if loser is B:
        return {drawn: 1}
    kinds = Counter(unseen_specials(view))
    return {evolve(drawn, specials=(*view.specials, kind)): ways for kind, ways in kinds.items()}


def _without(specials: tuple[Special, ...], special: Special | None) -> tuple[Special, ...]:
    left = list(specials)
    if special in left:
        left.remove(special)
    return tuple(left)
