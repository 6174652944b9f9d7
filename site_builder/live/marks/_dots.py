from collections.abc import Iterable
from typing import Any

from htpy import Element, Node
from markupsafe import Markup

from site_builder.live._tex import spoken
from site_builder.live.marks._mark import Extra, Frame, Series

_MOST_ELEMENTS = 100


class Dots(Series):
    """A dot at each point. Pointing at one shows its name, if they have `names`."""

    swatch = "dot"

    def __init__(
        self,
        xs: Iterable[Any],
        /,
        *ys_and_extras: Iterable[Any] | Extra,
        names: Iterable[str] = (),
        **options: Any,
    ) -> None:
        super().__init__(xs, *ys_and_extras, **options)
        given = [spoken(name).replace("\t", " ") for name in names]  # Tabs part the readings.
        if given and len(given) != len(self.given[0]):
            raise ValueError(f"a mark has {len(self.given[0])} dots, but {len(given)} names")
        self.names = given and [given[at] for at in self.indexes]

    def readings(self, frame: Frame) -> dict[str, Iterable[object]]:
        return super().readings(frame) | ({"names": self.names} if self.names else {})

    def draw(self, frame: Frame) -> Node:
        if len(self.xs) > _MOST_ELEMENTS and not self.for_each and self.keys is None:
            # One path of round strokes, each of next to no length.
            strokes = "h.001M".join(frame.places(self.xs, self.ys))
            kind = "cloud dense" if len(self.xs) > 10 * _MOST_ELEMENTS else "cloud"
            return frame.stretched(Markup(f'<path class="{kind}" d="M{strokes}h.001"/>'))
        places = zip(frame.x.percents(self.xs), frame.tops(self.ys), strict=True)
        is_dragged = "data-drag" in self.attributes
        return [
            Element("circle")(
                key,
                own,
                cx=f"{x}%",
                cy=f"{y}{frame.unit}",
                r=8 if is_dragged or "data-drag" in own else 4,
            )
            for (x, y), key, own in zip(
                places, self.moving(self.indexes), self.each(frame), strict=True
            )
        ]

    def describe(self, frame: Frame) -> str:
        x, y = frame.x.reading, frame.y.reading
        if len(self.xs) == 1:
            return self.named(f"{y(self.ys[0])} at {x(self.xs[0])}.")
        return self.named(
            f"{len(self.xs):,} dots, from {y(min(self.ys))} to {y(max(self.ys))}, "
            f"between {x(min(self.xs))} and {x(max(self.xs))}."
        )
