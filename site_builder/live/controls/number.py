import math
from typing import Any

from site_builder.live.controls.base import Control, InputError, quoted, spell
from site_builder.live.controls.number_format import NumberFormat


def parse_number(text: str, kind: type) -> float:
    if not text.strip():
        raise InputError("needs a number")
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"must be a number, not {quoted(text)}")
    if kind is not int:
        return number
    if not number.is_integer():
        raise InputError(f"must be a whole number, not {quoted(text)}")
    try:
        return int(text)  # Exact beyond 2**53, which the float is not.
    except ValueError:
        return int(number)


class Number(Control):
    """A box for a number."""

    widget = in_sentence = "number"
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

    def number_format(self, kind: type) -> NumberFormat | None:
        return None

    def is_number(self, kind: type) -> bool:
        return True

    def objection(self, hint: Any) -> str | None:
        if hint is int and (self.step or 1) % 1:
            return f"must be float to have a step of {self.step}"
        return super().objection(hint)

    def parse(self, text: str, kind: type) -> object:
        number = parse_number(text, kind)
        if not self.min <= number <= self.max:
            raise InputError(f"must be from {self.min:,} to {self.max:,}, not {number:,.16g}")
        return number

    def respell(self, text: str, value: object) -> str:
        return spell(value) if "." in text else spell(value).removesuffix(".0")
