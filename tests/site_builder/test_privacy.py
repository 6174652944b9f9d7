"""What an author keeps back is in no published byte. KEEPOUT marks it."""

import gzip
import io
import re
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_output, new_raw_cell

from site_builder.build import Builder
from site_builder.writers.worksheet import worksheet
from tests.published import everything, leaks, published
from tests.site_builder.notebooks import FIGURE, cells, code, notebook, printed
from tests.site_builder.samples import exercise, fenced


def test_the_search_for_leaks_finds_what_is_packed(site):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.gz", gzip.compress(b"KEEPOUT_ZIP " * 9))
    figure = "from site_builder.live import figure\n@figure(data=['a.txt'])\n"
    files = everything(
        site(
            {
                "index.md": "[a](a.zip)\n" + fenced("{live} shown", ""),
                "a.zip": packed.getvalue(),
                "a.txt": "KEEPOUT_DATA",
                "figures/a.py": figure + "def shown(n: int = 1): return n  # KEEPOUT_CODE",
            }
        )
    )
    export = {"export.html": files.pop("export.html")}
    assert {*leaks(files)} == {*leaks(export)} == {"KEEPOUT_ZIP", "KEEPOUT_DATA", "KEEPOUT_CODE"}


def kept_back(folder, **options):
    """Checks that nothing leaks, and gives the published files."""
    files = everything(folder, **options)
    assert leaks(files) == {}
    return files


def key_of(folder, *, key=True):
    return worksheet(Builder(folder, purpose="paper").build(), (), key=key, seed=0)[0]


REMOVED = '+++ {"tags": ["remove-cell"]}\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg"><title>KEEPOUT_PICTURE</title></svg>'
BELONGINGS = {
    "answers.csv": "KEEPOUT_FILE",
    "answer.svg": SVG,
    "part.txt": "KEEPOUT_INCLUDED",
    "refs.bib": "@book{a, author={KEEPOUT_AUTHOR}, title={T}, year=2001}",
    "figures/answer.py": FIGURE + "def answer(n: int = 1): return 'KEEP' + 'OUT_FIGURE'",
    "site.toml": 'bibliography = ["refs.bib"]',
}
ANSWER = """
## KEEPOUT_HEADING

KEEPOUT_TEXT[^inside][^outside] {cite}`a` [table](answers.csv) ![](answer.svg)

[^inside]: KEEPOUT_NOTE[^deeper]

:::{include} part.txt
:::
:::{live} answer
:::
:::{setup}
total = 6 * 7  # KEEPOUT_SETUP
:::
"""
BELOW = """
Shown: {eval}`total`[^shown]

[^outside]: KEEPOUT_OUTSIDE
[^deeper]: KEEPOUT_DEEPER
[^shown]: A note.
"""
QUESTION = "# Sums\n## One\n## Two\n" + fenced("{exercise}", "What is 6 x 7?")
HIDING = {
    "solution": fenced("{solution}", f":hidden:\n{ANSWER}"),
    "gated": fenced("{solution-start}", ":hidden:") + ANSWER + fenced("{solution-end}"),
    "nested": fenced("{note}", fenced("{prf:lemma} KEEPOUT_TITLE", f":hidden:\n{ANSWER}"), "````"),
    "block": f"{REMOVED}{ANSWER}\n+++\n",
    "block in a note": fenced("{note}", REMOVED + ANSWER),
}


@pytest.mark.parametrize("how", HIDING)
def test_what_is_hidden_takes_its_belongings_with_it(site, how):
    lesson = QUESTION + HIDING[how] + BELOW + "\n{download}`index.md`"
    files = kept_back(site(BELONGINGS | {"index.md": lesson}))
    page = files["index.html"].decode()
    assert "Shown: 42" in page
    assert re.findall(r'id="fn\d+"', page) == ['id="fn1"']
    [copy] = [content for name, content in files.items() if name.endswith(".md")]
    assert b"What is 6 x 7?" in copy
    assert b"[^shown]: A note." in copy


