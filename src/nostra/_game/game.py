"""This module defines `Game`, the class that a host uses to run a real game."""

import secrets
from collections.abc import Callable, Iterable
from types import EllipsisType
from typing import SupportsIndex, final

from attrs import frozen

from .._api.state import State, state_at
from .._api.transitions import apply_and_tell, carry_out, initial_state, not_a_move, refusal, turns
from .._positions.rewinding import rewind
from .._rulebook.knowledge import seen_by, view_at
from .._rulebook.legal import STEPS, out_of_turn
from .._storage.shared import maker
from .._storage.table import Table
from .._values.checks import as_player, as_viewer, between, instance, integer, items
from .._values.enums import OVER, Player, Reason
from .._values.errors import IllegalMoveError, InvalidValueError
from .._values.events import Event, RoundStarted
from .._values.movements import Movement
from .._values.moves import Action, Forfeit, Move
from .._values.result import Result
from .._values.rules import MAX_ROUND, STANDARD, Rules
from .._values.secret import Secret
from .._values.views import View
from .history import NO_HISTORY, History
from .seeds import as_seed, settle_chance
from .watching import WatchedTable


@final
@frozen(repr=False, eq=False, match_args=False)
class Game(Secret):
    """A game holds the current state, the moves so far, and a seed that decides all draws and
    rolls.

    A game is always either waiting for a player or over. It is immutable, so each move returns a
    new game. It holds every secret, so send players only their :meth:`view`. Its ``repr`` shows no
    secret.
    """

    _seed: int
    _start: State | None
    _table: Table
    _history: History[Move]
    _step: int

    @classmethod
    def new(
        cls,
        *,
        seed: SupportsIndex | None = None,
        rules: Rules | None = None,
        start: State | None = None,
    ) -> "Game":
        """Start a new game, either by dealing the cards or from a given position.

        :param seed: a number from 0 to 2²⁵⁶ − 1. Leave it out in a real game, because a player
            could guess a small seed from their hand. The default is 128 random bits from
            :mod:`secrets`.
        :param rules: the house rules. The default is the standard game.
        :param start: a state in which a player is to act. The game takes its rules from this state.
            If the state is in the middle of a round, the game's first events describe that round so
            far.
        :return: a game that is waiting for a player's action.
        :raises InvalidValueError: if the seed is out of range, if no player is to act in ``start``,
            or if ``rules`` differs from the rules of ``start``.

        >>> Game.new(seed=7)
        <Game step 0, round 1, lead, A to act, 0:0>
        """
        return cls.replay((), seed=seed, rules=rules, start=start)

    @classmethod
    def replay(
        cls,
        moves: Iterable[Move],
        *,
        seed: SupportsIndex | None = None,
        rules: Rules | None = None,
        start: State | None = None,
    ) -> "Game":
        """Build a game from a list of moves, which includes the draws and rolls.

        If a draw or a roll is due after the last move, the seed decides it.

        :param moves: the moves to make, such as another game's :attr:`moves`.
        :param seed: as for :meth:`new`.
        :param rules: as for :meth:`new`.
        :param start: as for :meth:`new`.
        :return: the game after the moves.
        :raises IllegalMoveError: if a move is illegal. The message gives its index.
        """
        checked_seed = secrets.randbits(128) if seed is None else as_seed(seed)
        table = _first_table(rules, start).copy()
        log: list[Event] = [] if start is None else _opening(start)
        table.log = log
        made: list[Move] = []
        for index, move in enumerate(items("moves", moves, "an iterable of moves")):
            if not isinstance(move, Move):
                raise not_a_move(f"moves[{index}]", move)
            try:
                carry_out(table, move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"moves[{index}]: {error}", error.reason) from None
            made.append(move)
        step = len([move for move in made if isinstance(move, Action)])
        made += settle_chance(table, checked_seed, len(made))
        table.log = None
        return cls(checked_seed, start, table, NO_HISTORY.extended(made, log), step)

    def play(
        self, player: SupportsIndex, action: Action, *, step: SupportsIndex | EllipsisType = ...
    ) -> "Game":
        """Play a player's action and the draws and rolls that follow it, and return the new game.

        :param player: the player who acts. Take this from your own login system, and never from a
            client's message.
        :param action: one of that player's :attr:`View.legal_actions`.
        :param step: the :attr:`step` that the player last saw. If the game has moved on since, the
            action is refused as :attr:`~Reason.STALE`, so a double click cannot play twice. Leave
            the argument out to skip this check. Passing ``None`` is a ``TypeError``.
        :return: the game after the action.
        :raises IllegalMoveError: if the action is not allowed. You can show its :class:`Reason` to
            that player.

        >>> Game.new(seed=7).play(Player.A, Play(Card.parse("K5"), "older"), step=0)
        <Game step 1, round 1, follow, B to act, 0:0>
        """
        table = self._table
        reason = out_of_turn(table.phase, table.to_act, as_player(player))
        if type(action) not in STEPS:
            raise not_a_move("action", action)
        if step is not ... and self._has_left(step):
            reason = Reason.STALE
        if reason or isinstance(action, Forfeit):
            raise refusal(reason or Reason.WRONG_PHASE, table, action)
        return self._after(action, self._step + 1)

    def forfeit(
        self,
        player: SupportsIndex,
        *,
        step: SupportsIndex | EllipsisType = ...,
        timeout: bool = False,
    ) -> "Game":
        """End the game because a player resigns or runs out of time. The opponent wins (rule E4).

        :param player: the player who loses.
        :param step: as for :meth:`play`. Pass it so that a timer that fires late cannot end the
            game.
        :param timeout: whether the player ran out of time. The result records this.
        :return: the finished game, whose :attr:`step` is unchanged.
        :raises IllegalMoveError: if the game is over, or has moved on from ``step``.
        """
        move = Forfeit(player, timeout)
        if step is not ... and self._has_left(step):
            raise refusal(Reason.STALE, self._table, move)
        return self._after(move, self._step)

    def at(self, step: SupportsIndex) -> "Game":
        """Return the game as it was at an earlier step, to look at.

        The result keeps the seed, so playing on from it would repeat draws and rolls that the
        players have already seen. To play on, use :meth:`undo` instead. Each call replays the game
        from its start, so to visit every step, :ref:`apply the moves in turn <walk>`.

        :param step: a number of actions, from 0 to :attr:`step`.
        :return: the game after that many actions, and before any forfeit.
        :raises InvalidValueError: if the game has not reached that step.
        """
        wanted = between("step", step, 0, self._step)
        moves = [move for move in self.moves if not isinstance(move, Forfeit)]
        if wanted < self._step:
            actions_at = [index for index, move in enumerate(moves) if isinstance(move, Action)]
            moves = moves[: actions_at[wanted]]
        return Game.replay(moves, seed=self._seed, rules=self.rules, start=self._start)

    def undo(self, step: SupportsIndex) -> "Game":
        """Return the game as it was at an earlier step, to play on from.

        Unlike :meth:`at`, this gives the game a new seed, so nobody knows the draws and rolls to
        come. The players still remember the cards that they have seen, so both should agree to an
        undo.

        :param step: as for :meth:`at`.
        :return: the game after that many actions, with a new seed.
        :raises InvalidValueError: if the game has not reached that step.

        >>> game = Game.new(seed=7).play(Player.A, Play(Card.parse("K5"), "older"))
        >>> game.undo(0)
        <Game step 0, round 1, lead, A to act, 0:0>
        """
        return Game.replay(self.at(step).moves, rules=self.rules, start=self._start)

    def _has_left(self, step: SupportsIndex) -> bool:
        return integer("step", step) != self._step and self._table.phase is not OVER

    def _after(self, move: Move, step: int) -> "Game":
        made, table = [move], self._table.copy()
        log: list[Event] = []
        table.log = log
        carry_out(table, move)
        if table.to_act is None:
            made += settle_chance(table, self._seed, self._history.move_count + 1)
        table.log = None
        return _new_game(self._seed, self._start, table, self._history.extended(made, log), step)

    def view(self, viewer: SupportsIndex | None) -> View:
        """Return what a viewer may know of the current state.

        :param viewer: a player, or ``None`` for a spectator.
        :return: a view that is safe to send to that viewer.
        """
        return view_at(self._table, as_viewer(viewer))

    def events(
        self, viewer: SupportsIndex | None, *, since: SupportsIndex = 0
    ) -> tuple[Event, ...]:
        """Return the events of the game so far, as one viewer saw them.

        :param viewer: a player, or ``None`` for a spectator.
        :param since: how many events to skip, such as those that you have already shown.
        :return: events that are safe to send to that viewer.
        :raises InvalidValueError: if the game has fewer events than ``since``. That usually means
            that they were counted in another game.
        """
        seer = as_viewer(viewer)
        return tuple([seen_by(seer, event) for event in self.open_events(since=since)])

    def movements(
        self, viewer: SupportsIndex | None, *, since: SupportsIndex = 0
    ) -> tuple[Movement, ...]:
        """Return every movement of a card so far, as one viewer saw it.

        Use these to :doc:`animate the cards <../how-to/animate>`, and :meth:`events` to narrate the
        game.

        :param viewer: a player, or ``None`` for a spectator.
        :param since: how many movements to skip, such as those that you have already shown.
        :return: movements that are safe to send to that viewer.
        :raises InvalidValueError: if the viewer has seen fewer movements than ``since``.

        >>> last = Game.new(seed=7).play(0, Play(Card.parse("K5"), "older")).movements(None)[-1]
        >>> print(last.source, last.target, last.card)
        hand:0 table:0 None
        """
        seer, tables = as_viewer(viewer), self._history.watch(self._unboxed)
        seen = [movement for table in tables for movement in table.seen[seer]]
        return tuple(seen[between("since", since, 0, len(seen)) :])

    def _unboxed(self) -> WatchedTable:
        """Return a `WatchedTable`, which records card movements. Its cards are set up as they were
        before the game's first move."""
        first, actions = rewind(self._start) if self._start else (initial_state(self.rules), [])
        table = WatchedTable(first._table)
        table.unbox()
        if self._start:
            # Each card movement records how many events came before it. A game from a position
            # begins with the event `RoundStarted`, so the table must count that event too.
            table.tell(RoundStarted, table.round, table.turn)
        for action in actions:
            carry_out(table, action)
        return table

    def open_events(self, *, since: SupportsIndex = 0) -> tuple[Event, ...]:
        """Return the events of the game so far, with nothing hidden.

        Unlike :meth:`events`, these are not safe to send to a player before the game is over.

        :param since: how many events to skip.
        :return: events that name every card that was drawn or played face down.
        :raises InvalidValueError: as for :meth:`events`.
        """
        skipped = between("since", since, 0, self._history.event_count)
        return tuple(self._history.events_since(skipped))

    @property
    def state(self) -> State:
        """This is the current state, including the hidden cards."""
        return state_at(self._table)

    @property
    def moves(self) -> tuple[Move, ...]:
        """This holds every move so far, including the draws and rolls."""
        return self._history.all_moves()

    @property
    def actions(self) -> tuple[tuple[Player, Action], ...]:
        """These are the players' actions so far, each with its player. They include cards that were
        played face down, so do not send them to a player during a game."""
        first = self._start or initial_state(self.rules)
        return tuple((player, action) for _, player, action in turns(first, self.moves))

    @property
    def seed(self) -> int:
        """This is the number that decides all draws and rolls. Whoever knows it knows every
        card."""
        return self._seed

    @property
    def rules(self) -> Rules:
        """These are the house rules."""
        return self._table.rules

    @property
    def start(self) -> State | None:
        """This is the position from which the game began, or ``None`` if it began with a deal."""
        return self._start

    @property
    def to_act(self) -> Player | None:
        """This is the player whose turn it is, or ``None`` once the game is over."""
        return self._table.to_act

    @property
    def is_over(self) -> bool:
        """This says whether the game has ended."""
        return self._table.phase is OVER

    @property
    def result(self) -> Result | None:
        """This says how the game ended, or ``None`` if it is not over."""
        return self._table.result

    @property
    def step(self) -> int:
        """This is the number of actions that have been played.

        It is safe to show to both players. Send it with each view, so that the client can return it
        as the ``step`` of :meth:`play`, which then refuses a stale action.
        """
        return self._step

    def _summary(self) -> tuple[object, ...]:
        return self._seed, self._start, self._table, self._history.move_count

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._summary() == other._summary() and self.moves == other.moves

    def __hash__(self) -> int:
        return hash(self._summary())

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[object, ...]]:
        # The pickle leaves out the table and the events, which a replay of the moves restores.
        return _unpickle, (self.moves, self._seed, self.rules, self._start)

    def __copy__(self) -> "Game":
        return self

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def _gist(self) -> str:
        return f"step {self._step}, {self.state._gist()}"


_new_game = maker(Game)


def _unpickle(moves: tuple[Move, ...], seed: int, rules: Rules, start: State | None) -> Game:
    return Game.replay(moves, seed=seed, rules=rules, start=start)


def _first_table(rules: Rules | None, start: State | None) -> Table:
    if start is None:
        return initial_state(STANDARD if rules is None else rules)._table
    if instance("start", start, State).to_act is None:
        raise InvalidValueError(
            f"start must be a state in which a player is to act, not one in phase {start.phase}"
        )
    if rules is not None and instance("rules", rules, Rules) != start.rules:
        raise InvalidValueError(f"leave out the rules, or pass those of the start: {start.rules}")
    between("the round of start", start.round, 1, MAX_ROUND)
    return start._table


def _opening(start: State) -> list[Event]:
    """Return the first events of a game that begins from a given position. The position may be in
    the middle of a round, so we replay that round from its start and collect the events."""
    state, actions = rewind(start)
    log: list[Event] = [RoundStarted(start.round, state._table.turn)]
    for action in actions:
        state, events = apply_and_tell(state, action)
        log += events
    return log
