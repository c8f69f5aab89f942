"""Importing this module builds the formulas that most tasks of the proof need.

Each task runs in a new process. Those processes are forked from one that has imported this module,
so they need not build the formulas again.
"""

from nostra._formulas import actions as do
from nostra._prover.obligations import S, holds_in, step_of

from . import parts  # noqa: F401 (Importing this builds the contracts.)
from .material import tickets_in
from .solving import roughly

tickets_in(S)
roughly(holds_in(S))
for action in do.ACTIONS:
    holds_in(step_of(action, S).after)
for action in do.follow, do.choose, do.contest:
    holds_in(step_of(do.verdict, step_of(action, S).after).after)
