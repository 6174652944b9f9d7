"""A progress line on standard error, for work that turns out to be long."""

import sys
from time import monotonic
from typing import Self

_WIDTH = 30
# A terminal's line is redrawn. A log gets a new line each time, so it gets them seldom.
_SECONDS_ON_TERMINAL = 0.2
_SECONDS_IN_LOG = 5.0


class ProgressLine:
    def __init__(self, work: str, unit: str = "") -> None:
        self._work, self._unit = work, unit
        self.done = 0
        self._terminal = sys.stderr.isatty()
        self._interval = _SECONDS_ON_TERMINAL if self._terminal else _SECONDS_IN_LOG
        self._due = monotonic() + self._interval
        self._drawn = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        if self._drawn:
            self._draw("")

    def note(self, text: str) -> None:
        """Say on a terminal what is going on, where there is nothing to count."""
        if self._terminal:
            self._draw(text)

    def report(self, done: int, total: int) -> None:
        """A total of 0 is one that is not known."""
        self.done = done
        if monotonic() < self._due:
            return
        self._due = monotonic() + self._interval
        count = f"{done:,}{f' of {total:,}' if total else ''}{self._unit}"
        if self._terminal:
            bar = f" [{'#' * (_WIDTH * done // total):.<{_WIDTH}}]" if total else ""
            self._draw(f"{self._work}{bar} {count}")
        else:
            print(f"{self._work}: {count}", file=sys.stderr)

    def _draw(self, text: str) -> None:
        print(text.ljust(self._drawn), end="\r", file=sys.stderr, flush=True)
        self._drawn = len(text)
