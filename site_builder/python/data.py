"""The files that live code reads: finding those it declares, and catching those it does not."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path, PurePosixPath

from site_builder.mistakes import Place, suggestion
from site_builder.python.packages import Shipment
from site_builder.reading.files import is_lesson, is_litter, walk

Data = dict[str, Path]
"""Files by their path below the browser's import root."""

_listeners: list[list[str]] = []


def _hear(event: str, arguments: tuple[object, ...]) -> None:
    if _listeners and event == "open" and isinstance(arguments[0], str | os.PathLike):
        _listeners[-1].append(os.path.abspath(arguments[0]))  # noqa: PTH100


@cache
def _start_listening() -> None:
    """An audit hook cannot be removed, so there is one for good."""
    sys.addaudithook(_hear)


def _matches_whole(name: str, pattern: str) -> bool:
    """From the root: a relative pattern would match any tail of the name."""
    return PurePosixPath("/", name).match(f"/{pattern}")


class DataFiles:
    def __init__(self, folder: Path, shipment: Shipment) -> None:
        self._folder = folder
        self._shipment = shipment
        self._large = {path: name for name, path in shipment.large_files.items()}
        self.ever_read: set[str] = set()
        # Caches may have been filled before this build.
        self._perhaps_cached = set(shipment.large_files)

    def declared(self, patterns: Iterable[str], place: Place) -> Data:
        found: Data = {}
        for pattern in patterns:
            try:
                found |= self._match(pattern, place)
            except (ValueError, OSError) as error:
                raise place.error(f"`{pattern}` is no path or glob: {error}.") from None
        return found

    def _match(self, pattern: str, place: Place) -> Data:
        if not pattern or Path(pattern).is_absolute() or ".." in Path(pattern).parts:
            raise place.error(f"the data file `{pattern}` must be a path inside the site's folder.")
        packaged = self._shipment.large_files | self._shipment.small_files
        found = {name: path for name, path in packaged.items() if _matches_whole(name, pattern)}
        for path in sorted(self._folder.glob(pattern)) or sorted(
            self._folder.glob(f"data/{pattern}")
        ):
            name = path.relative_to(self._folder)
            unasked = set(name.parts) - set(Path(pattern).parts)
            if path.is_file() and not any(map(is_litter, unasked)):
                found[name.as_posix()] = path
        if not found:
            own = [
                path.relative_to(self._folder).as_posix() for path in walk(self._folder / "data")
            ]
            advice = suggestion(pattern, [*own, *self._shipment.large_files], "Put it in data/.")
            raise place.error(f"no data file matches `{pattern}`. {advice}")
        return {n: path for n, path in found.items() if n not in self._shipment.small_files}

    def _name(self, opened: str) -> str | None:
        """What a figure would declare the file as, or None if it needs no declaring."""
        path = Path(opened)
        if path.suffix in (".py", ".pyc"):
            return None
        if packaged := self._large.get(path.resolve()):
            return packaged
        if not path.is_relative_to(self._folder) or not path.is_file():
            return None
        name = path.relative_to(self._folder).as_posix()
        # Python opens a lesson to show a line of its code.
        passed_over = is_lesson(name) or any(map(is_litter, name.split("/")))
        return None if passed_over or name in self._shipment.small_files else name

    def _empty_caches(self) -> None:
        for name, module in list(sys.modules.items()):
            if name.startswith("_lesson_") or self._shipment.source_file(name):
                for value in list(vars(module).values()):
                    if hasattr(type(value), "cache_clear"):
                        value.cache_clear()
        self._perhaps_cached.clear()

    @contextmanager
    def watched(self, allowed: Data | None, place: Place, advice: str = "") -> Iterator[None]:
        """Fail if the code opens a data file outside `allowed`. None allows any."""
        # A cache that other code filled would hide the read.
        if allowed is not None and not self._perhaps_cached <= allowed.keys():
            self._empty_caches()
        _start_listening()
        opened: list[str] = []
        _listeners.append(opened)
        try:
            yield
        finally:
            _listeners.pop()
            read = {name for path in set(opened) if (name := self._name(path))}
            self._perhaps_cached |= read
            self.ever_read |= read
        if allowed is not None and (undeclared := sorted(read - allowed.keys())):
            names = ", ".join(f'"{name}"' for name in undeclared)
            raise place.error(f"this reads {names} without declaring it. {advice.format(names)}")
