import json

import pytest
from nbformat.v4 import new_markdown_cell, new_output, new_raw_cell

from site_builder.build import Builder
from site_builder.writers.pages import site_files
from tests.site_builder.markup import Html
from tests.site_builder.notebooks import code, notebook, printed
from tests.sites import snapshot

SAVED = (
    '<table onclick="evil()"><tr><td>7</td></tr></table><script>evil()</script><style>a{}</style>'
    '<img src="https://example.org/evil.png"><a href="javascript:evil()">x</a>'
)


def built(folder, **options):
    builder = Builder(folder, **options)
    files = {name: make() for name, make in site_files(builder.build()).items()}
    return files, [str(one) for one in builder.warnings]


def test_a_notebook_is_read_as_any_lesson_is(site):
    picture = {"a b.png": {"image/png": "aGk=\n"}}
    parts = [
        new_raw_cell("---\nsummary: In short\n---"),
        "# Waves\n\nSee {eq}`sum`, $ a^2 $ and [](index.md).",
        "$$ a + b $$ (sum)",
        new_markdown_cell("![Dot](attachment:a%20b.png)", attachments=picture),
        new_markdown_cell("Private", metadata={"tags": ["remove-cell"]}),
        code(""),
        code("print('''\n```\n~~~\n''')\nx = 6 * 7", new_output("stream", text="stale")),
        code("x + 1", tags=["remove-input"]),
        "It is {eval}`x`.",
    ]
    files = {"index.md": "# Home\n[](02-waves.ipynb)", "02-waves.ipynb": notebook(*parts)}
    files, warnings = built(site(files | {"site.toml": "notebooks = true"}))
    page = files["waves.html"].decode()
    assert printed(page) == ["\n```\n~~~", "43"]
    for shown in ["In short", "(2.1)", "<msup>", ">Home</a>", "png;base64,aGk=", "It is 42."]:
        assert shown in page
    assert "Private" not in page
    assert b'<a href="waves.html">Waves</a>' in files["index.html"]
    assert warnings == []


def test_every_way_of_saving_it_gives_one_page(render):
    clean = notebook("# One\ntwo", code("x = 'é'\nx"))
    windows = json.loads(clean)
    for cell in windows["cells"]:
        cell["source"] = "".join(cell["source"]).replace("\n", "\r\n")
        del cell["id"]
    old = [{"cell_type": "markdown", "source": "# One\ntwo", "metadata": {}}]
    old += [{"cell_type": "code", "input": "x = 'é'\nx", "outputs": [], "language": "python"}]
    third = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": old}]}
    ways = [clean, clean.decode().encode("utf-16"), json.dumps(windows), json.dumps(third)]
    [page] = {render({"index.ipynb": one}) for one in ways}
    assert printed(page) == ["'é'"]


@pytest.mark.parametrize(
    ("content", "start"),
    [
        (notebook("a\nb", code("x = 1\n1 / 0")), "a.ipynb:cell 2:2: ZeroDivisionError"),
        (notebook(code("1", tags=["hide-input"]), code("\ndef f(:")), "a.ipynb:cell 2:2: Syntax"),
        (notebook(code("1"), "a\n\n[b](gone.md)"), "a.ipynb:cell 2:3: broken link"),
        (notebook(code("1"))[:-20], "a.ipynb:1: this is not a whole notebook"),
        (notebook(code("1")).replace(b'"code"', b'"Code"'), "a.ipynb:1: this is not a whole"),
        (b"", "a.ipynb:1: this is not a whole notebook"),
        (b'{"nbformat": 4, "cells": 3}', "a.ipynb:1: this is not a whole notebook"),
    ],
)
def test_a_mistake_names_its_cell(mistakes, content, start):
    [only] = mistakes({"a.ipynb": content, "site.toml": "html = true"})
    assert only.startswith(start)


@pytest.mark.parametrize(
    "left_open", ["```python\nx", "~~~", "<!-- a", "<script>\n", "$$\nx", "- a"]
)
def test_what_a_markdown_cell_leaves_open_ends_with_it(article, left_open):
    content = notebook("---", left_open, code("6 * 7"), "  After\n\n```\n-->\n```", "---\n$$")
    page = article({"index.ipynb": content, "site.toml": "html = true"})
    assert page.one("samp").text.strip() == "42"
    assert "After" in [one.text for one in page.all("p")]


