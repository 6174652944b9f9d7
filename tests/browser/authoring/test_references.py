"""Previews, tabs and formulas, hosted and in the single file."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, Figure, reader
from tests.browser.host import Host
from tests.sites import BOOK, tokenlore


@pytest.fixture(scope="module")
def hosted(built_book):
    with Host(built_book) as host:
        yield host.url


@pytest.fixture(scope="module", params=["hosted", "file"])
def home(request, hosted, tmp_path_factory):
    if request.param == "hosted":
        return hosted
    file = tmp_path_factory.mktemp("book") / "book.html"
    assert tokenlore("export", BOOK, "-o", file, "--strict").returncode == 0
    return file.as_uri()


def link(page, text):
    return page.locator("[data-current] article a:visible", has_text=text).first


def test_pointing_previews_a_target_on_any_page(page, home):
    page.goto(home)
    preview = page.locator(".reference-preview")
    link(page, "(1.1)").hover()
    expect(preview.locator(".equation")).to_have_text("A=πr2(1.1)")
    link(page, "Figure 1.2").hover()
    expect(preview).to_contain_text("A disc of radius")
    expect(preview.locator("img")).to_have_js_property("naturalWidth", 400)
    page.keyboard.press("Escape")
    expect(preview).to_have_count(0)
    link(page, "Theorem 1.1").focus()
    expect(preview).to_contain_text("between two polygons")
    preview.get_by_text("Go there").click()
    expect(page.locator(".statement-theorem:visible")).to_be_in_viewport()
    expect(preview).to_have_count(0)
    link(page, "Heath").hover()
    expect(preview).to_contain_text("The Works of Archimedes")
    page.mouse.move(0, 0)
    expect(preview).to_have_count(0)


def test_a_first_tap_previews_and_a_second_follows(browser, home):
    with reader(browser, **PHONE) as page:
        page.goto(home)
        link(page, "Figure 1.2").tap()
        expect(page.locator(".reference-preview")).to_be_in_viewport(ratio=1)
        page.locator("h1:visible").tap(position={"x": 2, "y": 2})
        expect(page.locator(".reference-preview")).to_be_hidden()
        link(page, "Figure 1.2").tap()
        expect(page.locator(".reference-preview")).to_be_visible()
        link(page, "Figure 1.2").tap()
        expect(page.locator("main img[alt^='A disc']")).to_be_in_viewport()


def test_a_link_opens_its_tab_and_tabs_move_together(page, home):
    page.goto(home)
    link(page, "the second way").click()
    expect(page.get_by_text("Add up")).to_be_in_viewport()
    expect(page.get_by_text("terms = range")).to_be_visible()
    page.get_by_role("radio", name="Series").first.press("ArrowLeft")
    expect(page.get_by_text("Each step gains")).to_be_visible()
    expect(page.get_by_text("Add up")).to_be_hidden()
    page.emulate_media(media="print")
    for text in ("Add up", "Keep doubling", "The diameter is not", "It is"):
        assert page.locator("main").get_by_text(text).first.evaluate("one => one.checkVisibility()")


def test_a_formula_follows_its_input(page, home):
    page.goto(home)
    link(page, "The area").click()
    Figure(page, "around").live().set(r=10)
    expect(page.locator("math:has(live-value)")).to_have_text("A=π⋅102≈314.2")


def test_search_shows_maths(page, hosted):
    page.goto(hosted)
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("bounds")
    expect(page.locator(".search-results strong math")).to_have_count(2)


def test_a_wide_formula_scrolls_and_keeps_its_number_in_view(browser, hosted):
    with reader(browser, **PHONE) as page:
        page.goto(hosted + "formulas.html#wide")
        equation = page.locator("#wide + .equation")
        expect(equation.locator(".equation-number")).to_be_in_viewport(ratio=1)
        equation.locator(".maths").evaluate("box => box.scrollLeft = 9999")
        expect(equation.locator("mfrac").last).to_be_in_viewport(ratio=0.9)


def test_a_wide_formula_fits_the_paper(page, hosted):
    page.set_viewport_size({"width": 500, "height": 800})
    page.goto(hosted + "formulas.html")
    page.evaluate("document.fonts.ready.then(() => dispatchEvent(new Event('beforeprint')))")
    page.emulate_media(media="print")
    formula = page.locator("#wide + .equation .maths")
    assert formula.evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_an_arrow_is_as_long_as_its_label(page, hosted):
    page.goto(hosted + "formulas.html")
    shares = page.locator("mover > mo[stretchy=true]", has_text=re.compile("[→⇒]")).evaluate_all(
        "all => all.map(one => one.clientWidth / one.parentNode.clientWidth)"
    )
    assert shares == pytest.approx([1, 1, 1], abs=0.05)
