"""Line and bar charts as SVG.

They have no viewBox: positions are percentages and text keeps its size, so one drawing reads well
on a phone and on a projector.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise

from htpy import Element, Renderable, div

from site_builder.live._axes import Axis, plain_number, require_finite

Point = tuple[float, float]
Format = Callable[[float], str]

_HEIGHT = 240
_LABEL_HEIGHT = 16
_BAR_PITCH = 28
_SERIES_COLOURS = 6
_svg, _group, _line, _text, _rect, _circle, _polyline = map(
    Element, ("svg", "g", "line", "text", "rect", "circle", "polyline")
)


def _spread(heights: dict[str, float]) -> dict[str, float]:
    """Move the lines' labels apart until none covers another."""
    names = sorted(heights, key=lambda name: -heights[name])
    for lower, upper in pairwise(names):
        heights[upper] = min(heights[upper], heights[lower] - _LABEL_HEIGHT)
    for upper, lower in pairwise(reversed(names)):
        heights[upper] = max(heights[upper], 0)
        heights[lower] = max(heights[lower], heights[upper] + _LABEL_HEIGHT)
    return heights


def line_chart(
    series: Mapping[str, Sequence[Point]],
    *,
    x_label: str,
    y_label: str,
    mark_x: float | None = None,
    log_x: bool = False,
    log_y: bool = False,
    x_range: Point | None = None,
    y_range: Point | None = None,
    x_format: Format | None = None,
    y_format: Format | None = None,
    description: str | None = None,
) -> Renderable:
    """Lines labelled at their ends. `mark_x` draws a rule, with a dot on each point at that x.

    An axis spans its values and its range. Without a range, a linear y axis reaches 0.
    """
    series = {name: points for name, points in series.items() if points}
    every = [point for points in series.values() for point in points]
    if any(isinstance(point, int | float) for point in every):
        raise TypeError("a series is a list of (x, y) pairs, such as list(enumerate(values))")
    across = Axis([*(x for x, _ in every), *(x_range or ())], log=log_x)
    up = Axis([*(y for _, y in every), *(y_range or (() if log_y else (0,)))], log=log_y)
    x_format, y_format = x_format or across.label, y_format or up.label

    def left(x: float) -> str:
        return f"{across.percent(x)}%"

    def top(y: float) -> float:
        return round(_HEIGHT * (1 - up.percent(y) / 100), 1)

    label_tops = _spread({name: top(points[-1][1]) for name, points in series.items()})
    grid = [
        (
            _line(".grid", x2="100%", y1=f"{top(y)}", y2=f"{top(y)}"),
            _text(".tick.y", x=-8, y=f"{top(y)}")[y_format(y)],
        )
        for y in up.ticks
    ]
    ticks = [_text(".tick.x", x=left(x), y=_HEIGHT + 18)[x_format(x)] for x in across.ticks]
    marked = mark_x is not None and across.ticks[0] <= mark_x <= across.ticks[-1]
    rule = (
        _line(".mark", x1=left(mark_x or 0), x2=left(mark_x or 0), y2=_HEIGHT) if marked else None
    )
    lines = [
        _group(class_=f"series series-{index % _SERIES_COLOURS}")[
            _svg(viewBox=f"0 0 100 {_HEIGHT}", preserveAspectRatio="none")[
                _polyline(points=" ".join(f"{across.percent(x)},{top(y)}" for x, y in points))
            ],
            [
                _circle(cx=left(x), cy=f"{top(y)}", r=4)
                for x, y in points
                if x == mark_x or len(points) == 1
            ],
            _text(x="100%", dx=8, y=f"{label_tops[name]:.1f}")[name],
        ]
        for index, (name, points) in enumerate(series.items())
    ]
    description = description or f"{y_label} by {x_label}. " + " ".join(
        f"{name}: from {y_format(points[0][1])} at {x_format(points[0][0])} "
        f"to {y_format(points[-1][1])} at {x_format(points[-1][0])}."
        for name, points in series.items()
    )
    margins = (
        max(len(y_format(y)) for y in up.ticks),
        max(map(len, series), default=0),
    )
    return _frame("line", margins, description)[
        div(".axis-label.y")[y_label],
        _svg(height=_HEIGHT)[grid, ticks, rule, lines],
        div(".axis-label.x")[x_label],
    ]


def bar_chart(
    bars: Mapping[str, float],
    *,
    label: str,
    highlight: Collection[str] = (),
    value_format: Format = plain_number,
    description: str | None = None,
) -> Renderable:
    """Horizontal bars from zero, each with its name and value. `label` says what they measure."""
    require_finite(bars.values())
    low, high = min([0, *bars.values()]), max([0, *bars.values()])

    def percent(value: float) -> float:
        return 100 * (value - low) / (high - low or 1)

    rows = [
        _group(
            class_=["bar", {"highlight": name in highlight}],
            transform=f"translate(0 {index * _BAR_PITCH})",
        )[
            _text(".name", x=-8, y=_BAR_PITCH // 2)[name],
            _rect(
                x=f"{percent(min(value, 0)):.2f}%",
                width=f"{abs(percent(value) - percent(0)):.2f}%",
                y=5,
                height=_BAR_PITCH - 10,
                rx=3,
            ),
            _text(x=f"{percent(max(value, 0)):.2f}%", dx=6, y=_BAR_PITCH // 2)[value_format(value)],
        ]
        for index, (name, value) in enumerate(bars.items())
    ]
    description = description or f"{label}. " + ", ".join(
        f"{name}: {value_format(value)}" for name, value in bars.items()
    )
    margins = (
        max(map(len, bars), default=0),
        max((len(value_format(value)) for value in bars.values()), default=0),
    )
    return _frame("bar", margins, description)[
        div(".axis-label.y")[label], _svg(height=len(bars) * _BAR_PITCH)[rows]
    ]


def _frame(kind: str, margins: tuple[int, int], description: str) -> Element:
    style = f"--before:{margins[0]};--after:{margins[1]}"
    return div(class_=f"chart {kind}-chart", role="img", aria_label=description, style=style)
