import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import Any

from htpy import Element, Node, div, span
from markupsafe import Markup, escape

from site_builder.live._axes import Axis, Format, Names, Repeated, Span, name_of, plain_number
from site_builder.live._numbers import built_in
from site_builder.live._tex import as_label, spoken
from site_builder.live._words import width_of
from site_builder.live.marks._mark import Extra, Frame, Mark
from site_builder.live.marks._values import plain_values, two_ends

_SHADES = 16
_SIGNED_SHADES = 10  # On each side of 0.
_MOST_WRITTEN = 600
_MOST_SPOKEN = 100


def _side(given: Any, count: int, axis: str, noun: str) -> list[Any]:
    """A name for each of the cells along it, or else its two edges."""
    what = f"a heat map's {axis} is its two outer edges, or a string for each {noun}"
    given = (0, count) if given is None else built_in(given)
    given = list(given) if isinstance(given, Iterable) else given
    if not isinstance(given, list) or not any(isinstance(one, str) for one in given):
        return two_ends(given, what)
    if len(given) != count:
        raise ValueError(f"a heat map has {count} {noun}s, but {len(given)} names in {axis}")
    seen: Counter[str] = Counter()
    names: list[Any] = []
    for name in map(as_label, given):
        names.append(Repeated(name, seen[name]) if seen[name] else name)
        seen[name] += 1
    return names


def _places(side: Sequence[Any], count: int, axis: Axis) -> tuple[list[float], list[Any]]:
    """The cells' edges in percent, and their middles as the axis has them."""
    if isinstance(axis, Names):
        return axis.edges(side), list(side)
    size = (side[1] - side[0]) / count
    edges = [side[0] + size * index for index in range(count + 1)]
    digits = 1 - math.floor(math.log10(abs(size) or 1))  # No more than tell a cell from the next.
    middles = [round((before + after) / 2, digits) for before, after in pairwise(edges)]
    return axis.percents(edges), middles


