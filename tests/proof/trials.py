"""This module holds the trials, which are checks that run code on concrete inputs instead of
proving it with Z3. They cover the lookup tables and caches that the proof replaces with formulas
(see `leaves`), and a few simple facts.

Each trial is a generator that yields a description of every input for which it fails.
"""

import operator
from functools import lru_cache, partial
from hashlib import sha256
from inspect import signature
from itertools import product, repeat
from random import Random
from types import SimpleNamespace

import attrs
import z3

import nostra
from nostra import Game, Reason
from nostra._api import transitions
from nostra._formulas import actions as do
from nostra._formulas import state as spec
from nostra._game import history, seeds
from nostra._prover.obligations import M, S, step_of
from nostra._rulebook import legal
from nostra._storage import brothers, shared, specials, tickets
from nostra._values.moves import MOVES

from . import leaves, values
from .material import (
    ACTIONS_OF,
    BY_AGE,
    DECK,
    STORED,
    TICKETS,
    WELL_FORMED,
    arguments_of,
    in_words,
    with_values,
)
from .of_rulebook import EVENTS
from .proxies import Number, Proxy, Sorted
from .worlds import Real

HALF = spec.BROTHERS // 2


def every_mask(table):
    """Check a lookup table on all 2²⁴ sets of brothers, each of which is a bit mask.

    For speed, we compute the expected result from the results for the mask's two halves.
    """
    if table in leaves.SUMS:
        terms, nothing = [leaves.SUMS[table](card) for card in range(spec.BROTHERS)], 0
    else:
        _, items = leaves.LINES[table]
        terms, nothing = [tuple(items(card)) for card in range(spec.BROTHERS)], ()
    young, old = (
        [
            sum((term for n, term in enumerate(half) if bits >> n & 1), nothing)
            for bits in range(2**HALF)
        ]
        for half in (terms[:HALF], terms[HALF:])
    )
    for high, elders in enumerate(old):
        masks = range(high << HALF, high + 1 << HALF)
        found = list(map(table, masks))
        right = list(map(operator.add, young, repeat(elders)))
        if found != right or set(map(type, found)) != {type(nothing)}:
            yield next(
                f"the brothers {in_words(mask, is_mask=True)}"
                for mask, one, other in zip(masks, found, right, strict=True)
                if one != other or type(one) is not type(other)
            )


def every_input(table):
    """Check that a lookup table agrees with its formula in `leaves.MEANINGS`, for each possible
    input."""
    world = Proxy.world = Real(z3.Model())
    for first, *more in product(*leaves.INPUTS[table]):
        if isinstance(first, bytes):
            proxy = Sorted(STORED, STORED.pile_of(first))
        else:
            proxy = Number(z3.IntVal(first))
        meaning = leaves.MEANINGS[table](proxy, *more)
        if not world.truth(meaning.equals(table(first, *more))):
            yield in_words((first, *more))


def stored_specials():
    for pile in leaves.PILES:
        cards = specials.specials_in(pile)
        for order in cards, cards[::-1]:
            if not (type(found := specials.specials_of(order)) is bytes and found == pile):
                yield repr(order)


def cards_and_moves():
    """Check that real cards and moves have the properties that their proxies assume."""
    for rank, card in enumerate(nostra.Rules().deck):
        facts = card.age, card.robe is nostra.Robe.KING, card._rank, card._bit
        if facts != (spec.age(rank), spec.kings(rank), rank, 1 << rank):
            yield repr(card)
        if [other for other in DECK if other == card] != [BY_AGE.members[rank]]:
            yield f"{card} =="
    for move in MOVES:
        (is_well_formed,) = with_values([WELL_FORMED[type(move)]], M, arguments_of(move))
        again = type(move)(*attrs.astuple(move, recurse=False))
        if z3.is_false(z3.simplify(is_well_formed)) or again is not move or MOVES.count(move) > 1:
            yield repr(move)
    if tuple(move for move in MOVES if type(move) is not nostra.Forfeit) != TICKETS.members:
        yield "the order of the moves"


def kinds():
    """Check that the proof covers every kind of move and event."""
    if not set(nostra.Move.__args__) == set(legal.STEPS) == set(ACTIONS_OF):
        yield "moves"
    if {kind.__name__ for kind in nostra.Event.__args__} != set(EVENTS):
        yield "events"
    for event in (event for action in do.ACTIONS for event in step_of(action, S).events):
        if event.secret != EVENTS[event.name].secret:
            yield f"the secret of {event.name}"


def shared_events():
    """Check that each cache of events is a plain `lru_cache` around the right class."""
    for kind, cached in shared.SHARED_EVENTS.items():
        if type(cached) is not type(lru_cache(kind)) or cached.__wrapped__ is not kind:
            yield kind.__name__


def makers():
    """Check that `maker` refuses a class with a default, a validator or a post-init hook."""
    extras = {"default": 0, "factory": list, "init": False, "validator": lambda *_: None}
    bodies = [{"x": attrs.field(**{name: value})} for name, value in extras.items()]
    for body in *bodies, {"x": attrs.field(), "__attrs_post_init__": lambda self: None}:
        kind = attrs.frozen(type("Odd", (), {**body, "plain": attrs.field()}), kw_only=True)
        expected = TypeError("Odd has a default or a check, which maker would skip")
        if error_of(shared.maker, {"frozen": kind}) != repr(expected):
            yield repr(body)


WORDS = {
    Reason.GAME_OVER: "the game is over",
    Reason.STALE: "{move} was meant for another step of the game",
    Reason.NOT_YOUR_TURN: "it is {to_act}'s turn",
    Reason.WRONG_PHASE: "{move} cannot be played in phase {phase}",
    Reason.CARD_NOT_IN_HAND: "{card} is not in {to_act}'s hand",
    Reason.SPECIAL_NOT_HELD: "{to_act} holds no {move}",
    Reason.IMPOSSIBLE_CHANCE: "{move} cannot come up here",
}


