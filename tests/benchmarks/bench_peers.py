"""From opening the same small explorable to its first answers, with us and with two peers."""

import gzip
import re
import tempfile
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from statistics import median

from playwright.sync_api import TimeoutError, sync_playwright

from tests.benchmarks import peers
from tests.benchmarks.measure import Row
from tests.browser.driver import chromium_path
from tests.browser.host import Host

BYTES_A_SECOND, LATENCY = 9e6 / 8, 0.06
REPEAT_MS = 1000
# How each is built, and its slider and text box.
TOOLS = {
    "Tokenlore": (peers.tokenlore, "live-figure[state] input[type=range]", "[name=title]"),
    "marimo": (peers.marimo, "[role=slider]", "marimo-text input"),
    "JupyterLite": (peers.jupyterlite, ".noUi-handle", ".widget-text input"),
}
compressed = cache(gzip.compress)


def slow_link():
    """In the host, since a browser's own throttling passes over workers."""
    line = threading.Lock()

    def send(_, reply):
        reply.body = compressed(reply.body)
        reply.headers |= {"Content-Encoding": "gzip", "Cache-Control": "max-age=600"}
        time.sleep(LATENCY)
        with line:
            time.sleep(len(reply.body) / BYTES_A_SECOND)

    return send


def visit(browser, host, address, slider, box):
    """The seconds and megabytes until a step of the slider is answered, and until typing is."""
    with browser.new_context() as context:
        context.set_default_timeout(180_000)
        context.route(lambda url: not url.startswith(host.origin), lambda route: route.abort())
        page = context.new_page()
        host.sent.clear()
        began = time.perf_counter()

        def answered(gesture, text):
            """A peer may lose a gesture that comes as its control appears."""
            while True:
                gesture()
                with suppress(TimeoutError):
                    page.get_by_text(re.compile(text)).wait_for(timeout=REPEAT_MS)
                    break
                assert time.perf_counter() - began < 180, f"It never said {text}."
            return time.perf_counter() - began, sum(size for _, size in host.sent) / 1e6

        page.goto(host.url + address, wait_until="commit")
        if address.endswith(".ipynb"):
            page.locator(".jp-NotebookKernelLogo img").wait_for()
            page.locator(".jp-CodeCell .cm-content").press("Shift+Enter")
        stepped = answered(lambda: page.locator(slider).press("ArrowRight"), "Sine: [4-9] waves")
        return *stepped, *answered(lambda: page.locator(box).fill("Mine"), r"Mine: \d waves")


def run():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser, ours = playwright.chromium.launch(executable_path=chromium_path()), None
        for name, (build, *controls) in TOOLS.items():
            folder, address = build(Path(scratch, name))
            with Host(folder, prefix="/", csp=None) as host:
                host.tamper = slow_link()
                _, *visits = (visit(browser, host, address, *controls) for _ in range(4))
            found = list(map(median, zip(*visits, strict=True)))
            ours = ours or found
            for what, at in (("a step of the slider", 0), ("typed text", 2)):
                detail = f"{found[at]:.1f} s and {found[at + 1]:.2f} MB"
                yield Row(f"{name}, to {what}", found[at] / ours[at], "× ours", detail=detail)
