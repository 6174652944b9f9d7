"""How a slider or a sentence shows a number. touch/shown-number.js does the same in the page."""

import re
from typing import NamedTuple

_SPEC = re.compile(r"(?P<grouped>,)?(?:(?:\.(?P<digits>\d))?(?P<kind>[f%])|d)?")


def decimals(number: float) -> int:
    return len(f"{number:.9f}".rstrip("0").partition(".")[2])


class NumberFormat(NamedTuple):
    digits: int
    grouped: bool
    percent: bool

    def text(self, number: float) -> str:
        return f"{number:{',' * self.grouped}.{self.digits}{'%' if self.percent else 'f'}}"


def read_format(format: str, *examples: float) -> NumberFormat:
    """Unless it says how many digits, there are enough for the examples."""
    if not (spec := isinstance(format, str) and _SPEC.fullmatch(format)):
        raise ValueError(f"`{format}` is no format for a number. Try `,` or `.2f` or `.1%`")
    percent = spec["kind"] == "%"
    enough = max(decimals(one * (100 if percent else 1)) for one in examples)
    return NumberFormat(int(spec["digits"] or enough), bool(spec["grouped"]), percent)
