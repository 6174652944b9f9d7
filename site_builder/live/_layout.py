"""Places a directed graph in layers, after Sugiyama: ranks, then an order in each, then places."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from math import fsum
from typing import NamedTuple

Edge = tuple[Hashable, Hashable]

_SWEEPS = 4


class Bend(NamedTuple):
    """Where an edge passes a layer. It takes room there, as a node does."""

    edge: int
    rank: int


class Layout(NamedTuple):
    layers: list[list[Hashable]]
    across: dict[Hashable, float]
    """Each one's middle, within its layer."""
    routes: list[list[Hashable]]
    """For each edge: its tail, its bends and its head."""


def _mean(values: Sequence[float]) -> float:
    """Importing `statistics` would make the browser fetch the rest of the standard library."""
    return fsum(values) / len(values)


def _in_order(nodes: Sequence[Hashable], edges: Sequence[Edge]) -> list[Hashable]:
    """Every edge then runs forwards, unless it closes a circle."""
    heads: dict[Hashable, list[Hashable]] = {node: [] for node in nodes}
    for tail, head in edges:
        heads[tail].append(head)
    reached = {head for tail, head in edges if tail != head}
    seen, finished = set(), []
    for root in sorted(nodes, key=reached.__contains__):
        path = [] if root in seen else [(root, iter(heads[root]))]
        seen.add(root)
        while path:
            for head in path[-1][1]:
                if head not in seen:
                    seen.add(head)
                    path.append((head, iter(heads[head])))
                    break
            else:
                finished.append(path.pop()[0])
    return finished[::-1]


def _ranks(nodes: Sequence[Hashable], edges: Sequence[Edge]) -> dict[Hashable, int]:
    turn = {node: index for index, node in enumerate(_in_order(nodes, edges))}
    forwards = [sorted(edge, key=turn.__getitem__) for edge in edges if edge[0] != edge[1]]
    ranks = dict.fromkeys(nodes, 0)
    for first, second in sorted(forwards, key=lambda edge: turn[edge[0]]):
        ranks[second] = max(ranks[second], ranks[first] + 1)
    # A node that nothing leads to stands just before the first that it leads to.
    for source in {first for first, _ in forwards} - {second for _, second in forwards}:
        ranks[source] = min(ranks[second] for first, second in forwards if first == source) - 1
    return ranks


def _nearest_in_order(wanted: Sequence[float], sizes: Sequence[float]) -> list[float]:
    """The places nearest to those wanted where none overlaps: neighbours that would are pooled."""
    offsets = [0.0]
    for before, after in pairwise(sizes):
        offsets.append(offsets[-1] + (before + after) / 2)
    pools: list[list[float]] = []
    for place, offset in zip(wanted, offsets, strict=True):
        pools.append([place - offset])
        while len(pools) > 1 and _mean(pools[-2]) > _mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    starts = [start for pool in pools for start in [_mean(pool)] * len(pool)]
    return [start + offset for start, offset in zip(starts, offsets, strict=True)]


def lay_out(
    sizes: Mapping[Hashable, float], edges: Sequence[Edge], labels: Sequence[float]
) -> Layout:
    """`sizes` is the room across that each node takes, and `labels` that of each edge.

    Nodes stand in the even layers. Every edge has a bend in between, which holds its label.
    """
    ranks = {node: 2 * rank for node, rank in _ranks(list(sizes), edges).items()}
    room = dict(sizes)
    routes: list[list[Hashable]] = []
    before: dict[Hashable, list[Hashable]] = {}
    after: dict[Hashable, list[Hashable]] = {}
    for index, (tail, head) in enumerate(edges):
        first, second = sorted((tail, head), key=ranks.__getitem__)
        bends = [Bend(index, rank) for rank in range(ranks[first] + 1, ranks[second])]
        for bend in bends:
            ranks[bend], room[bend] = bend.rank, 8
        if bends:
            room[bends[len(bends) // 2]] = max(labels[index], 2)  # With none, order is lost.
        route = [first, *bends, second]
        for one, other in pairwise(route if bends else ()):
            after.setdefault(one, []).append(other)
            before.setdefault(other, []).append(one)
        routes.append(route if first == tail else route[::-1])
    layers: list[list[Hashable]] = [[] for _ in range(max(ranks.values()) + 1)]
    for one, rank in ranks.items():
        layers[rank].append(one)
    across: dict[Hashable, float] = {}

    def settle(layer: list[Hashable], *sides: dict[Hashable, list[Hashable]], sort: bool) -> None:
        wanted = {}
        for one in layer:
            places = [across[other] for side in sides for other in side.get(one, ())]
            wanted[one] = _mean(places) if places else across[one]
        if sort:
            layer.sort(key=lambda one: round(wanted[one], 6))
        places = _nearest_in_order([wanted[one] for one in layer], [room[one] for one in layer])
        across.update(zip(layer, places, strict=True))

    across.update(dict.fromkeys(ranks, 0.0))
    for sweep in range(_SWEEPS):
        for layer in layers:
            settle(layer, before, sort=True)
        for layer in layers[-2::-1]:
            # The author's order holds in the first layer, and among a tree's leaves.
            is_free = layer is not layers[0] and all(one in after for one in layer)
            settle(layer, after, sort=is_free and sweep < _SWEEPS - 1)
    for layer in layers[1::2]:
        settle(layer, before, after, sort=True)
    return Layout(layers, across, routes)
