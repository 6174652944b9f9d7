"""A chart's axes: round ticks, and labels that tell them apart."""

import math
from collections.abc import Collection

_SUFFIXES = ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"))


def plain_number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def require_finite(values: Collection[float]) -> None:
    if not all(map(math.isfinite, values)):
        raise ValueError("a chart cannot show an infinite value or NaN")


class Axis:
    """Round ticks that span `values`, and where between them a value falls."""

    def __init__(self, values: Collection[float], *, log: bool) -> None:
        require_finite(values)
        low, high = min(values, default=1), max(values, default=1)
        self.log = log
        if log:
            if low <= 0:
                raise ValueError(f"a logarithmic axis cannot show {low}")
            first = math.floor(round(math.log10(low), 9))
            last = max(math.ceil(round(math.log10(high), 9)), first + 1)
            stride = math.ceil((last - first) / 5)
            self.ticks = [10.0**power for power in range(first, last + stride, stride)]
            return
        if low == high:
            high = low + max(1, abs(low))
        rough = (high - low) / 5
        unit = 10.0 ** math.floor(round(math.log10(rough), 9))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough * 0.999)
        if all(value % 1 == 0 for value in values):
            step = max(step, 1)
        first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
        self.ticks = [index * step for index in range(first, last + 1)]

    def percent(self, value: float) -> float:
        scale = math.log10 if self.log else float
        low, high = scale(self.ticks[0]), scale(self.ticks[-1])
        return round(100 * (scale(value) - low) / (high - low), 2)

    def label(self, value: float) -> str:
        step = value if self.log else self.ticks[1] - self.ticks[0]
        for size, suffix in _SUFFIXES:
            if abs(value) >= max(size, 10_000) and value % (size / 10) == 0 and step >= size / 10:
                return f"{value / size:g}{suffix}"
        if self.log:
            return plain_number(value)
        places = max(0, -math.floor(round(math.log10(step), 6)))
        if abs(value) < min(1000, step * 500):  # Four digits tell it from its neighbours.
            return plain_number(value)
        like_years = self.ticks[0] >= 1000 and self.ticks[-1] <= 2500
        return f"{value:{'' if like_years else ','}.{places}f}"
