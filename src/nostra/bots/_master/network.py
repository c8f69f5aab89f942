"""This module runs the master's three neural networks in plain Python.

The file `master.weights` starts with a line of JSON that gives each network's layer sizes. The
parameters follow as little-endian 16-bit floats. Each layer is stored as one row of weights for
each input, followed by one row of biases.

For speed, each row of weights is converted to fixed point and packed into one big integer, with a
64-bit field for each output unit. A single multiplication then multiplies an input by all its
weights. Integer sums are also exact, so they are the same on every machine.
"""

import json
import struct
from functools import cache
from importlib.resources import files
from itertools import islice, pairwise
from math import exp, tanh
from operator import mul
from typing import TypeAlias

from ..._encoding import count_unseen, encode
from ..._values.views import View
from .features import FEATURES, write_features
from .results import as_a_guess

# A layer has a row of weights for each input, and a last row for the biases.
Layer: TypeAlias = list[tuple[float, ...]]

# Training leaves even bad actions with a small probability. During play we subtract this from each
# probability, so an action below it is never picked.
RARE = 0.03

_ONE = 2**16  # We use fixed-point numbers, in which this integer stands for 1.
# We pack a layer's sums into one big integer, as unsigned 64-bit fields. This offset is added to
# each field, so that it can represent a negative sum.
_ZERO = 2**63


def chances_of_plays(view: View) -> list[float]:
    """Estimate the win probability of each legal action, for a viewer who is to lead or follow."""
    return list(map(_chance, _run("advice", view)[: len(view.legal_actions)]))


def weights_of_plays(view: View) -> list[float]:
    """Return a weight for each legal action, in proportion to how often the master plays it."""
    logits = _run("policy", view)[: len(view.legal_actions)]
    odds = [exp(logit - max(logits)) for logit in logits]
    return [max(each / sum(odds) - RARE, 0.0) for each in odds]


def chance_between_rounds(view: View) -> float:
    """Estimate the viewer's win probability after a round, before the next brothers are drawn."""
    (logit,) = _run("value", view)
    return _chance(logit)


def _chance(logit: float) -> float:
    return as_a_guess((1 + tanh(logit / 2)) / 2)


def _run(name: str, view: View) -> list[float]:
    return networks()[name].run(features_of(view))


def features_of(view: View) -> list[float]:
    features = [0.0] * FEATURES
    write_features(encode(view), count_unseen(view), features)
    return features


class Network:
    """This is a fully connected network, with a ReLU after each hidden layer."""

    def __init__(self, layers: list[Layer]) -> None:
        self.layers = [_PackedLayer(layer) for layer in layers]

    def run(self, inputs: list[float]) -> list[float]:
        *hidden, last = self.layers
        numbers = [round(number * _ONE) for number in inputs]
        for layer in hidden:
            numbers = [(n - _ZERO) // _ONE if n > _ZERO else 0 for n in layer.sums(numbers)]
        return [(digit - _ZERO) / _ONE**2 for digit in last.sums(numbers)]


class _PackedLayer:
    def __init__(self, layer: Layer) -> None:
        self.digits = struct.Struct(f"<{len(layer[0])}Q")
        zeros = self._pack((0.0,) * len(layer[0]))
        *self.weights, biases = (self._pack(row) - zeros for row in layer)
        self.start = zeros + biases * _ONE

    def _pack(self, row: tuple[float, ...]) -> int:
        digits = [_ZERO + round(number * _ONE) for number in row]
        return int.from_bytes(self.digits.pack(*digits), "little")

    def sums(self, inputs: list[int]) -> tuple[int, ...]:
        total: int = sum(map(mul, self.weights, inputs), self.start)
        return self.digits.unpack(total.to_bytes(self.digits.size, "little"))


@cache
def networks() -> dict[str, Network]:
    data = files(__package__).joinpath("master.weights").read_bytes()
    return {name: Network(layers) for name, layers in read_layers(data).items()}


def read_layers(data: bytes) -> dict[str, list[Layer]]:
    header, _, body = data.partition(b"\n")
    numbers = iter(struct.unpack(f"<{len(body) // 2}e", body))
    return {
        name: [
            [tuple(islice(numbers, units)) for _ in range(inputs + 1)]
            for inputs, units in pairwise(sizes)
        ]
        for name, sizes in json.loads(header).items()
    }
