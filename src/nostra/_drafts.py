"""From piles that nobody has checked to a table that the rules can play on from."""

from collections import Counter
from collections.abc import Iterable

from attrs import define

from ._cards import Card
from ._enums import PLAYERS, Claim, Player, Special
from ._errors import InvalidValueError
from ._masks import all_brothers, mask_of
from ._moves import Play
from ._piles import all_specials, pile_of, specials_in, without
from ._rules import Rules
from ._table import Table
from ._transitions import ending


@define
class Draft:
    """What one player is said to have. Unlike a table, it can hold a brother twice."""

    hand: list[Card]
    draw_pile: list[Card]
    won: list[Card]
    specials: list[Special]
    known_cards: list[Card]
    known_specials: list[Special]
    card: Card | None = None
    claim: Claim | None = None
    special: Special | None = None

    def held(self) -> list[Card]:
        """A brother on the table still counts for the hand that it came from."""
        return self.hand if self.card is None else [*self.hand, self.card]

    def play(self) -> Play | None:
        return Play(self.card, self.claim) if self.card and self.claim else None

    def brothers(self) -> list[Card]:
        return self.held() + self.draw_pile + self.won


def lay_out(table: Table, a: Draft, b: Draft) -> None:
    """Put the cards on a table at which a player is to act, or refuse them."""
    _check_brothers(table.rules, a.brothers() + b.brothers())
    table.owned = mask_of(a.brothers()), mask_of(b.brothers())
    table.hands = mask_of(a.hand + b.hand)
    table.draw_piles = mask_of(a.draw_pile + b.draw_pile)
    table.won = mask_of(a.won + b.won)
    table.known_cards = mask_of(a.known_cards + b.known_cards)
    table.specials = pile_of(a.specials), pile_of(b.specials)
    table.known_specials = pile_of(a.known_specials), pile_of(b.known_specials)
    table.plays = a.play(), b.play()
    table.played_specials = a.special, b.special

    # T1: the specials that are nowhere else form the special pile.
    placed = [*a.specials, *b.specials, *table.played_specials, *specials_in(table.special_discard)]
    every = all_specials(table.rules)
    if extra := without(pile_of(placed), specials_in(every)):
        raise InvalidValueError(f"more specials than the rules have: {_listed(specials_in(extra))}")
    table.special_pile = without(every, placed)

    if reason := ending(table, table.round - 1):
        raise InvalidValueError(f"the game would be over ({reason})")
    _check_sizes(table.rules, a, b)
    for player, draft in zip(PLAYERS, (a, b), strict=True):
        _check_known(table, player, draft)


def _check_brothers(rules: Rules, found: list[Card]) -> None:
    # T1
    if mask_of(found) != all_brothers(rules) or len(found) != len(rules.deck):
        given, deck = Counter(found), Counter(rules.deck)
        faults = ("missing", deck - given), ("too many", given - deck)
        told = "; ".join(f"{fault}: {_listed(sorted(cards))}" for fault, cards in faults if cards)
        raise InvalidValueError(f"each brother must be in exactly one place ({told})")


def _check_sizes(rules: Rules, a: Draft, b: Draft) -> None:
    # T4
    left, left_b = (len(draft.held()) + len(draft.draw_pile) for draft in (a, b))
    if left != left_b:
        raise InvalidValueError(
            f"both players need equally many brothers left, but A has {left} and B {left_b}"
        )
    due = min(rules.hand_size, left)
    for player, draft in zip(PLAYERS, (a, b), strict=True):
        if len(draft.held()) != due:
            raise InvalidValueError(f"{player}'s hand must hold {due}, not {len(draft.held())}")


def _check_known(table: Table, player: Player, draft: Draft) -> None:
    # K4: a brother who lies face down on the table is still with his owner.
    hidden = mask_of(draft.draw_pile + (draft.hand if table.is_revealed() else draft.held()))
    strays: list[Card | Special] = []
    for card in draft.known_cards:
        if not card._bit & hidden:
            strays.append(card)
        hidden &= ~card._bit
    held = specials_in(table.held_specials(player))
    strays += specials_in(without(table.known_specials[player], held))
    if strays:
        raise InvalidValueError(f"known to be with {player}, but not there: {_listed(strays)}")


def _listed(cards: Iterable[Card | Special]) -> str:
    return " ".join(map(str, cards))
