"""Runs a reader's code as Python runs a file: as `__main__`, with its source known."""

import builtins
import io
import linecache
import sys
import traceback
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, Literal

from site_builder.worker.program import new_main

OUTPUT_LIMIT = 20_000
READER = "your code"

Verdict = Literal["passed", "failed", "raised", "timeout", "memory", "flood"]


class Flood(BaseException):
    """Not an Exception, so that the reader's own `except Exception` does not swallow it."""


ENDINGS = (Exception, SystemExit, KeyboardInterrupt, Flood)
"""All that ends a reader's code with a verdict. A file that has not arrived does not."""


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, hear: Callable[[str], object]) -> None:
        self._hear = hear

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._hear(text)
        return len(text)


class _NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> str:
        raise EOFError("input() has no keyboard here. Put the value in your code instead.")

    readline = read  # type: ignore[assignment]


def remember_source(source: str, filename: str) -> None:
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)


def _help(*things: object) -> None:
    from site_builder.worker.kernel.helping import show_help

    show_help(*things)


@contextmanager
def as_main(stdout: Stream, stderr: Stream) -> Iterator[dict[str, Any]]:
    """Gives the program's names."""
    before = sys.modules["__main__"], sys.argv, sys.stdin, vars(builtins).get("help")
    main, sys.argv, sys.stdin = new_main(READER), [READER], _NoKeyboard()
    vars(builtins)["help"] = _help
    try:
        with redirect_stdout(stdout), redirect_stderr(stderr):
            yield vars(main)
    finally:
        sys.modules["__main__"], sys.argv, sys.stdin, vars(builtins)["help"] = before


def explain(error: BaseException, files: Container[str]) -> str:
    """The traceback, with only the frames that are in these files."""
    own = [one for one in traceback.extract_tb(error.__traceback__) if one.filename in files]
    return "".join(traceback.format_list(own) + traceback.format_exception_only(error)).rstrip()


def limit_reached(error: BaseException) -> Verdict | None:
    limits: dict[type, Verdict] = {
        KeyboardInterrupt: "timeout",
        MemoryError: "memory",
        Flood: "flood",
    }
    return next((verdict for kind, verdict in limits.items() if isinstance(error, kind)), None)
