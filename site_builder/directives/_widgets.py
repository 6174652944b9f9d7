"""What ipywidgets' `interact` or its kin made, as a figure, which is then recorded in full."""

import builtins
import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from textwrap import shorten
from typing import Annotated, Any, NamedTuple

from markupsafe import Markup

from site_builder.directives._cells import Call, cells_of
from site_builder.directives._outputs import left_out, outputs_html
from site_builder.lesson_run import LessonRun
from site_builder.live import Choice, Choices, Slider, Toggle, View
from site_builder.live._figure import RECORDED, Figure
from site_builder.mistakes import Place
from site_builder.worker.kernel.outputs import Outputs, is_worth_showing, showing_in
from site_builder.worker.show import MARKUP, WIDGET, Output

_ENDS_AND_DEFAULT = 3
_NOT_WORDS = re.compile(r"<(svg|style)\b.*?</\1>", re.DOTALL)


class _Converted(NamedTuple):
    inputs: dict[str, tuple[Any, object]]
    """Each one's annotation and default."""
    argument: Callable[..., object]
    """From their values to the widget's."""
    least: int
    """How many combinations it needs, with its sliders thinned."""


def _sliders(widget: Any, name: str, label: str) -> _Converted:
    kind = type(widget.min) if isinstance(widget.step, int) else float
    step = widget.step or None
    if not isinstance(widget.value, tuple):
        hint = Annotated[kind, Slider(widget.min, widget.max, step=step, label=label)]  # type: ignore[valid-type]
        return _Converted({name: (hint, widget.value)}, lambda value: value, _ENDS_AND_DEFAULT)
    inputs = {
        f"{name}_{end}": (
            Annotated[kind, Slider(widget.min, widget.max, step=step, label=f"{label} {sign}")],
            value,
        )
        for end, sign, value in zip(("from", "to"), "≥≤", widget.value, strict=True)
    }
    return _Converted(dict(inputs), lambda *ends: tuple(sorted(ends)), _ENDS_AND_DEFAULT**2)


def _options(widget: Any, name: str, label: str) -> _Converted:
    labels, values = dict(enumerate(widget._options_labels)), widget._options_values
    if isinstance(widget.index, tuple):
        ticks = Annotated[tuple[int, ...], Choices(labels, label=label)]
        return _Converted(
            {name: (ticks, widget.index)},
            lambda at: tuple(values[one] for one in at),
            2 ** len(labels),
        )
    buttons = type(widget).__name__ in ("RadioButtons", "ToggleButtons")
    hint = Annotated[int, Choice(labels, label=label, buttons=buttons)]
    return _Converted({name: (hint, widget.index)}, values.__getitem__, len(labels))


def _powers(widget: Any, name: str, label: str) -> _Converted:
    steps = round((widget.max - widget.min) / widget.step)
    exponents = (
        widget.min + (widget.max - widget.min) * one / min(steps, 20)
        for one in range(min(steps, 20) + 1)
    )
    values = {
        f"{value:.3g}": value for value in (*(widget.base**one for one in exponents), widget.value)
    }
    hint = Annotated[str, Choice(sorted(values, key=float), label=label)]
    return _Converted({name: (hint, f"{widget.value:.3g}")}, values.__getitem__, len(values))


def _converted(widget: Any, name: str) -> _Converted | None:
    kind = type(widget).__name__
    label = widget.description.rstrip(": ") or name
    if kind == "FloatLogSlider":
        return _powers(widget, name, label)
    if getattr(widget, "index", None) is not None and kind != "SelectionRangeSlider":
        return _options(widget, name, label)
    if isinstance(widget.value, bool):
        return _Converted({name: (Annotated[bool, Toggle(label=label)], widget.value)}, bool, 2)
    is_bounded = all(
        isinstance(getattr(widget, one, None), int | float) for one in ("min", "max", "step")
    )
    return _sliders(widget, name, label) if is_bounded and widget.min < widget.max else None


