"""Figures that answer before Python has come, or with none at all."""

import pytest
from playwright.sync_api import expect

from site_builder.build import Builder
from site_builder.writers.single_file import single_file
from tests.browser.driver import Figure, python_held_back, until
from tests.browser.host import Host
from tests.site_builder.samples import fenced
from tests.sites import build_site, write_site

FIGURES = """
from typing import Annotated
from htpy import button
from site_builder.live import *

@figure(presets={"Other": {"text": "wxyz"}})
def spell(text="abc", step: Annotated[int, Stepper(fps=30)] = 0):
    shown = button(sets(step=len(text)))[f"[{text[:step]}]"]
    return View(shown, summary=f"{step} of {text}", ranges={"step": (0, len(text))})

@figure
def square(n: Annotated[float, Slider(0, 4, step=0.5)] = 1):
    if n == 4:
        raise InputError("Too large.")
    return f"{n * n:g}"
"""
AT_HOME = """:build-only:
import random
from typing import Annotated
from site_builder.live import *

@figure(record=6)
def thinned(n: Annotated[int, Slider(0, 100)] = 20):
    noise = Download("noise.txt", f"{n} {random.randbytes(50_000).hex()}")
    return View(f"n is {n}", downloads=[noise])
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {
        "index.md": fenced("{live} spell", ":share: step") + "Twice is {eval}`step * 2`.",
        "full.md": fenced("{live} square", ":share: n") + "Half is {eval}`n / 2`.",
        "inputs.md": fenced("{inputs}", "n: Annotated[int, Slider(0, 3)] = 1") + "{eval}`n * 2`",
        "home.md": fenced("{setup}", AT_HOME) + fenced("{live} thinned"),
        "figures/a.py": FIGURES,
        "static/post.html": '<iframe sandbox="allow-scripts" src="embed/spell.html"></iframe>',
    }
    site = write_site(tmp_path_factory.mktemp("recordings"), files)
    build_site(site, site / "_site")
    return site


@pytest.fixture
def host(folder):
    with Host(folder / "_site") as serving:
        yield serving


def test_gestures_are_answered_before_python_and_typing_after(page, host):
    spell, value = Figure(page, "spell"), page.locator("live-value")
    asked = []
    page.on("request", lambda one: asked.append(one.url.rpartition("/")[2].partition(".")[0]))
    with python_held_back(page):
        page.goto(host.url)
        spell.button("Play").click()
        expect(spell.output).to_have_text("[abc]")
        expect(value).to_have_text("6")
        spell.button("Other").click()
        expect(spell.output).to_have_text("[wxy]")
        expect(spell.control("step")).to_have_attribute("max", "4")
        expect(spell.element.locator(".figure-summary")).to_have_text("3 of wxyz")
        spell.reaches("starting").control("text").fill("typed")
        expect(spell.element).to_have_attribute("data-outdated", "")
        expect(spell.element.locator(".figure-status")).to_contain_text("Loading Python")
        # What Python is still to draw must not come after this.
        spell.control("text").fill("abc")
        expect(spell.element).not_to_have_attribute("data-outdated", "")
    expect(spell.live().output).to_have_text("[abc]")
    expect(spell.set(text="typed").output).to_have_text("[typ]")
    assert asked.index("recording") < min(map(asked.index, ["worker", "wasm", "stdlib"]))


def test_recorded_gestures_go_on_when_python_cannot_be_had(page, host):
    page.route("**/wasm.*", lambda route: route.abort())
    page.goto(host.url)
    spell = Figure(page, "spell").reaches("failed")
    spell.button("Play").click()
    expect(spell.output).to_have_text("[abc]")
    spell.control("text").fill("typed")
    spell.reaches("failed")


def test_a_page_that_is_recorded_in_full_fetches_no_python(page, host):
    page.goto(host.url + "full.html")
    square = Figure(page, "square").live()
    expect(square.set(n=2.5).output).to_have_text("6.25")
    expect(page.locator("live-value")).to_have_text("1.25")
    expect(square.set(n=4).output).to_have_text("Too large.")
    square.output.click()
    page.reload()
    expect(square.live().output).to_have_text("Too large.")
    assert host.fetched("wasm") == []
    page.goto(host.url + "full.html#square.n=0.1")
    expect(square.output).to_have_text("0.01")


def test_a_recording_vouches_only_for_the_values_that_it_has(page, host):
    page.goto(host.url + "inputs.html#inputs.n=9")
    expect(page.locator(".tokenlore-notice")).to_contain_text("from 0 to 3")
    expect(page.locator("live-value")).to_have_text("2")


@pytest.mark.parametrize("damage", [b"<h1>Not found</h1>", None])
def test_python_answers_if_the_recording_is_damaged(page, host, damage):
    def tamper(path, reply):
        if "recording" in path:
            reply.body = damage or reply.body.replace(b"H4sIAAAAAAA", b"H4sIAAAAAAAAAAA")

    host.tamper = tamper
    page.goto(host.url + "full.html")
    expect(Figure(page, "square").live().set(n=3).output).to_have_text("9")
    expect(page.locator("live-value")).to_have_text("1.5")


def test_a_thinned_slider_offers_its_positions_and_fetches_its_parts_on_demand(page, host):
    page.goto(host.url + "home.html")
    thinned = Figure(page, "thinned").live()
    assert len(host.fetched("recording")) == 1
    for shown in (40, 60):
        thinned.control("n").press("ArrowRight")
        expect(thinned.output).to_have_text(f"n is {shown}")
    expect(thinned.element.locator(".readout")).to_have_text("60")
    with page.expect_download() as saving:
        thinned.element.locator("[data-download]").click()
    assert saving.value.path().read_text().startswith("60 ")
    page.goto(host.url + "home.html#thinned.n=7")
    expect(page.locator(".tokenlore-notice")).to_contain_text("no picture for this value")
    expect(thinned.output).to_have_text("n is 20")
    assert host.fetched("wasm") == []


def test_a_figure_with_nothing_else_says_that_its_recording_is_missing(page, host):
    page.route("**/recording.*", lambda route: route.abort())
    page.goto(host.url + "home.html")
    thinned = Figure(page, "thinned").reaches("failed")
    page.unroute("**/recording.*")
    expect(thinned.press("Retry").set(n=100).output).to_have_text("n is 100")


def test_an_embed_answers_in_a_sandbox_without_python(page, host):
    host.csp = None
    page.goto(host.url + "post.html")
    spell = Figure(page.frame_locator("iframe"), "spell")
    spell.output.get_by_role("button").click()
    expect(spell.output).to_have_text("[abc]")
    spell.button("Other").click()
    expect(spell.output).to_have_text("[wxy]")
    until(page, lambda: host.fetched("recording"))
    assert host.fetched("worker") == []


@pytest.mark.parametrize(
    ("name", "value", "shown"), [("square", 3, "9"), ("thinned", 80, "n is 80")]
)
def test_an_export_of_a_recorded_figure_carries_no_python(
    page, folder, tmp_path, name, value, shown
):
    (file := tmp_path / "one.html").write_bytes(
        single_file(Builder(folder).build(), f"embed/{name}")
    )
    assert file.stat().st_size < 1_000_000
    page.goto(file.as_uri())
    expect(Figure(page, name).live().set(n=value).output).to_have_text(shown)
