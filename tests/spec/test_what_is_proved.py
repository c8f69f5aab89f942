"""The manual lists each public name as proved, tried or only tested, and that list is true."""

import fnmatch
import re
from enum import Enum

import nostra

from ..proof import parts
from ..released import public_modules, public_names
from ..support import ROOT


def listed_in_the_manual():
    """Return the names on each of the three lists, with `X.*`, `Move` and `Event` spelled out."""
    page = (ROOT / "docs/spec/index.md").read_text("utf-8")
    rows = re.findall(r"^\| (Proved|Tried|Only tested) \| (.*)", page, re.M)
    unions = {name: getattr(nostra, name).__args__ for name in ("Move", "Event")}
    spelled_out = {name: [kind.__name__ for kind in kinds] for name, kinds in unions.items()}
    return {
        title: [
            name
            for entry in re.findall("`(.*?)`", cell)
            for name in spelled_out.get(entry) or fnmatch.filter(CALLABLE, entry) or [entry]
        ]
        for title, cell in rows
    }


CALLABLE = [
    name.removeprefix("nostra.")
    for name, module, value in public_names()
    if module is nostra
    and (callable(value) or isinstance(value, property))
    and not (isinstance(value, type) and issubclass(value, Enum | Exception))
]


def test_everything_that_a_user_calls_is_on_exactly_one_list():
    listed = [name for names in listed_in_the_manual().values() for name in names]
    assert sorted(listed) == sorted(CALLABLE)
    page = (ROOT / "docs/spec/index.md").read_text("utf-8")
    others = re.findall(r"`(nostra\.\w+)`", page.partition("All the other modules")[2])
    modules = {".".join(module.__name__.split(".")[:2]) for module in public_modules()}
    assert sorted(others) == sorted(modules - {"nostra"})


def test_the_names_that_are_called_proved_are_those_with_a_contract():
    owners = {"read_state": "State", "read_game": "Game"}
    proved = set()
    # The rulebook has no public name, although it has its own function called `judge`.
    for job in (job for job in parts.JOBS if "_rulebook" not in job.contract.function.__module__):
        name = job.contract.function.__qualname__
        proved.add(f"{owners[name]}.{job.case[0]}" if name in owners else name)
    assert set(listed_in_the_manual()["Proved"]) == proved & set(CALLABLE)
