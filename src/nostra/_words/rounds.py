"""This module finds the last finished round in a list of events, for recaps and pictures."""

from collections.abc import Iterable
from typing import TypeVar

from attrs import define

from .._rulebook.specials import swap
from .._values import events
from .._values.cards import Card
from .._values.checks import items, wrong_type
from .._values.enums import Pair, Phase
from .._values.errors import InvalidValueError
from .._values.rules import STANDARD

_Event = TypeVar("_Event", bound=events.Event)
_OF_SPECIALS = events.SpecialPlayed, events.SpecialReturned, events.AgeChanged, events.Swapped


@define
class Story:
    log: list[events.Event]  # These are the round's events before its verdict.
    ended: events.RoundEnded

    def all(self, kind: type[_Event]) -> list[_Event]:
        return [event for event in self.log if isinstance(event, kind)]

    def as_revealed(self) -> Pair[Card]:
        if reveals := self.all(events.Revealed):
            return reveals[-1].cards
        # The caller's events may start too late to include `Revealed`. We then take the cards from
        # the verdict, and undo any swap.
        cards = self.ended.cards
        if self.all(events.Swapped):
            cards, _, _ = swap(STANDARD, cards)
        return cards

    def contests(self) -> list[events.RolledOff]:
        return [event for event in self.all(events.RolledOff) if event.phase is Phase.CONTEST]

    def after_the_reveal(self) -> list[events.Event]:
        """Return the events that say what the specials did, followed by the verdict."""
        contests = self.contests()
        told = [event for event in self.log if isinstance(event, _OF_SPECIALS) or event in contests]
        return [*told, self.ended]


def last_round(log: Iterable[events.Event]) -> Story:
    running, finished = list[events.Event](), None
    for event in items("events", log, "an iterable of events"):
        if not isinstance(event, events.Event):
            raise wrong_type("each item", "an event", event)
        if isinstance(event, events.RoundEnded):
            finished, running = Story(running, event), []
        else:
            running.append(event)
    if finished is None:
        raise InvalidValueError("no round is finished in these events: they hold no RoundEnded")
    return finished
