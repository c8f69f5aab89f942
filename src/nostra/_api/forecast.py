"""How a round can end, once both brothers are face up."""

from collections.abc import Iterator

from .._rulebook.specials import Effect, needs_roll
from .._rulebook.verdict import Judgement, judge
from .._values.enums import PLAYERS, Pair, Special
from .._values.moves import Play
from .._values.rules import Rules


def endings(
    rules: Rules, plays: Pair[Play], specials: Pair[Special | None]
) -> Iterator[tuple[Judgement, int]]:
    """Each way for the round to end if just these specials are played, and its odds: 1 in n."""
    played = [(player, special) for player in PLAYERS if (special := specials[player])]
    if not played:
        yield judge(rules, plays, None), 1
    for player, special in played:
        rolls = range(1, rules.die_faces + 1) if needs_roll(special) else [0]
        for pips in rolls:
            yield judge(rules, plays, Effect(player, special, pips)), len(played) * len(rolls)
