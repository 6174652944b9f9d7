"""Copies what pages need of a figure, so that no other process has to import the author's code."""

import numbers
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from site_builder.lesson import FigureOutline
from site_builder.live._figure import Figure, Parameter
from site_builder.live.controls.base import Control


def _is_ours(kind: object) -> bool:
    return getattr(kind, "__module__", "").partition(".")[0] == "site_builder"


def plain(value: Any) -> Any:
    """The value in built-in types. Any other object becomes the text that a page would show."""
    if value is None or type(value) in (bool, int, float, str, range):
        return value
    if hasattr(value, "__html__"):
        return Markup(value)
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple) and _is_ours(type(value)):
        return type(value)(*map(plain, value))
    for kind in (list, tuple, set, frozenset):
        if isinstance(value, kind):
            return kind(map(plain, value))
    return str(value)


def _plain_parameter(parameter: Parameter) -> Parameter:
    classes = type(parameter.control).__mro__
    control: Control = object.__new__(ours := next(filter(_is_ours, classes)))
    # An author's subclass stays behind, so its `widget` and its other constants are copied.
    for owner in (*reversed(classes[: classes.index(ours)]), parameter.control):
        for name, value in vars(owner).items():
            if owner is parameter.control or not (name[0] == "_" or hasattr(value, "__get__")):
                setattr(control, name, plain(value))
    kind = parameter.kind if getattr(parameter.kind, "__module__", "") == "builtins" else object
    return Parameter(parameter.name, kind, control, plain(parameter.default))


def outline(figure: Figure) -> FigureOutline:
    parameters = {name: _plain_parameter(one) for name, one in figure.parameters.items()}
    return FigureOutline(
        figure.name,
        figure.module,
        plain(figure.title),
        parameters,
        plain(figure.presets),
        figure.record,
    )
