"""The kinds of input.

A value travels as a string, whether it comes from a directive's option, a link or a form control.
`parse` is the one place where it is checked and converted.
"""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from site_builder.live._text_files import NotTextError, decode_text

Options = Mapping[Any, str] | Iterable[Any]


class InputError(ValueError):
    """Raise it in a figure to refuse an input. The reader sees the message and keeps their text."""


class Upload(NamedTuple):
    """A file that the reader picked or dropped."""

    name: str
    data: bytes

    def text(self) -> str:
        try:
            return decode_text(self.data)
        except NotTextError as error:
            raise InputError(f"{self.name} {error}") from None


def spell(value: object) -> str:
    """The string that `parse` turns back into `value`."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, tuple | list):
        return ",".join(map(spell, value))
    return str(value)


def _quoted(text: str) -> str:
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"


def _parse_number(text: str, kind: type) -> float:
    if not text.strip():
        raise InputError("needs a number")
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"must be a number, not {_quoted(text)}")
    if kind is not int:
        return number
    if not number.is_integer():
        raise InputError(f"must be a whole number, not {_quoted(text)}")
    try:
        return int(text)  # Exact beyond 2**53, which the float is not.
    except ValueError:
        return int(number)


class Control:
    widget = ""
    kinds: tuple[type, ...] = ()
    """The parameter types that the control can fill; empty for any."""

    def __init__(self, *, label: str | None = None) -> None:
        self.label = label

    def parse(self, text: str, kind: type) -> object:
        raise NotImplementedError

    def respell(self, text: str, value: object) -> str:
        """What the form control holds for `text`, which was parsed to `value`."""
        return spell(value)


class Text(Control):
    """A text box, `lines` high to begin with."""

    widget = "text"
    kinds: tuple[type, ...] = (str,)

    def __init__(
        self,
        *,
        label: str | None = None,
        lines: int = 2,
        max_length: int = 100_000,
        placeholder: str = "",
    ) -> None:
        super().__init__(label=label)
        self.lines = lines
        self.placeholder = placeholder
        self.max_length = max_length

    def parse(self, text: str, kind: type) -> object:
        if len(text) > self.max_length:
            raise InputError(f"has {len(text):,} characters, and the limit is {self.max_length:,}")
        return text


class Number(Control):
    """A box for a number."""

    widget = "number"
    kinds: tuple[type, ...] = (int, float)

    def __init__(
        self,
        min: float = -(10**15),
        max: float = 10**15,
        *,
        step: float | None = None,
        label: str | None = None,
    ) -> None:
        super().__init__(label=label)
        if min > max:
            raise ValueError(f"the range runs backwards, from {min} to {max}")
        self.min = min
        self.max = max
        self.step = step

    def parse(self, text: str, kind: type) -> object:
        number = _parse_number(text, kind)
        if not self.min <= number <= self.max:
            raise InputError(f"must be from {self.min:,} to {self.max:,}, not {number:,.16g}")
        return number

    def respell(self, text: str, value: object) -> str:
        return spell(value) if "." in text else spell(value).removesuffix(".0")


class Slider(Number):
    widget = "slider"

    def __init__(
        self, min: float, max: float, *, step: float | None = None, label: str | None = None
    ) -> None:
        super().__init__(min, max, step=step, label=label)
        # For a float without a step: a power of ten, so that the slider stops at round numbers.
        self.fine_step = 10.0 ** math.floor(math.log10((max - min) / 50 or 1))


class Stepper(Number):
    """Play, pause, step and scrub. `View(ranges=)` narrows the range to the steps there are."""

    widget = "stepper"
    kinds = (int,)

    def __init__(self, min: int = 0, max: int = 100_000, *, label: str | None = None) -> None:
        super().__init__(min, max, step=1, label=label)


class Toggle(Control):
    widget = "toggle"
    kinds = (bool,)

    def parse(self, text: str, kind: type) -> object:
        word = text.strip().lower()
        if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise InputError(f"must be true or false, not {_quoted(text)}")
        return word in ("true", "yes", "on", "1")


class _WithOptions(Control):
    def __init__(self, options: Options, label: str | None) -> None:
        super().__init__(label=label)
        labels = options if isinstance(options, Mapping) else {one: str(one) for one in options}
        self.values = {spell(value): value for value in labels}
        self.labels = {spell(value): shown for value, shown in labels.items()}

    def _pick(self, text: str) -> object:
        if text not in self.values:
            raise InputError(f"must be one of {', '.join(self.values)}, not {_quoted(text)}")
        return self.values[text]


class Choice(_WithOptions):
    """One of `options`, which are values or a mapping of value to label: a menu, or buttons."""

    widget = "choice"

    def __init__(
        self, options: Options, *, label: str | None = None, buttons: bool = False
    ) -> None:
        super().__init__(options, label)
        self.buttons = buttons

    def parse(self, text: str, kind: type) -> object:
        return self._pick(text)


class Choices(_WithOptions):
    """Any number of `options`. The figure gets them in the options' order."""

    widget = "choices"
    kinds = (tuple, list)

    def __init__(self, options: Options, *, label: str | None = None) -> None:
        super().__init__(options, label)
        if any("," in name or name != name.strip() or not name for name in self.values):
            raise ValueError("the values of Choices are written with commas between: rename them")

    def parse(self, text: str, kind: type) -> object:
        picked = [self._pick(name.strip()) for name in text.split(",") if name.strip()]
        return kind(value for value in self.values.values() if value in picked)


class File(Control):
    """A file picked or dropped, for a parameter of type `Upload | None`. No link carries it."""

    widget = "file"

    def __init__(
        self, *, label: str | None = None, accept: str = "", max_bytes: int = 10_000_000
    ) -> None:
        super().__init__(label=label)
        self.accept = accept
        self.max_bytes = max_bytes

    def parse(self, text: str, kind: type) -> object:
        if text:
            raise InputError("is a file, which only the reader can pick")
        return None


class Hidden(Text):
    """An input without a control: clicks on the output set it, through `sets`."""

    widget = "hidden"
    kinds = (str, int, float)

    def __init__(self, *, max_length: int = 10_000) -> None:
        super().__init__(max_length=max_length)

    def parse(self, text: str, kind: type) -> object:
        super().parse(text, kind)
        return text if kind is str else _parse_number(text, kind)
