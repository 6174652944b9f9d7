"""A mark's values, from lists, arrays and pandas' columns, as numbers, names and moments."""

import math
from collections.abc import Iterable
from typing import Any

from site_builder.live._numbers import built_in
from site_builder.live._times import as_moment


def _value(value: Any, *, or_names: bool) -> Any:
    if getattr(getattr(value, "dtype", None), "kind", "") == "M":
        value = value.astype("datetime64[us]")  # Any finer, and NumPy gives a bare count.
    value = built_in(value)
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, complex):
        raise TypeError("a chart cannot show a complex number. Give its `.real`, `.imag` or `abs`")
    if isinstance(value, str) and or_names:
        return value
    if hasattr(value, "to_timestamp"):  # A period of pandas.
        return as_moment(value.to_timestamp())
    if hasattr(value, "toordinal") or hasattr(value, "utcoffset"):
        return as_moment(value)
    number = value if isinstance(value, int | float) else float(value)
    return number if math.isfinite(number) else None


def plain_values(values: Iterable[Any], *, or_names: bool = False) -> list[Any]:
    """None stands for whatever is missing, or is not finite."""
    is_dates = getattr(getattr(values, "dtype", None), "kind", "") == "M"
    return [
        one if type(one) in (int, float) and math.isfinite(one) else _value(one, or_names=or_names)
        for one in (values if is_dates else built_in(values))
    ]


def plain_pair(pair: Any, what: str, *, or_names: bool = False) -> list[Any]:
    """`what` says what it should be."""
    is_sequence = isinstance(pair, Iterable) and not isinstance(pair, str)
    values = plain_values(pair, or_names=or_names) if is_sequence else []
    if len(values) != 2:
        raise TypeError(f"{what}, not {pair!r}")
    return values


def two_ends(pair: Any, what: str) -> list[Any]:
    ends = plain_pair(pair, what)
    if None in ends:
        raise ValueError(f"{what}, which cannot be infinite, NaN or None")
    return ends
