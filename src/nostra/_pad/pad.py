"""This module defines `Pad`, which keeps the score of a game with real cards.

A pad stores only a spectator's view. To record a round, it makes up a state that fits this view and
has the played cards in the players' hands. `_rulebook` then plays the round in that state. The
made-up cards never show, because the pad again keeps only the spectator's view of the result.
"""

from collections.abc import Iterable
from typing import SupportsIndex, final

from attrs import frozen

from .._api.state import State
from .._api.transitions import apply, initial_state
from .._api.view import view_of
from .._positions.sampling import seat_with, top_up
from .._positions.start import start_of, state_from
from .._rulebook.knowledge import hidden_brothers, seen_by, unseen_brothers, unseen_specials
from .._values.cards import Card
from .._values.checks import as_player
from .._values.enums import PLAYERS, SPECIALS, A, B, PadReason, Player, Special
from .._values.errors import InvalidValueError, PadError
from .._values.events import Event, Passed, RolledOff, RoundEnded
from .._values.moves import Play
from .._values.rules import STANDARD, Rules
from .._values.views import View, headline
from .entry import Entry, check_cards, check_dice, entry_of
from .playing import chance_move, play_round

MAX_ROUNDS = 10_000


@frozen
class RecordedRound:
    entry: Entry
    events: tuple[Event, ...]
    view: View


@final
@frozen(repr=False, match_args=False)
class Pad:
    """A pad keeps the score of a game that is played with real cards.

    It is immutable, and it knows only what a spectator of that game would know.
    """

    _first: View
    _rounds: tuple[RecordedRound, ...]

    @classmethod
    def new(cls, leader: SupportsIndex, *, rules: Rules = STANDARD) -> "Pad":
        """Start an empty pad.

        :param leader: the player who leads the first round.
        :param rules: the house rules.
        :return: a pad that is waiting for round 1.

        >>> Pad.new(Player.B)
        <Pad round 1, lead, B to act, 0:0>
        """
        state, first = initial_state(rules), as_player(leader, "leader")
        while state.to_act is None:
            state = apply(state, chance_move(state, first, None))
        return cls(view_of(state, None), ())

    def record(
        self,
        plays: Iterable[Play],
        *,
        specials: Iterable[Special | str | None] = (None, None),
        counts: SupportsIndex | None = None,
        pips: SupportsIndex | None = None,
    ) -> "Pad":
        """Add one round, and return the new pad.

        :param plays: A's play and then B's, no matter who led.
        :param specials: as for :func:`judge`.
        :param counts: as for :func:`judge`.
        :param pips: as for :func:`judge`.
        :return: the pad after the round.
        :raises PadError: if the round cannot have happened.
        :raises InvalidValueError: if the pad has reached its :doc:`limit <limits>` of rounds.

        >>> Pad.new(0).record([Play(Card.parse("K7"), "older"), Play(Card.parse("N9"), "older")])
        <Pad round 2, lead, B to act, 0:16>
        """
        view, entry = self.view, entry_of(plays, specials, counts, pips)
        if view.is_over:
            raise PadError(PadReason.GAME_OVER)
        if len(self._rounds) == MAX_ROUNDS:
            raise InvalidValueError(f"a pad holds at most {MAX_ROUNDS} rounds")
        check_cards(view.rules, entry)
        state = _state_for(view, entry)
        check_dice(view.rules, entry)
        return Pad(self._first, (*self._rounds, _recorded(state, entry)))

    def undo(self) -> "Pad":
        """Remove the last round, and return the new pad.

        :return: the pad as it was before that round.
        :raises InvalidValueError: if the pad has no round.
        """
        if not self._rounds:
            raise InvalidValueError("the pad has no round to undo")
        return Pad(self._first, self._rounds[:-1])

    def playable(self, player: SupportsIndex) -> tuple[Card | Special, ...]:
        """Return the cards that a player might play in the next round, as far as a spectator knows.

        :param player: A or B.
        :return: the brothers and then the kinds of special, sorted. The tuple is empty once the
            game is over.
        """
        view, holder = self.view, as_player(player)
        return () if view.is_over else _playable(view, holder)

    @property
    def view(self) -> View:
        """This is a spectator's view at the start of the next round, or at the end of the game."""
        return self._rounds[-1].view if self._rounds else self._first

    @property
    def rounds(self) -> tuple[RoundEnded, ...]:
        """This holds the outcome of each round so far."""
        return tuple(event for event in self.events if isinstance(event, RoundEnded))

    @property
    def events(self) -> tuple[Event, ...]:
        """These are the events that a spectator saw, beginning with the first play.

        The pad is not told about passes or the numbers of a roll-off, so it has no events for them.
        If both players played a special, the leader's comes first.
        """
        return tuple(event for each in self._rounds for event in each.events)

    def __repr__(self) -> str:
        view = self.view
        scores = view.seats[A].score, view.seats[B].score
        return f"<Pad {headline(view.round, view.phase, view.to_act, scores)}>"


