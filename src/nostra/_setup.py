"""Where a game can start: before the deal, or at a position that has been checked."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, SupportsIndex, TypeAlias, TypeVar

from ._cards import DECK, Card
from ._checks import as_player, between, instance, items, member, pair
from ._drafts import Draft, lay_out
from ._enums import DEAL, LEAD, A, Special
from ._errors import InvalidValueError, ParseError
from ._masks import all_brothers
from ._piles import EMPTY, all_specials, pile_of
from ._rules import MAX_ROUND, STANDARD, Rules
from ._state import State
from ._table import Table

_T = TypeVar("_T")

Cards: TypeAlias = Iterable[Card | str]
Specials: TypeAlias = Iterable[Special | str]


def initial_state(rules: Rules = STANDARD) -> State:
    """The state before the deal."""
    instance("rules", rules, Rules)
    # S2: all specials start in the middle.
    return State(Table(rules, DEAL, all_specials(rules), drawer=A, undealt=all_brothers(rules)))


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
    a, b = (Draft(*own) for own in piles)
    discard = pile_of(_read_specials("special_discard", special_discard))
    table = Table(rules, LEAD, EMPTY, discard, between("round", round, 1, MAX_ROUND))
    table.leader = table.to_act = as_player(leader, "leader")
    lay_out(table, a, b)
    return State(table)


def arguments_of(state: State) -> dict[str, Any]:
    """What `position` takes, beside the rules, to give this state in phase ``LEAD``."""
    a, b = state.seats
    return {
        "hands": (a.hand, b.hand),
        "draw_piles": (a.draw_pile, b.draw_pile),
        "won": (a.won, b.won),
        "leader": state.leader,
        "specials": (a.specials, b.specials),
        "special_discard": state.special_discard,
        "known_cards": (a.known_cards, b.known_cards),
        "known_specials": (a.known_specials, b.known_specials),
        "round": state.round,
    }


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
