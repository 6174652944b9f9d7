import io
import math
import re
from array import array
from base64 import b64decode
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from typing import Annotated
from xml.etree.ElementTree import fromstring

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from site_builder.live import Point, drags, figure, linked, marks, plot, sets, tex
from site_builder.worker.dispatch import draw


def drawn(*shown, **options):
    return fromstring(str(plot(*shown, x_label="x", y_label="y", **options)))


def square(*shown, **options):
    """100 by 100, so that a place's numbers are its own, with y upside down."""
    return drawn(*shown, x_range=(0, 100), y_range=(0, 100), height=100, **options)


def numbers(element, *names):
    return [float(element.get(name).removesuffix("%")) for name in names]


@pytest.mark.parametrize(
    "points",
    [
        [[(10, 20), (30, 60)]],
        [((10, 20), [30, 60])],
        [{10: 20, 30: 60}],
        [range(10, 31, 20), array("d", [20, 60])],
        [(Fraction(10), Decimal(30)), (2 * x for x in (10, 30))],
    ],
)
def test_a_mark_takes_any_sequences_of_numbers(points):
    assert square(marks.line(*points)).find(".//polyline").get("points") == "10.0,80.0 30.0,40.0"


def test_dots_and_areas_stand_where_the_axes_say():
    chart = square(marks.dots([(10, 20)]), marks.area([0, 50], [30, 40], base=[10, 20]))
    assert numbers(chart.find(".//circle"), "cx", "cy") == [10, 80]
    assert chart.find(".//polygon").get("points") == "0.0,70.0 50.0,60.0 50.0,80.0 0.0,90.0"


def test_dots_may_each_have_a_name():
    chart = plot(marks.dots([(1, 2), (3, 4)], names=["<a>", "b\tc"]), x_label="x", y_label="y")
    assert 'data-names="&lt;a&gt;\tb c"' in str(chart)
    with pytest.raises(ValueError, match="2 dots, but 1 names"):
        marks.dots([(1, 2), (3, 4)], names=["a"])


def test_bars_rules_arrows_and_words_stand_where_the_axes_say():
    chart = square(
        marks.bars([25, 75], [30, 60]),
        marks.rule(y=25),
        marks.arrow((5, 5), (15, 35)),
        marks.text((60, 90), "<here>"),
    )
    x, y, width, height = numbers(chart.findall(".//rect")[1], "x", "y", "width", "height")
    assert (x + width / 2, y, height) == (75, 40, 60)
    lines = [one for one in chart.iter("line") if one.get("class") != "grid"]
    ends = [numbers(one, "x1", "y1", "x2", "y2") for one in lines]
    assert ends == [[0, 75, 100, 75], [5, 95, 15, 65]]
    [words] = [one for one in chart.iter("text") if one.text == "<here>"]
    assert numbers(words, "x", "y") == [60, 10]


def test_a_range_grows_to_hold_the_marks_unless_it_clips():
    far = marks.line([(0, 0), (200, 1e300)])
    assert square(far, clip=True).find("svg").get("data-axes") == "0 100 0 0 100 0"
    assert square(marks.dots([(200, 5)])).find("svg").get("data-axes") == "0.0 200.0 0 0 100 0"


def test_the_axes_are_a_dragged_points_own_unless_they_are_given():
    @figure
    def handle(at: Annotated[tuple[float, float], Point(x=(0, 9), y=(-2, 2))] = (1, 1)):
        return plot(marks.dots([at], drags("at")), x_label="x", y_label="y", y_range=(0, 5))

    chart = fromstring(draw(handle.__figure__, {})["html"])
    assert chart.find("svg").get("data-axes") == "0 9 0 0 5 0"


def test_one_name_to_highlight_is_not_its_letters():
    chart = drawn(marks.bars({"ab": 1, "a": 2}, highlight="ab"))
    assert len(chart.findall(".//g[@class='bar highlight']")) == 1


