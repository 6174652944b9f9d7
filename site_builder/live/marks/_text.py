from collections.abc import Iterable
from typing import Literal

from htpy import Node

from site_builder.live._tex import as_label
from site_builder.live._words import Anchor, words_at
from site_builder.live.marks._mark import Attributes, Frame, Mark
from site_builder.live.marks._values import plain_pair

_SIDES: dict[str, tuple[Anchor, int, int]] = {
    "on": ("middle", 0, 0),
    "above": ("middle", 0, -15),
    "below": ("middle", 0, 15),
    "left": ("end", -11, 0),
    "right": ("start", 11, 0),
}


class Text(Mark):
    """Words on a place, or to one `side` of it."""

    def __init__(
        self,
        place: Iterable[float | str],
        words: object,
        /,
        *extras: Attributes,
        side: Literal["on", "above", "below", "left", "right"] = "on",
        color: int | str | None = None,
        key: object = None,
    ) -> None:
        super().__init__(extras, as_label(words), color, key)
        if side not in _SIDES:
            raise ValueError(f"the side is one of {', '.join(_SIDES)}, not {side!r}")
        x, y = plain_pair(place, "a place is (x, y)", or_names=True)
        self.stand_at([x], [y])
        self._side = side

    def draw(self, frame: Frame) -> Node:
        anchor, dx, dy = _SIDES[self._side]
        x, y = frame.left(self.xs[0]), frame.top(self.ys[0])
        return words_at(x, y, self.label, dx=dx, dy=dy, anchor=anchor)
