"""What a referee says: a verdict with its rules, or why a round cannot have happened."""

from collections.abc import Iterator

from .._values import events
from .._values.enums import PLAYERS, A, B, PadReason, Pair, Player, Special, Verdict
from .._values.errors import InvalidValueError, PadError
from .narration import tell, tell_comparison, tell_shares
from .rounds import Story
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
    ended: events.RoundEnded,
    specials: Pair[Special | None],
    counts: Player | None,
    pips: int | None,
    say: Voice,
) -> Iterator[tuple[str, str]]:
    """Each step to the verdict that `judge` gave for these, after the id of its rule."""
    played = {player: special for player in PLAYERS if (special := specials[player])}
    effects: list[events.Event] = [
        events.Swapped(player)
        if pips is None
        else events.AgeChanged(player, special, pips, ended.ages[player])
        for player, special in played.items()
        if counts in (None, player)
    ]
    for player, card in zip(PLAYERS, Story(effects, ended).as_revealed(), strict=True):
        claim = say(f"actions.{ended.claims[player]}")
        yield "R1", say.about(player, "aloud.plays", card=say.card(card), claim=claim)
    for player, special in played.items():
        yield "R4", tell(events.SpecialPlayed(player, special), say)
    if counts is not None:
        taken_back = tell(events.SpecialReturned(counts.other, played[counts.other]), say)
        yield "R5", f"{say.about(counts, 'events.wins_contest')} {taken_back}"
    for effect in effects:
        yield "R8" if isinstance(effect, events.Swapped) else "R7", tell(effect, say)
    is_dead_heat = ended.ages[A] == ended.ages[B] and ended.cards[A].robe is ended.cards[B].robe
    yield "R10" if is_dead_heat else "R9", tell_comparison(ended, say)
    yield _RULE_OF[ended.verdict], tell_shares(ended, say)
    if ended.winner is not None:
        yield "V2", say.about(ended.winner.other, "pad.due_a_special")
    yield "E2", say.about_both("pad.points", score=ended.scores)
