"""How we step into a call or an import, of Python's own or of a library's."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import wraps
from typing import Any, NamedTuple


def overhear(owner: object, name: str, hear: Callable[..., Any]) -> None:
    """`hear` gets each call's arguments first, and may give other positional ones to use."""
    function = getattr(owner, name)

    @wraps(function)
    def overheard(*arguments: Any, **options: Any) -> Any:
        return function(*(hear(*arguments, **options) or arguments), **options)

    setattr(owner, name, overheard)


Around = Callable[[Any], AbstractContextManager[None]]
"""Is given a module whose code is about to run."""


class _Loader:
    """Stands in for a module's loader, until that has run."""

    def __init__(self, loader: Any, around: Around) -> None:
        self._loader, self._around = loader, around

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        with self._around(module):
            self._loader.exec_module(module)


class _Finder(NamedTuple):
    is_wanted: Callable[[str], bool]
    around: Around

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        if not self.is_wanted(name):
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec: Any = next(filter(None, (one.find_spec(name, path, target) for one in later)), None)
        if spec and spec.loader:
            spec.loader = _Loader(spec.loader, self.around)
        return spec


def around_imports(is_wanted: Callable[[str], bool], around: Around) -> None:
    sys.meta_path.insert(0, _Finder(is_wanted, around))


def after_import(name: str, then: Callable[[Any], None]) -> None:
    """Calls `then` with the module: now if it has been imported, and else when it is."""

    @contextmanager
    def afterwards(module: Any) -> Iterator[None]:
        yield
        then(module)

    if name in sys.modules:
        then(sys.modules[name])
    else:
        around_imports(lambda one: one == name, afterwards)
