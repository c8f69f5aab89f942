"""This module patches the package for the proof.

It replaces functions with their contracts, and lookup tables with the formulas in `leaves`.
"""

import copy
import operator
import sys
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from nostra import Rules
from nostra._game.history import History
from nostra._rulebook.legal import STEPS
from nostra._storage.shared import SHARED_EVENTS
from nostra._storage.table import Table
from nostra._values import checks, fields

from . import contracts, identity, leaves, loops


def modules():
    folders = "nostra._rulebook.", "nostra._storage.", "nostra._api.", "nostra._game."
    return [
        checks,
        fields,
        *(module for name, module in sys.modules.items() if name.startswith(folders)),
    ]


@contextmanager
def installed():
    """Inside the `with` block, replace the package's functions with stubs that follow their
    contracts.

    If we fail to replace a function, its real code runs instead. The proof is then slower, but
    still sound.
    """
    functions = {contract.function for contract in contracts.CONTRACTS}
    instead = {id(f): contracts.stand_in(f) for f in functions if not isinstance(f, type)}
    instead |= {id(leaf): leaves.stand_in(leaf) for leaf in leaves.MEANINGS}
    added = {"len": instead[id(len)], "go_round": instead[id(loops.go_round)]}
    added["not_a_proxy"] = identity.not_a_proxy

    def changes(names):
        return {name: instead[id(value)] for name, value in names.items() if id(value) in instead}

    with ExitStack() as stack:
        # We look the functions up before any of them is replaced.
        guarded = [each for module in modules() for each in identity.guarded_functions(module)]
        for function, code in guarded:
            stack.callback(setattr, function, "__code__", function.__code__)
            function.__code__ = code
        for module in modules():
            stack.enter_context(patch.dict(vars(module), changes(vars(module)), **added))
        for names in SHARED_EVENTS, *STEPS.values():
            stack.enter_context(patch.dict(names, changes(names)))
        for kind in Table, History:
            stack.enter_context(patch.multiple(kind, **changes(vars(kind))))
        total_points = property(instead[id(Rules.total_points.fget)])
        stack.enter_context(patch.object(Rules, "total_points", total_points))
        index = SimpleNamespace(index=instead[id(operator.index)])
        stack.enter_context(patch.object(checks, "operator", index))
        yield


def memory():
    """Take a snapshot of the core's module-level variables, which no call may change."""
    return {
        f"{module.__name__}.{name}": (
            id(value),
            copy.copy(value) if isinstance(value, list | dict | set) else None,
        )
        for module in modules()
        for name, value in vars(module).items()
        if not name.startswith("__")
    }