def test_equal_axes_give_the_plot_the_shape_of_its_ranges():
    assert "--shape:2.5" in drawn(x_range=(-5, 5), y_range=(0, 4), equal=True).get("style")


def test_lines_are_named_at_their_ends_and_the_rest_in_a_legend():
    shown = [marks.line([(0, 0), (1, 1)], label="a"), marks.dots([(0, 1)], label="<b>")]

    def names(chart):
        legend = "".join(chart.find("div[@class='legend']").itertext())
        return [one.text for one in chart.findall("svg/text[@dx]")], legend

    assert names(drawn(shown)) == (["a"], "<b>")
    assert names(drawn(shown, legend=True)) == ([], "a<b>")


def test_a_heat_map_has_its_first_row_lowest_and_a_colour_bar():
    chart = square(marks.heatmap([[0, 0], [5, 10]], x=(0, 100), y=(0, 100), label="Loss"))
    boxes = {
        one.get("style"): [float(number) for number in re.findall(r"[\d.]+", one.get("d"))[:4]]
        for one in chart.iter("path")
    }
    assert boxes == {
        "--heat:0%": [0, 100, 100, 50],
        "--heat:53%": [0, 50, 50, 0],
        "--heat:100%": [50, 50, 100, 0],
    }
    assert list(chart.find("div[@class='colour-bar']").itertext()) == ["Loss", "0", "10"]


def test_thousands_of_dots_and_cells_are_few_elements():
    rows = [[row * column % 17 for column in range(100)] for row in range(100)]
    chart = drawn(marks.heatmap(rows), marks.dots([(n / 50, n % 100) for n in range(5000)]))
    assert len(list(chart.iter())) < 100
    assert chart.find(".//path[@class='cloud dense']").get("d").count("M") == 5000


def test_attributes_go_on_the_whole_mark_or_on_each_item():
    chart = drawn(
        marks.line([(0, 0), (1, 1)], linked("a")),
        marks.dots([(0, 0), (1, 1)], lambda index: drags("points", index)),
        marks.bars(range(20), range(20), lambda index: sets(n=index)),
        marks.heatmap([[1, 2]], lambda row, column: linked(f"cell {row} {column}")),
    )
    assert chart.get("role") == "group"
    assert chart.find(".//g[@data-key='a']//polyline") is not None
    assert [one.get("data-index") for one in chart.iter("circle")] == ["0", "1"]
    assert len(chart.findall(".//g[@data-parts]/g[@data-set][@tabindex='-1']")) == 20
    assert chart.find(".//path[@data-key='cell_0_1']").get("aria-label") == "2"


def texts(chart, kind):
    return [one.text for one in chart.iter("text") if one.get("class") == kind]


def test_a_matrix_names_each_row_and_column_though_names_repeat():
    words = ["the", "<cat>", "the"]
    chart = drawn(marks.heatmap([[1, 2, 3], [4, None, 6]], x=words, y=["q", "q"]), height=100)
    assert (texts(chart, "tick x"), texts(chart, "name")) == (words, ["q", "q"])
    cells = {one.text: numbers(one, "x", "y") for one in chart.find(".//g[@class='values']")}
    assert cells == {
        "1": [16.67, 25],
        "2": [50, 25],
        "3": [83.33, 25],
        "4": [16.67, 75],
        "6": [83.33, 75],
    }
    assert "q, <cat>: 2; q, the: 3; q, the: 4; q, <cat>: none" in chart.get("aria-label")


def test_a_data_frame_names_its_own_matrix():
    table = pd.DataFrame({"a": [1, 2], "b": [3, 4]}, index=["r", "s"])
    named = marks.heatmap([[1, 3], [2, 4]], x=["a", "b"], y=["r", "s"])
    assert str(plot(marks.heatmap(table), x_label="", y_label="")) == str(
        plot(named, x_label="", y_label="")
    )


