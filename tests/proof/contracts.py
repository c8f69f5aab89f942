"""A contract says what one call of a function does. It is used in two ways.

To prove a contract, `Job.check` passes its arguments to the real function, and compares the
outcome. To use a contract while proving a caller, `stand_in` compares the caller's arguments, and
returns the contract's outcome.

Both take a *world*, which builds the package's values from Z3 terms. The world also collects the
*duties*, which are the formulas that Z3 must prove.
"""

import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

import attrs

import nostra
from nostra._storage.table import Table
from obligations import S, holds_in

from .comparing import compare, held
from .loops import go_round
from .paths import UnfollowedError
from .proxies import Log, Proxy
from .worlds import HIDDEN, Later, Symbolic

CONTRACTS = []
PACKAGE = Path(nostra.__file__).parent
CORE = tuple(str(PACKAGE / folder) for folder in ("_rulebook", "_storage", "_api", "_game"))


@dataclass
class Call:
    """This describes a call and its outcome. The call changes no argument, except as `becomes` and
    `spends` say."""

    arguments: dict
    returns: object = None
    raises: Exception | None = None
    # The argument `table` must equal this after the call.
    becomes: Table | None = None
    # If `table.log` is a list, the call must append these events to it. Use None for a function
    # that reports no events.
    tells: list | None = None
    # The call may use up the arguments with these names, so we do not check them afterwards.
    spends: tuple = ()
    # If this is true, the call must return a new object.
    is_new: bool = False

    # The last two fields are only hints. A wrong hint can make the proof fail, but never pass.
    # `makes` lists the inner calls that contracts stand in for, in order. Other calls really run.
    makes: list = field(default_factory=list)
    # If the function counts the brothers in a bit mask, `find_pile` must find the matching pile.
    # These are extra candidates.
    counts: list = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Contract:
    part: str
    function: Callable
    # This function builds the `Call`. Its arguments are a world, a state of the specification, and
    # one item of `cases`.
    call_in: Callable
    cases: list
    # Usually this is `function` itself. For a function with a loop, it is one of the halves from
    # `loops.cut`.
    runs: Callable
    # If this is true, the contract stands in for every call, because it depends only on the house
    # rules.
    always: bool
    # This maps some keywords of `call_in` to lists of values. Each path is run with every
    # combination.
    ways: dict

    def at(self, s, *case, **terms):
        if case not in self.cases:
            raise UnfollowedError(f"{self.function.__name__} is not proved for {case}")
        return Job(self, case, s, terms)


def contract(part, function, cases=((),), runs=None, always=False, **ways):
    def register(call_in):
        CONTRACTS.append(
            Contract(part, function, call_in, list(cases), runs or function, always, ways)
        )
        return CONTRACTS[-1]

    return register


