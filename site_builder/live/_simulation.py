"""A simulation is an input, and its state follows from the input's value.

The value is the step, and then what the reader changed on the way, each with the step from which it
held: `200 [[0,"gravity","9.8"],[120,"gravity","5"]]`. An input that is not in that list has had its
present value all along. theme/controls/simulation.js writes the list.
"""

import inspect
import json
from collections.abc import Callable, Mapping
from copy import copy
from typing import Any, NamedTuple, Self, cast

from site_builder.live._checkpoints import Checkpoints, Stretch
from site_builder.live._figure import Parameter
from site_builder.live.controls.base import InputError, quoted
from site_builder.live.controls.file import File
from site_builder.live.controls.stepper import Stepper

MOST_STEPS = 1_000_000
MOST_CHANGES = 1000
LONGEST = 30_000  # So that a link still holds it.


class History(NamedTuple):
    step: int
    changes: list[tuple[int, str, str]]


def _inputs_named(function: Callable[..., Any], skip: int, known: Mapping[str, Any]) -> list[str]:
    asked = list(inspect.signature(function).parameters.values())[skip:]
    asked = [one for one in asked if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    called = getattr(function, "__name__", "a simulation's function")
    for one in asked:
        if one.name not in known and one.default is one.empty:
            raise TypeError(f"`{called}` reads `{one.name}`, which is no input of the figure")
        if one.name in known and isinstance(known[one.name].control, File | Simulation):
            raise TypeError(f"`{called}` cannot read `{one.name}`, a file or a simulation")
    return [one.name for one in asked if one.name in known]


class Simulation(Stepper):
    """Plays `step(state, ...)`, which returns the next state, and names the inputs that it reads.

    The first state is the parameter's default, or what `start` makes of the inputs that it names.
    """

    widget = "simulation"
    in_sentence = ""

    def __init__(
        self,
        step: Callable[..., Any],
        *,
        start: Callable[..., Any] | None = None,
        fps: float = 30,
        steps: int = 10_000,
        label: str | None = None,
    ) -> None:
        if not callable(step) or not (start is None or callable(start)):
            raise TypeError("a Simulation's `step` and `start` are functions, not states")
        if not isinstance(steps, int) or not 1 <= steps <= MOST_STEPS:
            raise ValueError(f"steps must be a whole number from 1 to {MOST_STEPS:,}, not {steps}")
        super().__init__(0, steps, fps=fps, label=label or "Step")
        self._functions = step, start

    def fitted_to(self, hint: Any) -> Self:
        return copy(self)

    def is_number(self, kind: type) -> bool:
        return False

    def objection(self, hint: Any) -> str | None:
        return None

    def take_default(self, default: object) -> str:
        step, start = self._functions
        self._checkpoints = Checkpoints(step, start or (lambda: default))
        return "0"

    def join(self, parameters: Mapping[str, Parameter]) -> None:
        step, start = self._functions
        self.steered_by = _inputs_named(step, 1, parameters)
        self.started_by = _inputs_named(start, 0, parameters) if start else []
        self.reads = [*self.started_by, *self.steered_by]

    def parse(self, text: str, kind: type) -> History:
        step, _, listed = text.strip().partition(" ")
        too_many = f"holds at most {MOST_CHANGES:,} changes, in {LONGEST:,} characters. Start again"
        if len(text) > LONGEST:
            raise InputError(too_many)
        try:
            changes = [(at, name, value) for at, name, value in json.loads(listed or "[]")]
        except (ValueError, TypeError, RecursionError):
            raise InputError(f"must be a number of steps, not {quoted(text)}") from None
        if len(changes) > MOST_CHANGES:
            raise InputError(too_many)
        latest = 0
        for at, name, value in changes:
            is_in_order = type(at) is int and latest <= at <= self.max
            if not is_in_order or name not in self.steered_by or not isinstance(value, str):
                raise InputError(f"has a change that it cannot use: {quoted(f'{at} {name}')}")
            latest = at
        return History(cast(int, super().parse(step, int)), changes)

    def respell(self, text: str, value: Any) -> str:
        listed = json.dumps(value.changes, separators=(",", ":"), ensure_ascii=False)
        return f"{value.step} {listed}" if value.changes else str(value.step)

    def argument(
        self, value: Any, parameters: Mapping[str, Parameter], inputs: Mapping[str, str]
    ) -> object:
        def spelled(names: list[str]) -> dict[str, str]:
            return {name: inputs.get(name, parameters[name].default) for name in names}

        def parsed(texts: Mapping[str, str]) -> dict[str, object]:
            return {name: parameters[name].parse(text) for name, text in texts.items()}

        stretches = [Stretch(0, spelled(self.steered_by))]
        for at, name, text in value.changes:
            if at > stretches[-1].start:
                stretches.append(Stretch(at, dict(stretches[-1].inputs)))
            stretches[-1].inputs[name] = text
        return self._checkpoints.state_at(value.step, spelled(self.started_by), stretches, parsed)
