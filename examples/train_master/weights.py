"""This module reads and writes the file of weights. `nostra.bots._master.network` describes its
format."""

import json
from pathlib import Path

import numpy as np

from nostra.bots._master import network

from .learning import Networks

SHIPPED = Path(network.__file__).with_name("master.weights")


def read(data: bytes) -> Networks:
    networks = {}
    for name, layers in network.read_layers(data).items():
        arrays = [np.array(layer, np.float32) for layer in layers]
        networks[name] = [(rows[:-1], rows[-1]) for rows in arrays]
    return networks


def write(networks: Networks, path: Path) -> None:
    sizes, body = {}, b""
    for name, layers in networks.items():
        first_weights, _ = layers[0]
        sizes[name] = [len(first_weights), *(len(biases) for _, biases in layers)]
        for weights, biases in layers:
            body += np.vstack([weights, biases]).astype("<f2").tobytes()
    path.write_bytes(f"{json.dumps(sizes)}\n".encode() + body)
