"""Printed text as it is left on the screen, once its control codes have been played."""

import re
from itertools import groupby, islice
from typing import NamedTuple

from markupsafe import Markup, escape

_CODE = re.compile(
    r"(\r|\n|\x08|\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[()]?[0-~]?)"
)
# Black, red, green, yellow, blue, magenta, cyan and white, as they can be read on the page.
_INKS = ("ink", "bad", "good", "series-4", "series-0", "series-3", "series-0", "muted")
_PAPERS = ("rule", "tint-1", "tint-2", "mark", "tint-0", "tint-3", "tint-4", "wash")
_FACES = {1: "font-weight:bold", 3: "font-style:italic", 4: "text-decoration:underline"}


class _Pen(NamedTuple):
    ink: int | None = None
    paper: int | None = None
    faces: frozenset[int] = frozenset()

    def write(self, text: str) -> Markup:
        rules = [_FACES[one] for one in sorted(self.faces)]
        rules += [] if self.ink is None else [f"color:var(--{_INKS[self.ink]})"]
        rules += [] if self.paper is None else [f"background:var(--{_PAPERS[self.paper]})"]
        span = Markup('<span style="{}">{}</span>')
        return span.format(";".join(rules), text) if rules else escape(text)


def _nearest(colour: list[int]) -> int:
    """Of the eight, to one of the 256 or to red, green and blue."""
    if len(colour) == 1:
        if not 16 <= (number := colour[0]) < 232:
            return number % 8 if number < 16 else 7
        colour = [(number - 16) // place % 6 for place in (36, 6, 1)]
    return sum(1 << bit for bit, one in enumerate(colour) if one > 0.6 * max(colour))


def _changed(pen: _Pen, numbers: list[int]) -> _Pen:
    rest = iter(numbers)
    for number in rest:
        kind, colour = divmod(number, 10)
        if number in (38, 48):
            colour = _nearest(list(islice(rest, 1 if next(rest, 0) == 5 else 3)))
        if kind in (3, 9):
            pen = pen._replace(ink=None if colour > 7 else colour)
        elif kind in (4, 10):
            pen = pen._replace(paper=None if colour > 7 else colour)
        elif number in _FACES:
            pen = pen._replace(faces=pen.faces | {number})
        elif kind == 2:
            pen = pen._replace(faces=pen.faces - {1 if number == 22 else colour})
        elif number == 0:
            pen = _Pen()
    return pen


def played(text: str) -> Markup:
    if not re.search(r"[\r\x08\x1b]", text):
        return escape(text.rstrip())
    lines: list[list[tuple[str, _Pen]]] = [[]]
    row, column, pen, blank = 0, 0, _Pen(), (" ", _Pen())
    for index, part in enumerate(_CODE.split(text)):
        line, does = lines[row], part[-1] if part.startswith("\x1b[") else ""
        numbers = [int(one[:4] or 0) for one in re.findall(r"[\[;:](\d*)", part)] if does else []
        if index % 2 == 0 and part:
            line += [blank] * (column - len(line))
            line[column : column + len(part)] = [(letter, pen) for letter in part]
            column += len(part)
        elif part == "\n":
            row, column = row + 1, 0
            lines += [[]] * (row == len(lines))
        elif part == "\r" or (does == "G" and numbers[0] <= 1):
            column = 0
        elif part == "\x08" and column:
            column -= 1
            del line[column : column + 1]
        elif does == "m":
            pen = _changed(pen, numbers)
        elif does == "K" and numbers[0] != 1:
            del line[0 if numbers[0] else column :]
        elif does in ("A", "F"):
            row, column = max(0, row - (numbers[0] or 1)), column if does == "A" else 0
    letters = [one for line in lines for one in (*line, ("\n", _Pen()))]
    while letters and letters[-1][0].isspace():
        letters.pop()
    runs = groupby(letters, key=lambda one: one[1])
    return Markup().join(pen.write("".join(one for one, _ in run)) for pen, run in runs)
