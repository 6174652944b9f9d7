"""Tells the terminal how a build is going: a bar there, or in a log a line every few seconds."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from site_builder.execution.processes import Status, Watch
from site_builder.mistakes import Place

SLOW_SECONDS = 5
_LINE_SECONDS = 2


def _lines() -> Callable[[int, int], None]:
    last_said, last_done = time.monotonic(), 0

    def show(done: int, total: int) -> None:
        nonlocal last_said, last_done
        if done > last_done and time.monotonic() - last_said > _LINE_SECONDS:
            last_said = time.monotonic()
            print(f"Building: {done} of {total}", file=sys.stderr)
        last_done = done

    return show


def _bar(stack: ExitStack) -> Callable[[int, int], None]:
    from rich.console import Console  # Here, so that a build with nothing to run never loads it.
    from rich.progress import Progress

    bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
    task = bar.add_task("Building")
    return lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def showing_progress(also: Callable[[], None] = lambda: None) -> Iterator[Watch]:
    show: Callable[[int, int], None] | None = None
    patience: dict[str, float] = {}

    def watch(status: Status) -> None:
        nonlocal show
        also()
        show = show or (_bar(stack) if sys.stderr.isatty() else _lines())
        show(status.done, len(status.jobs))
        for (file, line), seconds in status.running.items():
            lesson = file.partition(":cell ")[0]
            if seconds <= patience.get(lesson, SLOW_SECONDS):
                continue
            patience[lesson], news = 2 * seconds, f"still running, after {seconds:.0f} s."
            if recorded := status.recorded.get(Place(file, line)):
                count = " of ".join(str(one) for one in recorded if one)
                patience[lesson], news = seconds + SLOW_SECONDS, f"recording, at picture {count}."
            print(f"{file}:{line}: {news}", file=sys.stderr)

    with ExitStack() as stack:
        yield watch