def _controls(call: Call, place: Place, run: LessonRun) -> Iterator[tuple[str, _Converted]]:
    combinations = 1
    for name, one in call.controls.items():
        is_fixed = type(one).__name__ == "fixed"
        converted = None if is_fixed else _converted(one, name)
        if converted and combinations * converted.least <= RECORDED:
            combinations *= converted.least
            yield name, converted
            continue
        if not is_fixed:
            why = "there are too many combinations" if converted else "its values have no end"
            what = f"`{name}` keeps its first value, since {why}. Make it `fixed`."
            run.lesson.mistakes.warn(place, what)
        yield name, _Converted({}, one.get_interact_value, 1)


def _call_of(widget: Any) -> Call | None:
    if hasattr(widget, "kwargs_widgets"):
        controls = {one._kwarg: one for one in widget.kwargs_widgets}
        return Call(widget.f, controls, widget.auto_display)
    return getattr(widget, "tokenlore_call", None)


def _unboxed(widget: Any) -> Iterator[Any]:
    if _call_of(widget) or not getattr(widget, "children", None):
        yield widget
    else:
        yield from (part for one in widget.children for part in _unboxed(one))


def _shown_widgets(outputs: Iterable[Output], run: LessonRun) -> list[Any]:
    shown = (cells_of(run).widget(one) for one in outputs if one.kind == WIDGET)
    return [part for one in shown for part in _unboxed(one)]


def calls_in(outputs: Iterable[Output], run: LessonRun) -> list[Call]:
    return list(filter(None, map(_call_of, _shown_widgets(outputs, run))))


def without_widgets(
    outputs: list[Output], calls: list[Call], place: Place, run: LessonRun
) -> Iterator[Output]:
    """The figures of `calls` take the place of their own widgets. Any other leaves a gap."""
    controls = [one for call in calls for one in call.controls.values()]
    for output in outputs:
        widgets = _shown_widgets([output], run)
        lost = [one for one in widgets if one not in controls and _call_of(one) not in calls]
        if lost:
            why = f"ipywidgets' {type(lost[0]).__name__} needs Jupyter here. Use one `interact`."
            run.code.place = place
            yield Output(MARKUP, left_out("output", why, run))
        elif not widgets:
            yield output


@contextmanager
def _keeping(names: dict[str, Any]) -> Iterator[None]:
    """Later cells see the globals as the first call left them, and not as the last one recorded."""
    before = dict(names)
    try:
        yield
    finally:
        names.update(before)


def figure_from(call: Call, place: Place, run: LessonRun) -> Figure:
    controls = dict(_controls(call, place, run))
    inputs = {
        name: one for converted in controls.values() for name, one in converted.inputs.items()
    }

    def picture(**values: object) -> object:
        arguments = {
            name: one.argument(*map(values.get, one.inputs)) for name, one in controls.items()
        }
        outputs = Outputs()
        with cells_of(run).in_their_folder(), _keeping(run.code.namespace), showing_in(outputs):
            try:
                if is_worth_showing(result := call.function(**arguments)) and call.shows_result:
                    vars(builtins)["display"](result)
            except Exception as error:
                if values == {name: default for name, (_, default) in inputs.items()}:
                    raise
                outputs.add(Output("error", f"{type(error).__name__}: {error}"))  # As in Jupyter.
        shown = outputs_html(without_widgets(list(outputs), [], place, run), place, run)
        words = shorten(Markup(_NOT_WORDS.sub("", shown)).striptags(), 300, placeholder="…")
        return View(Markup('<div class="interacts">{}</div>').format(shown), summary=words)

    # An embed has its figure's name, and many notebooks have a function `f`.
    called = getattr(call.function, "__name__", "figure").strip("<>")
    stem = re.sub(r"\W", "_", f"{run.lesson.name}_{called}")
    names = (f"{stem}_{number}".removesuffix("_1") for number in count(1))
    picture.__name__ = next(one for one in names if one not in run.code.own_figures)
    picture.__annotations__ = {name: hint for name, (hint, _) in inputs.items()}
    parameters = (
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=one[1])
        for name, one in inputs.items()
    )
    vars(picture)["__signature__"] = inspect.Signature(list(parameters))
    title = called.replace("_", " ").strip()
    return Figure(picture, title.capitalize() if len(title) > 1 else title, (), {})
