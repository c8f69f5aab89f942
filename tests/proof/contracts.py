"""A contract gives the arguments of one call of a function, and the expected outcome. It is used in
two ways.

To prove a contract, `Job.check` calls the real function with the contract's arguments, and compares
the outcome with the expected one. While we prove a caller of that function, `stand_in` replaces the
function. It checks that the caller passes the contract's arguments, and returns the expected
outcome.

Both take a *world*, which is an object that builds the package's values from Z3 terms. The world
also collects the proof obligations, called *duties*, which are the formulas that Z3 must prove.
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
from nostra._prover.obligations import S, holds_in
from nostra._storage.table import Table

from .comparing import compare, held
from .loops import go_round
from .paths import OutdatedError, UnfollowedError
from .proxies import Log, Proxy
from .worlds import HIDDEN, Later, Symbolic

CONTRACTS = []
PACKAGE = Path(nostra.__file__).parent
CORE = tuple(str(PACKAGE / folder) for folder in ("_rulebook", "_storage", "_api", "_game"))


@dataclass
class Call:
    """This describes a function call and its expected outcome. The call must not modify its
    arguments, except where the fields `becomes` and `spends` allow it."""

    arguments: dict
    returns: object = None
    raises: Exception | None = None
    # The argument `table` must equal this after the call.
    becomes: Table | None = None
    # If `table.log` is a list, the call must append these events to it. Use None for a function
    # that reports no events.
    tells: list | None = None
    # These are the names of the arguments that the call may mutate freely, such as a random number
    # generator. We do not check their values after the call.
    spends: tuple = ()
    # If this is true, the call must return a new object.
    is_new: bool = False

    # The last two fields are only hints for the prover. A wrong hint can make the proof fail, but
    # it can never make incorrect code pass. `makes` lists calls that the function makes to other
    # functions, in order. The proof replaces each listed call with the contract of the called
    # function. Other calls are executed as usual.
    makes: list = field(default_factory=list)
    # When the function counts the brothers in a bit mask, `find_pile` looks for a pile of the
    # specification that holds the same brothers. `counts` lists piles for it to try, in addition to
    # those that it already knows.
    counts: list = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Contract:
    part: str
    function: Callable
    # This function builds the `Call`. Its arguments are a world, a state of the specification, and
    # one item of `cases`.
    call_in: Callable
    cases: list
    # This is the code that we run to prove the contract. Usually it is `function` itself. A
    # function with a loop is split in two by `loops.cut`, for a proof by induction, and then this
    # is one of the two parts.
    runs: Callable
    # If this is true, every call of the function during a proof is replaced by the contract's
    # outcome, even if the caller's contract does not list that call in `makes`. We set it for
    # functions whose result depends only on the house rules.
    always: bool
    # This maps names of keyword arguments of `call_in` to the values to try for them, like pytest's
    # `parametrize`. On each execution path, we check the function with every combination of these
    # values.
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
    """A job is one case of a contract, such as one kind of move. The job is proved for the symbolic
    state `S`, so the proof covers every state."""

    contract: Contract
    case: tuple
    s: object = S
    terms: dict = field(default_factory=dict)

    def __str__(self):
        words = [getattr(each, "__name__", repr(each)) for each in self.case]
        return " ".join([self.contract.runs.__qualname__, *words])

    def call(self, world, given, way):
        """Return the contract's description of one call, with its arguments and expected outcome.

        `given` is a callback that receives each precondition. When we prove this contract itself,
        the callback assumes that the precondition holds. When we prove a function that calls this
        one, the callback records the precondition as something to be proved.
        """
        world.given = given
        return self.contract.call_in(world, self.s, *self.case, **self.terms | way)

    def check(self, world):
        """Run the function along one execution path, and append that path's proof obligations to
        `world.duties`."""
        Proxy.world = world
        for values in product(*self.contract.ways.values()):
            way = dict(zip(self.contract.ways, values, strict=True))
            if self._check(world, way, listens=False).tells is not None:
                self._check(world, way, listens=True)

    def _check(self, world, way, listens):
        # We build two copies of the call, because the code under proof may mutate its arguments. We
        # run the code with the arguments of `call`, and compare the outcome with the untouched
        # copy, `right`.
        call, right = self.call(world, world.assume, way), self.call(world, world.assume, way)
        _check_parameters(self.contract.runs, call)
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


# Some contracts require the function to return a new object (`Call.is_new`). This list holds the
# result of the most recent such call, so that we notice if the next one returns the same object.
_MADE = []


def _check_parameters(function, call):
    signature = inspect.signature(function)
    try:
        signature.bind(**call.arguments)
    except TypeError:
        raise OutdatedError(
            f"{function.__name__} takes ({', '.join(signature.parameters)}), "
            f"but its contract passes ({', '.join(call.arguments)})"
        ) from None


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
    except AttributeError as error:
        # A real table simply lacks the fields that its contract hides.
        if isinstance(error.obj, Table) and error.name in attrs.fields_dict(Table):
            raise UnfollowedError(f"it reads {error.name}, which may hold anything here") from None
        return None, error
    except Exception as error:
        return None, error
    finally:
        sys.settrace(before)


def stand_in(function):
    """Return a stub that replaces `function` while we prove the code that calls it.

    If the calling code's contract lists this call in `makes`, or if the contract of `function` is
    marked `always`, the stub skips the function's body. It checks the arguments against the
    function's contract, and gives the outcome that this contract promises. Otherwise the stub runs
    the real function.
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
    _check_parameters(job.contract.runs, call)
    if job.contract.function is not go_round and arguments.keys() != call.arguments.keys():
        raise UnfollowedError(f"{name} is proved for the arguments {list(call.arguments)}")
    for key, right in call.arguments.items():
        compare(world, f"{name}'s {key}", arguments[key], right)

    for key in call.spends:
        _use_up(arguments[key])
    table = arguments.get("table")
    if call.tells is not None and table.log is not None:
        world.require(f"a list for {name}'s log", type(table.log) in (list, Log))
        list.extend(table.log, call.tells)
    if call.becomes is not None:
        _turn_into(world, table, call.becomes, keep_log=call.tells is not None)
    if call.raises is not None:
        raise call.raises
    return call.returns


def _use_up(argument):
    """Change an argument that the real function would have changed too.

    If the caller has kept this object for another call, that call will then go wrong.
    """
    if isinstance(argument, list):
        argument.append("an item that is left over from an earlier call")
    else:
        argument.random.left.clear()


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
