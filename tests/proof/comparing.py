"""This module compares a value that the code produced with the value that the proof expects. The
parameter `right` is always the expected value.

The values may contain Z3 terms, so a comparison cannot give True or False at once. Instead it
records *duties* (proof obligations), which are formulas that Z3 must prove later. The types must
match too, so `0` is not accepted in place of `Player.A`.
"""

from contextlib import suppress
from random import Random

import attrs

from .proxies import Perhaps, Proxy, equal
from .worlds import HIDDEN, Later, kind_of


def compare(world, name, value, right):
    """Record the proof obligations which together say that `value` equals the expected value,
    `right`."""
    if value is right:
        return
    kind = kind_of(right)
    if isinstance(right, Proxy):
        claim = right.equals(value)
    elif isinstance(value, Proxy):
        claim = value.equals(right)
    elif isinstance(right, Random):
        claim = isinstance(value, Random)
        compare(world, name, getattr(value, "random", None), right.random)
    elif kind_of(value) is not kind:
        claim = False
    elif kind in (tuple, list):
        claim = _compare_items(world, name, value, right)
    elif attrs.has(kind):
        claim = _compare_fields(world, name, value, right)
    elif isinstance(right, Exception):
        claim = vars(value) == vars(right)
        if claim and right.args:
            compare(world, f"{name}'s words", value.args, right.args)
    else:
        claim = value == right
    world.require(name, claim, (value, right))


def _compare_items(world, name, values, rights):
    """Compare two lists item by item.

    An item may be a conditional event (a `Perhaps`), which is present only if its condition is
    true. We normally split the path on that condition. If the same conditional event is in both
    lists, we compare its two occurrences directly instead.
    """
    keys, right_keys = ({x.key for x in items if type(x) is Perhaps} for items in (values, rights))
    shared = keys & right_keys

    def is_open(item):
        return type(item) is Perhaps and item.key not in shared

    def told(items):
        return [item for item in items if not is_open(item) or world.truth(item.event.when)]

    def spelled_out(item):
        return world.event(item.event, item.viewer) if is_open(item) else item

    values, rights = told(values), told(rights)
    if len(values) != len(rights):
        return False
    for index, (value, right) in enumerate(zip(values, rights, strict=True)):
        compare(world, f"{name}[{index}]", spelled_out(value), spelled_out(right))
    return True


def _compare_fields(world, name, record, right_record):
    for field in attrs.fields_dict(kind_of(record)):
        value, right = held(world, record, field), held(world, right_record, field)
        label = f"{name}.{field}"
        if right is HIDDEN:
            continue
        if value is HIDDEN:
            world.require(f"a value in {label}", False)
        elif type(value) is type(right) is Later and value.make == right.make:
            world.require(f"the right {label}", equal(value.term, right.term))
        else:
            compare(world, label, *(x.value() if type(x) is Later else x for x in (value, right)))
    return True


def held(world, record, field):
    """Return a record's field without triggering its lazy evaluation.

    For a lazy field that has not been read yet, return its `Later` placeholder. For a field that
    the proof has omitted, because the code under proof must not use it, return `HIDDEN`.
    """
    with suppress(AttributeError):
        return object.__getattribute__(record, field)
    _, later = world.later.get(id(record), (record, {}))
    return later.get(field, HIDDEN)
