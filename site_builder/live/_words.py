"""Words in an SVG, with or without maths, and how much room they take."""

import re
from functools import lru_cache
from typing import Literal
from unicodedata import combining, east_asian_width

from htpy import Element, Node, div, span

from site_builder.live._tex import FORMULA, is_markup, spoken

Anchor = Literal["start", "middle", "end"]

_TAKES_NO_ROOM = re.compile(r"\\(?:math\w+|text\w*|frac|hat|bar|vec|left|right)\b|[{}_^ ]")
_COMMAND = re.compile(r"\\(?:(tanh|sin|cos|tan|log|exp|max|min|det|lim)|[A-Za-z]+)")
_text, _foreign = Element("text"), Element("foreignObject")


def _as_wide(formula: re.Match[str]) -> str:
    """Letters that take about the formula's room."""
    letters = _COMMAND.sub(lambda found: found[1] or "M", _TAKES_NO_ROOM.sub("", formula[1]))
    return re.sub("[-+=]", r" \g<0> ", letters)


@lru_cache(maxsize=1024, typed=True)
def width_of(words: str) -> float:
    """In digits' widths, and seldom too little. No font can be measured here."""
    if is_markup(words):
        words = spoken(type(words)(FORMULA.sub(_as_wide, words)))

    def width(letter: str) -> float:
        if east_asian_width(letter) in "WF":
            return 1.9
        if letter in "mwMW@%" or letter.isupper():
            return 1.5 if letter in "mwMW@%" else 1.2
        return 0 if combining(letter) else 0.55 if letter in "ijl.,:;!|' " else 1

    return sum(map(width, words))


def words_at(
    x: object,
    y: object,
    words: str,
    attributes: dict[str, str] | None = None,
    *,
    dx: float = 0,
    dy: float = 0,
    anchor: Anchor = "start",
) -> Node:
    """They are centred on `y`. SVG's own text can hold no maths, so that goes in HTML."""
    place = {"x": str(x), "y": str(y)} | (attributes or {})
    if is_markup(words):
        shift = f"translate({dx:g} {dy:g})"
        return _foreign(place, width=1, height=1, transform=shift)[
            div(class_=f"words {anchor}")[span[words]]
        ]
    shifts = {name: f"{by:g}" for name, by in (("dx", dx), ("dy", dy)) if by}
    return _text(place | shifts, text_anchor=None if anchor == "start" else anchor)[words]
