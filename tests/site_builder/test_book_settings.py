"""What a book's settings do to its pages, and what they are said not to do."""

import unicodedata

import pytest

from site_builder.build import Builder
from site_builder.writers.pages import site_files
from tests.site_builder.markup import Html
from tests.site_builder.notebooks import cells, code, notebook, printed
from tests.site_builder.samples import fenced

PAGES = {
    f"{name}.md": f"# {name}\n## Up\n### In\n## Down" for name in ("zeta", "alpha", "hid", "sub")
}
TOC = """
project:
  title: Overruled
  math: {'\\a': x}
  toc:
  - file: zeta.md
  - {file: hid.md, hidden: true}
  - {file: alpha.md, children: [file: sub.md]}
"""


def book(project):
    config = f"extends: [more/toc.yml]\nproject: {{title: Own, {project}}}"
    return PAGES | {"myst.yml": config, "more/toc.yml": "extends: ../myst.yml" + TOC}


def test_extends_and_hidden(render):
    files = book(r"math: {'\b': y}") | {"hid.md": r"# hid $\a\b$"}
    page = Html(render(files, "hid.html"))
    assert page.texts(".site-menu li a") == ["zeta", "alpha", "sub"]
    assert page.one("title").text == "hid xy · Own"


@pytest.mark.parametrize(
    ("numbering", "menu", "headings"),
    [
        ("{title: true}", ["1 zeta", "2 alpha", "2.1 sub"], ["Up", "In", "Down"]),
        ("true", ["zeta", "alpha", "sub"], ["1 Up", "1.1 In", "2 Down"]),
        (
            "{heading_1: true, enumerator: A%s}",
            ["zeta", "alpha", "sub"],
            ["A1 Up", "In", "A2 Down"],
        ),
        (
            "{titles: true, headings: {enabled: true}, figure: true}",
            ["1 zeta", "2 alpha", "2.1 sub"],
            ["1.1 Up", "1.1.1 In", "1.2 Down"],
        ),
    ],
)
def test_numbering(render, warnings, numbering, menu, headings):
    page = Html(render(files := book(f"numbering: {numbering}")))
    assert page.texts(".site-menu li a") == menu
    found = [one for one in page.one("article").elements if one.tag in ("h2", "h3")]
    assert [one.text for one in found] == headings
    assert [one["id"] for one in found] == ["up", "in", "down"]
    assert warnings(files) == []


@pytest.mark.parametrize(
    ("files", "start"),
    [
        (book("abbreviations: {A: a, B: b}, github: a/b"), "myst.yml:2: warning: `project.abbr"),
        (book("numbering: {equation: false}"), "myst.yml:2: warning: `project.numbering.equation`"),
        ({"myst.yml": "extends: https://example.org/a.yml"}, "myst.yml:1: warning: https://"),
        (
            {"_toc.yml": "root: a", "_config.yml": "html:\n favicon: a\n extra_footer: Hi"},
            "_config.yml:3: warning: `html.extra_footer` is not read.",
        ),
        (
            {"conf.py": "a = ['myst_nb']\nhtml_js_files = []\nrst_prolog = 'a'"},
            "conf.py:3: warning: `rst_prolog`",
        ),
        (
            {"book.toml": "[preprocessor.katex]\na = 1", "src/SUMMARY.md": "- [A](../a.md)"},
            "book.toml:1: warning: `preprocessor.katex`",
        ),
    ],
)
def test_a_setting_that_is_ignored_gets_one_warning(warnings, files, start):
    [only] = warnings({"a.md": "# A"} | files)
    assert only.startswith(start)


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_chapters_name_matches_in_either_unicode_form(article, warnings, stored, typed):
    on_disk, written = (unicodedata.normalize(form, "été/1-café") for form in (stored, typed))
    files = {
        "_toc.yml": f"root: a\nchapters:\n- file: {written}\n- glob: {written}s*",
        "a.md": f"[]({written}.md) []({written}s.md)",
        f"{on_disk}.md": "# One",
        f"{on_disk}s.md": "# Two",
    }
    assert [text for text, _ in article(files).links()] == ["One", "Two"]
    assert warnings(files) == []


@pytest.mark.parametrize(
    "names",
    [
        ("static/Logo.png", "static/logo.png"),
        ("static/Index.html",),
        ("straße.md", "strasse.md"),
        ("A.md", "a.md"),
    ],
)
def test_names_that_another_system_takes_for_one_are_a_mistake(mistakes, names):
    [only] = mistakes(dict.fromkeys(("index.md", *names), "a"))
    assert only.endswith("Rename one.")


