from collections.abc import Iterable, Sequence
from typing import Any

from htpy import Element, Node

from site_builder.live.marks._line import Line
from site_builder.live.marks._mark import Extra, Frame
from site_builder.live.marks._values import plain_values


class Area(Line):
    """A line that is filled down to 0, or to `base`: one number, or one for each point."""

    swatch = "box"

    def __init__(
        self,
        xs: Iterable[Any],
        /,
        *ys_and_extras: Iterable[Any] | Extra,
        base: float | Iterable[float] | None = None,
        label: str = "",
        color: int | str | None = None,
        key: object = None,
    ) -> None:
        super().__init__(xs, *ys_and_extras, label=label, color=color, key=key)
        self.from_zero = "y" if base is None else ""
        self._base = []
        if base is not None:
            count = len(self.given[0])
            levels = plain_values(base if isinstance(base, Iterable) else [base] * count)
            if len(levels) != count:
                raise ValueError(f"an area has {count} points, but a base of {len(levels)}")
            self.keep([at for at in self.indexes if levels[at] is not None])
            self._base = [levels[at] for at in self.indexes]

    def span(self) -> tuple[Sequence[Any], Sequence[Any]]:
        return super().span()[0], self.ys + self._base

    def draw(self, frame: Frame) -> Node:
        above = frame.places(self.xs, self.ys)
        below = frame.places(self.xs, self._base or [frame.y.floor] * len(self.xs))
        fills = [
            Element("polygon")(points=" ".join(above[run] + below[run][::-1]))
            for run in self.stretches()
        ]
        return [frame.stretched(fills), super().draw(frame)]
