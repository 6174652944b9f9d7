import pytest
from playwright.sync_api import expect

from tests.browser.driver import Figure, python_held_back, reader
from tests.browser.host import Host


@pytest.fixture(scope="module")
def opened(browser, built_rig):
    with Host(built_rig) as host, reader(browser) as page:
        page.clock.install()
        page.goto(host.url)
        yield page, host


@pytest.fixture
def shout(opened):
    """Once Python has been stopped, only a text that is not recorded starts it again."""
    return Figure(opened[0], "shout").set(text="anew").set(text="hello")


def test_the_newest_input_wins_and_no_stale_result_is_painted(shout):
    painted = shout.element.evaluate(
        """async figure => {
            const output = figure.querySelector(".figure-output"), seen = [];
            const box = figure.querySelector("textarea");
            new MutationObserver(() => seen.push(output.textContent))
                .observe(output, {subtree: true, childList: true, characterData: true});
            for (const text of ["slow 1", "slow 2", "slow 3", "last"]) {
                box.value = text;
                box.dispatchEvent(new Event("input", {bubbles: true}));
            }
            while (!figure.matches("[state=live]")) await new Promise(requestAnimationFrame);
            return seen;
        }"""
    )
    assert painted == ["LAST"]


def test_typing_and_composition_are_not_disturbed(shout, opened):
    page, _ = opened
    shout.set(text="ab").control("text").press("ArrowLeft")
    session = page.context.new_cdp_session(page)
    for so_far in ("n", "に", "にほ"):
        end = len(so_far)
        session.send(
            "Input.imeSetComposition", {"text": so_far, "selectionStart": end, "selectionEnd": end}
        )
        expect(shout.live().output).to_have_text(f"A{so_far.upper()}B")
    session.send("Input.insertText", {"text": "日本"})
    page.keyboard.type("x")
    expect(shout.output).to_have_text("A日本XB")


def test_too_long_a_text_is_refused_and_kept(shout):
    expect(shout.set(text="x" * 51).output).to_have_text(
        "“Text” has 51 characters, and the limit is 50."
    )
    expect(shout.control("text")).to_have_value("x" * 51)


def test_data_is_fetched_on_first_use_past_an_except_clause(opened):
    page, host = opened
    reads = Figure(page, "reads").live()
    assert host.fetched("a-txt") == []
    host.tamper = lambda path, reply: vars(reply).update(status=500)
    reads.control("name").select_option("a")
    expect(reads.reaches("failed").failure).to_contain_text("a.txt could not be loaded")
    host.tamper = lambda path, reply: None
    expect(reads.press("Retry").output).to_have_text("from a file")


@pytest.mark.parametrize(
    ("text", "message"),
    [("raise", "ZeroDivisionError"), ("hoard", "out of memory"), ("crash", "stopped unexpectedly")],
)
def test_a_failure_is_told_and_the_next_input_is_answered(shout, text, message):
    shout.control("text").fill(text)
    expect(shout.reaches("failed").failure).to_contain_text(message)
    expect(shout.button("Retry")).to_be_visible()
    expect(shout.set(text="better").output).to_have_text("BETTER")


def test_long_work_shows_progress_and_can_be_stopped(shout):
    shout.control("text").fill("with progress")
    expect(shout.element.locator("progress[value]")).to_be_visible()
    shout.button("Stop").click()
    expect(shout.reaches("failed").failure).to_have_text("Stopped.")
    expect(shout.control("text")).to_have_value("with progress")


def test_an_endless_figure_does_not_hold_up_the_page_for_good(shout, opened):
    page, _ = opened
    reads = Figure(page, "reads").set(name="a")
    shout.control("text").fill("for ever")
    expect(shout.button("Stop")).to_be_visible()
    reads.control("name").select_option("none")
    page.clock.fast_forward(21_000)
    expect(shout.reaches("failed").failure).to_contain_text("took too long")
    expect(reads.live().output).to_have_text("nothing")


def test_a_newer_input_ends_work_that_nobody_wants(shout):
    shout.control("text").fill("with progress")  # Silent work would be ended for its silence.
    expect(shout.button("Stop")).to_be_visible()
    expect(shout.set(text="instead").output).to_have_text("INSTEAD")


def test_a_killed_worker_comes_back_with_the_inputs_intact(shout, opened):
    page, _ = opened
    reads = Figure(page, "reads").set(name="a")
    with page.workers[-1].expect_event("close") as closing:
        page.workers[-1].evaluate("setTimeout(() => self.close(), 50)")
    assert closing.value
    expect(shout.set(text="back").output).to_have_text("BACK")
    expect(reads.control("name")).to_have_value("a")
    expect(reads.set(name="none").set(name="a").output).to_have_text("from a file")


def test_an_error_in_an_idle_worker_offers_retry(shout, opened):
    page, _ = opened
    page.workers[-1].evaluate("setTimeout(() => { throw new Error('gone') })")
    expect(shout.reaches("failed").failure).to_contain_text("stopped unexpectedly")
    expect(shout.press("Retry").output).to_have_text("HELLO")


def test_rehearsals_end_and_paint_nothing(page, rig):
    page.add_init_script(
        """window.calls = window.paints = 0;
        performance.now = () => 0;  // Only a quick figure is rehearsed, however busy the machine.
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message, ...rest) {
            window.calls += "request" in message;
            post.call(this, message, ...rest);
        }"""
    )
    shout = Figure(page, "shout")
    with python_held_back(page):
        page.goto(rig.url + "next.html")
        shout.element.evaluate("figure => figure.onDrawn(() => paints++)")
        shout.control("text").fill("first")
    page.wait_for_function("() => calls > 12")
    expect(shout.set(text="second").output).to_have_text("SECOND")
    assert page.evaluate("[calls, paints]") == [1 + 12 + 1, 2]
