"""Driving a page as a reader would."""

import os
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
END_GLIDES = """outputs => outputs.flatMap(one => one.getAnimations())
    .filter(one => one.id === "glide").forEach(one => one.finish())"""


def chromium_path():
    """The setting, then PATH; None leaves it to Playwright's own."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("TOKENLORE_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )


@contextmanager
def reader(browser, **options):
    """A page in a fresh profile. A script error, CSP breach or foreign request fails the test."""
    context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}, **options})
    context.set_default_timeout(PATIENCE_MS)
    faults = []
    local = ("http://127.0.0.1:", "http://localhost:", "blob:", "data:", "file:")
    context.on("request", lambda one: one.url.startswith(local) or faults.append(one.url))
    context.on("weberror", lambda one: faults.append(str(one.error)))
    context.on("console", lambda one: "Content Security" in one.text and faults.append(one.text))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not faults


def until(page, condition):
    """For what Playwright has no way of its own to wait for. It hears events only while called."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        page.wait_for_timeout(20)


def observers_told(page):
    """Observers hear of a change during the frame after it."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.evaluate("new Promise(done => setTimeout(done))")


@contextmanager
def python_held_back(page):
    """Python cannot start until the block ends."""
    held = []
    page.route("**/wasm.*", lambda route: held.append(route))
    yield
    until(page, lambda: held)
    held[0].continue_()


def unfold_figures(page):
    page.evaluate(
        "document.querySelectorAll('details:has(live-figure)').forEach(one => one.open = true)"
    )


class Figure:
    def __init__(self, page, name):
        """`page` may be a frame locator too."""
        self.element = page.locator(f'live-figure[name="{name}"]:visible')
        self.output = self.element.locator(".figure-output")
        self.failure = self.element.locator(".figure-notice")
        self.notice = self.element.locator(".tokenlore-notice")

    def control(self, name):
        return self.element.locator(f'.figure-controls [name="{name}"]')

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    def inputs(self):
        return self.element.evaluate("figure => figure.inputs")

    def reaches(self, state):
        expect(self.element).to_have_attribute("state", state)
        return self

    def live(self):
        """It has its answer, and whatever glides has arrived."""
        self.reaches("live").output.evaluate_all(END_GLIDES)
        return self

    def woken(self):
        """A figure with much to fetch waits for a touch."""
        self.element.locator(".figure-head").dispatch_event("click")
        return self.live()

    def set(self, **values):
        """Set each control in turn, and wait for the answer. A list ticks just those boxes."""
        for name, value in values.items():
            control = self.control(name)
            kind = control.first.evaluate("field => field.type")
            if kind == "select-one":
                control.select_option(str(value))
            elif kind == "radio":
                control.and_(self.element.locator(f'[value="{value}"]')).check()
            elif kind == "file":
                control.set_input_files(value)
                expect(control.locator("..").locator("[data-remove]")).to_be_visible()
            elif isinstance(value, list):
                for box in control.all():
                    box.set_checked(box.get_attribute("value") in value)
            elif kind == "checkbox":
                control.set_checked(value)
            else:
                control.fill(str(value))
            self.live()
        return self

    def press(self, name):
        self.button(name).click()
        return self.live()

    def tokens(self, view=0):
        """The text of each chip in one of the figure's token views."""
        return self._chips(view).all_text_contents()

    def ids(self, view=0):
        ids = self._chips(view).evaluate_all("chips => chips.map(chip => chip.dataset.tokenId)")
        return [int(one) if one else None for one in ids]

    def _chips(self, view):
        return self.output.locator(".tokens").nth(view).locator("[data-token-id]")
