"""What has a key travels. Each way is checked against the two still pictures at its ends."""

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.browser.driver import Figure, reader
from tests.browser.gliding import BOXES, Glide
from tests.browser.host import Host
from tests.sites import build_site, write_site

FIGURES = """
    from typing import Annotated
    from htpy import div, p, span
    from site_builder.live import *

    Step = Annotated[int, Stepper(0, 2)]

    @figure
    def words(step: Step = 0, extra="", shift: Annotated[int, Slider(0, 50)] = 0, leftward=False):
        order = ["abcdefgh", "bcdefghz", "hgfedcbz"][step] + extra
        style = f"font:20px/2 monospace;width:21ch;margin-top:{step * 30}px"
        style += ";direction:rtl;unicode-bidi:bidi-override" * leftward
        return div(moves("all"), style=style)[
            [[span(moves(one), class_=one)[one * 3], " "] for one in order],
            span(moves("shifted"), style=f"margin-left:{shift}px")["!"],
        ]

    @figure
    def chart(step: Step = 0):
        ys = [[1, 2, 1], [30, 10, 20, 5], [3, 1, 2]][step]
        points = list(enumerate(ys))
        return plot(
            marks.bars(points), marks.area(points), marks.dots(points),
            marks.arrow((0, 0), points[1]), x_label="x", y_label="y",
        )
"""


@pytest.fixture(scope="module")
def shown(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gliding")
    files = {"index.md": "```{live} words\n```\n```{live} chart\n```", "figures/a.py": FIGURES}
    built = build_site(write_site(folder / "site", files), folder / "out")
    with Host(built) as host, reader(browser, viewport={"width": 900, "height": 1400}) as page:
        page.goto(host.url)
        yield page


def still(figure, selector):
    figure.live()
    expect(figure.output).not_to_have_attribute("data-gliding", "")
    return figure.output.locator(selector).evaluate_all(BOXES)


def same(boxes, others):
    one, other = (
        [box[side] for box in each for side in ("x", "y", "width", "height")]
        for each in (boxes, others)
    )
    return bool(one) and one == approx(other, abs=0.6)


def test_words_travel_from_where_they_were_and_others_fade(shown):
    words, staying = Figure(shown, "words").live().set(step=0), ".b, .c, .f, .h"
    before, gone = still(words, staying), still(words, ".a")
    glide = Glide(words, words.button("Step forward").click).at(0)
    assert same(glide.boxes(staying), before)
    assert same(glide.boxes(".a", ghosts=True), gone)
    assert [glide.boxes(".a", ghosts=True)[0]["opacity"], glide.boxes(".z")[0]["opacity"]] == [1, 0]
    after = glide.at(1).boxes(staying)
    assert [glide.boxes(".a", ghosts=True)[0]["opacity"], glide.boxes(".z")[0]["opacity"]] == [0, 1]
    assert same(after, still(words, staying)) and not same(after, before)
    expect(words.element.locator(".figure-ghosts")).to_have_count(0)


@pytest.mark.parametrize("is_leftward", [True, False])
def test_a_word_that_wraps_keeps_to_its_lines(shown, is_leftward):
    words = Figure(shown, "words").live().set(step=0, leftward=is_leftward)
    still(words, ".f")
    glide = Glide(words, words.button("Step forward").click)
    lines = {
        round((glide.at(share / 8).boxes(".f")[0]["y"] - glide.boxes(".b")[0]["y"]), 0)
        for share in range(9)
    }
    words.set(leftward=False)
    assert lines == {0, 40}


def test_a_new_picture_takes_over_where_the_glide_had_got_to(shown):
    for name, parts in (("words", ".h"), ("chart", "circle:nth-child(-n+3)")):
        figure = Figure(shown, name).live().set(step=0)
        start, forward = still(figure, parts), figure.button("Step forward")
        midway = Glide(figure, forward.click).at(0.4).boxes(parts)
        assert same(Glide(figure, forward.click).at(0).boxes(parts), midway)
        assert not same(midway, start)


def test_a_plots_marks_glide_together_and_end_exactly(shown):
    chart = Figure(shown, "chart").live().set(step=0)
    marks = "circle:nth-child(-n+3), .bar:nth-child(-n+3) rect, polyline, polygon, .segment, .head"
    before = still(chart, marks)
    glide = Glide(chart, chart.button("Step forward").click).at(0)
    assert same(glide.boxes(marks), before)
    dot, bar = glide.at(0.4).boxes("circle")[0], glide.boxes(".bar rect")[0]
    assert dot["y"] + dot["height"] / 2 == approx(bar["y"], abs=0.6)
    assert dot["y"] != approx(before[5]["y"], abs=5)
    still(chart, marks)
    ended = chart.output.locator("polyline").get_attribute("points")
    shown.emulate_media(reduced_motion="reduce")
    assert chart.set(step=0).set(step=1).output.locator("polyline").get_attribute("points") == ended
    shown.emulate_media(reduced_motion="no-preference")


def test_an_arrows_head_points_along_it(shown):
    chart = Figure(shown, "chart").live().set(step=0)
    [line] = still(chart, ".segment")
    turn = chart.output.locator(".head").evaluate(
        "head => { const {a, b} = head.getScreenCTM(); return b / a }"
    )
    assert turn == approx(-line["height"] / line["width"], abs=0.02)


def test_nothing_glides_under_a_hand_or_with_reduced_motion(shown):
    words = Figure(shown, "words").live().set(step=0)
    still(words, ".b")
    words.output.evaluate("""output => {
        output.glides = 0;
        new MutationObserver(() => output.glides += output.hasAttribute("data-gliding"))
            .observe(output, {attributeFilter: ["data-gliding"]});
    }""")

    def slowly(act):
        shown.wait_for_timeout(120)
        act()
        return words.live().output.evaluate("output => output.glides")

    assert slowly(lambda: words.control("extra").press("q")) == 0
    box = words.control("shift").bounding_box()
    shown.mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    shown.mouse.down()
    assert slowly(lambda: shown.mouse.move(box["x"] + 90, box["y"] + 9)) == 0
    shown.mouse.up()
    shown.emulate_media(reduced_motion="reduce")
    assert slowly(words.button("Step forward").click) == 0
    shown.emulate_media(reduced_motion="no-preference")
    assert slowly(words.button("Step forward").click) == 1
    assert slowly(lambda: words.element.evaluate("figure => figure.redraw()")) == 1
