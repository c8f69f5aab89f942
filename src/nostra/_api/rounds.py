"""This module pieces rounds together from their events."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from attrs import frozen

from .._rulebook.specials import swap
from .._values.cards import Card
from .._values.checks import items, wrong_type
from .._values.enums import A, B, Pair, Player, Special
from .._values.events import (
    AgeChanged,
    CardPlayed,
    Event,
    GameEnded,
    Revealed,
    RoundEnded,
    RoundStarted,
    SpecialPlayed,
    SpecialReturned,
    Swapped,
)
from .._values.moves import Play
from .._values.round import Round
from .._values.rules import STANDARD

_Event = TypeVar("_Event", bound=Event)


def rounds_of(events: Iterable[Event]) -> tuple[Round, ...]:
    """Return a record of each finished round in a list of events.

    A round is included if both of its :class:`CardPlayed` events and its :class:`RoundEnded` are in
    the list. So a round that a forfeit cut short is left out.

    :param events: events from :meth:`Game.events` or :attr:`Pad.events`. Every viewer's events give
        the same rounds.
    :return: the rounds, in order.

    >>> plays = Play(Card.parse("K7"), "older"), Play(Card.parse("N9"), "older")
    >>> (first,) = rounds_of(Pad.new(Player.A).record(plays).events)
    >>> print(*first.plays, first.ended.winner)
    K7:older N9:older B
    """
    rounds = []
    for story in stories_in(events):
        match story.all(CardPlayed):
            case [lead, _]:
                played = Round(
                    number=story.ended.round,
                    leader=lead.player,
                    plays=story.plays(),
                    specials=story.specials(),
                    counts=story.counts(),
                    pips=story.pips(),
                    ended=story.ended,
                )
                rounds.append(played)
    return tuple(rounds)


@frozen
class Story:
    """A story holds the events of one finished round.

    Unlike a `Round`, it may lack the start of the round. A recap or a picture can be made from that
    much.
    """

    log: list[Event]  # These are the round's events before its verdict.
    ended: RoundEnded

    def all(self, kind: type[_Event]) -> list[_Event]:
        return [event for event in self.log if isinstance(event, kind)]

    def plays(self) -> Pair[Play]:
        cards, claims = self._cards_as_played(), self.ended.claims
        return Play(cards[A], claims[A]), Play(cards[B], claims[B])

    def specials(self) -> Pair[Special | None]:
        played = {event.player: event.special for event in self.all(SpecialPlayed)}
        return played.get(A), played.get(B)

    def counts(self) -> Player | None:
        # A pad's events have no roll-off, so we look at who had to take their special back.
        return next((event.player.other for event in self.all(SpecialReturned)), None)

    def pips(self) -> int | None:
        return next((event.pips for event in self.all(AgeChanged)), None)

    def _cards_as_played(self) -> Pair[Card]:
        if reveals := self.all(Revealed):
            return reveals[-1].cards
        # The caller's events may start too late to include `Revealed`. We then take the cards from
        # the verdict, and undo any swap.
        cards = self.ended.cards
        if self.all(Swapped):
            cards, _, _ = swap(STANDARD, cards)
        return cards


def stories_in(events: Iterable[Event]) -> Iterator[Story]:
    log: list[Event] = []
    for event in items("events", events, "an iterable of events"):
        if not isinstance(event, Event):
            raise wrong_type("each item", "an event", event)
        if isinstance(event, RoundEnded):
            yield Story(log, event)
            log = []
        elif isinstance(event, RoundStarted | GameEnded):
            # The events may come from several games. A round that one of them left unfinished must
            # not become a part of the next game's first round.
            log = []
        else:
            log.append(event)
