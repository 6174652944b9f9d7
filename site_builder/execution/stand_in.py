"""A clean process that stands in for the browser: it has only what a page would give it."""

import io
import json
import os
import pickle
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.execution.names import digests
from site_builder.worker.chance import seed_generators, seed_imports
from site_builder.worker.kernel.cells import choose_plot_backend, execute
from site_builder.worker.kernel.outputs import Outputs, showing_in
from site_builder.worker.kernel.running import remember_source
from site_builder.worker.program import new_main
from site_builder.worker.requests import carry_out, reply_of
from site_builder.worker.show import Output

OUTINGS = {
    *("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.spawn", "os.startfile"),
    *("_winapi.CreateProcess", "socket.connect", "socket.getaddrinfo", "socket.sendto"),
}
"""The audit events of starting a program and of using the network."""
_CHANGES = ("remove", "rename", "rmdir", "mkdir", "truncate", "chmod", "link", "symlink", "utime")
_LISTINGS = ("os.listdir", "os.scandir")
_ON_A_PATH = {"open", "sqlite3.connect", *_LISTINGS, *(f"os.{one}" for one in _CHANGES)}
_MOST_BYTES = 2**31  # Twice what the browser allows, since pointers here are twice as long.
_WRITING = os.O_WRONLY | os.O_RDWR


class Browser(NamedTuple):
    """What the stand-in is given."""

    seed: str
    seeding: tuple[int, list[str]]
    packages: frozenset[str]
    """Those that it can import, besides the standard library."""
    files: dict[str, str | Path]
    """The text of the site's own modules, and its published data, by path below the import root."""
    withheld: frozenset[str]
    """The site's folder, and libraries' files that were not declared."""


class Report(NamedTuple):
    result: Any = None
    error: str = ""
    lacked: frozenset[str] = frozenset()
    """The files that it tried to read and did not have."""


class _Session:
    """In the stand-in's own process."""

    def __init__(self, browser: Browser, root: Path) -> None:
        self._browser, self._root = browser, root
        self.lacked: set[str] = set()
        for name, source in browser.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(source, str):
                (root / name).write_bytes(source.encode())
            else:
                shutil.copyfile(source, root / name)
        installed = [sys.prefix, sys.base_prefix, *sys.path, "/dev", "/proc", "/sys"]
        self._places = dict.fromkeys(installed, True) | dict.fromkeys(browser.withheld, False)
        os.chdir(root)
        os.environ["HOME"] = tempfile.tempdir = str(root)
        sys.path.insert(0, str(root))
        sys.meta_path.insert(0, self)
        self._names = vars(new_main(str(root / "lesson")))
        choose_plot_backend()
        seed_generators(browser.seed)
        seed_imports(*browser.seeding)
        sys.addaudithook(self._hear)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        known = name in self._browser.packages or name in sys.stdlib_module_names
        if not (path or known or name.startswith("_sysconfigdata")):
            raise ModuleNotFoundError(f"`{name}` is not sent to the browser", name=name)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in OUTINGS or event == "_thread.start_new_thread":
            raise PermissionError("the browser has no network, no threads and no other programs")
        if event not in _ON_A_PATH or not isinstance(arguments[0], str | bytes | os.PathLike):
            return
        if arguments[0] == ":memory:":
            return
        reads = event in _LISTINGS or (event == "open" and not arguments[2] & _WRITING)
        for given in arguments[: 2 if event in ("os.rename", "os.link") else 1]:
            path = Path(os.path.abspath(os.fsdecode(given)))  # noqa: PTH100
            if path.is_relative_to(self._root):
                if reads and not path.exists():
                    self.lacked.add(path.relative_to(self._root).as_posix())
            elif not (reads and self._may_read(path)):
                self.lacked.add(str(path))
                raise PermissionError(f"the browser has no file `{path.name}`")

    def _may_read(self, path: Path) -> bool:
        """A site's folder may hold the virtual environment, and may itself be installed."""
        nearest = next((one for one in map(str, (path, *path.parents)) if one in self._places), "")
        return self._places.get(nearest, False)

    def run(self, source: str, file: str) -> tuple[list[Output], str]:
        outputs = Outputs()
        remember_source(source, file)
        try:
            execute(source, file, self._names, outputs)
        except (Exception, SystemExit) as error:
            return list(outputs), f"{type(error).__name__}: {error}"
        return list(outputs), ""

    def has(self, names: list[str]) -> list[str]:
        return [name for name in names if name in self._names]

    def digests(self, names: list[str], deep: bool) -> dict[str, bytes]:
        return digests(self._names, names, deep=deep)

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        with showing_in(Outputs()):
            reply = reply_of(lambda: carry_out(request, {}, lambda _: self._names))
        sent: dict[str, Any] = json.loads(json.dumps(reply))  # Without the author's own types.
        return sent

    def imported(self) -> set[str]:
        packages = self._browser.packages - {"site_builder"}
        return {name for name in sys.modules if name.partition(".")[0] in packages}


def _serve() -> None:
    asked, told = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdin, calls = io.StringIO(), queue.SimpleQueue[Any]()
    browser, root = pickle.load(asked)

    def listen() -> None:
        """It ends with the lesson's process, even in the midst of an endless loop."""
        with suppress(EOFError):
            while True:
                calls.put(pickle.load(asked))
        shutil.rmtree(root, ignore_errors=True)
        os._exit(0)

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    threading.Thread(target=listen, daemon=True).start()
    session = _Session(browser, root)
    for method, *arguments in iter(calls.get, None):
        session.lacked.clear()
        result = getattr(session, method)(*arguments)
        pickle.dump(Report(result, "", frozenset(session.lacked)), told)
        told.flush()


class StandIn:
    def __init__(self, browser: Browser, hash_seed: str) -> None:
        self._root = Path(tempfile.mkdtemp(prefix="tokenlore-")).resolve()
        path = [one for one in map(os.path.abspath, sys.path) if one not in browser.withheld]
        kept = {
            name: os.environ[name]
            for name in ("SYSTEMROOT", "LD_LIBRARY_PATH")
            if name in os.environ
        }
        settings = {
            "PYTHONPATH": os.pathsep.join(path),
            "PYTHONHASHSEED": hash_seed,
            "PYTHONUTF8": "1",
        }
        self._process = subprocess.Popen(
            [sys.executable, "-BPc", f"from {__name__} import _serve; _serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=kept | settings | {"OPENBLAS_NUM_THREADS": "1"},
        )
        self._tell((browser, self._root))

    def _tell(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has died, its answer says so.
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def call(self, seconds: float, method: str, *arguments: object) -> Report:
        """Code that lacks what an earlier block did may never end."""
        assert self._process.stdout
        deadline = threading.Timer(seconds, self._process.kill)
        deadline.start()
        try:
            self._tell((method, *arguments))
            report: Report = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            return Report(error="it crashes or never ends")
        finally:
            deadline.cancel()
        return report

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._root, ignore_errors=True)
