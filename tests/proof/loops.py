"""This module splits a function at its `while` loop, so that we can prove it by induction.

The function on the left becomes the two halves on the right:

    set_up()                    # The first half:
    while test:                 set_up()
        body()                  return go_round(**locals())
    finish()
                                # The second half:
                                if test:
                                    body()
                                    return go_round(**locals())
                                finish()

`go_round` means "run the rest of the loop". The second half has a contract like any function, and
that contract replaces both calls of `go_round`. So proving one iteration covers any number of them.
"""

import ast
import copy
import inspect

from .identity import Guard
from .paths import OutdatedError


def go_round(**loop_variables):
    raise RuntimeError("the contract says that the loop does not go round here")


def cut(function, *variables):
    """Split the function at its `while` loop, and return two new functions.

    The first runs the code before the loop. The second runs one iteration, or the code after the
    loop if the loop's test is false. The parameters of the second are the names in `variables`.
    """
    lines, first_line = inspect.getsourcelines(function)
    (first,) = ast.increment_lineno(Guard().visit(ast.parse("".join(lines))), first_line - 1).body
    (loop,) = [statement for statement in first.body if isinstance(statement, ast.While)]
    place = first.body.index(loop)
    (again,) = ast.parse("return go_round(**locals())").body
    ast.increment_lineno(again, loop.lineno - 1)
    once = ast.copy_location(ast.If(loop.test, [*loop.body, again], loop.orelse), loop)

    second = copy.copy(first)
    second.name = f"{first.name} loop"
    second.args = ast.parse(f"lambda {', '.join(variables)}: 0", mode="eval").body.args
    second.body = [once, *first.body[place + 1 :]]
    first.body = [*first.body[:place], again]

    halves = {}
    code = compile(ast.Module([first, second], []), function.__code__.co_filename, "exec")
    exec(code, function.__globals__, halves)
    first_half, second_half = halves.values()

    # The loop may need a variable that is not among `variables`, or one of those may be gone.
    local = set(function.__code__.co_varnames)
    read = {node.id for node in ast.walk(second) if isinstance(node, ast.Name)}
    missing = local & read - set(second_half.__code__.co_varnames)
    if strangers := missing | set(variables) - local:
        return _outdated(function, strangers), _outdated(function, strangers)
    return first_half, second_half


def _outdated(function, strangers):
    def half(**_):
        raise OutdatedError(f"the loop and its contract differ in {sorted(strangers)}")

    half.__qualname__ = function.__qualname__
    return half
