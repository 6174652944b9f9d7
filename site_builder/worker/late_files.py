"""Files and modules that the page fetches only when some code first wants them."""

import os
import sys
import zipimport
from collections.abc import Iterable, Mapping, Sequence
from importlib.machinery import FileFinder, ModuleSpec
from pathlib import Path

SITE = "/site/"
STDLIB_REST = ".stdlib-rest.zip"
PACKAGE = ":package/"
"""Begins the name of the archive that holds one top-level package."""
READERS = ":readers"
WITH_READERS = ("site_builder.worker.kernel", "htpy.html2htpy")
"""The modules of that archive. The second is a command, which would only weigh on each start."""
DOCSTRINGS = ".docstrings.json"
SEEDING = ".seeding.json"
"""The arguments of `chance.seed_imports`. It comes with our own code."""

_absent: set[str] = set()
_known: set[str] = set()
_given: set[str] = set()
"""Modules whose source came with a page, and the packages above them."""
asked_for: list[str] = []
"""What the present call lacked. A bare `except:` may have swallowed the news."""


class NotArrived(BaseException):
    """The page fetches `name` and calls again. `except Exception` must not stop this."""

    def __init__(self, name: str) -> None:
        asked_for.append(name)


def _watch_opens(event: str, arguments: tuple[object, ...]) -> None:
    if event == "open" and isinstance(arguments[0], str | os.PathLike):
        # Not `resolve`, which asks the file system about each folder, at every import.
        name = os.path.abspath(arguments[0]).removeprefix(SITE)  # noqa: PTH100
        if name in _absent:
            raise NotArrived(name)


class _AbsentPackages:
    """The first finder asked: a folder of data would otherwise pass for the package."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        archive = READERS if name in WITH_READERS else PACKAGE + name.partition(".")[0]
        if archive in _absent and name not in _given:
            raise NotArrived(archive)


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


def watch(late_modules: Iterable[str]) -> None:
    sys.addaudithook(_watch_opens)
    sys.meta_path.insert(0, _AbsentPackages())
    sys.meta_path.append(_RestOfStdlib(late_modules))


def _write(name: str, text: str) -> None:
    path = Path(SITE, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def _notice_new_modules() -> None:
    """`importlib.invalidate_caches` would import `importlib.metadata`, which is slow and late."""
    for finder in sys.path_importer_cache.values():
        if isinstance(finder, FileFinder):
            finder.invalidate_caches()


def expect(names: Iterable[str], modules: Mapping[str, str]) -> None:
    """Take in a page's modules, which are sources by path, and the names of its other files."""
    for file, source in modules.items():
        _write(file, source)
        parts = file.removesuffix(".py").split("/")
        _given.update(".".join(parts[: end + 1]) for end in range(len(parts)))
    for name in {*names, STDLIB_REST} - _known:
        if not name.startswith(":"):
            _write(name, "")  # So that listing its folder works before it arrives.
        _known.add(name)
        _absent.add(name)
    _notice_new_modules()


def arrived(name: str) -> None:
    _known.add(name)
    _absent.discard(name)
    if name.startswith(":"):
        _notice_new_modules()


def forget_orphans() -> None:
    """A package whose import was cut short is imported anew, and would not regain its modules."""
    for name in sorted(sys.modules):
        package = name.rpartition(".")[0]
        is_orphan = package and package not in sys.modules
        # A compiled module can be imported only once.
        if is_orphan and not str(getattr(sys.modules[name], "__file__", "")).endswith(".so"):
            del sys.modules[name]
