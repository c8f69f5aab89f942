"""This module builds a state from piles of cards that a programmer has written down."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import SupportsIndex, TypeAlias, TypeVar

from .._api.state import State
from .._values.cards import DECK, Card
from .._values.checks import as_player, between, instance, items, member, pair
from .._values.enums import Pair, Special
from .._values.errors import InvalidValueError, ParseError
from .._values.rules import MAX_ROUND, STANDARD, Rules
from .start import Start, state_from

_T = TypeVar("_T")
_Pile = TypeVar("_Pile")

BrotherPile: TypeAlias = Iterable[Card | str]
SpecialPile: TypeAlias = Iterable[Special | str]


def position(
    *,
    hands: Iterable[BrotherPile],
    draw_piles: Iterable[BrotherPile],
    won: Iterable[BrotherPile],
    leader: SupportsIndex,
    specials: Iterable[SpecialPile] = ((), ()),
    special_discard: SpecialPile = (),
    known_cards: Iterable[BrotherPile] = ((), ()),
    known_specials: Iterable[SpecialPile] = ((), ()),
    round: SupportsIndex = 1,
    rules: Rules = STANDARD,
) -> State:
    """Build the state at the start of a round from the cards in each pile.

    Every argument that holds piles, except ``special_discard``, is a pair with A's pile first. A
    pile is a sequence of cards or tokens, or one string of tokens such as ``"N1 K7"``.

    :param hands: the brothers in hand.
    :param draw_piles: the brothers still to be drawn.
    :param won: the brothers that have been won.
    :param leader: the player who leads this round.
    :param specials: the specials that the players hold. Any special that is neither held nor
        discarded goes into the special pile.
    :param special_discard: the specials that have been used up.
    :param known_cards: the brothers that each player is publicly known to have, in their hand or
        their draw pile (rule K4).
    :param known_specials: the specials that each player is publicly known to hold (rule K4).
    :param round: the number of the round.
    :param rules: the house rules.
    :return: a state in phase ``LEAD``.
    :raises ParseError: if a token does not name a card.
    :raises InvalidValueError: if a card is missing or appears twice, a hand or pile has the wrong
        size, a known card is not with its owner, or the game would already be over.

    >>> position(hands=("N1", "K1"), draw_piles=("", ""), won=("", ""), leader=Player.B,
    ...          rules=Rules(brothers=1))
    <State round 1, lead, B to act, 0:0>
    """
    instance("rules", rules, Rules)
    start = Start(
        hands=_read_pair("hands", hands, _read_cards),
        draw_piles=_read_pair("draw_piles", draw_piles, _read_cards),
        won=_read_pair("won", won, _read_cards),
        specials=_read_pair("specials", specials, _read_specials),
        known_cards=_read_pair("known_cards", known_cards, _read_cards),
        known_specials=_read_pair("known_specials", known_specials, _read_specials),
        special_discard=_read_specials("special_discard", special_discard),
        round=between("round", round, 1, MAX_ROUND),
        leader=as_player(leader, "leader"),
    )
    return state_from(start, rules)


def _read_pair(name: str, piles: Iterable[_Pile], read: Callable[[str, _Pile], _T]) -> Pair[_T]:
    a, b = pair(name, piles)
    return read(name, a), read(name, b)


def _tokens(name: str, pile: Iterable[_T | str]) -> list[_T | str]:
    given = pile.split() if isinstance(pile, str) else items(name, pile, "piles of cards")
    tokens = list(islice(given, len(DECK) + 1))
    if len(tokens) > len(DECK):
        raise InvalidValueError(f"{name} has a pile of more than {len(DECK)} cards")
    return tokens


def _read_cards(name: str, pile: BrotherPile) -> tuple[Card, ...]:
    tokens = _tokens(name, pile)
    try:
        cards = [Card.parse(token) if isinstance(token, str) else token for token in tokens]
    except ParseError as error:
        raise ParseError(f"{name}: {error}") from None
    return tuple(instance(f"each card in {name}", card, Card) for card in cards)


def _read_specials(name: str, pile: SpecialPile) -> tuple[Special, ...]:
    tokens = (t.strip().lower() if isinstance(t, str) else t for t in _tokens(name, pile))
    return tuple(member(f"each special in {name}", token, Special) for token in tokens)
