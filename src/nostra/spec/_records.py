"""This module defines the state that a claim is given, and its parts.

Each class wraps the record of the same name in `_formulas`, and has the same fields.
"""

import operator
from collections.abc import Callable, Iterator
from dataclasses import fields
from typing import final

from z3 import is_bool

from .._formulas import state, terms
from .._formulas.terms import Term, among, pick
from .._values.cards import DECK, Card
from .._values.checks import as_player, instance, wrong_type
from .._values.enums import SPECIALS, Special
from ._notation import Formula, Number, Symbolic, word_of

_EMPTY_SEAT = state.start(state.STANDARD).seats[terms.A]


@final
class Pile(Symbolic):
    """A pile is a collection of brothers or of specials, in no order.

    ``==`` says that two piles hold the same cards. ``+`` puts two piles together, and ``-`` leaves
    out the cards that are in the second pile.
    """

    @property
    def size(self) -> Number:
        """This is the number of cards in the pile."""
        return Number(self._term.size)

    @property
    def counts(self) -> tuple[Number, ...]:
        """These are the numbers of copies of each card. The brothers are in the order ``N1``,
        ``K1``, ``N2`` and so on, and the specials in the order plus, minus and swap."""
        return tuple(map(Number, self._term.counts))

    def total(self, value: Callable[[Card], int]) -> Number:
        """Add up a value over all the brothers in the pile.

        :param value: a function that gives each brother's value, such as ``lambda card: card.age``.
        :return: the sum.
        """
        if not self._is_of_brothers():
            raise TypeError("total needs a pile of brothers; to count specials, use copies_of")
        return Number(self._term.total(lambda card: operator.index(value(DECK[card]))))

    def copies_of(self, card: Card | Special) -> Number:
        """Count the copies of one card in the pile.

        :param card: a brother, such as ``Card.parse("K12")``, or a special, such as
            ``Special.SWAP``.
        :return: the number of copies.
        """
        if self._is_of_brothers():
            return self.counts[DECK.index(instance("a card in a pile of brothers", card, Card))]
        return self.counts[SPECIALS.index(instance("a card in a pile of specials", card, Special))]

    def holds(self, card: "Card | Special | Pile") -> Formula:
        """Say that a card is in the pile.

        :param card: a brother, a special, or a pile of one card such as ``s.seats[A].card``.
        :return: a formula. It is false if ``card`` is a pile that has no card, or several.
        """
        if isinstance(card, Pile):
            return Formula(self._term.holds(self._alike(card)))
        return self.copies_of(card) > 0

    def within(self, other: "Pile") -> Formula:
        """Say that every card of this pile is also in another pile.

        :param other: a pile of the same kind of cards.
        :return: a formula.
        """
        return Formula(self._term.within(self._alike(other)))

    def __add__(self, other: "Pile") -> "Pile":
        return Pile(self._term + self._alike(other))

    def __sub__(self, other: "Pile") -> "Pile":
        return Pile(self._term.less(self._alike(other)))

    def _is_of_brothers(self) -> bool:
        return len(self._term.counts) == state.BROTHERS

    def _alike(self, other: object) -> Term:
        if not isinstance(other, Pile):
            hint = "another pile (to ask what is in a pile, use its `holds` or `size`)"
            raise wrong_type("the other side", hint, other)
        pile = other._term
        if len(pile.counts) != len(self._term.counts):
            raise TypeError("a pile of brothers and a pile of specials have nothing in common")
        return pile


class _Record(Symbolic):
    def __init__(self, record: Term) -> None:
        super().__init__(record)
        for field in fields(record):
            setattr(self, field.name, _wrapped(field.name, getattr(record, field.name)))


