"""Makes a lesson's random draws repeatable, so that a worksheet and its key ask the same."""

import random
import secrets
from collections.abc import Callable


def seed_generators(seed: str) -> Callable[[], bool]:
    """Gives a function that tells whether anything has been drawn since."""
    random.seed(seed)
    # NumPy seeds each generator that was given no seed from here.
    for_numpy = random.Random(f"NumPy {seed}")
    secrets.randbits = lambda k: for_numpy.getrandbits(k)
    at_first = random.getstate(), for_numpy.getstate()
    return lambda: (random.getstate(), for_numpy.getstate()) != at_first
