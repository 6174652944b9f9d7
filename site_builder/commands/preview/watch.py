"""Notices saves."""

import math
import queue
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

import watchfiles
from watchfiles._rust_notify import WatchfilesRustInternalError

from site_builder.build import Builder
from site_builder.mistakes import BuildError
from site_builder.reading.files import LESSON_SUFFIXES, OUTPUT_MARKER, is_litter, walk

_TICK_MS = 250
_MOST_BUILDS_IN_A_ROW = 4
_SOURCES = (*LESSON_SUFFIXES, ".py", ".toml", ".yml", ".bib")


def _matters(path: Path, roots: list[Path]) -> bool:
    root = next((root for root in roots if path.is_relative_to(root)), path)
    parts = path.relative_to(root).parts
    is_output = any(
        (folder / OUTPUT_MARKER).exists() for folder in [path, *path.parents][: len(parts)]
    )
    return not is_output and not any(map(is_litter, parts))


def _written_during(path: Path, start: float, end: float) -> bool:
    try:
        return path.suffix.lower() not in _SOURCES and start <= path.stat().st_mtime <= end
    except OSError:
        return False


class _Polled:
    """Files and folders whose changes the system does not report, so that we have to ask."""

    def __init__(self, places: list[Path]) -> None:
        self._places = places
        self._seen = self._look()

    def _look(self) -> set[tuple[Path, int, int, int]]:
        seen = set()
        for place in self._places:
            with suppress(OSError, BuildError):  # The build reports these.
                for path in walk(place) if place.is_dir() else [place]:
                    with suppress(OSError):
                        status = path.stat()
                        seen.add((path, status.st_ino, status.st_size, status.st_mtime_ns))
        return seen

    def files(self) -> set[Path]:
        return {path for path, *_ in self._seen}

    def changed(self) -> set[Path]:
        before, self._seen = self._seen, self._look()
        return {path for path, *_ in before ^ self._seen}


def _links(roots: list[Path]) -> list[Path]:
    """The system reports a save behind a link by another name, or not at all."""
    links: list[Path] = []
    for root in roots:
        with suppress(BuildError):
            names = (path.relative_to(root) for path in walk(root))
            steps = {step for name in names for step in (name, *name.parents)}
            links += (root / step for step in steps if (root / step).is_symlink())
    return links


def _identities(roots: list[Path]) -> dict[Path, int]:
    found = {}
    for root in roots:
        with suppress(OSError):
            found[root] = root.stat().st_ino
    return found


def _changes(roots: list[Path], stop: threading.Event) -> Iterator[set[Path]]:
    """What changed in each tick, which is mostly nothing.

    It ends when a root comes or goes: the system watches a folder, and not its name.
    """
    linked, present = _Polled(_links(roots)), _identities(roots)
    try:
        for changes in watchfiles.watch(
            *present,
            watch_filter=None,
            step=30,
            stop_event=stop,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
        ):
            gone = {Path(path) for change, path in changes if change == watchfiles.Change.deleted}
            if gone.intersection(roots) or _identities(roots) != present:
                return
            # Editors save through scratch files, which are gone by now and were never read.
            added = {path for change, path in changes if change == watchfiles.Change.added}
            paths = {
                Path(path)
                for _, path in changes
                if path not in added
                or path.lower().endswith(LESSON_SUFFIXES)
                or Path(path).exists()
            }
            paths = {path for path in paths if _matters(path, roots)}
            # The new list is made first, so that no save falls between the two.
            earlier, linked = linked, _Polled(_links(roots)) if paths else linked
            yield paths | earlier.changed()
    except FileNotFoundError:
        return
    except WatchfilesRustInternalError:  # As when a file whose name is not UTF-8 is opened.
        everything = _Polled(roots)
        yield everything.files()
        while not stop.wait(_TICK_MS / 1000):
            yield everything.changed()


class Superseded(Exception):
    """A save came during the build."""


class Saves:
    """Gives the files of each save. An empty set comes first, once no save can be missed."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._roots = [builder.folder]
        self._heard = queue.SimpleQueue[set[Path] | Exception]()
        self._stop = threading.Event()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._saved: set[Path] = set()
        self._build = (0.0, 0.0)
        """When the newest began and ended."""
        self._written: set[Path] = set()
        """During that build: by a lesson's code, or by the author."""
        self._streaks = Counter[Path]()
        """In how many builds in a row each file has been written."""

    def __enter__(self) -> Self:
        self._listener.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop.set()
        self._listener.join()

    def _listen(self) -> None:
        try:
            missed: set[Path] = set()
            while not self._stop.is_set():
                roots = self._roots
                for paths in _changes(roots, self._stop):
                    self._heard.put(paths | missed)
                    missed = set()
                    if roots != self._roots:
                        break
                else:
                    missed = set(roots)
        except Exception as error:
            self._heard.put(error)

    def _take_in(self) -> None:
        paths = self._heard.get()
        if isinstance(paths, Exception):
            raise paths
        written = {path for path in paths if _written_during(path, *self._build)}
        for path in paths - written:
            del self._streaks[path]
        # One that the last build met too ends no build, or a slow lesson would cancel itself.
        self._saved |= paths - (written & self._streaks.keys())
        for path in written - self._written:
            self._streaks[path] += 1
            if (
                self._streaks[path] == _MOST_BUILDS_IN_A_ROW + 1
                and path not in self._builder.written()
            ):
                print(
                    f"Every build changes {path}, so only a save between builds counts.",
                    file=sys.stderr,
                )
        self._written |= written

    def _overdue(self) -> set[Path]:
        """What the author may have saved during the build. Some programs write files unseen."""
        theirs = self._written - self._builder.written()
        return {path for path in theirs if self._streaks[path] <= _MOST_BUILDS_IN_A_ROW}

    def raise_if_any(self) -> None:
        """For a build to call as it goes."""
        self._roots = [self._builder.folder, *self._builder.package_roots]
        while not self._heard.empty():
            self._take_in()
        if self._saved:
            raise Superseded

    def __iter__(self) -> Iterator[set[Path]]:
        self._take_in()
        while True:
            saved, self._saved = self._saved | self._overdue(), set()
            for path in self._streaks.keys() - self._written - self._builder.written():
                del self._streaks[path]
            self._written, began = set(), time.time()
            self._build = (began, math.inf)
            yield saved
            self._build = (began, time.time())
            self._roots = [self._builder.folder, *self._builder.package_roots]
            while not (self._saved or self._overdue()):
                self._take_in()