def test_the_key_has_all_of_a_hidden_solution_and_the_sheet_none(site):
    folder = site(BELONGINGS | {"index.md": QUESTION + HIDING["solution"] + BELOW})
    parts = "AUTHOR HEADING TEXT NOTE OUTSIDE DEEPER FILE PICTURE INCLUDED FIGURE"
    assert {*leaks({"key.html": key_of(folder)})} == {f"KEEPOUT_{one}" for one in parts.split()}
    assert leaks({"sheet.html": key_of(folder, key=False)}) == {}


def test_a_code_exercises_hidden_solution_is_proved_and_is_in_the_key_alone(site, mistakes):
    folder = site(exercise(solution=":hidden:\nx = 1  # KEEPOUT_CODE"))
    assert b"Solution</summary>" not in kept_back(folder)["index.html"]
    assert {*leaks({"key.html": key_of(folder)})} == {"KEEPOUT_CODE"}
    assert leaks({"sheet.html": key_of(folder, key=False)}) == {}
    assert "does not pass" in mistakes(exercise(solution=":hidden:\nx = 2"))[0]


def test_a_label_that_two_lessons_use_keeps_each_solution_under_its_own_question(site):
    def lesson(number):
        asked = fenced("{exercise}", f":label: ex1\nASK{number}")
        return asked + fenced("{solution} ex1", f"TELL{number}")

    key = key_of(site({"01-add.md": lesson(1), "02-times.md": lesson(2)}))
    assert re.findall(rb"(?:ASK|TELL)\d\b", key) == [b"ASK1", b"TELL1", b"ASK2", b"TELL2"]


def test_a_tagged_block_ends_at_the_next_cell_and_can_be_folded(site):
    folded = '+++ {"tags": ["hide-cell"]}\nFolded\n+++\nOpen'
    lesson = f"{REMOVED}KEEPOUT\n{cells('6 * 7')}After\n{folded}\n{REMOVED}KEEPOUT_LAST"
    page = kept_back(site(lesson))["index.html"].decode()
    assert printed(page) == ["42"]
    assert re.search(r"(?s)<p>After</p>\s*<details.*<p>Folded</p>\s*</details>\s*<p>Open", page)


def test_a_blocks_tags_that_cannot_be_read_are_a_mistake(mistakes):
    assert mistakes('a\n\n+++ {"tags": ["remove-cell"\n')[0].startswith("index.md:3:")


def said(text, name="stdout"):
    return new_output("stream", name=name, text=text)


def tagged(source, **more):
    return new_markdown_cell(source, metadata={"tags": ["remove_cell"]}, **more)


TRACEBACK = new_output("error", ename="E", evalue="", traceback=["KEEPOUT_QUOTED"])
NOTEBOOK = notebook(
    "# Sums",
    tagged(
        "KEEPOUT ![](attachment:a.svg)", attachments={"a.svg": {"text/plain": "KEEPOUT_PASTED"}}
    ),
    new_raw_cell("KEEPOUT_RAW", metadata={"tags": ["remove-cell"]}),
    code("a = 'KEEPOUT_CELL'", said("KEEPOUT_SAID"), tags=["remove-cell"]),
    code("b = 'KEEPOUT_INPUT'", said("first"), TRACEBACK, tags=["remove-input"]),
    code("c = 'KEEPOUT_MYSTNB'", mystnb={"remove_code_source": True}),
    code("#| tags: [remove-cell]\nd = 'KEEPOUT_COMMENT'"),
    code("e = 1", said("KEEPOUT_OUTPUT"), mystnb={"remove_code_outputs": True}),
    code("f = 1", said("KEEPOUT_STDERR", "stderr"), said("second"), tags=["remove-stderr"]),
    "Asked\n" + fenced("{solution-start}", ":hidden:"),
    code("g = 'KEEPOUT_ANSWER'", said("KEEPOUT_RESULT")),
    "KEEPOUT_WORDS\n" + fenced("{solution-end}") + "Goes on",
    widgets={"state": "KEEPOUT_STATE"},
)


