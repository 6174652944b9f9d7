"""Runs a simulation, and keeps some of its states so as to be quick. They change no result."""

import sys
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from itertools import zip_longest
from typing import Any, NamedTuple

from site_builder.live._view import more_dice, progress

MOST_KEPT = 32
_FIRST_SPACING = 16

Texts = dict[str, str]


class Stretch(NamedTuple):
    """The inputs that hold from one step on."""

    start: int
    inputs: Texts


class _Moment(NamedTuple):
    step: int
    state: Any
    dice: dict[Any, Any]
    """The states of the global random generators, which belong to the run."""


def _dice() -> dict[Any, Any]:
    loaded = [*more_dice, *filter(None, map(sys.modules.get, ("random", "numpy.random")))]
    return {one: (getattr(one, "getstate", None) or one.get_state)() for one in loaded}


def _set_dice(dice: Mapping[Any, Any]) -> None:
    for one, state in dice.items():
        (getattr(one, "setstate", None) or one.set_state)(state)


class Checkpoints:
    """Evenly spaced along the latest run. As it grows, they thin out."""

    def __init__(self, step: Callable[..., Any], start: Callable[..., Any]) -> None:
        self._step, self._start = step, start
        self._origin: object = None
        self._stretches: Sequence[Stretch] = ()
        self._spacing = _FIRST_SPACING
        self._kept: list[_Moment] = []
        self._latest: _Moment | None = None

    def _keep_until(self, step: float) -> None:
        self._kept = [one for one in self._kept if one.step <= step]
        if self._latest and self._latest.step > step:
            self._latest = None

    def _keep(self, step: int, state: object) -> None:
        self._kept.append(_Moment(step, deepcopy(state), _dice()))
        if len(self._kept) > MOST_KEPT:
            self._spacing *= 2
            self._kept = [one for one in self._kept if one.step % self._spacing == 0]

    def _run(self, goal: int, parsed: Callable[[Texts], dict[str, object]]) -> object:
        # The step function may change the latest state, and may then fail or be stopped.
        latest, self._latest = self._latest, None
        nearest = [one for one in self._kept if one.step <= goal][-1]
        if not (latest and nearest.step <= latest.step <= goal):
            latest = nearest._replace(state=deepcopy(nearest.state))
        first, state = latest.step, latest.state
        _set_dice(latest.dice)
        ends = [one.start for one in self._stretches[1:]]
        for (start, inputs), end in zip(self._stretches, [*ends, goal], strict=True):
            steps = range(max(start, first) + 1, min(end, goal) + 1)
            arguments = parsed(inputs) if steps else {}
            for step in steps:
                state = self._step(state, **arguments)
                if state is None:
                    raise TypeError("a simulation's step must return the next state")
                if step % self._spacing == 0 and step > self._kept[-1].step:
                    self._keep(step, state)
                if step < goal:
                    progress(step - first, goal - first)
        self._latest = _Moment(goal, state, _dice())
        return deepcopy(state)

    def state_at(
        self,
        goal: int,
        origin: Texts,
        stretches: Sequence[Stretch],
        parsed: Callable[[Texts], dict[str, object]],
    ) -> object:
        """`origin` has the inputs of the first state. The caller may change what it gets."""
        others_dice = _dice()
        try:
            if (origin, [*others_dice]) != self._origin:
                self._origin, self._spacing = None, _FIRST_SPACING
                self._keep_until(-1)
                for generator in others_dice:
                    generator.seed(0)
                self._keep(0, self._start(**parsed(origin)))
                self._origin = (origin, [*others_dice])
            differing = (
                pair for pair in zip_longest(self._stretches, stretches) if pair[0] != pair[1]
            )
            if pair := next(differing, None):
                self._keep_until(min(one.start for one in pair if one))
            self._stretches = stretches
            state = self._run(goal, parsed)
        finally:
            _set_dice(others_dice)
        # A generator that was imported on the way had no seed.
        is_seeded = self._latest and len(self._latest.dice) == len(others_dice)
        return state if is_seeded else self.state_at(goal, origin, stretches, parsed)
