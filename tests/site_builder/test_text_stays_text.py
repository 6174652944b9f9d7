"""Markup and quotes in an author's words reach the reader as they were typed."""

import json
import re
from urllib.parse import quote

import pytest
from nbformat.v4 import new_markdown_cell, new_output

from site_builder.build import Builder
from site_builder.writers.pages import site_files
from site_builder.writers.single_file import single_file
from tests.site_builder.markup import Html
from tests.site_builder.notebooks import cells, code, notebook
from tests.site_builder.samples import fenced
from tests.site_builder.test_packages import wheel
from tests.sites import write_site

TEXT = "\"><b onclick='x'>&amp;</script>url(#a)"
PROSE = re.sub(r"[^\w ]", r"\\\g<0>", TEXT)
LATEX = r"\text{" + TEXT.replace("&", r"\&").replace("#", r"\#") + "}"
NAME = "\"><b/onclick='x'>&amp"
FIGURE = f"""\
import yaml
from htpy import p
from site_builder.live import figure
@figure(title={TEXT!r}, presets={{{TEXT!r}: {{}}}})
def echo(text: str = ""): return p(title=text)[text]
"""
LESSON = "\n".join(
    [
        f"---\ntitle: {json.dumps(TEXT)}\npart: {json.dumps(TEXT)}",
        f"authors: {json.dumps(TEXT)}\n---",
        f"({NAME})=\n## {PROSE}\n\nSee [](#{quote(NAME)}).\n",
        f"$\\typed$ {{input}}`pick` {{input}}`on:{TEXT}|no` {{abbr}}`a ({TEXT})` {{cite:t}}`k`\n",
        f"![{PROSE} $x$](a.svg)\n",
        fenced("{math}", f"x \\tag{{{LATEX}}}"),
        fenced(
            "{inputs}",
            f"pick: Annotated[str, Choice([{TEXT!r}], label={TEXT!r})] = {TEXT!r}\non = True",
        ),
        fenced(f"{{note}} {PROSE}", f":class: {NAME}\nx"),
        fenced("{tab-set}", fenced(f"{{tab-item}} {PROSE}", f":sync: {TEXT}\nx"), "````"),
        fenced(f"{{code}} {TEXT}", f":caption: {PROSE}\nx"),
        fenced("{walkthrough} echo", fenced("{stop}", f":text: {TEXT}\n{PROSE}"), "````"),
    ]
)
OUTPUTS = [
    new_output("stream", text=TEXT),
    new_output("display_data", {"text/plain": TEXT}),
    new_output("display_data", {"image/png": TEXT}),
    new_output("display_data", {"text/markdown": f"$$x$$ ({NAME})\n\n![a](//example.org/a.png)"}),
]
SITE = {
    "site.toml": 'packages = ["yaml"]\nbibliography = ["a.bib"]\nrun_cells = false\n'
    f"notebooks = true\n[macros]\ntyped = {json.dumps(LATEX)}",
    "a.bib": f"@book{{k, author={{{{{TEXT}}}}}, title={{{TEXT}}}, publisher={{{TEXT}}}, year=2000,"
    f" url={{https://example.org/{NAME}}}}}",
    "a.svg": "<svg/>",
    "figures/a.py": FIGURE,
    "index.md": "x",
    "lesson.md": LESSON,
    "cells.ipynb": notebook(
        f"# {PROSE}", code("1", *OUTPUTS, tags=[f"hide-{NAME}"], data=TEXT, render={"x": TEXT})
    ),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = write_site(tmp_path_factory.mktemp("site"), SITE)
    wheel(folder / "wheels", licence=TEXT)
    return Builder(folder).build()


@pytest.fixture(scope="module", params=["hosted", "single file"])
def pages(request, built):
    if request.param == "single file":
        return Html(single_file(built).decode())
    files = site_files(built)
    return Html("".join(files[name]().decode() for name in ("lesson.html", "cells.html")))


def everything_in(element):
    for one in element.elements:
        yield one
        yield from everything_in(one)


@pytest.mark.parametrize(
    ("selector", "attribute"),
    [
        *((one, "") for one in ("h1", "h2", ".part", ".byline", "p a", "option", ".on")),
        *((one, "") for one in (".callout-title", ".tab-label", "figcaption", "cite", "samp")),
        *((one, "") for one in (".figure-title", ".presets button", ".stop-text")),
        (".stop-drawing p", ""),
        (".stop-drawing p", "title"),
        ("abbr", "title"),
        ("live-figure", "aria-label"),
        ("select", "aria-label"),
        ("option", "value"),
        (".tab-label input", "data-sync"),
    ],
)
def test_it_is_shown_as_it_was_typed(pages, selector, attribute):
    assert TEXT in [one[attribute] if attribute else one.text for one in pages.all(selector)]


def test_it_stays_whole_among_other_things(pages):
    assert NAME in pages.one(".callout")["class"].split()
    typeset = TEXT.replace("'", "’")
    assert pages.texts("mtext") == [typeset, f"({typeset})"]
    assert json.loads(pages.one(".stop")["data-inputs"]) == {"text": TEXT}
    assert pages.one(".bibliography").text == f"{TEXT} (2000). {TEXT}. {TEXT}."
    assert pages.one(".bibliography a")["href"] == f"https://example.org/{NAME}"
    assert pages.one("p img")["alt"] == f"{TEXT} x"
    assert f"({NAME})" in pages.one(".rich").text


def test_it_makes_no_element_no_handler_and_no_request(pages):
    assert pages.all("b") == []
    assert [one.tag for one in everything_in(pages) if "onclick" in one.attributes] == []
    assert [one["src"] for one in pages.all("img") if one["src"].startswith("//")] == []


def test_no_hosted_page_has_inline_script(built):
    pages = [make() for name, make in site_files(built).items() if name.endswith(".html")]
    scripts = [one for page in pages for one in Html(page.decode()).all("script")]
    assert {one["type"] for one in scripts if not one["src"]} == {"application/json"}


def test_a_drawing_still_finds_its_own_parts_at_each_stop(site):
    figure = FIGURE.removeprefix("import yaml").replace(
        "p(title=text)", 'p(id="a", marker_end="url(#a)", style="fill:url(#a)")'
    )
    lesson = fenced("{walkthrough} echo", fenced("{stop}", "x"), "````")
    built = Builder(site({"index.md": lesson, "figures/a.py": figure})).build()
    drawn = Html(single_file(built).decode()).one(".stop-drawing p")
    own = "page=index&at=echo-stop-1-a"
    assert drawn.attributes == {
        "id": own,
        "marker-end": f"url(#{own})",
        "style": f"fill:url(#{own})",
    }


def test_a_wheels_licence(built):
    assert TEXT in Html(single_file(built).decode()).one(".site-footer pre").text


def test_an_address_that_is_a_script_makes_no_link(article, warnings):
    lesson = "{download}`a <JavaScript:go()>`\n" + fenced("{image} a.svg", ":target: javascript:0")
    files = {"index.md": lesson, "a.svg": "<svg/>"}
    assert article(files).links() == []
    assert [one.split(" is ")[0] for one in warnings(files)] == [
        "index.md:1: warning: `JavaScript:go()`",
        "index.md:3: warning: `javascript:0`",
    ]


def test_signs_as_reference_managers_write_them(article):
    title = r"{\textless}b{\textgreater} \textquotedbl{}a{\textbar}b\textquotesingle s"
    files = {
        "site.toml": 'bibliography = ["a.bib"]',
        "a.bib": f"@misc{{k, title = {{{title}}}, doi = {{10.1002/(SICI)1<2::A>3;2-#}}}}",
        "index.md": "{cite}`k`",
    }
    assert article(files).one(".bibliography").links() == [
        ("<b> \"a|b's", "https://doi.org/10.1002/(SICI)1%3C2::A%3E3;2-%23")
    ]


@pytest.mark.parametrize(
    ("name", "written", "kind"),
    [
        ("a b.png", "<attachment:a b.png>", "image/png"),
        ("a b.png", "attachment:a%20b.png", "image/png"),
        ("a(1).png", "attachment:a(1).png", "image/png"),
        ("it's.svg", "attachment:it's.svg", "image/svg+xml"),
    ],
)
def test_an_attachment_of_any_name(article, name, written, kind):
    cell = new_markdown_cell(f"![a]({written}) `attachment:{name}`")
    cell.attachments = {name: {kind: "aGk="}}
    page = article({"index.ipynb": notebook(cell)})
    assert page.one("img")["src"] == f"data:{kind};base64,aGk="
    assert page.one("code").text == f"attachment:{name}"


def test_an_attachment_in_html(article):
    cell = new_markdown_cell('<img src="attachment:a b.png">')
    cell.attachments = {"a b.png": {"image/png": "aGk="}}
    page = article({"index.ipynb": notebook(cell), "site.toml": "html = true"})
    assert page.one("img")["src"] == "data:image/png;base64,aGk="


def test_a_lost_attachment_is_named(warnings):
    [only] = warnings({"index.ipynb": notebook("![a](attachment:a.png)")})
    assert only.startswith("index.ipynb:cell 1:1: warning: this cell has no `attachment:a.png`")


def test_an_emoji_in_a_cells_caption(article):
    cell = code("1", mystnb={"figure": {"caption": "😀"}})
    assert article({"index.ipynb": notebook(cell)}).one("figcaption").text == "Figure 1 😀"


def test_half_a_character_in_a_formula(article):
    assert article(r"# A $\unicode{xD800} b$").one("h1 mi").text == "b"


def test_a_widgets_labels_and_what_it_prints(article):
    made = f"Dropdown(options=[{TEXT!r}, 2], description={TEXT + ' $x$'!r})"
    page = article(cells(f"from ipywidgets import *\ninteract(lambda a: print(a), a={made});"))
    figure = page.one("live-figure")
    assert figure.one("label").text == f"{TEXT} x"
    assert (figure.texts("option"), figure.texts("samp")) == ([TEXT, "2"], [TEXT])
    assert figure.all("b") == []
