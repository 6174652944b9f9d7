"""Dragging and painting, on the gallery's maze and its line fit."""

from statistics import linear_regression

import pytest
from playwright.sync_api import expect

from tests.browser.authoring.reading import CLIPBOARD, copied_by
from tests.browser.driver import PHONE, Figure, python_held_back, reader
from tests.browser.host import Host
from tests.browser.touch.hands import Maze, Scatter, Surface, middle, stroke
from tests.site_builder.samples import fenced
from tests.sites import GALLERY, build_site, tokenlore, write_site

WALL = {(11, y) for y in range(4, 9)}


@pytest.mark.parametrize("tool", ["mouse", "pen", "touch"])
def test_a_fast_stroke_paints_every_cell_and_one_from_a_wall_erases(browser, gallery, tool):
    with reader(browser, **(PHONE if tool == "touch" else {})) as page:
        page.goto(gallery.url + "paths.html")
        maze = Maze(page).live()
        scrolled = page.evaluate("scrollY")
        stroke(page, [maze.pixel(14, 0), maze.pixel(14, 12), maze.pixel(14, 15)], tool)
        assert set(maze.places("walls")) == WALL | {(14, y) for y in range(13)}
        expect(maze.output).to_contain_text("There is no way through.")
        stroke(page, [maze.pixel(14, 6), maze.pixel(9, 6)], tool)
        expect(maze.output).to_contain_text("takes 12 steps")
        stroke(page, [maze.pixel(5, 6), maze.pixel(3, 2), maze.pixel(-1, 6)], tool)
        expect(maze.output).to_contain_text("takes 17 steps")
        assert (maze.inputs()["start"], page.evaluate("scrollY")) == ("0,6", scrolled)
        assert len(maze.places("walls")) == 5 + 13 - 2


def test_the_hand_shows_at_once_while_python_starts_and_the_picture_follows(page, gallery):
    with python_held_back(page):
        page.goto(gallery.url + "paths.html")
        maze = Maze(page)
        stroke(page, [maze.pixel(2, 1), maze.pixel(6, 1)])
        painted = maze.element.locator(".touch-sheet .painted")
        assert middle(painted) == pytest.approx(maze.pixel(4, 1), abs=1)
        stroke(page, [maze.pixel(17, 6), maze.pixel(8, 9)], lift=False)
        assert middle(maze.handle("Goal")) == pytest.approx(maze.pixel(8, 9), abs=1)
    expect(maze.output).to_contain_text("takes 6 steps")
    expect(painted).to_have_count(0)
    assert middle(maze.handle("Goal")) == pytest.approx(maze.pixel(8, 9), abs=1)


def test_taps_alone_move_a_handle_and_paint_a_cell(phone, gallery):
    phone.goto(gallery.url + "paths.html")
    maze = Maze(phone).live()
    for cell in [(5, 6), (20, 2), (1, 1), (11, 4)]:
        phone.touchscreen.tap(*maze.pixel(*cell))
    assert maze.inputs()["start"] == "20,2"
    assert set(maze.places("walls")) == WALL ^ {(1, 1), (11, 4)}


def test_the_keys_paint_and_move_and_each_value_is_spoken(page, gallery):
    page.goto(gallery.url + "paths.html")
    maze = Maze(page).live()
    maze.button("A trap").focus()
    for key in ["Tab", "ArrowDown", "Space", "Shift+ArrowRight"]:
        page.keyboard.press(key)
    assert set(maze.places("walls")) == WALL | {(0, 1), (1, 1)}
    expect(maze.element.locator(".figure-stage").get_by_role("status")).to_have_text(
        "Column 2, row 2: painted."
    )
    for key in ["Tab", "ArrowUp", "Shift+ArrowRight"]:
        page.keyboard.press(key)
    expect(maze.live().handle("Start")).to_be_focused()
    expect(maze.handle("Start")).to_have_attribute("aria-valuetext", "15, 5")


def test_points_move_in_a_plots_units_and_are_added_and_removed(page, gallery):
    page.goto(gallery.url + "least-squares.html")
    fit = Scatter(page).live()
    points = fit.places("points")
    stroke(page, [middle(fit.handle("Point 1")), fit.pixel(0, 0), fit.pixel(-4.5, 2.5)])
    page.mouse.click(*fit.pixel(3, -2))
    points = [(-4.5, 2.5), *points[1:], (3, -2)]
    assert fit.places("points") == points
    slope, _ = linear_regression(*zip(*points, strict=True))
    expect(fit.output).to_contain_text(f"y = {slope:.2f}x".replace("-", "−"))

    fit.handle("Point 2").press("ArrowUp")
    assert fit.places("points")[1] == (-2.8, 0)
    fit.handle("Point 2").press("Delete")
    fit.live().handle("Point 1").dblclick()
    assert fit.places("points") == points[2:]
    assert len(fit.press("Undo").places("points")) == 7
    fit.press("Add a point")
    expect(fit.handle("Point 8")).to_be_focused()
    for _ in range(8):
        fit.press("Remove a point")
    expect(fit.output).to_contain_text("A line needs two points")
    page.mouse.click(*fit.pixel(1, 1))
    assert fit.places("points") == [(1, 1)]
    assert Figure(page, "descent").live().inputs()["points"] == "1,1"


