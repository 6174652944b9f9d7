"""What figures ask of the model. It reads only the tokens that it has not just read."""

from collections import deque
from functools import lru_cache
from math import log2
from random import Random
from typing import NamedTuple

import numpy as np

from figures.model import transformer, weights
from figures.model.tokens import VOCABULARY, Ids
from figures.model.weights import Array

DATA = [weights.FILE, *VOCABULARY]
"""What a figure that uses the model passes to `@figure(data=)`."""
END = 0
"""<|endoftext|>. In training it stood between documents, so the model is given it first."""


class _Reading(NamedTuple):
    ids: Ids
    vectors: Array
    past: Array


_NOTHING = _Reading((), np.zeros((0, transformer.WIDTH)), transformer.NO_PAST)
_recent: deque[_Reading] = deque(maxlen=8)


def _shared_start(one: Ids, other: Ids) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _vectors(ids: Ids) -> Array:
    ids = (END, *ids)
    reading = max(_recent, key=lambda one: _shared_start(one.ids, ids), default=_NOTHING)
    known = _shared_start(reading.ids, ids)
    if known < len(ids):
        vectors, past, _ = transformer.forward(list(ids[known:]), reading.past[:, :known])
        reading = _Reading(ids, np.concatenate([reading.vectors[:known], vectors]), past)
        _recent.append(reading)
    return reading.vectors[: len(ids)]


@lru_cache(maxsize=32)
def _scores(ids: Ids) -> Array:
    return transformer.scores(_vectors(ids)[-1])


def chances(ids: Ids, temperature: float = 1) -> Array:
    """Each token's probability of coming next. At a temperature of 0, the likeliest is certain."""
    return transformer.softmax(_scores(ids) / max(temperature, 1e-9))


def chances_after(done: transformer.Pass) -> Array:
    """For a pass that was given rows or a mask of its own, and so cannot be looked up by ids."""
    return transformer.softmax(transformer.scores(done.vectors[-1]))


def moved(before: Array, after: Array) -> float:
    """The share of the chance that has gone to other tokens: the total variation distance."""
    return round(float(np.abs(after - before).sum()) / 2, 9)


def likeliest(shares: Array, count: int) -> list[int]:
    best = np.argpartition(shares, -count)[-count:].tolist()
    return sorted(best, key=lambda id: (-shares[id], id))


@lru_cache(maxsize=4096)
def _bits_of_last(ids: Ids) -> float:
    return -log2(chances(ids[:-1])[ids[-1]])


def surprises(ids: Ids) -> list[float]:
    """In bits, for each token in turn."""
    _vectors(ids)  # All at once is several times faster than one by one.
    return [_bits_of_last(ids[: end + 1]) for end in range(len(ids))]


def drawn(shares: Array, luck: float) -> int:
    """The id on which `luck`, from 0 up to 1, falls when the shares are laid end to end."""
    running = shares.cumsum()
    return int(running.searchsorted(luck * running[-1], side="right"))


@lru_cache(maxsize=1024)
def _next_id(ids: Ids, temperature: float, luck: float) -> int:
    return drawn(chances(ids, temperature), luck)


def continued(ids: Ids, count: int, temperature: float = 0, seed: int = 0) -> Ids:
    """The tokens that the model writes next, up to `count` or the end of the document."""
    random = Random(seed)
    written: Ids = ()
    while len(written) < count and END not in written:
        written += (_next_id(ids + written, temperature, random.random()),)
    return written
