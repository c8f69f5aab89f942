"""This module makes the proof notice when the package applies `is` to a proxy.

A proxy can intercept every operator except `is`. So `special is seat.special` would simply be false
for a proxy, even if it is true for some of the cards that the proxy stands for. To close that gap,
we compile the package's functions again, with a check around each operand of `is`.
"""

import ast
import inspect
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import CodeType

from .paths import UnfollowedError
from .proxies import Proxy


def not_a_proxy(value):
    if isinstance(value, Proxy):
        raise UnfollowedError(f"the proof cannot follow `is` on a {type(value).__name__}")
    return value


class Guard(ast.NodeTransformer):
    """This rewrites `a is b` as `not_a_proxy(a) is not_a_proxy(b)`."""

    def visit_Compare(self, node):
        self.generic_visit(node)
        operands = [node.left, *node.comparators]
        guarded = set()
        for operator, pair in zip(node.ops, pairwise(operands), strict=True):
            # No proxy stands for None, True, False or `...`, so those can be compared safely.
            has_constant = any(isinstance(operand, ast.Constant) for operand in pair)
            if isinstance(operator, ast.Is | ast.IsNot) and not has_constant:
                guarded.update(pair)
        node.left, *node.comparators = (_guarded(x) if x in guarded else x for x in operands)
        return node


def _guarded(operand):
    call = ast.Call(ast.Name(not_a_proxy.__name__, ast.Load()), [operand], [])
    return ast.fix_missing_locations(ast.copy_location(call, operand))


@cache
def guarded_functions(module):
    """Return each function and method that the module defines, together with its guarded code."""
    path = module.__file__
    tree = ast.parse(Path(path).read_text("utf-8"))
    plain = list(_nested(compile(tree, path, "exec")))
    guarded = dict(zip(plain, _nested(compile(Guard().visit(tree), path, "exec")), strict=True))
    own = (each for each in _functions_in(module) if each.__code__.co_filename == path)
    return [(function, guarded[function.__code__]) for function in own]


def _nested(code):
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _functions_in(module):
    values = list(vars(module).values())
    values += [member for kind in values if inspect.isclass(kind) for member in vars(kind).values()]
    # This looks inside properties, class methods and caches.
    inner = (each.fget if isinstance(each, property) else inspect.unwrap(each) for each in values)
    return set(filter(inspect.isfunction, inner))
