import gzip
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Figure


def held(host, part):
    """Keeps a file back until the returned event is set."""
    release = threading.Event()
    host.tamper = lambda path, reply: part in path and release.wait(60)
    return release


def test_progress_shows_beside_the_drawn_figure_and_early_typing_is_answered(page, rig):
    release = held(rig, "wasm")
    page.goto(rig.url)
    shout = Figure(page, "shout").reaches("starting")
    status = shout.element.locator(".figure-head")
    expect(status).to_contain_text("Loading Python")
    page.wait_for_function("() => document.querySelector('progress').value > 0.2")
    assert status.locator("progress").evaluate("bar => bar.value") < 0.5
    shout.control("text").fill("early")
    expect(shout.output).to_have_text("HELLO")
    release.set()
    assert shout.live().output.inner_text() == "EARLY"
    assert len(page.workers) == 1


def test_typing_before_the_script_has_arrived_is_answered(page, rig):
    release = threading.Event()
    rig.tamper = lambda path, reply: "site." in path and path.endswith(".js") and release.wait(60)
    page.goto(rig.url, wait_until="commit")
    shout = Figure(page, "shout")
    shout.control("text").fill("earlier")
    shout.reaches("drawn")
    release.set()
    assert shout.live().output.inner_text() == "EARLIER"


def test_python_is_fetched_only_for_a_figure_and_only_once(page, rig):
    page.goto(rig.url + "plain.html", wait_until="networkidle")
    assert (rig.fetched(".bin"), page.workers) == ([], [])
    page.goto(rig.url)
    Figure(page, "shout").live()
    first = rig.fetched(".bin")
    assert sorted(path.split(".")[0] for path in first) == [
        f"assets/{name}" for name in ("code", "stdlib", "wasm", "worker")
    ]
    page.get_by_role("link", name="on", exact=True).click()
    Figure(page, "shout").live().set(text="again")
    assert rig.fetched(".bin") == first


def gzip_again(reply, announce):
    reply.body = gzip.compress(reply.body, 1)
    if announce:
        reply.headers["Content-Encoding"] = "gzip"


def test_a_careless_host_does_no_harm(page, rig):
    """Each file meets another kind of carelessness."""

    def tamper(path, reply):
        if path.endswith(".bin"):
            reply.headers["Content-Type"] = "text/plain; charset=utf-8"
        if "wasm" in path:
            gzip_again(reply, announce=False)
        elif "stdlib" in path:
            gzip_again(reply, announce=True)
        elif "worker" in path:
            reply.headers["Content-Encoding"] = "gzip"  # It takes our gzip for its own.
        elif path.endswith(".js"):
            reply.headers["Content-Type"] = "text/plain"

    rig.tamper = tamper
    page.goto(rig.url)
    assert Figure(page, "shout").live().set(text="fine").output.inner_text() == "FINE"


FAULTS = {
    "missing": lambda reply: vars(reply).update(status=404),
    "an error page": lambda reply: vars(reply).update(body=b"<!doctype html><h1>Sign in</h1>"),
    "empty": lambda reply: vars(reply).update(body=b""),
    "cut": lambda reply: vars(reply).update(body=reply.body[: len(reply.body) // 2]),
    "dropped": lambda reply: reply.headers.update({"Content-Length": len(reply.body) + 1}),
}


@pytest.mark.parametrize(
    ("fault", "part"), list(zip(FAULTS, ["worker", "code", "stdlib", "wasm", "wasm"], strict=True))
)
def test_a_broken_file_gives_a_message_and_retry_mends_it(page, rig, fault, part):
    rig.tamper = lambda path, reply: f"/{part}." in path and FAULTS[fault](reply)
    page.goto(rig.url)
    shout = Figure(page, "shout")
    shout.control("text").fill("kept")
    expect(shout.reaches("failed").failure).to_contain_text("Python")
    rig.tamper = lambda path, reply: None
    assert shout.press("Retry").output.inner_text() == "KEPT"
    expect(shout.failure).to_be_empty()
    Figure(page, "reads").live()


def test_a_download_that_goes_silent_ends_in_a_message(page, rig):
    release = held(rig, "wasm")
    page.clock.install()
    page.goto(rig.url)
    shout = Figure(page, "shout").reaches("starting")
    page.clock.fast_forward(31_000)
    expect(shout.reaches("failed").failure).to_contain_text("could not be loaded")
    release.set()


@pytest.mark.parametrize(
    ("missing", "message"),
    [("WebAssembly", "WebAssembly is missing"), ("Worker", "could not start")],
)
def test_a_browser_that_cannot_run_python_says_so(page, rig, missing, message):
    page.add_init_script(f"delete window.{missing}")
    page.goto(rig.url)
    shout = Figure(page, "shout").reaches("failed")
    expect(shout.failure).to_contain_text(message)
    expect(shout.button("Retry")).to_be_visible()
    expect(shout.output).to_have_text("HELLO")


def test_a_folder_opened_from_disk_reads_and_says_what_to_do(page, built_rig):
    page.goto((built_rig / "index.html").as_uri())
    shout = Figure(page, "shout").reaches("failed")
    expect(shout.failure).to_contain_text("tokenlore serve")
    expect(shout.output).to_have_text("HELLO")
    expect(shout.element).to_have_css("display", "block")
