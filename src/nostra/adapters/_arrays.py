"""The PettingZoo and Gymnasium environments share these helpers."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._encoding import NUMBERS, SIZE, fill
from .._values.checks import instance, one_of, shown
from .._values.errors import InvalidValueError
from .._values.views import View
from ..text import render

RENDER_MODES = ["ansi", "human"]


def observation_of(view: View) -> NDArray[np.float32]:
    row = np.zeros(SIZE, np.float32)
    memory: Any = row.data
    fill(memory, view)
    return row


def mask_of(view: View) -> NDArray[np.int8]:
    flags = bytearray(len(NUMBERS))
    for action in view.legal_actions:
        flags[NUMBERS[action]] = 1
    return np.frombuffer(flags, np.int8)


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and instance("render_mode", mode, str) not in RENDER_MODES:
        raise InvalidValueError(f"render_mode must be {one_of(RENDER_MODES)}, not {shown(mode)}")
    return mode


def rendered(view: View, mode: str | None) -> str | None:
    if mode == "ansi":
        return render(view)
    if mode == "human":
        print(render(view))
    else:
        warnings.warn("render() needs a render_mode", stacklevel=3)
    return None
