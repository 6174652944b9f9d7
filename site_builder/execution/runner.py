"""Gives each job's result: the last one if all that it used is unchanged, or else a new one."""

import pickle
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple, TypeVar

from site_builder.execution.author import AuthorCode
from site_builder.execution.child import Job, Outcome
from site_builder.execution.context import BuildContext, Question, still_hold
from site_builder.execution.processes import Watch, run_jobs
from site_builder.mistakes import Mistakes

Result = TypeVar("Result")


class _Known(NamedTuple):
    key: object
    outcome: Outcome
    result: Any


class Runner:
    def __init__(self) -> None:
        self._known: dict[Job, _Known] = {}
        """What `serve` would otherwise read from the cache after every save."""

    def written(self) -> set[str]:
        return {path for one in self._known.values() for path in one.outcome.written}

    def run(
        self,
        work: Callable[[str, AuthorCode], Result],
        names: Sequence[str],
        context: BuildContext,
        watch: Watch,
        mistakes: Mistakes,
    ) -> list[Result | None]:
        """A result for each name, or None where a mistake left none."""
        jobs, setting = [Job(work, name) for name in names], context.setting()
        keys = {job: (work.__name__, job.name, setting) for job in jobs}
        answer = cache(context.answer)
        stale = [job for job in jobs if not self._recall(job, keys[job], context, answer)]
        while stale:
            with closing(run_jobs(stale, context, watch)) as outcomes:
                for name, outcome in outcomes:
                    job = Job(work, name)
                    self._known[job] = _Known(keys[job], outcome, pickle.loads(outcome.result))
                    if outcome.is_repeatable and outcome.is_fully_seen:
                        context.cache.put(keys[job], outcome)
            stale = self._overtaken(jobs, stale, context)
        for job in jobs:
            mistakes.include(self._known[job].outcome.mistakes)
        return [self._known[job].result for job in jobs]

    def _recall(
        self, job: Job, key: object, context: BuildContext, answer: Callable[[Question], object]
    ) -> bool:
        known = self._known.get(job)
        if known and known.key == key:
            return known.outcome.is_repeatable and still_hold(known.outcome.answers, answer)
        stored: Outcome | None = context.cache.get(key)
        if not (stored and still_hold(stored.answers, answer)):
            return False
        self._known[job] = _Known(key, stored, pickle.loads(stored.result))
        return True

    def _overtaken(self, jobs: list[Job], ran: list[Job], context: BuildContext) -> list[Job]:
        """A lesson may read a file that an earlier one writes, and may have been too soon."""
        writer = next((job for job in ran if self._known[job].outcome.wrote_files), None)
        later, answer = jobs[jobs.index(writer) + 1 :] if writer else [], cache(context.answer)
        return [job for job in later if not still_hold(self._known[job].outcome.answers, answer)]
