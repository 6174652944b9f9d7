"""The sites, links and drafts of earlier releases."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.authoring.reading import CLIPBOARD, Exercise, copied_by
from tests.browser.driver import Figure, reader
from tests.browser.host import Host
from tests.browser.packages.test_cells import Cell
from tests.release.test_stored import V1, V2
from tests.sites import build_site

SAVED = json.loads((V1 / "reader.json").read_text(encoding="utf-8"))
SECOND = json.loads((V2 / "reader.json").read_text(encoding="utf-8"))
OPENING = "('from the body', 'two', 1.5, 4, 1, 'a', 1, ('x',), False, None, 0)"
LINKED = r"('a&b=c\n100% 語+', '', 2.5, 8, 3, 'b', 2, ('x', 'y'), True, None, 7)"
PROSE = [
    "It costs $5 and $10, <s> is text",
    *("x | y", "Its meaning.", "A note.", "Own title", "A hint.", "Important words."),
    *("A warning.", "A caution.", "the square", "An admonition.", "Shown at once."),
    *("Its caption.", "one = 1", "two = 2", "Raw HTML", "Computed 42", "Printed 7"),
    *("return side * side", "That one", "A footnote.", "Header of Frozen"),
    "Weiter at https://example.org/frozen/",
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Host(build_site(V1 / "site", tmp_path_factory.mktemp("frozen"))) as host:
        yield host


@pytest.fixture(scope="module")
def second_site(tmp_path_factory):
    with Host(build_site(V2 / "site", tmp_path_factory.mktemp("frozen"))) as host:
        yield host


@pytest.fixture
def page(browser):
    with reader(browser, permissions=CLIPBOARD) as fresh:
        yield fresh


def answer(page):
    return Figure(page, "controls").output.locator(".answer")


def test_its_prose_settings_and_template_blocks(page, site):
    page.goto(site.url)
    page.locator("main").get_by_role("link", name="Prose", exact=True).click()
    expect(page.get_by_role("heading", name="Callouts")).to_be_in_viewport()
    text = page.locator("body").inner_text()
    assert [one for one in PROSE if one not in text] == []
    assert "A comment" not in text
    expect(page.locator("math")).to_have_count(4)
    expect(page.locator("meta[name=frozen]")).to_have_attribute("content", "Prose")
    image = page.get_by_alt_text("Another dot")
    page.wait_for_function("image => image.naturalWidth === 9", arg=image.element_handle())
    footer = page.get_by_role("link", name="Footer")
    assert footer.evaluate("link => link.href") == f"{site.url}CNAME"
    assert "frozen/more/prose.html" in (site.folder / "sitemap.xml").read_text()
    page.get_by_role("button", name="Search").click()
    page.keyboard.insert_text("fence")
    page.locator(".search-results a").click()
    expect(page).to_have_title("Figures · Frozen")


def test_its_controls(page, site):
    page.goto(site.url)
    page.get_by_role("link", name="Nine").click()
    square, controls = Figure(page, "square").live(), Figure(page, "controls").live()
    expect(page.get_by_text("The fence is")).to_have_text("The fence is 36 long.")
    expect(square.set(lookup=True).output).to_have_text("81 square m, four sides imported by name")
    expect(Figure(page, "again").set(n=6).output).to_have_text("Twice is 12")
    expect(answer(page)).to_have_text(OPENING)
    expect(answer(page)).to_have_css("color", "rgb(1, 2, 3)")
    controls.set(text="a&b=c\n100% 語+", line="", number=2.5, slider=8, step=2, menu="b", radio=2)
    controls.set(several=["x", "y"], on=True).press("Seven").press("Step forward")
    expect(answer(page)).to_have_text(LINKED)
    controls.set(file={"name": "f.txt", "mimeType": "text/plain", "buffer": b"z"})
    expect(answer(page)).to_contain_text("('f.txt', b'z', 'z')")
    controls.press("Loud")
    expect(answer(page)).to_contain_text("True, None, 7)")
    assert copied_by(controls.button("Copy the words")) == "HEY"
    expect(controls.set(text="no").output).to_have_text("Not that.")
    controls.press("Start over")
    expect(answer(page)).to_have_text(OPENING)
    with page.expect_download() as download:
        controls.button("Download words.txt").click()
    assert download.value.path().read_text() == "from the body"


def test_its_links(page, site):
    page.goto(site.url + SAVED["link"])
    expect(answer(page)).to_have_text(LINKED)
    expect(Figure(page, "square").output).to_contain_text("25 square ft")
    page.goto(site.url + SAVED["embed"])
    expect(answer(page)).to_have_text(LINKED)
    page.goto((site.folder / "frozen.html").as_uri() + SAVED["offline"])
    expect(Figure(page, "square").output).to_contain_text("36 square m")
    expect(Figure(page, "square").set(lookup=True).output).to_contain_text("imported by name")
    page.goto(f"{site.url}figures.html#square.side=%E0%A4%A")
    expect(page.get_by_text("Kaputt.")).to_be_visible()


def test_what_its_readers_stored(page, site):
    page.goto(site.url)
    page.evaluate("stored => Object.assign(localStorage, stored)", SAVED["storage"])
    page.goto(site.url + "figures.html")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.get_by_role("radio", name="9")).to_be_checked()
    expect(page.get_by_text("Multiply it by itself.")).to_be_visible()
    exercise = Exercise(page)
    exercise.shows("draft = '語'")
    expect(exercise.element.get_by_text("Solved")).to_be_visible()
    expect(exercise.run("square = lambda n: n * n").verdict).to_have_text("All checks pass.")


def test_the_second_releases_link_with_points_and_cells(page, second_site):
    page.goto(second_site.url + SECOND["link"])
    shown = Figure(page, "places").output.locator(".answer")
    expect(shown).to_have_text("([(0, 1), (3, 2)], (2.5, 1.25), ((1.0, 2.0), (3.5, 0.5)))")
    expect(page.get_by_text("To bake")).to_contain_text("2450 grams")
    page.goto(second_site.url + "scholarly.html")
    expect(page.get_by_text("See (3.1)")).to_have_text(
        "See (3.1), Theorem 3.1, Rivers and Oak (1890)."
    )


def test_the_second_releases_answers_drafts_and_edits(page, second_site):
    page.goto(second_site.url)
    page.evaluate("stored => Object.assign(localStorage, stored)", SECOND["storage"])
    page.goto(second_site.url + "questions.html")
    expect(page.get_by_role("radio", name="six")).to_be_checked()
    for name, is_ticked in [("2", True), ("9", False), ("11", True)]:
        expect(page.get_by_role("checkbox", name=re.compile(f"^{name}"))).to_be_checked(
            checked=is_ticked
        )
    expect(page.get_by_label("Your answer")).to_have_value("1,97")
    expect(page.get_by_text("Just short of double.")).to_be_visible()
    exercise = Exercise(page)
    exercise.shows("def double(n): return 2 * n  # 語")
    expect(exercise.element.get_by_text("Solved")).to_be_visible()
    expect(Cell(page, 1).press("Run").output).to_have_text("54")
    page.goto(second_site.url + "cells.html")
    expect(Cell(page, 2).editor).to_have_text("scale = 100")
    Cell(page, 3).element.locator("summary").click()
    expect(Cell(page, 3).press("Run").output).to_have_text("300")
