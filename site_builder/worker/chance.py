"""Makes unseeded draws repeatable, and the same in both Pythons. `secrets` stays random."""

import sys
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Any

from site_builder.live._view import more_dice
from site_builder.worker.patches import after_import, around_imports, overhear

_seed = ""
_made = 0
"""How many generators have been given a seed since."""
_has_a_module_drawn = False


def _next_seed(_bits: int = 128) -> int:
    global _made
    _made += 1
    return int(sys.modules["random"].Random(f"{_seed} {_made}").getrandbits(128))


def _seed_random(random: Any) -> None:
    random.seed(_seed)


def _seed_numpy(numpy_random: Any) -> None:
    numpy_random.seed(sys.modules["random"].Random(f"NumPy {_seed}").getrandbits(32))


def _with_a_seed(generator: object, a: object = None, *rest: object, **named: object) -> Any:
    # Whether a library needs a temporary file must not change what a lesson draws.
    maker = sys._getframe(2).f_back
    if a is None and not (
        rest or named or (maker and maker.f_globals.get("__name__") == "tempfile")
    ):
        return generator, _next_seed()
    return None


def _adopt_random(random: Any) -> None:
    overhear(random.Random, "seed", _with_a_seed)
    _seed_random(random)


def _adopt_numpy(numpy_random: Any) -> None:
    numpy_random.bit_generator.randbits = _next_seed  # It seeds those that were given no seed.
    _seed_numpy(numpy_random)


def seed_generators(seed: str) -> None:
    global _seed, _made
    is_first, _seed, _made = not _seed, seed, 0
    if is_first:
        after_import("random", _adopt_random)
        after_import("numpy.random", _adopt_numpy)
        return
    for name, seed_module in (("random", _seed_random), ("numpy.random", _seed_numpy)):
        if name in sys.modules:
            seed_module(sys.modules[name])


class _Unseeded:
    """What a generator that is made without a seed will get, with the methods of `random`."""

    def seed(self, seed: object) -> None:
        seed_generators(f"Run {seed}")

    def getstate(self) -> tuple[str, int]:
        return _seed, _made

    def setstate(self, state: tuple[str, int]) -> None:
        global _seed, _made
        _seed, _made = state[0] or _seed, state[1]


more_dice.append(_Unseeded())


def has_drawn() -> bool:
    """Since the generators were seeded."""
    random = sys.modules.get("random")
    has_moved = random and random.getstate() != random.Random(_seed).getstate()
    return bool(_has_a_module_drawn or _made or has_moved or "numpy.random" in sys.modules)


@contextmanager
def drawing_by(seed: str) -> Iterator[None]:
    """For a figure or a value, whose draws must not depend on what was drawn before or after."""
    global _made
    before, made = _seed or seed, _made
    random, numpy_random = map(sys.modules.get, ("random", "numpy.random"))
    states = random and random.getstate(), numpy_random and numpy_random.get_state(legacy=False)
    seed_generators(seed)
    try:
        yield
    finally:
        seed_generators(before)
        _made = made
        if random:
            random.setstate(states[0])
        if numpy_random:
            numpy_random.set_state(states[1])


def seed_imports(seed: int, packages: Container[str]) -> None:
    """Each of their modules draws the same, whatever has been imported or drawn before it."""

    @contextmanager
    def apart(module: Any) -> Iterator[None]:
        global _has_a_module_drawn
        with drawing_by(f"{seed} {module.__name__!a}"):
            yield
            _has_a_module_drawn = has_drawn()

    around_imports(lambda name: name.partition(".")[0] in packages, apart)