def test_html_in_a_markdown_cell_is_cleaned_and_ends_with_its_cell(site):
    parts = [
        '<!-- KEEPOUT -->\n<img src="a.png" width=9 onerror="evil()">\n\n<center>\n\n*In*',
        'a<br>b <a href="javascript:evil()" id=here>c</a> <unk> <s> <font color=red>d',
        "</div>\n\n<table><tr><td>$x$</td></tr></table>\n\n<script>evil()</script>\n\n[e](#here)",
    ]
    files, [warning] = built(site({"index.ipynb": notebook("# A", *parts), "a.png": b"hi"}))
    html = files["index.html"].decode()
    page = Html(html).one("article")
    assert (page.one("center").text, page.one("font").text, page.one("td mi").text) == (
        "In",
        "d",
        "x",
    )
    assert files[page.one("img")["src"]] == b"hi"
    assert "ab c <unk> <s> d" in page.texts("p")
    assert not any(unseen in html for unseen in ("KEEPOUT", "evil"))
    assert warning.startswith("index.ipynb:cell 4:5: warning: this <script> is left out")


def test_a_traceback_quotes_the_cell(mistakes):
    [only] = mistakes({"a.ipynb": notebook(code("def f():\n    1 / 0"), code("f()"))})
    assert only.splitlines()[1:] == ["    a.ipynb:cell 2:1: f()", "    a.ipynb:cell 1:2: 1 / 0"]


def test_a_syntax_error_quotes_the_cell_and_counts_its_lines(render, mistakes):
    sources = ["x = 1\nreturn x", "x = 1\nif x:\nx"]
    content = notebook("# A", *(code(one, tags=["raises-exception"]) for one in sources))
    outside, unindented = printed(render({"index.ipynb": content}))
    assert outside.splitlines()[:2] == ["Line 2", "    return x"]
    assert unindented.endswith("'if' statement on line 2")
    [only] = mistakes({"a.ipynb": notebook("# A", code(sources[1]))})
    assert "statement on a.ipynb:cell 2:2" in only
    assert only.endswith("a.ipynb:cell 2:3: x")


def test_saved_output_is_shown_and_its_html_is_cleaned_unless_it_is_trusted(site):
    chart = {"text/html": "<div></div><script>evil()</script>", "image/png": "aGk="}
    outputs = [
        new_output("stream", text="<saved>"),
        new_output("execute_result", {"text/html": SAVED, "text/plain": "unseen"}),
        new_output("display_data", chart),
        new_output("display_data", {"text/markdown": "*a* {eval}`1 / 0` <script>b</script>"}),
        new_output("error", ename="KeyError", evalue="3", traceback=[]),
    ]
    files = {"index.ipynb": notebook(code("1 / 0", *outputs))}
    page = built(site(files), runs_cells=False)[0]["index.html"].decode()
    assert printed(page) == ["<saved>", "KeyError: 3"]
    for shown in ["<td>7</td>", "png;base64,aGk=", "<em>a</em>"]:
        assert shown in page
    for unseen in ["evil(", 'src="https', "<script>b", "<style", "unseen"]:
        assert unseen not in page
    trusted = built(site(files | {"site.toml": "html = true\nrun_cells = false"}))[0]
    assert SAVED in trusted["index.html"].decode()


def test_another_language_is_shown_as_it_was_saved(render):
    kernel = {"name": "ir", "display_name": "R", "language": "R"}
    content = notebook(code("x <- 1", new_output("stream", text="[1] 1")), kernelspec=kernel)
    assert printed(render({"index.ipynb": content})) == ["[1] 1"]


DELETES = notebook("# Stray", code("import os\nos.remove('notes.txt')"))


def test_a_stray_notebook_is_not_run(site):
    own = {"01-sums.md": "# Sums", "notes.txt": "kept"}
    strays = ("Untitled.ipynb", "index.ipynb", "02-part/scratch.ipynb", "2024-05-01 try.ipynb")
    unseen = ("01-sums.ipynb", "_02-a.ipynb", "data/03-a.ipynb", ".ipynb_checkpoints/04-a.ipynb")
    folder = site(own | dict.fromkeys(strays + unseen, DELETES))
    before = snapshot(folder)
    files, [warning] = built(folder)
    assert files == built(site(own))[0]
    assert warning.startswith("index.ipynb:1: warning: this notebook is not run, nor 3 more.")
    assert snapshot(folder) == before
    (folder / "site.toml").write_text("notebooks = false")
    assert built(folder) == (files, [])


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("01-a.ipynb", {"index.md": "# Hi"}),
        ("a.ipynb", {"index.md": "# Hi", "site.toml": "notebooks = true"}),
        ("a.ipynb", {"index.md": "# Hi", "_toc.yml": "root: index\nchapters:\n- file: a"}),
        ("a.ipynb", {"README.md": "# Hi"}),
    ],
)
def test_what_makes_a_notebook_a_lesson(site, name, others):
    files, warnings = built(site(others | {name: notebook(code("6 * 7"))}))
    assert (printed(files["a.html"].decode()), warnings) == (["42"], [])


