"""Every page: axe-core in both colours, a phone's width, the keyboard, and a steady layout."""

import gzip

import pytest

from site_builder.reading.files import find_lessons
from site_builder.reading.names import page_name
from tests.browser.driver import Figure, observers_told, python_held_back
from tests.browser.host import Host
from tests.sites import EXAMPLE, GALLERY, ROOT

AXE = (ROOT / "tools/node_modules/axe-core/axe.min.js").read_text()
SAMPLE = {"index", "training", "next-token", "playground"}
PAGES = [
    *(
        pytest.param("course", name, marks=[pytest.mark.full] * (name not in SAMPLE))
        for name in map(page_name, find_lessons(ROOT / "content"))
    ),
    *(("example", page_name(source)) for source in find_lessons(EXAMPLE)),
    *(("gallery", page_name(source)) for source in find_lessons(GALLERY)),
    *(("book", name) for name in ("index", "circles", "formulas", "works")),
    ("gallery", "embed/race"),
    ("course", "404"),
    ("course", "embed/merges"),
]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
VIOLATIONS = """async options => (await axe.run(options)).violations.flatMap(
    ({id, nodes}) => nodes.slice(0, 3).map(node => `${id}: ${node.html.slice(0, 150)}`))"""
STOPS = """() => {
    const stops = "a[href], button, input, select, textarea, summary, [tabindex='0']";
    return [...document.querySelectorAll(stops)].filter(one => one.checkVisibility()).length;
}"""
MOUSE_ONLY = """() => [...document.querySelectorAll("[data-set]")]
    .filter(part => part.tabIndex < 0 && !part.closest("[data-parts][tabindex='0']"))
    .map(part => part.outerHTML)"""
WATCH_SHIFTS = """window.shifted = 0;
    new PerformanceObserver(list => list.getEntries().forEach(one => window.shifted += one.value))
        .observe({type: "layout-shift"})"""


def overflow(page, width):
    page.set_viewport_size({"width": width, "height": 720})
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


@pytest.mark.parametrize(("site", "name"), PAGES)
def test_page(page, request, site, name):
    with Host(request.getfixturevalue(f"built_{site}")) as host:
        # The drawn page is what is judged, and the live one is the same: Python would only be slow.
        page.add_init_script("delete window.WebAssembly")
        page.goto(f"{host.url}{name}.html", wait_until="networkidle")
        # A script is vetted and then run. This host lets nothing be cached, so it sends it twice.
        sent = {host.folder / path for path, _ in host.sent if not path.endswith(".woff2")}
        # The 404 page looks for the site's root, and most of its guesses are wrong.
        sent = [file for file in sent if name != "404" or file.is_file()]
        recordings = [file for file in sent if file.name.startswith("recording.")]
        assert sum(file.stat().st_size for file in recordings) <= 100_000
        before_python = [one for one in sent if not one.name.startswith(("editor.", "recording."))]
        assert sum(len(gzip.compress(file.read_bytes())) for file in before_python) <= 100_000

        page.emulate_media(reduced_motion="reduce")
        page.evaluate("document.querySelectorAll('main details').forEach(one => one.open = true)")
        page.evaluate(AXE)
        assert page.evaluate(VIOLATIONS, {"resultTypes": ["violations"]}) == []
        page.emulate_media(color_scheme="dark")
        assert (
            page.evaluate(VIOLATIONS, {"resultTypes": ["violations"], "runOnly": COLOUR_RULES})
            == []
        )

        # 640 pixels is what a laptop has at 200% zoom.
        assert (overflow(page, 640), overflow(page, 360)) == (0, 0)
        assert page.evaluate(VIOLATIONS, {"runOnly": ["scrollable-region-focusable"]}) == []
        assert page.evaluate(MOUSE_ONLY) == []
        for summary in page.locator("live-figure .figure-summary").all_text_contents():
            assert len(summary) < 400
            assert summary or site in ("example", "book")


@pytest.mark.parametrize("name", ["training", "write-it-yourself", "playground"])
def test_tab_gets_through_the_page(page, course, name):
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{course.url}{name}.html")
    last = page.locator(".site-footer a").last.element_handle()
    for _ in range(page.evaluate(STOPS) + 20):
        page.keyboard.press("Tab")
        if last.evaluate("link => link === document.activeElement"):
            break
    else:
        pytest.fail(f"Tab is trapped at {page.evaluate('document.activeElement.outerHTML')[:200]}")


@pytest.mark.parametrize("width", [360, 1280])
def test_going_live_shifts_nothing(page, course, width):
    page.set_viewport_size({"width": width, "height": 900})
    merges = Figure(page, "merges")
    with python_held_back(page):
        page.goto(course.url)
        page.evaluate("document.fonts.ready")
        observers_told(page)
        page.evaluate(WATCH_SHIFTS)
        box = merges.reaches("starting").output.bounding_box()
    assert merges.live().output.bounding_box() == box
    observers_told(page)
    assert page.evaluate("window.shifted") == 0
