"""The values that a control offers, spelled as the page sends them."""

import math
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import chain, combinations, count, takewhile
from typing import NamedTuple

from site_builder.live import Choice, Choices, Hidden, Number, Slider, Stepper, Toggle
from site_builder.live._figure import Parameter

Limits = tuple[float, float]
_MOST_IN_A_BOX = 1000
_PLAIN_DIGITS = 15


class Steps(NamedTuple):
    low: Decimal
    step: Decimal
    length: int

    def at(self, index: int) -> str:
        return f"{(self.low + index * self.step).normalize():f}"

    def nearest(self, value: str) -> int:
        return max(0, min(self.length - 1, round((Decimal(value) - self.low) / self.step)))


class Input(NamedTuple):
    """One control of an input. A shared input may have several."""

    parameter: Parameter
    limits: Limits | None = None
    """Those that its figure gave it."""

    @property
    def is_number(self) -> bool:
        return isinstance(self.parameter.control, Number)

    @property
    def slides(self) -> bool:
        return isinstance(self.parameter.control, Slider | Stepper)

    @property
    def steps(self) -> Steps | None:
        control = self.parameter.control
        if not isinstance(control, Number):
            return None
        step = control.step or (self.parameter.kind is int) or getattr(control, "fine_step", 0)
        low, high = (Decimal(str(one)) for one in self.limits or (control.min, control.max))
        if not (step and low.is_finite() and high.is_finite()):
            return None
        size = Decimal(str(+step))
        steps = Steps(low, size, max(1, math.floor((high - low) / size) + 1))
        return steps if self.slides or steps.length <= _MOST_IN_A_BOX else None

    def is_finite(self, *, typed_too: bool = False) -> bool:
        """Whether `around` and presses give all that it can hold. A box also takes any slip."""
        control = self.parameter.control
        if self.is_number:
            is_steered = getattr(control, "steered_by", ())
            return bool(self.steps) and (self.slides or typed_too) and not is_steered
        return isinstance(control, Choice | Choices | Toggle | Hidden)

    def around(self, value: str) -> Iterator[str]:
        """The nearest first."""
        control = self.parameter.control
        if steps := self.steps:
            middle = steps.nearest(value) if as_number(value) is not None else 0
            pairs = ((middle + far, middle - far) for far in count(1))
            within = takewhile(lambda pair: pair[0] < steps.length or pair[1] >= 0, pairs)
            places = chain([middle], chain.from_iterable(within))
            yield from (steps.at(one) for one in places if 0 <= one < steps.length)
        elif isinstance(control, Choices):
            ticked, names = set(value.split(",")), list(control.values)
            for size in range(len(names) + 1):
                for turned in combinations(names, size):
                    yield ",".join(one for one in names if (one in ticked) != (one in turned))
        elif isinstance(control, Choice):
            yield from control.values
        elif isinstance(control, Toggle):
            yield from ("true", "false")


def as_number(value: str) -> float | None:
    """For telling that `5` and `5.0` are one value. theme/runtime/figure/recording.js does too."""
    try:
        return float(value) if len(value) <= _PLAIN_DIGITS and math.isfinite(float(value)) else None
    except ValueError:
        return None


def spread(steps: Steps, most: int, kept: Collection[str]) -> list[str]:
    """Even positions from end to end. Those in `kept` take the place of their neighbours."""
    gaps = min(most, steps.length) - 1
    even = (one for one in range(gaps, gaps * 2 // 3, -1) if (steps.length - 1) % one == 0)
    gaps = next(even, gaps)  # So that they are round numbers.
    places = {round(one * (steps.length - 1) / gaps) for one in range(gaps + 1)} if gaps else {0}
    spare = sorted(places)[1:-1]
    wanted = {Decimal(one): one for one in kept}
    for value in wanted.values():
        if spare and len(places) + len(wanted) > most:
            nearest = min(spare, key=lambda one: abs(one - steps.nearest(value)))
            spare.remove(nearest)
            places.remove(nearest)
    chosen = {Decimal(steps.at(one)): steps.at(one) for one in places} | wanted
    return [chosen[number] for number in sorted(chosen)]
