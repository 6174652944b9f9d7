"""Marks on shared axes, as SVG.

A plot has no viewBox: places are percentages and text keeps its size, so one drawing reads well on
a phone and on a projector.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import Any

from htpy import Element, Node, Renderable, div, span

from site_builder.live._axes import Axis, Format, Names, Repeated, Span
from site_builder.live._gestures import room_for
from site_builder.live._tex import spoken
from site_builder.live._times import Moment, Times
from site_builder.live._view import moves
from site_builder.live._words import width_of, words_at
from site_builder.live.marks._mark import Frame, Mark
from site_builder.live.marks._values import two_ends

_HEIGHT = 240
_LABEL_HEIGHT = 16
_NAME_PITCH = 28
_SERIES_COLOURS = 6
_DIGITS_ON_A_PHONE = 42
_svg, _group, _line = map(Element, ("svg", "g", "line"))


def _flattened(marks: Iterable[Any]) -> Iterator[Mark]:
    for mark in marks:
        if isinstance(mark, Mark):
            if mark.xs or mark.ys:
                yield mark
        elif isinstance(mark, Iterable) and not isinstance(mark, str):
            yield from _flattened(mark)
        elif mark is not None and mark is not False:
            raise TypeError(f"a plot draws marks, such as marks.line(xs, ys), and not {mark!r}")


def axis_of(
    values: Sequence[Any],
    name: str,
    *,
    log: bool,
    exact: bool = False,
    format: Format | None = None,
) -> Axis:
    kinds = {
        "names" if issubclass(kind, str | Repeated) else "dates" if kind is Moment else "numbers"
        for kind in set(map(type, values))
    }
    if len(kinds) > 1:
        both = " and ".join(sorted(kinds)[:2])
        raise TypeError(f"the marks have both {both} for {name}. Use one kind")
    if "names" in kinds:
        return Names(values, backwards=name == "y")
    if "dates" in kinds:
        return Times(values, format=format)
    return Axis(values, log=log, exact=exact, format=format)


def _axis(
    marks: Sequence[Mark],
    name: str,
    ends: Span | None,
    format: Format | None,
    *,
    log: bool,
    clip: bool,
    bare: bool,
) -> Axis:
    values = [value for mark in marks for value in mark.span()[name == "y"]]
    if any(isinstance(value, str) for value in values):
        return axis_of(values, name, log=log)
    if ends is not None:
        low, high = sorted(two_ends(ends, f"{name}_range is (low, high)"))
        if clip or all(low <= value <= high for value in values):
            inside = (value for value in values if low <= value <= high)
            return axis_of([low, high, *inside], name, log=log, exact=True, format=format)
        values += [low, high]
    elif not log and any(mark.from_zero == name for mark in marks):
        values.append(0)
    exact = bare or any(mark.fills_plot for mark in marks)
    return axis_of(values, name, log=log, exact=exact, format=format)


def _spread(tops: dict[Mark, float]) -> dict[Mark, float]:
    """Move the lines' labels apart until none covers another."""
    marks = sorted(tops, key=lambda mark: -tops[mark])
    for lower, upper in pairwise(marks):
        tops[upper] = min(tops[upper], tops[lower] - _LABEL_HEIGHT)
    for upper, lower in pairwise(reversed(marks)):
        tops[upper] = max(tops[upper], 0)
        tops[lower] = max(tops[lower], tops[upper] + _LABEL_HEIGHT)
    return tops


def _label_left(mark: Mark, frame: Frame) -> str:
    """Labels line up in the margin, unless a line ends far short of it."""
    return frame.left(mark.xs[-1]) if 0 <= frame.x.percent(mark.xs[-1]) < 75 else "100%"


def _looks(marks: Sequence[Mark]) -> dict[Mark, dict[str, str]]:
    """The class and style that colour each mark."""
    looks, unused = {}, count()
    for mark in marks:
        color = next(unused) if mark.color is None and mark.swatch else mark.color
        if isinstance(color, int):
            looks[mark] = {"class": f"series series-{color % _SERIES_COLOURS}"}
        else:
            looks[mark] = {"class": "note"} | ({"style": f"color:{color}"} if color else {})
    return looks


def _give_keys(marks: Sequence[Mark]) -> None:
    """Without a key of its own, a mark is the same one while it has the same kind and label."""
    seen: Counter[str] = Counter()
    for mark in marks:
        # A label that is part of the drawing may well be a number that changes.
        name = f"{type(mark).__name__}:{spoken(mark.label) * bool(mark.swatch)}"
        if mark.key is None:
            mark.key = f"{name}{seen[name]}"
            seen[name] += 1


def _layer(mark: Mark, frame: Frame, look: dict[str, str], *, clip: bool) -> Renderable:
    drawing = mark.draw(frame)
    columns = mark.readings(frame)
    readings = {f"data-{name}": "\t".join(map(str, one)) for name, one in columns.items()}
    own = dict(mark.attributes)
    if own:
        own = {"role": "group", "aria-label": mark.describe(frame)} | own
        own["class"] = f"{look['class']} {own.get('class', '')}".strip()
    # A handle at the edge must stay whole.
    is_cut = clip and "data-drag" not in own and not mark.for_each
    # One cell of a grid does not become another.
    key = {"data-still": ""} if mark.fills_plot else moves(mark.key)
    return _group(look | key | readings | own, data_name=spoken(mark.label) if readings else None)[
        _svg(".clipped")[drawing] if is_cut else drawing
    ]


