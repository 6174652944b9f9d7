from collections.abc import Iterable

from htpy import Element, Node

from site_builder.live._axes import Span
from site_builder.live._words import words_at
from site_builder.live.marks._mark import Attributes, Frame, Mark
from site_builder.live.marks._values import plain_values

_line = Element("line")


class Rule(Mark):
    """A line at one `x` or one `y`. It crosses the plot, unless the other is given as a range."""

    def __init__(
        self,
        *extras: Attributes,
        x: float | Span | None = None,
        y: float | Span | None = None,
        label: str = "",
        color: int | str | None = None,
        key: object = None,
    ) -> None:
        super().__init__(extras, label, color, key)
        xs, ys = (
            plain_values(() if one is None else one if isinstance(one, Iterable) else [one])
            for one in (x, y)
        )
        if sorted([len(xs), len(ys)]) not in ([0, 1], [1, 2]):
            raise TypeError("a rule is at one x or one y, as in rule(x=3) or rule(x=3, y=(0, 5))")
        self.stand_at(xs, ys)

    def draw(self, frame: Frame) -> Node:
        xs = [*map(frame.left, self.xs)] or ["0", "100%"]
        ys = [*map(frame.top, sorted(self.ys, reverse=True))] or ["0", "100%"]
        ends = {"x1": xs[0], "x2": xs[-1], "y1": ys[0], "y2": ys[-1]}
        name = words_at(xs[0], ys[0], self.label, dx=5, dy=9 if len(xs) == 1 else -9)
        return [
            _line(ends, class_="segment" if self.xs and self.ys else "mark"),
            _line(ends, class_="reach") if self.attributes else None,
            self.grip(*(at[0] if at[0] != "0" else "50%" for at in (xs, ys))),
            name if self.label else None,
        ]
