"""This module explains the verdict of a round rule by rule. It also puts a `PadError` into
words."""

from collections.abc import Iterable, Iterator

from .._pad.entry import entry_of
from .._pad.judging import events_in
from .._rulebook.verdict import is_dead_heat
from .._values import events
from .._values.enums import PadReason, Player, Special, Verdict
from .._values.errors import InvalidValueError, PadError
from .._values.moves import Play
from .._values.rules import Rules
from .narration import tell, tell_comparison, tell_shares
from .rounds import last_round
from .voice import Voice

_OF_NO_CARD = PadReason.GAME_OVER, PadReason.NEEDS_CONTEST, PadReason.NO_CONTEST, PadReason.NO_ROLL
_RULE_OF = {Verdict.BOTH_RIGHT: "V1", Verdict.ONE_RIGHT: "V2", Verdict.BOTH_WRONG: "V3"}


def tell_refusal(error: PadError, say: Voice) -> str:
    key, card = f"pad.{error.reason}", say.card(error.card)
    if error.reason in _OF_NO_CARD:
        return say(key)
    if error.player is None or error.card is None:
        raise InvalidValueError(
            f"to describe the reason {error.reason}, also give the player and the card at fault"
        )
    if error.reason is PadReason.WITH_OTHER_PLAYER:
        return say.about(error.player.other, key, card=card)
    if error.reason is PadReason.SPECIAL_NOT_HELD:
        return say.about(error.player, key, card=card)
    return say(key, card=card)


def explain(
    plays: Iterable[Play],
    specials: Iterable[Special | None],
    counts: Player | None,
    pips: int | None,
    rules: Rules,
    say: Voice,
) -> Iterator[tuple[str, str]]:
    """Yield one sentence for each thing that happens in a round, with the id of its rule, such as
    "R9".

    The first five arguments describe the round, as they do for `nostra.judge`.
    """
    log = events_in(rules, entry_of(plays, specials, counts, pips))
    for event in log:
        match event:
            case events.CardPlayed(player, claim, card):
                said = say(f"actions.{claim}")
                yield "R1", say.about(player, "aloud.plays", card=say.card(card), claim=said)
            case events.SpecialPlayed():
                yield "R4", tell(event, say)
            case events.SpecialReturned(loser):
                yield "R5", f"{say.about(loser.other, 'events.wins_contest')} {tell(event, say)}"
            case events.AgeChanged():
                yield "R7", tell(event, say)
            case events.Swapped():
                yield "R8", tell(event, say)
            case events.RoundEnded(cards=cards, ages=ages):
                yield "R10" if is_dead_heat(cards, ages) else "R9", tell_comparison(event, say)
                yield _RULE_OF[event.verdict], tell_shares(event, say)
            case events.SpecialDrawn(player):
                yield "V2", say.about(player, "pad.due_a_special")
    yield "E2", say.about_both("pad.points", score=last_round(log).ended.scores)