def _rows(frame: Frame, marks: Sequence[Mark]) -> Iterator[Node]:
    is_named = isinstance(frame.y, Names)
    has_grid = not is_named and not any(mark.fills_plot for mark in marks)
    stressed = [name for mark in marks for name in mark.highlight]
    for y in frame.y.ticks:
        top, text = frame.top(y), frame.y.tick_text(y)
        kind = "name" + " highlight" * (y in stressed) if is_named else "tick y"
        yield _group(moves(f"y:{y if is_named else f'{y:.12g}'}"))[
            _line(".grid", x2="100%", y1=top, y2=top) if has_grid else None,
            words_at(0, top, text, {"class": kind}, dx=-8, anchor="end"),
        ]


def _columns(frame: Frame, *, slanted: bool) -> Iterator[Node]:
    for x in frame.x.ticks:
        left, text = frame.left(x), frame.x.tick_text(x)
        key = moves(f"x:{x if isinstance(frame.x, Names) else f'{x:.12g}'}")
        if slanted:
            words = words_at(0, 0, text, {"class": "tick x"}, anchor="end")
            turned = _group(transform="translate(2 10) rotate(-50)")[words]
            yield _svg(key, x=left, y="100%")[turned]
        else:
            yield words_at(left, "100%", text, {"class": "tick x"} | key, dy=18, anchor="middle")


def _widest(axis: Axis) -> float:
    return max((width_of(axis.tick_text(tick)) for tick in axis.ticks), default=0)


def plot(
    *marks: Mark | Iterable[Mark] | None,
    x_label: str | None,
    y_label: str | None,
    x_range: Span | None = None,
    y_range: Span | None = None,
    clip: bool = False,
    equal: bool = False,
    log_x: bool = False,
    log_y: bool = False,
    x_format: Format | None = None,
    y_format: Format | None = None,
    height: int | None = None,
    legend: bool = False,
    description: str | None = None,
) -> Renderable:
    """Draw marks, the first at the back. docs/plots.md describes the options."""
    drawn = list(_flattened(marks))
    _give_keys(drawn)
    has_x, has_y = x_label is not None, y_label is not None
    # Axes that followed the marks would move under the hand that drags one.
    room = next(filter(None, (room_for(mark.first_attributes()) for mark in drawn)), (None, None))
    x_range, y_range = (
        room[at] if own is None else own for at, own in enumerate([x_range, y_range])
    )
    x = _axis(drawn, "x", x_range, x_format, log=log_x, clip=clip, bare=not has_x)
    y = _axis(drawn, "y", y_range, y_format, log=log_y, clip=clip, bare=not has_y)
    rows = len(y.ticks) if isinstance(y, Names) else 0
    height = height or rows * _NAME_PITCH or _HEIGHT
    frame = Frame(x, y, 100, "%") if equal else Frame(x, y, height, "")

    looks = _looks(drawn)
    named = [mark for mark in drawn if mark.swatch and mark.label]
    direct = [mark for mark in named if mark.named_at_end and not legend]
    tops = _spread(
        {mark: height * (1 - max(0, min(y.percent(mark.ys[-1]), 100)) / 100) for mark in direct}
    )
    labels = [
        words_at(
            _label_left(mark, frame),
            f"{top * frame.height / height:.1f}{frame.unit}",
            mark.label,
            looks[mark] | moves(f"{mark.key}:label"),
            dx=8,
        )
        for mark, top in tops.items()
    ]
    keys = [
        span(looks[mark])[span(class_=f"key {mark.swatch}"), mark.label]
        for mark in named
        if mark not in tops
    ]
    layers = [_layer(mark, frame, looks[mark], clip=clip) for mark in drawn]

    title = " by ".join(spoken(label) for label in (y_label, x_label) if label)
    sentences = [title and f"{title}.", *(mark.describe(frame) for mark in drawn)]
    margins = [*(width_of(mark.label) for mark in direct), *(mark.margin(frame) for mark in drawn)]
    before = _widest(y) if has_y else has_x * _widest(x) / 2
    style = f"--before:{before:.3g};--after:{max(margins, default=0):.3g}"
    is_matrix = any(mark.is_matrix for mark in drawn)
    slanted = (
        is_matrix and has_x and (_widest(x) + 0.5) * len(x.ticks) > _DIGITS_ON_A_PHONE - before
    )
    is_measured = is_matrix or any(mark.needs_width for mark in drawn)
    if is_matrix:
        style += f";--columns:{len(x.ticks)};--below:{_widest(x) * slanted:.3g}"
    if equal:
        style += f";--shape:{x.length / y.length:.4g}"
    axes = " ".join(f"{axis.ends[0]} {axis.ends[1]} {int(axis.log)}" for axis in (x, y))
    return div(
        moves("plot"),
        class_=[
            "chart",
            "line-chart" if has_x else "bar-chart",
            {"equal": equal, "matrix": is_matrix, "measured": is_measured},
        ],
        # A screen reader does not look inside an image.
        role="group" if any(mark.attributes or mark.for_each for mark in drawn) else "img",
        aria_label=spoken(description or "") or " ".join(filter(None, sentences)),
        style=style,
    )[
        div(".axis-label.y")[y_label] if y_label else None,
        _svg(height=None if equal else height, data_axes=axes)[
            [*_rows(frame, drawn)] if has_y and (has_x or drawn) else None,
            [*_columns(frame, slanted=slanted)] if has_x else None,
            layers,
            labels,
        ],
        div(".axis-label.x")[x_label] if x_label else None,
        div(".legend")[keys] if keys else None,
        [mark.legend() for mark in drawn],
    ]
