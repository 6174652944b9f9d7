"""Calls an author's code. The builder and the browser both come through here."""

from collections.abc import Mapping
from typing import Any, TypedDict

from htpy import fragment
from markupsafe import Markup, escape

from site_builder.live import Number, Upload, View
from site_builder.live._figure import Figure, being_drawn
from site_builder.live._numbers import built_in


class Drawing(TypedDict):
    html: str
    summary: str
    ranges: dict[str, tuple[float, float]]
    downloads: list[str]


def _without_numpy(value: Any, depth: int = 4) -> Any:
    """In a list, NumPy's 2 would read `np.int64(2)`."""
    if depth and type(value) in (list, tuple, set):
        return type(value)(_without_numpy(one, depth - 1) for one in value)
    if depth and type(value) is dict:
        return dict(_without_numpy(pair, depth) for pair in value.items())
    return built_in(value) if getattr(value, "ndim", None) == 0 and depth < 4 else value


def _drawn_by_itself(value: Any) -> Markup | None:
    """A data frame, say, or a matplotlib figure."""
    kind = type(value)
    if hasattr(kind, "savefig") and kind.__module__.startswith("matplotlib"):
        from site_builder.worker.kernel.plots import take_plot

        return Markup(take_plot(value))
    methods = (name for name in ("_repr_html_", "_repr_svg_") if hasattr(kind, name))
    html = next(filter(None, (getattr(value, name)() for name in methods)), None)
    return Markup(html) if isinstance(html, str) and not hasattr(kind, "__html__") else None


def _view(
    figure: Figure, inputs: Mapping[str, str], uploads: Mapping[str, Upload]
) -> tuple[View, str]:
    arguments = {**figure.parse(inputs), **uploads}
    before = being_drawn.set((figure, arguments))
    try:
        result = figure.function(**arguments)
        if result is None:
            raise TypeError(
                f"{figure.name} returned nothing: end it with `return` and what it draws"
            )
        result = _drawn_by_itself(result) or result
        if hasattr(type(result), "tolist"):  # htpy would take an array for a list of elements.
            result = str(result)
        view = result if isinstance(result, View) else View(result)
        # A generator among its elements runs only now.
        return view, str(fragment[view.html])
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
    ranges = {name: _without_numpy(built_in(ends)) for name, ends in view.ranges.items()}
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


def as_prose(value: object) -> str:
    """A value as HTML. It is text unless it is an element or `Markup`, or can draw itself."""
    return str(_drawn_by_itself(value) or escape(_without_numpy(value)))


def evaluate(expression: Any, namespace: Mapping[str, object]) -> str:
    return as_prose(eval(expression, dict(namespace)))
