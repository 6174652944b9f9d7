"""No press on an output is lost, or played on a picture that it was not aimed at."""

import pytest
from playwright.sync_api import expect

from tests.browser.authoring.reading import CLIPBOARD, copied_by
from tests.browser.driver import PHONE, Figure, python_held_back, reader
from tests.browser.host import Host
from tests.site_builder.samples import fenced
from tests.sites import build_site, write_site

FIGURES = """
    from typing import Annotated
    from htpy import button, div, p, span
    from site_builder.live import *

    @figure
    def counter(count: Annotated[int, Hidden()] = 0):
        return p[count], button(sets(count=count + 1), type="button")["More"]

    @figure(record=0)
    def pile(taken: Annotated[str, Hidden()] = ""):
        left = [one for one in "abcdef" if one not in taken]
        style = "width: 4em"
        return p[f"[{taken}]"], [button(sets(taken=taken + one), style=style)[one] for one in left]

    @figure
    def copies(text: str = "first"):
        assert text != "raise"
        return button(type="button", data_copy=text)["Copy it"]

    @figure
    def pairs():
        return div(tabindex="0")[[span(linked(word))[word] for word in ["one", "two", "one"]]]
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    lesson = "".join(fenced(f"{{live}} {name}") for name in ["counter", "pile", "copies", "pairs"])
    folder = tmp_path_factory.mktemp("pressing")
    source = write_site(folder / "site", {"index.md": lesson, "figures/pressed.py": FIGURES})
    with Host(build_site(source, folder / "out")) as host:
        yield host


def test_clicks_while_python_starts_all_count(page, site):
    counter, pile = Figure(page, "counter"), Figure(page, "pile")
    with python_held_back(page):
        page.goto(site.url)
        for _ in range(5):
            counter.button("More").click()
        for letter in "bdaf":
            pile.button(letter).click()
    expect(counter.output.locator("p")).to_have_text("5")
    expect(pile.output.locator("p")).to_have_text("[bdaf]")


def test_a_press_whose_part_has_gone_says_so(page, site):
    pile = Figure(page, "pile")
    with python_held_back(page):
        page.goto(site.url)
        for letter in "bcb":
            pile.button(letter).click()
    expect(pile.notice).to_contain_text("The picture changed")
    expect(pile.output.locator("p")).to_have_text("[bc]")


@pytest.mark.parametrize("waits", [False, True], ids=["before the answer", "after it"])
def test_a_double_click_takes_nothing_that_moved_under_it(page, site, waits):
    page.goto(site.url)
    counter, pile = Figure(page, "counter").live(), Figure(page, "pile").live()
    for figure, name in [(pile, "b"), (counter, "More")]:
        figure.button(name).hover()
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            if waits:
                figure.live()
    expect(counter.output.locator("p")).to_have_text("2")
    expect(pile.live().output.locator("p")).to_have_text("[b]")


def test_an_outdated_or_failed_output_copies_nothing(browser, site):
    with reader(browser, permissions=CLIPBOARD) as page:
        copies = Figure(page, "copies")

        def refuses():
            page.evaluate("navigator.clipboard.writeText('untouched')")
            copies.button("Copy it").click()
            expect(copies.notice).to_contain_text("Nothing was copied")
            assert page.evaluate("navigator.clipboard.readText()") == "untouched"

        with python_held_back(page):
            page.goto(site.url)
            copies.control("text").fill("second")
            refuses()
        assert copied_by(copies.live().button("Copy it")) == "second"
        copies.control("text").fill("raise")
        copies.reaches("failed")
        refuses()


def test_the_first_tap_lights_a_part_and_taps_press(browser, site):
    with reader(browser, **PHONE) as page:
        page.goto(site.url)
        pairs, counter = Figure(page, "pairs").live(), Figure(page, "counter")
        for word, count in [("one", 2), ("two", 1)]:
            pairs.output.get_by_text(word).first.tap()
            expect(pairs.output.locator("[data-lit]")).to_have_text([word] * count)
        for _ in range(3):
            counter.button("More").tap()
        expect(counter.output.locator("p")).to_have_text("3")
