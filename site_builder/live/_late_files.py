"""In the browser: files that are fetched only when some code first wants them."""

import os
import sys
import zipimport
from collections.abc import Iterable, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path

SITE = "/site/"
STDLIB_REST = ".stdlib-rest.zip"

_absent: set[str] = set()


class NotArrived(BaseException):
    """The page fetches `name` and calls again. `except Exception` must not stop this."""

    def __init__(self, name: str) -> None:
        self.name = name


def _watch_opens(event: str, arguments: tuple[object, ...]) -> None:
    if event == "open" and isinstance(arguments[0], str | os.PathLike):
        # Not `resolve`, which asks the file system about each folder, at every import.
        name = os.path.abspath(arguments[0]).removeprefix(SITE)  # noqa: PTH100
        if name in _absent:
            raise NotArrived(name)


class _RestOfStdlib:
    """The last finder asked: it has the standard modules that starting does not need."""

    def __init__(self, modules: Iterable[str]) -> None:
        self.modules = frozenset(modules)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        if STDLIB_REST in _absent:
            raise NotArrived(STDLIB_REST)
        folder = "/".join([SITE + STDLIB_REST, *name.split(".")[:-1]])
        return zipimport.zipimporter(folder).find_spec(name)


def expect(names: Iterable[str], late_modules: Iterable[str]) -> None:
    """Put an empty file in each one's place, so that listing a folder works before it arrives."""
    names = [*names, STDLIB_REST]
    for name in names:
        path = Path(SITE, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    _absent.update(names)
    sys.addaudithook(_watch_opens)
    sys.meta_path.append(_RestOfStdlib(late_modules))


def arrived(name: str) -> None:
    _absent.discard(name)
