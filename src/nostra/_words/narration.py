"""This module describes events, actions, results and house rules in sentences."""

from typing import assert_never

from .._rulebook.verdict import is_dead_heat
from .._values import events
from .._values.cards import Card
from .._values.enums import A, B, EndReason, Phase, Player, Special, Verdict
from .._values.moves import Action, Pass, Play, PlaySpecial
from .._values.result import Result
from .._values.rules import Rules, changed_rules
from .voice import Voice


def tell(event: events.Event, say: Voice) -> str:
    match event:
        case events.Dealt():
            return say("events.dealt")
        case events.CardDrawn(player, card):
            return say.about(player, "events.draws", card=_brother(card, say))
        case events.SpecialDrawn(player, special):
            return say.about(player, "events.draws", card=_special(special, say))
        case events.RolledOff(phase, rolls, winner):
            outcome = "events.wins_contest" if phase is Phase.CONTEST else "events.leads_first"
            return f"{say.about_both('events.roll_off', roll=rolls)} {say.about(winner, outcome)}"
        case events.RoundStarted(round, leader):
            return say.about(leader, "events.round_started", round=round)
        case events.CardPlayed(player, claim, card):
            said = say(f"actions.{claim}")
            return say.about(player, "events.card_played", card=_brother(card, say), claim=said)
        case events.Revealed((a, b)):
            return say.about_both("events.revealed", card=(say.card(a), say.card(b)))
        case events.SpecialPlayed(player, special):
            return say.about(player, "events.special_played", card=_special(special, say))
        case events.Passed(player):
            return say.about(player, "events.passed")
        case events.SpecialReturned(player, special):
            return say.about(player, "events.special_returned", card=_special(special, say))
        case events.AgeChanged(player, special, pips, age):
            used, now = say.card(special), say.age(age)
            return say.about(player, "events.age_changed", special=used, pips=pips, age=now)
        case events.Swapped(player):
            return say.about(player, "events.swapped")
        case events.RoundEnded():
            scores = say.about_both("events.scores", score=event.scores)
            return f"{tell_comparison(event, say)} {tell_shares(event, say)} {scores}"
        case events.GameEnded(result):
            return tell_result(result, say)
        case _:
            assert_never(event)


def _brother(card: Card | None, say: Voice) -> str:
    return say("cards.a_brother") if card is None else say.card(card)


def _special(special: Special | None, say: Voice) -> str:
    if special is None:
        return say("cards.a_special")
    return say("cards.the_special", special=say.card(special))


def tell_comparison(event: events.RoundEnded, say: Voice) -> str:
    low, high = map(say.age, sorted(event.ages))
    if event.older is None:
        return say("events.dead_heat", age=high)
    if event.ages[A] != event.ages[B]:
        return say.about(event.older, "events.is_older", high=high, low=low)
    by_house_rule = is_dead_heat(event.cards, event.ages)
    key = "events.printed_is_older" if by_house_rule else "events.king_is_older"
    return say.about(event.older, key, age=high)


def tell_shares(event: events.RoundEnded, say: Voice) -> str:
    def listed(share: tuple[Card, ...]) -> str:
        if len(share) == 2:
            first, second = map(say.card, share)
            return say("cards.two", first=first, second=second)
        return "".join(map(say.card, share))

    if event.winner is not None:
        return say.about(event.winner, "events.one_right", cards=listed(event.won[event.winner]))
    both_wrong = event.verdict is Verdict.BOTH_WRONG
    a, b = event.returned if both_wrong else event.won
    key = "events.both_wrong" if both_wrong else "events.both_right"
    return say.about_both(key, card=(listed(a), listed(b)))


def tell_verdict(event: events.RoundEnded, say: Voice) -> str:
    """Say in a few words who was right."""
    if event.winner is None:
        return say(f"verdicts.{event.verdict}")
    return say.about(event.winner, "verdicts.alone_right")


def tell_result(result: Result, say: Voice) -> str:
    first = result.winner or A
    scores = {"score": result.scores[first], "other_score": result.scores[first.other]}
    if result.winner is None:
        outcome = say("results.drawn", **scores)
    elif result.reason is EndReason.FORFEIT:
        outcome = say.about(first, "results.wins_anyway")
    else:
        outcome = say.about(first, "results.wins", **scores)
    return f"{_why_it_ended(result, first, say)} {outcome}"


def _why_it_ended(result: Result, winner: Player, say: Voice) -> str:
    if result.reason is EndReason.FORFEIT:
        return say.about(winner.other, "results.timeout" if result.timed_out else "results.forfeit")
    if result.reason is EndReason.MAJORITY:
        return say.about(winner, "results.majority")
    return say(f"results.{result.reason}")


def tell_action(action: Action, say: Voice) -> str:
    match action:
        case Play(card, claim):
            return say("actions.play", card=say.card(card), claim=say(f"actions.{claim}"))
        case PlaySpecial(special):
            return say.card(special)
        case Pass():
            return say("actions.pass")
        case _:
            assert_never(action)


def tell_rules(rules: Rules, say: Voice) -> str:
    told = [say(f"rules.{name}", value=value) for name, value in changed_rules(rules).items()]
    return " ".join(told) or say("rules.standard")
