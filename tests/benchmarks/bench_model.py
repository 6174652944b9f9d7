"""The model in the page: how soon it answers, how fast it writes, and the memory that it takes."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.bench_build import call, released_python
from tests.benchmarks.bench_response import frames
from tests.benchmarks.bench_start import ROUNDS, stock_milliseconds
from tests.benchmarks.course import course_in_browser
from tests.benchmarks.measure import Row
from tests.browser.driver import Figure, reader

# 30 tokens.
PROMPT = (
    "Some years ago, never mind how long precisely, having little or no money in my purse, "
    "and nothing particular to interest me on shore, I"
)
WRITTEN = 40
FIND_MEMORY = """() => {
    const grow = WebAssembly.Memory.prototype.grow;
    WebAssembly.Memory.prototype.grow = function (pages) {
        self.memory = this;
        return grow.call(this, pages);
    };
}"""

TRAINERS = ("grow_a_glitch", "scoreboard", "across_spaces", "byte_patches")
TIME_CALLS = """window.longestCall = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
    const asked = performance.now();
    const hear = ({data}) => {
        if (!data.reply) return;
        this.removeEventListener("message", hear);
        longestCall = Math.max(longestCall, performance.now() - asked);
    };
    if (message.request) this.addEventListener("message", hear);
    post.call(this, message, ...rest);
}"""
FIRST_PAINT = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


def training(host, browser):
    """Each trains in its first drawing, in a Python that has just started."""
    times = {}
    for name in TRAINERS:
        with reader(browser) as page:
            page.add_init_script(TIME_CALLS)
            page.goto(f"{host.url}embed/{name}.html")
            figure = Figure(page, name)
            figure.element.hover()
            page.wait_for_function("() => customElements.get('live-figure')")
            figure.woken().element.evaluate("figure => figure.redraw()")
            for stepper in figure.live().element.locator(".stepper input").all():
                stepper.press("End")
            figure.live()
            times[name] = page.evaluate("longestCall")
    slowest, stock = max(times, key=times.get), stock_milliseconds(browser)
    detail = f"`{slowest}`, {times[slowest]:.0f} ms against {stock:.0f} ms"
    yield Row(
        "Training in the page, the slowest", times[slowest] / stock, "× stock", 3, None, detail
    )


def first_paint(browser, file):
    with reader(browser) as page:
        page.goto(file.as_uri(), wait_until="commit")
        return page.wait_for_function(FIRST_PAINT, polling=100).json_value()


def opening_the_file(host, browser):
    with TemporaryDirectory() as scratch:
        files = host.folder / "tokenlore-course.html", Path(scratch, "released.html")
        call(released_python(), "-P", "-m", "site_builder", "export", "-o", files[1], cwd=scratch)
        times = [[first_paint(browser, file) for file in files] for _ in range(ROUNDS)]
    ours, released = map(median, zip(*times, strict=True))
    detail = f"{ours:.0f} ms against {released:.0f} ms"
    yield Row(
        "The course as one file, to its first text",
        ours / released,
        "× the release",
        1,
        None,
        detail,
    )


def predicting(host, browser):
    with reader(browser) as page:
        page.goto(host.url)
        Figure(page, "merges").live()
        page.workers[0].evaluate(FIND_MEMORY)
        page.locator('.site-menu a[href*="next-token"]').dispatch_event("click")
        figure = Figure(page, "next_token").set(text=PROMPT)
        figure.control("text").press("Control+End")
        slow, _ = frames(page, figure, "text", " thought I would sail about a little and see")
        yield Row("Key press after 30 tokens in `next_token`, 95th percentile", slow, "frames", 6)

        sampling = Figure(page, "sampling").woken().set(temperature=0.5, step=WRITTEN)
        started = perf_counter()
        sampling.set(seed=2)
        seconds = perf_counter() - started
        written = sampling.output.locator(".tokens .chip:not(.plain)").count()
        yield Row("Writing", written / seconds, "tokens a second", at_least=20)

        Figure(page, "other_cuts").woken().set(text=PROMPT[:80], cut="gpt2")
        megabytes = page.workers[0].evaluate("self.memory.buffer.byteLength") / 1e6
        yield Row("Python's memory with the model loaded", megabytes, "MB", 500)


def run():
    with course_in_browser() as (host, browser):
        for measure in (predicting, training, opening_the_file):
            yield from measure(host, browser)
