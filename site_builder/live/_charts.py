"""The two commonest plots, each in one call."""

from collections.abc import Collection, Iterable, Mapping

from htpy import Renderable

import site_builder.live.marks as marks
from site_builder.live._axes import Format, Span, plain_number
from site_builder.live._plot import axis_of, plot
from site_builder.live.marks._values import plain_values, two_ends


def line_chart(
    series: Mapping[str, Iterable[tuple[float, float]]],
    *,
    x_label: str | None,
    y_label: str | None,
    mark_x: float | None = None,
    log_x: bool = False,
    log_y: bool = False,
    x_range: Span | None = None,
    y_range: Span | None = None,
    x_format: Format | None = None,
    y_format: Format | None = None,
    description: str | None = None,
) -> Renderable:
    """Lines labelled at their ends. `mark_x` draws a rule, with a dot on each point at that x.

    An axis spans its values and its range. Without a range, a linear y axis reaches 0.
    """
    every = (marks.line(points, label=name) for name, points in series.items())
    lines = [line for line in every if line.xs]
    xs = [] if x_range is None else two_ends(x_range, "x_range is (low, high)")
    ys = [0] * (not log_y) if y_range is None else two_ends(y_range, "y_range is (low, high)")
    across = axis_of([*(x for line in lines for x in line.span()[0]), *xs], "x", log=log_x)
    up = axis_of([*(y for line in lines for y in line.ys), *ys], "y", log=log_y)
    [mark_x] = plain_values([mark_x])
    is_marked = mark_x is not None and across.ends[0] <= mark_x <= across.ends[1]
    dots = [
        marks.dots([(x, y) for x, y in zip(line.xs, line.ys, strict=True) if x == mark_x], color=at)
        for at, line in enumerate(lines)
    ]
    return plot(
        marks.rule(x=mark_x) if is_marked else None,
        lines,
        dots,
        x_label=x_label,
        y_label=y_label,
        x_range=across.ends,
        y_range=up.ends,
        log_x=log_x,
        log_y=log_y,
        x_format=x_format,
        y_format=y_format,
        description=description,
    )


def bar_chart(
    bars: Mapping[str, float],
    *,
    label: str,
    highlight: Collection[str] = (),
    value_format: Format = plain_number,
    description: str | None = None,
) -> Renderable:
    """Horizontal bars from zero, each with its name and value. `label` says what they measure."""
    return plot(
        marks.bars(bars, horizontal=True, highlight=highlight),
        x_label=None,
        y_label=label,
        x_format=value_format,
        description=description,
    )
