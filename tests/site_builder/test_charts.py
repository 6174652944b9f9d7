from xml.etree.ElementTree import fromstring

import pytest

from site_builder.live import bar_chart, line_chart


def lines(series, **options):
    return fromstring(str(line_chart(series, x_label="x", y_label="y", **options)))


def ticks(chart, axis):
    return [text.text for text in chart.iter("text") if text.get("class") == f"tick {axis}"]


def test_points_stand_where_the_axes_say():
    chart = lines({"a": [(0, 0), (5, 25), (10, 100)]})
    assert ticks(chart, "x") == ["0", "2", "4", "6", "8", "10"]
    assert ticks(chart, "y") == ["0", "20", "40", "60", "80", "100"]
    assert chart.find(".//polyline").get("points") == "0.0,240.0 50.0,180.0 100.0,0.0"
    assert chart.get("aria-label") == "y by x. a: from 0 at 0 to 100 at 10."


def test_a_logarithmic_axis_spaces_powers_evenly():
    chart = lines({"a": [(10, 1), (1000, 1), (100_000, 1)]}, log_x=True)
    assert ticks(chart, "x") == ["10", "100", "1,000", "10k", "100k"]
    assert chart.find(".//polyline").get("points").split()[1].startswith("50.0,")


def test_labels_of_lines_that_end_together_do_not_overlap():
    chart = lines({name: [(0, 0), (1, 1)] for name in ("<a>", "b", "c")})
    tops = sorted(float(text.get("y")) for text in chart.iter("text") if text.get("dx") == "8")
    assert tops == [0, 16, 32]


@pytest.mark.parametrize("series", [{}, {"a": []}, {"a": [(3, 0)]}, {"a": [(0, -1e-9), (1, 1e15)]}])
def test_odd_series_still_get_axes(series):
    assert len(ticks(lines(series), "y")) >= 2


def test_bars_grow_both_ways_from_zero():
    chart = fromstring(str(bar_chart({"<up>": 3, "down": -1}, label="Gain")))
    bars = [(bar.get("x"), bar.get("width")) for bar in chart.iter("rect")]
    assert bars == [("25.00%", "75.00%"), ("0.00%", "25.00%")]
    assert chart.get("aria-label") == "Gain. <up>: 3, down: -1"


def test_a_value_that_cannot_be_drawn_is_refused():
    with pytest.raises(ValueError, match="NaN"):
        lines({"a": [(0, 1)]}, y_range=(0, float("nan")))
    with pytest.raises(ValueError, match="logarithmic"):
        lines({"a": [(0, 1)]}, log_x=True)


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (2020, 2022, "2020 2021 2022"),
        (86_399.9, 86_400.1, "86,399.90 86,399.95 86,400.00 86,400.05 86,400.10"),
        (273.15, 273.18, "273.15 273.16 273.17 273.18"),
        (0, 0.3, "0 0.1 0.2 0.3"),
        (0, 3000, "0 1,000 2,000 3,000"),
    ],
)
def test_ticks_differ_as_their_values_do(low, high, labels):
    assert ticks(lines({"a": [(low, 0), (high, 1)]}), "x") == labels.split()


def test_a_range_holds_an_axis_still_and_frees_it_from_zero():
    chart = lines({"a": [(1, 310), (2, 320)]}, x_range=(0, 4), y_range=(300, 340))
    assert chart.find(".//polyline").get("points") == "25.0,180.0 50.0,120.0"