def test_signed_values_diverge_from_a_blank_zero():
    chart = drawn(marks.heatmap([[-1, 0, 1, 2]]))
    assert [(one.get("class"), one.get("style")) for one in chart.iter("path")] == [
        ("heat below", "--heat:50%"),
        ("heat", "--heat:0%"),
        ("heat", "--heat:50%"),
        ("heat", "--heat:100%"),
    ]
    assert list(chart.find("div[@class='colour-bar']").itertext()) == ["-2", "2"]


@pytest.mark.parametrize(
    ("rows", "pixels"),
    [
        ([[0, 0.2], [1, 0.6]], [[0, 51], [255, 153]]),
        (np.array([[0, 1]], dtype=np.uint8), [[0, 1]]),
        ([[-2, 0.4, 2]], [[0, 153, 255]]),
        ([[(255, 0, 9), (1, 2, 3)]], [[[255, 0, 9], [1, 2, 3]]]),
        (np.array([[(1, 0, 0, 0.2)]]), [[[255, 0, 0, 51]]]),
        ([[1, math.nan]], [[[255, 255], [0, 0]]]),
    ],
)
def test_an_image_is_a_png_of_its_rows_with_the_first_on_top(rows, pixels):
    image = drawn(marks.image(rows)).find(".//image")
    png = Image.open(io.BytesIO(b64decode(image.get("href").partition(",")[2])))
    assert np.array(png).tolist() == pixels
    assert image.get("transform") == "matrix(100 0 0 240 0 0)"


@pytest.mark.parametrize("missing", [None, math.nan, -math.inf, np.float32("nan"), pd.NA])
def test_a_missing_value_leaves_a_gap(missing):
    xs, ys = [0, 10, 20, 30, 40, 50, 60], [10, 20, missing, 40, 50, missing, 70]
    chart = square(marks.area(xs, ys), marks.dots(xs, ys, linked), marks.text((0, missing), "x"))
    lines = [one.get("points") for one in chart.iter("polyline")]
    assert lines == ["0.0,90.0 10.0,80.0", "30.0,60.0 40.0,50.0"]
    assert chart.find(".//path[@class='cloud']").get("d") == "M60.0,30.0h.001"
    assert (
        chart.findall(".//polygon")[1].get("points") == "30.0,60.0 40.0,50.0 40.0,100.0 30.0,100.0"
    )
    assert [one.get("data-key") for one in chart.iter("circle")] == ["0", "1", "3", "4", "6"]
    assert 'data-names="a\tb\td\te\tg"' in str(
        plot(marks.dots(xs, ys, names="abcdefg"), x_label="", y_label="")
    )
    bars = drawn(marks.bars({"a": 1, "b": missing, "c": 2}))
    assert (texts(bars, "tick x"), len(bars.findall(".//rect"))) == (["a", "b", "c"], 2)


TOKYO = timezone(timedelta(hours=9))


@pytest.mark.parametrize(
    ("first", "last", "ticks"),
    [
        (date(2024, 1, 1), date(2024, 6, 1), "Jan 2024|Feb|Mar|Apr|May|Jun"),
        (date(2023, 8, 9), date(2024, 7, 1), "Oct 2023|Jan 2024|Apr|Jul"),
        (date(1890, 5, 1), date(1975, 1, 1), "1900|1920|1940|1960"),
        (date(2024, 2, 28), date(2024, 3, 1), "28 Feb|29 Feb|1 Mar"),
        (date(2024, 3, 1), date(2024, 3, 31), "4 Mar|11 Mar|18 Mar|25 Mar"),
        (date(2024, 3, 2), date(2024, 3, 2), "1 Mar|2 Mar|3 Mar"),
        (datetime(2024, 3, 1, 19), datetime(2024, 3, 2, 7), "21:00|2 Mar|03:00|06:00"),
        (
            datetime(2024, 3, 1, 9, tzinfo=TOKYO),
            datetime(2024, 3, 1, 11, tzinfo=TOKYO),
            "09:00|09:30|10:00|10:30|11:00",
        ),
        (time(0), time(0, 0, 30), "00:00:00|00:00:10|00:00:20|00:00:30"),
    ],
)
def test_dates_and_times_get_round_ticks(first, last, ticks):
    assert "|".join(texts(drawn(marks.line([first, last], [1, 2])), "tick x")) == ticks


