from collections.abc import Iterable

from htpy import Element, Node

from site_builder.live._words import words_at
from site_builder.live.marks._mark import Attributes, Frame, Mark
from site_builder.live.marks._values import plain_pair

_line, _svg, _path = map(Element, ("line", "svg", "path"))


class Arrow(Mark):
    """An arrow from one place to another, with its label beside it."""

    needs_width = True

    def __init__(
        self,
        tail: Iterable[float],
        tip: Iterable[float],
        /,
        *extras: Attributes,
        label: str = "",
        color: int | str | None = None,
        key: object = None,
    ) -> None:
        super().__init__(extras, label, color, key)
        (x1, y1), (x2, y2) = (
            plain_pair(end, "an arrow's ends are each (x, y)") for end in (tail, tip)
        )
        self.stand_at([x1, x2], [y1, y2])

    def draw(self, frame: Frame) -> Node:
        (x1, x2), (y1, y2) = map(frame.left, self.xs), map(frame.top, self.ys)
        ends = {"x1": x1, "y1": y1, "x2": x2, "y2": y2}
        # CSS turns the head. A marker would need an id, which no pure function can make unique.
        (left, right), (top, bottom) = frame.x.percents(self.xs), frame.tops(self.ys)
        run, fall = right - left, bottom - top
        way = f"--run:{run:.2f};--fall:{fall:.2f}"
        rises = (self.xs[1] > self.xs[0]) == (self.ys[1] > self.ys[0])
        name = words_at(
            frame.left(sum(self.xs) / 2),
            frame.top(sum(self.ys) / 2),
            self.label,
            dx=-5 if rises else 5,
            dy=-9,
            anchor="end" if rises else "start",
        )
        return [
            _line(ends, class_="segment"),
            _svg(x=x2, y=y2)[_path(".head", d="M2 0L-7 -4V4z", style=way)] if run or fall else None,
            _line(ends, class_="reach") if self.attributes else None,
            self.grip(x2, y2),
            name if self.label else None,
        ]
