"""Changes the files of a folder where it stands: all of them, or none."""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from site_builder.mistakes import NOWHERE

DRAFTS_PREFIX = ".tokenlore-drafts-"
_PAUSES = (0.01, 0.05, 0.1, 0.3, 0.5, 1)
_IN_USE = (5, 32)
"""Windows' codes: access denied, and a sharing violation."""


def _try(step: Callable[..., object], *arguments: object) -> None:
    """An undo is noted before its change, so it may find nothing to do."""
    with suppress(OSError):
        step(*arguments)


def _replace(source: Path, target: Path) -> None:
    """Windows moves no file that is open, as a server or a virus scanner has it for a moment."""
    for pause in _PAUSES:
        try:
            source.replace(target)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            time.sleep(pause)
        else:
            return
    source.replace(target)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        undo.callback(_try, folder.rmdir)
        folder.mkdir(exist_ok=True)


class Changes:
    def __init__(self, drafts: Path, undo: ExitStack) -> None:
        self._spare_names = (drafts / str(number) for number in count())
        self._undo = undo

    def draft(self, content: bytes) -> Path:
        path = next(self._spare_names)
        path.write_bytes(content)
        return path

    def put(self, draft: Path, target: Path) -> None:
        """Whoever reads `target` meanwhile gets the old file or the new one, whole."""
        _make_folder(target.parent, self._undo)
        if target.exists():
            backup = next(self._spare_names)
            shutil.copy2(target, backup)
            shutil.copymode(target, draft)
            self._undo.callback(_try, _replace, backup, target)
        else:
            self._undo.callback(_try, target.unlink)
        _replace(draft, target)

    def remove(self, target: Path) -> None:
        backup = next(self._spare_names)
        self._undo.callback(_try, _replace, backup, target)
        _replace(target, backup)

    def remove_if_empty(self, folder: Path) -> None:
        if not any(folder.iterdir()):
            self._undo.callback(_try, folder.mkdir, folder.stat().st_mode)
            folder.rmdir()


@contextmanager
def _turn_at(folder: Path) -> Iterator[None]:
    """The system frees a killed holder's lock. Its file stays out of what is published."""
    user_and_folder = os.fsencode(f"{os.path.expanduser('~')}\n{folder}")  # noqa: PTH111
    name = f"tokenlore-{hashlib.sha256(user_and_folder).hexdigest()[:16]}.lock"
    lock = FileLock(Path(tempfile.gettempdir(), name))
    try:
        turn = lock.acquire(timeout=1)
    except Timeout:
        print(f"Waiting for another command that writes to {folder}.", file=sys.stderr)
        turn = lock.acquire()
    with turn:
        try:
            yield
        finally:
            _try(os.unlink, lock.lock_file)  # Whoever waits on it then makes another.


@contextmanager
def changing(folder: Path) -> Iterator[Changes]:
    """One at a time for each folder. An error or an interrupt takes every change back."""
    folder = Path(os.path.realpath(folder))
    # Inside the folder, which may be a disk of its own, so that a move into place is one step.
    drafts = folder / f"{DRAFTS_PREFIX}{os.urandom(4).hex()}"
    with _turn_at(folder), ExitStack() as unmake:
        _make_folder(folder, unmake)
        for abandoned in folder.glob(f"{DRAFTS_PREFIX}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        try:
            drafts.mkdir()
            with ExitStack() as undo:
                yield Changes(drafts, undo)
                undo.pop_all()
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
        unmake.pop_all()


@contextmanager
def explaining_failure(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        at_fault = error.filename2 or error.filename or target
        where = (
            "" if DRAFTS_PREFIX in str(at_fault) or at_fault == str(target) else f" ({at_fault})"
        )
        advice = " Close any program that has it open." * (getattr(error, "winerror", 0) in _IN_USE)
        what = f"Cannot write {target}: {error.strerror or error}{where}.{advice}"
        raise NOWHERE.error(what) from None