class Heatmap(Mark):
    """A grid of values as shades. `x` and `y` each name its cells, or give its two edges."""

    fills_plot = True

    def __init__(
        self,
        rows: Iterable[Iterable[float | None]],
        /,
        *extras: Extra,
        x: Span | Iterable[str] | None = None,
        y: Span | Iterable[str] | None = None,
        label: str = "",
        value_range: Span | None = None,
        value_format: Format = plain_number,
        log: bool = False,
    ) -> None:
        super().__init__(extras, label, None)
        table: Any = rows
        if hasattr(table, "columns") and hasattr(table, "index"):  # A data frame.
            x = [*map(str, table.columns)] if x is None else x
            y = [*map(str, table.index)] if y is None else y
            table = table.to_numpy()
        self._rows = [plain_values(row) for row in table]
        widths = {len(row) for row in self._rows}
        if len(widths) != 1 or 0 in widths:
            raise ValueError("a heat map needs rows that are all of one length, and not empty")
        self.xs = _side(x, len(self._rows[0]), "x", "column")
        self.ys = _side(y, len(self._rows), "y", "row")
        self.is_matrix = isinstance(self.xs[0], str)
        self._has_names = self.is_matrix and isinstance(self.ys[0], str)
        values = [one for row in self._rows for one in row if one is not None]
        low, high = least, _ = min(values, default=1), max(values, default=1)
        if value_range is not None:
            low, high = two_ends(value_range, "value_range is (low, high)")
        elif low < 0 < high:
            low, high = min(low, -high), max(high, -low)
        if log and min(least, low) <= 0:
            raise ValueError(f"logarithmic shades cannot show {min(least, low)}")
        self._range, self._log, self._format = (low, high), log, value_format

    def _heats(self, values: Iterable[float | None]) -> list[int | None]:
        """How strong each shade is, in percent. Below 0 it is of the other colour."""
        low, high = self._range
        if low < 0 < high:
            scale, unit = _SIGNED_SHADES / max(high, -low), 100 // _SIGNED_SHADES
            return [
                None if one is None else unit * round(max(low, min(one, high)) * scale)
                for one in values
            ]
        if self._log:
            low, high = math.log(low), math.log(high)
            values = [one and math.log(one) for one in values]
        scale, last = _SHADES / (high - low or 1), _SHADES - 1
        return [
            None if one is None else 100 * max(0, min(int((one - low) * scale), last)) // last
            for one in values
        ]

    @staticmethod
    def _shade(heat: int | None) -> str:
        assert heat is not None
        return f'class="heat{" below" * (heat < 0)}" style="--heat:{abs(heat)}%"'

    def _texts(self) -> list[str]:
        return ["" if one is None else self._format(one) for row in self._rows for one in row]

    def draw(self, frame: Frame) -> Node:
        # A path for each shade, and in it a box for each run of cells: few elements at any size.
        lefts = _places(self.xs, len(self._rows[0]), frame.x)[0]
        tops = frame.down(_places(self.ys, len(self._rows), frame.y)[0])
        heats, boxes = [self._heats(row) for row in self._rows], defaultdict(list)
        for row, (top, bottom) in zip(heats, pairwise(tops), strict=True):
            at = 0
            for heat, run in groupby(row):
                start, at = at, at + len(list(run))
                if heat is not None:
                    box = f"M{lefts[start]} {top}H{lefts[at]}V{bottom}H{lefts[start]}z"
                    boxes[heat].append(box)
        paths = [
            f'<path {self._shade(heat)} d="{"".join(boxes[heat])}"/>' for heat in sorted(boxes)
        ]
        if self._has_names:
            joints = [f"M{left} {tops[0]}V{tops[-1]}" for left in lefts[1:-1]]
            joints += [f"M{lefts[0]} {top}H{lefts[-1]}" for top in tops[1:-1]]
            paths.append(f'<path class="joints" d="{"".join(joints)}"/>')
        is_written = self._has_names and len(self.xs) * len(self.ys) <= _MOST_WRITTEN
        return [
            frame.stretched(
                Markup("".join(paths)), self._targets(lefts, tops) if self.for_each else None
            ),
            self._written(frame, [one for row in heats for one in row]) if is_written else None,
        ]

    def _written(self, frame: Frame, heats: Sequence[int | None]) -> Node:
        """Only the page knows how wide a cell is, so its CSS hides values that do not fit."""
        texts, lefts = self._texts(), frame.x.percents(self.xs)
        places = [f'x="{x}%" y="{y}{frame.unit}"' for y in frame.tops(self.ys) for x in lefts]
        written = [
            f"<text {place}>{escape(text)}</text>"
            for place, heat, text in zip(places, heats, texts, strict=True)
            if heat is not None
        ]
        style = f"--digits:{max(map(width_of, texts)):.3g}"
        return Element("g")(".values", style=style, aria_hidden="true")[Markup("".join(written))]

    def _cell_names(self) -> list[str]:
        if not self._has_names:
            return self._texts()
        places = [f"{spoken(name_of(y))}, {spoken(name_of(x))}" for y in self.ys for x in self.xs]
        return [f"{at}: {text or 'none'}" for at, text in zip(places, self._texts(), strict=True)]

    def _targets(self, lefts: list[float], tops: list[float]) -> Node:
        cells = [(row, column) for row in range(len(tops) - 1) for column in range(len(lefts) - 1)]
        return [
            Element("path")(
                own,
                class_="cell",
                d=f"M{lefts[at]} {tops[row]}H{lefts[at + 1]}V{tops[row + 1]}H{lefts[at]}z",
            )
            for (row, at), own in zip(cells, self.items(cells, self._cell_names()), strict=True)
        ]

    def legend(self) -> Node:
        low, high = self._range
        heats: Sequence[int | None] = [100 * level // (_SHADES - 1) for level in range(_SHADES)]
        if low < 0 < high:
            heats = self._heats(low + (high - low) * level / 20 for level in range(21))
        shades = Markup("".join(f"<i {self._shade(heat)}></i>" for heat in heats))
        return div(".colour-bar")[
            span[self.label],
            span[self._format(low)],
            span(".shades")[shades],
            span[self._format(high)],
        ]

    def describe(self, frame: Frame) -> str:
        low, high = map(self._format, self._range)
        is_listed = self._has_names and len(self.xs) * len(self.ys) <= _MOST_SPOKEN
        cells = f" {'; '.join(self._cell_names())}." if is_listed else ""
        return f"{spoken(self.label) or 'A heat map'}: shades from {low} to {high}.{cells}"

    def readings(self, frame: Frame) -> dict[str, Iterable[object]]:
        xs = _places(self.xs, len(self._rows[0]), frame.x)[1]
        ys = _places(self.ys, len(self._rows), frame.y)[1]
        return frame.readings(xs, ys) | {"grid": self._texts()}
