"""This module works out what each call of ``nostra conform`` tests.

We call each thing to be tested a topic. A topic is a rule, a house rule, an edge case, or a reason
for refusing a move.
"""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import TypeAlias

from attrs import evolve, fields_dict

import nostra
from nostra import (
    STANDARD,
    DeadHeat,
    EndReason,
    Event,
    Game,
    Phase,
    Reason,
    Round,
    Rules,
    State,
    Verdict,
)

from .corners import Corner, corners_between, corners_of_an_age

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
SEEDS, MESSAGES = "seeds", "messages"
# The keys are all the topics that must be tested. Each value is a title for the report, such as
# "Dead heat" for R10.
TOPICS: dict[str, str] = {
    **_RULES,
    SEEDS: "(the algorithm)",
    MESSAGES: "(compared for secrets)",
    **dict.fromkeys(fields_dict(Rules), "(a house rule)"),
    **dict.fromkeys(Corner, ""),
    **{reason: "(a reason)" for reason in Reason if reason is not Reason.IMPOSSIBLE_CHANCE},
}

# These house rules change the set-up, so starting a game already tests them. Any other house rule
# counts as tested only in a round whose outcome it changes.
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
    """For each event that happened between `before` and `after`, return the topics, such as rules,
    that the event tests. If `before` is None, `after` is a new game, and we use the events of its
    set-up."""
    events = after.open_events(since=len(before.open_events()) if before else 0)
    state = before.state if before else nostra.initial_state(after.rules)
    return tuple(tuple(_of_an_event(event, state, after)) for event in events)


def topics_of_field(path: Path, ours: object, meets: Topics, events: tuple[Topics, ...]) -> Topics:
    """Return the topics, such as rules and edge cases, that are tested by one field of a JSON-RPC
    response.

    `path` locates the field, and `ours` is its value in our own response. `meets` holds the topics
    that the call as a whole tests, and `events` holds the topics of each event in the response.
    """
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
            return "S4", SEEDS
        case ["result", "to_act"] | ["error", "data", "reason"] | []:
            return meets
        case "result", "view" | "events", *_:
            return "K1", "K2", "K3"
    return ()


def _of_an_event(event: Event, before: State, after: Game) -> Iterator[str]:
    rules, is_start = before.rules, before.phase is Phase.DEAL
    match event:
        case nostra.Dealt():
            yield from ("M1", "M2", "S1", "S2")
        case nostra.CardDrawn():
            yield from ("S3" if is_start else "V4", "K3", SEEDS)
        case nostra.RolledOff():
            yield from ("S4" if is_start else "R5", "M3", SEEDS)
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
        case nostra.AgeChanged():
            played = _last_round(after)
            yield from ("R7", "R6", SEEDS, *_deciding_house_rules(played, rules, ["ages"]))
            unclamped = _judged_again(played, evolve(rules, clamp_ages=False)).ages[event.player]
            yield from corners_of_an_age(event.age, unclamped, rules)
        case nostra.Swapped():
            yield from ("R8", "R6")
        case nostra.RoundEnded():
            yield from _of_a_verdict(_last_round(after), before)
        case nostra.SpecialDrawn():
            yield from ("V2", SEEDS)
        case nostra.GameEnded(result=result):
            yield from (_OF_AN_ENDING[result.reason], "E2" if result.winner else "E3")


def _last_round(game: Game) -> Round:
    return nostra.rounds_of(game.open_events())[-1]


def _of_a_verdict(played: Round, before: State) -> Iterator[str]:
    rules, ended = before.rules, played.ended
    yield _OF_A_VERDICT[ended.verdict]
    yield from _deciding_house_rules(played, rules, fields_dict(nostra.RoundEnded))
    if ended.winner and not before.special_pile:
        yield Corner.NO_SPECIAL_LEFT
    if ended.older is None:
        yield "R10"
    elif len(set(ended.ages)) == 1 and _judged_again(played, _with_dead_heats(rules)).older:
        yield "R9"
        by_printed_age = nostra.judge(map(nostra.Play, ended.cards, ended.claims)).older
        if rules.dead_heat is DeadHeat.PRINTED_AGE and by_printed_age is not ended.older:
            yield Corner.ROBE_FIRST


def _with_dead_heats(rules: Rules) -> Rules:
    return evolve(rules, dead_heat=DeadHeat.BOTH_WRONG)


def _deciding_house_rules(played: Round, rules: Rules, fields: Iterable[str]) -> Iterator[str]:
    """Yield the name of each house rule that affected the round's verdict.

    To find out, we judge the round again with that rule reset to its standard value, and check
    whether any of the given `fields` of `RoundEnded` changes.
    """
    read = attrgetter(*fields)
    for name in fields_dict(Rules):
        standard = getattr(STANDARD, name)
        if getattr(rules, name) != standard and name not in _OF_THE_START:
            without_it = _judged_again(played, evolve(rules, **{name: standard}))
            if read(without_it) != read(_judged_again(played, rules)):
                yield name


def _judged_again(played: Round, rules: Rules) -> nostra.RoundEnded:
    return nostra.judge(
        played.plays, specials=played.specials, counts=played.counts, pips=played.pips, rules=rules
    )
