"""What the gallery's pages claim, against independent routes."""

import json
import math
from itertools import pairwise, product
from random import Random
from runpy import run_path
from statistics import linear_regression

import pytest

from tests.sites import GALLERY


def code(name):
    return run_path(str(GALLERY / "figures" / name))


def test_both_searches_are_shortest_and_a_star_looks_at_no_more():
    search, dice, cells = (
        code("paths/searching.py")["search"],
        Random(1),
        {*product(range(9), range(7))},
    )
    for _ in range(200):
        start, goal, *walls = dice.sample(sorted(cells), 22)
        reached, steps = {start}, 0
        while goal not in reached and steps < len(cells):
            near = {
                (x + a, y + b) for x, y in reached for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)]
            }
            reached, steps = reached | (near & cells) - {*walls}, steps + 1
        wide, aimed = (search((9, 7), walls, start, goal, guided=one) for one in (False, True))
        assert len(wide.path) == len(aimed.path) == (steps + 1 if goal in reached else 0)
        assert {*aimed.explored} <= {*wide.explored}
        assert goal in reached or {*aimed.explored} == reached


def test_descent_arrives_at_the_best_line_unless_its_step_is_too_large():
    fit = code("fit/regression.py")
    points = [(-4, -1.8), (-2.8, -0.1), (-1.5, -1.1), (-0.3, 0.9), (1.2, 0.2), (2.5, 2.2), (4, 1.5)]
    best = tuple(linear_regression(*zip(*points, strict=True)))
    assert fit["best_line"](points) == pytest.approx(best)
    assert fit["descend"]((-1.5, -2.4), points, 0.13, 60)[-1] == pytest.approx(best, abs=0.01)
    losses = [fit["loss"](line, points) for line in fit["descend"]((-1.5, -2.4), points, 0.15, 60)]
    assert losses == sorted(losses)


def test_a_loan_ends_on_time_at_the_published_payment():
    loan = code("loan/repaying.py")
    # The example of Wikipedia's "Mortgage calculator".
    assert round(loan["monthly_payment"](200_000, 0.065, 30), 2) == 1264.14
    for rate, years in product([0, 0.001, 0.15], [5, 40]):
        assert loan["repay"](900_000, rate, years).years == years


def test_a_square_wave_has_its_textbook_series_and_overshoots():
    cells, names = json.loads((GALLERY / "04-fourier.ipynb").read_text("utf-8"))["cells"], {}
    for cell in [one for one in cells if one["cell_type"] == "code"][:3]:
        exec("".join(cell["source"]), names)
    square = names["curve"](names["square"])
    expected = [4 / (math.pi * k) if k % 2 else 0 for k in range(1, 8)]
    assert list(names["heights"](square)[:7]) == pytest.approx(expected, abs=0.005)
    assert all(1.15 < names["partial_sum"](square, count).max() < 1.21 for count in (3, 9, 27))
    triangle = names["curve"]([(0.25, 1), (0.75, -1)])
    assert names["partial_sum"](triangle, 27).max() < 1


def test_the_network_steps_down_the_true_slope_and_learns_as_its_page_says():
    names = code("network/learning.py")
    first = names["untrained"]("Ring", 3)
    moved = names["descend"](first, 1)
    for unit, weight in product(range(3), range(4)):
        nudged = [one.copy() for one in first.units]
        nudged[unit][weight] += 1e-7
        slope = (first._replace(units=nudged).loss() - first.loss()) / 1e-7
        change = first.units[unit][weight] - moved.units[unit][weight]
        assert change == pytest.approx(slope, abs=1e-5)

    def trained(hidden, rate, steps):
        network = names["untrained"]("Ring", hidden)
        for _ in range(steps):
            network = names["learn"](network, rate)
        return network

    for hidden, can in [(2, False), (3, True)]:
        network = trained(hidden, 0.25, 400)
        assert all(network.answer(x, y) * side > 0 for x, y, side in network.data) == can
    assert sum(b > a + 0.1 for a, b in pairwise(trained(4, 1.5, 50).losses)) > 10
