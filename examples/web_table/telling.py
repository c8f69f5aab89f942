"""This module turns new events into animation steps, which `cards.js` shows one by one.

A step has a caption, the cards that move, notes to write beside them, and a duration.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import nostra
from nostra import Event, Movement, Player

Step = dict[str, Any]

MILLISECONDS = {
    nostra.Dealt: 1700,
    nostra.CardDrawn: 400,
    nostra.SpecialDrawn: 900,
    nostra.RolledOff: 1700,
    nostra.RoundStarted: 500,
    nostra.CardPlayed: 900,
    nostra.Revealed: 1200,
    nostra.SpecialPlayed: 1100,
    nostra.Passed: 800,
    nostra.SpecialReturned: 1100,
    nostra.AgeChanged: 1900,
    nostra.Swapped: 1600,
    nostra.RoundEnded: 2800,
    nostra.GameEnded: 600,
}
_FLIGHT = 700


def steps(
    events: Sequence[Event], first: int, movements: Sequence[Movement], say: Callable[..., str]
) -> Iterator[Step]:
    """Yield the animation steps for these events. `first` is the index that `events[0]` has in the
    viewer's full event log."""
    moves = defaultdict(list)
    for movement in movements:
        moves[movement.after].append(_move(movement))
    for index, event in enumerate(events, first):
        step = {"caption": say(event), "notes": _notes(event, say), "tip": _tip(event)}
        if isinstance(event, nostra.AgeChanged | nostra.RoundEnded):
            # We first explain the event, and move the cards only afterwards.
            yield step | {"stay": MILLISECONDS[type(event)]}
            yield {"moves": moves.pop(index, []), "stay": _FLIGHT}
        else:
            yield step | {"moves": moves.pop(index, []), "stay": MILLISECONDS[type(event)]}
    # Finally, animate any card movements that belong to no event. This happens when specials are
    # played face down: the viewer's own special moves to the table at once, but its event comes
    # only when the specials are turned up.
    for untold in moves.values():
        yield {"moves": untold, "stay": _FLIGHT}


def _move(movement: Movement) -> dict[str, str]:
    card = str(movement.card or "")
    back = "special-back" if movement.target.place.startswith("special") else "back"
    source, target = str(movement.source), str(movement.target)
    return {
        "source": source,
        "target": target,
        "card": card,
        "shows": card if movement.face_up else back,
    }


def _notes(event: Event, say: Callable[..., str]) -> dict[str, object]:
    """Return the texts to show for this event. Each key is the `data-note` of an element on the
    page."""
    match event:
        case nostra.CardPlayed(player, claim):
            return {f"claim:{player.value}": say(claim)}
        case nostra.RolledOff(rolls=rolls):
            return _for_both("die", rolls)
        case nostra.AgeChanged(player, _, pips, age):
            return {f"die:{player.value}": pips, f"age:{player.value}": age}
        case nostra.SpecialReturned():
            return _for_both("die", ("", ""))
        case nostra.RoundEnded(won=won, scores=scores):
            marks = ["✓" if cards else "✗" for cards in won]
            return _for_both("mark", marks) | _for_both("score", scores)
        case nostra.CardDrawn() | nostra.SpecialDrawn() | nostra.RoundStarted():
            kinds = "claim", "die", "age", "mark"
            return {f"{kind}:{player.value}": "" for kind in kinds for player in Player}
    return {}


def _for_both(kind: str, values: Sequence[object]) -> dict[str, object]:
    return {f"{kind}:{player.value}": values[player] for player in Player}


def _tip(event: Event) -> str | None:
    """Return the name of the tip that explains this event to a new player, if there is one."""
    match event:
        case nostra.SpecialDrawn():
            return "drawn"
        case nostra.SpecialPlayed():
            return "played"
        case nostra.RolledOff(phase=nostra.Phase.CONTEST):
            return "contest"
        case nostra.RoundEnded(verdict=nostra.Verdict.BOTH_WRONG):
            return "both_wrong"
    return None
