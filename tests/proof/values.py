"""These trials check that real values behave as the proof assumes.

The proof builds its values field by field, and compares them in the same way. So it never runs the
code with which a value is converted, compared, sorted, hashed or copied. As in `trials`, each
function yields a description of every failure.
"""

import copy
import operator
import pickle
from enum import Enum
from functools import cache
from itertools import product
from random import Random

import attrs

import nostra
from nostra import Card, Player
from nostra._storage.table import Table
from nostra._values.moves import MOVES

from .leaves import real_events
from .material import DECK

# These fields of a `Table` are derived from the others, or matter only during a move.
NOT_COMPARED = {(Table, "tickets"), (Table, "log")}
COPIES = {
    "a copy": copy.copy,
    "a deep copy": copy.deepcopy,
    "a pickled copy": lambda value: pickle.loads(pickle.dumps(value)),
}


@cache
def records():
    """Return values of every class that the proved functions take or return, except for moves."""
    rules = nostra.Rules(special_window="sealed", dead_heat="printed_age", max_rounds=9)
    games, rng = [nostra.Game.new(seed=7, rules=rules)], Random(0)
    while (player := games[-1].to_act) is not None:
        games.append(games[-1].play(player, rng.choice(games[-1].view(player).legal_actions)))
    found = [rules, nostra.STANDARD, *DECK, *real_events(Player.A), games[-1].result]
    found.append(games[0].forfeit(Player.A, timeout=True).result)
    for game in games:
        view = game.view(Player.A)
        found += [game.state, game.state._table, *game.state.seats, view, *view.seats]
        found.append(nostra.open_view(game.state))
    return found


def equality():
    """Check that two values are equal exactly if all their fields are, and that they hash alike."""
    for value in records():
        kind = type(value)
        twin = with_fields(value)
        if not (twin == value and hash(twin) == hash(value)) or twin != value:
            yield f"the equality or the hash of two equal {kind.__name__}s"
        for field in attrs.fields(kind):
            if field.init and (kind, field.name) not in NOT_COMPARED:
                other = with_fields(value, **{field.name: object()})
                if field.eq_key or other == value:
                    yield f"the equality of {kind.__name__}s that differ in {field.name}"
            elif field.init and field.eq:
                yield f"the equality of {kind.__name__}s that differ only in {field.name}"


def with_fields(value, **changes):
    twin = object.__new__(type(value))
    for name, field in (attrs.asdict(value, recurse=False) | changes).items():
        object.__setattr__(twin, name, field)
    return twin


def copies():
    """Check that a copy has the same fields, and that a copy of a move is the very same move."""
    for name, make in COPIES.items():
        yield from (f"{name} of {x!r}" for x in records() if contents(make(x)) != contents(x))
        yield from (f"{name} of {move!r}" for move in MOVES if make(move) is not move)


def contents(value):
    """Spell the value out with all its types, so that we need not rely on its own `==`."""
    if attrs.has(type(value)):
        return type(value), contents(attrs.astuple(value, recurse=False))
    return [contents(item) for item in value] if type(value) is tuple else (type(value), value)


def order():
    """Check that cards compare and sort in the order of the specification's numbers."""
    comparisons = operator.lt, operator.le, operator.gt, operator.ge
    for compare, (i, a), (j, b) in product(comparisons, enumerate(DECK), enumerate(DECK)):
        if compare(a, b) != compare(i, j):
            yield f"the order of {a} and {b}"
    for brothers in range(1, 13):
        if nostra.Rules(brothers=brothers).deck != DECK[: 2 * brothers]:
            yield f"the deck of {brothers} brothers"
    if not all([*DECK, *Player, *MOVES]):
        yield "a card, a player or a move that is false in an `if`"
    if [player.other for player in Player] != [Player.B, Player.A]:
        yield "Player.other"


def conversions():
    """Check that a plain string or number becomes an enum's member, which the rules compare with
    `is`."""
    public = [value for value in [*records(), *MOVES] if type(value) not in (Table, nostra.State)]
    for value in public:
        for name, field in attrs.asdict(value, recurse=False).items():
            for given in variants_of(field):
                made = attrs.evolve(value, **{name: plain(given)})
                if contents(getattr(made, name)) != contents(given):
                    yield f"{type(value).__name__}({name}={plain(given)!r})"
    yield from (f"the token of {x!r}" for x in DECK if contents(Card.parse(str(x))) != contents(x))
    yield from (f"the token of {x!r}" for x in MOVES if nostra.parse_move(str(x)) is not x)


def variants_of(field):
    if isinstance(field, Enum):
        return list(type(field))
    return [field] if type(field) is tuple and any(isinstance(x, Enum) for x in field) else []


def plain(value):
    return tuple(map(plain, value)) if type(value) is tuple else value.value


TRIALS = equality, copies, order, conversions
