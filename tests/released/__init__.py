"""The public API as a list of facts. `api.txt` holds those that users may rely on."""

import ast
import enum
import importlib
import inspect
import pkgutil
import sys
import types
import typing
from importlib.util import find_spec
from pathlib import Path

import attrs
from sphinx.ext.autodoc.mock import mock

import nostra
from nostra._cli._arguments import build_parser
from nostra.engine._host import METHODS
from nostra.json import schema
from nostra.text._language import SHIPPED, _english

PINNED = Path(__file__).with_name("api.txt")
SAVED = PINNED.parent.parent / "saved_games"
EXTRAS = ["gymnasium", "numba", "open_spiel", "pettingzoo", "pyspiel"]
KINDS = {
    name: getattr(nostra, name)
    for name in ("View", "Event", "Action", "Move", "Rules", "Game", "OpenView", "Result")
}


def summary_of(game):
    return {
        "step": game.step,
        "round": game.state.round,
        "events": len(game.events(None)),
        "scores": [seat.score for seat in game.state.seats],
        "reason": game.result and game.result.reason,
        "winner": game.result and game.result.winner,
    }


def pinned_facts():
    return set(PINNED.read_text("utf-8").splitlines())


def lost_facts():
    current = current_facts()
    return sorted(fact for fact in pinned_facts() - current if not kept(fact, current))


def kept(fact, current):
    """A list of tokens or of format versions holds while all its values are still allowed."""
    subject, _, old = fact.partition(": ")
    if subject not in ("schema Move enum", "schema Game.version"):
        return False
    (new,) = (each.partition(": ")[2] for each in current if each.startswith(f"{subject}: "))
    return allowed(old) <= allowed(new)


def allowed(text):
    values = ast.literal_eval(text)
    return set(values if isinstance(values, list) else values.get("enum") or [values["const"]])


def current_facts():
    found = {f"ACTIONS[{number:02}] = {action}" for number, action in enumerate(nostra.ACTIONS)}
    modules = [module.name for module in pkgutil.walk_packages(nostra.__path__, "nostra.")]
    for name in ["nostra", *(name for name in modules if "._" not in name)]:
        module = imported(name)
        found.add(f"{name} is a module")
        for member in module.__all__:
            found.update(of_value(f"{name}.{member}", getattr(module, member)))
    for name, kind in KINDS.items():
        document = schema(kind)
        for title, part in {name: document, **document.pop("$defs", {})}.items():
            found.update(of_schema(f"schema {title}", part))
    found.update(of_commands())
    found.update(of_engine())
    found.update(f"language key {key}" for key in _english())
    return {fact for fact in found if "$schema" not in fact}


def imported(name):
    """A module's names need none of its extras, so a missing one is stood in for."""
    with mock(missing_extras()):
        return importlib.import_module(name)


def missing_extras():
    return [name for name in EXTRAS if name not in sys.modules and not find_spec(name)]


def of_value(name, value):
    yield f"{name} exists"
    if isinstance(value, types.UnionType):
        yield f"{name} = {' | '.join(sorted(kind.__name__ for kind in typing.get_args(value)))}"
    elif inspect.isfunction(value) or inspect.ismethod(value):
        yield from of_signature(name, value)
    elif inspect.isclass(value):
        yield from of_class(name, value)


def of_class(name, kind):
    bases = [base.__name__ for base in kind.__mro__[1:-1] if not base.__name__.startswith("_")]
    yield from (f"{name} is a {base}" for base in bases if base not in ("ReprEnum", "Secret"))
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
    for index, field in enumerate(vars(kind).get("__match_args__", ())):
        yield f"{name} matches {field} at {index}"
    if attrs.has(kind):
        yield from (f"{name}.{f.name} exists" for f in attrs.fields(kind) if f.name[0] != "_")
        if (
            kind in (nostra.Card, nostra.Rules)
            or issubclass(kind, nostra.Move)
            or name.endswith(("Bot", "Theme"))
        ):
            yield from of_signature(name, kind)  # Only the library constructs the others.
    if name == "nostra.batch.Batch":
        yield from of_signature(name, kind)
    for member, value in vars(kind).items():
        if member[0] != "_" and isinstance(value, property | classmethod | types.FunctionType):
            yield from of_value(f"{name}.{member}", getattr(kind, member))


def of_signature(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    required = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
    yield f"{name} requires ({', '.join(required)})"
    for index, parameter in enumerate(parameters):
        yield f"{name} takes {parameter.name}"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} at {index}, {parameter.kind.description}"
        if parameter.default is not parameter.empty:
            default = getattr(parameter.default, "__name__", repr(parameter.default))
            yield f"{name} takes {parameter.name}, by default {default}"


def of_schema(name, part):
    for key, value in part.items():
        if key == "properties":
            yield from (f"{name}.{field}: {shape}" for field, shape in value.items())
        elif key == "required":
            yield from (f"{name} requires {field}" for field in value)
        elif key not in ("title", "description"):
            yield f"{name} {key}: {value}"


def of_engine():
    for name, method in METHODS.items():
        yield from of_signature(f"engine: {name}", method.params)
        results = attrs.fields(method.result) if method.result else ()
        yield from (f"engine: {name} gives {field.name}" for field in results)


def of_commands():
    (commands,) = (action for action in build_parser()._actions if action.dest == "command")
    for command, parser in {"": build_parser(), **commands.choices}.items():
        for action in parser._actions:
            for flag in action.option_strings or [action.dest]:
                words = " ".join(["command: nostra", *command.split(), flag])
                yield words
                choices = filter(action.type, SHIPPED) if flag == "--language" else action.choices
                yield from (f"{words} {choice}" for choice in choices or ())
