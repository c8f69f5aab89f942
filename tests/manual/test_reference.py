"""Every public name is documented, and the examples in docstrings run."""

import doctest
import enum
import inspect
import re
from random import Random

import pytest
from sphinx.pycode import ModuleAnalyzer

import nostra

from ..released import public_names

NAMES = {name: (module, value) for name, module, value in public_names()}
FUNCTIONS = [name for name, (_, value) in NAMES.items() if inspect.isroutine(value)]
ENUMS = [name for name, (_, value) in NAMES.items() if isinstance(value, enum.EnumType)]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_says_what_it_takes_gives_and_raises_and_its_example_runs(name):
    module, function = NAMES[name]
    text, signature = inspect.getdoc(function), inspect.signature(function)
    assert re.findall(r":param (\w+):", text) == [p for p in signature.parameters if p != "self"]
    assert ":return:" in text
    raised = set(
        re.findall(
            r"raise (IllegalMoveError|ParseError|InvalidValueError)", inspect.getsource(function)
        )
    )
    assert raised <= set(re.findall(r":raises (\w+):", text))
    if module.__name__ == "nostra.batch":
        pytest.importorskip("numba")
    names = vars(nostra) | vars(module)
    example = doctest.DocTestParser().get_doctest(text, names | {"Random": Random}, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


def test_the_error_for_an_illegal_move_names_every_reason_and_its_example_runs():
    text = inspect.getdoc(nostra.IllegalMoveError)
    assert re.findall(r"~Reason\.(\w+)", text) == [reason.name for reason in nostra.Reason]
    example = doctest.DocTestParser().get_doctest(text, dict(vars(nostra)), "error", None, 0)
    assert doctest.DocTestRunner().run(example) == (0, 2)


@pytest.mark.parametrize("name", ENUMS)
def test_an_enum_says_what_each_member_means(name):
    _, kind = NAMES[name]
    described = ModuleAnalyzer.for_module(kind.__module__).find_attr_docs()
    assert [member for member in kind if (kind.__name__, member.name) not in described] == []
