"""A position from piles that a person has written down."""

from collections.abc import Iterable
from itertools import islice
from typing import SupportsIndex, TypeAlias, TypeVar

from .._values.cards import DECK, Card
from .._values.checks import as_player, between, instance, items, member, pair
from .._values.enums import A, B, Player, Special
from .._values.errors import InvalidValueError, ParseError
from .._values.rules import MAX_ROUND, STANDARD, Rules
from .sides import Side
from .start import round_start
from .state import State

_T = TypeVar("_T")

Cards: TypeAlias = Iterable[Card | str]
Specials: TypeAlias = Iterable[Special | str]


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
    in_hand, to_draw = pair("hands", hands), pair("draw_piles", draw_piles)
    scored, held = pair("won", won), pair("specials", specials)
    known, known_held = pair("known_cards", known_cards), pair("known_specials", known_specials)

    def side(player: Player) -> Side:
        return Side(
            hand=_read_cards("hands", in_hand[player]),
            draw_pile=_read_cards("draw_piles", to_draw[player]),
            won=_read_cards("won", scored[player]),
            specials=_read_specials("specials", held[player]),
            known_cards=_read_cards("known_cards", known[player]),
            known_specials=_read_specials("known_specials", known_held[player]),
        )

    sides = side(A), side(B)
    discard = _read_specials("special_discard", special_discard)
    number = between("round", round, 1, MAX_ROUND)
    return round_start(rules, number, as_player(leader, "leader"), sides, discard)


def _tokens(name: str, pile: Iterable[_T | str]) -> list[_T | str]:
    given = pile.split() if isinstance(pile, str) else items(name, pile, "piles of cards")
    tokens = list(islice(given, len(DECK) + 1))
    if len(tokens) > len(DECK):
        raise InvalidValueError(f"{name} has a pile of more than {len(DECK)} cards")
    return tokens


def _read_cards(name: str, pile: Cards) -> list[Card]:
    tokens = _tokens(name, pile)
    try:
        cards = [Card.parse(token) if isinstance(token, str) else token for token in tokens]
    except ParseError as error:
        raise ParseError(f"{name}: {error}") from None
    return [instance(f"each card in {name}", card, Card) for card in cards]


def _read_specials(name: str, pile: Specials) -> list[Special]:
    tokens = (t.strip().lower() if isinstance(t, str) else t for t in _tokens(name, pile))
    return [member(f"each special in {name}", token, Special) for token in tokens]
