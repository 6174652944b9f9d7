from typing import Annotated

from htpy import circle, p, rect, svg

from site_builder.live import Cells, Point, Points, drags, figure, paints


@figure
def places(
    walls: Annotated[frozenset[tuple[int, int]], Cells(4, 3)] = frozenset(),
    start: Annotated[tuple[float, float], Point(x=(0, 4), y=(0, 3))] = (0.5, 0.5),
    stops: Annotated[tuple[tuple[float, float], ...], Points(x=(0, 4), y=(0, 3))] = ((1, 1),),
):
    return [
        svg(paints("walls"), viewBox="0 0 4 3")[
            [rect(x=x, y=y, width=1, height=1) for x, y in sorted(walls)],
            circle(drags("start"), cx=f"{start[0]:.2f}", cy=f"{start[1]:.2f}", r="0.2"),
            [
                circle(drags("stops", at), cx=f"{x:.2f}", cy=f"{y:.2f}", r="0.1")
                for at, (x, y) in enumerate(stops)
            ],
        ],
        p(".answer")[repr((sorted(walls), start, stops))],
    ]
