"""Steering a simulation, and the other options of a figure's controls."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Figure, reader
from tests.browser.host import Host
from tests.sites import build_site, write_site

FILES = {
    "index.md": "```{live} writing\n```\n```{live} counting\n```\n```{live} rated\n:plain:\n```",
    "templates/controls/dial.html": '<b>Dial</b>{% include "controls/slider.html" %}',
    "figures/a.py": """
        import time
        from typing import Annotated
        from htpy import b, i
        from site_builder.live import *

        def write(text, letter, digit):
            end = time.monotonic() + 0.2 * (letter == "slow")
            while time.monotonic() < end:
                pass
            return text + letter + str(digit or "")

        @figure(presets={"Zed": {"letter": "z"}})
        def writing(
            head: str = ">",
            letter: str = "a",
            digit: Annotated[int, Number(0, 9)] = 0,
            text: Annotated[str, Simulation(write, start=lambda head: head, steps=900)] = "",
        ):
            return text

        @figure
        def counting(n: Annotated[int, Simulation(lambda n: n + 1, steps=3)] = 0):
            return [b(linked("n"))["Count"], i(linked("n"))[n]]

        class Dial(Slider):
            widget = "dial"

        @figure
        def rated(rate: Annotated[float, Dial(0, 0.2, step=0.005, format=".1%")] = 0.075):
            return str(rate)
    """,
}


@pytest.fixture(scope="module")
def shown(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulation")
    built = build_site(write_site(folder / "site", FILES), folder / "out")
    permissions = ["clipboard-read", "clipboard-write"]
    with Host(built) as host, reader(browser, permissions=permissions) as page:
        page.goto(host.url)
        yield page


@pytest.fixture
def writing(shown):
    return Figure(shown, "writing").live().press("Reset")


def steered(writing):
    writing.set(text=2, letter="b").set(text=4).set(digit=1).press("Step forward")
    expect(writing.output).to_have_text(">aabbb1")
    return writing


def test_a_change_holds_from_now_on_and_scrubbing_replays_it(writing):
    expect(steered(writing).set(text=1).output).to_have_text(">a")
    expect(writing.control("letter")).to_have_value("a")
    expect(writing.set(text=6).output).to_have_text(">aabbb1b1")
    expect(writing.control("letter")).to_have_value("b")


def test_a_change_in_the_past_drops_the_future_and_undo_brings_it_back(writing):
    steered(writing).set(text=1).press("Zed").press("Undo")
    expect(writing.set(text=5).output).to_have_text(">aabbb1")
    expect(writing.set(text=3, letter="c").set(text=5).output).to_have_text(">aabcc")


def test_starting_again_keeps_the_controls_and_forgets_the_changes(writing):
    expect(steered(writing).press("Start again").output).to_have_text(">")
    expect(writing.press("Undo").output).to_have_text(">aabbb1")
    expect(writing.set(head="#").output).to_have_text("#")
    expect(writing.set(text=2).output).to_have_text("#b1b1")


def test_a_refused_input_never_becomes_part_of_the_past(writing):
    writing.set(text=1, digit=12).press("Step forward")
    expect(writing.output).to_contain_text("from 0 to 9")
    expect(writing.set(digit=2).press("Step forward").output).to_have_text(">aa2")


def test_it_plays_on_while_it_is_steered_and_a_link_and_a_reload_give_that_run(shown, writing):
    writing.button("Play").click()
    expect(writing.output).to_contain_text("aaa")
    writing.control("letter").fill("b")
    expect(writing.output).to_contain_text("abbb")
    run = writing.press("Pause").output.text_content()
    writing.button("Copy link").click()
    link = shown.evaluate("navigator.clipboard.readText()")
    shown.reload()
    expect(writing.live().output).to_have_text(run)
    expect(writing.press("Reset").output).to_have_text(">")
    shown.goto(link)
    expect(writing.live().output).to_have_text(run)


def test_a_far_jump_shows_progress_and_can_be_stopped(writing):
    writing.set(text=2, letter="slow").control("text").fill("900")
    expect(writing.element.locator("progress[value]")).to_be_visible()
    writing.button("Stop").click()
    writing.reaches("failed").control("text").fill("3")
    expect(writing.live().output).to_have_text(">aaslow")


def test_a_plain_figure_with_a_formatted_slider_in_a_widget_of_its_own(shown):
    rated = Figure(shown, "rated").live()
    expect(rated.element.locator(".control")).to_contain_text("DialRate 7.5%")
    expect(rated.element.locator(".figure-title")).to_be_hidden()
    expect(rated.element.locator(".figure-tools")).to_have_css("opacity", "0")
    expect(rated.set(rate=0.07).output).to_have_text("0.07")
    expect(rated.control("rate")).to_have_attribute("aria-valuetext", "7.0%")
    expect(rated.element.locator(".readout")).to_have_text("7.0%")
    expect(rated.element.locator(".figure-tools")).to_have_css("opacity", "1")


def test_what_is_pointed_at_stays_lit_as_it_plays(shown):
    counting = Figure(shown, "counting").live()
    counting.output.locator("b").hover()
    counting.button("Step forward").dispatch_event("click")
    expect(counting.output.locator("[data-lit]")).to_have_text(["Count", "1"])
