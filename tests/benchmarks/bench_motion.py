"""How smoothly a merge glides and a simulation plays."""

import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.bench_touch import FRAMES_A_SECOND
from tests.benchmarks.course import course_in_browser
from tests.benchmarks.measure import Row
from tests.bpe.texts import prose
from tests.browser.driver import Figure, reader
from tests.browser.host import Host
from tests.sites import build_site, write_site

PARTICLES = """
    from math import cos, sin
    from typing import Annotated
    from site_builder.live import *

    def fly(particles, gravity):
        return [
            (x + u, y + v, u if 0 < x + 2 * u < 1 else -u, v - gravity / 1e5 if y > 0 else abs(v))
            for x, y, u, v in particles
        ]

    FIRST = [(0.5, 0.2 + n / 400, cos(n) / 200, sin(n) / 400) for n in range(200)]

    @figure
    def gas(gravity: float = 9.8, now: Annotated[list, Simulation(fly, fps=60)] = FIRST):
        dots = marks.dots([one[:2] for one in now])
        return plot(dots, x_label="x", y_label="y", x_range=(0, 1), y_range=(0, 1), clip=True)
"""
GLIDE_RATE = """async figure => {
    figure.querySelector("[data-step='1']").click();
    await new Promise(done => figure.addEventListener("drawn", done, {once: true}));
    const times = [];
    do times.push(await new Promise(requestAnimationFrame));
    while (figure.output.hasAttribute("data-gliding"));
    // Only while the tokens travel.
    const moving = times.filter(one => one - times[0] < 520);
    return moving.length > 1 ? (1000 * (moving.length - 1)) / (moving.at(-1) - times[0]) : 0;
}"""
STEP_MS = """async (figure, from) => {
    const times = [];
    for (let step = from; step < from + 20; step++) {
        const start = performance.now();
        await new Promise(done => {
            figure.addEventListener("drawn", done, {once: true});
            // With a change in it, so that Python answers and not a recording.
            figure.set({now: `${step} [[0,"gravity","9"],[1,"gravity","9.8"]]`});
        });
        times.push(performance.now() - start);
    }
    return times.slice(1);
}"""


def merging(page):
    merges = Figure(page, "merges").live().set(text=prose(330)[:330], step=0)
    merges.output.scroll_into_view_if_needed()
    page.wait_for_timeout(1500)
    rates = [merges.element.evaluate(GLIDE_RATE) for _ in range(7)]
    detail = f"from 330 tokens to {len(merges.tokens())}"
    yield Row("A merge glides at", median(rates), "frames a second", at_least=50, detail=detail)


def simulating(page):
    gas = Figure(page, "gas").live()
    gas.button("Play").click()
    page.wait_for_timeout(2000)
    rate = gas.element.evaluate(FRAMES_A_SECOND)
    gas.press("Pause")
    yield Row("A simulation of 200 particles plays at", rate, "frames a second", at_least=30)
    times = {40: [], 4990: []}
    for first in [*times] * 4:
        times[first] += gas.element.evaluate(STEP_MS, first)
    early, late = map(median, times.values())
    detail = f"{late:.1f} ms against {early:.1f} ms"
    yield Row("Its 5,000th step", late / early, "× its 50th", 1.2, detail=detail)


def run():
    files = {"index.md": "```{live} gas\n```", "figures/gas.py": PARTICLES}
    with tempfile.TemporaryDirectory() as folder, course_in_browser() as (course, browser):
        built = build_site(write_site(Path(folder, "site"), files), Path(folder, "out"))
        with Host(built) as host, reader(browser) as page:
            page.goto(course.url)
            yield from merging(page)
            page.goto(host.url)
            yield from simulating(page)
