"""Notes what a run reads, or that it cannot see all of that. It hooks the process for good."""

import os
import site
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import source_from_cache
from pathlib import Path
from types import CodeType
from typing import Any

from site_builder.execution.context import Answers, BuildContext, Topic
from site_builder.execution.names import nested_code
from site_builder.execution.stand_in import OUTINGS
from site_builder.worker.patches import overhear

# The cache's own key covers the code in these.
_INSTALLED = tuple(
    os.path.join(folder, "")  # noqa: PTH118
    for folder in (sysconfig.get_path("stdlib"), *site.getsitepackages())
)
_OURS = os.path.join(Path(__file__).parents[1], "")  # noqa: PTH118
# These read files only through Python, where we hear it.
_OPEN_PACKAGES = {
    *("numpy", "scipy", "pandas", "matplotlib", "contourpy", "kiwisolver", "PIL", "fontTools"),
    *("markupsafe", "yaml", "rpds", "regex"),
}
# Reading the clock or the time zone makes no sound, but code that does it names one of these.
_CLOCK = {"time", "now", "today", "utcnow", "astimezone", "fromtimestamp", "timestamp", "uuid1"}
_TAKE_NOW = {"datetime64", "Timestamp", "to_datetime"}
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
        self._environment = dict(os.environ)
        self._is_blind = False
        self._path: list[str] = []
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
        if not self.saw_everything:
            self.note("any file", "")
        for path in self.written:
            if Path(path).is_relative_to(self._context.folder):
                self.note("content", path)
        return dict(self._answers)

    def answers_besides(self, lesson: str) -> Answers:
        """Those that do not change with each edit of it."""
        own = (lesson, str(self._context.folder / lesson))
        asked = self._answers.items()
        return {one: then for one, then in asked if one[1] not in own and one[0] != "records"}

    def resume(self) -> None:
        """In a copy of the process, which was made during a pause."""
        self._pause.depth = 0

    def news(self) -> tuple[Answers, bool]:
        return self._answers, self._is_blind

    def take_in(self, news: tuple[Answers, bool]) -> None:
        """From a copy of the process, or from the cache."""
        self._answers, self._is_blind = news[0] | self._answers, news[1] or self._is_blind

    def listen(self) -> None:
        self.is_listening, self._path = True, list(sys.path)
        sys.addaudithook(self._hear)
        for module, names in _PROBES.items():
            for name in names:
                self._overhear(module, name, lambda path: self._note_path("status", path))
        self._overhear(type(os.environ), "__getitem__", lambda _, name: self._note_variable(name))
        self._overhear(type(os.environ), "__iter__", lambda _: self._lose_sight())

    def _overhear(self, owner: object, name: str, hear: Callable[..., None]) -> None:
        def heard(*arguments: Any, **_: Any) -> None:
            if arguments and not self._pause.depth:
                hear(*arguments[: hear.__code__.co_argcount])

        function = getattr(owner, name)
        overhear(owner, name, heard)
        for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if function in able:
                able.add(getattr(owner, name))

    def _lose_sight(self) -> None:
        self._is_blind = True
        self.note("any file", "")

    @property
    def saw_everything(self) -> bool:
        return not (self._is_blind or (self.is_listening and sys.path != self._path))

    def note_code(self, code: object) -> None:
        """Code that is run, here or where we cannot listen."""
        if isinstance(code, CodeType) and self._is_the_authors(code.co_filename):
            names = {name for one in nested_code(code) for name in one.co_names}
            texts = {it for one in nested_code(code) for it in one.co_consts if type(it) is str}
            if names & _CLOCK or (names & _TAKE_NOW and texts & {"now", "today"}):
                self._lose_sight()

    def _is_the_authors(self, file: str) -> bool:
        return not file.startswith((*_INSTALLED, _OURS, "<")) or file.startswith("<timed")

    def _note_variable(self, name: str | bytes) -> None:
        with self.paused():
            name = os.fsdecode(name)
            is_its_own = os.environ.get(name) != self._environment.get(name)
        if not is_its_own:  # As the backend that we give matplotlib is.
            self.note("variable", name)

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
        elif event == "exec":
            self.note_code(arguments[0])
        elif event == "import" and arguments[1]:  # A compiled module may open files unheard.
            if arguments[0].partition(".")[0] not in {*sys.stdlib_module_names, *_OPEN_PACKAGES}:
                self._lose_sight()
        elif event in ("sqlite3.connect", "ctypes.dlopen") and arguments[0]:
            self._lose_sight()
        elif event in OUTINGS:
            self.outings += 1
            self._lose_sight()

    def _hear_open(self, file: object, flags: int) -> None:
        if path := _absolute(file):
            self.opened.append(path)
            is_emptied = flags & (os.O_TRUNC | os.O_EXCL)
            if not is_emptied and not flags & os.O_WRONLY:
                self._note_path("content", path)
            elif not flags & os.O_APPEND:  # A log would differ after every run.
                self.written.add(path)
