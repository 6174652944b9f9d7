"""What every mark is, and the frame that it draws in."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from htpy import Element, Node

from site_builder.live._axes import Axis
from site_builder.live._numbers import built_in
from site_builder.live._tex import as_label, spoken
from site_builder.live._view import moves
from site_builder.live.marks._values import plain_values

Attributes = Mapping[str, str]
Extra = Attributes | Callable[..., Attributes]
"""From `linked`, `sets`, `drags` or `paints`: for the whole mark, or for the item of each index."""

_MOST_TAB_STOPS = 12


class Frame(NamedTuple):
    """It measures across in percent, and down in `height` units, so text keeps its size."""

    x: Axis
    y: Axis
    height: int
    unit: str

    def down(self, percents: Iterable[float]) -> list[float]:
        return [round(self.height * (1 - up / 100), 2) for up in percents]

    def tops(self, ys: Iterable[Any]) -> list[float]:
        return self.down(self.y.percents(ys))

    def left(self, x: Any) -> str:
        return f"{self.x.percent(x)}%"

    def top(self, y: Any) -> str:
        return f"{self.tops([y])[0]}{self.unit}"

    def places(self, xs: Iterable[Any], ys: Iterable[Any]) -> list[str]:
        """For the paths of a `stretched` drawing."""
        return [f"{x},{y}" for x, y in zip(self.x.percents(xs), self.tops(ys), strict=True)]

    def readings(self, xs: Sequence[Any], ys: Sequence[Any]) -> dict[str, Iterable[object]]:
        return {
            "across": self.x.percents(xs),
            "up": self.y.percents(ys),
            "x": map(self.x.reading, xs),
            "y": map(self.y.reading, ys),
        }

    def stretched(self, *shapes: Node) -> Element:
        """Paths cannot measure in percent, so they are drawn once and stretched."""
        box = f"0 0 100 {self.height}"
        return Element("svg")(viewBox=box, preserveAspectRatio="none")[shapes]


class Mark:
    swatch = ""
    """The shape that stands for it in a legend. A mark with one takes the next series' colour."""
    named_at_end = False
    """Whether its label can stand beside its last point, in place of a legend."""
    from_zero = ""
    """The axis that must reach 0."""
    fills_plot = False
    """Whether the axes should end where it does."""
    needs_width = False
    """Whether its CSS must know how wide the plot is."""
    is_matrix = False
    """Whether it has a named column for each place on the x axis."""
    highlight: Collection[object] = ()
    """The names on an axis that it stresses."""

    def __init__(
        self, extras: Sequence[Extra], label: str, color: int | str | None, key: object = None
    ) -> None:
        color = built_in(color)
        if not isinstance(color, int | str | None):
            raise TypeError("a mark has one colour: a series' number, or a CSS colour")
        self.xs: list[Any] = []
        self.ys: list[Any] = []
        self.label = as_label(label or "")
        self.key = key
        self.color = color
        self.attributes: dict[str, str] = {}
        self.for_each = [extra for extra in extras if callable(extra)]
        for extra in extras:
            if isinstance(extra, Mapping):
                self.attributes |= extra
            elif not callable(extra):
                raise TypeError(
                    f"a mark has no use for {extra!r}. After its values it takes `linked`, `sets` "
                    "or `drags`, and all else by name, as in label= or x="
                )

    def first_attributes(self) -> Attributes:
        return self.attributes

    def stand_at(self, xs: Sequence[Any], ys: Sequence[Any]) -> None:
        """For a mark that is drawn whole or not at all."""
        if None not in (*xs, *ys):
            self.xs, self.ys = list(xs), list(ys)

    def span(self) -> tuple[Sequence[Any], Sequence[Any]]:
        """What the two axes must hold."""
        return self.xs, self.ys

    def draw(self, frame: Frame) -> Node:
        raise NotImplementedError

    def describe(self, frame: Frame) -> str:
        return spoken(self.label) and f"{spoken(self.label)}."

    def readings(self, frame: Frame) -> dict[str, Iterable[object]]:
        """Columns of what pointing shows; see theme/runtime/touch/readings.js."""
        return {}

    def legend(self) -> Node:
        """What it needs under the plot, besides its name."""
        return None

    def margin(self, frame: Frame) -> float:
        """How many characters it writes to the right of the plot."""
        return 0

    def grip(self, x: str, y: str) -> Node:
        """Shows that a thin mark can be dragged."""
        return (
            Element("circle")(".grip", cx=x, cy=y, r=9) if "data-drag" in self.attributes else None
        )

    def items(self, indexes: Sequence[tuple[int, ...]], names: Iterable[str]) -> list[Attributes]:
        """Each item's own attributes. Where there are many, the mark is one stop for Tab."""
        items: list[Attributes] = []
        for index, name in zip(indexes, names, strict=True):
            own = {key: value for make in self.for_each for key, value in make(*index).items()}
            if own:
                own = {"role": "img", "aria-label": name} | own
            if len(indexes) > _MOST_TAB_STOPS and "tabindex" in own and "data-drag" not in own:
                own["tabindex"] = "-1"
                self.attributes |= {"data-parts": "", "role": "group", "tabindex": "0"}
            items.append(own)
        return items


