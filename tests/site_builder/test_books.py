"""A folder with another tool's table of contents."""

import pytest

from site_builder.build import Builder
from site_builder.commands.preview.state import Preview
from site_builder.writers.pages import site_files
from site_builder.writers.single_file import single_file
from tests.site_builder.markup import Html
from tests.site_builder.samples import fenced

PAGES = {
    "intro.md": "# Start\n\n[](zeta/README.md) and {doc}`alpha`",
    "zeta/README.md": "# Zeta",
    "zeta/part.md": "# Part",
    "alpha.md": "# Alpha",
}
TOC = """
    format: jb-book
    root: intro
    parts:
      - caption: First
        numbered: true
        chapters:
          - file: zeta/README
            sections: [{glob: zeta/p*}]
      - caption: Second
        chapters: [{file: alpha.md}]
"""
MYST = """
    project:
      title: Book
      toc:
        - file: intro.md
        - title: First
          children: [{file: zeta/README.md, children: [{pattern: zeta/p*.md}]}]
        - title: Second
          children: [{file: alpha.md}]
"""
SUMMARY = """
    # Summary

    [Start](intro.md)

    # First

    - [Zeta](zeta/README.md)
        - [Part](./zeta/part.md)
        - [Draft]()

    # Second

    - [Alpha](alpha.md)
"""
TREES = {
    "conf.py": "import nothing\nproject = 'Book'\nroot_doc = 'intro'\nextensions = ['myst_parser']",
    "intro.md": PAGES["intro.md"]
    + "\n"
    + fenced("{toctree}", ":caption: First\n:hidden:\n\nzeta/README")
    + fenced("{toctree}", ":caption: Second\n:hidden:\nAlpha <alpha>\nhttps://example.org"),
    "zeta/README.md": "# Zeta\n" + fenced("{toctree}", "part"),
}
BOOKS = {
    "Jupyter Book": PAGES | {"_toc.yml": TOC, "_config.yml": "title: Book"},
    "MyST": PAGES | {"myst.yml": MYST},
    "Sphinx": PAGES | TREES,
    "mdBook": {f"src/{name}": text for name, text in (PAGES | {"SUMMARY.md": SUMMARY}).items()}
    | {"book.toml": '[book]\ntitle = "Book"'},
}


def menu(page):
    return [
        (one.text, *(link["href"] for link in one.all("a"))) for one in page.all(".site-menu li")
    ]


@pytest.mark.parametrize("tool", BOOKS)
def test_order_parts_and_title(site, tool):
    builder = Builder(site(BOOKS[tool]))
    files = site_files(builder.build())
    home = Html(files["index.html"]().decode())
    assert [(row[0].lstrip("0123456789. "), *row[1:]) for row in menu(home)] == [
        ("Start", "index.html"),
        ("First",),
        ("Zeta", "zeta/index.html"),
        ("Part", "zeta/part.html"),
        ("Second",),
        ("Alpha", "alpha.html"),
    ]
    assert home.one(".site-title").text == "Book"
    assert home.one("article").links() == [("Zeta", "zeta/index.html"), ("Alpha", "alpha.html")]
    assert b"<h1" in files["intro.html"]()
    assert builder.warnings == []


def test_numbers_follow_the_contents_and_not_the_cache(site):
    folder = site(BOOKS["Jupyter Book"] | {"zeta/part.md": "$$x$$ (a)"})

    def number():
        page = site_files(Builder(folder).build())["zeta/part.html"]()
        return Html(page.decode()).one(".equation-number").text

    assert number() == "(1.1.1)"
    (folder / "_toc.yml").write_text(
        "root: intro\nnumbered: 1\nchapters: [file: alpha, file: zeta/part, file: zeta/README]"
    )
    assert number() == "(2.1)"


