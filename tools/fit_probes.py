"""Make content/data/gpt2-probes.gz from GPT-2's published weights, a download of 550 MB.

Run it as `python -m tools.fit_probes`. A probe is a weighted sum of a row's numbers, fitted by
least squares to one fact about the token's spelling. The tokens fall into five groups, and each
group is read by probes that were fitted to the other four. Tokens that begin with the same four
letters share a group, so a probe has met neither the word nor most of its other forms.

The file is one line of JSON, and then six planes with a byte for each id: the first letter (1 is
a, and 0 a token that is not all letters), the count of r's in tenths, and a bit for each letter.
"""

import gzip
import json
import re
from string import ascii_lowercase
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

import bpe
from tools.excerpt_embeddings import REPOSITORY, ROOT, SHA256, TENSOR, read_table

PACKED = ROOT / "content/data/gpt2-probes.gz"
GROUPS = 5
SHARED_LETTERS = 4

Array = NDArray[Any]


def spellings() -> dict[int, str]:
    return {
        id: token.decode().strip().lower()
        for id, token in bpe.load("gpt2").vocabulary.items()
        if re.fullmatch(rb" ?[A-Za-z]+", token)
    }


def group_of(word: str) -> int:
    return crc32(word[:SHARED_LETTERS].encode()) % GROUPS


def held_out_readings(rows: Array, facts: Array, groups: Array) -> Array:
    """Each row's facts, as read by a ridge regression that was fitted to the other groups."""
    rows = np.column_stack([rows, np.ones(len(rows))])
    squares, products = rows.T @ rows + np.eye(rows.shape[1]), rows.T @ facts
    readings = np.zeros(facts.shape)
    for group in np.unique(groups):
        own, its_facts = rows[groups == group], facts[groups == group]
        weights = np.linalg.solve(squares - own.T @ own, products - own.T @ its_facts)
        readings[groups == group] = own @ weights
    return readings


def packed(table: Array) -> bytes:
    ids, words = list(spellings()), list(spellings().values())
    counts = np.array([[word.count(letter) for letter in ascii_lowercase] for word in words])
    starts = np.array([[word[0] == letter for letter in ascii_lowercase] for word in words])
    facts = np.column_stack([starts, counts > 0, counts[:, ascii_lowercase.index("r")]])
    readings = held_out_readings(table[ids], facts, np.array([*map(group_of, words)]))
    first, has, count = np.split(readings, [26, 52], axis=1)
    planes = np.zeros((6, len(table)), np.uint8)
    planes[0, ids] = first.argmax(1) + 1
    planes[1, ids] = np.round(10 * count[:, 0]).clip(0)
    planes[2:, ids] = np.packbits(has > 0.5, axis=1, bitorder="little").T
    header = {
        "about": f"GPT-2 (124M) by OpenAI: what linear probes read from each row of {TENSOR}",
        "source": f"https://huggingface.co/{REPOSITORY}, model.safetensors",
        "sha256": SHA256,
        "licence": "MIT. Copyright (c) 2019 OpenAI",
    }
    return json.dumps(header).encode() + b"\n" + planes.tobytes()


if __name__ == "__main__":
    PACKED.write_bytes(gzip.compress(packed(np.array(read_table(), np.float64)), mtime=0))
