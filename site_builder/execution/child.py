"""What another process does for the builder. It takes jobs until one runs an author's code."""

import gc
import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from site_builder.execution.author import AuthorCode
from site_builder.execution.context import Answers, BuildContext
from site_builder.mistakes import Mistakes, Place

Work = Callable[[str, AuthorCode], Any]
"""Makes a plain record of what the name names, and notes mistakes in `AuthorCode.mistakes`."""


class Job(NamedTuple):
    work: Work
    name: str
    overdue: frozenset[Place] = frozenset()


class Outcome(NamedTuple):
    result: bytes
    """Pickled, so that it goes into the cache as it is."""
    mistakes: Mistakes
    answers: Answers
    """What it depended on."""
    is_repeatable: bool = False
    wrote_files: bool = False
    is_fully_seen: bool = True
    """Otherwise only `serve` keeps it, and only until a file of the site changes."""
    written: frozenset[str] = frozenset()


class Done(NamedTuple):
    outcome: Outcome
    is_spent: bool
    """The process has run an author's code, which may have left anything in it."""


class Bug(NamedTuple):
    """An exception in our own code."""

    traceback: str


def _end_with_the_builder() -> None:
    if builder := multiprocessing.parent_process():
        builder.join()
        os._exit(1)


def _do(job: Job, context: BuildContext, connection: Connection) -> Done:
    code, result = AuthorCode(context, connection.send, job.overdue), None
    with code.mistakes.collecting():
        result = job.work(job.name, code)
    observer = code.observer
    with observer.paused():
        for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
            if not stream.closed:
                stream.flush()
        outcome = Outcome(
            pickle.dumps(result),
            code.mistakes,
            observer.answers(),
            not observer.outings and not code.mistakes,
            bool(observer.written or observer.outings),
            observer.saw_everything,
            frozenset(observer.written),
        )
    return Done(outcome, observer.is_listening)


def take_jobs(connection: Connection, context: BuildContext, environment: dict[str, str]) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # The builder hears Ctrl-C, and ends us.
    threading.Thread(target=_end_with_the_builder, daemon=True).start()
    os.environ.clear()
    os.environ.update(environment)
    multiprocessing.set_start_method(None, force=True)  # The author's code gets the usual one.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    gc.freeze()
    gc.set_threshold(100_000)
    try:
        while True:
            connection.send(_do(connection.recv(), context, connection))
    except (EOFError, BrokenPipeError):
        return
    except Exception:
        connection.send(Bug(traceback.format_exc()))
