"""What a viewer of an OpenSpiel game has seen and done, as a string and as a tensor."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from attrs import astuple, frozen

from .._api.encoding import BROTHERS, KINDS, SIZE, fill
from .._rulebook.knowledge import seen_by
from .._values import events
from .._values.cards import Card, rank_of
from .._values.enums import CLAIMS, PLAYERS, SPECIALS, A, Player
from .._values.moves import Move, Pass, PlaySpecial
from .._values.rules import MAX_FACES, Rules
from .._values.secret import Secret
from .._values.views import View

# For each round, the viewer's part and then the opponent's. Set-up counts as a round of its own.
_PARTS = {"drawn": BROTHERS, "special_drawn": KINDS, "card": BROTHERS, "claim": len(CLAIMS)}
_PARTS |= {"passed": 1, "special": KINDS, "roll_off": MAX_FACES, "roll": MAX_FACES}
_SIDE = sum(_PARTS.values())
_AT = {name: sum(list(_PARTS.values())[:index]) for index, name in enumerate(_PARTS)}


@frozen(eq=False, repr=False)
class Memory(Secret):
    """A move and its events, and all that came before. Clones of a state share it."""

    earlier: "Memory | None"
    mover: Player | None
    move: Move
    told: tuple[events.Event, ...]
    # The strings of those viewers who have asked, and only at the last move at which they did.
    strings: dict[Player | None, str]

    def __deepcopy__(self, memo: object) -> "Memory":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickling the chain would recurse once per move.
        return _chained, ([(link.mover, link.move, link.told) for link in _links(self)],)


def _chained(steps: list[tuple[Player | None, Move, tuple[events.Event, ...]]]) -> Memory | None:
    memory = None
    for step in steps:
        memory = Memory(memory, *step, {})
    return memory


def _links(memory: Memory | None) -> list[Memory]:
    links = []
    while memory is not None:
        links.append(memory)
        memory = memory.earlier
    return links[::-1]


def without_secrets(memory: Memory | None, until: Memory | None) -> Memory | None:
    """The same memory, with only what a spectator saw up to that link."""
    links, public = _links(memory), len(_links(until))
    past = [
        (None, link.move, tuple(seen_by(None, e) for e in link.told)) for link in links[:public]
    ]
    return _chained([*past, *[(link.mover, link.move, link.told) for link in links[public:]]])


def as_string(memory: Memory | None, viewer: Player | None) -> str:
    lines, link = [], memory
    while link is not None and viewer not in link.strings:
        lines += [_line(event, viewer) for event in reversed(link.told)]
        if link.mover is viewer is not None:
            lines.append(f"\n{link.move}")  # A sealed choice makes no event.
        link = link.earlier
    text = (link.strings[viewer] if link else str(viewer or "spectator")) + "".join(reversed(lines))
    if link is not None:
        link.strings.pop(viewer, None)
    if memory is not None:
        memory.strings[viewer] = text
    return text


@lru_cache(8192)
def _line(event: events.Event, viewer: Player | None) -> str:
    fields = astuple(seen_by(viewer, event), recurse=False)
    return f"\n{type(event).__name__} {' '.join(map(str, fields))}"


def tensor_size(rules: Rules) -> int:
    return SIZE + _first_hand(rules) + 2 * _SIDE * (1 + (rules.max_rounds or 0))


def _first_hand(rules: Rules) -> int:
    """The first hand takes a row for each card, since the order of the draws is remembered."""
    return BROTHERS * min(rules.hand_size, rules.brothers)


def write_tensor(row: Any, memory: Memory | None, view: View) -> None:
    """The observation, then the first hand, then each round."""
    fill(row, view)
    viewer, drawn, round_at = view.viewer, SIZE, SIZE + _first_hand(view.rules)
    for link in _links(memory):
        if link.mover is viewer is not None and isinstance(link.move, PlaySpecial):
            row[round_at + _AT["special"] + SPECIALS.index(link.move.special)] = 1.0
        if link.mover is viewer is not None and isinstance(link.move, Pass):
            row[round_at + _AT["passed"]] = 1.0
        for event in (seen_by(viewer, event) for event in link.told):
            if isinstance(event, events.RoundStarted):
                round_at += 2 * _SIDE
            elif (
                isinstance(event, events.CardDrawn)
                and event.card
                and round_at == SIZE + _first_hand(view.rules)
            ):
                row[drawn + rank_of(event.card)] = 1.0
                drawn += BROTHERS
            else:
                for player, part, index in _facts(event):
                    row[round_at + _SIDE * (player is not (viewer or A)) + _AT[part] + index] = 1.0


def _facts(event: events.Event) -> Iterator[tuple[Player, str, int]]:
    """Whatever else an event tells follows from these by the rules."""
    match event:
        case events.CardDrawn(player, Card() as card):
            yield player, "drawn", rank_of(card)
        case events.SpecialDrawn(player, special) if special:
            yield player, "special_drawn", SPECIALS.index(special)
        case events.CardPlayed(player, claim, played):
            yield player, "claim", CLAIMS.index(claim)
            yield from [(player, "card", rank_of(played))] if played else ()
        case events.Revealed(cards):
            yield from ((player, "card", rank_of(cards[player])) for player in PLAYERS)
        case events.SpecialPlayed(player, special):
            yield player, "special", SPECIALS.index(special)
        case events.Passed(player):
            yield player, "passed", 0
        case events.RolledOff(_, rolls):
            yield from ((player, "roll_off", rolls[player] - 1) for player in PLAYERS)
        case events.AgeChanged(player, _, pips):
            yield player, "roll", pips - 1