def refusals():
    """Check that each error has the right reason, and that its message uses only the move and
    public facts."""
    for reason, move, phase, to_act in product(Reason, MOVES, nostra.Phase, [*nostra.Player, None]):
        error = transitions.refusal(reason, SimpleNamespace(phase=phase, to_act=to_act), move)
        card = move.card if type(move) is nostra.Play else move
        words = WORDS[reason].format(move=move, card=card, phase=phase, to_act=to_act)
        if reason is Reason.WRONG_PHASE and type(move) is nostra.Forfeit:
            words = f"{move} is not an action: call Game.forfeit"
        if (type(error), error.args) != (nostra.IllegalMoveError, (words, reason)):
            yield f"{reason}, {move}, {phase}, {to_act}"
        if error.reason is not reason:
            yield f"{reason}, {move}"


EXPECTED = {
    "state": "a State",
    "view": "a View",
    "rules": "a Rules",
    "rng": "a random.Random",
    **dict.fromkeys(["move", "action"], "a move such as Play(card, claim) or parse_move(token)"),
    **dict.fromkeys(["viewer", "player"], "Player.A (0) or Player.B (1)"),
    **dict.fromkeys(["seed", "step", "since"], "an integer"),
    "timeout": "a bool",
}
NEARLY_RIGHT = {
    "viewer": [-1, 2, True, 1.0, "A"],
    "player": [-1, 2, True, 1.0, "A", None],
    **dict.fromkeys(["step", "since"], (False, 0.0, "0", None)),
    "seed": [True, 7.0, "7"],
    "timeout": [1, None],
    "action": ["pass", None],
    "move": ["pass"],
}


def wrong_types():
    """Check that an argument of the wrong type raises an error that names the parameter.

    The contracts do not cover this, because they pass only the right types.
    """
    game = Game.new(seed=7)
    view = game.view(game.to_act)
    right = {"state": game.state, "view": view, "rules": game.rules, "rng": Random(0), "seed": 7}
    right |= dict.fromkeys(["move", "action"], view.legal_actions[0])
    right |= dict.fromkeys(["viewer", "player"], game.to_act)
    right |= {"step": 0, "since": 0, "timeout": False}
    door = [
        *(nostra.initial_state, nostra.apply, nostra.advance, nostra.events_of, nostra.view_of),
        *(nostra.legal_actions, nostra.chance_outcomes, nostra.sample_chance, nostra.why_illegal),
        *(nostra.unseen_cards, nostra.unseen_specials),
        *(Game.new, game.play, game.forfeit, game.view, game.events, game.open_events),
    ]
    for function in door:
        arguments = {name: right[name] for name in signature(function).parameters if name in right}
        for name in arguments:
            error = error_of(function, arguments | {name: object()})
            if error != repr(TypeError(f"{name} must be {EXPECTED[name]}, not object")):
                yield f"{function.__name__}'s {name}"
            for value in NEARLY_RIGHT.get(name, ()):
                if f"{name} must be " not in error_of(function, arguments | {name: value}):
                    yield f"{function.__name__}'s {name}={value!r}"


def error_of(function, arguments):
    try:
        function(**arguments)
    except (TypeError, nostra.InvalidValueError) as error:
        return repr(error)
    return ""


def histories():
    """Check `History` on every linked list of up to five nodes with up to three events each, and on
    one long list."""
    short = (sizes for links in range(6) for sizes in product(range(4), repeat=links))
    for sizes in *short, [2] * 1500:
        past, moves, events = history.NO_HISTORY, [], []
        for size in sizes:
            new_moves, new_events = ([object() for _ in range(n)] for n in (3 - size, size))
            past = past.extended(new_moves, new_events)
            moves, events = moves + new_moves, events + new_events
        if past.all_moves() != tuple(moves):
            yield f"the moves of links of {sizes}"
        if any(past.events_since(since) != events[since:] for since in range(len(events) + 1)):
            yield f"the events of links of {sizes}"


def defaults():
    """Check that the default arguments give the specification's standard game."""
    standard = Real(z3.Model()).house_rules(spec.STANDARD)
    games = nostra.initial_state(), Game.new(), Game.new(seed=7)
    if {nostra.Rules(), nostra.STANDARD, *(game.rules for game in games)} != {standard}:
        yield "the rules"
    start = games[-1].state
    if Game.new(start=start).start is not start:
        yield "a start that is not left out"


def lots():
    """Check the hash that turns a seed into random numbers, since the proof does not cover that
    hash."""
    for seed, place in product([0, 7, 2**256 - 1], [0, 1, 10**6]):
        if seeds.lot(seed, place) != int(sha256(f"nostra:{seed}:{place}".encode()).hexdigest(), 16):
            yield f"seed {seed}, move {place}"


MASK_TABLES = {
    name: value
    for name, value in (vars(brothers) | vars(tickets)).items()
    if any(value is table for table in [*leaves.SUMS, *leaves.LINES])
}
FACTS = [
    stored_specials,
    cards_and_moves,
    kinds,
    shared_events,
    makers,
    refusals,
    wrong_types,
    defaults,
    histories,
    lots,
    *values.TRIALS,
]
TRIALS = {fact.__name__: fact for fact in FACTS}
TRIALS |= {table.__name__: partial(every_input, table) for table in leaves.INPUTS}
TRIALS |= {name: partial(every_mask, table) for name, table in MASK_TABLES.items()}
