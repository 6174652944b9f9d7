"""A blog on one origin, the site on another."""

from math import ceil

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, Figure, reader, until
from tests.browser.host import Host

HOSTILE_STYLES = "<style>live-figure, .chip { display: none !important } p { color: red }</style>"


@pytest.fixture
def blog(tmp_path, course):
    """Publishes a post, under a policy that allows the course's origin alone."""
    ours = f"frame-src {course.origin}; script-src {course.origin}"
    policy = f"default-src 'none'; style-src 'unsafe-inline'; {ours}"
    with Host(tmp_path, csp=policy) as host:

        def publish(body):
            (tmp_path / "index.html").write_text(f"<!doctype html>{HOSTILE_STYLES}<body>{body}")
            return host.url.replace("127.0.0.1", "localhost")

        yield publish


def iframe(course, fragment="", more=""):
    address = f"{course.url}embed/merges.html{fragment}"
    return f'<iframe src="{address}" width="700" height="300" style="border:0" {more}></iframe>'


def script(course):
    return f'<script src="{course.url}embed.js" async></script>'


def in_frame(page, index=0):
    return Figure(page.frame_locator("iframe").nth(index), "merges")


def test_the_snippet_carries_the_inputs_into_a_blog_that_strips_scripts(
    page, browser, course, blog
):
    text = 'a&b="<i>#%+ a&b'
    page.goto(course.url)
    merges = Figure(page, "merges").set(text=text, step=2)
    tokens = merges.tokens()
    merges.button("Embed").click()
    assert in_frame(page).live().tokens() == tokens
    snippet = page.locator(".embed-dialog textarea").input_value()
    expect(page.get_by_role("dialog")).to_contain_text("127.0.0.1, which only this machine")
    with reader(browser) as visitor:
        visitor.goto(blog(snippet[: snippet.index("<script")]))
        frame = visitor.locator("iframe")
        expect(frame).to_have_attribute("loading", "lazy")
        expect(frame).to_have_attribute("title", "Byte pair encoding, step by step")
        embedded = in_frame(visitor)
        expect(embedded.control("text")).to_have_value(text)
        expect(embedded.output).to_be_hidden()
        expect(embedded.element.locator(".figure-placeholder")).to_contain_text(text)
        embedded.button("Show this example").click()
        assert embedded.live().tokens() == tokens
        assert embedded.set(text="other").press("Reset").tokens() == tokens
        assert embedded.element.bounding_box()["height"] <= frame.bounding_box()["height"]
        link = embedded.element.get_by_role("link")
        assert link.evaluate("link => link.href") == f"{course.url}index.html#figure-merges"


def test_it_is_polite_and_loses_no_first_input(page, course, blog):
    sandboxed = iframe(course, more='sandbox="allow-scripts allow-same-origin"')
    post = f'<input autofocus><div style="height:1500px"></div>{sandboxed}{script(course)}'
    page.goto(blog(post), wait_until="networkidle")
    merges = in_frame(page).reaches("drawn")
    assert sum(size for _, size in course.sent) <= 100_000
    assert len((course.folder / "embed.js").read_bytes()) <= 3000
    assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "INPUT"]
    expect(merges.output.locator(".chip").first).to_be_visible()
    expect(page.locator("body")).to_have_css("margin-top", "8px")

    merges.control("text").fill("abab")
    scrolled = page.evaluate("scrollY")
    assert merges.live().tokens() == ["ab", "ab"]
    assert page.evaluate("scrollY") == scrolled


def test_the_script_fits_the_height_both_ways_and_passes_on_the_colours(page, course, blog):
    page.goto(blog(iframe(course) + script(course)))
    merges, frame = in_frame(page), page.locator("iframe")

    def fitted():
        height = merges.element.bounding_box()["height"]
        page.wait_for_function(
            "height => Math.abs(document.querySelector('iframe').offsetHeight - height) <= 1",
            arg=height,
        )
        return height

    first = fitted()
    merges.set(text="abc\n" * 30)
    taller = fitted()
    merges.set(text="")
    assert fitted() < taller > first

    expect(merges.element).to_have_css("color-scheme", "light")
    page.evaluate("document.body.style.cssText = 'background: #111; color: oklch(0.9 0 0)'")
    expect(merges.element).to_have_css("color-scheme", "dark")

    before = frame.bounding_box()["height"]
    page.evaluate(
        """() => new Promise(done => {
            addEventListener("message", ({data}) => data.height === 9999 && done());
            postMessage({type: "tokenlore:height", height: 9999}, "*");
        })"""
    )
    assert frame.bounding_box()["height"] == before


def test_five_widgets_download_the_runtime_once(page, course, blog):
    page.goto(blog(iframe(course) * 5))
    for index in range(5):
        in_frame(page, index).control("text").focus()
    for index in range(5):
        in_frame(page, index).live()
    fetched = sorted(path.split(".")[0] for path in course.fetched(".bin"))
    assert fetched == [
        f"assets/{name}" for name in ("bpe", "code", "figures", "stdlib", "wasm", "worker")
    ]


def test_one_long_out_of_view_gives_its_worker_back(page, course, blog):
    page.clock.install()
    page.goto(blog(f'{iframe(course)}<div style="height:5000px"></div>'))
    merges = in_frame(page).set(text="abab")
    page.clock.fast_forward(31_000)
    assert len(page.workers) == 1
    page.evaluate("scrollTo(0, 4000)")
    until(page, lambda: page.clock.fast_forward(31_000) or not page.workers)
    assert merges.reaches("drawn").tokens() == ["ab", "ab"]
    assert merges.set(text="xyxy").tokens() == ["xy", "xy"]


def test_a_snippets_inputs_are_checked_like_any_others(page, course, blog):
    page.goto(blog(iframe(course, "#merges.step=-5")))
    merges = in_frame(page)
    merges.button("Show this example").click()
    expect(merges.live().notice).to_contain_text("damaged")
    expect(merges.control("step")).to_have_value("3")


def test_the_script_finds_a_frame_in_a_shadow_root(page, course, blog):
    shadow = f'<div><template shadowrootmode="open">{iframe(course)}</template></div>'
    page.goto(blog(shadow + script(course)))
    height = in_frame(page).element.bounding_box()["height"]
    assert height > 400
    expect(page.locator("iframe")).to_have_css("height", f"{ceil(height)}px")


def test_a_sandbox_of_no_origin_is_named_as_the_cause(page, course, blog):
    page.goto(blog(iframe(course, more='sandbox="allow-scripts"')))
    merges = in_frame(page)
    merges.control("text").fill("abab")
    expect(merges.failure).to_contain_text("allow-same-origin")


def test_presses_before_its_script_has_come_all_count(page, course, blog):
    page.goto(blog(iframe(course)))
    merges, held = in_frame(page), []
    page.route("**/framed.*.js", lambda route: held.append(route))
    for _ in range(2):
        merges.button("Step forward").click()
    held[0].abort()
    expect(merges.failure).to_contain_text("could not be loaded")
    page.unroute("**/framed.*.js")
    merges.output.hover()
    expect(merges.control("step")).to_have_value("5")
    expect(merges.element.locator(".figure-summary")).to_contain_text("Merges: 5.")


def test_a_tap_on_the_invitation_starts_it_however_slow_the_network(browser, course, blog):
    with reader(browser, **PHONE) as page:
        held = []
        page.route("**/framed.*.js", lambda route: held.append(route))
        page.goto(blog(iframe(course).replace("700", "340")))
        merges = in_frame(page)
        merges.element.get_by_text("Touch to start").tap()
        until(page, lambda: held)
        held[0].continue_()
        merges.live()