def test_a_finger_beside_the_handles_scrolls_the_page(phone, gallery):
    phone.goto(gallery.url + "least-squares.html")
    fit = Scatter(phone).live()
    before, scrolled = fit.inputs(), phone.evaluate("scrollY")
    x, y = fit.pixel(3, -2.5)
    stroke(phone, [(x, y - far) for far in range(0, 150, 10)], "touch")
    phone.wait_for_function("before => scrollY > before + 80", arg=scrolled)
    assert fit.inputs() == before


def test_places_go_in_links_and_a_preset_over_them_is_undone(browser, gallery):
    with reader(browser, permissions=CLIPBOARD) as page:
        page.goto(gallery.url + "paths.html")
        maze = Maze(page).live()
        stroke(page, [maze.pixel(0, 0), maze.pixel(1, 0)])
        mine = maze.inputs()
        assert maze.press("A trap").press("Undo").inputs() == mine
        other = page.context.new_page()
        other.goto(copied_by(maze.button("Copy link")) + "&race.start=99,1&race.goal=3")
        expect(other.get_by_text("“Start” must have x from 0 to 22")).to_contain_text("“Goal”")
        assert Maze(other).live().inputs() == mine


def test_the_first_stroke_counts_in_an_embed_and_in_the_single_file(page, gallery, tmp_path):
    frame = f'<iframe src="{gallery.url}embed/race.html" width="700" height="600"></iframe>'
    write_site(tmp_path, {"index.html": frame})
    tokenlore("export", GALLERY, "-o", tmp_path / "one.html", "--page", "paths").check_returncode()
    with Host(tmp_path, csp=None) as blog:
        for address, place in [
            (blog.url, page.frame_locator("iframe")),
            ((tmp_path / "one.html").as_uri(), page),
        ]:
            page.goto(address)
            maze = Maze(place)
            stroke(page, [maze.pixel(14, 0), maze.pixel(14, 12)])
            expect(maze.output).to_contain_text("There is no way through.")


SLOW = """
    import time
    from typing import Annotated
    from site_builder.live import *

    @figure(record=0)
    def slow(k: Annotated[float, Slider(1, 1000, step=1)] = 10):
        end = time.monotonic() + 0.05
        while time.monotonic() < end:
            pass
        rule = marks.rule(drags("k", axis="x"), x=k, label=f"k is {k:g}")
        return plot(rule, x_label="x", y_label="y", x_range=(1, 1000), log_x=True)
"""


def test_a_slow_figure_keeps_drawing_during_a_drag_and_the_last_place_wins(page, tmp_path):
    site = write_site(tmp_path / "site", {"index.md": fenced("{live} slow"), "figures/a.py": SLOW})
    with Host(build_site(site, tmp_path / "out")) as host:
        page.goto(host.url)
        slow = Surface(page, "slow", ".chart > svg", (0, 3), (0, 1)).live()
        slow.element.evaluate(
            "figure => figure.onDrawn(() => window.count = (window.count ?? 0) + 1)"
        )
        stroke(page, [slow.pixel(1 + step / 60, 0.5) for step in range(61)], lift=False)
        assert page.evaluate("window.count") > 2
        expect(slow.output).to_contain_text("k is 100")
        expect(slow.control("k")).to_have_value("100")


def test_pointing_shows_the_nearest_values_and_only_then_loads_the_script(page, built_example):
    with Host(built_example) as host:
        page.goto(host.url + "further/counting.html")
        chart = Figure(page, "counting").live().output.locator(".chart > svg")
        chart.scroll_into_view_if_needed()
        assert host.fetched("touch.") == []
        box = chart.bounding_box()
        # There are 95 primes up to 500, on axes that go to 1,000 and to 200.
        page.mouse.move(box["x"] + box["width"] / 2 + 3, box["y"] + box["height"] * (1 - 97 / 200))
        expect(page.locator(".plot-reading")).to_have_text("PrimesUp to500Count95")
        page.mouse.move(0, 0)
        expect(page.locator(".plot-reading")).to_have_count(0)

        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for drawn, count in ((page.locator("h1"), 1), (Figure(page, "counting").element, 0)):
            drawn.dispatch_event("drawn")
            assert page.locator(".plot-reading").count() == count
