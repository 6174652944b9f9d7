"""Shares a long run of drawings among the cores."""

import multiprocessing
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from site_builder.execution.observer import Observer
from site_builder.execution.processes import cores

Task = TypeVar("Task")
Result = TypeVar("Result")

_WORTH_SHARING_SECONDS = 1


def on_every_core(
    work: Callable[[Task], Result], tasks: Sequence[Task], observer: Observer
) -> Iterator[Result]:
    """Copies of this process work from the end, while it works from the start.

    It never waits for them, since a library's threads can hang in a copy. Only Linux makes copies.
    """
    done: dict[int, Result] = {}
    pipes: list[Connection] = []

    def help_with(share: range, pipe: Connection) -> None:
        observer.resume()
        with suppress(BaseException):
            for at in share:
                pipe.send((at, work(tasks[at]), observer.news()))

    def start_helpers(first: int) -> None:
        for number in range(cores() - 1):
            ours, theirs = multiprocessing.Pipe(duplex=False)
            share = range(len(tasks) - 1 - number, first, 1 - cores())
            helper = multiprocessing.get_context("fork").Process(
                target=help_with, args=(share, theirs)
            )
            with observer.paused(), theirs:
                helper.start()
            stack.callback(helper.kill)
            pipes.append(ours)

    with ExitStack() as stack:
        began = time.monotonic()
        for at, task in enumerate(tasks):
            for pipe in pipes:
                with suppress(EOFError, OSError):
                    while pipe.poll():
                        theirs, result, news = pipe.recv()
                        done[theirs] = result
                        observer.take_in(news)
            yield done.pop(at) if at in done else work(task)
            left = (time.monotonic() - began) / (at + 1) * (len(tasks) - at - 1)
            if not pipes and left > _WORTH_SHARING_SECONDS and sys.platform == "linux":
                start_helpers(at)
