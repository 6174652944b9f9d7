"""A network with two inputs, a few hidden units and one output, and how it learns."""

import math
from random import Random
from typing import NamedTuple

Example = tuple[float, float, int]


def examples(shape: str) -> list[Example]:
    """Places on a sunflower's spiral, each with the answer 1 or -1. None is near a border."""
    turns = [(math.sqrt((n + 0.5) / 90), n * 2.39996) for n in range(90)]
    places = [(far * math.cos(turn), far * math.sin(turn)) for far, turn in turns]
    sides = {
        "Ring": [0.62 - math.hypot(x, y) for x, y in places],
        "Corners": [math.copysign(min(abs(x), abs(y)), x * y) for x, y in places],
        "Wave": [y - 0.45 * math.sin(4 * x) for x, y in places],
    }[shape]
    labelled = zip(places, sides, strict=True)
    return [(x, y, 1 if side > 0 else -1) for (x, y), side in labelled if abs(side) > 0.08]


class Network(NamedTuple):
    units: list[list[float]]
    """Each hidden unit's weights: from x₁ and x₂, its bias, and towards the output."""
    bias: float
    data: list[Example]
    losses: tuple[float, ...] = ()

    def answer(self, x: float, y: float) -> float:
        votes = [out * math.tanh(a * x + b * y + c) for a, b, c, out in self.units]
        return math.tanh(self.bias + math.fsum(votes))

    def loss(self) -> float:
        misses = [(self.answer(x, y) - right) ** 2 for x, y, right in self.data]
        return math.fsum(misses) / len(misses)


def untrained(shape: str, hidden: int) -> Network:
    dice = Random(3)
    units = [[dice.uniform(-far, far) for far in (2.5, 2.5, 1.5, 0.5)] for _ in range(hidden)]
    network = Network(units, 0, examples(shape))
    return network._replace(losses=(network.loss(),))


def descend(network: Network, rate: float) -> Network:
    """One step downhill. Backpropagation finds each weight's share of the blame."""
    units, bias = [unit.copy() for unit in network.units], network.bias
    for x, y, right in network.data:
        answer = network.answer(x, y)
        blame = rate * 2 * (answer - right) * (1 - answer**2) / len(network.data)
        bias -= blame
        for new, (a, b, c, out) in zip(units, network.units, strict=True):
            hidden = math.tanh(a * x + b * y + c)
            share = blame * out * (1 - hidden**2)
            new[0] -= share * x
            new[1] -= share * y
            new[2] -= share
            new[3] -= blame * hidden
    return network._replace(units=units, bias=bias)


def learn(network: Network, rate: float) -> Network:
    network = descend(network, rate)
    return network._replace(losses=(*network.losses, network.loss()))
