"""Where a game can start: before the deal, or at a position that has been checked."""

from collections.abc import Iterable
from itertools import islice
from typing import SupportsIndex, TypeAlias, TypeVar

from ._cards import DECK, Card
from ._checks import as_player, between, instance, items, member, pair
from ._enums import DEAL, LEAD, PLAYERS, A, B, Player, Special
from ._errors import InvalidValueError, ParseError
from ._piles import EMPTY, Pile, card_pile, cards_in, pile_of, special_pile, specials_in, without
from ._rules import MAX_ROUND, STANDARD, Rules
from ._state import State
from ._table import Side, Table
from ._transitions import ending

_T = TypeVar("_T")

Cards: TypeAlias = Iterable[Card | str]
Specials: TypeAlias = Iterable[Special | str]


def initial_state(rules: Rules = STANDARD) -> State:
    """The state before the deal."""
    instance("rules", rules, Rules)
    # S2: all specials start in the middle.
    table = Table(rules, DEAL, (Side(), Side()), all_specials(rules))
    table.undealt, table.drawer = all_brothers(rules), A
    return State(table)


def all_brothers(rules: Rules) -> Pile:
    return bytes(range(len(rules.deck)))


def all_specials(rules: Rules) -> Pile:
    # M2
    return b"\0" * rules.plus_cards + b"\1" * rules.minus_cards + b"\2" * rules.swap_cards


def position(
    *,
    hands: Iterable[Cards],
    draw_piles: Iterable[Cards],
    won: Iterable[Cards],
    leader: SupportsIndex,
    specials: Iterable[Specials] = ((), ()),
    special_discard: Specials = (),
    known_cards: Iterable[Cards] = ((), ()),
    known_specials: Iterable[Specials] = ((), ()),
    round: SupportsIndex = 1,
    rules: Rules = STANDARD,
) -> State:
    """A state in which the leader is to play, for puzzles, tutorials and tests.

    All piles but ``special_discard`` come in pairs, A's first. A pile holds cards or their
    tokens, or is one string of tokens such as ``"N1 K7"``. The specials that are neither held nor
    discarded form the special pile.

    Raises :class:`InvalidValueError` if a card is missing or doubled (T1), a hand or pile has the
    wrong size (T4), something known is not with its owner, or the game would be over.
    """
    instance("rules", rules, Rules)
    piles = zip(
        [_read_cards("hands", pile) for pile in pair("hands", hands)],
        [_read_cards("draw_piles", pile) for pile in pair("draw_piles", draw_piles)],
        [_read_cards("won", pile) for pile in pair("won", won)],
        [_read_specials("specials", pile) for pile in pair("specials", specials)],
        [_read_cards("known_cards", pile) for pile in pair("known_cards", known_cards)],
        [_read_specials("known_specials", pile) for pile in pair("known_specials", known_specials)],
        strict=True,
    )
    a, b = (Side(hand, pile, won, points(won), *rest) for hand, pile, won, *rest in piles)
    discard = _read_specials("special_discard", special_discard)
    unused = without(all_specials(rules), a.specials + b.specials + discard)
    table = Table(rules, LEAD, (a, b), unused, discard, round=between("round", round, 1, MAX_ROUND))
    table.leader = table.to_act = as_player(leader, "leader")
    check_table(table)
    return State(table)


def points(won: Pile) -> int:
    return sum([card.age for card in cards_in(won)])


def _tokens(name: str, pile: Iterable[_T | str]) -> list[_T | str]:
    given = pile.split() if isinstance(pile, str) else items(name, pile, "piles of cards")
    tokens = list(islice(given, len(DECK) + 1))
    if len(tokens) > len(DECK):
        raise InvalidValueError(f"{name} has a pile of more than {len(DECK)} cards")
    return tokens


def _read_cards(name: str, pile: Cards) -> Pile:
    tokens = _tokens(name, pile)
    try:
        cards = [Card.parse(token) if isinstance(token, str) else token for token in tokens]
    except ParseError as error:
        raise ParseError(f"{name}: {error}") from None
    return card_pile(instance(f"each card in {name}", card, Card) for card in cards)


def _read_specials(name: str, pile: Specials) -> Pile:
    tokens = (t.strip().lower() if isinstance(t, str) else t for t in _tokens(name, pile))
    return special_pile(member(f"each special in {name}", token, Special) for token in tokens)


def check_table(table: Table) -> None:
    """Refuse a table that the rules could not play on from. A player must be to act."""
    _check_cards(table)
    if reason := ending(table, table.round - 1):
        raise InvalidValueError(f"the game would be over ({reason})")
    _check_sizes(table)
    for player in PLAYERS:
        _check_known(table, player)


def _check_cards(table: Table) -> None:
    # T1
    brothers, specials = EMPTY, table.special_pile + table.special_discard
    for side in table.sides:
        brothers += side.hand + side.draw_pile + side.won + card_pile([side.card])
        specials += side.specials + special_pile([side.special])
    deck = all_brothers(table.rules)
    if pile_of(brothers) != deck:
        faults = (
            ("missing", without(deck, brothers)),
            ("too many", pile_of(set(without(brothers, deck)))),
        )
        found = (f"{fault}: {_listed(cards_in(pile))}" for fault, pile in faults if pile)
        raise InvalidValueError(f"each brother must be in exactly one place ({'; '.join(found)})")
    if extra := without(specials, all_specials(table.rules)):
        raise InvalidValueError(f"more specials than the rules have: {_listed(specials_in(extra))}")


def _check_sizes(table: Table) -> None:
    # T4: a brother on the table still counts for the hand that it came from.
    held = [len(side.hand) + (side.card is not None) for side in table.sides]
    left = [held[player] + len(table.sides[player].draw_pile) for player in PLAYERS]
    if left[A] != left[B]:
        raise InvalidValueError(
            f"both players need equally many brothers left, but A has {left[A]} and B {left[B]}"
        )
    due = min(table.rules.hand_size, left[A])
    for player in PLAYERS:
        if held[player] != due:
            raise InvalidValueError(f"{player}'s hand must hold {due}, not {held[player]}")


def _check_known(table: Table, player: Player) -> None:
    # K4: a card that lies face down on the table is still with its owner.
    side = table.sides[player]
    face_down = card_pile([] if table.is_revealed() else [side.card])
    strays: tuple[Card | Special, ...] = (
        *cards_in(without(side.known_cards, side.hand + side.draw_pile + face_down)),
        *specials_in(without(side.known_specials, table.held_specials(player))),
    )
    if strays:
        raise InvalidValueError(f"known to be with {player}, but not there: {_listed(strays)}")


def _listed(cards: Iterable[Card | Special]) -> str:
    return " ".join(map(str, cards))
