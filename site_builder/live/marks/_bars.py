from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import Any

from htpy import Element, Node

from site_builder.live._axes import Names
from site_builder.live._tex import spoken
from site_builder.live._times import Moment, shifted
from site_builder.live.marks._mark import Extra, Frame, Series

_SHARE_OF_GAP = 0.72
_rect, _text, _group = map(Element, ("rect", "text", "g"))


class Bars(Series):
    """A bar from zero for each name or number. Horizontal ones have their values at their ends."""

    swatch = "box"

    def __init__(
        self,
        places: Iterable[Any],
        /,
        *values_and_extras: Iterable[Any] | Extra,
        horizontal: bool = False,
        highlight: Collection[object] = (),
        label: str = "",
        color: int | str | None = None,
        key: object = None,
    ) -> None:
        super().__init__(places, *values_and_extras, label=label, color=color, key=key)
        self._places, self._values = self.xs, self.ys
        self._horizontal = horizontal
        self.highlight = [highlight] if isinstance(highlight, str) else highlight
        self.from_zero = "x" if horizontal else "y"
        if horizontal:
            self.xs, self.ys = self.ys, self.xs
        every = [place for place in self.given[0] if place is not None]
        at = sorted({place for place in every if not isinstance(place, str)})
        self._gap = min(
            (after - before for before, after in pairwise(at)),
            default=86_400 if at and isinstance(at[0], Moment) else 1,
        )
        self._ends = (
            [shifted(at[0], -self._gap / 2), shifted(at[-1], self._gap / 2), *at] if at else every
        )

    def span(self) -> tuple[Sequence[Any], Sequence[Any]]:
        return (self._values, self._ends) if self._horizontal else (self._ends, self._values)

    def margin(self, frame: Frame) -> float:
        return max(len(frame.x.text(x)) for x in self.xs) if self._horizontal else 0

    def draw(self, frame: Frame) -> Node:
        along, beside = (frame.x, frame.y) if self._horizontal else (frame.y, frame.x)
        zero, half = along.percent(along.floor), self._gap * _SHARE_OF_GAP / 2
        bars = []
        owns = zip(self.moving(self._places), self.each(frame), strict=True)
        for place, value, own in zip(self._places, self._values, owns, strict=True):
            if isinstance(beside, Names):
                middle, reach = beside.percent(place), 100 * half / len(beside.ticks)
                width = [middle - reach, middle + reach]
            else:
                width = beside.percents([place - half, place + half])
            length = sorted([zero, along.percent(value)])
            (left, right), (low, high) = (length, width) if self._horizontal else (width, length)
            box = {"x": left, "y": 100 - high, "width": right - left, "height": high - low}
            shape = _rect({name: f"{size:.2f}%" for name, size in box.items()}, rx=2)
            end = self._horizontal and _text(x=f"{right:.2f}%", dx=6, y=frame.top(place))
            kind = "bar highlight" if place in self.highlight else "bar"
            bars.append(_group(*own, class_=kind)[shape, end and end[along.text(value)]])
        return bars

    def describe(self, frame: Frame) -> str:
        along, beside = (frame.x, frame.y) if self._horizontal else (frame.y, frame.x)
        pairs = zip(self._places, self._values, strict=True)
        listed = ", ".join(
            f"{beside.reading(place)}: {along.reading(value)}" for place, value in pairs
        )
        return f"{spoken(self.label)}. {listed}" if self.label else listed

    def readings(self, frame: Frame) -> dict[str, Iterable[object]]:
        return {} if self._horizontal else super().readings(frame)
