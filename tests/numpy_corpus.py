"""NumPy's integer arithmetic, for either Python to work out. It imports nothing of the project."""

import warnings

import numpy as np

EVERYDAY = """
np.arange(100000).sum()
(np.arange(2000) ** 2).sum()
np.prod(np.arange(1, 14))
np.arange(10) ** 10
2 ** np.arange(60)
1 << np.arange(40)
np.array([100000, -1]) * 100000
np.array([[1, 1], [1, 0]]) @ np.array([2**30, 2**30])
np.linalg.matrix_power([[1, 1], [1, 0]], 80)
np.dot([70000, 70000], [70000, 70000])
np.convolve([70000, 1], [70000, 1])
np.polyval([1, 0, 0], 100000)
np.einsum("i,i", np.arange(3000), np.arange(3000))
np.cumprod(range(1, 21))
np.cumsum([2**30] * 4)
np.full(3, 2**30).sum()
np.ones(3, int) * 10**12
np.zeros(3, dtype="int") + 10**12
np.ones(3, np.int_) * 10**12
np.ones(3, np.uint) * 10**12
np.eye(2, dtype=int) * 10**12
np.linspace(0, 1e10, 3).astype(int)
np.round([1e10, 2.5]).astype(int)
np.fromiter(range(3), int) * 10**12
np.fromfunction(lambda i, j: (i + j) * 10**12, (2, 2), dtype=int)
np.loadtxt(["5000000000 2"], dtype=int)
np.array(["5000000000"]).astype(int)
np.indices((2, 2)) * 10**12
np.mgrid[0:2, 0:2] * 10**12
np.r_[1, 2:4] * 10**12
np.arange(np.int8(3))
(np.arange(70000) > 0).sum() ** 2
(np.arange(70000) > 0).cumsum() ** 2
(np.arange(3) > 0) * 100000 * 100000
np.where(np.arange(3) > 0, 100000, 0) ** 2
np.select([np.arange(3) > 0], [100000]) ** 2
np.full(10**5, 255, np.uint8).sum() ** 2
np.full(3, 2**30, np.int32).sum()
np.full(3, 2**31, np.uint32).cumsum()
np.full(9, 100, np.int8).prod()
np.power(10, 12)
np.multiply(100000, 100000)
np.square(70000)
np.abs(-70000) ** 2
np.lcm(100003, 100019)
np.maximum(70000, 1) ** 2
np.left_shift(1, 40)
np.lcm.reduce(range(1, 40))
np.multiply.outer([100000], [100000])
np.add.reduceat(np.arange(100000), np.array([0, 10]))
np.result_type(1, True), np.iinfo(int).max, np.arange(3).nbytes
np.array([2**63]), np.array([10**30]), np.ones(2) / 10**30
np.array([2**31 - 1], np.int32) + 1, np.array([200], np.uint8) + 100
np.array([2**31 - 1], "int32").cumsum(dtype=np.int32) + 1
np.arange(3, dtype=np.float32) * 2
np.arange(30) ** 30
np.nonzero(np.arange(70000) > 69997)[0] ** 2
np.where(np.arange(70000) > 69997)[0] ** 2
np.flatnonzero(np.arange(70000) > 69997) ** 2
np.arange(70000).argmax() ** 2
np.arange(70000).argsort()[-2:] ** 2
np.count_nonzero(np.arange(70000)) ** 2
np.bincount(np.zeros(70000, int)) ** 2
np.histogram(np.zeros(70000), 2)[0] ** 2
np.unique(np.zeros(70000), return_counts=True)[1] ** 2
np.unique(np.array([2, 1, 1], np.int32), return_index=True, return_inverse=True)
np.unique(np.array([2, 1, 1], np.int32))
np.where([True, False], np.ones(2, np.int32), 0)
np.intersect1d([1, 2], [2, 3], return_indices=True)
np.searchsorted([3, 1, 2], 2, sorter=np.argsort([3, 1, 2]))
np.unravel_index(np.eye(3).argmax(), (3, 3))
np.ravel_multi_index(np.indices((2, 2)), (2, 2))
np.arange(5)[np.array([4, 0])], np.arange(5).flat[np.array([4, 0])]
np.take_along_axis(np.eye(2), np.eye(2).argsort(1), 1)
np.repeat(np.arange(3), np.arange(3)), np.zeros(np.array([1, 2]))
np.char.count(['aa'], 'a'), np.unique([[1, 2], [1, 2]], axis=0, return_inverse=True)
np.histogram([1, 2], np.array([0, 3], np.int32))[0], np.digitize([1], [0, 2])
np.strings.str_len(["a" * 70000]) ** 2
np.random.default_rng(0).integers(0, 10**5, 3) ** 2
np.random.default_rng(0).choice(10**5, 3, replace=False) ** 2
np.random.default_rng(0).choice(3, 5, p=[0.2, 0.3, 0.5])
np.random.default_rng(0).permutation(5)
np.random.default_rng(0).binomial(np.array([10, 20]), 0.5)
np.random.randint(0, 10**5, 3) ** 2
np.random.randint(0, 10**12, 3)
np.random.randint(0, 9, 3, dtype=np.int32)
np.random.randint(9), np.random.randint([5, 9]), np.random.randint(9, size=2, dtype=int)
np.random.choice(10**5, 3) ** 2
np.random.choice(a=5, size=3, replace=False), np.random.choice(['a', 'b'], p=[0.5, 0.5])
np.random.choice(np.arange(5, dtype=np.int32), 3)
np.random.poisson(10**5, 3) ** 2
np.random.binomial(np.array([10, 20]), 0.5)
np.random.hypergeometric(np.array([10, 20]), 5, 5)
np.random.multinomial(20, [0.5, 0.5])
np.random.RandomState(1).randint(10**5, size=3) ** 2
np.random.RandomState(1).permutation(5)
""".strip().splitlines()

