"""Dates and times on an axis. A plot holds each as a `Moment`: its seconds since 1970."""

import math
from collections.abc import Collection
from importlib import import_module
from typing import Any

from site_builder.live._axes import Axis, Format

_MINUTE, _HOUR, _DAY, _MONTH = 60, 3600, 86_400, 2_629_746
_YEAR = 12 * _MONTH
_STEPS = [
    *(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5),
    *(unit * times for unit in (1, _MINUTE) for times in (1, 2, 5, 10, 15, 30)),
    *(_HOUR * times for times in (1, 2, 3, 6, 12)),
    *(_DAY * times for times in (1, 2, 4, 7, 14)),
    *(_MONTH * times for times in (1, 2, 3, 6)),
    *(_YEAR * times * 10**power for power in range(4) for times in (1, 2, 5)),
]
_MOST_STEPS = 5
_A_MONDAY = 4 * _DAY
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def _datetime() -> Any:
    """An author who has dates has imported it. An `import` would make every plot fetch it."""
    return import_module("datetime")


def _epoch() -> Any:
    return _datetime().datetime(1970, 1, 1, tzinfo=_datetime().UTC)


class Moment(float):
    zone: Any = None
    has_date = True
    is_given = True


def as_moment(value: Any) -> Moment:
    """A time without a zone is shown as it is written, wherever the reader is."""
    dates = _datetime()
    has_date = isinstance(value, dates.date)
    if not has_date:
        value = dates.datetime.combine(_epoch(), value)
    elif not isinstance(value, dates.datetime):
        value = dates.datetime.combine(value, dates.time())
    moment = Moment((value if value.tzinfo else value.replace(tzinfo=dates.UTC)).timestamp())
    moment.zone, moment.has_date = value.tzinfo, has_date
    return moment


def shifted(value: float, by: float) -> float:
    """A moment stays one."""
    if not isinstance(value, Moment):
        return value + by
    moved = Moment(value + by)
    vars(moved).update(vars(value), is_given=False)
    return moved


class Times(Axis):
    """It ends where its values do, with ticks on round times in the zone of the first."""

    def __init__(self, values: Collection[Any], *, format: Format | None = None) -> None:
        first = next(iter(values))
        self._zone, self._has_date = first.zone or _datetime().UTC, first.has_date
        clocks = [self._clock(value) for value in values if value.is_given]
        self._has_times = any(one.hour or one.minute or one.second for one in clocks)
        self._has_seconds = any(one.second or one.microsecond for one in clocks)
        self._has_fractions = any(one.microsecond for one in clocks)
        low, high = min(values), max(values)
        if low == high:
            margin = _HOUR if self._has_times else _DAY
            low, high = shifted(low, -margin), shifted(high, margin)
        self.log, self.ends = False, (low, high)
        least = 0 if self._has_times or self._has_fractions or not self._has_date else _DAY
        self._step = next(one for one in _STEPS if one >= max(least, (high - low) / _MOST_STEPS))
        self.ticks = [tick for tick in self._round_times() if low <= tick <= high]
        self._format = format
        self.text = self._in_full

    def _clock(self, seconds: float) -> Any:
        return (_epoch() + _datetime().timedelta(seconds=seconds)).astimezone(self._zone)

    def _round_times(self) -> list[float]:
        dates, step, start = _datetime(), self._step, self._clock(self.ends[0])
        turns = range(_MOST_STEPS + 3)
        if step >= _MONTH:
            stride = round(step / _MONTH)
            first = (start.year * 12 + start.month - 1) // stride
            months = (divmod((first + turn) * stride, 12) for turn in turns)
            clocks = [
                dates.datetime(year, month + 1, 1) for year, month in months if 0 < year <= 9999
            ]
        else:
            origin = _A_MONDAY * (step >= _DAY)
            first = math.floor((start.replace(tzinfo=dates.UTC).timestamp() - origin) / step)
            clocks = [
                _epoch() + dates.timedelta(seconds=origin + (first + turn) * step) for turn in turns
            ]
        return sorted({one.replace(tzinfo=self._zone).timestamp() for one in clocks})

    def _in_full(self, seconds: float) -> str:
        at = self._clock(seconds)
        if self._format:
            return self._format(at)
        date = f"{at.day} {_MONTHS[at.month - 1]} {at.year}" * self._has_date
        digits = 12 if self._has_fractions else 8 if self._has_seconds else 5
        has_time = self._has_times or self._has_fractions or not self._has_date
        return f"{date} {f'{at:%H:%M:%S.%f}'[:digits] * has_time}".strip()

    def tick_text(self, tick: Any) -> str:
        """As short as the step allows. Where a larger unit turns over, it names that instead."""
        at, step = self._clock(tick), self._step
        month = _MONTHS[at.month - 1]
        if self._format:
            return self._format(at)
        if step >= _YEAR:
            return str(at.year)
        if step >= _MONTH:
            return f"{month} {at.year}" if at.month == 1 or tick == self.ticks[0] else month
        time = f"{at:%H:%M:%S.%f}"
        if step >= _DAY or (self._has_date and time == "00:00:00.000000"):
            return f"{at.day} {month}"
        return time[:5] if step >= _MINUTE else time[:8] if step >= 1 else time[3:12]
