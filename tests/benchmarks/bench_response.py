"""From an input to the frame that shows its result, and what many inputs leave behind."""

from statistics import quantiles

from tests.benchmarks.course import built_course, course_in_browser
from tests.benchmarks.measure import Row
from tests.bpe.texts import prose
from tests.browser.driver import Figure, reader

FRAME_MS = 1000 / 60
WITH_A_MODEL = {"sampling", "healing", "obey", "grow_a_glitch"}
WATCH = """figure => {
    window.longest = 0;
    new PerformanceObserver(list => list.getEntries().forEach(task => {
        window.longest = Math.max(window.longest, task.duration);
    })).observe({type: "longtask"});
    let pressed;
    addEventListener("keydown", event => {
        pressed = event.timeStamp;
        window.painted = new Promise((done, fail) => {
            setTimeout(fail, 60000, new Error(`${figure.id} never answered ${event.key}.`));
            // A task queued from a frame's callback runs once that frame is painted.
            const tell = () => setTimeout(() => done(performance.now() - pressed));
            figure.addEventListener("drawn", () => requestAnimationFrame(tell), {once: true});
        });
    }, {capture: true});
}"""
EDIT = """async (figure, [from, to]) => {
    const box = figure.querySelector("[name=text]");
    for (let edit = from; edit < to; edit++) {
        const answered = new Promise(done => new MutationObserver((_, watcher) => {
            if (figure.getAttribute("state") === "live") done(watcher.disconnect());
        }).observe(figure, {attributeFilter: ["state"]}));
        box.value = `edit ${edit} of ${edit * 7919} edits, ${edit.toString(36).repeat(3)}`;
        box.dispatchEvent(new Event("input", {bubbles: true}));
        await answered;
    }
}"""
TOUR = """async () => {
    const until = async isSo => {
        do await new Promise(done => setTimeout(done, 60)); while (!isSo());
    };
    const follow = async link => {
        const old = document.querySelector("[data-page]");
        link.click();
        await until(() => !old.isConnected);
    };
    for (let next; next = document.querySelector("a[rel=next]"); ) {
        await follow(next);
        for (const part of document.querySelectorAll("live-figure, code-exercise")) {
            part.scrollIntoView({behavior: "instant"});
            part.click();
            part.redraw?.();
            await until(() => part.matches("code-exercise, [state=live]"));
        }
    }
    await follow(document.querySelector(".site-menu a"));
    await until(() => document.querySelector("live-figure[state=live]"));
}"""
WATCH_GROWTH = """() => {
    const grow = WebAssembly.Memory.prototype.grow;
    self.grown = 0;
    WebAssembly.Memory.prototype.grow = function (pages) {
        self.grown += pages * 65536;
        return grow.call(this, pages);
    };
}"""


def frames(page, figure, control, keys):
    """The 95th percentile in frames, and the longest task in milliseconds if it was over 50."""
    figure.output.scroll_into_view_if_needed()
    figure.live().control(control).focus()
    page.wait_for_function("() => !document.querySelector('live-figure[state=busy]')")
    page.wait_for_timeout(1000)
    figure.element.evaluate(WATCH)
    times = []
    for key in keys:
        page.keyboard.press(key)
        times.append(page.evaluate("window.painted"))
        page.wait_for_timeout(40)
    return quantiles(times, n=20, method="inclusive")[-1] / FRAME_MS, page.evaluate(
        "window.longest"
    )


def typing(host, browser):
    for name, address in (("tokenize", "playground.html"), ("merges", "index.html")):
        with reader(browser) as page:
            page.goto(host.url + address)
            figure = Figure(page, name).live().set(text=prose(2000))
            keys = "the quick brown fox jumps over the lazy dog and runs far away " * 2
            slow, longest = frames(page, figure, "text", keys)
            yield Row(f"Key press on 2 KB in `{name}`, 95th percentile", slow, "frames", 3)
            yield Row(f"Longest task then, if over 50 ms, in `{name}`", longest, "ms", 50)


def stepping(host, browser):
    results = {}
    for file in sorted(built_course().glob("embed/*.html")):
        if 'class="control stepper"' not in file.read_text():
            continue
        with reader(browser) as page:
            page.goto(f"{host.url}embed/{file.name}")
            figure = Figure(page, file.stem)
            stepper = figure.element.locator(".stepper input").first
            stepper.press("Home")
            figure.woken()
            steps = min(int(stepper.get_attribute("max")) - int(stepper.get_attribute("min")), 20)
            keys = (["ArrowRight"] * steps + ["ArrowLeft"] * steps) * 20
            results[file.stem] = frames(page, figure, stepper.get_attribute("name"), keys[:40])
    for what, names, reach in (
        ("One step", results.keys() - WITH_A_MODEL, 3),
        ("One step with a model", results.keys() & WITH_A_MODEL, None),
    ):
        slowest = max(names, key=lambda name: results[name][0])
        detail = f"the slowest of {len(names)} steppers, `{slowest}`"
        yield Row(f"{what}, 95th percentile", results[slowest][0], "frames", reach, detail=detail)
    yield Row("Longest task then, if over 50 ms", max(one[1] for one in results.values()), "ms", 50)


def held(page):
    page.wait_for_timeout(1500)  # A figure's last paint holds its page with a timer for a second.
    session = page.context.new_cdp_session(page)
    for _ in range(3):  # Nodes go only once their wrappers have.
        session.send("HeapProfiler.collectGarbage")
    heap = session.send("Runtime.getHeapUsage")["usedSize"]
    return heap, session.send("Memory.getDOMCounters")["nodes"]


def growth(page, before):
    return (now / earlier for now, earlier in zip(held(page), before, strict=True))


def touring(host, browser):
    with reader(browser) as page:
        page.goto(host.url)
        page.evaluate(TOUR)
        once = held(page)
        for _ in range(4):
            page.evaluate(TOUR)
        heap, nodes = growth(page, once)
        yield Row("Page's heap after all lessons five times", heap, "× that after once", 1.2)
        yield Row("Its DOM nodes then", nodes, "× those after once", 1.2)


def editing(host, browser):
    with reader(browser) as page:
        page.goto(host.url)
        merges = Figure(page, "merges").live()
        merges.element.evaluate(EDIT, [1000, 2000])
        page.workers[0].evaluate(WATCH_GROWTH)
        before = held(page)
        merges.element.evaluate(EDIT, [2000, 7000])
        heap, nodes = growth(page, before)
        grown = page.workers[0].evaluate("self.grown") / 1e6
        detail = f"DOM nodes {nodes:.2f} ×; Python's memory grew by {grown:.1f} MB"
        yield Row(
            "Page's heap after 5,000 more edits", heap, "× that after 1,000", 1.2, detail=detail
        )


def run():
    with course_in_browser() as (host, browser):
        for measure in (typing, stepping, editing, touring):
            yield from measure(host, browser)
