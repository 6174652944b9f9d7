"""`export` with several `--page`s."""

import re

import pytest

from site_builder.build import Builder
from site_builder.mistakes import BuildError
from site_builder.writers.single_file import single_file
from tests.site_builder.samples import exercise, fenced
from tests.sites import tokenlore, write_site

SITE = {
    "index.md": "# Home\n",
    "01-one.md": "# One\n[on](02-two.md) [away](03-three.md)\n\n" + fenced("{live} small"),
    "02-two.md": "# Two\n" + exercise(),
    "03-three.md": "# Three\n" + fenced("{live} large"),
    "04-four.md": "# Four\n" + exercise(solution="import numpy\nx = int(numpy.ones(1)[0])"),
    "data/small.txt": "a",
    "data/large.txt": "b",
    "figures/small.py": """
        from site_builder.live import figure
        @figure(data=["data/small.txt"])
        def small(text=""): return open("data/small.txt").read()
    """,
    "figures/large.py": """
        import numpy
        from site_builder.live import figure
        @figure(data=["data/large.txt"])
        def large(text=""): return open("data/large.txt").read()
    """,
    "site.toml": 'packages = ["numpy"]',
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return Builder(write_site(tmp_path_factory.mktemp("site"), SITE)).build()


def values(attribute, content):
    return re.findall(rf'<(?:div|script) [^<>]*\b{attribute}="([^"]+)"', content.decode())


def test_the_command_keeps_the_sites_order_and_takes_each_page_once(built, tmp_path):
    flags = ["--page", "three", "--page", "01-one.md", "--page", "one.html"]
    tokenlore("export", built.folder, "-o", tmp_path / "a.html", *flags).check_returncode()
    assert values("data-page", (tmp_path / "a.html").read_bytes()) == ["one", "three"]


def test_the_header_and_the_next_link_lead_only_to_what_is_there(built):
    html = single_file(built, "two", "four").decode()
    header = html[html.index('<header class="site-header"') : html.index("<main>")]
    assert re.findall(r'<a [^>]*href="([^"]*)"', header) == ["#page=two", "#page=two", "#page=four"]
    assert "absent" not in header
    assert re.findall(r'<a rel="(\w+)" href="#page=(\w+)"', html) == [
        ("next", "four"),
        ("prev", "two"),
    ]


def test_a_link_to_a_page_that_is_left_out_stays_honest(built, monkeypatch):
    content = single_file(built, "one", "two")
    assert b'<a href="#page=two">on' in content
    assert b'<a class="absent" data-note="not in this file">away' in content
    monkeypatch.setattr(built.settings, "url", "https://example.org/")
    assert b'<a href="https://example.org/three.html">away' in single_file(built, "one", "two")


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        (["index", "one"], {"data/small.txt"}),
        (["one", "two"], {"data/small.txt", ":editor"}),
        (["one", "three"], {"data/small.txt", "data/large.txt", ":package/numpy"}),
        (["two", "three"], {"data/large.txt", ":editor", ":package/numpy"}),
        (["index", "four"], {":editor", ":package/numpy"}),
        (["two"], {":editor"}),
    ],
)
def test_it_carries_only_what_its_pages_need(built, pages, expected):
    optional = {"data/small.txt", "data/large.txt", ":editor", ":package/numpy"}
    assert optional.intersection(values("data-file", single_file(built, *pages))) == expected


@pytest.mark.parametrize("name", ["one", "embed/small"])
def test_one_page_named_twice_is_one_page_with_no_header(built, name):
    content = single_file(built, name, f"{name}.html")
    assert content == single_file(built, name)
    assert b'<header class="site-header"' not in content


@pytest.mark.parametrize(
    ("pages", "message"),
    [
        (["one", "tree"], "Did you mean `three`?"),
        (["two", "embed/small"], "Export it alone, or name its lesson, `one`."),
        (["embed/large", "embed/small"], "embed/large is one figure"),
    ],
)
def test_a_bad_choice_is_explained(built, pages, message):
    with pytest.raises(BuildError, match=re.escape(message)):
        single_file(built, *pages)
