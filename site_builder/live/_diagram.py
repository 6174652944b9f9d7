"""A tree or a directed graph, as SVG: boxes that fit their labels, and arrows between them."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from htpy import Element, Node, Renderable, div

from site_builder.live._layout import Bend, Layout, lay_out
from site_builder.live._tex import as_label, spoken
from site_builder.live._view import moves
from site_builder.live._words import width_of, words_at

MOST_NODES, MOST_EDGES = 300, 1000
_DIGIT, _LINE = 8.6, 18  # In the diagram's units, which are pixels at its full size.
_NODE_HEIGHT, _GAP, _STRIDE, _LOOP, _HEAD = 32, 14, 40, 26, 8
_svg, _group, _path, _rect = map(Element, ("svg", "g", "path", "rect"))

Place = tuple[float, float]


class _Part(NamedTuple):
    """A node or an edge."""

    key: str
    label: str
    attributes: dict[str, str]

    @classmethod
    def of(cls, key: str, given: Iterable[Any], label: object = "") -> "_Part":
        attributes: dict[str, str] = {}
        for one in given:
            if isinstance(one, Mapping):
                attributes |= one
            else:
                label = one
        return cls(key, as_label("" if label is None else label), attributes)

    @property
    def width(self) -> float:
        return _DIGIT * width_of(self.label)

    def group(self, kind: str, name: str) -> Element:
        named = {"role": "img", "aria-label": name} if "tabindex" in self.attributes else {}
        classes = f"{kind} {self.attributes.get('class', '')}".strip()
        return _group(moves(self.key) | named | self.attributes | {"class": classes})


_Arrow = tuple[int, int, _Part]


@lru_cache(maxsize=16)
def _laid_out(
    sizes: tuple[float, ...], edges: tuple[tuple[int, int], ...], labels: tuple[float, ...]
) -> Layout:
    return lay_out(dict(enumerate(sizes)), edges, labels)


def _arrow(places: Sequence[Place]) -> Node:
    """A smooth line that passes near its bends. Its head is a shape, since a marker needs an id."""
    *bends, tip = places
    angle = math.atan2(tip[1] - bends[-1][1], tip[0] - bends[-1][0])

    def back(length: float, aside: float = 0) -> Place:
        cos, sin = math.cos(angle), math.sin(angle)
        return tip[0] - length * cos - aside * sin, tip[1] - length * sin + aside * cos

    def spelled(*points: Place) -> str:
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)

    ends = [((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in pairwise(bends[1:])] + [
        back(_HEAD - 1)
    ]
    curves = "".join(f"Q{spelled(*pair)}" for pair in zip(bends[1:], ends, strict=True))
    return [
        _path(".line", d=f"M{spelled(bends[0])}{curves}"),
        _path(".head", d=f"M{spelled(tip, back(_HEAD, 3.5), back(_HEAD, -3.5))}z"),
    ]


def _border(middle: Place, size: Place, towards: Place) -> Place:
    """Where the line from a box's middle leaves it."""
    run, fall = towards[0] - middle[0], towards[1] - middle[1]
    (width, height), corner = size, 5
    share = 1 / max(abs(run) / (width / 2 + 1), abs(fall) / (height / 2 + 1))
    into_corner = min(width / 2 - abs(run * share), height / 2 - abs(fall * share)) + corner
    if abs(run * share) > width / 2 - corner and abs(fall * share) > height / 2 - corner:
        share -= 0.5 * into_corner / math.hypot(run, fall)
    return middle[0] + run * share, middle[1] + fall * share


