import math
from typing import Annotated

from htpy import Node, div, p

from figures.network.learning import Network, learn, untrained
from site_builder.live import (
    Choice,
    Simulation,
    Slider,
    View,
    diagram,
    figure,
    linked,
    marks,
    plot,
    tex,
)

BLUE, ORANGE = (60, 140, 190), (225, 125, 60)
STEPS = 400
FIRST = untrained("Ring", 4)


def border(a: float, b: float, c: float) -> list[tuple[float, float]]:
    """Two far points on the line where a x + b y + c = 0."""
    size = math.hypot(a, b)
    x, y = -c * a / size**2, -c * b / size**2
    return [(x - far * b / size, y + far * a / size) for far in (-2, 2)]


def surface(network: Network) -> Node:
    """What it would answer everywhere, beneath the examples."""
    grid = [(at + 0.5) * 2.2 / 24 - 1.1 for at in range(24)]
    answers = [[network.answer(x, y) for x in grid] for y in grid]
    pixels = [
        [(*(BLUE if one > 0 else ORANGE), round(130 * abs(one))) for one in row] for row in answers
    ]
    return plot(
        marks.image(pixels, x=(-1.1, 1.1), y=(-1.1, 1.1), smooth=True, label="Its answers"),
        [
            marks.line(border(*unit[:3]), linked(f"h_{at}"), color="var(--ink)")
            for at, unit in enumerate(network.units, 1)
        ],
        [marks.dots([(x, y) for x, y, one in network.data if one == side]) for side in (1, -1)],
        x_label=tex("x_1"),
        y_label=tex("x_2"),
        x_range=(-1.1, 1.1),
        y_range=(-1.1, 1.1),
        clip=True,
        description="Blue and orange dots, on a shade of the colour that the network would answer.",
        equal=True,
    )


def wiring(network: Network) -> Node:
    def edge(tail: str, head: str, weight: float, unit: str) -> tuple[object, ...]:
        colour, width = f"var(--series-{int(weight < 0)})", 0.4 + min(abs(weight), 3)
        look = {"style": f"color:{colour};stroke-width:{width:.1f}"}
        return tail, head, look | {"data-key": f"{tail}{head} {unit}"}

    hidden = {f"h_{at}": unit for at, unit in enumerate(network.units, 1)}
    edges = [edge(f"x_{at + 1}", h, unit[at], h) for h, unit in hidden.items() for at in (0, 1)]
    edges += [edge(h, "y", unit[3], h) for h, unit in hidden.items()]
    nodes = {"x_1": tex("x_1"), "x_2": tex("x_2"), "y": tex("y")}
    return diagram(edges, nodes=nodes | {h: (tex(h), linked(h)) for h in hidden}, direction="right")


def weights(network: Network) -> Node:
    matrix = marks.heatmap(
        network.units,
        lambda row, _: linked(f"h_{row + 1}"),
        x=[tex("a"), tex("b"), tex("c"), tex("w")],
        y=[tex(f"h_{at + 1}") for at in range(len(network.units))],
        value_range=(-4, 4),
        value_format="{:z.1f}".format,
    )
    return plot(matrix, x_label="", y_label="Weights")


@figure(title="A network learns")
def network(
    shape: Annotated[str, Choice(["Ring", "Corners", "Wave"], buttons=True)] = "Ring",
    hidden: Annotated[int, Slider(1, 6, label="Hidden units")] = 4,
    rate: Annotated[
        float, Slider(0, 2, step=0.05, format=".2f", label=r"Learning rate $\eta$")
    ] = 0.25,
    now: Annotated[Network, Simulation(learn, start=untrained, steps=STEPS)] = FIRST,
) -> View:
    right = sum(now.answer(x, y) * side > 0 for x, y, side in now.data)
    summary = f"{right} of {len(now.data)} dots right. Loss: {now.losses[-1]:.3f}"
    curve = plot(
        marks.line(list(enumerate(now.losses)), color=3),
        x_label="Step",
        y_label="Loss",
        x_range=(0, STEPS),
        y_range=(0, 1.5),
        height=120,
    )
    panels = div(".network")[surface(now), curve, wiring(now), weights(now)]
    return View([p(".verdict")[summary], panels], summary=summary)
