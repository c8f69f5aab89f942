"""Every public name is documented, and the examples in docstrings run."""

import doctest
import enum
import inspect
import re
from functools import reduce
from random import Random

import pytest
from sphinx.pycode import ModuleAnalyzer

import nostra

from ..released import imported, pinned_facts


def module_of(name):
    return max((module for module in MODULES if name.startswith(f"{module}.")), key=len)


def found(name):
    parts = name.removeprefix(f"{module_of(name)}.").split(".")
    return reduce(lambda owner, part: getattr(owner, part, None), parts, imported(module_of(name)))


MODULES = [fact.split()[0] for fact in pinned_facts() if fact.endswith(" is a module")]
NAMES = sorted(fact.split()[0] for fact in pinned_facts() if fact.endswith(" exists"))
FUNCTIONS = [name for name in NAMES if inspect.isroutine(found(name))]
ENUMS = [name for name in NAMES if isinstance(found(name), enum.EnumType)]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_says_what_it_takes_gives_and_raises_and_its_example_runs(name):
    function = found(name)
    text, signature = inspect.getdoc(function), inspect.signature(function)
    assert re.findall(r":param (\w+):", text) == [p for p in signature.parameters if p != "self"]
    assert ":return:" in text
    raised = set(
        re.findall(
            r"raise (IllegalMoveError|ParseError|InvalidValueError)", inspect.getsource(function)
        )
    )
    assert raised <= set(re.findall(r":raises (\w+):", text))
    if module_of(name) == "nostra.batch":
        pytest.importorskip("numba")
    names = vars(nostra) | vars(imported(module_of(name)))
    example = doctest.DocTestParser().get_doctest(text, names | {"Random": Random}, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


@pytest.mark.parametrize("name", ENUMS)
def test_an_enum_says_what_each_member_means(name):
    kind = found(name)
    described = ModuleAnalyzer.for_module(kind.__module__).find_attr_docs()
    assert [member for member in kind if (kind.__name__, member.name) not in described] == []
