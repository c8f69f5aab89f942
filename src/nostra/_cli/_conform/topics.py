"""Which rules a move, an event or a field has to do with. No rule is carried out here."""

from collections.abc import Iterator
from typing import TypeAlias

from attrs import fields_dict

import nostra
from nostra import STANDARD, EndReason, Event, Game, Phase, Reason, Rules, State, Verdict

from .corners import Corner, corners_between

Topics: TypeAlias = tuple[str, ...]
Path: TypeAlias = tuple[str | int, ...]

_RULES = {
    "M1": "The brothers",
    "M2": "The specials",
    "M3": "The die",
    "S1": "Deal",
    "S2": "The special pile",
    "S3": "Hands",
    "S4": "The first leader",
    "R1": "Lead",
    "R2": "Follow",
    "R3": "Reveal",
    "R4": "Playing specials",
    "R5": "Contest",
    "R6": "Spent specials",
    "R7": "Plus and Minus",
    "R8": "Swap",
    "R9": "Compare",
    "R10": "Dead heat",
    "V1": "Both are right",
    "V2": "One is right",
    "V3": "Both are wrong",
    "V4": "The next round",
    "E1": "The last card",
    "E2": "The score",
    "E3": "A drawn game",
    "E4": "Giving up",
    "K1": "Open to all",
    "K2": "Yours alone",
    "K3": "Known to nobody",
    "K4": "Remembered",
}
_SEEDS = "seeds"
# All that the games must meet, with what a report adds to the name.
TOPICS: dict[str, str] = {
    **_RULES,
    _SEEDS: "(the algorithm)",
    **dict.fromkeys(fields_dict(Rules), "(a house rule)"),
    **dict.fromkeys(Corner, ""),
    **{reason: "(a reason)" for reason in Reason if reason is not Reason.IMPOSSIBLE_CHANCE},
}

# These change a game from its start. The others count only where they decide something.
_OF_THE_START = ("plus_cards", "minus_cards", "swap_cards", "brothers", "hand_size", "die_faces")
_OF_A_VERDICT = {Verdict.BOTH_RIGHT: "V1", Verdict.ONE_RIGHT: "V2", Verdict.BOTH_WRONG: "V3"}
_OF_AN_ENDING = {
    EndReason.LAST_CARD: "E1",
    EndReason.MAJORITY: "end_at_majority",
    EndReason.ROUND_LIMIT: "max_rounds",
    EndReason.FORFEIT: "E4",
}
_OF_A_FIELD = {
    **dict.fromkeys(("hand", "specials", "card", "special", "special_count"), ("K1", "K2")),
    **dict.fromkeys(("known_cards", "known_specials"), ("K4",)),
    **dict.fromkeys(("score", "clinched"), ("E2",)),
    **dict.fromkeys(("round", "leader"), ("V4",)),
    **{name: (name,) for name in fields_dict(Rules) if name != "hand_size"},
    "legal_actions": ("R1", "R2", "R4", "K2"),
    "special_discard": ("R6",),
}


def topics_of_start(game: Game) -> Topics:
    house = [name for name in _OF_THE_START if getattr(game.rules, name) != getattr(STANDARD, name)]
    told = [topic for topics in topics_of_events(None, game) for topic in topics]
    return tuple(dict.fromkeys([*told, *house]))


def topics_of_move(before: Game, after: Game) -> Topics:
    told = [topic for topics in topics_of_events(before, after) for topic in topics]
    return tuple(dict.fromkeys([*told, *corners_between(before.state, after.state)]))


def topics_of_events(before: Game | None, after: Game) -> tuple[Topics, ...]:
    """For each event of a move, or of the start."""
    events = after.open_events(since=len(before.open_events()) if before else 0)
    state = before.state if before else nostra.initial_state(after.rules)
    return tuple(tuple(_of_an_event(event, state, after.rules)) for event in events)


def topics_of_field(path: Path, ours: object, meets: Topics, events: tuple[Topics, ...]) -> Topics:
    """In the answer to a call that meets those topics, or gives those events."""
    match path:
        case "result", "events", int(), "card" | "special" if ours is None:
            return ("K2",)
        case "result", "events", int(index), *_ if index < len(events):
            return events[index]
        case "result", "view", "result" | "is_over", *_:
            return "E1", "E2", "E3", "E4"
        case ["result", "view", *_, str(name)] | ["result", "view", *_, str(name), int()] if (
            name in _OF_A_FIELD
        ):
            return _OF_A_FIELD[name]
        case "result", "to_act" if "S4" in meets:
            return "S4", _SEEDS
        case ["result", "to_act"] | ["error", "data", "reason"] | []:
            return meets
        case "result", "view" | "events", *_:
            return "K1", "K2", "K3"
    return ()


def _of_an_event(event: Event, before: State, rules: Rules) -> Iterator[str]:
    is_start = before.phase is Phase.DEAL
    match event:
        case nostra.Dealt():
            yield from ("M1", "M2", "S1", "S2")
        case nostra.CardDrawn():
            yield from ("S3" if is_start else "V4", "K3", _SEEDS)
        case nostra.RolledOff():
            yield from ("S4" if is_start else "R5", "M3", _SEEDS)
        case nostra.RoundStarted():
            yield "S4" if is_start else "V4"
        case nostra.CardPlayed():
            yield from ("R1" if before.phase is Phase.LEAD else "R2", "K2")
        case nostra.Revealed():
            yield from ("R3", "K1")
        case nostra.SpecialPlayed() | nostra.Passed():
            yield "R4"
            if rules.special_window != STANDARD.special_window:
                yield "special_window"
        case nostra.SpecialReturned():
            yield from ("R5", "K4")
            if rules.special_window != STANDARD.special_window:
                yield Corner.SEALED_CONTEST
        case nostra.AgeChanged(player=player, pips=pips, age=age):
            yield from ("R7", "R6", _SEEDS)
            if (card := before.seats[player].card) and abs(age - card.age) != pips:
                yield "clamp_ages"
        case nostra.Swapped():
            yield from ("R8", "R6")
        case nostra.RoundEnded():
            yield from _of_a_verdict(event, before)
        case nostra.SpecialDrawn():
            yield from ("V2", _SEEDS)
        case nostra.GameEnded(result=result):
            yield from (_OF_AN_ENDING[result.reason], "E2" if result.winner else "E3")


def _of_a_verdict(ended: nostra.RoundEnded, before: State) -> Iterator[str]:
    (card_of_a, card_of_b), (age_of_a, age_of_b) = ended.cards, ended.ages
    yield _OF_A_VERDICT[ended.verdict]
    if age_of_a == age_of_b and card_of_a.robe is not card_of_b.robe:
        yield "R9"
        by_print = nostra.Player.A if card_of_a.age > card_of_b.age else nostra.Player.B
        is_overruled = card_of_a.age != card_of_b.age and ended.older is not by_print
        if is_overruled and before.rules.dead_heat != STANDARD.dead_heat:
            yield Corner.ROBE_FIRST
    elif age_of_a == age_of_b:
        yield "R10" if ended.older is None else "dead_heat"
    if ended.winner and not before.special_pile:
        yield Corner.NO_SPECIAL_LEFT
    if (
        card_of_b in ended.won[nostra.Player.A] + ended.returned[nostra.Player.A]
        and not ended.winner
    ):
        yield "swap_changes_owner"