@pytest.mark.parametrize(
    ("name", "link"),
    [
        ("01-a.ipynb", "{download}`01-a.ipynb`"),
        ("stray.ipynb", "[a](stray.ipynb)"),
        ("data/a.IPYNB", "[a](data/a.IPYNB)"),
    ],
)
def test_a_linked_copy_of_a_notebook_lacks_what_its_page_would(site, name, link):
    files = kept_back(site({"index.md": link, name: NOTEBOOK}), runs_cells=False)
    [copy] = [content for one, content in files.items() if one.lower().endswith(".ipynb")]
    read = nbformat.reads(copy.decode(), 4)
    nbformat.validate(read)
    assert [one.source for one in read.cells] == [
        "# Sums",
        "",
        "e = 1",
        "f = 1",
        "Asked",
        "Goes on",
    ]
    texts = [one.get("text") for cell in read.cells for one in cell.get("outputs", ())]
    assert texts == ["first", None, "second"]


def test_a_linked_copy_of_a_lesson_lacks_its_build_only_setup(site):
    setups = fenced("{setup}", ":build-only:\na = 'KEEPOUT'") + fenced("{setup}", "b = 1")
    files = kept_back(site(setups + "{download}`index.md`"))
    assert ["b = 1" in files[name].decode() for name in files if name.endswith(".md")] == [True]


def test_a_notebook_with_nothing_to_remove_is_copied_as_it_is(site):
    content = notebook("# Sums\r\nText", code("1", said("1")), code(""))
    assert content in everything(site({"index.md": "[a](a.ipynb)", "a.ipynb": content})).values()


def test_a_whole_file_may_remove_its_cells_source_and_one_cell_may_keep_its_own(site):
    shown = code("6 * 7", mystnb={"remove_code_source": False})
    content = notebook(code("1  # KEEPOUT"), shown, mystnb={"remove_code_source": True})
    lesson = "---\nmystnb:\n  remove_code_source: true\n---\n" + cells("2  # KEEPOUT")
    files = kept_back(site({"01-a.ipynb": content, "02-b.md": lesson}), runs_cells=False)
    assert b"6 * 7" in dict(published(files))["a.html!text"]


DRAFT = "---\ndraft: true\n---\n# KEEPOUT_TITLE\n"
DRAFTS = {
    "02-b.md": DRAFT + "[a](answers.csv)\n" + fenced("{live} answer"),
    "02-b.ipynb": notebook("KEEPOUT_TWIN"),
    "03-c.ipynb": notebook(DRAFT),
    "04-d.ipynb": notebook("# KEEPOUT", draft=True),
    "05-e.md": DRAFT.replace("draft: true", "Draft: yes").replace("\n", "\r\n").encode("utf-16"),
    "_notes.ipynb": notebook(DRAFT),
    "06-f.ipynb": notebook(DRAFT),
    "06-f.md": "---\ndraft: false\n---\n# Ready\ndraft: true",
}


def test_a_draft_is_in_the_preview_alone(site):
    links = "[a](02-b.md) [a](b.html) [a](02-b.ipynb) {download}`03-c.ipynb` {doc}`04-d`"
    links += " [a](_notes.ipynb) {download}`06-f.ipynb`"
    folder = site(BELONGINGS | DRAFTS | {"index.md": links})
    files = kept_back(folder)
    assert [name for name in files if re.fullmatch(r"\w\.html", name)] == ["f.html"]
    (builder := Builder(folder)).build()
    assert ["is a draft" in one.what for one in builder.warnings] == [True] * 7
    preview = everything(folder, purpose="preview")
    marked = [name for name in "bcdef" if b'<p class="eyebrow draft">' in preview[f"{name}.html"]]
    assert marked == list("bcde")


def test_a_site_of_drafts_says_so(mistakes):
    assert mistakes(DRAFT) == ["Every lesson is a draft. Remove `draft: true` from one."]


CHAPTERS = {
    "index.md": "# Home\n[a](ch/answers.md)\n" + fenced("{toctree}", ":glob:\nch/**"),
    "ch/one.md": "# One",
    "ch/answers.md": "# KEEPOUT",
    "ch/answers-to-all.md": "# Public",
    "ch/staff/notes.ipynb": notebook("# KEEPOUT"),
}
EXCLUDED = '["ch/answers.md", "**/staff/"]'
TOC = "root: index\nchapters:\n- glob: ch/**\n- file: ch/answers"


