"""The site is published again while a page of it is open, or cached."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Figure
from tests.browser.host import Host
from tests.site_builder.samples import fenced
from tests.sites import build_site, write_site

FIGURES = """
    from pathlib import Path
    from words import VERSION
    from site_builder.live import figure

    @figure(data=["data/a.txt"], record=0)
    def reads(text: str = "hi", read: bool = False):
        return f"{text} {VERSION} {Path('data/a.txt').read_text() if read else 'unread'}"
"""


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    def build(version):
        files = {
            "index.md": f"Aardvark {version}.\n\n" + fenced("{live} reads"),
            "figures/reads.py": FIGURES,
            "words.py": f"VERSION = {version!r}",
            "data/a.txt": f"{version} data",
            "site.toml": 'packages = ["words"]',
        }
        folder = tmp_path_factory.mktemp(version)
        return build_site(write_site(folder / "site", files), folder / "out")

    return {version: build(version) for version in ("old", "new")}


@pytest.fixture
def host(builds):
    with Host(builds["old"]) as host:
        host.tamper = lambda path, reply: reply.headers.update({"Cache-Control": "max-age=600"})
        yield host


def test_an_open_page_moves_to_the_new_build_for_its_data(page, host, builds):
    page.goto(host.url)
    reads = Figure(page, "reads").set(text="mine")
    host.folder = builds["new"]
    reads.control("read").check()
    expect(reads.output).to_have_text("mine new new data")


def test_an_open_page_moves_for_its_search_and_keeps_the_query(page, host, builds):
    page.goto(host.url)
    reads = Figure(page, "reads").set(text="mine")
    host.folder = builds["new"]
    held = []
    page.route("**/passages.*", lambda route: held.append(route), times=1)
    with page.expect_request("**/passages.*"):
        page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("aardvark")
    held[0].continue_()
    expect(page.locator(".search-results a")).to_contain_text("Aardvark new")
    expect(reads.output).to_have_text("mine new unread")


def test_a_cached_embed_moves_for_its_code(page, host, builds, tmp_path):
    frame = f'<iframe src="{host.url}embed/reads.html#reads.read=true" height="500"></iframe>'
    with Host(write_site(tmp_path, {"index.html": frame}), csp=None) as blog:
        page.goto(blog.url)
        host.folder = builds["new"]
        page.goto("about:blank")
        page.goto(blog.url)
        assert len(host.fetched("reads.html")) == 1
        reads = Figure(page.frame_locator("iframe"), "reads")
        reads.control("text").fill("mine")
        expect(reads.output).to_have_text("mine new new data")


def test_a_file_that_is_simply_gone_is_named_without_reloading(page, host):
    page.goto(host.url)
    reads = Figure(page, "reads").live()
    page.evaluate("window.marked = true")
    host.tamper = lambda path, reply: path.endswith(".bin") and setattr(reply, "status", 404)
    reads.control("read").check()
    expect(reads.failure).to_contain_text("the site answered 404")
    host.tamper = lambda path, reply: None
    expect(reads.press("Retry").output).to_have_text("hi old old data")
    assert page.evaluate("window.marked")


def test_a_cached_error_page_does_not_break_search_for_good(page, host):
    def error_page(path, reply):
        if "search." in path:
            reply.body = b"<h1>Down for maintenance</h1>"
            reply.headers |= {"Content-Type": "text/html", "Cache-Control": "max-age=600"}

    host.tamper = error_page
    page.goto(host.url)
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("could not be loaded")
    host.tamper = lambda path, reply: None
    page.get_by_role("searchbox").fill("aardvark")
    expect(page.locator(".search-results a")).to_contain_text("Aardvark old")
