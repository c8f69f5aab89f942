"""``nostra judge`` explains the verdict of one round that was played with real cards."""

from argparse import Namespace
from contextlib import suppress

from nostra import (
    PadError,
    PadReason,
    ParseError,
    Pass,
    Play,
    Player,
    PlaySpecial,
    Rules,
    Special,
)
from nostra._words.ruling import explain
from nostra._words.voice import Voice
from nostra.text import Language, describe, parse_action

from ._arguments import FlagError
from ._terminal import say

_ADVICE = {
    PadReason.NEEDS_CONTEST: "Add --counts A or --counts B.",
    PadReason.NO_CONTEST: "Leave out --counts.",
    PadReason.NEEDS_ROLL: "Add --roll NUMBER.",
    PadReason.NO_SUCH_ROLL: "Check --roll.",
    PadReason.NO_ROLL: "Leave out --roll.",
}


def settle(flags: Namespace) -> None:
    language, counts = flags.language, flags.counts and Player[flags.counts]
    try:
        plays = _plays(flags.plays, language)
        specials = _special(flags.special_a, language), _special(flags.special_b, language)
        rules = Rules.parse(*flags.rule)
        steps = list(explain(plays, specials, counts, flags.roll, rules, Voice(language)))
    except ParseError as error:
        raise FlagError(str(error)) from None
    except PadError as error:
        why = describe(error, language=language)
        raise FlagError(f"{why} {_ADVICE.get(error.reason, '')}".strip()) from None
    for rule, sentence in steps:
        say(f"{rule:<4}{sentence}")


def _plays(words: list[str], language: Language | str) -> list[Play]:
    """Split the words into two plays. If the user typed no quotes, each play may be several
    words."""
    if len(words) < 2:
        raise FlagError('expected two plays, A\'s and then B\'s, such as "K7 older" "N9 younger"')

    def cut_at(cut: int) -> list[Play]:
        return [_play(" ".join(part), language) for part in (words[:cut], words[cut:])]

    for cut in range(1, len(words)):
        with suppress(ParseError, FlagError):
            return cut_at(cut)
    # Every split failed to parse. We parse the middle split again and let it raise its error,
    # because that error is likely to be the most helpful.
    return cut_at(len(words) // 2)


def _play(text: str, language: Language | str) -> Play:
    action = parse_action(text, language=language)
    if not isinstance(action, Play):
        raise FlagError(
            f"{action} is not a brother; name a special with --special-a or --special-b"
        )
    return action


def _special(text: str, language: Language | str) -> Special | None:
    with suppress(ParseError):
        match Pass() if text.lower() == "none" else parse_action(text, language=language):
            case PlaySpecial(special):
                return special
            case Pass():
                return None
    raise FlagError(f"{text[:40]!r} is not a special: expected plus, minus, swap or none")