@pytest.mark.parametrize(
    "settings",
    [
        {"_toc.yml": TOC, "_config.yml": f"exclude_patterns: {EXCLUDED}\nonly_build_toc_files: on"},
        {"_toc.yml": TOC, "_config.yml": f"sphinx: {{config: {{exclude_patterns: {EXCLUDED}}}}}"},
        {"myst.yml": f"project:\n exclude: {EXCLUDED}\n toc: [file: index.md, pattern: ch/**]"},
        {"conf.py": f"a = ['myst_nb']\nexclude_patterns = []\nexclude_patterns += {EXCLUDED}"},
    ],
)
def test_a_books_excluded_files_stay_out(site, settings):
    pages = {name for name in kept_back(site(CHAPTERS | settings)) if name.startswith("ch/")}
    assert pages == {"ch/one.html", "ch/answers-to-all.html"}


def test_a_book_may_hide_every_solution(site):
    book = {"_toc.yml": "root: a", "_config.yml": "sphinx: {config: {hide_solutions: true}}"}
    kept_back(site(book | {"a.md": QUESTION + fenced("{solution}", "KEEPOUT")}))


@pytest.mark.parametrize(
    ("config", "metadata", "shown"),
    [
        ("execute: {execute_notebooks: force}", {}, "run"),
        ("execute: {execute_notebooks: off}", {}, "saved"),
        ("execute: {execute_notebooks: auto}", {}, "saved"),
        ("execute: {exclude_patterns: ['a.*']}", {}, "saved"),
        ("execute: {exclude_patterns: ['other/*']}", {}, "run"),
        ("sphinx: {config: {nb_execution_mode: 'off'}}", {}, "saved"),
        ("execute: {execute_notebooks: off}", {"mystnb": {"execution_mode": "force"}}, "run"),
        ("", {"mystnb": {"execution_mode": "off"}}, "saved"),
        ("", {"execute": {"skip": True}}, "saved"),
    ],
)
def test_a_book_says_which_notebooks_run(render, config, metadata, shown):
    content = notebook(code("print('run', end='')", said("saved")), **metadata)
    files = {"_toc.yml": "root: ch/a", "_config.yml": config, "ch/a.ipynb": content}
    assert printed(render(files)) == [shown]


def test_a_book_may_allow_errors_and_remove_standard_error(render):
    lesson = cells("import sys\nprint('a' * 9, file=sys.stderr)", "1 / 0")
    config = "execute: {allow_errors: true, stderr_output: remove}"
    page = render({"_toc.yml": "root: a", "_config.yml": config, "a.md": lesson})
    assert "ZeroDivisionError" in page
    assert "a" * 9 not in page


def test_no_traceback_or_warning_quotes_a_removed_cell(site):
    removed = (
        "import warnings\ndef f():\n    warnings.warn('Old')  # KEEPOUT_A\n    1 / 0  # KEEPOUT_B"
    )
    quoted = said("a.py:3: Old\n  warnings.warn('Old')  # KEEPOUT_A\n", "stderr")
    content = notebook(
        "{download}`index.ipynb`",
        code(removed, tags=["remove-cell"]),
        code("f()", quoted, tags=["raises-exception"]),
    )
    page = kept_back(site({"index.ipynb": content}))["index.html"]
    assert b"UserWarning: Old" in page
    assert b"ZeroDivisionError" in page


def test_the_cells_of_a_hidden_solution_run_and_stay_at_home(site):
    inside = cells("n = 6  # KEEPOUT", FIGURE + "def f(k: int = 1): return 'KEEPOUT'")
    hidden = fenced("{solution-start}", ":hidden:") + inside + fenced("{solution-end}")
    files = kept_back(site(QUESTION + hidden + cells("n * 7")))
    assert printed(files["index.html"].decode()) == ["42"]