def _columns(points: Any) -> tuple[Iterable[Any], Iterable[Any]]:
    # A Series of pandas has `items`, as a mapping has.
    pairs = list(points.items() if hasattr(points, "items") else built_in(points))
    if not all(hasattr(pair, "__len__") and len(pair) == 2 for pair in pairs):
        raise TypeError("a series is a list of (x, y) pairs, such as list(enumerate(values))")
    return [x for x, _ in pairs], [y for _, y in pairs]


class Series(Mark):
    """A mark of many points. They come as pairs, as a mapping of x to y, or as two sequences.

    `key` is one for the mark, or a list with one for each point.
    """

    def __init__(
        self,
        xs: Iterable[Any],
        /,
        *ys_and_extras: Iterable[Any] | Extra,
        label: str = "",
        color: int | str | None = None,
        key: object = None,
    ) -> None:
        rest: list[Any] = list(ys_and_extras)
        if rest and not isinstance(rest[0], Mapping | str) and not callable(rest[0]):
            ys = rest.pop(0)
        else:
            xs, ys = _columns(xs)
        key = built_in(key)
        self.keys = list(key) if isinstance(key, Iterable) and not isinstance(key, str) else None
        super().__init__(rest, label, color, key if self.keys is None else None)
        self.given = xs, ys = plain_values(xs, or_names=True), plain_values(ys, or_names=True)
        if len(xs) != len(ys):
            raise ValueError(f"a mark has {len(xs)} values of x, but {len(ys)} of y")
        if self.keys is not None and len(self.keys) != len(xs):
            raise ValueError(f"a mark has {len(xs)} points, but {len(self.keys)} keys")
        self.keep([at for at, x in enumerate(xs) if x is not None and ys[at] is not None])

    def keep(self, indexes: list[int]) -> None:
        """Only these of the given points are drawn."""
        self.indexes = indexes
        self.xs, self.ys = ([values[at] for at in indexes] for values in self.given)

    def span(self) -> tuple[Sequence[Any], Sequence[Any]]:
        """A point with no value keeps its place on the x axis."""
        return [x for x in self.given[0] if x is not None], self.ys

    def moving(self, names: Iterable[object]) -> list[Attributes]:
        """Each point's key. Unless the author gave them, it is the mark's with the point's name."""
        if self.keys is not None:
            return [moves(self.keys[at]) for at in self.indexes]
        return [moves(f"{self.key}/{name}") for name in names]

    def first_attributes(self) -> Attributes:
        return self.attributes | {
            name: one for make in self.for_each for name, one in make(0).items()
        }

    def each(self, frame: Frame) -> list[Attributes]:
        if not self.for_each:
            return [{}] * len(self.xs)
        pairs = zip(self.xs, self.ys, strict=True)
        names = (f"{frame.x.reading(x)}, {frame.y.reading(y)}" for x, y in pairs)
        return self.items([(index,) for index in self.indexes], names)

    def named(self, sentence: str) -> str:
        return (
            f"{spoken(self.label)}: {sentence}"
            if self.label
            else sentence[:1].upper() + sentence[1:]
        )

    def readings(self, frame: Frame) -> dict[str, Iterable[object]]:
        return frame.readings(self.xs, self.ys)
