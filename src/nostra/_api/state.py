"""This module defines `State`, which is a public and read-only wrapper around the private
`Table`."""

from typing import final

from attrs import frozen

from .._rulebook.ending import scores, who_has_clinched
from .._storage.brothers import cards_in
from .._storage.specials import specials_in
from .._storage.table import Table
from .._values.cards import Card
from .._values.enums import DEAL, DRAW, DRAW_SPECIAL, OVER, A, B, Phase, Player, Special
from .._values.result import Result
from .._values.rules import Rules
from .._values.secret import Secret
from .._values.views import Seat, headline


@final
@frozen(repr=False, match_args=False)
class State(Secret):
    """A state says where every card lies at one moment, including the hidden cards.

    Unlike a :class:`Game`, it has no history and no seed.
    """

    _table: Table

    @property
    def rules(self) -> Rules:
        """These are the house rules."""
        return self._table.rules

    @property
    def phase(self) -> Phase:
        """This is the kind of move that comes next."""
        return self._table.phase

    @property
    def round(self) -> int:
        """This is the number of the current round, counted from 1."""
        return self._table.round

    @property
    def leader(self) -> Player | None:
        """This is the player who plays first in this round, or ``None`` until the first leader is
        chosen."""
        return self._table.leader

    @property
    def to_act(self) -> Player | None:
        """This is the player whose turn it is, or ``None`` if chance moves next or the game is
        over."""
        return self._table.to_act

    @property
    def drawer(self) -> Player | None:
        """This is the player who gets the card, if the next move deals or draws one."""
        return self._table.turn if self.phase in (DEAL, DRAW, DRAW_SPECIAL) else None

    @property
    def is_over(self) -> bool:
        """This says whether the game has ended."""
        return self._table.phase is OVER

    @property
    def result(self) -> Result | None:
        """This says how the game ended, or ``None`` if it is not over."""
        return self._table.result

    @property
    def clinched(self) -> Player | None:
        """This is the player who has won more than half of all points, if there is one (rule
        E2)."""
        return who_has_clinched(self.rules, *scores(self._table))

    @property
    def undealt(self) -> tuple[Card, ...]:
        """These are the brothers that have not been dealt yet."""
        return cards_in(self._table.undealt)

    @property
    def seats(self) -> tuple[Seat, Seat]:
        """These are all the cards of A and of B."""
        return _seat(self._table, A), _seat(self._table, B)

    @property
    def special_pile(self) -> tuple[Special, ...]:
        """These are the specials that nobody has drawn yet."""
        return specials_in(self._table.special_pile)

    @property
    def special_discard(self) -> tuple[Special, ...]:
        """These are the specials that have been used up."""
        return specials_in(self._table.special_discard)

    def __deepcopy__(self, memo: object) -> "State":
        return self

    def _gist(self) -> str:
        return headline(self.round, self.phase, self.to_act, scores(self._table))


_unfilled, _set_table = object.__new__, vars(State)["_table"].__set__


def state_at(table: Table) -> State:
    """Wrap a table that nothing will change again. This is three times as fast as
    `State(table)`."""
    state = _unfilled(State)
    _set_table(state, table)
    return state


def _seat(table: Table, player: Player) -> Seat:
    play = table.plays[player]
    return Seat(
        hand=cards_in(table.hand(player)),
        draw_pile=cards_in(table.draw_pile(player)),
        won=cards_in(table.won(player)),
        score=scores(table)[player],
        specials=specials_in(table.specials[player]),
        known_cards=cards_in(table.known_cards(player)),
        known_specials=specials_in(table.known_specials[player]),
        card=None if play is None else play.card,
        claim=None if play is None else play.claim,
        special=table.played_specials[player],
    )