def test_warnings_of_other_dialects_are_true(warnings):
    table = "| a |\n| - |\n| `went`<br />`go`<br />`gone` |"
    assert warnings({"myst.yml": "version: 1", "a.md": table}) == []
    for attributes in ('{width="20"}', '{ width="20" }', "{: .big }"):
        [only] = warnings({"index.md": f"![a](a.svg){attributes}", "a.svg": "<svg/>"})
        assert ":width:" in only


@pytest.mark.parametrize(
    "script",
    [
        '<script src="https://cdn.example.org/a.js"></script>',
        "<SCRIPT defer src=//cdn.example.org/a></SCRIPT>",
        '<script type="module">import a from "https://cdn.example.org/a"</script>',
        '<script>load({a: "https://cdn.example.org/npm/vega@5?noext"})</script>',
    ],
)
def test_a_script_from_another_host_gets_a_warning(warnings, script):
    shown = f"class A:\n    def _repr_html_(self): return {script!r}\nA()"
    own = '<script src="a.js">go("https://example.org/about")</script>'
    files = {
        "site.toml": "html = true",
        "a.md": f"Text\n\n{script}",
        "b.md": fenced("{raw} html", script),
        "c.md": fenced("{code-cell}", shown),
        "index.md": fenced("html", script) + fenced("{raw} html", own),
        "templates/footer.html": script,
    }
    found = [one.partition(", and")[0] for one in warnings(files)]
    said = "warning: this page would fetch a script from cdn.example.org"
    assert found == [
        f"{at}: {said}" for at in ("a.md:3", "b.md:1", "c.md:1", "templates/footer.html:1")
    ]


@pytest.mark.parametrize("head", ["{include}", "{literalinclude}"])
def test_all_that_a_lesson_includes_is_limited(mistakes, head):
    large = {"index.md": fenced(f"{head} a.txt", ":lines: 1") * 3, "a.txt": "a\n" + "é" * 1_000_000}
    assert mistakes(large) == [
        "index.md:7: this lesson includes over 5 MB, or 5,000 files. Split it."
    ]


def test_options_inside_a_directives_braces(article, warnings):
    lesson = ':::{tip .big .red #mine icon=false class="a b"} Title\nText\n:::\n[](#mine)'
    page = article(files := {"myst.yml": "version: 1", "index.md": lesson})
    assert {"big", "red", "a", "b"} <= {*page.one(".callout")["class"].split()}
    assert (page.links(), warnings(files)) == ([("Title", "#mine")], [])


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ({}, "beside"),
        ({"myst.yml": "version: 1"}, "beside"),
        ({"site.toml": ""}, "top"),
        ({"_toc.yml": "root: ch/a", "_config.yml": "execute: {run_in_temp: true}"}, "none"),
    ],
)
def test_the_folder_that_cells_run_in(render, settings, shown):
    reads = "import os\nprint(open('a.txt').read() if os.path.exists('a.txt') else 'none', end='')"
    files = {"ch/a.ipynb": notebook(code(reads)), "a.txt": "top", "ch/a.txt": "beside"}
    assert printed(render(files | settings, "ch/a.html")) == [shown]


def test_a_books_cell_imports_the_module_beside_it(render):
    files = {"_toc.yml": "root: ch/a", "ch/a.md": cells("import b\nb.n"), "ch/b.py": "n = 42"}
    assert printed(render(files)) == ["42"]


def test_a_numbered_title_is_no_part_of_a_figures_number(article):
    files = book("numbering: {title: true}") | {"zeta.md": "$$a$$ (e)"}
    assert article(files).one(".equation-number").text == "(1)"


def test_a_book_that_includes_a_file_from_outside_builds_without_it(site):
    index = "# A\n```{include} ../secret.md\n```\n```{literalinclude} ../secret.md\n```\nEnd."
    folder = site({"_toc.yml": "root: index", "index.md": index})
    (folder.parent / "secret.md").write_text("KEEPOUT")
    builder = Builder(folder)
    page = site_files(builder.build())["index.html"]().decode()
    assert ("End." in page, "KEEPOUT" in page) == (True, False)
    assert [one.line for one in builder.warnings if "outside the site" in one.what] == [2, 4]


def test_settings_named_in_capitals_and_a_web_address_in_the_contents_get_warnings(warnings):
    toc = "root: index\nchapters:\n- url: https://example.org"
    capitals, address = warnings({"_toc.yml": toc, "_config.YML": "title: A", "index.md": "# A"})
    assert capitals.endswith("Rename the file _config.yml.")
    assert address.startswith("_toc.yml:3: warning: the menu lists only pages")
