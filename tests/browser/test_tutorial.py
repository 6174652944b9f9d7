"""The tutorial, followed step by step from an empty folder."""

import os

import pytest
from playwright.sync_api import expect

from site_builder.bundled import STARTER
from site_builder.commands.new_site import WORKFLOW
from tests.browser.driver import Figure
from tests.browser.touch.hands import Surface, middle, stroke
from tests.docs.examples import Terminal, broken_promises, on_page, pages_of, save
from tests.sites import write_site

GIT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_AUTHOR_NAME": "A reader",
    "GIT_AUTHOR_EMAIL": "reader@example.org",
    "GIT_COMMITTER_NAME": "A reader",
    "GIT_COMMITTER_EMAIL": "reader@example.org",
}


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    """The site's folder, and what the reader saw after each step."""
    terminal, seen = Terminal(tmp_path_factory.mktemp("projects")), []
    preview = tmp_path_factory.mktemp("preview")
    with pytest.MonkeyPatch.context() as patch:
        for name, value in GIT.items():
            patch.setenv(name, value)
        for step in on_page("tutorial"):
            if step.code.startswith("git init"):  # Here the reader copies it from publishing.md.
                write_site(terminal.folder, {WORKFLOW: (STARTER / WORKFLOW).read_bytes()})
            if step.file:
                save(step, terminal.folder)
                pages = pages_of(terminal.folder, preview) if step.promises else {}
                seen.append((step, " ".join(pages.values())))
            else:
                seen.append((step, terminal.run(step)))
    return terminal.folder, seen


def test_each_step_shows_what_it_says(followed):
    _, seen = followed
    assert sum(len(step.promises) for step, _ in seen) >= 8
    assert [what for step, text in seen for what in broken_promises(step, text)] == []


def test_the_exported_lesson_answers_to_the_slider_and_to_a_drag(followed, page):
    folder, _ = followed
    page.goto((folder / "throwing.html").as_uri() + "#page=ball")
    expect(Figure(page, "throw").live().set(angle=45).output).to_contain_text("14.7 metres away")
    basket = Surface(page, "basket", ".chart > svg", (0, 30), (12, 0)).live()
    expect(basket.output).to_contain_text("You miss by 9.0 metres.")
    tip = middle(basket.handle("Aim").locator(".grip"))
    stroke(page, [tip, basket.pixel(8, 9), basket.pixel(10, 9.9)])
    expect(basket.output).to_contain_text("In the basket!")
    assert basket.places("aim") == [pytest.approx((10, 9.9), abs=0.11)]


def test_the_exported_notebook_has_a_plot_for_each_place_of_its_slider(followed, page):
    exported = followed[0].parent / "waves.html"
    assert exported.stat().st_size < 1_000_000  # Python alone is seven times that.
    page.goto(exported.as_uri())
    wave, pictures = Figure(page, "waves_wave").live(), set()
    for cycles, seconds in enumerate(["1.00", "0.50", "0.33", "0.25", "0.20"], 1):
        expect(wave.set(cycles=cycles).output).to_contain_text(f"takes {seconds} seconds")
        pictures.add(wave.output.locator("svg path[clip-path]").get_attribute("d"))
    assert len(pictures) == 5