def test_a_notebook_runs_again_only_when_it_changes(site, tmp_path):
    def counting(value):
        return notebook(code(f"open({str(tmp_path / 'runs')!r}, 'a').write('x')\n{value}"))

    saved = {value: counting(value) for value in (1, 2)}
    folder = site({"index.ipynb": saved[1]})
    for value, runs in [(1, "x"), (1, "x"), (2, "xx")]:
        (folder / "index.ipynb").write_bytes(saved[value])
        assert printed(built(folder)[0]["index.html"].decode()) == [str(value)]
        assert (tmp_path / "runs").read_text() == runs


def test_jupyters_anchors(article):
    links = "[a](#Square-Sails) [b](02-b.ipynb#What's-a-%22Jib%22?) [c](02-b.ipynb#Rig-(part-2))"
    files = {
        "01-a.ipynb": notebook("# A", "## Square Sails", links),
        "02-b.ipynb": notebook("# B", '## What\'s a "Jib"?\n## Rig (part 2)'),
    }
    addresses = [address for _, address in article(files, "a.html").links()]
    assert addresses == ["#square-sails", "b.html#whats-a-jib", "b.html#rig-part-2"]


def test_numbered_lessons_of_one_name_all_become_pages_and_none_moves(article):
    names = ["01.03-Sum.ipynb", "02-Sum.md", "02.04-Sum.ipynb", "03-Sum.md", "04-Sum.md"]
    files = {name: notebook("# A") if "ipynb" in name else "# A" for name in names}
    files |= {
        "04-Sum.md": "---\ndraft: true\n---",
        "index.md": " ".join(f"[a]({one})" for one in names),
    }
    addresses = [address for _, address in article(files).links()]
    assert addresses == ["01-03-sum.html", "sum.html", "02-04-sum.html", "03-sum.html"]


def test_a_dead_link_does_not_stop_a_folder_of_notebooks(warnings):
    content = notebook("[a](#Gone) [b](gone.ipynb) ![c](gone.png)")
    assert len(warnings({"a.ipynb": content})) == 3


def test_a_syntax_error_quotes_the_cell(mistakes):
    [only] = mistakes({"a.ipynb": notebook("a", code("x = 1\ny = (2 +* 3)"))})
    assert only.startswith("a.ipynb:cell 2:2: SyntaxError")
    assert '"' not in only


def test_notebooks_whose_names_differ_in_punctuation_both_become_pages(article, mistakes):
    names = ["A b.ipynb", "A-b.ipynb", "a-b-2.ipynb"]
    files = dict.fromkeys(names, notebook("# A"))
    files |= {"index.ipynb": notebook(" ".join(f"[a](<{one}>)" for one in names))}
    addresses = [address for _, address in article(files).links()]
    assert addresses[:3] == ["a-b.html", "a-b-3.html", "a-b-2.html"]
    [only] = mistakes(dict.fromkeys(["a.ipynb", "A.ipynb"], notebook("# A")))
    assert "would both be a.html" in only


def test_maths_in_a_markdown_cell_is_found_as_jupyter_finds_it(article, warnings):
    lines = "So $\\pi\n+ a\n=\n\\begin{pmatrix} b \\end{pmatrix}$ holds.\n- item"
    bracketed = r"\\(c\\) \\[d\\] `\\(e\\)` \[f\] or \[g\]"
    files = {"index.ipynb": notebook(lines, bracketed, "- $5\n- `\\n` $6", r"$h_\max^\vec{i}$")}
    page = article(files)
    assert page.texts("mi") == ["π", "a", "b", "c", "d", "h", "max", "i"]
    assert page.texts("li") == ["item", "$5", r"\n $6"]
    assert not warnings(files)


def test_a_notebooks_title_may_follow_a_preamble_but_no_other_heading(article):
    page = article({"index.ipynb": notebook("<br>\nBy me", code("1"), "# Tides", "# More")})
    assert page.texts("h1") == ["Tides", "More"]
    assert "By me" in page.texts("div")
    late = article({"waves.ipynb": notebook("## First", "# Late")}, "waves.html")
    assert late.texts("h1") == ["Waves", "Late"]


def test_a_tables_rule_may_lack_a_dash_and_one_that_makes_no_table_gets_a_warning(
    article, warnings
):
    files = {"index.ipynb": notebook("| a | b |\n| :-: | |\n| 1 | 2 |", "| a |\n|-|-|\n| 3 |")}
    assert article(files).texts("td") == ["1", "2"]
    [only] = warnings(files)
    assert only.startswith("index.ipynb:cell 2:2: warning: `|-|-|` is shown as text.")
