"""This module finds the last finished round in a list of events, for recaps and pictures."""

from collections.abc import Iterable

from .._api.rounds import Story, stories_in
from .._values import events
from .._values.enums import Phase
from .._values.errors import InvalidValueError

_OF_SPECIALS = events.SpecialPlayed, events.SpecialReturned, events.AgeChanged, events.Swapped


def last_round(log: Iterable[events.Event]) -> Story:
    stories = list(stories_in(log))
    if not stories:
        raise InvalidValueError("no round is finished in these events: they hold no RoundEnded")
    return stories[-1]


def contests_in(story: Story) -> list[events.RolledOff]:
    return [event for event in story.all(events.RolledOff) if event.phase is Phase.CONTEST]


def after_the_reveal(story: Story) -> list[events.Event]:
    """Return the events that say what the specials did, followed by the verdict."""
    contests = contests_in(story)
    told = [event for event in story.log if isinstance(event, _OF_SPECIALS) or event in contests]
    return [*told, story.ended]
