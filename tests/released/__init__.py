"""The public API as it stands. `api.txt` is its snapshot."""

import enum
import importlib
import inspect
import pkgutil
import re
import sys
import types
import typing
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import attrs
from sphinx.ext.autodoc.mock import mock

import nostra
from nostra._cli._arguments import build_parser
from nostra._words.language import _english
from nostra.engine._host import METHODS

SNAPSHOT = Path(__file__).with_name("api.txt")
SAVED = SNAPSHOT.parent.parent / "saved_games"
EXTRAS = ["gymnasium", "numba", "open_spiel", "pettingzoo", "pyspiel"]


def summary_of(game):
    return {
        "step": game.step,
        "round": game.state.round,
        "events": len(game.events(None)),
        "scores": [seat.score for seat in game.state.seats],
        "reason": game.result and game.result.reason,
        "winner": game.result and game.result.winner,
    }


def public_modules():
    found = [module.name for module in pkgutil.walk_packages(nostra.__path__, "nostra.")]
    return [imported(name) for name in ["nostra", *found] if "._" not in name]


def imported(name):
    """A module's names need none of its extras, so a missing one is stood in for."""
    with mock(missing_extras()):
        return importlib.import_module(name)


def missing_extras():
    return [name for name in EXTRAS if name not in sys.modules and not find_spec(name)]


def public_names():
    """Each name in full, with its module and its value. A class is followed by its methods."""
    for module in public_modules():
        for member in sorted(module.__all__):
            name, value = f"{module.__name__}.{member}", getattr(module, member)
            yield name, module, value
            for method in methods_of(value):
                yield f"{name}.{method}", module, getattr(value, method)


def methods_of(value):
    members = vars(value) if inspect.isclass(value) else {}
    kinds = property | classmethod | types.FunctionType
    return sorted(name for name in members if name[0] != "_" and isinstance(members[name], kinds))


def fields_of(value):
    fields = attrs.fields(value) if inspect.isclass(value) and attrs.has(value) else ()
    return [field.name for field in fields if field.name[0] != "_"]


def snapshot():
    lines = [f"{name}{shape_of(value)}" for name, _, value in public_names()]
    lines.append(f"actions: {' '.join(map(str, nostra.ACTIONS))}")
    return [*lines, *engine_methods(), *commands(), *language_keys()]


def shape_of(value):
    if isinstance(value, types.UnionType):
        return " = " + " | ".join(kind.__name__ for kind in typing.get_args(value))
    if isinstance(value, enum.EnumType):
        return ": " + " ".join(f"{member.name}={member.value}" for member in value)
    if inspect.isclass(value) and issubclass(value, Exception):
        return " is a " + ", ".join(base.__name__ for base in value.__bases__)
    if inspect.isclass(value) and has_private_storage(value):
        return "".join(f" .{field}" for field in fields_of(value))
    if inspect.isclass(value) or inspect.isroutine(value):
        return parameters_of(value)
    return ""


def has_private_storage(kind):
    return attrs.has(kind) and any(field.name[0] == "_" for field in attrs.fields(kind))


def parameters_of(function):
    parameters = inspect.signature(function).parameters.values()
    text = str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))
    return re.sub(r"<function (\w+) at \w+>", r"\1", text)


def engine_methods():
    for name, method in METHODS.items():
        gives = ", ".join(fields_of(method.result)) or "null"
        yield f"engine {name}{parameters_of(method.params)} gives {gives}"


def commands():
    (subcommands,) = (action for action in build_parser()._actions if action.dest == "command")
    for command, parser in subcommands.choices.items():
        flags = [flag for each in parser._actions for flag in each.option_strings or [each.dest]]
        yield f"command {command}: {' '.join(flags)}"


def language_keys():
    keys = sorted(key.rpartition(".")[::2] for key in _english())
    for section, group in groupby(keys, lambda key: key[0]):
        yield f"language [{section}]: {' '.join(name for _, name in group)}"