@pytest.mark.parametrize(
    "config",
    [
        {
            "_toc.yml": "root: a",
            "_config.yml": "bibtex_bibfiles: [r.bib]\n"
            "sphinx: {config: {mathjax3_config: {tex: {macros: {RR: ['\\mathbb{#1}', 1]}}}}}",
        },
        {"myst.yml": "project: {math: {'\\RR': {macro: '\\mathbb{#1}'}}, toc: [file: a.md]}"},
    ],
)
def test_macros_bibliography_and_the_ways_of_myst(article, config):
    text = "$ \\RR R $ {cite:t}`k` a--b <i>c</i>\n%gone.\n" + fenced("{only} latex", "gone")
    found = article(config | {"a.md": text, "r.bib": "@misc{k, author = {Ann Lee}, year = 1999}"})
    assert (found.one("p").text, found.texts("i")) == ("ℝ Lee (1999) a–b c", ["c"])


def test_a_file_that_is_not_listed(site):
    files = BOOKS["Jupyter Book"] | {"extra.md": "# Extra"}
    built = Builder(site(files)).build()
    assert "Extra" not in Html(site_files(built)["extra.html"]().decode()).one(".site-menu").text
    assert b'data-page="extra"' in single_file(built)
    built = Builder(site(files | {"_config.yml": "only_build_toc_files: true"})).build()
    assert "extra.html" not in site_files(built)


def test_a_lesson_that_is_called_summary_stays_one(render):
    files = {"1-a.md": "a", "2-b.md": "b", "SUMMARY.md": "We saw [b](2-b.md) and more."}
    assert [row[1] for row in menu(Html(render(files)))] == [
        "index.html",
        "a.html",
        "b.html",
        "summary.html",
    ]


def test_site_toml_takes_over_unless_it_names_the_contents(render, warnings):
    files = BOOKS["Jupyter Book"] | {"intro.md": "x", "site.toml": 'title = "Mine"'}
    assert 'add contents = "_toc.yml"' in warnings(files)[0]
    home = Html(render(files | {"site.toml": 'title = "Mine"\ncontents = "_toc.yml"'}))
    assert (home.one(".site-title").text, menu(home)[1]) == ("Mine", ("First",))


def test_front_matter_groups_the_menu(render):
    files = {f"{n}-p{n}.md": f"---\npart: {part}\n---" for n, part in enumerate("AAB", 1)}
    assert [row[0] for row in menu(Html(render(files)))] == [
        "Lessons",
        "A",
        "1 P1",
        "2 P2",
        "B",
        "3 P3",
    ]


def test_what_a_book_has_and_we_lack_is_a_warning(warnings):
    files = {
        "_toc.yml": "root: a\nchapters:\n- file: gone\n- file: b\n- &loop {sections: [*loop]}",
        "a.md": fenced("{fancy-box}") + fenced("{note}", ":shade: 2\nx"),
        "b.rst": "x",
    }
    places = [one.partition(": warning")[0] for one in warnings(files)]
    assert places == ["_toc.yml:3", "_toc.yml:4", "a.md:1", "a.md:4"]


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("_toc.yml", "root: a\nchapters: [", "_toc.yml:3: this is not YAML"),
        ("_toc.yml", "root: ../x", "_toc.yml:1: `../x` is outside"),
        ("myst.yml", "project:\n  bibliography: [no.bib]", "myst.yml:2: there is no `no.bib`"),
        ("site.toml", '[macros]\nb = "\\beta"', "site.toml:2: between double quotes"),
    ],
)
def test_mistakes(mistakes, name, text, advice):
    assert mistakes({"a.md": "a", name: text})[0].startswith(advice)


def test_serve_shows_a_book_that_has_never_built(site):
    folder = site(
        BOOKS["Jupyter Book"] | {"alpha.md": "# Alpha\n\n$\\no$ {term}`a` {ref}`b` {cite}`c` kept"}
    )
    preview = Preview(Builder(folder))
    preview.rebuild()
    assert preview.error.count("alpha.md:3: ") == 4
    assert "kept" in Html(preview.files["alpha.html"]().decode()).one("article").text
