"""Events and results as sentences."""

from typing import assert_never

from .._values import events
from .._values.cards import Card
from .._values.enums import A, B, EndReason, Phase, Player, Special, Verdict
from .._values.result import Result
from .._values.views import View
from . import _phrases as phrases
from ._phrases import Voice


def tell(event: events.Event, say: Voice) -> str:
    names = say.names
    match event:
        case events.Dealt():
            return say(phrases.DEALT)
        case events.CardDrawn(player, card):
            return say(phrases.DRAWS, name=names[player], card=_brother(card, say))
        case events.SpecialDrawn(player, special):
            return say(phrases.DRAWS, name=names[player], card=_special(special, say))
        case events.RolledOff(phase, (roll_a, roll_b), winner):
            outcome = phrases.WINS_CONTEST if phase is Phase.CONTEST else phrases.LEADS_FIRST
            rolled = say(phrases.ROLL_OFF, roll_a=roll_a, roll_b=roll_b)
            return f"{rolled} {say(outcome, name=names[winner])}"
        case events.RoundStarted(round, leader):
            return say(phrases.ROUND_STARTED, round=round, name=names[leader])
        case events.CardPlayed(player, claim, card):
            said = say(phrases.CLAIMS[claim])
            return say(
                phrases.CARD_PLAYED, name=names[player], card=_brother(card, say), claim=said
            )
        case events.Revealed((card_a, card_b)):
            return say(phrases.REVEALED, card_a=say.card(card_a), card_b=say.card(card_b))
        case events.SpecialPlayed(player, special):
            return say(phrases.SPECIAL_PLAYED, name=names[player], card=_special(special, say))
        case events.Passed(player):
            return say(phrases.PASSED, name=names[player])
        case events.SpecialReturned(player, special):
            return say(phrases.SPECIAL_RETURNED, name=names[player], card=_special(special, say))
        case events.AgeChanged(player, special, pips, age):
            used = say.card(special)
            return say(phrases.AGE_CHANGED, name=names[player], special=used, pips=pips, age=age)
        case events.Swapped(player):
            return say(phrases.SWAPPED, name=names[player])
        case events.RoundEnded():
            scores = say(phrases.SCORES, score_a=event.scores[A], score_b=event.scores[B])
            return f"{_comparison(event, say)} {_verdict(event, say)} {scores}"
        case events.GameEnded(result):
            return tell_result(result, say)
        case _:
            assert_never(event)


def _brother(card: Card | None, say: Voice) -> str:
    return say(phrases.A_BROTHER) if card is None else say.card(card)


def _special(special: Special | None, say: Voice) -> str:
    if special is None:
        return say(phrases.A_SPECIAL)
    return say(phrases.THE_SPECIAL, special=say.card(special))


def _comparison(event: events.RoundEnded, say: Voice) -> str:
    low, high = sorted(event.ages)
    if event.older is None:
        return say(phrases.DEAD_HEAT, age=high)
    name = say.names[event.older]
    if low < high:
        return say(phrases.IS_OLDER, name=name, high=high, low=low)
    same_robe = event.cards[A].robe is event.cards[B].robe
    return say(
        phrases.PRINTED_IS_OLDER if same_robe else phrases.KING_IS_OLDER, name=name, age=high
    )


def _verdict(event: events.RoundEnded, say: Voice) -> str:
    both_wrong = event.verdict is Verdict.BOTH_WRONG
    shares = event.returned if both_wrong else event.won
    cards = [say(phrases.AND).join(map(say.card, share)) for share in shares]
    if event.winner is not None:
        return say(phrases.ONE_RIGHT, name=say.names[event.winner], cards=cards[event.winner])
    phrase = phrases.BOTH_WRONG if both_wrong else phrases.BOTH_RIGHT
    return say(phrase, card_a=cards[A], card_b=cards[B])


def tell_result(result: Result, say: Voice) -> str:
    first = result.winner or A
    name, loser = say.names[first], say.names[first.other]
    if result.winner is None:
        outcome = phrases.DRAWN
    else:
        outcome = phrases.WINS_ANYWAY if result.reason is EndReason.FORFEIT else phrases.WINS
    why = say(phrases.ENDINGS[result.reason], winner=name, loser=loser)
    own, other = result.scores[first], result.scores[first.other]
    return f"{why} {say(outcome, name=name, own=own, other=other)}"


def tell_status(view: View, say: Voice) -> str:
    """What the table waits for, or how the game ended."""
    if view.result is not None:
        return tell_result(view.result, say)
    return say(phrases.PHASES[view.phase], name=say.names[view.to_act] if view.to_act else "")


def standing(view: View, player: Player, say: Voice) -> list[str]:
    """The words that go beside a player's name."""
    holders = (phrases.LEADER, view.leader), (phrases.CLINCHED, view.clinched)
    return [say(word) for word, holder in holders if holder is player and not view.is_over]
