"""An entry describes one round that was played with real cards. This module builds and checks
it."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from attrs import fields_dict, frozen

from .._rulebook.specials import Effect, needs_roll
from .._storage.specials import specials_but
from .._storage.tickets import rolls_of
from .._values.checks import as_player, instance, integer, member, pair
from .._values.enums import PLAYERS, A, B, PadReason, Pair, Player, Special
from .._values.errors import PadError
from .._values.moves import Play
from .._values.rules import Rules


@frozen(kw_only=True)
class Entry:
    """An entry says which cards the players put down in one round, and how the dice fell."""

    plays: tuple[Play, Play]
    specials: tuple[Special | None, Special | None] = (None, None)
    counts: Player | None = None
    pips: int | None = None

    def as_arguments(self) -> dict[str, Any]:
        """Return the keyword arguments that describe this round to `judge` or `Pad.record`."""
        return {name: getattr(self, name) for name in fields_dict(Entry)}


def entry_of(
    plays: Iterable[Play],
    specials: Iterable[Special | str | None],
    counts: SupportsIndex | None,
    pips: SupportsIndex | None,
) -> Entry:
    a, b = (instance("each of plays", play, Play) for play in pair("plays", plays))
    by_a, by_b = (
        None if special is None else member("each of specials", special, Special)
        for special in pair("specials", specials)
    )
    return Entry(
        plays=(a, b),
        specials=(by_a, by_b),
        counts=None if counts is None else as_player(counts, "counts"),
        pips=None if pips is None else integer("pips", pips),
    )


def check_cards(rules: Rules, entry: Entry) -> None:
    """Raise a `PadError` unless a game under these rules contains all the entry's cards."""
    for player in PLAYERS:
        card, special = entry.plays[player].card, entry.specials[player]
        if card not in rules.deck:
            raise PadError(PadReason.NOT_IN_GAME, player, card)
        if special and special not in specials_but(rules, ()):
            raise PadError(PadReason.NOT_IN_GAME, player, special)
    if entry.plays[A].card == entry.plays[B].card:
        raise PadError(PadReason.PLAYED_BY_BOTH, B, entry.plays[B].card)
    by_a, by_b = entry.specials
    if by_a and by_b and by_b not in specials_but(rules, [by_a]):
        raise PadError(PadReason.PLAYED_BY_BOTH, B, by_b)


def check_dice(rules: Rules, entry: Entry) -> None:
    """Check the entry's dice results.

    `entry.counts` is the player who won the roll-off between two specials, and `entry.pips` is the
    roll for a plus or minus. Raise a `PadError` if either is missing when it is needed, is given
    when it is not needed, or has an impossible value.
    """
    player = _whose_counts(entry.specials, entry.counts)
    special = None if player is None else entry.specials[player]
    if special and needs_roll(special):
        if entry.pips is None:
            raise PadError(PadReason.NEEDS_ROLL, player, special)
        if entry.pips not in [roll.pips for roll in rolls_of(rules.die_faces)]:
            raise PadError(PadReason.NO_SUCH_ROLL, player, special)
    elif entry.pips is not None:
        raise PadError(PadReason.NO_ROLL, player, special)


def effect_in(entry: Entry) -> Effect | None:
    """Return the special that counts, with its player and its roll."""
    player = _whose_counts(entry.specials, entry.counts)
    special = None if player is None else entry.specials[player]
    return Effect(player, special, entry.pips or 0) if player and special else None


def _whose_counts(specials: Pair[Special | None], counts: Player | None) -> Player | None:
    if all(specials):
        if counts is None:
            raise PadError(PadReason.NEEDS_CONTEST)
        return counts
    if counts is not None:
        raise PadError(PadReason.NO_CONTEST, counts)
    return next((player for player in PLAYERS if specials[player]), None)
