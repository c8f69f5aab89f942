"""A game as a host runs it: a state, its moves, and a seed that settles chance."""

import secrets
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import SupportsIndex, final

from attrs import frozen

from .._rulebook.knowledge import seen_by, view_at
from .._rulebook.legal import STEPS, open_moves, out_of_turn
from .._storage.shared import maker
from .._storage.table import Table
from .._values.checks import as_player, as_viewer, between, instance, integer, items, shown
from .._values.enums import LEAD, OVER, Player, Reason
from .._values.errors import IllegalMoveError, InvalidValueError
from .._values.events import Event, RoundStarted
from .._values.moves import Action, Forfeit, Move
from .._values.result import Result
from .._values.rules import MAX_ROUND, STANDARD, Rules
from .._values.secret import Secret
from .._values.views import View
from .history import NO_HISTORY, History
from .state import State, state_at
from .transitions import carry_out, initial_state, not_a_move, refusal

SEED_BITS = 256


@final
@frozen(repr=False, eq=False, match_args=False)
class Game(Secret):
    """A game that rests where a player is to act, or at its end.

    It belongs to the host, since it holds every secret; its ``repr`` shows none. Each move gives
    a new game, so to undo, keep the earlier one.
    """

    _seed: int
    _start: State | None
    _table: Table
    _history: History
    _step: int

    @classmethod
    def new(
        cls,
        *,
        seed: SupportsIndex | None = None,
        rules: Rules | None = None,
        start: State | None = None,
    ) -> "Game":
        """A game that has been dealt and waits for the first lead.

        :param seed: 0 to 2²⁵⁶ − 1. Leave it out for real opponents, since a small seed can be
            guessed from one's own hand; the default is 128 bits from :mod:`secrets`.
        :param rules: the standard game if left out.
        :param start: a state in phase ``LEAD`` to play on from. It brings its own rules.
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
        """Apply the moves as given, chance included; then the seed settles any chance that is due.

        The other arguments are those of :meth:`new`.
        """
        checked_seed = secrets.randbits(128) if seed is None else _as_seed(seed)
        table = _first_table(rules, start).copy()
        log: list[Event] = [] if table.leader is None else [RoundStarted(table.round, table.leader)]
        table.log, made, step = log, list[Move](), 0
        for index, move in enumerate(items("moves", moves, "an iterable of moves")):
            if not isinstance(move, Move):
                raise not_a_move(f"moves[{index}]", move)
            try:
                carry_out(table, move)
            except IllegalMoveError as error:
                raise IllegalMoveError(f"moves[{index}]: {error}", error.reason) from None
            made.append(move)
            step += isinstance(move, Action)
        _settle_chance(table, checked_seed, 0, made)
        table.log = None
        return cls(checked_seed, start, table, NO_HISTORY.extended(made, log), step)

    def play(
        self, player: SupportsIndex, action: Action, *, step: SupportsIndex | None = None
    ) -> "Game":
        """The game after this player's action, or an :class:`IllegalMoveError`.

        :param step: the :attr:`step` that the player saw. If the game has moved on, the action is
            refused as ``STALE``, so a double click or an old page plays nothing.
        """
        table = self._table
        reason = out_of_turn(table.phase, table.to_act, as_player(player))
        if type(action) not in STEPS:
            raise not_a_move("action", action)
        if step is not None and integer("step", step) != self._step and table.phase is not OVER:
            reason = Reason.STALE
        if reason or isinstance(action, Forfeit):
            raise refusal(reason or Reason.WRONG_PHASE, table, action)
        return self._after(action, self._step + 1)

    def forfeit(self, player: SupportsIndex) -> "Game":
        """The game that this player has given up, or lost on time (E4)."""
        return self._after(Forfeit(player), self._step)

    def _after(self, move: Move, step: int) -> "Game":
        made, table = [move], self._table.copy()
        log: list[Event] = []
        table.log = log
        carry_out(table, move)
        if table.to_act is None:
            _settle_chance(table, self._seed, self._history.move_count, made)
        table.log = None
        return _new_game(self._seed, self._start, table, self._history.extended(made, log), step)

    def view(self, viewer: SupportsIndex | None) -> View:
        """What the viewer may know now. The viewer ``None`` is a spectator."""
        return view_at(self._table, as_viewer(viewer))

    def events(
        self, viewer: SupportsIndex | None, *, since: SupportsIndex = 0
    ) -> tuple[Event, ...]:
        """What the viewer has seen happen, without the first ``since`` events."""
        seer = as_viewer(viewer)
        log = self._history.events_since(between("since", since, 0))
        return tuple([seen_by(seer, event) for event in log])

    @property
    def state(self) -> State:
        """The position, with all its secrets."""
        return state_at(self._table)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far, chance included."""
        return self._history.all_moves()

    @property
    def seed(self) -> int:
        """Whoever has it knows every card to come."""
        return self._seed

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self._table.rules

    @property
    def start(self) -> State | None:
        """The state that the game began at, if one was given."""
        return self._start

    @property
    def to_act(self) -> Player | None:
        """``None`` once the game is over."""
        return self._table.to_act

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._table.phase is OVER

    @property
    def result(self) -> Result | None:
        """``None`` until the game is over."""
        return self._table.result

    @property
    def step(self) -> int:
        """How many actions have been played. It is no secret: send it along with a view."""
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
        # Pickling the chain of history would recurse once per move.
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


def _as_seed(value: SupportsIndex) -> int:
    seed = integer("seed", value)
    if not 0 <= seed < 2**SEED_BITS:
        raise InvalidValueError(f"seed must be from 0 to 2**{SEED_BITS} - 1, not {shown(seed)}")
    return seed


def _first_table(rules: Rules | None, start: State | None) -> Table:
    if start is None:
        return initial_state(STANDARD if rules is None else rules)._table
    if instance("start", start, State).phase is not LEAD:
        raise InvalidValueError(f"start must be a state in phase lead, not {start.phase}")
    if rules is not None and instance("rules", rules, Rules) != start.rules:
        raise InvalidValueError(f"rules must be those of start, {start.rules}, or be left out")
    between("the round of start", start.round, 1, MAX_ROUND)
    return start._table


def _settle_chance(table: Table, seed: int, earlier: int, made: list[Move]) -> None:
    """Make the chance moves that are due, and add them to `made`, which follows `earlier` moves."""
    text = b"nostra:%d:%%d" % seed
    while table.to_act is None and (tickets := table.tickets):
        digest = sha256(text % (earlier + len(made))).digest()
        move = tickets[int.from_bytes(digest) % len(tickets)]
        made.append(move)
        STEPS[type(move)][table.phase](table, move)
        table.tickets = open_moves(table)
