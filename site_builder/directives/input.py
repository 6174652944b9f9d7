"""`{input}`: a shared input in a sentence. A format may follow its name, as in `rate:.1%`."""

from collections.abc import Callable
from typing import Any

from site_builder.lesson import Part
from site_builder.lesson_run import LessonRun, Phrase, Role, Stage
from site_builder.live import Number
from site_builder.live._figure import Parameter
from site_builder.live.controls.number_format import decimals, read_format
from site_builder.live.controls.slider import fine_step
from site_builder.markdown.directive import Directive
from site_builder.mistakes import BuildError, unknown

_BOUNDLESS = 10**12

Shown = tuple[str, dict[str, Any]]
"""The text that it opens on, and what else its template needs."""


def _number(parameter: Parameter, value: str, format: str) -> Shown:
    control = parameter.control
    assert isinstance(control, Number)
    now, ends = float(value), [one for one in (control.min, control.max) if abs(one) < _BOUNDLESS]
    fine = fine_step(*ends) if len(ends) == 2 else 10.0 ** -max(decimals(now), 1)
    step = control.step or (1 if parameter.kind is int else fine)
    shown = read_format(format or getattr(control, "format", ""), step, now)
    text = shown.text
    number = {
        "limits": {"min": control.min, "max": control.max, "step": step},
        "format": shown._asdict(),
    }
    # It is as wide as it will ever be, so that the line never moves.
    width = max(len(text(now)) + 2 - len(ends), *(len(text(one)) for one in [now, *ends]))
    return text(now), {"number": number, "width": width}


def _toggle(parameter: Parameter, value: str, format: str) -> Shown:
    words = format.split("|") if format else []
    if len(words) not in (0, 2):
        raise ValueError("a switch takes its two texts, as in `sugar:with sugar|without`")
    return words[value != "true"] if words else parameter.label, {"texts": words}


def _plain(parameter: Parameter, value: str, format: str) -> Shown:
    if format:
        raise ValueError("only a number or a switch takes a format. Remove it")
    return getattr(parameter.control, "labels", {}).get(value, value), {}


_FORMATTED: dict[str, Callable[[Parameter, str, str], Shown]] = {
    "number": _number,
    "toggle": _toggle,
}


def inline(role: Directive, run: LessonRun) -> Phrase:
    name, _, format = (part.strip() for part in role.argument.partition(":"))
    if name not in run.owners:
        if name in run.lost_names:
            raise BuildError  # The cause has been reported where it is.
        advice = "Declare it in {inputs}, or list it in a figure's :share:."
        raise role.place.error(unknown("shared input", name, run.owners, advice))
    owner = run.owners[name]
    parameter, value = owner.figure.parameters[name], owner.inputs[name]
    if not (kind := parameter.control.in_sentence):
        raise role.place.error(
            f"`{name}` has a {type(parameter.control).__name__}, which cannot stand in a sentence. "
            "A number, a choice, a switch or a text can."
        )
    if kind in ("number", "text"):
        run.lesson.typed_inputs.add(name)
    try:
        text, more = _FORMATTED.get(kind, _plain)(parameter, value, format)
    except ValueError as error:
        raise role.place.error(f"in the {{input}} `{name}`, {error}.") from None
    return Phrase(Part("input.html", parameter=parameter, value=value, text=text, **more), text)


def _stage(role: Directive, run: LessonRun) -> Stage:
    is_known = role.argument.partition(":")[0].strip() in run.owners
    return Stage.LIVE_PROSE if is_known else Stage.LATE_PROSE


ROLES = {"input": Role(inline, stage=_stage)}
