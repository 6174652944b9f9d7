import numpy as np
import pytest
from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import Figure, reader
from tests.browser.elsewhere.test_other_browsers import firefox, webkit  # noqa: F401

SPECTRUM = f"7 49 {np.random.default_rng(7).integers(100)}"


@pytest.fixture(params=["spectrum.html", "embed/spectrum.html", "all.html"])
def address(request, host):
    is_file = request.param == "all.html"
    return (
        (host.folder / "all.html").as_uri() + "#page=spectrum"
        if is_file
        else host.url + request.param
    )


def test_numpy(page, address, host):
    page.goto(address)
    expect(Figure(page, "spectrum").set(n=7).output).to_have_text(SPECTRUM)
    assert host.fetched("stdlib-rest") == host.fetched("networkx") == []


def test_large_integers_and_deep_recursion(page, host):
    page.goto(host.url + "squares.html")
    expect(Figure(page, "squares").set(n=2000).output).to_have_text("2664667000")
    page.goto(host.url + "deep.html")
    now, then = 0, 1
    for _ in range(400):
        now, then = then, now + then
    expect(Figure(page, "deep").set(n=400).output).to_have_text(str(now))


@pytest.mark.full
def test_numpy_in_firefox(firefox, address):  # noqa: F811
    firefox.goto(address)
    spectrum = Figure(firefox, "spectrum")
    for _ in range(3):  # Playwright cannot empty a number's box in this Firefox.
        spectrum.control("n").press("ArrowUp")
    expect(spectrum.output).to_have_text(SPECTRUM)


@pytest.mark.full
def test_numpy_in_webkit(address, monkeypatch):
    with webkit(monkeypatch) as driver:
        driver.get(address)
        figure = driver.find_element(By.CSS_SELECTOR, "live-figure[name=spectrum]")
        box = figure.find_element(By.NAME, "n")
        box.click()
        box.clear()
        box.send_keys("7")
        output = figure.find_element(By.CLASS_NAME, "figure-output")
        WebDriverWait(driver, 90).until(lambda _: output.text == SPECTRUM)


def test_numpy_comes_with_its_page_shows_progress_and_holds_up_no_other_figure(page, host):
    page.goto(host.url)
    Figure(page, "light").set(n=1)
    assert host.fetched("numpy") == host.fetched("readers") == []
    held = []
    page.route("**/numpy.*", lambda route: held.append(route))
    page.get_by_role("link", name="Next", exact=True).click()
    spectrum = Figure(page, "spectrum").reaches("starting")
    expect(spectrum.element.locator(".figure-status .text")).to_have_text("Loading numpy 0%")
    expect(Figure(page, "light").set(n=8).output).to_have_text("9")
    held[0].continue_()
    expect(spectrum.live().set(n=7).output).to_have_text(SPECTRUM)
    assert len(host.fetched("numpy")) == 1


def test_a_package_that_fails_to_arrive_can_be_retried(page, host):
    host.tamper = lambda path, reply: "numpy" in path and setattr(reply, "status", 500)
    page.goto(host.url + "spectrum.html")
    spectrum = Figure(page, "spectrum").reaches("failed")
    expect(spectrum.failure).to_contain_text("the site answered 500")
    host.tamper = lambda path, reply: None
    expect(spectrum.press("Retry").set(n=7).output).to_have_text(SPECTRUM)


def test_a_compiled_wheel_and_a_large_library(page, host):
    page.goto(host.url + "contour.html")
    expect(Figure(page, "contour").live().set(n=8).output).to_have_text("0.125")
    page.goto(host.url + "graph.html")
    expect(Figure(page, "graph").set(n=10).output).to_have_text("5 10")


@pytest.mark.parametrize("start", ["{}.html", "all.html#page={}"])
def test_packages_that_read_their_metadata_or_import_lazily(page, host, start):
    start = (host.url if start == "{}.html" else f"{host.folder.as_uri()}/") + start
    page.goto(start.format("formula"))
    expect(Figure(page, "formula").woken().set(n=7).output).to_have_text("1")
    page.goto(start.format("chart"))
    expect(Figure(page, "chart").woken().set(n=7).output).to_have_text("7")


def test_a_heavy_figure_waits_for_a_touch_and_says_what_it_will_fetch(browser, host):
    with reader(browser) as page:
        page.goto(host.url + "embed/heavy.html")
        status = Figure(page, "heavy").element.locator(".figure-status .text")
        expect(status).to_have_text("Touch to start (11 MB)")
        page.goto(host.url + "heavy.html")
        Figure(page, "light").set(n=1)
        heavy = Figure(page, "heavy").reaches("drawn")
        expect(status).to_have_text("Touch to start (6 MB)")
        assert host.fetched("ballast") == []
        heavy.output.click()
        expect(heavy.live().set(n=5).output).to_have_text("15")
