"""The master's two networks, in plain Python.

`master.weights` is a line of JSON that gives each network's sizes, followed by all numbers as
little-endian 16-bit floats: layer by layer, and for each unit its weights and then its bias.
"""

import json
import struct
from functools import cache
from importlib.resources import files
from itertools import islice, pairwise
from operator import itemgetter, mul
from typing import TypeAlias

Network: TypeAlias = list[list[tuple[float, ...]]]

# Training keeps every choice a little alive. In play, this much is taken off each probability.
RARE = 0.03


@cache
def networks() -> dict[str, Network]:
    return read_networks(files(__package__).joinpath("master.weights").read_bytes())


def read_networks(data: bytes) -> dict[str, Network]:
    header, _, body = data.partition(b"\n")
    numbers = iter(struct.unpack(f"<{len(body) // 2}e", body))
    return {
        name: [
            [tuple(islice(numbers, inputs + 1)) for _ in range(units)]
            for inputs, units in pairwise(sizes)
        ]
        for name, sizes in json.loads(header).items()
    }


def run(network: Network, inputs: list[float]) -> list[float]:
    *hidden, last = network
    for layer in hidden:
        inputs = [output if output > 0 else 0.0 for output in _through(layer, inputs)]
    return _through(last, inputs)


def _through(layer: list[tuple[float, ...]], inputs: list[float]) -> list[float]:
    given = [*inputs, 1.0]  # For the bias.
    # Most inputs are 0, and are skipped. The first never is, since one index would give no tuple.
    active = itemgetter(0, *[index for index in range(1, len(given)) if given[index]])
    values = active(given)
    return [sum(map(mul, active(unit), values)) for unit in layer]
