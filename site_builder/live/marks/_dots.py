from htpy import Element, Node
from markupsafe import Markup

from site_builder.live.marks._mark import Frame, Series

_MOST_ELEMENTS = 100


class Dots(Series):
    """A dot at each point."""

    swatch = "dot"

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
