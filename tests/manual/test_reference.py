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


def found(name):
    module = max((m for m in MODULES if name.startswith(f"{m}.")), key=len)
    return reduce(
        lambda owner, part: getattr(owner, part, None),
        name[len(module) + 1 :].split("."),
        imported(module),
    )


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
    names = vars(nostra) | vars(
        imported(name.rpartition(".")[0]) if name.rpartition(".")[0] in MODULES else nostra
    )
    example = doctest.DocTestParser().get_doctest(text, names | {"Random": Random}, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


@pytest.mark.parametrize("name", ENUMS)
def test_an_enum_says_what_each_member_means(name):
    kind = found(name)
    described = ModuleAnalyzer.for_module(kind.__module__).find_attr_docs()
    assert [member for member in kind if (kind.__name__, member.name) not in described] == []
