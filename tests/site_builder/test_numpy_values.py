"""NumPy's arrays and numbers give what Python's own give."""

import json
from typing import Annotated

import numpy as np
import pytest

from site_builder.live import Points, Slider, View, figure, line_chart, marks, plot, sets
from site_builder.worker.dispatch import draw
from site_builder.worker.show import show

AXES = {"x_label": "x", "y_label": "y"}
XS, YS, PAIRS = [1, 2, 4], [0.5, 2.25, 1.0], [[1, 3], [2, 5]]
PLOTS = {
    "line": lambda a: plot(marks.line(a(XS), a(YS), color=a(2)), x_range=a([0, 5]), **AXES),
    "pairs": lambda a: plot(marks.dots(a(PAIRS)), marks.area(a(XS), a(YS), base=a(0)), **AXES),
    "bars": lambda a: plot(marks.bars(a(["a", "b"]), a([1, 2]), highlight=a(["a", "b"])), **AXES),
    "heat": lambda a: plot(marks.heatmap(a(PAIRS), x=a([0, 1]), value_range=a([0, 9])), **AXES),
    "notes": lambda a: plot(
        marks.rule(x=a(2)), marks.arrow(*a(PAIRS)), marks.text(a([1, 3]), a(7)), **AXES
    ),
    "chart": lambda a: line_chart(
        {"a": a(PAIRS)}, mark_x=a(2), x_range=a([0, 3]), y_range=a([0, 6]), **AXES
    ),
    "sets": lambda a: sets(n=a(3), on=a(True), at=a([1.5, 2.5]), all=list(a(PAIRS))),
}


def in_numpy(value):
    return np.array(value)[()]


@pytest.mark.parametrize("name", PLOTS)
def test_plots_and_presses(name):
    assert str(PLOTS[name](in_numpy)) == str(PLOTS[name](lambda value: value))


def test_a_complex_number_is_not_cut_down_to_its_real_part():
    with pytest.raises(TypeError, match="complex"):
        marks.line(XS, np.array(YS) * 1j)


def test_defaults_and_ranges():
    square = np.array([[0.0, 1.0], [2.0, 3.0]])
    half = np.float32(0.5)

    @figure
    def shape(
        places: Annotated[list[tuple[float, float]], Points((0, 5), (0, 5))] = square,
        n: Annotated[int, Slider(0, 9)] = 1,
        scale=half,
    ):
        return View(f"{places} {scale}", ranges={"n": (0, np.int64(4))})

    drawing = json.loads(json.dumps(draw(shape.__figure__, {})))
    assert drawing["html"] == "[(0.0, 1.0), (2.0, 3.0)] 0.5"
    assert drawing["ranges"] == {"n": [0, 4]}


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("np.float32(0.1)", "0.1"),
        ("np.arange(3)", "[0 1 2]"),
        ("list(np.arange(3))", "[0, 1, 2]"),
        ("{np.int8(1): (np.float64(2), np.True_)}", "{1: (2.0, True)}"),
    ],
)
def test_values_in_prose(expression, shown):
    assert show(eval(expression, {"np": np})) == shown
