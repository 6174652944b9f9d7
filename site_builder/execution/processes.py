"""Runs jobs in other processes, one on each core, and outlives whatever their code does."""

import multiprocessing
import os
import pickle
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing.connection import wait
from types import ModuleType
from typing import Any, NamedTuple

from site_builder.execution.author import DEADLINE_SECONDS, Running
from site_builder.execution.child import Bug, Done, Job, Outcome, take_jobs
from site_builder.execution.context import BuildContext
from site_builder.mistakes import Mistakes, Place

HASH_SEED = "0"  # So that a set has the same order in every build.
_TICK_SECONDS = 0.1
_MOST_PROCESSES = 60  # Windows can wait for no more.
_PRELOADED = [
    "site_builder.execution.child",
    "site_builder.execution.figure_jobs",
    "site_builder.run_lesson",
]


class Status(NamedTuple):
    jobs: Sequence[Job]
    done: int
    running: dict[Place, float]
    """Where each process is, and for how many seconds it has been at its job."""
    recorded: dict[Place, tuple[int, int]]
    """For those that are recording, as `Running` has it."""


Watch = Callable[[Status], None]
"""Is called many times a second while jobs run. To end them all, it raises."""


@contextmanager
def _as_a_plain_python() -> Iterator[None]:
    """A new Python would import from the current folder first, and run our main script again."""
    wanted = {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    wanted["PYTHONHASHSEED"] = HASH_SEED
    before, main = {name: os.environ.get(name) for name in wanted}, sys.modules["__main__"]
    os.environ.update(wanted)
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        for name, value in before.items():
            del os.environ[name]
            os.environ.update({} if value is None else {name: value})


@cache
def _starter() -> Any:
    """Forking a Python that has imported us takes milliseconds. Only Linux does it safely."""
    if sys.platform == "linux":
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload(_PRELOADED)
        with suppress(OSError):  # It needs a socket, in a folder with a short path.
            forkserver.ensure_running()
            return multiprocessing.get_context("forkserver")
    return multiprocessing.get_context("spawn")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Child:
    def __init__(self, context: BuildContext, job: Job) -> None:
        self.connection, theirs = multiprocessing.Pipe()
        arguments = (theirs, context, dict(os.environ))
        with theirs, _as_a_plain_python():
            self.process = _starter().Process(target=take_jobs, args=arguments)
            self.process.start()
        self.give(job)

    def give(self, job: Job) -> None:
        self.job, self.at = job, Running(Place(job.name))
        self.began = self.arrived = time.monotonic()
        with suppress(OSError):  # If it has died, `hear` says so.
            self.connection.send(job)

    def hear(self) -> Done | None:
        """Takes one message, or finds that the process has died. Says if its job has ended."""
        try:
            message = self.connection.recv()
        except (EOFError, OSError):
            return Done(self._crash(), is_spent=True)
        if isinstance(message, Bug):
            raise RuntimeError(f"Running {self.job.name} failed:\n{message.traceback}")
        if isinstance(message, Done):
            return message
        self.at, self.arrived = message, time.monotonic()
        return None

    def check(self) -> Done | None:
        """A process that the author's code started can hold the pipe open after a crash."""
        is_quiet = time.monotonic() - self.arrived > _TICK_SECONDS
        if is_quiet and not self.process.is_alive() and not self.connection.poll():
            return Done(self._crash(), is_spent=True)
        return None

    def is_overdue(self) -> bool:
        return self.at.timed and time.monotonic() - self.arrived > DEADLINE_SECONDS

    def _crash(self) -> Outcome:
        self.process.join(1)
        status, mistakes = self.process.exitcode or 0, Mistakes()
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        advice = "Look for a call that ends the process, or that takes all its memory or stack."
        mistakes.add(self.at.place, f"Python crashed while it ran this ({cause}). {advice}")
        return Outcome(pickle.dumps(None), mistakes, {})

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.process.close()
        self.connection.close()


def run_jobs(
    jobs: Sequence[Job], context: BuildContext, watch: Watch
) -> Generator[tuple[str, Outcome], None, None]:
    """Each job's name and outcome, as it ends."""
    waiting, children, done, most = deque(jobs), list[_Child](), 0, min(cores(), _MOST_PROCESSES)
    try:
        while waiting or children:
            while waiting and len(children) < most:
                children.append(_Child(context, waiting.popleft()))
            now = time.monotonic()
            running = {one.at.place: now - one.began for one in children}
            recorded = {one.at.place: one.at.recorded for one in children if one.at.recorded}
            watch(Status(jobs, done, running, recorded))
            ready = wait([one.connection for one in children], _TICK_SECONDS)
            for child in list(children):
                job = child.job
                news = child.hear() if child.connection in ready else child.check()
                if news and waiting and not news.is_spent:
                    child.give(waiting.popleft())
                elif news or child.is_overdue():
                    children.remove(child)
                    child.end()
                    if not news:
                        waiting.appendleft(job._replace(overdue=job.overdue | {child.at.place}))
                if news:
                    done += 1
                    yield job.name, news.outcome
    finally:
        for child in children:
            child.end()
