"""This module defines the events that each move causes. These events have the same names and fields
as the event classes in the `nostra` package."""

from dataclasses import dataclass

from z3 import And, Not, Or

from .state import LEAD, MINUS, OVER, PLUS, SWAP, Result, State, result
from .terms import NOBODY, PLAYERS, A, B, Pair, Pile, Term, each, mapped, other, pick
from .verdict import Duel, Shares, verdict_of
from .window import has_played, has_specials

Fact = Term | Pile | Pair[Term] | Result


@dataclass(frozen=True, eq=False)
class Event:
    """An event. It happens if the formula ``when`` is true, and ``facts`` holds its fields.
    ``secret`` may name one of those fields. That field is then shown only to the player in the
    field ``player``."""

    name: str
    when: Term
    facts: dict[str, Fact]
    secret: str = ""


def event(name: str, when: Term = True, secret: str = "", **facts: Fact) -> Event:
    return Event(name, when, facts, secret)


def heard(told: Event, viewer: int) -> dict[str, Fact]:
    """K2 What a viewer learns from an event. A card that is drawn or played face down is named only
    to its owner."""
    if not told.secret:
        return told.facts
    card = told.facts[told.secret]
    nothing = mapped(lambda _: 0, card)
    return told.facts | {told.secret: pick(told.facts["player"] == viewer, card, nothing)}


def onwards(t: State) -> tuple[Event, ...]:
    """New round or end of the game. A move that starts a new round causes the event
    ``RoundStarted``, and a move that ends the game causes ``GameEnded``."""
    return (
        event("RoundStarted", t.phase == LEAD, round=t.round, leader=t.leader),
        event("GameEnded", t.phase == OVER, result=result(t)),
    )


def choices(s: State, t: State, closes: Term) -> tuple[Event, ...]:
    """R4 Choices of special. An open choice is reported at once. Sealed choices are reported only
    when all of them have been made. The leader's choice is then reported before the follower's."""
    told: list[Event] = []
    for player in s.leader, other(s.leader):
        was_asked = Or(has_specials(t, player), has_played(t, player))
        shows = pick(s.rules.sealed, And(closes, was_asked), player == s.to_act)
        plays, special = has_played(t, player), t.seats[player].special
        told.append(event("SpecialPlayed", And(shows, plays), player=player, special=special))
        told.append(event("Passed", And(shows, Not(plays)), player=player))
    return tuple(told)


def outcome(s: State, pips: Term, duel: Duel, shares: Shares, t: State) -> tuple[Event, ...]:
    """R7, R8, V1, V2, V3 The outcome of a round. One event reports what the special did, and the
    next reports the verdict."""
    told: list[Event] = []
    for player in PLAYERS:
        special, age = s.seats[player].special, duel.ages[player]
        rolled = special.counts[PLUS] + special.counts[MINUS] > 0
        told.append(event("AgeChanged", rolled, player=player, special=special, pips=pips, age=age))
        told.append(event("Swapped", special.counts[SWAP] > 0, player=player))
    ended = event(
        "RoundEnded",
        round=s.round,
        verdict=verdict_of(shares),
        winner=pick(shares.loser == NOBODY, NOBODY, other(shares.loser)),
        cards=duel.cards,
        claims=Pair(s.seats[A].claim, s.seats[B].claim),
        ages=duel.ages,
        older=shares.older,
        won=shares.won,
        returned=shares.returned,
        scores=each(lambda player: t.seats[player].score),
    )
    return (*told, ended)
