"""From opening the home page, with nothing cached, to the first result; and then on."""

import shutil
from statistics import median

from tests.benchmarks.course import course_in_browser
from tests.benchmarks.measure import Row
from tests.browser.driver import Figure, reader
from tests.browser.host import Host, Reply
from tests.sites import ROOT

ROUNDS = 7
OURS = """new MutationObserver(() => {
    if (document.querySelector("live-figure[state=live]")) window.took ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["state"]})"""
STOCK = b"""<script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1 + 1");
window.took = performance.now();
</script>"""
TURN = """async () => {
    const old = document.querySelector("[data-page]");
    const until = isSo => new Promise(done => {
        const look = () => isSo() ? done(performance.now() - pressed) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    });
    const pressed = performance.now();
    document.querySelector("a[rel=next]").click();
    await until(() => !old.isConnected);
    const figure = document.querySelector("live-figure");
    if (!figure) return;
    const isLive = () => figure.getAttribute("state") === "live";
    const live = await until(isLive);
    await new Promise(done => figure.ask({}, { do: "draw" }, done));
    return [live, await until(isLive)];
}"""


def stock_page(path, reply):
    if path == "index.html":
        vars(reply).update(vars(Reply(STOCK, {"Content-Type": "text/html"})))


def milliseconds(browser, url):
    with reader(browser) as page:
        page.add_init_script(OURS)
        page.wait_for_timeout(1000)  # For the last page to be gone.
        page.goto(url, wait_until="commit")
        return page.wait_for_function("() => window.took", polling=100).json_value()


def turning(browser, host):
    """For each lesson: the times to a live first figure, and to a drawing asked for at once."""
    with reader(browser) as page:
        page.goto(host.url)
        Figure(page, "merges").live()
        # From there on, a figure waits for a touch before it fetches the model.
        while page.locator("a[rel=next]:not([href*='next-token'])").count():
            page.wait_for_timeout(1000)
            if times := page.evaluate(TURN):
                yield times


def stock_milliseconds(browser):
    with Host(ROOT / "theme/node_modules/pyodide", csp=None) as stock:
        stock.tamper = stock_page
        return median(milliseconds(browser, stock.url) for _ in range(3))


def run():
    with (
        course_in_browser() as (host, browser),
        Host(ROOT / "theme/node_modules/pyodide", csp=None) as stock,
    ):
        stock.tamper = stock_page

        def starts(browser):
            urls = host.url, stock.url
            times = [[milliseconds(browser, url) for url in urls] for _ in range(ROUNDS)]
            return map(median, zip(*times, strict=True))

        def against_stock(what, ours, reach, more=""):
            detail = f"{ours:.0f} ms against {theirs:.0f} ms{more}"
            return Row(what, ours / theirs, "× stock", reach, detail=detail)

        if path := shutil.which("chromium"):
            with browser.browser_type.launch(executable_path=path) as whole:
                course, theirs = starts(whole)
            yield against_stock("Home page, cold, in the whole Chromium", course, 0.45)
        course, theirs = starts(browser)
        yield against_stock("Home page, cold, to a live result", course, 0.45)
        live, drawn = zip(*turning(browser, host), strict=True)
        yield against_stock("From Next to a live first figure, part one's slowest", max(live), 0.1)
        yield against_stock(
            "From Next to that figure's first drawing by Python, the median lesson",
            median(drawn),
            None,
            f"; the slowest takes {max(drawn):.0f} ms",
        )

        with reader(browser) as page:
            host.sent.clear()
            page.goto(host.url)
            Figure(page, "merges").live()
            yield Row(
                "Fetched by a cold home page, uncompressed",
                sum(n for _, n in host.sent) / 1e6,
                "MB",
                5.5,
            )
