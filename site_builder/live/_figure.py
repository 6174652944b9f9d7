"""`@figure`: reads a function's signature as a set of controls."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

from site_builder.live._numbers import built_in
from site_builder.live._tex import with_dollars
from site_builder.live.controls.base import Control, InputError, spell
from site_builder.live.controls.choice import Choice
from site_builder.live.controls.file import File, Upload
from site_builder.live.controls.number import Number
from site_builder.live.controls.text import Text
from site_builder.live.controls.toggle import Toggle

Function = TypeVar("Function", bound=Callable[..., Any])
Presets = Mapping[str, Mapping[str, object]]

RECORDED = 300

_PLAIN_CONTROLS: dict[object, Callable[[], Control]] = {
    str: Text,
    int: Number,
    float: Number,
    bool: Toggle,
    Upload | None: File,
}


def _as_words(name: str) -> str:
    words = name.replace("_", " ").strip()
    # A symbol such as `m` or `x0` is another symbol in capitals.
    is_symbol = len(words.partition(" ")[0].rstrip("0123456789")) == 1
    return words if is_symbol else words[:1].upper() + words[1:]


class Parameter(NamedTuple):
    name: str
    kind: type
    control: Control
    default: str

    @property
    def label(self) -> str:
        return with_dollars(self.control.label or _as_words(self.name))

    def parse(self, text: str) -> object:
        try:
            return self.control.parse(text, self.kind)
        except InputError as error:
            raise InputError(f"“{self.label}” {error}.") from None

    def respell(self, text: str) -> str:
        """The value as its form control spells it: `yes` becomes `true`."""
        return self.control.respell(text, self.parse(text))


def _read_parameter(parameter: inspect.Parameter, hint: Any) -> Parameter:
    name = parameter.name
    if parameter.default is parameter.empty:
        raise TypeError(f"parameter `{name}` needs a default, which the page is first drawn with")
    if isinstance(parameter.default, Control):
        raise TypeError(
            f"the control of `{name}` goes in its annotation, as in "
            f"`{name}: Annotated[int, Slider(0, 10)] = 5`"
        )
    hint, *extras = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    extras = [
        one() if isinstance(one, type) and issubclass(one, Control) else one for one in extras
    ]
    control = next((extra for extra in extras if isinstance(extra, Control)), None)
    if control is None and get_origin(hint) is Literal:
        control = Choice(get_args(hint))
    if control is None:
        if hint not in _PLAIN_CONTROLS:
            raise TypeError(
                f"parameter `{name}` has no control: make it a str, int, float, bool or Literal, "
                "or name a control, as in Annotated[int, Slider(0, 10)]"
            )
        control = _PLAIN_CONTROLS[hint]()
    control = control.fitted_to(hint)
    if objection := control.objection(hint):
        raise TypeError(f"parameter `{name}` {objection}")
    read = Parameter(
        name, get_origin(hint) or hint, control, control.take_default(parameter.default)
    )
    return read._replace(default=read.respell(read.default))


class Figure:
    def __init__(
        self,
        function: Callable[..., Any],
        title: str | None,
        data: Sequence[str],
        presets: Presets,
        record: int = RECORDED,
    ) -> None:
        if type(record) is not int or record < 0:
            raise TypeError(f"`record` is the most pictures to record, such as 300, not {record!r}")
        self.function = function
        self.record = record
        self.name = function.__name__
        self.module = function.__module__
        self.title = with_dollars(title or _as_words(self.name))
        patterns = [data] if isinstance(data, str) else data
        self.data = tuple(str(pattern).replace("\\", "/") for pattern in patterns)
        hints = get_type_hints(function, include_extras=True)
        self.parameters = {
            name: _read_parameter(parameter, hints.get(name, type(built_in(parameter.default))))
            for name, parameter in inspect.signature(function).parameters.items()
        }
        for one in self.parameters.values():
            one.control.join(self.parameters)
        self.presets = {label: self._spelled(inputs) for label, inputs in presets.items()}

    def _spelled(self, preset: Mapping[str, object]) -> dict[str, str]:
        inputs = {name: spell(value) for name, value in preset.items()}
        self._refuse_unknown(inputs)
        return {name: self.parameters[name].respell(text) for name, text in inputs.items()}

    def _refuse_unknown(self, inputs: Mapping[str, str]) -> None:
        for name in inputs:
            if name not in self.parameters:
                raise InputError(f"{self.name} has no input called {name!r}.")

    def argument(self, name: str, inputs: Mapping[str, str]) -> object:
        """One input, checked and converted. `inputs` also has those that its control `reads`."""
        parameter = self.parameters[name]
        value = parameter.parse(inputs.get(name, parameter.default))
        return parameter.control.argument(value, self.parameters, inputs)

    def parse(self, inputs: Mapping[str, str]) -> dict[str, object]:
        """The function's arguments: `inputs` checked and converted, and defaults for the rest."""
        self._refuse_unknown(inputs)
        return {name: self.argument(name, inputs) for name in self.parameters}


being_drawn: ContextVar[tuple[Figure, Mapping[str, Any]] | None] = ContextVar(
    "being_drawn", default=None
)
"""The figure and its arguments. There is none when a figure is called as an ordinary function."""


def figure_of(candidate: object) -> Figure | None:
    found = getattr(candidate, "__figure__", None)
    return found if isinstance(found, Figure) else None


@overload
def figure(function: Function, /) -> Function: ...
@overload
def figure(
    *,
    title: str | None = None,
    data: Sequence[str] = (),
    presets: Presets | None = None,
    record: int = RECORDED,
) -> Callable[[Function], Function]: ...
def figure(
    function: Function | None = None,
    /,
    *,
    title: str | None = None,
    data: Sequence[str] = (),
    presets: Presets | None = None,
    record: int = RECORDED,
) -> Function | Callable[[Function], Function]:
    """Make a pure function from inputs to HTML a figure. It stays an ordinary function.

    `data` names the files that it may read. `presets` maps a button's label to the inputs it sets.
    `record` is the most pictures that the build draws ahead, which the page shows without Python.
    """

    def mark(marked: Function) -> Function:
        marked.__dict__["__figure__"] = Figure(marked, title, data, presets or {}, record)
        return marked

    return mark(function) if function else mark
