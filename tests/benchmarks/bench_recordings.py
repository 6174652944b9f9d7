"""What recordings give a reader, and what they cost."""

import re
import tempfile
from pathlib import Path
from statistics import median, quantiles

from site_builder.build import Builder
from site_builder.writers.single_file import single_file
from tests.benchmarks.bench_response import FRAME_MS, WATCH
from tests.benchmarks.course import built_course, course_in_browser
from tests.benchmarks.measure import Row
from tests.browser.driver import Figure, reader
from tests.sites import write_site

LINK = {"offline": False, "latency": 60, "downloadThroughput": 9e6 / 8, "uploadThroughput": 1e6}
# As soon as there is a figure to touch.
FIRST_ANSWER = """const touch = setInterval(() => {
    const figure = document.querySelector("live-figure");
    if (!figure?.store) return;
    clearInterval(touch);
    figure.addEventListener("drawn", () => requestAnimationFrame(() => {
        window.took ??= performance.now();
    }));
    %s
}, 5)"""
STEP = "figure.querySelector(\"[data-step='1']\").click()"
TYPING = "figure.set({text: 'a text that nobody recorded'})"
HISTOGRAM = """
from typing import Annotated
import matplotlib.pyplot as plt
import numpy as np
from site_builder.live import Slider, figure

@figure
def curve(n: Annotated[int, Slider(1, 50)] = 5):
    plt.hist(np.random.default_rng(0).random((2000, n)).mean(axis=1), bins=30)
    return plt.gcf()
"""


def first_answer(browser, host, gesture):
    with reader(browser) as page:
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", LINK)
        page.add_init_script(FIRST_ANSWER % gesture)
        page.goto(host.url, wait_until="commit")
        return page.wait_for_function("() => window.took", polling=100).json_value()


def starting(browser, host):
    def unrecorded(_, reply):
        reply.body = reply.body.replace(b'"recordings":', b'"unused":')

    step, typed, before = [], [], []
    for _ in range(3):
        step.append(first_answer(browser, host, STEP))
        typed.append(first_answer(browser, host, TYPING))
        host.tamper, untouched = unrecorded, host.tamper
        before.append(first_answer(browser, host, TYPING))
        host.tamper = untouched
    step, typed, before = map(median, (step, typed, before))
    detail = f"{step:.0f} ms against {typed:.0f} ms"
    yield Row(
        "Cold home page at 9 Mbit/s, to a step", step / typed, "× to typed text", 0.2, None, detail
    )
    yield Row("To typed text", typed / before, "× without recordings", 1.05)


def stepping(browser, host):
    with reader(browser) as page:
        page.goto(host.url)
        merges = Figure(page, "merges").live()
        merges.element.locator(".stepper input").focus()
        page.wait_for_timeout(1000)
        merges.element.evaluate(WATCH)

        def frames(pause_ms, rounds):
            for key in (["ArrowRight"] * 10 + ["ArrowLeft"] * 10) * rounds:
                page.keyboard.press(key)
                yield page.evaluate("window.painted") / FRAME_MS
                page.wait_for_timeout(pause_ms)

        quick, unhurried = [*frames(40, 3)], [*frames(1000, 1)]
    for what, times in (("A recorded step", quick), ("A recorded step that glides", unhurried)):
        slow, detail = quantiles(times, n=20, method="inclusive")[-1], f"median {median(times):.1f}"
        yield Row(f"{what}, 95th percentile", slow, "frames", 1.5, detail=detail)


def sizes():
    course = built_course()

    def first_parts(page):
        names = set(re.findall(r'"files": \[":(recording\.\w+\.js)"', page.read_text()))
        return sum((course / "assets" / name).stat().st_size for name in names)

    *pages, single = sorted(course.glob("*.html"), key=lambda one: one.stat().st_size)
    largest = max(pages, key=first_parts)
    what = "Recordings that a page fetches untouched, the most"
    yield Row(what, first_parts(largest) / 1e3, "KB", 100, detail=f"`{largest.name}`")
    payloads = re.findall(r'data-file=":recording[^>]*>([^<]*)', single.read_text())
    yield Row("Recordings in the course as one file", sum(map(len, payloads)) / 1e6, "MB", 2)
    with tempfile.TemporaryDirectory() as scratch:
        site = write_site(Path(scratch), {"index.md": "x", "figures/a.py": HISTOGRAM})
        exported = single_file(Builder(site).build(), "embed/curve")
    yield Row("A matplotlib histogram with 50 positions, exported", len(exported) / 1e3, "KB", 400)


def run():
    with course_in_browser() as (host, browser):
        yield from starting(browser, host)
        yield from stepping(browser, host)
    yield from sizes()