def written_on(pad: Pad) -> tuple[Player, list[Entry]]:
    """Return what has to be saved of a pad: the first leader, and the entry of each round."""
    return pad._first.leader or A, [each.entry for each in pad._rounds]


def _playable(view: View, player: Player) -> tuple[Card | Special, ...]:
    seat = view.seats[player]
    brothers, specials = set(seat.known_cards), set(seat.known_specials)
    if hidden_brothers(view, player) > len(seat.known_cards):
        brothers.update(unseen_brothers(view))
    if seat.special_count > len(seat.known_specials):
        specials.update(unseen_specials(view))
    return *sorted(brothers), *sorted(specials, key=SPECIALS.index)


def _state_for(view: View, entry: Entry) -> State:
    """Make up a state that has this view, and in which each player holds the cards that they
    played."""
    brothers, specials = list(unseen_brothers(view)), list(unseen_specials(view))
    # We reserve both players' played cards before filling up their hands. Otherwise one hand could
    # take a card that the other needs.
    own = [_brothers_with(view, player, entry.plays[player].card, brothers) for player in PLAYERS]
    held = [_specials_with(view, player, entry.specials[player], specials) for player in PLAYERS]
    for player in PLAYERS:
        top_up(own[player], hidden_brothers(view, player), brothers)
        top_up(held[player], view.seats[player].special_count, specials)
    a, b = (seat_with(view, player, own[player], held[player]) for player in PLAYERS)
    start = start_of((a, b), view.round, view.leader or A, view.special_discard)
    return state_from(start, view.rules)


def _brothers_with(view: View, player: Player, card: Card, unseen: list[Card]) -> list[Card]:
    """Return `card`, followed by the player's other known brothers, and remove `card` from
    `unseen`.

    Raise a `PadError` if the player cannot have that card.
    """
    if card not in _playable(view, player):
        is_won = any(card in seat.won for seat in view.seats)
        reason = PadReason.ALREADY_WON if is_won else PadReason.WITH_OTHER_PLAYER
        raise PadError(reason, player, card)
    if card in unseen:
        unseen.remove(card)
    return [card, *(known for known in view.seats[player].known_cards if known != card)]


def _specials_with(
    view: View, player: Player, special: Special | None, unseen: list[Special]
) -> list[Special]:
    known = list(view.seats[player].known_specials)
    if special is None or special in known:
        return known
    if special not in _playable(view, player):
        raise PadError(PadReason.SPECIAL_NOT_HELD, player, special)
    if special not in unseen:
        raise PadError(PadReason.PLAYED_BY_BOTH, player, special)
    unseen.remove(special)
    return [*known, special]


def _recorded(start: State, entry: Entry) -> RecordedRound:
    state, log = play_round(start, entry)
    told = (seen_by(None, event) for event in log if not isinstance(event, Passed | RolledOff))
    return RecordedRound(entry, tuple(told), view_of(state, None))