@final
class Seat(_Record):
    """A seat holds one player's cards, including the hidden ones."""

    draw_pile: Pile
    hand: Pile
    card: Pile
    """This pile holds the player's brother on the table. It is empty if there is none."""
    won: Pile
    known_cards: Pile
    """These are the brothers that everybody knows the player to have (rule K4)."""
    specials: Pile
    """These are the specials in the player's hand."""
    special: Pile
    """This pile holds the player's special on the table. It is empty if there is none."""
    known_specials: Pile
    """These are the specials that everybody knows the player to have (rule K4)."""
    claim: Number
    """This is ``OLDER`` or ``YOUNGER`` while the player's brother is on the table, and otherwise
    ``NONE``."""
    score: Number


@final
class Seats(Symbolic):
    """These are the two seats. The index can be a player who depends on the state."""

    def __getitem__(self, player: Number | int) -> Seat:
        index = word_of("player", player)
        if not isinstance(player, Number):
            return Seat(self._term[as_player(player)])
        # The formulas would give B's seat for NOBODY, and so prove claims that nobody meant.
        return Seat(pick(among(index, *terms.PLAYERS), self._term[index], _EMPTY_SEAT))

    def __iter__(self) -> Iterator[Seat]:
        return (self[player] for player in terms.PLAYERS)


@final
class HouseRules(_Record):
    """These are the house rules, under the names that the specification gives them."""

    sealed: Formula
    printed_age: Formula
    swap_changes_owner: Formula
    clamp_ages: Formula
    end_at_majority: Formula
    max_rounds: Number
    specials: Pile
    brothers: Number
    hand_size: Number
    die_faces: Number


@final
class State(_Record):
    """This is the argument of a claim. It stands for any state that :func:`nostra.apply` can
    return, or for the start of a game."""

    rules: HouseRules
    """These are the house rules. The numbers ``brothers``, ``hand_size``, ``die_faces`` and
    ``max_rounds``, and the formulas ``swap_changes_owner``, ``clamp_ages`` and ``end_at_majority``
    are as in :class:`nostra.Rules`, except that ``max_rounds`` is 0 if there is no limit. The
    formulas ``sealed`` and ``printed_age`` say whether ``special_window`` and ``dead_heat`` have
    those values. The pile ``specials`` holds all the specials of the game."""
    phase: Number
    """This is one of the phases, from ``DEAL`` to ``OVER``."""
    round: Number
    """This is the number of the current round, counted from 1."""
    leader: Number
    """This is ``A`` or ``B``, or ``NOBODY`` until the first leader is chosen."""
    to_act: Number
    """This is ``A`` or ``B``, or ``NOBODY`` if chance moves next or the game is over."""
    drawer: Number
    """This is the player who gets the card if the next move deals or draws one, and otherwise
    ``NOBODY``."""
    seats: Seats
    """Write ``s.seats[A]`` or ``s.seats[s.leader]`` for one :class:`Seat`, or loop over both. If an
    index such as ``s.leader`` is ``NOBODY``, you get a seat with no cards and no points."""
    undealt: Pile
    special_pile: Pile
    special_discard: Pile
    ending: Number
    """This is ``LAST_CARD``, ``MAJORITY``, ``ROUND_LIMIT`` or ``FORFEIT`` once the game is over,
    and ``NONE`` until then."""
    winner: Number
    """This is ``A`` or ``B``. It is ``NOBODY`` if the game is drawn, or is not over."""
    timed_out: Formula
    """This says whether a player has forfeited by running out of time."""
    verdict: Number
    """If the last move ended a round, this is ``BOTH_RIGHT``, ``ONE_RIGHT`` or ``BOTH_WRONG``.
    Otherwise it is ``NONE``. All other fields have moved on by then: the table is empty, and
    ``round`` and ``leader`` are those of the next round, unless the game is over."""
    dead_heat: Formula
    """This says whether the last move ended a round in a dead heat."""


def _wrapped(name: str, value: Term) -> Symbolic:
    match value:
        case terms.Pile():
            return Pile(value)
        case terms.Pair():
            return Seats(value)
        case state.Rules():
            return HouseRules(value)
    return Formula(value) if is_bool(value) else Number(value, name)
