"""Notes what a run asks of its surroundings. It hooks the process for good."""

import builtins
import os
import site
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from site_builder.execution.context import Answers, BuildContext, Topic

# The cache's own key covers the code in these.
_INSTALLED = tuple(
    os.path.join(folder, "")  # noqa: PTH118
    for folder in (sysconfig.get_path("stdlib"), *site.getsitepackages())
)
# What another program reads or answers cannot be known.
_UNKNOWABLE = {
    *("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.spawn", "os.startfile"),
    *("_winapi.CreateProcess", "socket.connect", "socket.getaddrinfo", "socket.sendto"),
}
# These raise no audit event.
_PROBES = {
    os: ("stat", "lstat", "access"),
    os.path: ("exists", "lexists", "isfile", "isdir"),
}


def _absolute(path: object) -> str | None:
    if isinstance(path, str | bytes | os.PathLike):
        return os.path.abspath(os.fsdecode(path))  # noqa: PTH100
    return None


class _Pause(threading.local):
    depth = 0


class Observer:
    def __init__(self, context: BuildContext) -> None:
        self.opened: list[str] = []
        self.written: set[str] = set()
        self.outings = 0
        """How often it has started a program or used the network."""
        self.is_listening = False
        self._context = context
        self._answers: Answers = {}
        self._pause = _Pause()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Around our own use of files."""
        self._pause.depth += 1
        try:
            yield
        finally:
            self._pause.depth -= 1

    def note(self, topic: Topic, subject: str) -> None:
        """Before the run uses it, so that a save in between makes the result stale, not wrong."""
        if (topic, subject) not in self._answers:
            with self.paused():
                self._answers[topic, subject] = self._context.answer((topic, subject))

    def answers(self) -> Answers:
        """With the files that the run left in the site: if one goes, it must be made again."""
        for path in self.written:
            if Path(path).is_relative_to(self._context.folder):
                self.note("content", path)
        return dict(self._answers)

    def listen(self) -> None:
        self.is_listening = True
        sys.addaudithook(self._hear)
        for module, names in _PROBES.items():
            for name in names:
                self._overhear(module, name, lambda path, *_: self._note_path("status", path))
        self._overhear(type(os.environ), "__getitem__", lambda _, name: self._note_variable(name))
        self._overhear(builtins, "__import__", self._note_clock)

    def _overhear(self, owner: object, name: str, hear: Callable[..., None]) -> None:
        function = getattr(owner, name)

        @wraps(function)
        def overheard(*arguments: Any, **options: Any) -> Any:
            if arguments and not self._pause.depth:
                hear(*arguments)
            return function(*arguments, **options)

        setattr(owner, name, overheard)
        for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if function in able:
                able.add(overheard)

    def _note_clock(self, module: str, *_: object) -> None:
        """Reading the clock makes no sound, but a page that shows the date must not keep it."""
        if module in ("time", "datetime"):
            self.note("day", "")

    def _note_variable(self, name: str | bytes) -> None:
        self.note("variable", os.fsdecode(name))

    def _note_path(self, topic: Topic, given: object) -> None:
        path = _absolute(given)
        if path is None or path in self.written:
            return
        if path.endswith((".py", ".pyc")) and path.startswith(_INSTALLED):
            return
        self.note(topic, path)
        if path.endswith(".pyc"):  # Python then leaves the source unopened.
            with suppress(ValueError):
                self.note("content", source_from_cache(path))

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._pause.depth:
            return
        if event == "open":
            self._hear_open(arguments[0], arguments[2])
        elif event == "os.rename" and (target := _absolute(arguments[1])):
            self._note_path("content", arguments[0])
            self.written.add(target)
        elif event in ("os.listdir", "os.scandir"):
            # Imports are noted by name, so that a new file beside a module changes nothing.
            if not sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
                self._note_path(
                    "names" if event == "os.listdir" else "entries", arguments[0] or "."
                )
        elif event == "sqlite3.connect":
            self._note_path("content", arguments[0])
            self.note("any file", "")
        elif event == "import" and arguments[1] and arguments[0] not in sys.stdlib_module_names:
            self.note("any file", "")  # A compiled package opens files unheard.
        elif event in _UNKNOWABLE:
            self.outings += 1

    def _hear_open(self, file: object, flags: int) -> None:
        if path := _absolute(file):
            self.opened.append(path)
            is_emptied = flags & (os.O_TRUNC | os.O_EXCL)
            if not is_emptied and not flags & os.O_WRONLY:
                self._note_path("content", path)
            elif not flags & os.O_APPEND:  # A log would differ after every run.
                self.written.add(path)