@dataclass(frozen=True, eq=False)
class Job:
    """A job is one case of a contract, such as one kind of move. It is proved for `S`, which is any
    state."""

    contract: Contract
    case: tuple
    s: object = S
    terms: dict = field(default_factory=dict)

    def __str__(self):
        words = [getattr(each, "__name__", repr(each)) for each in self.case]
        return " ".join([self.contract.runs.__qualname__, *words])

    def call(self, world, given, way):
        """Build the call. `given` is called with each precondition.

        When we prove this contract, `given` assumes the precondition. When we prove a caller,
        `given` requires it.
        """
        world.given = given
        return self.contract.call_in(world, self.s, *self.case, **self.terms | way)

    def check(self, world):
        """Run the function on one path, and add the duties of that path to the world."""
        Proxy.world = world
        for values in product(*self.contract.ways.values()):
            way = dict(zip(self.contract.ways, values, strict=True))
            if self._check(world, way, listens=False).tells is not None:
                self._check(world, way, listens=True)

    def _check(self, world, way, listens):
        # We build the call twice. The code gets the arguments of `call`, and `right` stays
        # untouched as the expected outcome.
        call, right = self.call(world, world.assume, way), self.call(world, world.assume, way)
        world.arguments = right.arguments
        table, log = call.arguments.get("table"), None
        if call.tells is not None:
            log = (Log() if type(world) is Symbolic else []) if listens else None
            object.__setattr__(table, "log", log)
        world.likely[:0] = call.counts
        world.to_make = list(call.makes)
        world.written_to.clear()
        tables = [record for record, _ in world.later.values() if isinstance(record, Table)]

        returned, raised = _run(world, self.contract.runs, call.arguments)
        compare(world, "the error", raised, right.raises)
        if raised is None:
            compare(world, "the result", returned, right.returns)
        for name, argument in call.arguments.items():
            if name == "table" and right.becomes is not None:
                compare(world, name, argument, right.becomes)
            elif name not in call.spends:
                compare(world, name, argument, right.arguments[name])
        if call.tells is not None:
            world.require("the same log", table.log is log)
        if listens:
            compare(world, "the log", list.copy(log), right.tells)
        if call.is_new:
            world.require("a new object", not any(returned is old for old in [*tables, *_MADE]))
            _MADE[:] = [returned]
        for written in world.written_to:
            is_given = any(written is old for old in tables)
            may_change = written is table and call.becomes is not None
            world.require("no write to an old table", may_change or not is_given)
        return call


# This holds the last result that had to be new, so that we notice if a function returns it again.
_MADE = []


def _run(world, function, arguments):
    """Call the function, and return its result and its exception. Record which lines of the package
    run."""

    def trace(frame, event, _):
        if not frame.f_code.co_filename.startswith(CORE):
            return None
        if event == "line":
            world.lines.append((frame.f_code.co_filename, frame.f_lineno))
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        return function(**arguments), None
    except Exception as error:
        return None, error
    finally:
        sys.settrace(before)


def stand_in(function):
    """Return a replacement for a function that has a contract.

    If the caller's contract expects this call, the replacement applies the contract. Otherwise it
    runs the real function.
    """
    contracts = [each for each in CONTRACTS if each.function is function]
    signature = inspect.signature(function)

    def instead(*positional, **keywords):
        world = Proxy.world
        job = next((job for job in world.to_make if job.contract in contracts), None)
        if job is not None:
            world.to_make.remove(job)
        elif contracts[0].always:
            job = contracts[0].at(S)
        else:
            return function(*positional, **keywords)
        arguments = signature.bind(*positional, **keywords).arguments
        return _pretend(world, job, arguments.get("loop_variables", arguments))

    return instead


def _pretend(world, job, arguments):
    name = job.contract.runs.__name__
    world.require(f"the invariant, for {name}", holds_in(job.s))
    call = job.call(world, lambda claim: world.require(f"what {name} relies on", claim), {})
    if job.contract.function is not go_round and arguments.keys() != call.arguments.keys():
        raise UnfollowedError(f"{name} is proved for the arguments {list(call.arguments)}")
    for key, right in call.arguments.items():
        compare(world, f"{name}'s {key}", arguments[key], right)

    table = arguments.get("table")
    if call.tells is not None and table.log is not None:
        world.require(f"a list for {name}'s log", type(table.log) in (list, Log))
        list.extend(table.log, call.tells)
    if call.becomes is not None:
        _turn_into(world, table, call.becomes, keep_log=call.tells is not None)
    if call.raises is not None:
        raise call.raises
    return call.returns


def _turn_into(world, table, new, keep_log):
    world.written_to.append(table)
    later = {}
    for name in attrs.fields_dict(Table):
        value = held(world, table if name == "log" and keep_log else new, name)
        with suppress(AttributeError):
            object.__delattr__(table, name)
        if type(value) is Later:
            later[name] = value
        elif value is not HIDDEN:
            object.__setattr__(table, name, value)
    if type(world) is Symbolic:
        world.put_off(table, later)
