"""A plot's axes: round ticks, labels that tell them apart, and where a value falls."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from site_builder.live._tex import spoken

Format = Callable[[Any], str]
Span = tuple[float, float]

_SUFFIXES = ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"))
_FAR_OUTSIDE = 1e5  # Browsers draw nothing of a line that goes much further.


def plain_number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def _powers_of_ten(low: float, high: float) -> list[float]:
    if low <= 0:
        raise ValueError(f"a logarithmic axis cannot show {low}")
    first = math.floor(round(math.log10(low), 9))
    last = max(math.ceil(round(math.log10(high), 9)), first + 1)
    stride = math.ceil((last - first) / 5)
    return [10.0**power for power in range(first, last + stride, stride)]


def _round_steps(low: float, high: float, *, whole: bool) -> list[float]:
    if low == high:
        high = low + max(1, abs(low))
    rough = (high - low) / 5
    unit = 10.0 ** math.floor(round(math.log10(rough), 9))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough * 0.999)
    step = max(step, 1) if whole else step
    first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
    return [index * step for index in range(first, last + 1)]


class Axis:
    """It spans `values`. Unless it is `exact`, it goes on to a round tick at each end."""

    def __init__(
        self,
        values: Collection[float],
        *,
        log: bool = False,
        exact: bool = False,
        format: Format | None = None,
    ) -> None:
        low, high = min(values, default=1), max(values, default=1)
        whole = all(value % 1 == 0 for value in values)
        ticks = _powers_of_ten(low, high) if log else _round_steps(low, high, whole=whole)
        self.log = log
        self.ends = (low, high) if exact and low < high else (ticks[0], ticks[-1])
        self.text: Format = format or self._label
        self._step = ticks[1] - ticks[0]
        self._places = max(0, -math.floor(round(math.log10(self._step), 6)))
        self._like_years = ticks[0] >= 1000 and ticks[-1] <= 2500
        self.ticks: list[Any] = [tick for tick in ticks if 0 <= self.percent(tick) <= 100]
        self.ticks = self.ticks if len(self.ticks) > 1 else list(self.ends)

    def percents(self, values: Iterable[Any]) -> list[float]:
        low, high = map(math.log10, self.ends) if self.log else self.ends
        if self.log:
            values = [math.log10(value) if value > 0 else -math.inf for value in values]
        percents = [round(100 * (value - low) / (high - low), 2) for value in values]
        if max(map(abs, percents), default=0) < _FAR_OUTSIDE:
            return percents
        return [max(-_FAR_OUTSIDE, min(one, _FAR_OUTSIDE)) for one in percents]

    def percent(self, value: Any) -> float:
        return self.percents([value])[0]

    def reading(self, value: Any) -> str:
        """As plain text, on one line."""
        text = self.text(value)
        return text if type(text) is str and text.isprintable() else " ".join(spoken(text).split())

    def tick_text(self, tick: Any) -> str:
        return self.text(tick)

    @property
    def floor(self) -> float:
        """Where bars and areas begin: at 0, or as near to it as the axis goes."""
        return max(self.ends[0], min(0, self.ends[1]))

    @property
    def length(self) -> float:
        low, high = map(math.log10, self.ends) if self.log else self.ends
        return abs(high - low)

    def _label(self, value: float) -> str:
        step, size = value if self.log else self._step, abs(value)
        if not self.log and size < step * 1e-9:
            return "0"
        for unit, suffix in _SUFFIXES if size >= 10_000 else ():
            if size >= unit and value % (unit / 10) == 0 and step >= unit / 10:
                return f"{value / unit:g}{suffix}"
        if self.log or size < min(1000, step * 500):  # Four digits tell it from its neighbours.
            return plain_number(value)
        return f"{value:{'' if self._like_years else ','}.{self._places}f}"


class Repeated(NamedTuple):
    """A name that has a second place on its axis, as a word has in a sentence."""

    name: str
    times_before: int


def name_of(name: str | Repeated) -> str:
    return name.name if isinstance(name, Repeated) else name


class Names(Axis):
    """An axis of categories, each in the middle of an equal band."""

    def __init__(self, names: Iterable[object], *, backwards: bool) -> None:
        self.ticks = list(dict.fromkeys(names))
        self.log, self.text = False, name_of
        self.ends = (len(self.ticks) - 0.5, -0.5) if backwards else (-0.5, len(self.ticks) - 0.5)
        self._index = {name: index for index, name in enumerate(self.ticks)}

    def percents(self, values: Iterable[Any]) -> list[float]:
        return super().percents([self._index[value] for value in values])

    def edges(self, names: Sequence[Any]) -> list[float]:
        """Of the bands of names that follow each other, in percent."""
        first = self._index[names[0]]
        if self.ticks[first : first + len(names)] != list(names):
            raise ValueError("a heat map's names must keep their order: make it the first mark")
        return super().percents([first + index - 0.5 for index in range(len(names) + 1)])