class _Sheet:
    """Where everything goes. Nodes are known by their numbers."""

    def __init__(self, boxes: Sequence[_Part], arrows: Sequence[_Arrow], direction: str) -> None:
        self._across, self._along = across, along = (
            (0, 1) if direction in ("down", "up") else (1, 0)
        )
        sizes = [(max(_NODE_HEIGHT, box.width + 18), _NODE_HEIGHT) for box in boxes]
        self._labels = [(one.width + 6, _LINE) if one.label else (0, 0) for *_, one in arrows]
        pairs = tuple((tail, head) for tail, head, _ in arrows)
        # A loop stands beside its node, which has as much room on its other side.
        loops, self._reaches = [0.0] * len(boxes), []
        for (tail, head), label in zip(pairs, self._labels, strict=True):
            self._reaches.append(loops[tail] + _LOOP)
            loops[tail] += (_LOOP + label[across]) * (tail == head)
        between = Counter(map(frozenset, pairs))
        layers, middles, self._routes = _laid_out(
            tuple(size[across] + _GAP + 2 * loop for size, loop in zip(sizes, loops, strict=True)),
            pairs,
            tuple(
                max(label[across], _LOOP * (between[frozenset(pair)] > 1))
                for pair, label in zip(pairs, self._labels, strict=True)
            ),
        )
        self.sizes: dict[Hashable, Place] = defaultdict(lambda: (0, 0), enumerate(sizes))
        for route, label in zip(self._routes, self._labels, strict=True):
            self.sizes.setdefault(route[len(route) // 2], label)
        self.places: dict[Hashable, Place] = {}
        # Edges that go far aside get more room, or they would lie almost flat.
        strides: list[float] = [rank % 2 * _STRIDE for rank in range(len(layers))]
        for route in self._routes:
            for before, bend, after in zip(route, route[1:], route[2:], strict=False):
                if isinstance(bend, Bend) and bend.rank % 2:
                    aside = abs(middles[before] - middles[after])
                    strides[bend.rank] = max(strides[bend.rank], min(0.7 * aside, 2 * _STRIDE))
        sign, start = -1 if direction in ("up", "left") else 1, 0.0
        for rank, layer in enumerate(layers):
            depth = max(self.sizes[one][along] for one in layer) + strides[rank]
            for one in layer:
                place = (middles[one], sign * (start + depth / 2))
                self.places[one] = (place[across], place[along])
            start += depth
        self._filled = [(place, self.sizes[one]) for one, place in self.places.items()]

    def way(self, edge: int) -> tuple[list[Place], Place]:
        """From one box's border to the other's, and the place of its label."""
        route, label, across = self._routes[edge], self._labels[edge], self._across
        way = [self.places[one] for one in route]
        middle = way[len(way) // 2]
        if route[0] == route[-1]:
            (x, y), side = way[0], self.sizes[route[0]][across] / 2 + self._reaches[edge]
            shifts = [(side - 4, -16), (side - 4, 16), (side + label[across] / 2, 0)]
            *way[1:1], middle = [(x + one[across], y + one[self._along]) for one in shifts]
            self._filled.append((middle, label))
        way[0] = _border(way[0], self.sizes[route[0]], way[1])
        way[-1] = _border(way[-1], self.sizes[route[-1]], way[-2])
        return way, middle

    def bounds(self) -> list[float]:
        """As a viewBox, around all that has been placed."""
        starts = [min(at[axis] - size[axis] / 2 for at, size in self._filled) for axis in (0, 1)]
        ends = [max(at[axis] + size[axis] / 2 for at, size in self._filled) for axis in (0, 1)]
        return [starts[0] - 4, starts[1] - 4, ends[0] - starts[0] + 8, ends[1] - starts[1] + 8]


def _read(
    edges: Iterable[Sequence[Any]], nodes: Mapping[Any, Any] | Iterable[Any]
) -> tuple[list[_Part], list[_Arrow]]:
    given = dict(nodes) if isinstance(nodes, Mapping) else dict.fromkeys(nodes, ())
    edges = list(edges)
    for edge in edges:
        if not isinstance(edge, tuple | list) or len(edge) < 2:
            raise TypeError(f"an edge is (tail, head) or (tail, head, label), not {edge!r}")
        for name in edge[:2]:
            given.setdefault(name, ())
    if len(given) > MOST_NODES or len(edges) > MOST_EDGES:
        raise ValueError(f"a diagram has at most {MOST_NODES} nodes and {MOST_EDGES:,} edges")
    index = {name: at for at, name in enumerate(given)}
    boxes = [
        _Part.of(str(name), one if isinstance(one, tuple | list) else [one], name)
        for name, one in given.items()
    ]
    return boxes, [
        (index[tail], index[head], _Part.of(f"{tail}>{head}", rest)) for tail, head, *rest in edges
    ]


def _words(place: Place, words: str) -> Node:
    return words_at(f"{place[0]:.1f}", f"{place[1]:.1f}", words, anchor="middle")


def diagram(
    edges: Iterable[Sequence[Any]],
    *,
    nodes: Mapping[Any, Any] | Iterable[Any] = (),
    direction: Literal["down", "up", "right", "left"] = "down",
    description: str | None = None,
) -> Renderable:
    """An edge is `(tail, head)`, and may go on with a label and attributes.

    `nodes` gives a node its label, its attributes, or a tuple of those.
    """
    if direction not in ("down", "up", "right", "left"):
        raise ValueError(f"the direction is down, up, right or left, not {direction!r}")
    boxes, arrows = _read(edges, nodes)
    if not boxes:
        return div(".diagram")
    sheet, names = _Sheet(boxes, arrows, direction), [spoken(box.label) for box in boxes]
    behind: list[Node] = []
    in_front: list[Node] = []
    told = []
    for at, (tail, head, edge) in enumerate(arrows):
        way, middle = sheet.way(at)
        told.append(f"{names[tail]} to {names[head]}, {spoken(edge.label)}".removesuffix(", "))
        behind.append(edge.group("edge", told[-1])[_arrow(way)])
        if edge.label:
            label = _group(moves(f"{edge.key}:label"), class_="label")
            in_front.append(label[_words(middle, edge.label)])
    for at, box in enumerate(boxes):
        (x, y), (width, height) = sheet.places[at], sheet.sizes[at]
        frame = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
        shape = _rect({name: f"{one:.1f}" for name, one in frame.items()}, rx=9)
        in_front.append(box.group("node", names[at])[shape, _words((x, y), box.label)])
    joined = {end for arrow in arrows for end in arrow[:2]}
    told += [name for at, name in enumerate(names) if at not in joined]
    parts, bounds = [*boxes, *(edge for *_, edge in arrows)], sheet.bounds()
    return div(
        ".diagram",
        # A screen reader does not look inside an image.
        role="group" if any("tabindex" in one.attributes for one in parts) else "img",
        aria_label=spoken(description or "; ".join(told)),
        tabindex="0",
    )[
        _svg(
            moves("diagram"),
            viewBox=" ".join(f"{one:.1f}" for one in bounds),
            style=f"--width:{bounds[2]:.0f}",
        )[behind, in_front]
    ]
