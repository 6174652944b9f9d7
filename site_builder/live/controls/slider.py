import math

from site_builder.live.controls.number import Number
from site_builder.live.controls.number_format import NumberFormat, read_format


def fine_step(low: float, high: float) -> float:
    """For a float without a step: a power of ten, so that it stops at round numbers."""
    return float(f"1e{math.floor(math.log10((high - low) / 50 or 1))}")


class Slider(Number):
    """`format` is as for `{input}`: with `.1%`, 0.075 shows as 7.5%."""

    widget = "slider"

    def __init__(
        self,
        min: float,
        max: float,
        *,
        step: float | None = None,
        format: str = "",
        label: str | None = None,
    ) -> None:
        super().__init__(min, max, step=step, label=label)
        self.fine_step = fine_step(min, max)
        self.format = format
        read_format(format, 0)

    def number_format(self, kind: type) -> NumberFormat | None:
        step = self.step or (1 if kind is int else self.fine_step)
        return read_format(self.format, step, self.min) if self.format else None
