"""Calls an author's code. The builder and the browser both come through here."""

import json
import sys
from binascii import crc32
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from inspect import isfunction
from types import CodeType
from typing import Any, TypedDict

from htpy import fragment
from markupsafe import Markup

from site_builder.live import Number, Upload, View
from site_builder.live._figure import Figure, being_drawn
from site_builder.live._numbers import built_in
from site_builder.worker.chance import drawing_by
from site_builder.worker.show import (
    matplotlib_figure_of,
    open_plots,
    rich_output,
    show,
    without_numpy,
)


class Drawing(TypedDict):
    html: str
    summary: str
    ranges: dict[str, tuple[float, float]]
    downloads: list[str]


def _node(value: Any) -> Any:
    """What htpy takes stays as it is. Anything else is shown as `{eval}` would show it."""
    if isinstance(value, list | tuple) and not matplotlib_figure_of(value):
        is_data = value and all(isinstance(built_in(one), int | float) for one in value)
        return show(value) if is_data else list(map(_node, value))
    if value is None or isinstance(value, str | bool | Iterator) or isfunction(value):
        return value
    output = rich_output(value) if hasattr(value, "_repr_svg_") else None
    # In the page, its parts can be styled and pressed.
    return Markup(output.content) if output and output.kind == "image/svg+xml" else show(value)


def _seed(name: str, inputs: Mapping[str, str], values: Mapping[str, object]) -> str:
    """The same for `5` and `5.0`."""
    spelled = [
        value if type(value) in (int, float) else inputs.get(key)
        for key, value in sorted(values.items())
    ]
    return f"{name} {crc32(json.dumps(spelled).encode())}"


@contextmanager
def _purely(seed: str) -> Iterator[None]:
    """Neither its draws nor a plot that it leaves open reach the next call."""
    already_open = open_plots()
    try:
        with drawing_by(seed):
            yield
    finally:
        for number in set(open_plots()) - set(already_open):
            sys.modules["matplotlib.pyplot"].close(number)


def _view(
    figure: Figure, inputs: Mapping[str, str], uploads: Mapping[str, Upload]
) -> tuple[View, str]:
    arguments = {**figure.parse(inputs), **uploads}
    defaults = {name: one.default for name, one in figure.parameters.items()}
    before = being_drawn.set((figure, arguments))
    try:
        with _purely(_seed(figure.name, {**defaults, **inputs}, arguments)):
            result = figure.function(**arguments)
            if result is None:
                raise TypeError(
                    f"{figure.name} returned nothing: end it with `return` and what it draws"
                )
            view = result if isinstance(result, View) else View(result)
            # A generator among its elements runs only now.
            return view, str(fragment[_node(view.html)])
    finally:
        being_drawn.reset(before)


def draw(
    figure: Figure, inputs: Mapping[str, str], uploads: Mapping[str, Upload] | None = None
) -> Drawing:
    view, html = _view(figure, inputs, uploads or {})
    if "<svg" not in html and (' data-drag="' in html or ' data-paint="' in html):
        raise TypeError(
            "`drags` and `paints` go on an SVG or its parts, which give them their units"
        )
    ranges = {name: without_numpy(built_in(ends)) for name, ends in view.ranges.items()}
    for name, ends in ranges.items():
        if (
            not isinstance(ends, tuple | list)
            or [type(end) in (int, float) for end in ends] != [True] * 2
        ):
            raise TypeError(f"the range of {name!r} must be two numbers, as in (0, 10)")
        if name not in figure.parameters or not isinstance(figure.parameters[name].control, Number):
            raise TypeError(f"{figure.name} gives a range for {name!r}, which is no number input")
    return Drawing(
        html=html,
        summary=str(view.summary),
        ranges=ranges,
        downloads=[download.name for download in view.downloads],
    )


def make_download(
    figure: Figure, inputs: Mapping[str, str], uploads: Mapping[str, Upload], name: str
) -> bytes:
    content = dict(_view(figure, inputs, uploads)[0].downloads)[name]
    made = content() if callable(content) else content
    return made.encode(errors="replace") if isinstance(made, str) else made


def evaluate(
    expression: str | CodeType,
    namespace: Mapping[str, object],
    inputs: Mapping[str, str],
    values: Mapping[str, object],
    *,
    inline: bool,
) -> dict[str, str]:
    """`values` are the parsed `inputs`."""
    with _purely(_seed("", inputs, values)):
        return {"html": str(show(eval(expression, {**namespace, **values}), inline=inline))}
