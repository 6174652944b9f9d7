"""Goes into the browser's NumPy, whose indices and counts have 32 bits where the builder's have 64.

`np.nonzero(sieve)[0] ** 2` would overflow, so such results are widened on their way to an author's
code. A compiled package, such as pandas, gets them as they are: its own C expects that size.
"""

import gc
import sys
from collections.abc import Callable
from functools import cache, wraps
from operator import attrgetter
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

Function = Callable[..., Any]


@cache
def _is_compiled(package: str) -> bool:
    folders = getattr(sys.modules.get(package), "__path__", ())
    return any(any(Path(folder).rglob("*.so")) for folder in folders)


def _is_for_an_author() -> bool:
    frame: FrameType | None = sys._getframe()
    while frame:
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package != "numpy":
            return not _is_compiled(package)
        frame = frame.f_back
    return True


def _wide(result: Any) -> Any:
    if isinstance(result, tuple):
        return tuple(map(_wide, result))
    is_narrow = isinstance(result, np.ndarray | np.generic) and result.dtype == np.intp
    return result.astype(np.int64) if is_narrow else result


def _narrow(given: Any) -> Any:
    is_wide = isinstance(given, np.ndarray) and given.dtype == np.int64
    return given.astype(np.intp, casting="same_value") if is_wide else given


def _widened(function: Function, /, *arguments: Any, **options: Any) -> Any:
    return _wide(function(*arguments, **options))


def _where(function: Function, /, *arguments: Any) -> Any:
    return _wide(function(*arguments)) if len(arguments) == 1 else function(*arguments)


def _unique(function: Function, /, *arguments: Any, **options: Any) -> Any:
    values, *indices = function(*arguments, **options)
    return values, *map(_wide, indices)


def _reduceat(
    function: Function, /, ufunc: Any, array: Any, indices: Any, *rest: Any, **options: Any
) -> Any:
    return function(ufunc, array, _narrow(indices), *rest, **options)


def _binomial(function: Function, /, state: Any, n: Any, *rest: Any, **options: Any) -> Any:
    return _wide(function(state, _narrow(n), *rest, **options))


def _picked(function: Function, /, state: Any, a: Any, *rest: Any, **options: Any) -> Any:
    picked = function(state, a, *rest, **options)
    return picked if np.ndim(a) else _wide(picked)


def _randint(
    function: Function,
    /,
    state: Any,
    low: Any,
    high: Any = None,
    size: Any = None,
    dtype: Any = int,
) -> Any:
    drawn = function(state, low, high, size, np.int64 if dtype is int else dtype)
    return int(drawn) if dtype is int and size is None and not drawn.ndim else drawn


CHANGES: dict[str, list[tuple[str, str, Function]]] = {
    "numpy": [
        ("ndarray", "argmax argmin argpartition argsort nonzero searchsorted", _widened),
        ("", "bincount busday_count count_nonzero histogram lexsort", _widened),
        ("", "ravel_multi_index unravel_index", _widened),
        ("", "where", _where),
        ("lib._arraysetops_impl", "_unique1d", _unique),
        ("linalg", "matrix_rank", _widened),
        ("ufunc", "reduceat", _reduceat),
    ],
    "numpy.ma": [("MaskedArray", "count", _widened)],
    "numpy.strings": [("", "count find index rfind rindex str_len", _widened)],
    "numpy.random": [
        ("RandomState", "geometric hypergeometric logseries multinomial", _widened),
        ("RandomState", "negative_binomial poisson random_integers zipf", _widened),
        ("RandomState", "binomial", _binomial),
        ("RandomState", "choice permutation", _picked),
        ("RandomState", "randint", _randint),
    ],
}
"""By package: a class or module in it, some of its functions, and what to call them through."""


def _through(change: Function, function: Function) -> Function:
    @wraps(function)
    def changed(*arguments: Any, **options: Any) -> Any:
        if _is_for_an_author():
            return change(function, *arguments, **options)
        return function(*arguments, **options)

    return changed


def widen(package: str) -> None:
    """Each of those packages calls this as its last line."""
    module = sys.modules[package]
    for path, names, change in CHANGES[package]:
        owner = attrgetter(path)(module) if path else module
        # A compiled class refuses `setattr`, but its dictionary does not.
        members = gc.get_referents(vars(owner))[0] if isinstance(owner, type) else vars(owner)
        members.update({name: _through(change, members[name]) for name in names.split()})
        sys._clear_internal_caches()  # type: ignore[attr-defined]
        if path == "RandomState":  # The package's functions are one generator's methods.
            vars(module).update(
                {name: getattr(module.mtrand._rand, name) for name in names.split()}
            )
