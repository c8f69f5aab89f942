"""This module derives the engine's JSON-RPC protocol from the typed methods of `Host`.

To declare a JSON-RPC method, you only have to write a method of `Host`, such as this one::

    def review(self, game: int) -> Annotated[tuple[Remark, ...], OneKey("Review", "remarks")]:

From this signature we generate the class `ReviewParams`, into which a request's parameters are
read. The method's docstring describes that class in the schema and in the manual. The return value
is sent as a JSON object of the type `Review`, whose only key is `remarks`. If a result needs
several keys, the method returns an instance of an ordinary class instead.

A positional-only parameter stands for a group of parameters that several methods share. Its type is
a class, and a request passes that class's fields beside the method's own parameters.
"""

from collections.abc import Callable
from functools import cache
from inspect import Parameter, signature
from typing import Annotated, Any, get_args, get_origin

from attrs import NOTHING, field, frozen, make_class

from .._json.reading import read
from .._json.writing import write


@frozen
class OneKey:
    """This annotation says that a result is sent as an object with one key. `title` names that
    object's type in the schema."""

    title: str
    key: str


class Method:
    """This class wraps one method of `Host`, so that it can be called with JSON and returns
    JSON."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function
        declared = signature(function)
        _, *parameters = declared.parameters.values()
        self._groups = [each for each in parameters if each.kind is Parameter.POSITIONAL_ONLY]
        self._own = [each for each in parameters if each not in self._groups]
        self.params = make_class(
            f"{function.__name__.title().replace('_', '')}Params",
            {each.name: _field_for(each) for each in self._own},
            bases=tuple(each.annotation for each in self._groups) or (object,),
            class_body={"__doc__": function.__doc__},
            frozen=True,
        )
        returns = declared.return_annotation
        self._has_one_key = get_origin(returns) is Annotated
        self.result = _class_with_one_key(*get_args(returns)) if self._has_one_key else returns

    def call(self, host: object, params: object) -> Any:
        given = read(params, self.params)
        # Each positional-only parameter of the method takes a group of shared parameters, as an
        # instance of that group's class. `self.params` inherits from all those classes, so we can
        # pass `given` for every group.
        groups = [given for _ in self._groups]
        own = {each.name: getattr(given, each.name) for each in self._own}
        value = self._function(host, *groups, **own)
        if self.result is None:
            return None
        return write(self.result(value) if self._has_one_key else value, self.result)


def methods_of(host: type) -> dict[str, Method]:
    return {name: Method(each) for name, each in vars(host).items() if not name.startswith("_")}


def _field_for(parameter: Parameter) -> Any:
    default = NOTHING if parameter.default is Parameter.empty else parameter.default
    return field(type=parameter.annotation, default=default)


@cache
def _class_with_one_key(kind: Any, shape: OneKey) -> type:
    return make_class(shape.title, {shape.key: field(type=kind)}, frozen=True)
