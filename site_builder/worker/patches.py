"""The only ways in which we change Python's own functions, and those of libraries."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib.machinery import ModuleSpec
from typing import Any


def overhear(owner: object, name: str, hear: Callable[..., Any]) -> None:
    """`hear` gets each call's arguments first, and may give other positional ones to use."""
    function = getattr(owner, name)

    @wraps(function)
    def overheard(*arguments: Any, **options: Any) -> Any:
        return function(*(hear(*arguments, **options) or arguments), **options)

    setattr(owner, name, overheard)


class _AfterImport:
    """Stands in for the module's loader, until that has run."""

    def __init__(self, name: str, then: Callable[[Any], None]) -> None:
        self._name, self._then = name, then
        self._loader: Any = None

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: Any = None
    ) -> ModuleSpec | None:
        if name != self._name:
            return None
        others = (one for one in sys.meta_path if one is not self)
        spec = next(filter(None, (one.find_spec(name, path, target) for one in others)), None)
        if spec:
            self._loader, spec.loader = spec.loader, self  # type: ignore[assignment]
        return spec

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        self._then(module)


def after_import(name: str, then: Callable[[Any], None]) -> None:
    """Calls `then` with the module: now if it has been imported, and else when it is."""
    if name in sys.modules:
        then(sys.modules[name])
    else:
        sys.meta_path.insert(0, _AfterImport(name, then))
