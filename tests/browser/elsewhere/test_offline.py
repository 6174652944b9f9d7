"""The single file, opened from disk with the browser offline."""

import json
import re
from collections import Counter
from html.parser import HTMLParser

import pytest
from playwright.sync_api import expect

from site_builder.build import Builder
from site_builder.mistakes import BuildError
from site_builder.reading.files import find_lessons
from site_builder.reading.names import page_name
from site_builder.writers.single_file import single_file
from tests.browser.authoring.reading import CLIPBOARD, copied_by
from tests.browser.driver import Figure, reader
from tests.site_builder.samples import DOUBLING, exercise, fenced
from tests.sites import ROOT, tokenlore, write_site

SITE = {
    "index.md": "# Home\n## Same\n`</script><!--` $x^2$ ![dot](dot.svg)[^a] "
    + "[there](two.md#same)\n\n[^a]: Note.\n\n"
    + fenced("{live} echo", "</script><!-- <script>"),
    "01-two.md": "# Two\n"
    + "Filler.\n\n" * 40
    + "## Same\nAardvark[^a] [home](index.md)\n\n[^a]: Other.\n\n"
    + fenced("{live} echo")
    + fenced("{live} table")
    + fenced("{quiz} Q", "- [x] yes\n  > Quite.\n- no")
    + exercise(solution="from statistics import mean\nx = mean([0, 2])"),
    "02-plain.md": "Only words, and [a link](index.md).",
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
    "data/rows.csv": "a,b",
    "figures/growth.py": DOUBLING,
    "figures/table.py": """
        from site_builder.live import *

        def rows():
            return open("data/rows.csv").read()

        @figure(data=["data/rows.csv"])
        def table():
            return View("rows", downloads=[Download("rows.csv", rows)])
    """,
}


class Contents(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.ids, self.files = Counter(), set()
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.ids.update(value for name, value in attributes if name == "id")
        self.files.update(value for name, value in attributes if name == "data-file")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Builder(write_site(tmp_path_factory.mktemp("site"), SITE)).build()


@pytest.fixture
def offline(browser, tmp_path):
    """Opens a file's bytes. Any request but for the file itself fails the test."""
    with reader(browser, offline=True) as page:
        requests, path = [], tmp_path / "an export.html"
        page.context.on("request", lambda one: requests.append(one.url))

        def open_file(content, fragment=""):
            path.write_bytes(content)
            page.goto(path.as_uri() + fragment)
            return page

        yield open_file
        assert {
            url.partition("#")[0] for url in requests if not url.startswith(("blob:", "data:"))
        } == {path.as_uri()}


def test_it_does_all_that_the_hosted_site_does(offline, site):
    page = offline(single_file(site))
    expect(page.locator("h1:visible")).to_have_text("Home")
    expect(page.locator("code").first).to_have_text("</script><!--")
    expect(page.locator("msup")).to_be_visible()
    assert page.get_by_alt_text("dot").evaluate("image => image.naturalWidth") == 7
    expect(Figure(page, "echo").live().output).to_contain_text("</script><!-- <script>")
    Figure(page, "echo").set(text="first page")

    page.get_by_role("link", name="there").click()
    expect(page.locator("h2:visible")).to_be_in_viewport()
    expect(page).to_have_title("Two · Home")
    expect(Figure(page, "echo").live().output).to_have_text("('hi', '', False)")
    with page.expect_download() as download:
        Figure(page, "table").button("Download rows.csv").click()
    assert download.value.path().read_text() == "a,b"
    page.get_by_label("yes").check()
    page.get_by_text("Reveal").click()
    expect(page.locator(".feedback:visible")).to_contain_text("Quite.")
    page.locator("code-exercise").scroll_into_view_if_needed()
    page.locator(".cm-content").fill("from statistics import mean; x = mean([0, 2])")
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".exercise-verdict")).to_have_text("All checks pass.")

    page.go_back()
    expect(Figure(page, "echo").output).to_contain_text("first page")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("aardv")
    page.locator(".search-results a").click()
    expect(page.locator("h1:visible")).to_have_text("Two")
    expect(page.locator(".cut-off")).to_be_hidden()


def test_back_and_forward_keep_the_place(offline, site):
    page = offline(single_file(site))
    page.get_by_role("link", name="there").click()
    expect(page).to_have_title("Two · Home")
    page.evaluate("scrollTo({top: 500, behavior: 'instant'})")
    page.go_back()
    expect(page.locator("h1:visible")).to_be_in_viewport()
    page.go_forward()
    expect(page).to_have_title("Two · Home")
    assert page.evaluate("scrollY") == pytest.approx(500, abs=2)


def test_copy_link_gives_the_published_address(browser, built_example):
    with reader(browser, permissions=CLIPBOARD) as page:
        page.goto((built_example / "primes.html").as_uri() + "#page=factors")
        link = copied_by(Figure(page, "factorise").set(n=77).button("Copy link"))
    assert link == "https://example.org/primes/factors.html#at=figure-factorise&factorise.n=77"


def test_a_deep_link_opens_its_page_with_its_inputs(offline, site):
    page = offline(single_file(site), "#page=two&at=same&echo.text=a%20b&echo.loud=true")
    expect(page.locator("h2:visible")).to_be_in_viewport()
    expect(Figure(page, "echo").live().output).to_have_text("('a b', '', True)")


