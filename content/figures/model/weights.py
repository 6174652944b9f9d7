"""Pythia-14M's numbers, as tools/pack_model.py packs them."""

import gzip
import json
from functools import cache
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

FILE = "data/pythia-14m.gz"

Array = NDArray[np.float64]


@cache
def weights() -> dict[str, NDArray[Any]]:
    """The parameters by name. In 64 bits, so that every computer rounds to the same digits."""
    arrays = {}
    with gzip.open(FILE) as file:
        for name, (kind, shape) in json.loads(file.readline())["arrays"].items():
            data = file.read(prod(shape) * np.dtype(kind).itemsize)
            array = np.frombuffer(data, kind).reshape(shape)
            arrays[name] = array if array.dtype == np.int8 else array.astype(np.float64)
    return arrays


def rows(table: str, ids: list[int] | slice) -> Array:
    """A table is stored as one byte for each number, with the scales that undo the rounding."""
    stored = weights()
    found: Array = stored[f"{table}.bytes"][ids] * stored[f"{table}.by_row"][ids]
    found *= stored[f"{table}.by_column"]
    found += stored[f"{table}.centre"]
    return found


@cache
def output_table() -> Array:
    return rows("embed_out", slice(None))
