"""This module tells a player how a round can end, once both brothers are face up."""

from fractions import Fraction

from .._rulebook.knowledge import is_sealed
from .._rulebook.verdict import round_ended
from .._rulebook.window import opponent_may_reply
from .._storage.brothers import ages_in, brothers_of
from .._values.checks import instance
from .._values.enums import PLAYERS, SPECIAL, A, B
from .._values.errors import IllegalMoveError, InvalidValueError
from .._values.events import RoundEnded
from .._values.moves import Action, Play, PlaySpecial
from .._values.views import View
from .odds import endings
from .view import why_illegal


def forecast(view: View, action: Action | None = None) -> tuple[tuple[RoundEnded, Fraction], ...]:
    """Return the ways in which the round can end, if nobody plays another special.

    If specials are :term:`sealed`, the forecast assumes that the opponent's secret choice was to
    pass. :func:`opponent_may_answer` says whether the opponent can still change the odds.

    :param view: any view in the phase ``SPECIAL``.
    :param action: an action that the viewer takes first, or ``None`` to judge the table as it
        stands.
    :return: pairs of a possible end of the round and its probability.
    :raises InvalidValueError: in any other phase.
    :raises IllegalMoveError: if the viewer may not take the action.

    >>> line = "R1A_N1.0.0.Plus_K1.0.0.0_0_N1Older.K1Older_brothers-1.die-faces-2"
    >>> view = view_of(parse_state(line), Player.A)
    >>> [(ended.ages, ended.winner, str(p)) for ended, p in forecast(view, PlaySpecial("plus"))]
    [((2, 1), Player.A, '1/2'), ((3, 1), Player.A, '1/2')]
    """
    seats = instance("view", view, View).seats
    plays = [Play(seat.card, seat.claim) for seat in seats if seat.card and seat.claim]
    if view.phase is not SPECIAL or len(plays) != 2:
        raise InvalidValueError(f"a forecast needs a view in phase special, not {view.phase}")
    if action is not None:
        _check_legal(view, action)
    specials = [seat.special for seat in seats]
    if view.viewer is not None and isinstance(action, PlaySpecial):
        specials[view.viewer] = action.special
    odds: dict[RoundEnded, Fraction] = {}
    for judged, chance in endings(view.rules, (plays[A], plays[B]), (specials[A], specials[B])):
        won = [seats[player].won + judged.won[player] for player in PLAYERS]
        scores = ages_in(brothers_of(won[A])), ages_in(brothers_of(won[B]))
        ended = round_ended(judged, view.round, scores)
        odds[ended] = odds.get(ended, 0) + chance
    return tuple(odds.items())


def opponent_may_answer(view: View, action: Action) -> bool:
    """Return whether the opponent may still use a special in this round, after the viewer's action.

    If so, a :func:`forecast` for that action holds only if the opponent passes, and your front end
    should say so. A :term:`sealed` choice counts as an answer, even if it was made earlier.

    :param view: the view of the player who is to act, in the phase ``SPECIAL``.
    :param action: a special to play, or a pass.
    :return: false if the forecast for this action is final.
    :raises InvalidValueError: in any other phase.
    :raises IllegalMoveError: if the viewer may not take the action.

    >>> line = "R1A_N1.0.0.Plus_K1.0.0.Swap_0_N1Older.K1Older.Pass_brothers-1"
    >>> view = view_of(parse_state(line), Player.B)
    >>> opponent_may_answer(view, PlaySpecial("swap")), opponent_may_answer(view, Pass())
    (True, False)
    """
    if instance("view", view, View).phase is not SPECIAL or view.to_act is None:
        raise InvalidValueError(f"an answer needs a view in phase special, not {view.phase}")
    _check_legal(view, action)
    opponent = view.seats[view.to_act.other]
    if opponent.special_count == 0 or opponent.special is not None:
        return False
    is_leader, has_played = view.to_act is view.leader, isinstance(action, PlaySpecial)
    # A follower cannot see a sealed special, so the leader may already have played one.
    return is_sealed(view) or opponent_may_reply(view.rules, is_leader, has_played)


def _check_legal(view: View, action: Action) -> None:
    if reason := why_illegal(view, action):
        raise IllegalMoveError(f"{action} is not a legal action for this viewer ({reason})", reason)