def test_it_reads_and_its_links_work_without_javascript(browser, site, tmp_path):
    (tmp_path / "all.html").write_bytes(single_file(site))
    with reader(browser, java_script_enabled=False, offline=True) as page:
        page.goto((tmp_path / "all.html").as_uri())
        expect(page.locator("h1:visible")).to_have_text(["Home", "Two", "Plain"])
        page.get_by_role("link", name="there").click()
        expect(page.get_by_text("Aardvark")).to_be_in_viewport()
        expect(page.locator(".cut-off")).to_be_hidden()


@pytest.mark.parametrize("marker", [b"Aardvark", b'data-file=":wasm">', b'data-file=":passages">'])
def test_a_cut_off_file_says_so(offline, site, marker):
    content = single_file(site)
    page = offline(content[: content.index(marker) + len(marker) + 9])
    expect(page.locator(".cut-off")).to_be_visible()
    expect(page.get_by_role("heading", name="Home")).to_be_visible()


def test_a_part_carries_only_what_it_needs(offline, site):
    def carried(page):
        return {
            re.sub(r"recording\..*", "recording", one)
            for one in Contents(single_file(site, page)).files
        }

    recorded = {":touch", ":glide", ":recording"}
    python = {":worker", ":wasm", ":stdlib", ":code", ":package/figures", ":temml", *recorded}
    assert carried("plain") == set()
    assert carried("index") == python
    assert carried("embed/table") == python | {"data/rows.csv"}
    assert carried("embed/doubling") == recorded
    page = offline(single_file(site, "embed/doubling"))
    expect(Figure(page, "doubling").set(years=3).output).to_have_text("After 3 years: 8")


def test_several_pages_are_a_small_site(offline, site):
    page = offline(single_file(site, "plain", "two"))
    expect(page.get_by_role("heading", name="Two")).to_be_visible()
    expect(page.locator("a.absent", has_text="home")).to_be_visible()
    page.locator(".site-menu summary").click()
    expect(page.locator(".site-menu a")).to_have_count(2)
    page.locator(".site-menu a").last.click()
    expect(page.get_by_text("Only words")).to_be_visible()
    page.locator(".site-title").click()
    expect(page.get_by_role("heading", name="Two")).to_be_visible()
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("Same")  # The page that was left out has this heading too.
    expect(page.locator(".search-results a")).to_have_count(1)
    page.locator(".search-results a").click()
    expect(Figure(page, "echo").set(text="offline").output).to_contain_text("offline")


def test_links_out_of_a_part_stay_honest(site, monkeypatch):
    assert b'<a class="absent" data-note="not in this file">a link' in single_file(
        site, "02-plain.md"
    )
    monkeypatch.setattr(site.settings, "url", "https://example.org/a/")
    assert b'<a href="https://example.org/a/two.html#same">there' in single_file(site, "index")


def test_pasted_svg_keeps_its_references(tmp_path):
    svg = '<svg><path id="g"/><use xlink:href="#g" style="fill:url(#g)"/></svg>'
    content = single_file(
        Builder(write_site(tmp_path, {"a.md": fenced("{raw} html", svg)})).build()
    )
    assert content.count(b"page=a&amp;at=g") == 3


def test_an_image_from_another_host_is_refused(tmp_path):
    remote = Builder(write_site(tmp_path, {"a.md": "![x](https://example.org/x.png)"})).build()
    with pytest.raises(BuildError, match=r"cannot fetch https://example\.org/x\.png"):
        single_file(remote)


def test_the_course_with_every_vocabulary(offline, built_course):
    content = (built_course / "tokenlore-course.html").read_bytes()
    assert len(content) <= 45_000_000
    assert [name for name, count in Contents(content).ids.items() if count > 1] == []
    case = json.loads((ROOT / "tests/bpe/cases/encoding.jsonl").read_text().splitlines()[1])
    tokenize = Figure(offline(content, "#page=playground"), "tokenize").set(text=case["text"])
    assert {model: tokenize.set(model=model).ids() for model in case["ids"]} == case["ids"]


def test_the_course_runs_its_model(offline, built_course):
    page = offline((built_course / "tokenlore-course.html").read_bytes(), "#page=next-token")
    figure = Figure(page, "next_token").set(text="The United States of")
    expect(figure.output.get_by_role("button").first).to_contain_text("America")


@pytest.mark.usefixtures("built_course")  # The export then runs no lesson again.
def test_the_first_part_alone_is_small_enough_for_email(tmp_path):
    pages = [page_name(one) for one in find_lessons(ROOT / "content") if not "12" <= one < "20"]
    flags = [word for page in pages for word in ("--page", page)]
    assert tokenlore("export", ROOT / "content", "-o", tmp_path / "a.html", *flags).returncode == 0
    assert "write-it-yourself" in pages
    assert (tmp_path / "a.html").stat().st_size <= 20_000_000


@pytest.mark.usefixtures("built_course")
def test_the_home_page_alone_is_small(tmp_path):
    assert (
        tokenlore(
            "export", ROOT / "content", "-o", tmp_path / "a.html", "--page", "index"
        ).returncode
        == 0
    )
    assert (tmp_path / "a.html").stat().st_size <= 7_500_000