def test_dates_stand_by_the_time_between_them_whoever_holds_them():
    days = [date(2024, 1, 1), date(2024, 1, 2), date(2024, 1, 5)]
    stamps = np.array(days, dtype="datetime64[ns]")
    for points in [(days, [0, 1, 0]), (stamps, [0, 1, 0]), (pd.Series([0, 1, 0], index=stamps),)]:
        chart = drawn(marks.line(*points), marks.rule(x=days[1]))
        assert chart.find(".//polyline").get("points") == "0.0,240.0 25.0,0.0 100.0,240.0"
        assert "From 0 at 1 Jan 2024 to 0 at 5 Jan 2024" in chart.get("aria-label")
    assert "2 Jan 2024: 1," in drawn(marks.bars(days, [0, 1, 0])).get("aria-label")


def test_an_axis_without_a_label_is_left_out():
    chart = fromstring(str(plot(marks.line([(0, 5), (1, 9)]), x_label="x", y_label=None)))
    assert (texts(chart, "tick y"), texts(chart, "tick x")) == ([], ["0", "1"])


def test_a_plot_has_no_id_that_another_could_share():
    chart = drawn(marks.arrow((0, 0), (1, 1)), marks.image([[0]]), marks.line([(0, 1)]), clip=True)
    assert [one.tag for one in chart.iter() if one.get("id")] == []


def test_maths_stands_wherever_a_plot_takes_text():
    shown = [
        marks.line([(0, 0), (1, 1)], label=tex("a")),
        marks.dots([(0, 1)], label=tex("b") + " <i>"),
        marks.rule(x=1, label=tex("c")),
        marks.arrow((0, 0), (1, 1), label=tex("d")),
        marks.text((0, 0), tex("e<1")),
    ]
    chart = fromstring(str(plot(shown, x_label=tex("f"), y_label="$g$")))
    matrix = drawn(marks.heatmap([[1]], x=[tex("h")], y=[tex("i")], label=tex("j")))
    found = [
        one.get("data-tex") for each in (chart, matrix) for one in each.findall(".//*[@data-tex]")
    ]
    assert sorted(found) == ["a", "b", "c", "d", "e<1", "f", "h", "i", "j"]
    assert not chart.findall(".//text/span") + matrix.findall(".//text/span")
    assert chart.get("aria-label").startswith("$g$ by f. a: from 0 at 0 to 1 at 1. b <i>: 1 at 0.")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: marks.line([1, 2, 3]), "pairs"),
        (lambda: marks.dots([1, 2], [1]), "2 values of x, but 1 of y"),
        (lambda: marks.heatmap([[1], [1, 2]]), "one length"),
        (lambda: marks.heatmap([[0]], log=True), "logarithmic"),
        (lambda: marks.heatmap([[1, 2]], x=[0, 1, 10]), "two outer edges"),
        (lambda: marks.heatmap([[1, 2]], x=["a"]), "2 columns, but 1 names"),
        (lambda: marks.image([[(1, 2)]]), "red, green, blue"),
        (lambda: marks.dots([(1, 2)], key=["a", "b"]), "1 points, but 2 keys"),
        (lambda: drawn(marks.dots([(date(2024, 1, 1), 1), (3, 1)])), "both dates and numbers"),
        (lambda: marks.dots([(1, 2)], color=["red"]), "one colour"),
        (lambda: marks.line([(1, 2)], "Fit"), "as in label="),
        (lambda: drawn(marks.bars({"a": 1}), marks.dots([(0, 1)])), "both names and numbers"),
        (lambda: drawn(y_range=10), r"y_range is \(low, high\)"),
        (lambda: marks.rule(), "one x or one y"),
        (lambda: drawn([(1, 2)]), "draws marks"),
    ],
)
def test_what_cannot_be_drawn_is_refused(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