# What reads or writes files, changes a setting, or gives whatever was in memory.
_UNSAFE = ("save", "load", "from", "genfrom", "set", "empty", "test", "show", "info", "memmap")
_UNSAFE += ("dump", "tofile", "ndarray", "recarray", "seed", "masked_all", "resize", "get_")
_PLATFORMS_OWN = ("intp", "uintp", "long", "ulong")
_UNDEFINED = ("reciprocal", "mvoid")
_ARGUMENTS = """
3,
3, 2
v,
v > 1,
v / 2,
m,
v, 1
v, v
v / 2, v
m, 1
m, m
v, v, v
v, 1, 1
v, 0.5
3, 0.5, 2
v.astype(str),
v.astype(str), "1"
""".strip().splitlines()


def whole_numbers(result):
    """Floats may differ in their last bit, and are left out."""
    if isinstance(result, tuple | list):
        return [one for one in map(whole_numbers, result) if one]
    if isinstance(result, np.ndarray | np.generic) and result.dtype.kind in "iu":
        return [result.dtype.name, result.tolist()]
    return []


def every_call():
    """Each public function and method, with each of a few lists of arguments."""
    owners = "np np.linalg np.ma np.strings np.random np.random.default_rng(0) np.ndarray np.add"
    for owner in owners.split():
        for name in dir(eval(owner)):
            is_left_out = name.startswith(("_", *_UNSAFE)) or name in _PLATFORMS_OWN + _UNDEFINED
            if not is_left_out and callable(getattr(eval(owner), name)):
                yield from (f"{owner}.{name}({arguments})" for arguments in _ARGUMENTS)


def results(expressions, show):
    found = {}
    for expression in expressions:
        np.random.seed(0)
        names = {"np": np, "v": np.array([0, 1, 2, 2]), "m": np.array([[1, 0], [1, 1]])}
        try:
            with warnings.catch_warnings(action="ignore"):
                found[expression] = {"gives": show(eval(expression, names))}
        except Exception as error:
            found[expression] = {"raises": f"{type(error).__name__}: {error}"}
    return found
