from itertools import pairwise

from htpy import Node
from markupsafe import Markup

from site_builder.live.marks._dots import Dots
from site_builder.live.marks._mark import Frame


class Line(Dots):
    """A line through the points, in their order. Points with attributes of their own get dots."""

    swatch = "line"
    named_at_end = True

    def stretches(self) -> list[slice]:
        """The runs of points between the gaps."""
        starts = [
            at
            for at, index in enumerate(self.indexes)
            if not at or self.indexes[at - 1] < index - 1
        ]
        return [slice(*ends) for ends in pairwise([*starts, len(self.indexes)])]

    def draw(self, frame: Frame) -> Node:
        places = frame.places(self.xs, self.ys)
        runs = [places[stretch] for stretch in self.stretches()]
        # A point between two gaps is a round stroke of no length.
        lines = [
            f'<polyline points="{" ".join(run)}"/>'
            if len(run) > 1
            else f'<path class="cloud" d="M{run[0]}h.001"/>'
            for run in runs
        ]
        has_dots = self.for_each or len(self.xs) == 1
        return [frame.stretched(Markup("".join(lines))), super().draw(frame) if has_dots else None]

    def describe(self, frame: Frame) -> str:
        first, last = (
            f"{frame.y.reading(self.ys[at])} at {frame.x.reading(self.xs[at])}" for at in (0, -1)
        )
        return self.named(f"from {first} to {last}.")
