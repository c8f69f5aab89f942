"""This module judges a single round that has no game around it."""

from collections.abc import Iterable
from typing import SupportsIndex

from .._positions.start import Start, state_from
from .._rulebook import verdict
from .._storage.brothers import ages_in, brothers_of
from .._values.checks import instance
from .._values.enums import A, B, Special
from .._values.events import Event, RoundEnded
from .._values.moves import Play
from .._values.rules import STANDARD, Rules
from .entry import Entry, check_cards, check_dice, effect_in, entry_of
from .playing import play_round


def judge(
    plays: Iterable[Play],
    *,
    specials: Iterable[Special | str | None] = (None, None),
    counts: SupportsIndex | None = None,
    pips: SupportsIndex | None = None,
    rules: Rules = STANDARD,
) -> RoundEnded:
    """Work out the verdict of a single round, without a game around it.

    :param plays: the brother and claim that A played, and those that B played.
    :param specials: the special that each player played, or ``None`` for a player who played none.
    :param counts: the player who won the roll-off, if both played a special.
    :param pips: the number that was rolled, if the special that counts is a plus or a minus.
    :param rules: the house rules.
    :return: an event that describes the outcome. Its round number is 1, and its scores are the
        points won in this round.
    :raises PadError: if ``counts`` or ``pips`` is missing or not needed, or if a card or the roll
        is impossible under the rules.

    >>> plays = Play(Card.parse("K7"), "older"), Play(Card.parse("N9"), "older")
    >>> judge(plays).scores, judge(plays, specials=("plus", None), pips=2).scores
    ((0, 16), (16, 0))
    """
    entry = entry_of(plays, specials, counts, pips)
    check_cards(instance("rules", rules, Rules), entry)
    check_dice(rules, entry)
    judged = verdict.judge(rules, entry.plays, effect_in(entry))
    a, b = (ages_in(brothers_of(won)) for won in judged.won)
    return verdict.round_ended(judged, 1, (a, b))


def events_in(rules: Rules, entry: Entry) -> list[Event]:
    """Play the round as the first one of a game, and return its events."""
    check_cards(rules, entry)
    check_dice(rules, entry)
    played = [play.card for play in entry.plays]
    others = [card for card in rules.deck if card not in played]
    of_a, of_b = (played[A], *others[::2]), (played[B], *others[1::2])
    by_a, by_b = ((special,) if special else () for special in entry.specials)
    size = rules.hand_size
    start = Start(
        hands=(of_a[:size], of_b[:size]),
        draw_piles=(of_a[size:], of_b[size:]),
        won=((), ()),
        leader=A,
        specials=(by_a, by_b),
    )
    _, events = play_round(state_from(start, rules), entry)
    return events
