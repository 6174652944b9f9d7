"""Keeps results between runs, a file each. One that is missing or damaged is made again."""

import hashlib
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from platformdirs import user_cache_path

Arguments = TypeVarTuple("Arguments")
Value = TypeVar("Value")

KEPT_SECONDS = 30 * 24 * 3600
_SUFFIX = ".tokenlore-cache"


def digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


@cache
def _our_code() -> bytes:
    """In a checkout, the code changes while the version number stays."""
    return digest(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.rglob("*.py")))))


def _versions() -> bytes:
    """Ours, Python's, and those of all that is installed."""
    folders = list(dict.fromkeys(map(os.path.abspath, sys.path)))
    installed = [
        (one.name, one.lstat().st_mtime_ns)
        for folder in folders
        for one in sorted(Path(folder).glob("*-info"))
    ]
    return digest(repr((_our_code(), sys.version, folders, installed)).encode())


class Cache(NamedTuple):
    """Keys and values are anything that can be pickled."""

    folder: Path | None = None
    versions: bytes = b""

    def _name(self, key: object) -> bytes:
        return digest(self.versions + pickle.dumps(key))

    def get(self, key: object) -> Any:
        if self.folder:
            name = self._name(key)
            with suppress(OSError):
                stored = (self.folder / f"{name.hex()}{_SUFFIX}").read_bytes()
                checksum, content = stored[: len(name)], stored[len(name) :]
                if checksum == digest(name + content):
                    return pickle.loads(content)
        return None

    def put(self, key: object, value: object) -> None:
        """The checksum exposes a write that was cut short, or that met another."""
        if self.folder:
            name, content = self._name(key), pickle.dumps(value)
            with suppress(OSError):  # A full or read-only disk costs only time.
                path = self.folder / f"{name.hex()}{_SUFFIX}"
                path.write_bytes(digest(name + content) + content)

    def call(self, function: Callable[[*Arguments], Value], *arguments: *Arguments) -> Value:
        """For a slow function whose result follows from its arguments alone."""
        key = (function.__module__, function.__qualname__, arguments)
        value: Value | None = self.get(key)
        if value is None:
            self.put(key, value := function(*arguments))
        return value


NO_CACHE = Cache()


def _drop_old_entries(folder: Path) -> None:
    swept, now = folder / f"swept{_SUFFIX}", time.time()
    if not swept.exists() or now - swept.stat().st_mtime > KEPT_SECONDS / 30:
        swept.touch()
        for entry in folder.glob(f"*{_SUFFIX}"):
            if now - entry.stat().st_mtime > KEPT_SECONDS:
                entry.unlink()


def open_cache() -> Cache:
    named = os.environ.get("TOKENLORE_CACHE")
    folder = Path(named or user_cache_path("tokenlore", appauthor=False)).absolute()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _drop_old_entries(folder)
    return Cache(folder, _versions())
